//! The drops that sweeps have put down, so that the next sweep round the same centre leaves them be.

use rustc_hash::FxHashMap;

use crate::{Area, Kind, Loot, Point};

/// Sweeps in ever new places must not fill the memory. Forgetting costs only a needless move.
const MOST_REMEMBERED: usize = 20_000;
/// A drop may slide a little from its spot as it lands.
const SLIDE: f64 = 1.0;
/// One that has rolled down a slope is still there to be shared.
const ROLL: f64 = 8.0;

#[derive(Default)]
pub struct Placed(FxHashMap<u64, Placing>);

#[derive(Clone, Copy)]
pub struct Placing {
    pub kind: Kind,
    pub ground: Point,
    pub to: Point,
    pub centre: Point,
}

impl Placing {
    /// Games reuse ids, and drops are pushed about.
    fn is_of(&self, loot: &Loot) -> bool {
        self.kind == loot.kind && self.to.distance(loot.pos) <= ROLL + self.to.y - self.ground.y
    }

    fn still_holds(&self, loot: &Loot) -> bool {
        self.is_of(loot)
            && self.ground.level_distance(loot.pos) <= SLIDE
            && (self.ground.y - SLIDE..=self.to.y + SLIDE).contains(&loot.pos.y)
    }
}

impl Placed {
    pub fn note(&mut self, id: u64, placing: Placing) {
        if self.0.len() >= MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(id, placing);
    }

    /// Forgets what no longer lies near its spot. `drops` are all that lie in `area`.
    pub fn renew(&mut self, area: Area, drops: &[Loot]) {
        let lying = drops.iter().filter_map(|loot| {
            let placing = self.0.get(&loot.id).filter(|placing| placing.is_of(loot))?;
            Some((loot.id, *placing))
        });
        let lying: Vec<_> = lying.collect();
        self.0.retain(|_, placing| !area.contains(placing.to));
        self.0.extend(lying);
    }

    pub fn has(&self, loot: &Loot) -> bool {
        self.0
            .get(&loot.id)
            .is_some_and(|placing| placing.is_of(loot))
    }

    /// Two rings are the same if their centres are nearer to each other than two drops may be.
    pub fn is_in_ring(&self, loot: &Loot, centre: Point, spacing: f64) -> bool {
        self.0.get(&loot.id).is_some_and(|placing| {
            placing.still_holds(loot) && placing.centre.distance(centre) <= spacing
        })
    }
}
