//! A game that runs on a data folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lootstone::files::Host;
use lootstone_core::{Loot, Outcome, Player, PlayerFlags, Task, World};
use lootstone_games::Game;

pub const GAMES: [Game; 3] = [Game::Hytale, Game::RiskOfRain2, Game::Luanti];
pub const CLOSED: &str = "the owner has a file to mend";

pub fn settings_name(game: Game) -> &'static str {
    match game {
        Game::RiskOfRain2 => "lootstone.cfg",
        Game::Luanti => "minetest.conf",
        _ => "config.json",
    }
}

pub fn folder_with(name: &str, bytes: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    folder
}

pub struct Running {
    pub host: Host,
    world: World,
    settings: PathBuf,
    now: u64,
    pub warnings: Vec<String>,
    pub operator: Player,
    /// No operator, but with every permission.
    pub stranger: Player,
}

impl Running {
    pub fn start(game: Game, folder: &Path) -> Self {
        Self::in_world(game, folder, "main")
    }

    pub fn in_world(game: Game, folder: &Path, world: &str) -> Self {
        let host = Host::open(game.profile(), folder);
        host.change(|server| server.note_world(world));
        let player = |name, flags| Player {
            id: host.change(|server| server.player(name)).unwrap(),
            flags,
            ..Player::default()
        };
        let permissions = PlayerFlags::MAY_MAGNET | PlayerFlags::MAY_GATHER;
        let mut running = Self {
            operator: player("operator", PlayerFlags::OPERATOR),
            stranger: player("stranger", permissions),
            host,
            world: World::new(world),
            settings: folder.join(settings_name(game)),
            now: 0,
            warnings: Vec::new(),
        };
        running.chat();
        running
    }

    /// Does this tick's tasks.
    pub fn chat(&mut self) -> String {
        self.world.tick(&self.host.server(), self.now);
        let mut chat = String::new();
        loop {
            match self.host.next_task(&mut self.world) {
                Task::Idle | Task::Wait => return chat,
                Task::ReadSettings => self.host.read_settings(&mut self.world, &self.settings),
                Task::Tell(_, line) => chat += &(line + "\n"),
                Task::Warn(line) => self.warnings.push(line),
                _ => {}
            }
        }
    }

    pub fn say(&mut self, caller: Player, line: &str) -> String {
        (self.host).change(|server| self.world.command(server, caller, line));
        self.chat()
    }

    pub fn operate(&mut self, line: &str) -> String {
        self.say(self.operator, line)
    }

    pub fn greet(&mut self, player: Player) -> String {
        self.world.greet(&self.host.server(), player);
        self.chat()
    }

    pub fn drop_at(&self, x: f64, kind: &str) -> Loot {
        let kind = self.host.change(|server| server.kind(kind)).unwrap();
        Loot::new(0, [x, 0.0, 0.0].into(), kind)
    }

    /// Whether this player's magnet goes for the drop, and with which checks.
    pub fn attempt(&mut self, player: Player, mut loot: Loot) -> Option<lootstone_core::Checks> {
        let server = self.host.server();
        (0..4).find_map(|_| {
            self.now += 100;
            self.world.tick(&server, self.now);
            let areas = self.world.look_ups(&server, [player]).unwrap();
            areas.first()?;
            loot.id = self.now;
            self.world.offer(&server, [loot]).unwrap();
            let attempt = self.world.next_attempt(&server)?;
            self.world.report_attempt(&server, Outcome::Done).unwrap();
            Some(attempt.checks)
        })
    }

    pub fn pulls(&mut self, player: Player, x: f64) -> bool {
        self.attempt(player, self.drop_at(x, "gem")).is_some()
    }

    pub fn is_closed(&mut self) -> bool {
        self.say(self.stranger, "/magnet status").contains(CLOSED)
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed().as_secs() < 60, "{:?}", self.warnings);
            std::thread::sleep(Duration::from_millis(10));
            self.chat();
        }
    }
}
