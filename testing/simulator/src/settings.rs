//! The settings that an owner writes.

use fastrand::Rng;
use lootstone_games::Game as Title;
use serde_json::{Value, json};

use crate::facts::{Drop, Point, WORLDS, covers, is_between, name, plus};

#[derive(Clone, Debug)]
pub struct Settings {
    /// They could not be read, so both features are for operators alone.
    pub is_closed: bool,
    pub radius: f64,
    pub op_only: bool,
    pub interval_ms: u64,
    pub through_walls: bool,
    pub respect_claims: bool,
    pub throw_grace_ms: u32,
    pub death_grace_ms: u32,
    pub zones: Vec<Zone>,
    pub max_pickups: usize,
    pub trigger: &'static str,
    pub delay_ms: u64,
    pub command_cubes: bool,
    pub announce: bool,
    pub max_drops: usize,
    pub distance: f64,
    pub spacing: f64,
    pub ring_spacing: f64,
    pub height_offset: f64,
    pub max_snap: f64,
    pub gather_op_only: bool,
    pub reach: f64,
    pub late_drops: bool,
    pub throws_stay: bool,
    pub owner_grace_ms: u32,
    pub starts_on: bool,
    pub cooldown_ms: u64,
    pub pile_rest: bool,
    pub share_ring: bool,
    pub ignore: &'static [&'static str],
    /// These two are the game's, and no owner can change them.
    pub touch_range: Option<u32>,
    pub landing_range: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Zone {
    world: Option<usize>,
    /// In Luanti, a data folder is one world by any name.
    is_everywhere: bool,
    from: Point,
    to: Point,
    /// Two corners of the box that it covers.
    covers: [Point; 2],
}

impl Zone {
    pub fn random(rng: &mut Rng, game: Title, hub: Point) -> Self {
        let [from, to] = [(); 2].map(|()| plus(hub, offset(rng, 9, 5)));
        Self::new(game, pick(rng, &[None, Some(0), Some(1)]), from, to)
    }

