//! Lays spots out in rings: the inner rings first, and off a ring only where it has no ground.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use super::crowd::Crowd;
use super::spread::{self, turn};
use super::survey::{Spot, Survey};
use crate::base::budget::Budget;
use crate::context::Context;
use crate::context::zone_tree::ZoneTree;
use crate::settings::Ring;
use crate::{Ground, PlayerId, Point};

/// A spot that the game rejects spoils the ground this far round it. Neighbouring blocks are spared.
const SPOILED_RADIUS: f64 = 0.95;
/// A ring bends only where it has no ground of its own this far to either side.
const GAP_MARGIN: f64 = 1.0;
/// Beyond these, the rings of a cramped site would string the drops out along a ledge or a tunnel.
const NEAR_RINGS: usize = 4;
/// A site is cramped if the last of the near rings has a gap wider than this angle.
const CRAMPED_GAP: f64 = FRAC_PI_4;

/// The ways to find spots on a ring, from the best to the last resort.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    OnRing,
    /// Round bad ground, by up to this share of the way to the next ring.
    Bent(f64),
    /// Up to halfway to the centre, once the near rings of a cramped site are full.
    Cramped,
    /// Wherever the settings allow, once no ring has room.
    Anywhere,
}

fn tiers() -> impl Iterator<Item = (usize, Fit)> {
    let fits = [Fit::OnRing, Fit::Bent(0.25), Fit::Bent(0.5)];
    let ring_by_ring =
        move |rings: Range<usize>| rings.flat_map(move |ring| fits.map(|fit| (ring, fit)));
    ring_by_ring(0..NEAR_RINGS)
        .chain([(0, Fit::Cramped)])
        .chain(ring_by_ring(NEAR_RINGS..Ring::COUNT))
        .chain((0..Ring::COUNT).map(|ring| (ring, Fit::Anywhere)))
}

pub struct Layout {
    survey: Survey,
    ring: Ring,
    zones: ZoneTree,
    /// Spots given out, and the ground under drops that stay.
    taken: Crowd,
    spoiled: Crowd,
    /// The living players, in a game that gives them whatever lands beside them.
    players: Option<Crowd>,
    /// The spots on each ring that has been surveyed.
    on_ring: Vec<Vec<Spot>>,
    tiers_used_up: usize,
    /// The spots that the next tier offers, free or not, once it has been surveyed.
    offered: Option<Vec<Spot>>,
}

impl Layout {
    pub fn new(ground: Ground, centre: Point, ring: Ring, zones: &ZoneTree) -> Self {
        Self {
            survey: Survey::new(ground, centre, ring),
            ring,
            zones: zones.clone(),
            taken: Crowd::new(ring.spacing, []),
            spoiled: Crowd::new(SPOILED_RADIUS, []),
            players: None,
            on_ring: Vec::new(),
            tiers_used_up: 0,
            offered: None,
        }
    }

    pub fn lifted(&self, spot: &Spot) -> Point {
        self.survey.lifted(spot)
    }

    /// A drop that stays may lie on the ground or hover as gathered ones do, so both heights count.
    pub fn footprint(&self, pos: Point) -> [Point; 2] {
        [
            pos,
            Point {
                y: pos.y - self.ring.height_offset,
                ..pos
            },
        ]
    }

    /// Keeps later spots away from a drop that stays.
    pub fn avoid(&mut self, pos: Point) {
        self.footprint(pos)
            .into_iter()
            .for_each(|point| self.taken.add(point));
    }

    /// Whether any way of finding spots is left.
    pub fn has_more(&self) -> bool {
        tiers().nth(self.tiers_used_up).is_some()
    }

