//! Plays scenarios on the sandbox's game, with a loaded library in it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lootstone::sandbox::{
    Event, GameState, GroundSource, Request, Scenario, Snapshot, Table, Terrain,
};
use lootstone_binding::*;
use lootstone_core::Profile;

use crate::adapter::Adapter;

const TICK_MS: u64 = 50;

pub fn play(library: &Library, folder: &Path, files: &[&str]) -> Result<()> {
    let mut passed = 0;
    for (number, file) in files.iter().enumerate() {
        match play_one(library, &folder.join(number.to_string()), file) {
            Ok(()) => passed += 1,
            Err(error) => println!("{file}: FAILED: {error:#}"),
        }
    }
    println!("scenarios: {passed} of {} passed", files.len());
    ensure!(passed == files.len(), "a scenario failed");
    Ok(())
}

fn play_one(library: &Library, folder: &Path, file: &str) -> Result<()> {
    fs::create_dir(folder)?;
    let scenario = Scenario::read(Path::new(file))?;
    let mut host = Host {
        library,
        folder,
        game: GameState::default(),
        adapter: None,
    };
    for point in lootstone::sandbox::play(&scenario, &mut host, folder)? {
        ensure!(
            point.failures.is_empty(),
            "step {}: {}",
            point.step,
            point.failures.join("; ")
        );
    }
    Ok(())
}

struct Host<'a> {
    library: &'a Library,
    folder: &'a Path,
    game: GameState,
    adapter: Option<Adapter>,
}

impl Host<'_> {
    fn restart(&mut self) -> Result<()> {
        // The library saves as it closes.
        self.adapter = None;
        self.adapter = Some(Adapter::open(self.library, self.folder, &self.game)?);
        Ok(())
    }

    /// Switches them on in an earlier run of the server, so that the library reads back a file of its own writing.
    fn save_magnets(&self) -> Result<()> {
        let server = Server::open_profile(
            self.library,
            lootstone_games::Game::Other.json(),
            self.folder,
        )?;
        let world = server.world("earlier")?;
        for (name, _) in self
            .game
            .people
            .iter()
            .filter(|(_, person)| person.player.magnet)
        {
            let caller = LootstonePlayer {
                id: server.player(name)?,
                ..LootstonePlayer::default()
            };
            world.command(caller, "/magnet on")?;
        }
        Ok(())
    }
}

impl Table for Host<'_> {
    fn profile(&self) -> Profile {
        Profile::default()
    }

    fn act(&mut self, request: Request) -> Result<()> {
        let (game, settings) = (&mut self.game, self.folder.join("config.json"));
        let adapter = self.adapter.as_mut().context("no scenario has started");
        match request {
            Request::Start(start) => {
                game.terrain = match start.ground {
                    GroundSource::Flat => Terrain::Flat,
                    GroundSource::None => Terrain::None,
                    GroundSource::File(_) => bail!("the probe reads no stage"),
                };
                game.teleporter = start.teleporter;
                start.players.iter().for_each(|it| game.put_player(it));
                start.drops.iter().for_each(|it| game.put_drop(it));
                self.save_magnets()?;
                self.act(Request::Config(start.config))?;
                self.restart()?;
            }
            Request::Config(Some(config)) => fs::write(settings, config.text)?,
            Request::Config(None) if settings.exists() => fs::remove_file(settings)?,
            Request::Config(None) => {}
            Request::Player(player) => game.put_player(player),
            Request::Drop(drop) => game.put_drop(drop),
            Request::Say(name, line) => adapter?.say(game, name, line)?,
            Request::Event(Event::Restart) => self.restart()?,
            Request::Event(Event::BossDefeated) => {
                adapter?.event(game, LOOTSTONE_EVENT_BOSS_DEFEATED)?
            }
            Request::Event(Event::TeleporterCharged) => {
                adapter?.event(game, LOOTSTONE_EVENT_TELEPORTER_CHARGED)?
            }
            Request::Event(Event::NextStage) => {
                game.items = Default::default();
                adapter?.next_stage()?;
            }
            Request::Wait(ms) => {
                let (adapter, end) = (adapter?, game.now_ms + ms);
                while (game.now_ms + 1).next_multiple_of(TICK_MS) <= end {
                    game.now_ms = (game.now_ms + 1).next_multiple_of(TICK_MS);
                    adapter.tick(game)?;
                }
                game.now_ms = end;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        let adapter = self.adapter.as_ref().context("no scenario has started")?;
        Ok(self.game.snapshot(|name| adapter.has_magnet_on(name)))
    }
}