    pub fn new(game: Title, world: Option<usize>, from: Point, to: Point) -> Self {
        // The middle of the block that holds a coordinate, and half a block's width.
        let (middle, half): (fn(f64) -> f64, _) = match game {
            Title::Hytale => (|at| at.floor() + 0.5, 0.5),
            Title::Luanti => (|at| (at + 0.5).floor(), 0.5),
            _ => (|at| at, 0.0),
        };
        Self {
            world,
            is_everywhere: world.is_none() || game == Title::Luanti,
            from,
            to,
            covers: [
                [0, 1, 2].map(|axis| middle(from[axis].min(to[axis])) - half),
                [0, 1, 2].map(|axis| middle(from[axis].max(to[axis])) + half),
            ],
        }
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Whole quarters, so that sums are exact even far from the origin.
pub fn offset(rng: &mut Rng, sideways: i32, upwards: i32) -> Point {
    [sideways, upwards, sideways].map(|most| f64::from(rng.i32(-4 * most..=4 * most)) / 4.0)
}

impl Settings {
    /// What holds when the file can't be read at the start.
    pub fn fallback(game: Title) -> Self {
        let [distance, spacing, ring_spacing, height_offset] = match game {
            Title::Hytale => [6.0, 2.2, 3.0, 0.5],
            Title::Luanti => [5.0, 1.5, 2.0, 0.5],
            _ => [15.0, 3.0, 4.0, 1.0],
        };
        let is_ror2 = game == Title::RiskOfRain2;
        let has_blocks = matches!(game, Title::Hytale | Title::Luanti);
        Self {
            is_closed: true,
            radius: 5.0,
            op_only: false,
            interval_ms: 100,
            through_walls: true,
            respect_claims: !is_ror2,
            throw_grace_ms: 2000,
            death_grace_ms: if is_ror2 { 0 } else { 300_000 },
            zones: Vec::new(),
            max_pickups: 64,
            trigger: "Either",
            delay_ms: 3000,
            command_cubes: true,
            announce: true,
            max_drops: 60,
            distance,
            spacing,
            ring_spacing,
            height_offset,
            max_snap: 6.0,
            gather_op_only: true,
            reach: 64.0,
            late_drops: false,
            throws_stay: has_blocks,
            owner_grace_ms: if is_ror2 { 15_000 } else { 0 },
            starts_on: false,
            cooldown_ms: 10_000,
            pile_rest: has_blocks,
            share_ring: is_ror2,
            ignore: &[],
            touch_range: is_ror2.then_some(3),
            landing_range: is_ror2.then_some(40),
        }
    }

    /// A setting that the game's own profile lacks keeps its default, whatever the owner writes.
    pub fn without_what_it_lacks(mut self, game: Title) -> Self {
        let default = Self::fallback(game);
        match game {
            Title::Other => {}
            Title::Hytale | Title::Luanti => {
                (self.trigger, self.delay_ms) = (default.trigger, default.delay_ms);
                self.command_cubes = default.command_cubes;
            }
            Title::RiskOfRain2 => {
                (self.respect_claims, self.reach) = (default.respect_claims, default.reach);
                (self.throws_stay, self.throw_grace_ms) =
                    (default.throws_stay, default.throw_grace_ms);
                self.death_grace_ms = default.death_grace_ms;
            }
        }
        self
    }

    /// The zones lie round `hub`.
    pub fn random(rng: &mut Rng, game: Title, hub: Point) -> Self {
        Self {
            is_closed: false,
            radius: pick(rng, &[0.5, 2.0, 3.25, 5.0, 5.0, 8.0, 64.0]),
            op_only: rng.u8(..6) == 0,
            interval_ms: pick(rng, &[20, 50, 100, 100, 100, 130, 250, 600, 1500]),
            through_walls: rng.bool(),
            respect_claims: rng.bool(),
            throw_grace_ms: pick(rng, &[0, 500, 2000]),
            death_grace_ms: pick(rng, &[0, 500, 3000, 300_000]),
            zones: (0..rng.u8(..3))
                .map(|_| Zone::random(rng, game, hub))
                .collect(),
            max_pickups: pick(rng, &[1, 2, 5, 16, 64, 64, 4096]),
            trigger: pick(rng, &["Either", "BossDefeated", "TeleporterCharged"]),
            delay_ms: pick(rng, &[0, 250, 1000, 3000]),
            command_cubes: rng.bool(),
            announce: rng.bool(),
            max_drops: pick(rng, &[1, 3, 10, 60, 1000]),
            distance: pick(rng, &[2.0, 3.5, 5.0, 6.0, 15.0]),
            spacing: pick(rng, &[0.5, 1.5, 2.2, 3.0, 7.0]),
            ring_spacing: pick(rng, &[0.5, 2.0, 3.0, 4.0]),
            height_offset: pick(rng, &[0.0, 0.5, 1.0, 2.5]),
            max_snap: pick(rng, &[0.0, 1.0, 3.0, 6.0, 6.0]),
            gather_op_only: rng.bool(),
            reach: pick(rng, &[4.0, 10.0, 64.0]),
            late_drops: rng.u8(..3) == 0,
            throws_stay: rng.bool(),
            owner_grace_ms: pick(rng, &[0, 0, 700, 3000]),
            starts_on: rng.bool(),
            cooldown_ms: pick(rng, &[0, 1500, 10_000]),
            pile_rest: rng.bool(),
            share_ring: rng.u8(..3) == 0,
            ignore: pick(rng, &[&[][..], &[], &["Stone"], &["*_ore", "sword"]]),
            ..Self::fallback(game)
        }
    }

    /// Each player for whom a grace keeps the drop, and why.
    pub fn claims(&self, drop: &Drop) -> impl Iterator<Item = (usize, &'static str)> + use<> {
        let claim = |owner: Option<usize>, earlier_ms, grace_ms, why| {
            Some((owner.filter(|_| drop.age_ms + earlier_ms < grace_ms)?, why))
        };
        let (death_ms, owner_ms) = (self.death_grace_ms, self.owner_grace_ms);
        [
            claim(
                drop.dead_owner,
                drop.died_earlier_ms,
                death_ms,
                "it is kept for a dead player",
            ),
            claim(
                drop.miner,
                drop.mined_earlier_ms,
                owner_ms,
                "it is kept for its miner",
            ),
            claim(drop.thrower, 0, owner_ms, "it is kept for its thrower"),
        ]
        .into_iter()
        .flatten()
    }

    /// Why a grace keeps the drop from this player, or from a sweep that is nobody's.
    pub fn grace(&self, drop: &Drop, player: Option<usize>) -> Option<&'static str> {
        (self.claims(drop)).find_map(|(owner, why)| (Some(owner) != player).then_some(why))
    }

    /// Why the owner keeps both features off the drop.
    pub fn exclusion(&self, drop: &Drop) -> Option<&'static str> {
        if (self.ignore.iter()).any(|entry| covers(entry, name(drop.kind))) {
            Some("the owner ignores its kind")
        } else {
            (self.is_in_zone(drop.world, drop.pos)).then_some("it lies in a no-magnet zone")
        }
    }

