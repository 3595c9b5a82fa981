//! Finds the spots near a ring that are on known ground, and a fair walk from the centre.

use std::collections::VecDeque;

use crate::base::budget::Budget;
use crate::ground::Walks;
use crate::settings::Ring;
use crate::{Ground, Point};

/// How far apart the spots that are tried along a link are.
const STRIDE: f64 = 1.0;
/// Far more than a real stage offers. It bounds the work on one that is made of nothing but links.
const MOST_SPOTS: usize = 20_000;
/// Lets `maxSnapDistance` 0 accept a spot that is on the ring but for rounding.
const ROUNDING: f64 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub ground: Point,
    /// Round the centre, from -π to π.
    pub angle: f64,
    /// The index of its ring.
    pub ring: usize,
    node: u32,
}

/// Known ground: a line between two nodes, or one node twice.
struct Stretch {
    ends: [u32; 2],
    /// How near to the centre it comes and how far it gets, seen from above.
    nearest: f64,
    farthest: f64,
    /// How far along the line, or its continuation, it comes nearest, as a share of `length`.
    foot: f64,
    /// The squared distance there.
    foot_squared: f64,
    length: f64,
}

pub struct Survey {
    walks: Walks,
    ring: Ring,
    /// The nodes that the search has reached, and whose stretches are not listed yet.
    reached: VecDeque<u32>,
    stretches: Vec<Stretch>,
}

impl Stretch {
    fn new(ends: [u32; 2], [a, b]: [Point; 2], centre: Point) -> Self {
        let (length, from_a, from_b) = (
            a.level_distance(b),
            centre.level_distance(a),
            centre.level_distance(b),
        );
        let along = (centre.x - a.x) * (b.x - a.x) + (centre.z - a.z) * (b.z - a.z);
        let foot = if length > 0.0 {
            along / (length * length)
        } else {
            0.0
        };
        let at_foot = centre.level_distance(a.towards(b, foot));
        let nearest = if (0.0..=1.0).contains(&foot) {
            at_foot
        } else {
            from_a.min(from_b)
        };
        Self {
            ends,
            nearest,
            farthest: from_a.max(from_b),
            foot,
            foot_squared: at_foot * at_foot,
            length,
        }
    }

    /// How far to each side of the foot the line is `radius` from the centre, as a share of `length`.
    fn half_chord(&self, radius: f64) -> f64 {
        (radius * radius - self.foot_squared).max(0.0).sqrt() / self.length
    }

    /// Points that lie between two radii, as shares of the way along. If the radii are equal: the crossings.
    fn samples(&self, inner: f64, outer: f64) -> impl Iterator<Item = f64> {
        let (near, far) = (self.half_chord(inner), self.half_chord(outer));
        let parts = [
            (self.foot - far, self.foot - near),
            (self.foot + near, self.foot + far),
        ];
        let parts = parts
            .into_iter()
            .map(|(from, to)| (from.max(0.0), to.min(1.0)));
        parts
            .filter(|(from, to)| from <= to)
            .flat_map(|(from, to)| {
                let count = ((to - from) * self.length / STRIDE) as u32 + 1;
                (0..count).map(move |index| {
                    from + (to - from) * (f64::from(index) + 0.5) / f64::from(count)
                })
            })
    }
}

impl Survey {
    pub fn new(ground: Ground, centre: Point, ring: Ring) -> Self {
        Self {
            walks: Walks::new(ground, centre),
            ring,
            reached: VecDeque::new(),
            stretches: Vec::new(),
        }
    }

    /// Where a drop goes, above this spot.
    pub fn lifted(&self, spot: &Spot) -> Point {
        let lift = self.walks.ground.lift(spot.node, self.ring.height_offset);
        Point {
            y: spot.ground.y + lift,
            ..spot.ground
        }
    }

    /// The good spots of a ring that lie at most `leeway` inside or outside it, in order round the centre.
    ///
    /// `None` if the budget ran out first. The next call takes the search up again.
    pub fn spots(&mut self, ring: usize, leeway: f64, budget: &mut Budget) -> Option<Vec<Spot>> {
        let (radius, snap) = (
            self.ring.radius(ring),
            self.ring.max_snap_distance + ROUNDING,
        );
        // Blocks can't follow a circle more closely than half their size.
        let node_leeway = leeway.max(0.55 * self.walks.ground.grain()).max(ROUNDING);
        let outermost = radius + node_leeway;
        self.extend((outermost * outermost + snap * snap).sqrt(), budget)?;
        budget.spend(self.stretches.len() / 4);

        let (ground, centre) = (&self.walks.ground, self.walks.centre);
        let mut spots = Vec::new();
        for stretch in &self.stretches {
            let leeway = if stretch.length > 0.0 {
                leeway
            } else {
                node_leeway
            };
            if stretch.nearest > radius + leeway || stretch.farthest < radius - leeway {
                continue;
            }
            let [a, b] = stretch.ends.map(|node| ground.pos(node));
            let is_fair = self.walks.fairness(stretch.ends);
            let mut consider = |pos: Point| {
                budget.spend(Budget::SPOT);
                let (off, up) = (centre.level_distance(pos) - radius, pos.y - centre.y);
                if off * off + up * up <= snap * snap && is_fair(pos) {
                    // The platform's own atan2 would differ in its last bit from one system to the next.
                    let angle = libm::atan2(pos.z - centre.z, pos.x - centre.x);
                    spots.push(Spot {
                        ground: pos,
                        angle,
                        ring,
                        node: stretch.ends[0],
                    });
                }
            };
            if stretch.length > 0.0 {
                let samples = stretch.samples((radius - leeway).max(0.0), radius + leeway);
                samples.for_each(|share| consider(a.towards(b, share)));
            } else {
                consider(a);
            }
            if spots.len() >= MOST_SPOTS {
                break;
            }
        }
        spots.sort_by(|a, b| a.angle.total_cmp(&b.angle));
        Some(spots)
    }

    fn extend(&mut self, straight: f64, budget: &mut Budget) -> Option<()> {
        let reach = |node| self.reached.push_back(node);
        self.walks.extend(straight, budget, reach).then_some(())?;
        let (walks, snap) = (&self.walks, self.ring.max_snap_distance + ROUNDING);
        let mut add = |ends: [u32; 2]| {
            let [a, b] = ends.map(|node| walks.ground.pos(node));
            let is_level_enough =
                a.y.min(b.y) <= walks.centre.y + snap && a.y.max(b.y) >= walks.centre.y - snap;
            if is_level_enough && (ends[0] == ends[1] || walks.comes_first(ends[0], ends[1])) {
                self.stretches
                    .push(Stretch::new(ends, [a, b], walks.centre));
            }
        };
        while let Some(node) = self.reached.pop_front_if(|_| !budget.is_spent()) {
            budget.spend(Budget::STEP);
            if walks.ground.holds_a_drop(node) {
                add([node, node]);
                walks.ground.paths(node, |other| {
                    budget.spend(Budget::STEP);
                    add([node, other]);
                });
            }
        }
        (!budget.is_spent()).then_some(())
    }
}
