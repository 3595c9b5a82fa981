//! A second set of books, kept from the documented rules and from what crosses the C ABI.

mod books;
mod failures;
mod fate;
mod hand_over;
mod holds;
mod look_ups;
mod loud;
mod magnet;
mod map;
mod notices;
mod outages;
mod pass;
mod pile;
mod refusals;
mod rings;
mod roster;
mod shares;
mod stage;
mod summary;
mod sweep;
mod sweep_tasks;
mod throws;
mod work;

use std::rc::Rc;

use anyhow::{Result, ensure};
use lootstone_binding::*;
use lootstone_games::Game as Title;

use crate::command::Command;
use crate::facts::{Drop, Player, Point, State, WORLDS, cube_distance, plus};
use crate::settings::{Settings, Zone};
use books::Books;
use failures::Verdict;
use holds::Holds;
use look_ups::LookUps;
use magnet::{Choices, Magnet};
use map::Map;
use notices::Notices;
use outages::Outages;
use pass::Pass;
use refusals::Refusals;
use shares::Shares;
use stage::{Request, Stage};
use throws::Reach;
use work::{Pace, Work};

/// Lengths that differ by less may count either way.
const ROUNDING: f64 = 1e-5;
/// Any longer step is a jump of the clock.
const LONGEST_TICK_MS: u64 = 100;

pub struct Ledger {
    pub books: Books,
    pub outages: Outages,
    title: Title,
    hub: Point,
    map: Map,
    pace: Pace,
    /// Whether the profile is one that a mod ships, which lacks some settings.
    is_shipped: bool,
    verdict: Verdict,
    /// The owner's settings, and the zones that operators have named. `settings` has both.
    loaded: Settings,
    named_zones: Vec<(String, Zone)>,
    settings: Rc<Settings>,
    choices: Vec<Choices>,
    worlds: [World; WORLDS.len()],
}

/// What a restart wipes, but for the throws that must stay.
#[derive(Default)]
struct World {
    last_reading: Option<u64>,
    /// How much time has passed. None does when the clock jumps back.
    now: u64,
    look_ups: LookUps,
    refusals: Refusals,
    shares: Shares,
    holds: Holds,
    /// Whether the last pull or move went unreported. The next then follows without a new list of players.
    is_unreported: bool,
    notices: Notices,
    stage: Stage,
    work: Work,
}

impl World {
    fn next_tick(&mut self, reading: u64) {
        self.work = Work::default();
        if self
            .last_reading
            .is_some_and(|last| reading > last + LONGEST_TICK_MS)
        {
            self.holds.throws.forget_releases();
        }
        if self.last_reading > Some(reading) {
            self.holds.throws.clock_stood_still(LONGEST_TICK_MS);
        }
        self.now += self
            .last_reading
            .map_or(0, |last| reading.saturating_sub(last));
        self.last_reading = Some(reading);
        self.holds.now = self.now;
    }
}

impl Ledger {
    pub fn new(
        title: Title,
        pace: Option<u32>,
        ground: &Ground,
        hub: Point,
        players: usize,
    ) -> Self {
        Self {
            books: Books::default(),
            outages: Outages::default(),
            title,
            hub,
            map: Map::new(ground),
            pace: Pace::new(pace),
            is_shipped: pace.is_none(),
            verdict: Verdict::default(),
            loaded: Settings::fallback(title),
            named_zones: Vec::new(),
            settings: Settings::fallback(title).into(),
            choices: vec![Choices::default(); players],
            worlds: Default::default(),
        }
    }

    pub fn started(&mut self, written: Option<&Settings>) {
        self.loaded = written.cloned().unwrap_or(Settings::fallback(self.title));
        for world in &mut self.worlds {
            world.holds.throws = std::mem::take(world).holds.throws;
        }
        self.outages = Outages::default();
        self.settings_changed();
    }

    pub fn is_closed(&self) -> bool {
        self.settings.is_closed
    }

