//! The sandbox's mod: it reads the game, asks the core, acts and reports.

use std::collections::BTreeMap;
use std::path::Path;

use crate::files::Host;
use anyhow::Result;
use lootstone_core::Reason;
use lootstone_core::{
    Area, Attempt, Event, Loot, Needs, Origin, Player, PlayerFlags, PlayerId, Point, Profile, Task,
    Verdict, World,
};

use super::items::Item;
use super::state::{GameState, Person};
use crate::sandbox::scenario::{MAIN_WORLD, State};

pub struct Adapter {
    pub host: Host,
    worlds: BTreeMap<String, World>,
    /// When the last tick began.
    now_ms: u64,
    ids: BTreeMap<String, PlayerId>,
    names: BTreeMap<PlayerId, String>,
}

/// What the sandbox keeps for people to read, across restarts.
#[derive(Default)]
pub struct Journal {
    pub warnings: Vec<String>,
    /// The latest sweep's world and centre.
    pub sweep: Option<(String, Point)>,
}

impl Adapter {
    pub fn open(folder: &Path, game: &GameState) -> Result<Self> {
        let host = Host::open(Profile::default(), folder);
        let mut ids = BTreeMap::new();
        for name in game.people.keys() {
            ids.insert(name.clone(), host.change(|server| server.player(name))?);
        }
        let names = ids.iter().map(|(name, &id)| (id, name.clone())).collect();
        Ok(Self {
            host,
            worlds: BTreeMap::new(),
            now_ms: game.now_ms,
            ids,
            names,
        })
    }

    fn with_world<T>(&mut self, name: &str, work: impl FnOnce(&Self, &mut World) -> T) -> T {
        let (name, mut world) = self.worlds.remove_entry(name).unwrap_or_else(|| {
            self.host.change(|server| server.note_world(name));
            let mut world = World::new(name);
            world.tick(&self.host.server(), self.now_ms);
            (name.to_owned(), world)
        });
        let result = work(self, &mut world);
        self.worlds.insert(name, world);
        result
    }

    fn player(&self, person: &Person) -> Player {
        let mut flags = match person.player.state {
            State::Alive => PlayerFlags::empty(),
            State::Sneaking => PlayerFlags::SNEAKING,
            State::Dead | State::Spectating | State::Offline => PlayerFlags::AWAY,
        };
        flags.set(PlayerFlags::OPERATOR, person.player.op);
        Player {
            id: self.ids[&person.player.name],
            pos: person.player.pos,
            flags,
        }
    }

    fn loot(&self, item: &Item, now_ms: u64) -> Result<Loot> {
        let ms_ago = u32::try_from(now_ms - item.appeared_ms).unwrap_or(u32::MAX);
        let origin = |name: &Option<String>| {
            name.as_ref().map(|name| Origin {
                player: self.ids[name],
                ms_ago,
            })
        };
        let drop = &item.drop;
        let mut loot = Loot::new(
            drop.id,
            drop.pos,
            self.host.change(|server| server.kind(&drop.kind))?,
        );
        (loot.count, loot.value, loot.flags) = (drop.count, drop.value, item.flags());
        (loot.thrown, loot.death) = (origin(&drop.thrown_by), origin(&drop.death_of));
        Ok(loot)
    }

    fn find(&self, game: &GameState, world: &str, areas: &[Area]) -> Result<Vec<Loot>> {
        game.items
            .find(world, areas)
            .into_iter()
            .map(|item| self.loot(item, game.now_ms))
            .collect()
    }

    pub fn has_magnet_on(&self, name: &str) -> bool {
        self.host
            .server()
            .needs(self.ids[name])
            .contains(Needs::PASS)
    }

    pub fn say(
        &mut self,
        game: &mut GameState,
        journal: &mut Journal,
        name: &str,
        line: &str,
    ) -> Result<()> {
        let Some(person) = game
            .people
            .get(name)
            .filter(|person| person.player.state != State::Offline)
        else {
            return Ok(());
        };
        let (caller, world) = (self.player(person), person.player.world.clone());
        self.with_world(&world, |this, world| {
            this.host
                .change(|server| world.command(server, caller, line));
            this.poll(world, game, journal)
        })
    }

    pub fn event(&mut self, game: &GameState, event: Event) -> Result<()> {
        let Some(teleporter) = game.teleporter else {
            return Ok(());
        };
        Ok(self.with_world(MAIN_WORLD, |this, world| {
            world.event(&this.host.server(), event, teleporter)
        })?)
    }

    pub fn next_stage(&mut self) {
        self.worlds.values_mut().for_each(World::next_stage);
    }