    pub fn is_in_zone(&self, world: usize, pos: Point) -> bool {
        self.is_near_zone(world, pos, 0.0)
    }

    pub fn is_near_zone(&self, world: usize, pos: Point, margin: f64) -> bool {
        (self.zones.iter()).any(|zone| {
            let [low, high] = zone.covers;
            (zone.is_everywhere || zone.world == Some(world))
                && is_between(plus(low, [-margin; 3]), plus(high, [margin; 3]), pos)
        })
    }

    fn values(&self) -> [(&'static str, Value); 29] {
        let zone = |zone: &Zone| match zone.world {
            Some(world) => json!({"world": WORLDS[world], "from": zone.from, "to": zone.to}),
            None => json!({"from": zone.from, "to": zone.to}),
        };
        [
            ("radius", self.radius.into()),
            ("opOnly", self.op_only.into()),
            ("intervalMs", self.interval_ms.into()),
            ("throughWalls", self.through_walls.into()),
            ("respectClaims", self.respect_claims.into()),
            ("throwGraceMs", self.throw_grace_ms.into()),
            ("deathGraceMs", self.death_grace_ms.into()),
            ("noMagnetZones", self.zones.iter().map(zone).collect()),
            ("maxPickupsPerTick", self.max_pickups.into()),
            ("gather.trigger", self.trigger.into()),
            ("gather.delay", (self.delay_ms as f64 / 1000.0).into()),
            ("gather.gatherCommandCubes", self.command_cubes.into()),
            ("gather.announce", self.announce.into()),
            ("gather.maxDrops", self.max_drops.into()),
            ("gather.distance", self.distance.into()),
            ("gather.spacing", self.spacing.into()),
            ("gather.ringSpacing", self.ring_spacing.into()),
            ("gather.heightOffset", self.height_offset.into()),
            ("gather.maxSnapDistance", self.max_snap.into()),
            ("gather.opOnly", self.gather_op_only.into()),
            ("gather.reach", self.reach.into()),
            ("gather.lateDrops", self.late_drops.into()),
            ("throwsStay", self.throws_stay.into()),
            ("ownerGraceMs", self.owner_grace_ms.into()),
            ("startsOn", self.starts_on.into()),
            ("gather.cooldown", (self.cooldown_ms as f64 / 1000.0).into()),
            ("gather.pileRest", self.pile_rest.into()),
            ("gather.shareRing", self.share_ring.into()),
            ("ignore", self.ignore.into()),
        ]
    }

    pub fn to_json(&self) -> Value {
        let mut file = json!({});
        for (key, value) in self.values() {
            *key.split('.')
                .fold(&mut file, |group, name| &mut group[name]) = value;
        }
        file
    }

    pub fn to_pairs(&self) -> [(&'static str, String); 29] {
        let text = |value: Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        self.values().map(|(key, value)| (key, text(value)))
    }
}
