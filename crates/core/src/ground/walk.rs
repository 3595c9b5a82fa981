//! The ways from a centre and back to it, searched only as far out as they are needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Ground;
use super::adjacency::Direction;
use crate::Point;
use crate::base::budget::Budget;

/// The longest walk that is no detour, to a spot this far away in a straight line.
fn longest_fair_walk(straight: f64) -> f64 {
    2.0 * straight + 10.0
}

pub struct Walks {
    pub ground: Ground,
    pub centre: Point,
    there: Search,
    /// Between blocks, every step can be taken both ways, so one search serves both.
    back: Option<Search>,
}

/// Dijkstra's search, which can be taken up again where it stopped.
struct Search {
    direction: Direction,
    lengths: FxHashMap<u32, f64>,
    /// The bits of a length sort as it does.
    frontier: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Search {
    fn new(direction: Direction, starts: &[u32]) -> Self {
        Self {
            direction,
            lengths: starts.iter().map(|&node| (node, 0.0)).collect(),
            frontier: starts.iter().map(|&node| Reverse((0, node))).collect(),
        }
    }

    fn length(&self, node: u32) -> f64 {
        self.lengths.get(&node).copied().unwrap_or(f64::INFINITY)
    }

    /// False if the budget ran out first.
    fn extend(
        &mut self,
        ground: &Ground,
        limit: f64,
        budget: &mut Budget,
        mut settled: impl FnMut(u32),
    ) -> bool {
        while let Some(&Reverse((bits, node))) = self.frontier.peek()
            && f64::from_bits(bits) <= limit
        {
            if budget.is_spent() {
                return false;
            }
            self.frontier.pop();
            let (so_far, pos) = (f64::from_bits(bits), ground.pos(node));
            if so_far > self.length(node) {
                continue;
            }
            settled(node);
            budget.spend(Budget::SPOT);
            ground.steps(node, self.direction, |next| {
                budget.spend(Budget::STEP);
                let best = self.lengths.entry(next).or_insert(f64::INFINITY);
                if *best > so_far {
                    let length = so_far + pos.distance(ground.pos(next));
                    if length < *best {
                        *best = length;
                        self.frontier.push(Reverse((length.to_bits(), next)));
                    }
                }
            });
        }
        true
    }
}

impl Walks {
    pub fn new(ground: Ground, centre: Point) -> Self {
        let starts = ground.starts(centre);
        let there = Search::new(Direction::There, &starts);
        let back = (ground.grain() == 0.0).then(|| Search::new(Direction::Back, &starts));
        Self {
            ground,
            centre,
            there,
            back,
        }
    }

    /// Searches far enough to judge every spot within `straight` of the centre. False if the budget ran out first.
    pub fn extend(&mut self, straight: f64, budget: &mut Budget, reached: impl FnMut(u32)) -> bool {
        let limit = longest_fair_walk(straight);
        self.there.extend(&self.ground, limit, budget, reached)
            && (self.back.as_mut())
                .is_none_or(|back| back.extend(&self.ground, limit, budget, |_| {}))
    }

    /// An order in which, of any two nodes, the first is reached no later than the second.
    pub fn comes_first(&self, a: u32, b: u32) -> bool {
        (self.there.length(a), a) < (self.there.length(b), b)
    }

    /// Tells whether a spot on the line between two nodes has a fair walk there and a fair walk back.
    pub fn fairness(&self, ends: [u32; 2]) -> impl Fn(Point) -> bool {
        let positions = ends.map(|node| self.ground.pos(node));
        let back = self.back.as_ref().unwrap_or(&self.there);
        let ways = [&self.there, back].map(|search| ends.map(|node| search.length(node)));
        move |spot| {
            let rest = positions.map(|end| end.distance(spot));
            let longest = longest_fair_walk(self.centre.distance(spot));
            ways.iter()
                .all(|way| (way[0] + rest[0]).min(way[1] + rest[1]) <= longest)
        }
    }
}