    /// Takes one step: it surveys the next tier, or gives out up to `wanted` of its spots.
    pub fn place(&mut self, wanted: usize, budget: &mut Budget) -> Vec<Spot> {
        let Some((ring, fit)) = tiers().nth(self.tiers_used_up) else {
            return Vec::new();
        };
        let Some(offered) = &self.offered else {
            self.offered = self.survey_tier(ring, fit, budget);
            return Vec::new();
        };
        budget.spend((offered.len() + self.on_ring[ring].len()) * Budget::SPOT);
        let mut free = match fit {
            Fit::Bent(_) => self.in_gaps(ring, offered),
            _ => offered.clone(),
        };
        free.retain(|spot| self.is_free(spot));
        let placed = spread::choose(free, wanted, self.ring.spacing);
        budget.spend(placed.len() * placed.len());
        placed.iter().for_each(|spot| self.taken.add(spot.ground));
        if placed.len() < wanted {
            (self.tiers_used_up, self.offered) = (self.tiers_used_up + 1, None);
        }
        placed
    }

    /// Takes a spot back, and gives out the nearest free one on its ring instead, if one is close by.
    pub fn replace(&mut self, spot: &Spot, budget: &mut Budget) -> Option<Spot> {
        budget.spend(self.on_ring[spot.ring].len());
        self.taken.remove(spot.ground);
        let distance = |other: &Spot| other.ground.distance(spot.ground);
        let close = self.on_ring[spot.ring]
            .iter()
            .filter(|other| distance(other) <= 2.0 * self.ring.spacing);
        let nearest = *close
            .filter(|other| self.is_free(other))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        self.taken.add(nearest.ground);
        Some(nearest)
    }

    pub fn set_zones(&mut self, zones: &ZoneTree) {
        self.zones = zones.clone();
    }

    pub fn note_players(&mut self, cx: Context, but: PlayerId) {
        let range = cx.server.profile.touch_range;
        self.players = range.map(|range| Crowd::new(range, cx.roster.bodies(but)));
    }

    pub fn is_by_a_player(&self, ground: Point, to: Point) -> bool {
        (self.players.as_ref()).is_some_and(|players| players.crowds(ground) || players.crowds(to))
    }

    pub fn spoil(&mut self, spot: &Spot) {
        self.spoiled.add(spot.ground);
    }

    fn is_sound(&self, spot: &Spot) -> bool {
        !self.spoiled.crowds(spot.ground)
            && !self.zones.contains(spot.ground)
            && !self.zones.contains(self.lifted(spot))
            && !self.is_by_a_player(spot.ground, self.lifted(spot))
    }

    fn is_free(&self, spot: &Spot) -> bool {
        !self.taken.crowds(spot.ground) && self.is_sound(spot)
    }

    /// `None` if the budget ran out first.
    fn survey_tier(&mut self, ring: usize, fit: Fit, budget: &mut Budget) -> Option<Vec<Spot>> {
        if self.on_ring.len() == ring {
            self.on_ring.push(self.survey.spots(ring, 0.0, budget)?);
        }
        let leeway = match fit {
            Fit::OnRing => return Some(self.on_ring[ring].clone()),
            Fit::Bent(share) => share * self.ring.ring_spacing,
            Fit::Cramped if spread::widest_gap(&self.on_ring[NEAR_RINGS - 1]) > CRAMPED_GAP => {
                0.5 * self.ring.distance
            }
            Fit::Cramped => return Some(Vec::new()),
            Fit::Anywhere if ring == 0 || ring == Ring::COUNT - 1 => f64::INFINITY,
            Fit::Anywhere => 0.5 * self.ring.ring_spacing,
        };
        self.survey
            .spots(ring, leeway.min(self.ring.max_snap_distance), budget)
    }

    /// Those of the spots that lie where the ring has no sound ground of its own.
    fn in_gaps(&self, ring: usize, spots: &[Spot]) -> Vec<Spot> {
        let sound = self.on_ring[ring].iter().filter(|spot| self.is_sound(spot));
        let ground: Vec<f64> = sound.map(|spot| spot.angle).collect();
        let margin = GAP_MARGIN / self.ring.radius(ring);
        let is_in_gap = |angle: f64| {
            let next = ground.partition_point(|&other| other < angle);
            let neighbour = |index: usize| ground[index % ground.len()];
            ground.is_empty()
                || turn(angle, neighbour(next)).min(turn(neighbour(next + ground.len() - 1), angle))
                    > margin
        };
        (spots.iter().copied().filter(|spot| is_in_gap(spot.angle))).collect()
    }
}