    pub fn next_tick(&mut self, reading: u64) {
        (self.worlds.iter_mut()).for_each(|world| world.next_tick(reading));
    }

    /// `must_check` in a game whose vetoes have yet to run.
    pub fn verdict_given(&mut self, now: Drop, verdict: i32, must_check: bool) -> Result<()> {
        self.verdict = Verdict::new(now, verdict, must_check)?;
        Ok(())
    }

    fn act_ended(&mut self, world: usize, is_move: bool, report: Option<u32>) {
        if let Some(drop) = self.verdict.failure(is_move, report) {
            let World { stage, holds, .. } = &mut self.worlds[world];
            holds.failures.note(&drop);
            stage.failures_changed(&holds.failures);
        }
    }

    pub fn thrown(&mut self, drop: Drop, index: usize, thrower: &Player) {
        let radius = self.choices[index].radius(&self.settings);
        let is_in_reach =
            thrower.is_alive_in(drop.world) && cube_distance(thrower.pos, drop.pos) <= radius;
        self.worlds[drop.world]
            .holds
            .throws
            .thrown(drop, is_in_reach);
    }

    pub fn typed(
        &mut self,
        index: usize,
        player: &Player,
        command: Command,
        written: Option<&Settings>,
    ) {
        let is_allowed = |op_only: bool| player.is_operator || !(op_only || self.is_closed());
        match command {
            Command::Reload if player.is_operator => self.reloaded(written),
            Command::AddZone(name, radius)
                if player.is_operator && player.is_alive_in(player.world) =>
            {
                let [from, to] = [-radius, radius].map(|side| plus(player.pos, [side; 3]));
                self.name_zone(
                    name,
                    Some(Zone::new(self.title, Some(player.world), from, to)),
                );
            }
            Command::RemoveZone(name) if player.is_operator => self.name_zone(name, None),
            Command::Gather(reach)
                if is_allowed(self.settings.gather_op_only && !player.may_gather)
                    && player.is_alive_in(player.world)
                    && !self.outages.stop_sweeps(&self.settings, player.is_operator) =>
            {
                let request = Request {
                    caller: Some(*player),
                    is_typed: true,
                    is_rationed: !player.is_operator,
                    ..self.request(player.pos, reach, Some(index))
                };
                self.worlds[player.world].stage.typed(request);
            }
            Command::Why => self.worlds[player.world].look_ups.asking.push(index),
            Command::Sneak(_) if self.title == Title::RiskOfRain2 => {}
            Command::Reload
            | Command::AddZone(..)
            | Command::RemoveZone(_)
            | Command::Gather(_) => {}
            _ if is_allowed(self.settings.op_only && !player.may_magnet) => {
                self.choices[index].apply(command, &self.settings);
                (self.worlds.iter_mut())
                    .for_each(|world| world.refusals.release(|player| player == index));
            }
            _ => {}
        }
    }

    /// Even unreadable settings let the core start afresh with every player.
    pub fn settings_given(&mut self) {
        (self.worlds.iter_mut()).for_each(|world| world.refusals.release(|_| true));
    }

    fn reloaded(&mut self, written: Option<&Settings>) {
        self.settings_given();
        if let Some(settings) = written {
            self.loaded = settings.clone();
        }
        if written.is_some() || self.is_closed() {
            self.settings_changed();
        }
    }

    /// Adds a zone unless its name is taken, or removes one.
    fn name_zone(&mut self, name: &str, zone: Option<Zone>) {
        let name = name.to_lowercase();
        match (
            self.named_zones.iter().position(|known| known.0 == name),
            zone,
        ) {
            (None, Some(zone)) => self.named_zones.push((name, zone)),
            (Some(index), None) => drop(self.named_zones.remove(index)),
            _ => return,
        }
        self.settings_changed();
    }