    pub fn tick(&mut self, game: &mut GameState, journal: &mut Journal) -> Result<()> {
        self.now_ms = game.now_ms;
        let mut magnets: BTreeMap<String, Vec<Player>> = self
            .worlds
            .keys()
            .map(|name| (name.clone(), Vec::new()))
            .collect();
        for (name, person) in &game.people {
            if person.player.state != State::Offline && self.has_magnet_on(name) {
                magnets
                    .entry(person.player.world.clone())
                    .or_default()
                    .push(self.player(person));
            }
        }
        magnets.into_iter().try_for_each(|(name, players)| {
            self.with_world(&name, |this, world| {
                world.tick(&this.host.server(), game.now_ms);
                this.magnet_pass(world, game, players)?;
                this.poll(world, game, journal)
            })
        })
    }

    fn magnet_pass(
        &self,
        world: &mut World,
        game: &mut GameState,
        players: Vec<Player>,
    ) -> Result<()> {
        let areas = world.look_ups(&self.host.server(), players)?.to_vec();
        if areas.is_empty() {
            return Ok(());
        }
        let drops = self.find(game, world.name(), &areas)?;
        let server = self.host.server();
        world.offer(&server, drops)?;
        while let Some(attempt) = world.next_attempt(&server) {
            self.pick_up(world, game, attempt)?;
        }
        Ok(())
    }

    fn pick_up(&self, world: &mut World, game: &mut GameState, attempt: Attempt) -> Result<()> {
        let outcome = game.pick_up(&self.names[&attempt.player], attempt.drop, attempt.checks);
        Ok(world.report_attempt(&self.host.server(), outcome)?)
    }

    pub fn settle(&mut self, game: &mut GameState, journal: &mut Journal) -> Result<()> {
        self.with_world(MAIN_WORLD, |this, world| this.poll(world, game, journal))
    }

    fn poll(&self, world: &mut World, game: &mut GameState, journal: &mut Journal) -> Result<()> {
        loop {
            match self.host.next_task(world) {
                Task::Idle | Task::Wait => return Ok(()),
                Task::Warn(line) => journal.warnings.push(line),
                Task::Tell(player, line) => {
                    game.people
                        .entry(self.names[&player].clone())
                        .and_modify(|person| person.chat.push(line));
                }
                Task::ListPlayers => {
                    let present = game
                        .people
                        .values()
                        .filter(|person| person.is_in(world.name()));
                    let players = Vec::from_iter(present.map(|person| self.player(person)));
                    world.give_players(players)?;
                }
                Task::Pull(attempt) => self.pick_up(world, game, attempt)?,
                Task::FindDrops(area) => {
                    let drops = self.find(game, world.name(), &[area])?;
                    world.give_drops(&self.host.server(), drops)?;
                }
                Task::ReadGround(Area { low, high }) => {
                    let centre = Point::new(
                        low.x.midpoint(high.x),
                        low.y.midpoint(high.y),
                        low.z.midpoint(high.z),
                    );
                    if let Some(ground) = game.terrain.ground(centre)? {
                        journal.sweep = Some((world.name().to_owned(), centre));
                        world.give_ground(ground)?;
                    }
                }
                Task::Move(next) => {
                    let now = game
                        .items
                        .get(next.drop)
                        .map(|item| self.loot(item, game.now_ms));
                    let server = self.host.server();
                    if world.confirm_move(&server, now.transpose()?)? == Verdict::Act {
                        world.report_move(
                            &server,
                            game.move_drop(next.drop, next.to, next.checks),
                        )?;
                    }
                }
                Task::Command(player, line) => {
                    let caller = self.player(&game.people[&self.names[&player]]);
                    self.host
                        .change(|server| world.command(server, caller, &line));
                }
                Task::ReadInventory(_)
                | Task::Log(_)
                | Task::ReadSettings
                | Task::ShowScreen(_)
                | Task::SelfTest(..)
                | Task::ReadOn => {}
            }
        }
    }

    /// Why the last sweep, or else a magnet in reach, left each drop of a world.
    pub fn reasons(&mut self, game: &GameState, name: &str) -> Result<BTreeMap<u64, Reason>> {
        self.with_world(name, |this, world| {
            let mut reasons = BTreeMap::new();
            for item in game.items.all().filter(|item| item.drop.world == name) {
                let loot = this.loot(item, game.now_ms)?;
                reasons.extend(
                    world
                        .left_by_magnet(&this.host.server(), &loot)
                        .map(|reason| (loot.id, reason)),
                );
            }
            reasons.extend(world.left_by_sweep());
            Ok(reasons)
        })
    }
}
