//! The game's refusals: the only excuses for passing a magnet over.

use std::collections::{BTreeMap, BTreeSet};

use lootstone_binding::*;

use super::loud::LoudRefusals;
use crate::facts::{Drop, distance};

const RETRY_WITHIN_MS: u64 = 1000;

struct Refusal {
    player: usize,
    drop: Drop,
    at: u64,
    /// `None` if the game never said.
    outcome: Option<u32>,
    /// Whether the game's own pickup said it.
    is_loud: bool,
    /// Whether the core must still know of it.
    binds: bool,
}

#[derive(Default)]
pub struct Refusals {
    of_last_second: Vec<Refusal>,
    /// By the player and the id: each way that the drop has looked, since it may merge, shrink or move, and change back.
    /// Each comes with whether its refusal was loud.
    ever: BTreeMap<(usize, u64), Vec<(Drop, bool)>>,
    /// The players and kinds that were refused as a whole, and that no probe has freed since.
    pub full: BTreeSet<(usize, usize)>,
    pub loud: LoudRefusals,
}

/// A loud refusal holds for a drop that drifts.
fn look_the_same(a: &Drop, b: &Drop, is_loud: bool) -> bool {
    (a.id, a.kind, a.count) == (b.id, b.kind, b.count) && (is_loud || distance(a.pos, b.pos) < 1.0)
}

impl Refusal {
    fn is_no_room(&self) -> bool {
        matches!(
            self.outcome,
            Some(LOOTSTONE_OUTCOME_NO_ROOM | LOOTSTONE_OUTCOME_PARTLY)
        )
    }

    fn is_of_kind(&self) -> bool {
        self.is_no_room() || self.outcome == Some(LOOTSTONE_OUTCOME_NOT_HELD)
    }

    fn covers(&self, drop: &Drop) -> bool {
        (self.is_of_kind() && self.drop.kind == drop.kind)
            || look_the_same(&self.drop, drop, self.is_loud)
    }
}

impl Refusals {
    /// `has_acted` if the game was told to pick the drop up.
    pub fn note(
        &mut self,
        player: usize,
        drop: Drop,
        at: u64,
        outcome: Option<u32>,
        has_acted: bool,
    ) {
        let is_silent = matches!(
            outcome,
            None | Some(
                LOOTSTONE_OUTCOME_NOT_HELD
                    | LOOTSTONE_OUTCOME_PROTECTED
                    | LOOTSTONE_OUTCOME_BEHIND_WALL
            )
        );
        let refusal = Refusal {
            player,
            drop,
            at,
            outcome,
            is_loud: has_acted && !is_silent,
            binds: true,
        };
        if refusal.is_of_kind() {
            self.full.insert((player, drop.kind));
        }
        if refusal.is_loud {
            self.loud.note(player, drop, refusal.is_of_kind(), at);
        }
        self.of_last_second.push(refusal);
    }

    /// Lets the `newest` refusals count for these drops. That of a kind counts for all of its drops.
    pub fn cover(&mut self, drops: &[Drop], newest: usize) {
        for refusal in self.of_last_second.iter().rev().take(newest) {
            for drop in drops.iter().filter(|drop| refusal.covers(drop)) {
                let looks = self.ever.entry((refusal.player, drop.id)).or_default();
                let is_loud = refusal.is_loud && !refusal.is_of_kind();
                let is_known = |(look, was_loud): &(Drop, bool)| {
                    *was_loud == is_loud
                        && look.pos == drop.pos
                        && look_the_same(look, drop, is_loud)
                };
                if !looks.iter().any(is_known) {
                    looks.push((*drop, is_loud));
                }
            }
        }
    }

    pub fn expire(&mut self, now: u64) {
        let lasts = |refusal: &Refusal| refusal.outcome.map_or(0, |_| RETRY_WITHIN_MS);
        self.of_last_second
            .retain(|refusal| now - refusal.at <= lasts(refusal));
    }

    /// A command, new settings or an absence lets the core start afresh with a player.
    pub fn release(&mut self, is_released: impl Fn(usize) -> bool) {
        (self.of_last_second.iter_mut())
            .for_each(|refusal| refusal.binds &= !is_released(refusal.player));
        self.loud.release(is_released);
    }

    /// An attempt is the latest word on its kind. A drop that took another's id in mid-attempt may be of one that rests.
    pub fn tried(&mut self, player: usize, drop: &Drop) {
        for refusal in &mut self.of_last_second {
            refusal.binds &= (refusal.player, refusal.drop.kind) != (player, drop.kind);
        }
        self.full.remove(&(player, drop.kind));
        self.loud.tried(player, drop);
    }

    pub fn excuse(&self, player: usize, drop: &Drop) -> bool {
        (self.of_last_second.iter()).any(|refusal| refusal.player == player && refusal.covers(drop))
            || self.loud.excuse(player, drop)
    }

    /// Who has been refused this drop's kind at this moment, on trying another drop.
    pub fn of_its_like(&self, drop: &Drop, now: u64) -> impl Iterator<Item = usize> {
        (self.of_last_second.iter())
            .filter(move |it| {
                it.at == now && it.is_of_kind() && it.covers(drop) && it.drop.id != drop.id
            })
            .map(|refusal| refusal.player)
    }

    /// If so, the next nearest may go first.
    pub fn has_had_a_turn(&self, player: usize, drop: &Drop) -> bool {
        self.ever.get(&(player, drop.id)).is_some_and(|looks| {
            looks
                .iter()
                .any(|(tried, is_loud)| look_the_same(tried, drop, *is_loud))
        })
    }

    /// Whether it is too soon to probe again for room. The probe may come one interval early, so as not to be late.
    pub fn is_too_soon(&self, player: usize, kind: usize, now: u64, interval_ms: u64) -> bool {
        self.of_last_second.iter().any(|refusal| {
            (refusal.player, refusal.drop.kind) == (player, kind)
                && refusal.binds
                && refusal.is_no_room()
                && now - refusal.at <= RETRY_WITHIN_MS.saturating_sub(interval_ms)
        })
    }
}