    fn settings_changed(&mut self) {
        let mut settings = self.loaded.clone();
        if self.is_shipped {
            settings = settings.without_what_it_lacks(self.title);
        }
        (settings.zones).extend(self.named_zones.iter().map(|(_, zone)| zone.clone()));
        self.settings = settings.into();
        for world in &mut self.worlds {
            world.refusals.release(|_| true);
            world.shares = Shares::default();
            world.holds.throws.forget_releases();
            world.stage.settings_changed(&self.settings);
        }
    }

    pub fn check_switch(&self, player: usize, is_on: bool) -> Result<()> {
        ensure!(
            is_on == self.choices[player].is_on(&self.settings),
            "player {player}'s magnet is not as they switched it"
        );
        Ok(())
    }

    fn magnet(&self, world: usize, index: usize, player: &Player) -> Option<Magnet> {
        let has_machines = self.title != Title::RiskOfRain2;
        (self.choices[index].magnet(&self.settings, has_machines, world, index, player))
            .filter(|magnet| !self.outages.stop_magnet(&self.settings, magnet.checks))
    }

    fn magnets(&self, world: usize, players: &[Player]) -> Vec<Magnet> {
        let magnet = |(index, player)| self.magnet(world, index, player);
        players.iter().enumerate().filter_map(magnet).collect()
    }

    pub fn pass(
        &mut self,
        world: usize,
        players: &[Player],
        drops: &[Drop],
        areas: &[LootstoneArea],
    ) -> Result<Pass> {
        let magnets = self.magnets(world, players);
        let is_absent =
            |index: usize| players[index].world != world || players[index].state == State::Offline;
        let is_working = |player| magnets.iter().any(|magnet| magnet.player == player);
        let settings = &self.settings;
        let reach = |(index, choices): (usize, &Choices)| {
            (choices.is_on(settings) && !is_absent(index)).then(|| Reach {
                pos: players[index].pos,
                radius: choices.radius(settings),
            })
        };
        let reaches = self.choices.iter().enumerate().map(reach).collect();
        let world = &mut self.worlds[world];
        let now = world.now;
        (world.holds.throws).pass_began(settings.throws_stay, reaches, drops);
        world.holds.on_spots.keep_those_among(drops);
        world.shares.pass_began(is_working, !areas.is_empty());
        world.refusals.expire(now);
        world.refusals.release(is_absent);
        (world.refusals.loud).pass_began(now, is_working, !areas.is_empty());
        let looks = world.look_ups.check(now, settings, &magnets, areas)?;
        Ok(Pass::new(now, Rc::clone(&self.settings), magnets, looks))
    }

    /// The look-ups have `found` some of `all` the drops.
    pub fn offered(&mut self, world: usize, pass: &mut Pass, found: &[Drop], all: &[Drop]) {
        let lying = all.iter().filter(|drop| drop.world == world);
        let world = &mut self.worlds[world];
        world.holds.throws.looked(&pass.looks.certain, lying);
        pass.offered(&mut world.refusals, &world.holds, found);
    }

    pub fn attempted(
        &self,
        world: usize,
        pass: &mut Pass,
        player: usize,
        attempt: LootstoneAttempt,
    ) -> Result<()> {
        let world = &self.worlds[world];
        pass.attempted(&world.refusals, &world.holds, player, attempt)
    }

    pub fn attempt_judged(
        &mut self,
        world: usize,
        pass: &mut Pass,
        now: Drop,
        goes_on: bool,
    ) -> Result<()> {
        let world = &mut self.worlds[world];
        pass.judged(
            &mut world.refusals,
            &world.holds,
            &self.outages,
            now,
            goes_on,
        )
    }

    pub fn attempt_ended(&mut self, world: usize, pass: &mut Pass, report: Option<u32>) {
        let has_acted = self.verdict.is_to_act();
        self.act_ended(world, false, report);
        let world = &mut self.worlds[world];
        let player = pass.attempt_ended(&mut world.refusals, &mut world.holds, report, has_acted);
        if let Some(outcome) = report {
            world.notices.reported(player, pass.now, outcome);
        }
    }

