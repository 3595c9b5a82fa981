//! The ring that late drops follow, and which drops are late.

use rustc_hash::FxHashMap;

use super::request::Request;
use crate::{Kind, Loot, LootFlags, Point};

/// No drop slides or rolls this fast. One that seems to has been given the id of a drop that is gone.
const FASTEST_PER_MS: f64 = 0.02;
const SLACK: f64 = 2.0;

pub struct Follow {
    pub request: Request,
    pub since: u64,
    pub looked_at: u64,
    /// The drops that are not late, as they were at `seen_at`.
    known: FxHashMap<u64, (Kind, Point)>,
    seen_at: u64,
}

impl Follow {
    pub fn new(request: Request, now: u64, drops: &[Loot]) -> Self {
        let mut follow = Self {
            request,
            since: now,
            looked_at: now,
            known: FxHashMap::default(),
            seen_at: now,
        };
        follow.saw(now, drops, &[]);
        follow
    }

    /// What a player puts down after a sweep is meant to lie there.
    pub fn is_late(&self, now: u64, loot: &Loot) -> bool {
        let farthest = SLACK + FASTEST_PER_MS * (now - self.seen_at) as f64;
        let is_the_same = |&(kind, pos): &(Kind, Point)| {
            kind == loot.kind && pos.level_distance(loot.pos) <= farthest
        };
        loot.thrown.is_none() && !self.known.get(&loot.id).is_some_and(is_the_same)
    }

    /// Only other drops count as late from now on. Those that are `over_cap` stay late, and come in the next round.
    pub fn saw(&mut self, now: u64, drops: &[Loot], over_cap: &[Loot]) {
        let in_the_air = LootFlags::LANDING | LootFlags::IN_FLIGHT;
        let landed = drops
            .iter()
            .filter(|loot| !loot.flags.intersects(in_the_air));
        self.known.clear();
        self.known
            .extend(landed.map(|loot| (loot.id, (loot.kind, loot.pos))));
        for loot in over_cap {
            self.known.remove(&loot.id);
        }
        self.seen_at = now;
    }

    pub fn moved(&mut self, id: u64, kind: Kind, to: Point) {
        self.known.insert(id, (kind, to));
    }
}
