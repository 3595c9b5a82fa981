//! All of the ground at once, for a picture or a made-up story.

use super::Ground;
use super::walk::Walks;
use crate::Point;
use crate::base::budget::Budget;

/// A piece of known ground.
pub struct Patch {
    /// A line, or one place if they are equal.
    pub ends: [Point; 2],
    /// Whether it is a fair walk from the centre, there and back.
    pub is_reachable: bool,
}

impl Ground {
    /// Every node or block that a player could stand on.
    pub fn standing_places(&self) -> Vec<Point> {
        self.nodes()
            .into_iter()
            .map(|node| self.pos(node))
            .collect()
    }

    /// Every piece of known ground, as a walk from `centre` finds it.
    pub fn patches(&self, centre: Point) -> Vec<Patch> {
        let mut walks = Walks::new(self.clone(), centre);
        walks.extend(f64::INFINITY, &mut Budget::unlimited(), |_| {});
        let mut patches = Vec::new();
        let mut add = |nodes: [u32; 2]| {
            let ends = nodes.map(|node| self.pos(node));
            let is_reachable = walks.fairness(nodes)(ends[0].towards(ends[1], 0.5));
            patches.push(Patch { ends, is_reachable });
        };
        for node in self.nodes() {
            add([node, node]);
            self.paths(node, |other| {
                if node < other {
                    add([node, other]);
                }
            });
        }
        patches
    }
}
