//! A refusal by the game's own pickup is not provoked again until the drop or the inventory has changed, the drop has
//! left the reach, or half a minute has passed. From then on it excuses nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::ROUNDING;
use super::look_ups::Looks;
use super::magnet::Magnet;
use crate::facts::{Drop, cube_distance};

const REST_MS: u64 = 30_000;
/// The core must ask for the inventory this often, or it can't know that a refusal still holds.
const WATCH_MS: u64 = 400;
/// A drop has surely left the reach once this many of its magnet's looks have missed it.
const MISSES: u32 = 2;

struct Loud {
    player: usize,
    drop: Drop,
    is_of_kind: bool,
    at: u64,
    /// What the game answered in the refusal's own tick.
    inventory: Option<u32>,
    /// Whether the core must still know of it.
    binds: bool,
    asked_at: u64,
    /// The last pass in which the magnet was at work.
    worked_at: u64,
    seen_at: u64,
    misses: u32,
}

impl Loud {
    fn covers(&self, drop: &Drop) -> bool {
        self.drop.kind == drop.kind
            && (self.is_of_kind || (self.drop.id, self.drop.count) == (drop.id, drop.count))
    }
}

#[derive(Default)]
pub struct LoudRefusals {
    all: Vec<Loud>,
    /// Whose inventory the game has ever given.
    known: BTreeSet<usize>,
    /// By the player, the first refusal since their inventory was last given.
    unread_since: BTreeMap<usize, u64>,
    awaits_offer: bool,
}

impl LoudRefusals {
    pub fn note(&mut self, player: usize, drop: Drop, is_of_kind: bool, at: u64) {
        self.unread_since.entry(player).or_insert(at);
        self.all.push(Loud {
            player,
            drop,
            is_of_kind,
            at,
            inventory: None,
            binds: true,
            asked_at: at,
            worked_at: at,
            seen_at: at,
            misses: 0,
        });
    }

    /// A drop may turn into a refused one in mid-attempt, and then that attempt's outcome is the newer word.
    pub fn tried(&mut self, player: usize, drop: &Drop) {
        for loud in self.all.iter_mut().filter(|loud| loud.player == player) {
            loud.binds &= match loud.is_of_kind {
                true => loud.drop.kind != drop.kind,
                false => loud.drop.id != drop.id,
            };
        }
    }

    pub fn release(&mut self, is_released: impl Fn(usize) -> bool) {
        (self.all.iter_mut()).for_each(|loud| loud.binds &= !is_released(loud.player));
    }

    /// A look that the game never answered has seen nothing in reach.
    pub fn pass_began(&mut self, now: u64, is_working: impl Fn(usize) -> bool, has_boxes: bool) {
        let was_cut_short = std::mem::replace(&mut self.awaits_offer, has_boxes);
        self.release(|_| was_cut_short);
        self.all.retain_mut(|loud| {
            let is_watched = loud.worked_at < loud.asked_at + WATCH_MS;
            if is_working(loud.player) {
                loud.worked_at = now;
            }
            is_watched && now < loud.at + REST_MS
        });
    }

    /// `is_wanted` says whether nothing but a refusal keeps a drop from a magnet.
    pub fn offered(
        &mut self,
        now: u64,
        magnets: &[Magnet],
        looks: &Looks,
        drops: &[Drop],
        is_wanted: impl Fn(&Magnet, &Drop) -> bool,
    ) {
        self.awaits_offer = false;
        for magnet in magnets {
            let is_in_reach =
                |it: &Drop| cube_distance(magnet.pos, it.pos) <= magnet.radius + ROUNDING;
            for loud in (self.all.iter_mut()).filter(|loud| loud.player == magnet.player) {
                if drops.iter().any(|it| loud.covers(it) && is_in_reach(it)) {
                    (loud.seen_at, loud.misses) = (now, 0);
                } else if looks.certain.contains(&loud.player) && now > loud.seen_at {
                    loud.misses += 1;
                }
                loud.binds &= !looks.covered.contains(&loud.player)
                    || (drops.iter()).any(|it| loud.covers(it) && is_wanted(magnet, it));
            }
        }
        self.all.retain(|loud| loud.misses < MISSES);
    }

    /// A drop may come back into reach in mid-attempt.
    pub fn judged(&mut self, now: u64, magnets: &[Magnet], drop: &Drop) {
        let reaches = |it: &&Magnet| cube_distance(it.pos, drop.pos) <= it.radius + ROUNDING;
        for magnet in magnets.iter().filter(reaches) {
            let own = self.all.iter_mut().filter(|it| it.player == magnet.player);
            (own.filter(|loud| loud.covers(drop)))
                .for_each(|loud| (loud.seen_at, loud.misses) = (now, 0));
        }
    }

    /// The core has asked for the player's inventory, and the game may have given it.
    pub fn asked(&mut self, player: usize, now: u64, given: Option<u32>) {
        self.known.extend(given.map(|_| player));
        self.all.retain_mut(|loud| {
            if loud.player != player {
                return true;
            }
            loud.asked_at = now;
            if loud.at == now {
                loud.inventory = given.or(loud.inventory);
            }
            given.is_none() || given == loud.inventory
        });
        // An answer that is late for one refusal may hide a change from the others too.
        if given.is_some() && (self.unread_since.remove(&player)).is_some_and(|at| at < now) {
            (self.all.iter_mut())
                .for_each(|loud| loud.binds &= loud.player != player || loud.at == now);
        }
    }

    fn covering(&self, player: usize, drop: &Drop) -> impl Iterator<Item = &Loud> {
        (self.all.iter()).filter(move |loud| loud.player == player && loud.covers(drop))
    }

    pub fn excuse(&self, player: usize, drop: &Drop) -> bool {
        self.known.contains(&player) && self.covering(player, drop).next().is_some()
    }

    pub fn forbid(&self, player: usize, drop: &Drop) -> bool {
        (self.covering(player, drop)).any(|loud| loud.binds && loud.inventory.is_some())
    }
}
