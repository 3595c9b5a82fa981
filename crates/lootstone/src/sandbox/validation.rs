//! Refuses a scenario that makes no sense, before any of it is played.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use lootstone_core::Point;
use lootstone_core::limits::{self, Limit};

use crate::sandbox::scenario::{Drop, Expect, PlayerChange, Scenario, Step};

const PLAYERS: Limit = Limit::new(2_000, "players");
const DROPS: Limit = Limit::new(100_000, "drops");
const STEPS: Limit = Limit::new(100_000, "steps");
const WAITING_MS: Limit = Limit::new(7_200_000, "ms of waiting in all");
/// Each expectation keeps a snapshot of every player and drop.
const SNAPSHOT_BYTES: Limit = Limit::new(256 << 20, "bytes of snapshots");
const BYTES_PER_ENTRY: usize = 256;

#[derive(Default)]
struct Cast<'a> {
    players: HashSet<&'a str>,
    drops: HashSet<u64>,
    waited_ms: usize,
    world_bytes: usize,
    snapshot_bytes: usize,
}

pub fn check(scenario: &Scenario) -> Result<()> {
    PLAYERS.check(scenario.players.len())?;
    STEPS.check(scenario.steps.len())?;
    scenario
        .teleporter
        .map_or(Ok(()), position)
        .context("teleporter")?;
    config(&scenario.config)?;
    let mut cast = Cast::default();
    for (number, player) in (1..).zip(&scenario.players) {
        ensure!(
            cast.players.insert(&player.name),
            "player {number}: the name {:?} is taken",
            player.name
        );
        cast.player(player)
            .with_context(|| format!("player {number}"))?;
    }
    for (number, drop) in (1..).zip(&scenario.drops) {
        cast.drop(drop)
            .with_context(|| format!("entry {number} of drops"))?;
    }
    for (number, step) in (1..).zip(&scenario.steps) {
        cast.step(step).with_context(|| format!("step {number}"))?;
    }
    Ok(())
}

fn position(pos: Point) -> Result<()> {
    ensure!(
        <[f64; 3]>::from(pos)
            .iter()
            .all(|axis| axis.abs() <= limits::COORDINATE),
        limits::OUT_OF_RANGE
    );
    Ok(())
}

fn config(value: &serde_json::Value) -> Result<()> {
    ensure!(
        value.is_object() || value.is_string() || value.is_null(),
        "config must be an object, or the file's text"
    );
    Ok(())
}

impl Cast<'_> {
    fn known(&self, name: &str) -> Result<()> {
        ensure!(self.players.contains(name), "unknown player {name:?}");
        Ok(())
    }

    fn player(&mut self, player: &PlayerChange) -> Result<()> {
        self.known(&player.name)?;
        limits::NAME_BYTES.check(player.name.len())?;
        self.world_bytes +=
            BYTES_PER_ENTRY * (1 + player.holds.as_ref().map_or(0, |holds| holds.len()));
        player.pos.map_or(Ok(()), position)
    }

    fn drop(&mut self, drop: &Drop) -> Result<()> {
        ensure!(
            self.drops.insert(drop.id),
            "the drop id {} is repeated",
            drop.id
        );
        ensure!(
            drop.count > 0,
            "the count of drop {} must be 1 or more",
            drop.id
        );
        DROPS.check(self.drops.len())?;
        limits::NAME_BYTES.check(drop.kind.len())?;
        // Parsed JSON takes up to 16 times the room of its text.
        self.world_bytes += BYTES_PER_ENTRY + 16 * drop.data.to_string().len();
        drop.thrown_by
            .iter()
            .chain(&drop.death_of)
            .try_for_each(|name| self.known(name))?;
        position(drop.pos)
    }

    fn expect(&mut self, expect: &Expect) -> Result<()> {
        self.snapshot_bytes += self.world_bytes;
        SNAPSHOT_BYTES.check(self.snapshot_bytes)?;
        for id in expect.ground.iter().flat_map(|ground| ground.keys()) {
            ensure!(id.parse::<u64>().is_ok(), "{id:?} is not a drop's id");
        }
        let named = expect
            .holds
            .keys()
            .chain(expect.at_least.keys())
            .chain(expect.magnet.keys());
        named
            .chain(expect.chat.keys())
            .chain(&expect.silent)
            .try_for_each(|name| self.known(name))
    }

    fn step(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Wait(ms) => {
                self.waited_ms = self
                    .waited_ms
                    .saturating_add(usize::try_from(*ms).unwrap_or(usize::MAX));
                WAITING_MS.check(self.waited_ms).context("wait")
            }
            Step::Say([name, _]) => self.known(name),
            Step::Player(player) => self.player(player),
            Step::Drop(drop) => self.drop(drop),
            Step::Config(value) => config(value),
            Step::Event(_) => Ok(()),
            Step::Expect(expect) => self.expect(expect),
        }
    }
}
