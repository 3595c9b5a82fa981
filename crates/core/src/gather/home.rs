//! Which drops already lie by the teleporter, where players can walk to them. The stage's sweep leaves those.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::request::{Cause, Request};
use super::selection::Selection;
use crate::base::budget::Budget;
use crate::context::Context;
use crate::ground::Walks;
use crate::{Ground, Point};

/// How far to the side of a graph's link a drop may lie. Nodes are about 10 apart.
const BESIDE_LINK: f64 = 4.0;
const BESIDE_BLOCK: f64 = 0.75;
/// How far above that ground it may lie. Higher is a roof, and lower is a pit.
const HEIGHTS: RangeInclusive<f64> = -1.5..=2.5;

pub struct Home {
    walks: Walks,
    reach: f64,
    /// The nodes that the walk has reached, and whose lines are not listed yet.
    reached: Vec<u32>,
    lines: Vec<[u32; 2]>,
    undecided: Vec<(u64, Point)>,
    pub drops: FxHashSet<u64>,
}

fn reach(cx: Context) -> f64 {
    let ring = cx.settings.gather.ring;
    ring.distance + ring.max_snap_distance
}

/// The drops that are near enough.
pub fn candidates(
    cx: Context,
    request: Request,
    selection: &Selection,
) -> impl Iterator<Item = (u64, Point)> {
    let (is_stages, reach) = (request.cause == Cause::Trigger, reach(cx));
    let considered = selection.considered().take_while(move |_| is_stages);
    considered.filter(move |&(_, pos)| pos.distance(request.centre) <= reach)
}

/// The point of the line that is nearest to `pos`, as seen from above.
fn foot([a, b]: [Point; 2], pos: Point) -> Point {
    let along = (pos.x - a.x) * (b.x - a.x) + (pos.z - a.z) * (b.z - a.z);
    let length = a.level_distance(b).max(f64::EPSILON);
    a.towards(b, (along / (length * length)).clamp(0.0, 1.0))
}

impl Home {
    /// `None` if no drop is near enough.
    pub fn new(
        cx: Context,
        request: Request,
        selection: &Selection,
        ground: &Ground,
    ) -> Option<Self> {
        let undecided = Vec::from_iter(candidates(cx, request, selection));
        (!undecided.is_empty()).then(|| Self {
            walks: Walks::new(ground.clone(), request.centre),
            reach: reach(cx),
            reached: Vec::new(),
            lines: Vec::new(),
            undecided,
            drops: FxHashSet::default(),
        })
    }

    /// False if the budget ran out first. The next call goes on.
    pub fn decide(&mut self, budget: &mut Budget) -> bool {
        self.walks
            .extend(self.reach, budget, |node| self.reached.push(node));
        while let Some(node) = self.reached.pop_if(|_| !budget.is_spent()) {
            self.lines.push([node, node]);
            self.walks.ground.paths(node, |other| {
                budget.spend(Budget::STEP);
                (self.lines).extend(self.walks.comes_first(node, other).then_some([node, other]));
            });
        }
        while let Some((drop, pos)) = self.undecided.pop_if(|_| !budget.is_spent()) {
            budget.spend(Budget::SPOT + 2 * self.lines.len());
            if self.is_beside_fair_ground(pos) {
                self.drops.insert(drop);
            }
        }
        self.undecided.is_empty()
    }

    fn is_beside_fair_ground(&self, pos: Point) -> bool {
        let Walks { ground, .. } = &self.walks;
        let beside = if ground.grain() > 0.0 {
            BESIDE_BLOCK
        } else {
            BESIDE_LINK
        };
        let distances = self.lines.iter().filter_map(|&line| {
            let foot = foot(line.map(|node| ground.pos(node)), pos);
            let is_close =
                HEIGHTS.contains(&(pos.y - foot.y)) && foot.level_distance(pos) <= beside;
            (is_close && self.walks.fairness(line)(foot)).then(|| foot.distance(pos))
        });
        // A drop behind a wall is nearer still to ground that the walk does not reach.
        distances.reduce(f64::min).is_some_and(|distance| {
            ground.nearest(pos).is_none_or(|node| {
                let place = ground.pos(node);
                place.distance(pos) >= distance || self.walks.fairness([node, node])(place)
            })
        })
    }
}
