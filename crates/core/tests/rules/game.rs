use lootstone_core::{
    Attempt, Ground, Loot, Move, Outcome, Player, PlayerFlags, PlayerId, Point, SavedPlayers,
    Server, SettingsSource, Task, Verdict, World,
};
use lootstone_games::Game;

pub const TICK_MS: u64 = 50;

/// A game whose answers each test gives.
pub struct Table {
    pub server: Server,
    pub world: World,
    pub players: Vec<Player>,
    pub drops: Vec<Loot>,
    pub ground: Option<Ground>,
    pub now: u64,
    pub look_ups: usize,
    /// How many more drops a sweep can hand over.
    pub room: usize,
    pub handed: Vec<Attempt>,
    pub log: Vec<String>,
    /// Every chat line, with its reader.
    pub told: Vec<(PlayerId, String)>,
    saved: SavedPlayers,
    ticked_at: Option<u64>,
}

impl Table {
    pub fn new(settings: &str) -> Self {
        Self::of(Game::Other, settings)
    }

    pub fn of(game: Game, settings: &str) -> Self {
        let mut server = Server::new(game.profile(), SavedPlayers::default());
        assert_eq!(
            server.load_settings(SettingsSource::Json(settings.as_bytes())),
            [""; 0]
        );
        let (players, drops) = (Vec::new(), Vec::new());
        Self {
            server,
            world: World::new("main"),
            players,
            drops,
            ground: None,
            now: 0,
            look_ups: 0,
            room: 0,
            handed: Vec::new(),
            log: Vec::new(),
            told: Vec::new(),
            saved: SavedPlayers::default(),
            ticked_at: None,
        }
    }

    /// An operator, with the magnet on.
    pub fn join(&mut self, name: &str, pos: [f64; 3]) -> Player {
        let id = self.server.player(name).unwrap();
        let player = Player {
            id,
            pos: pos.into(),
            flags: PlayerFlags::OPERATOR,
        };
        self.players.push(player);
        self.say(player, "/magnet on");
        player
    }

    pub fn spill(&mut self, id: u64, kind: &str, pos: [f64; 3]) -> &mut Loot {
        self.drops
            .push(Loot::new(id, pos.into(), self.server.kind(kind).unwrap()));
        self.drops.last_mut().unwrap()
    }

    /// The choices, as a game would have stored them by now.
    pub fn saved(&mut self) -> SavedPlayers {
        self.saved = self.saved.with(self.server.take_changes().0);
        self.saved.clone()
    }

    pub fn begin_tick(&mut self) {
        self.world.tick(&self.server, self.now);
        self.ticked_at = Some(self.now);
    }

    /// A command comes within a tick, so it begins one only if time has passed.
    pub fn say(&mut self, player: Player, line: &str) -> String {
        if self.ticked_at != Some(self.now) {
            self.begin_tick();
        }
        assert!(self.world.command(&mut self.server, player, line));
        self.poll_on(|_| Outcome::Done).join("\n")
    }

    /// One magnet pass. `pick_up` gives `None` for an attempt that is never reported.
    pub fn tick(&mut self, mut pick_up: impl FnMut(Attempt) -> Option<Outcome>) {
        self.now += TICK_MS;
        self.begin_tick();
        let areas = self
            .world
            .look_ups(&self.server, self.players.clone())
            .unwrap()
            .to_vec();
        self.look_ups += areas.len();
        if areas.is_empty() {
            return;
        }
        let found = areas
            .iter()
            .flat_map(|area| self.drops.iter().filter(|loot| area.contains(loot.pos)));
        self.world.offer(&self.server, found.copied()).unwrap();
        while let Some(attempt) = self.world.next_attempt(&self.server) {
            let Some(outcome) = pick_up(attempt) else {
                continue;
            };
            self.world.report_attempt(&self.server, outcome).unwrap();
            if matches!(outcome, Outcome::Done | Outcome::Gone) {
                self.drops.retain(|loot| loot.id != attempt.drop);
            }
        }
    }

    /// Plays for a while, and returns the attempts that were made.
    pub fn play(&mut self, ms: u64, mut pick_up: impl FnMut(Attempt) -> Outcome) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for _ in 0..ms / TICK_MS {
            self.tick(|attempt| {
                attempts.push(attempt);
                Some(pick_up(attempt))
            });
        }
        attempts
    }

    /// Begins a tick and does its tasks. Returns its chat.
    pub fn poll(&mut self, try_move: impl FnMut(Move) -> Outcome) -> Vec<String> {
        self.begin_tick();
        self.poll_on(try_move)
    }

    /// Somebody far off reads the chat of a world that has no players.
    fn listed(&mut self) -> Vec<Player> {
        let onlooker = Player {
            id: self.server.player("onlooker").unwrap(),
            flags: PlayerFlags::AWAY,
            ..Player::default()
        };
        match self.players.is_empty() {
            true => vec![onlooker],
            false => self.players.clone(),
        }
    }

    /// Does the tasks that are left in this tick. In the chat that it returns, a line to everyone counts once.
    pub fn poll_on(&mut self, mut try_move: impl FnMut(Move) -> Outcome) -> Vec<String> {
        let first = self.told.len();
        loop {
            match self.world.poll(&self.server) {
                Task::Idle | Task::Wait => {
                    let mut chat = self.told[first..].to_vec();
                    chat.dedup_by(|a, b| a.0 != b.0 && a.1 == b.1);
                    return chat.into_iter().map(|(_, line)| line).collect();
                }
                Task::Tell(reader, line) => self.told.push((reader, line)),
                Task::Log(line) => self.log.push(line),
                Task::ListPlayers => {
                    let listed = self.listed();
                    self.world.give_players(listed).unwrap()
                }
                Task::Pull(attempt) if self.handed.len() < self.room => {
                    self.handed.push(attempt);
                    self.drops.retain(|loot| loot.id != attempt.drop);
                    self.world
                        .report_attempt(&self.server, Outcome::Done)
                        .unwrap();
                }
                Task::Pull(_) => self
                    .world
                    .report_attempt(&self.server, Outcome::NoRoom)
                    .unwrap(),
                Task::FindDrops(_) => self
                    .world
                    .give_drops(&self.server, self.drops.clone())
                    .unwrap(),
                Task::ReadGround(_) => self
                    .world
                    .give_ground(self.ground.clone().unwrap())
                    .unwrap(),
                Task::Move(next) => {
                    let now = self.drops.iter().find(|loot| loot.id == next.drop);
                    let mut verdict = Verdict::Check;
                    while verdict == Verdict::Check {
                        verdict = self.world.confirm_move(&self.server, now.copied()).unwrap();
                    }
                    if verdict == Verdict::Leave {
                        continue;
                    }
                    let outcome = try_move(next);
                    if outcome == Outcome::Done {
                        self.drops
                            .iter_mut()
                            .find(|loot| loot.id == next.drop)
                            .unwrap()
                            .pos = next.to;
                    }
                    self.world.report_move(&self.server, outcome).unwrap();
                }
                _ => {}
            }
        }
    }

    /// Another mod's sweep, played to its end. Returns the chat.
    pub fn sweep(&mut self, centre: Point, mut try_move: impl FnMut(Move) -> Outcome) -> String {
        self.world
            .sweep(&self.server, centre, Default::default())
            .unwrap();
        let lines = (0..100).flat_map(|_| self.poll(&mut try_move));
        lines.collect::<Vec<_>>().join("\n")
    }
}