    pub fn pass_ended(&mut self, world: usize, pass: &Pass) -> Result<()> {
        let (world, budget) = (&mut self.worlds[world], self.settings.max_pickups);
        (world.look_ups).pass_ended(&pass.looks, pass.turns().count() == budget);
        let left_wanting = pass.ended(&world.refusals, &world.holds)?;
        (world.shares).pass_ended(pass.turns(), &pass.looks.covered, &left_wanting, budget)
    }

    /// `given` is the game's answer, unless there was none.
    pub fn asked_for_inventory(&mut self, world: usize, player: usize, given: Option<u32>) {
        let World { refusals, now, .. } = &mut self.worlds[world];
        refusals.loud.asked(player, *now, given);
    }

    pub fn event(&mut self, world: usize, event: u32, teleporter: Point) {
        let world = &mut self.worlds[world];
        world
            .stage
            .event(world.now, &self.settings, event, teleporter);
    }

    pub fn next_stage(&mut self, world: usize) {
        let world = &mut self.worlds[world];
        world.stage = Stage::default();
        world.holds.next_stage();
    }

    /// Another mod has asked for a sweep.
    pub fn mod_asked(
        &mut self,
        world: usize,
        centre: Point,
        player: Option<usize>,
        is_queued: bool,
    ) -> Result<()> {
        if is_queued {
            ensure!(
                !self.outages.stop_sweeps(&self.settings, true),
                "a sweep was queued, though a feature that it needs is off"
            );
            let request = self.request(centre, None, player);
            self.worlds[world].stage.requests.push_back(request);
        }
        Ok(())
    }

    fn request(&self, centre: Point, reach: Option<f64>, player: Option<usize>) -> Request {
        let most = (self.title != Title::RiskOfRain2).then_some(self.settings.reach);
        Request {
            centre,
            reach: reach.into_iter().chain(most).reduce(f64::min),
            player,
            caller: None,
            is_stages: false,
            is_typed: false,
            is_rationed: false,
        }
    }

    /// Time enough for every delay and rest to end, and for the budget to allow `tries` attempts twice over.
    pub fn patience_ms(&self, tries: usize, tick_ms: u64) -> u64 {
        let passes = 2 * tries / self.settings.max_pickups + 10;
        let sweep_ticks = u64::from(10_000 / self.pace.least);
        50_000 + sweep_ticks * tick_ms + passes as u64 * (self.settings.interval_ms + tick_ms)
    }

    /// Something that must still happen. `accepts` says whether the game would let a player have a drop, after some checks.
    pub fn debt(
        &self,
        players: &[Player],
        drops: &[Drop],
        accepts: impl Fn(usize, &Drop, u32) -> bool,
    ) -> Option<String> {
        if self.worlds.iter().any(|world| world.stage.owes_a_sweep()) {
            return Some("a sweep is still owed".into());
        }
        let magnets = [0, 1].map(|world| self.magnets(world, players));
        drops.iter().find_map(|drop| {
            let has_company = players.iter().filter(|it| it.world == drop.world).count() > 1;
            let holds = &self.worlds[drop.world].holds;
            let taker = magnets[drop.world].iter().find(|magnet| {
                magnet.objection(&self.settings, drop, 0.0).is_none()
                    && !holds.lasting_excuse(&self.settings, has_company, magnet.player, drop)
                    && accepts(
                        magnet.player,
                        drop,
                        magnet.checks & !LOOTSTONE_CHECK_MACHINE,
                    )
            })?;
            let (budget, interval) = (self.settings.max_pickups, self.settings.interval_ms);
            let pace = format!("at {budget} attempts a tick and an interval of {interval} ms");
            Some(format!(
                "drop {} has not reached player {}, {pace}",
                drop.id, taker.player
            ))
        })
    }
}
