//! What keeps a drop from a magnet: its player's throw, a machine's first pick, a ring that is shared out, or a failure.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use lootstone_binding::*;

use super::failures::Failures;
use super::rings::{Arrival, Arrivals};
use super::roster::{FRESH_MS, Roster};
use super::throws::Throws;
use crate::facts::{Drop, distance, name};
use crate::settings::Settings;

const FIRST_PICK_MS: u64 = 5000;
/// A drop that has rolled this far from where it was put may still count as the ring's.
const ROLL: f64 = 10.5;

#[derive(Default)]
pub struct Holds {
    pub now: u64,
    pub throws: Throws,
    pub roster: Roster,
    pub failures: Failures,
    /// By id: the kind of each drop that was reported at a machine, and when.
    at_machines: BTreeMap<u64, (usize, u64)>,
    /// The drops that still lie on their spots, and all that this stage's sweeps have put down.
    pub on_spots: Arrivals,
    ever_placed: Vec<Drop>,
}

impl Holds {
    pub fn next_stage(&mut self) {
        (self.on_spots, self.ever_placed) = Default::default();
    }

    pub fn arrived(&mut self, arrival: Arrival) {
        self.on_spots.add(arrival);
        self.ever_placed.retain(|old| old.id != arrival.drop.id);
        self.ever_placed.push(arrival.drop);
    }

    /// A magnet's attempt had this outcome.
    pub fn reported(&mut self, drop: &Drop, outcome: u32) {
        match outcome {
            LOOTSTONE_OUTCOME_AT_MACHINE => self.at_machines.insert(drop.id, (drop.kind, self.now)),
            LOOTSTONE_OUTCOME_DONE | LOOTSTONE_OUTCOME_GONE => self.at_machines.remove(&drop.id),
            _ => None,
        };
    }

    fn at_machine_since(&self, drop: &Drop) -> Option<u64> {
        let &(kind, since) = self.at_machines.get(&drop.id)?;
        (name(kind) == name(drop.kind)).then_some(since)
    }

    fn is_a_machines(&self, drop: &Drop) -> bool {
        (self.at_machine_since(drop)).is_some_and(|since| self.now < since + FIRST_PICK_MS)
    }

    /// An attempt has its magnet's checks. Only a drop whose machine has had its turn may go without that check.
    pub fn check_checks(&self, drop: &Drop, checks: u32, wanted: u32) -> Result<()> {
        let spared = (self.at_machine_since(drop)).map_or(0, |_| LOOTSTONE_CHECK_MACHINE);
        ensure!(
            checks == wanted || checks == wanted & !spared,
            "the checks are {checks}, not {wanted}"
        );
        Ok(())
    }

    /// Somebody may have joined since an old list of players.
    fn may_have_company(&self, settings: &Settings) -> bool {
        self.roster.has_company()
            || (self.roster).is_older_than(2 * FRESH_MS + settings.interval_ms, self.now)
    }

    /// Why this player's magnet must leave the drop.
    pub fn objection(
        &self,
        settings: &Settings,
        player: usize,
        drop: &Drop,
    ) -> Option<&'static str> {
        Some(
            if settings.throws_stay && drop.thrower == Some(player) && self.throws.is_held(drop) {
                "they threw it away, and have not been out of its reach"
            } else if self.is_a_machines(drop) {
                "a machine has the first pick"
            } else if settings.share_ring
                && self.may_have_company(settings)
                && self.on_spots.has(drop)
            {
                "it lies in a ring that is to be shared out"
            } else {
                return self.failures.objection(drop);
            },
        )
    }

    /// Whether this player's magnet may leave the drop just now.
    pub fn excuse(&self, settings: &Settings, player: usize, drop: &Drop) -> bool {
        self.is_a_machines(drop)
            || self.lasting_excuse(settings, self.may_have_company(settings), player, drop)
    }

    /// Whether it may leave the drop for good.
    pub fn lasting_excuse(
        &self,
        settings: &Settings,
        has_company: bool,
        player: usize,
        drop: &Drop,
    ) -> bool {
        let is_it = |placed: &Drop| placed.could_be(drop) && distance(placed.pos, drop.pos) <= ROLL;
        self.failures.objection(drop).is_some()
            || (settings.throws_stay
                && drop.thrower == Some(player)
                && !self.throws.is_released(drop))
            || (settings.share_ring && has_company && self.ever_placed.iter().any(is_it))
    }
}
