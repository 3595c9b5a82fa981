//! What a sweep has done so far. Sweeps take turns, and this is all that one keeps while it waits for its next.
//!
//! Each turn reads the drops and the ground afresh, so two sweeps never act on each other's stale plans.

use rustc_hash::FxHashSet;

use super::selection::Left;
use crate::{Loot, Outcome};

/// The game is asked about this many drops in a first turn. Each further turn is as long as all before it, so that
/// reading afresh stays a small part of the work.
const FIRST_TURN: usize = 128;

#[derive(Default)]
pub struct Tally {
    /// How many drops went into the caller's inventory.
    pub handed: usize,
    pub moved: usize,
    /// The drops that the game would not move.
    pub refused: Vec<Left>,
    pulled: FxHashSet<u64>,
    settled: FxHashSet<u64>,
    in_earlier_turns: usize,
}

impl Tally {
    pub fn note_pull(&mut self, loot: &Loot, outcome: Outcome) {
        self.handed += usize::from(outcome == Outcome::Done);
        self.pulled.insert(loot.id);
    }

    pub fn note_move(&mut self, loot: &Loot, outcome: Outcome) {
        if !matches!(outcome, Outcome::BadSpot | Outcome::SpotProtected) {
            self.moved += usize::from(outcome == Outcome::Done);
            self.refused
                .extend(outcome.reason().map(|reason| Left::loot(loot, reason)));
            self.settle(loot.id);
        }
    }

    pub fn settle(&mut self, drop: u64) {
        self.settled.insert(drop);
    }

    /// Whether it may still be handed over.
    pub fn is_untried(&self, loot: &Loot) -> bool {
        !self.pulled.contains(&loot.id) && !self.is_settled(loot)
    }

    pub fn is_settled(&self, loot: &Loot) -> bool {
        self.settled.contains(&loot.id)
    }

    /// Ends the turn, if it has been long enough.
    pub fn end_turn(&mut self) -> bool {
        let asked = self.pulled.len() + self.settled.len();
        let is_over = asked >= FIRST_TURN.max(2 * self.in_earlier_turns);
        if is_over {
            self.in_earlier_turns = asked;
        }
        is_over
    }
}
