//! The sandbox: an in-memory game with Lootstone in it. Nothing falls, merges or is picked up by walking over it.

mod adapter;
mod inventory;
mod items;
mod state;
mod terrain;

use std::fs;
use std::path::PathBuf;

use crate::files::{PLAYERS_FILE, SETTINGS_FILE};
use anyhow::{Context, Result};
use lootstone_core::settings::Ring;
use lootstone_core::{PlayerChange, Point, Profile, SavedPlayers};

use crate::sandbox::protocol::{Config, Request, Snapshot, Start, Table};
use crate::sandbox::scenario::{Event, MAIN_WORLD};
use adapter::{Adapter, Journal};
use items::Items;
pub use items::{Fate, Trail};
pub use state::GameState;
pub use terrain::Terrain;

const TICK_MS: u64 = 50;

#[derive(Default)]
pub struct Sandbox {
    folder: PathBuf,
    game: GameState,
    journal: Journal,
    adapter: Option<Adapter>,
}

/// One world, seen from above.
pub struct Scene {
    pub terrain: Terrain,
    /// Where walks are judged from.
    pub centre: Point,
    /// `None` if there was no sweep.
    pub ring: Option<Ring>,
    pub trails: Vec<Trail>,
    pub players: Vec<(String, Point)>,
    pub landmarks: Vec<(&'static str, Point)>,
}

impl Sandbox {
    /// What went to the game's log.
    pub fn warnings(&self) -> &[String] {
        &self.journal.warnings
    }

    /// The world of the last sweep, or else the main one.
    pub fn scene(&mut self) -> Result<Scene> {
        let (game, adapter) = (
            &self.game,
            self.adapter.as_mut().context("no scenario has started")?,
        );
        let sweep = self.journal.sweep.as_ref();
        let world = sweep.map_or(MAIN_WORLD, |(world, _)| world);
        let reasons = adapter.reasons(game, world)?;
        let lying = game
            .items
            .all()
            .filter(|item| item.drop.world == world)
            .map(|item| {
                let has_moved = item.drop.pos != item.appeared_at;
                item.trail(if has_moved {
                    Fate::Moved(item.drop.pos)
                } else {
                    Fate::Stayed(reasons.get(&item.drop.id).copied())
                })
            });
        let pulled = game
            .pulled
            .iter()
            .filter(|(own, _)| own == world)
            .map(|(_, trail)| trail.clone());
        let present = game.people.values().filter(|person| person.is_in(world));
        let players: Vec<_> = present
            .map(|person| (person.player.name.clone(), person.player.pos))
            .collect();
        let centre = sweep
            .map(|&(_, centre)| centre)
            .or(game.teleporter)
            .or(players.first().map(|&(_, pos)| pos));
        Ok(Scene {
            terrain: game.terrain.clone(),
            centre: centre.unwrap_or_default(),
            ring: sweep.map(|_| adapter.host.server().settings().gather.ring),
            trails: pulled.chain(lying).collect(),
            players,
            landmarks: Vec::new(),
        })
    }

    fn start(&mut self, start: Start) -> Result<()> {
        *self = Self {
            folder: start.folder.to_owned(),
            ..Self::default()
        };
        self.game.terrain = Terrain::load(start.ground)?;
        self.game.teleporter = start.teleporter;
        start
            .players
            .iter()
            .for_each(|player| self.game.put_player(player));
        start.drops.iter().for_each(|drop| self.game.put_drop(drop));
        let magnets = start
            .players
            .iter()
            .filter(|player| player.magnet)
            .map(|player| (player.name.clone(), PlayerChange::magnet_on()));
        fs::write(
            self.folder.join(PLAYERS_FILE),
            SavedPlayers::default().with(magnets.collect()).to_json(),
        )?;
        self.write_config(start.config)?;
        self.restart()
    }

    fn write_config(&self, config: Option<Config>) -> Result<()> {
        let path = self.folder.join(SETTINGS_FILE);
        match config {
            Some(config) => fs::write(path, config.text)?,
            None if path.exists() => fs::remove_file(path)?,
            None => {}
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        // The old one must have saved before the new one reads.
        self.adapter = None;
        self.adapter
            .insert(Adapter::open(&self.folder, &self.game)?)
            .settle(&mut self.game, &mut self.journal)
    }
}

impl Table for Sandbox {
    fn profile(&self) -> Profile {
        Profile::default()
    }

    fn act(&mut self, request: Request) -> Result<()> {
        let (game, journal) = (&mut self.game, &mut self.journal);
        let adapter = self.adapter.as_mut().context("no scenario has started");
        match request {
            Request::Start(start) => self.start(start)?,
            Request::Config(config) => self.write_config(config)?,
            Request::Player(player) => game.put_player(player),
            Request::Drop(drop) => game.put_drop(drop),
            Request::Say(name, line) => adapter?.say(game, journal, name, line)?,
            Request::Event(Event::Restart) => self.restart()?,
            Request::Event(Event::BossDefeated) => {
                adapter?.event(game, lootstone_core::Event::BossDefeated)?
            }
            Request::Event(Event::TeleporterCharged) => {
                adapter?.event(game, lootstone_core::Event::TeleporterCharged)?
            }
            Request::Event(Event::NextStage) => {
                (game.items, game.pulled, journal.sweep) = (Items::default(), Vec::new(), None);
                adapter?.next_stage();
            }
            Request::Wait(ms) => {
                let (adapter, end) = (adapter?, game.now_ms + ms);
                for tick in game.now_ms / TICK_MS + 1..=end / TICK_MS {
                    game.now_ms = tick * TICK_MS;
                    adapter.tick(game, journal)?;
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
