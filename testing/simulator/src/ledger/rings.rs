//! What earlier sweeps leave behind: drops on their spots, and a ring for late drops to follow.

use lootstone_binding::*;

use super::fate::IN_THE_AIR;
use super::stage::Request;
use crate::facts::{Drop, Point, distance, is_in, level_distance};

/// A drop this near its spot still lies on it.
const SLIDE: f64 = 1.0;
/// One that was pushed no farther than this may be pushed back.
const ROLL: f64 = 8.0;
/// An id that has come farther than this, and 20 m for each second, belongs to a new drop.
const JUMP: f64 = 2.0;

/// A move that the game reported as done.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// As it was afterwards.
    pub drop: Drop,
    pub spot: Point,
    pub centre: Point,
}

impl Arrival {
    fn is_still(&self, drop: &Drop) -> bool {
        self.drop.could_be(drop)
            && level_distance(self.spot, drop.pos) <= SLIDE
            && drop.pos[1] >= self.spot[1] - SLIDE
            && drop.pos[1] <= self.drop.pos[1] + SLIDE
    }
}

#[derive(Default)]
pub struct Arrivals(Vec<Arrival>);

impl Arrivals {
    pub fn add(&mut self, arrival: Arrival) {
        self.0.retain(|old| old.drop.id != arrival.drop.id);
        self.0.push(arrival);
    }

    pub fn has(&self, drop: &Drop) -> bool {
        self.0.iter().any(|arrival| arrival.is_still(drop))
    }

    pub fn keep_those_among(&mut self, drops: &[Drop]) {
        (self.0).retain(|arrival| drops.iter().any(|drop| arrival.is_still(drop)));
    }

    /// A drop that a look has missed near its spot has left the ring for good.
    pub fn looked(&mut self, area: &LootstoneArea, drops: &[Drop]) {
        self.0.retain(|arrival| {
            let reach = ROLL + arrival.drop.pos[1] - arrival.spot[1];
            let is_near = |drop: &Drop| {
                arrival.drop.could_be(drop) && distance(arrival.drop.pos, drop.pos) <= reach
            };
            !is_in(area, arrival.drop.pos) || drops.iter().any(is_near)
        });
    }

    /// The ids of the drops that still lie on the ring round `centre`.
    pub fn on_ring(&self, drops: &[Drop], centre: Point, spacing: f64) -> Vec<u64> {
        (self.0.iter())
            .filter(|it| distance(it.centre, centre) <= spacing)
            .filter(|it| drops.iter().any(|drop| it.is_still(drop)))
            .map(|it| it.drop.id)
            .collect()
    }
}

/// A sweep that late drops may follow.
pub struct Followed {
    pub request: Request,
    pub since: u64,
    /// Whether they must: nothing has happened that might end it.
    pub is_certain: bool,
    /// The drops that are not late.
    pub seen: Vec<Drop>,
    seen_at: u64,
}

impl Followed {
    pub fn new(request: Request, now: u64, is_certain: bool, drops: &[Drop]) -> Self {
        let mut followed = Self {
            request,
            since: now,
            is_certain,
            seen: Vec::new(),
            seen_at: now,
        };
        followed.saw(now, drops, &[]);
        followed
    }

    pub fn saw(&mut self, now: u64, drops: &[Drop], still_late: &[u64]) {
        self.seen = drops.to_vec();
        (self.seen).retain(|drop| drop.flags & IN_THE_AIR == 0 && !still_late.contains(&drop.id));
        self.seen_at = now;
    }

    pub fn is_late(&self, now: u64, drop: &Drop) -> bool {
        let reach = JUMP + (now - self.seen_at) as f64 / 50.0;
        let was_it = |old: &Drop| old.could_be(drop) && level_distance(old.pos, drop.pos) <= reach;
        drop.thrower.is_none() && !self.seen.iter().any(was_it)
    }
}
