//! A mod for the sandbox's game, which reaches Lootstone through a loaded library.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use lootstone::sandbox::{GameState, MAIN_WORLD, State, Terrain};
use lootstone_binding::*;
use lootstone_core::{Area, Checks};

pub struct Adapter {
    server: Server,
    worlds: BTreeMap<String, World>,
    ids: BTreeMap<String, u32>,
}

impl Adapter {
    pub fn open(library: &Library, folder: &Path, game: &GameState) -> Result<Self> {
        let server = Server::open_profile(library, lootstone_games::Game::Other.json(), folder)?;
        let mut ids = BTreeMap::new();
        for name in game.people.keys() {
            ids.insert(name.clone(), server.player(name)?);
        }
        let worlds = BTreeMap::from([(MAIN_WORLD.to_owned(), server.world(MAIN_WORLD)?)]);
        worlds[MAIN_WORLD].tick(game.now_ms)?;
        Ok(Self {
            server,
            worlds,
            ids,
        })
    }

    pub fn event(&self, game: &GameState, event: u32) -> Result<()> {
        if let Some(teleporter) = game.teleporter {
            self.worlds[MAIN_WORLD].event(event, teleporter.into())?;
        }
        Ok(())
    }

    pub fn next_stage(&self) -> Result<()> {
        (self.worlds.values()).try_for_each(World::next_stage)
    }

    pub fn has_magnet_on(&self, name: &str) -> bool {
        (self.server.needs(self.ids[name])).is_ok_and(|needs| needs & LOOTSTONE_NEEDS_PASS != 0)
    }

    pub fn say(&mut self, game: &mut GameState, name: &str, line: &str) -> Result<()> {
        self.open_worlds(game)?;
        let player = &game.people[name].player;
        if player.state == State::Offline {
            return Ok(());
        }
        let world = player.world.clone();
        self.worlds[&world].command(self.player(game, name), line)?;
        self.do_tasks(game, &world)
    }

    pub fn tick(&mut self, game: &mut GameState) -> Result<()> {
        self.open_worlds(game)?;
        self.worlds.keys().try_for_each(|world| {
            self.worlds[world].tick(game.now_ms)?;
            self.magnet_pass(game, world)?;
            self.do_tasks(game, world)
        })
    }

    fn open_worlds(&mut self, game: &GameState) -> Result<()> {
        for name in game.people.values().map(|person| &person.player.world) {
            if !self.worlds.contains_key(name) {
                (self.worlds).insert(name.clone(), self.server.world(name)?);
            }
        }
        Ok(())
    }

    fn magnet_pass(&self, game: &mut GameState, name: &str) -> Result<()> {
        let world = &self.worlds[name];
        let magnets = (game.people.iter())
            .filter(|(who, person)| person.is_in(name) && self.has_magnet_on(who))
            .map(|(who, _)| self.player(game, who));
        let areas = world.look_ups(&Vec::from_iter(magnets))?;
        if !areas.is_empty() {
            world.offer(&self.find(game, name, &areas)?)?;
            while let Some(attempt) = world.next_attempt()? {
                let checks = Checks::from_bits_retain(attempt.checks);
                let outcome = game.pick_up(self.name(attempt.player)?, attempt.drop, checks);
                world.report_attempt(outcome as u32)?;
            }
        }
        Ok(())
    }

    fn do_tasks(&self, game: &mut GameState, name: &str) -> Result<()> {
        let world = &self.worlds[name];
        while let Some(Task {
            kind,
            fields: task,
            text,
        }) = world.next_task()?
        {
            match kind {
                LOOTSTONE_TASK_TELL => {
                    let person = game.people.get_mut(self.name(task.player)?);
                    person.context("no such player")?.chat.push(text);
                }
                LOOTSTONE_TASK_LIST_PLAYERS => {
                    let present = game.people.iter().filter(|(_, person)| person.is_in(name));
                    world.give_players(&Vec::from_iter(
                        present.map(|(who, _)| self.player(game, who)),
                    ))?;
                }
                LOOTSTONE_TASK_PULL => {
                    let checks = Checks::from_bits_retain(task.checks);
                    let outcome = game.pick_up(self.name(task.player)?, task.drop, checks);
                    world.report_attempt(outcome as u32)?;
                }
                LOOTSTONE_TASK_FIND_DROPS => {
                    world.give_drops(&self.find(game, name, &[task.area])?)?;
                }
                LOOTSTONE_TASK_READ_GROUND if matches!(game.terrain, Terrain::Flat) => {
                    world.give_ground(&flat_ground(task.area))?;
                }
                LOOTSTONE_TASK_MOVE => {
                    let checks = Checks::from_bits_retain(task.checks);
                    let outcome = game.move_drop(task.drop, task.to.into(), checks);
                    world.report_move(outcome as u32)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn name(&self, id: u32) -> Result<&str> {
        let found = self.ids.iter().find(|(_, own)| **own == id);
        Ok(found
            .with_context(|| format!("no player has the number {id}"))?
            .0)
    }

    fn player(&self, game: &GameState, name: &str) -> LootstonePlayer {
        let player = &game.people[name].player;
        let state = match player.state {
            State::Alive => 0,
            State::Sneaking => LOOTSTONE_PLAYER_SNEAKING,
            State::Dead | State::Spectating | State::Offline => LOOTSTONE_PLAYER_AWAY,
        };
        LootstonePlayer {
            pos: player.pos.into(),
            id: self.ids[name],
            flags: state | (u32::from(player.op) * LOOTSTONE_PLAYER_OPERATOR),
        }
    }

    fn find(
        &self,
        game: &GameState,
        world: &str,
        areas: &[LootstoneArea],
    ) -> Result<Vec<LootstoneDrop>> {
        let areas = areas.iter().map(|area| Area {
            low: area.low.into(),
            high: area.high.into(),
        });
        let id = |name: &Option<String>| {
            name.as_ref()
                .map_or(LOOTSTONE_NOBODY, |name| self.ids[name])
        };
        let mut drops = Vec::new();
        for item in game.items.find(world, &Vec::from_iter(areas)) {
            let age = (game.now_ms - item.appeared_ms).try_into()?;
            drops.push(LootstoneDrop {
                id: item.drop.id,
                pos: item.drop.pos.into(),
                kind: self.server.kind(&item.drop.kind)?,
                count: item.drop.count,
                flags: item.flags().bits(),
                value: item.drop.value,
                thrower: id(&item.drop.thrown_by),
                thrown_ms_ago: age,
                dead_owner: id(&item.drop.death_of),
                died_ms_ago: age,
                ..LootstoneDrop::default()
            });
        }
        Ok(drops)
    }
}

/// One layer of blocks whose top is at y = 0, and air above it.
pub fn flat_ground(LootstoneArea { low, high }: LootstoneArea) -> Ground {
    let origin = [low.x.floor(), -1.0, low.z.floor()];
    let [wide, deep] = [high.x - origin[0], high.z - origin[2]].map(|side| side.ceil() as usize);
    Ground::blocks(origin, [wide, 4, deep], |[_, y, _]| match y {
        0 => LOOTSTONE_BLOCK_SOLID,
        _ => LOOTSTONE_BLOCK_AIR,
    })
}
