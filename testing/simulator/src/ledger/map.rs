//! Where a player can walk, worked out plainly from what the game hands over.

use std::collections::VecDeque;

use lootstone_binding::*;

use super::ROUNDING;
use crate::facts::{Point, distance, level_distance, plus};

const KNOWN_WITHIN: f64 = 0.25;

#[derive(Default)]
pub struct Map {
    /// Each usable node or block top.
    pub places: Vec<Point>,
    /// For each place, those that it leads to, and those that lead to it.
    ways: [Vec<Vec<usize>>; 2],
    /// Known ground: each place that holds a drop, twice, and the links that are walked both ways.
    lines: Vec<[usize; 2]>,
    pub has_ceilings: bool,
}

/// The length of the way to each place, and of the way back.
pub struct Walks {
    centre: Point,
    lengths: [Vec<f64>; 2],
}

impl Map {
    pub fn new(ground: &Ground) -> Self {
        let mut map = Self::default();
        match ground {
            Ground::Graph {
                nodes,
                links,
                open_gates,
            } => map.read_graph(nodes, links, open_gates),
            Ground::Blocks {
                origin,
                size,
                blocks,
            } => map.read_blocks(*origin, *size, blocks),
        }
        map
    }

    fn add_place(&mut self, pos: Point, holds_a_drop: bool) -> usize {
        let place = self.places.len();
        self.places.push(pos);
        self.ways.iter_mut().for_each(|ways| ways.push(Vec::new()));
        self.lines.extend(holds_a_drop.then_some([place; 2]));
        place
    }

    fn add_way(&mut self, from: usize, to: usize) {
        self.ways[0][from].push(to);
        self.ways[1][to].push(from);
    }

    fn read_graph(&mut self, nodes: &[LootstoneNode], links: &[LootstoneLink], open_gates: &[u32]) {
        let is_open = |gate| gate == 0 || open_gates.contains(&gate);
        let place = |node: &LootstoneNode| {
            (node.forbidden_hulls & 1 == 0 && is_open(node.gate))
                .then(|| self.add_place(axes(node.pos), true))
        };
        let places: Vec<Option<usize>> = nodes.iter().map(place).collect();
        let mut walked = Vec::new();
        for link in links
            .iter()
            .filter(|link| link.hull_mask > 0 && link.hull_mask & 1 == 1 && is_open(link.gate))
        {
            let (Some(from), Some(to)) = (places[link.from as usize], places[link.to as usize])
            else {
                continue;
            };
            let is_walked = link.jump_hull_mask & 1 == 0;
            if is_walked || link.min_jump_height <= 3.75 {
                self.add_way(from, to);
            }
            walked.extend(is_walked.then_some([from, to]));
        }
        (self.lines).extend(
            walked
                .iter()
                .filter(|&&[from, to]| from < to && walked.contains(&[to, from])),
        );
    }

    fn read_blocks(&mut self, origin: Point, [width, height, depth]: [usize; 3], blocks: &[u8]) {
        self.has_ceilings = true;
        let is = |block, x, y, z| y < height && blocks[x + width * (y + height * z)] == block;
        let is_open =
            |x, y, z| is(LOOTSTONE_BLOCK_AIR, x, y, z) || is(LOOTSTONE_BLOCK_PASSAGE, x, y, z);
        let is_floor =
            |x, y, z| is(LOOTSTONE_BLOCK_SOLID, x, y, z) || is(LOOTSTONE_BLOCK_WALKWAY, x, y, z);
        // For each column, its floors: the place, its height, and whether there is room to jump.
        let mut columns: Vec<Vec<(usize, usize, bool)>> = vec![Vec::new(); width * depth];
        for (x, z) in (0..width * depth).map(|column| (column % width, column / width)) {
            for y in (0..height)
                .filter(|&y| is_floor(x, y, z) && is_open(x, y + 1, z) && is_open(x, y + 2, z))
            {
                let place = self.add_place(
                    plus(origin, [x as f64 + 0.5, y as f64 + 1.0, z as f64 + 0.5]),
                    is(LOOTSTONE_BLOCK_SOLID, x, y, z) && is(LOOTSTONE_BLOCK_AIR, x, y + 1, z),
                );
                let can_jump = is_open(x, y + 3, z);
                columns[x + width * z].push((place, y, can_jump));
                let earlier = [
                    (x > 0).then(|| x - 1 + width * z),
                    (z > 0).then(|| x + width * (z - 1)),
                ];
                for &(other, other_y, other_can_jump) in earlier
                    .iter()
                    .flatten()
                    .flat_map(|&column| &columns[column])
                {
                    if y == other_y
                        || (y + 1 == other_y && can_jump)
                        || (other_y + 1 == y && other_can_jump)
                    {
                        self.add_way(place, other);
                        self.add_way(other, place);
                    }
                }
            }
        }
    }

    pub fn walks(&self, centre: Point) -> Walks {
        let way = |place: &usize| distance(self.places[*place], centre);
        let start = (0..self.places.len()).min_by(|a, b| way(a).total_cmp(&way(b)));
        let lengths = self.ways.each_ref().map(|ways| {
            let mut lengths = vec![f64::INFINITY; self.places.len()];
            let mut changed = VecDeque::from_iter(start);
            start.into_iter().for_each(|start| lengths[start] = 0.0);
            while let Some(place) = changed.pop_front() {
                for &next in &ways[place] {
                    let length = lengths[place] + distance(self.places[place], self.places[next]);
                    if length < lengths[next] {
                        lengths[next] = length;
                        changed.push_back(next);
                    }
                }
            }
            lengths
        });
        Walks { centre, lengths }
    }

    /// By how much the longer of the ways there and back exceeds a fair walk. `None` if the spot is not on known ground.
    pub fn detour(&self, walks: &Walks, spot: Point) -> Option<f64> {
        let lines = (self.lines.iter())
            .filter(|ends| off_line(ends.map(|end| self.places[end]), spot) <= KNOWN_WITHIN);
        let shortest = (lines.map(|&ends| self.walk(walks, ends, spot))).min_by(f64::total_cmp)?;
        Some(shortest - fair_walk(distance(walks.centre, spot)))
    }

    /// The longer of the ways to a spot on a line and back.
    fn walk(&self, walks: &Walks, ends: [usize; 2], spot: Point) -> f64 {
        let [there, back] = walks.lengths.each_ref().map(|lengths| {
            let [a, b] = ends.map(|end| lengths[end] + distance(self.places[end], spot));
            a.min(b)
        });
        there.max(back)
    }

    /// Whether a drop lies within `reach` of the centre, beside ground that is a fair walk away. `None` if that may count either way.
    pub fn is_at_home(&self, walks: &Walks, reach: f64, pos: Point) -> Option<bool> {
        let straight = |spot| distance(walks.centre, spot);
        if straight(pos) > reach + ROUNDING {
            return Some(false);
        }
        let beside = if self.has_ceilings { 0.75 } else { 4.0 };
        let is_plainly_fair = |ends, spot| {
            self.walk(walks, ends, spot) < fair_walk(straight(spot).min(reach)) - ROUNDING
        };
        let places = || (0..self.places.len()).map(|place| [place; 2]);
        let mut verdict = Some(false);
        for ends in places().chain(self.lines.iter().copied().filter(|[a, b]| a != b)) {
            let foot = foot(ends.map(|end| self.places[end]), pos);
            let height = pos[1] - foot[1];
            let excess = (level_distance(foot, pos) - beside)
                .max(height - 2.5)
                .max(-1.5 - height);
            if excess > ROUNDING
                || self.walk(walks, ends, foot) > fair_walk(straight(foot)) + ROUNDING
            {
                continue;
            }
            // Nearer ground that the walk does not reach may mean a wall.
            let is_open = places().all(|ends| {
                let place = self.places[ends[0]];
                distance(place, pos) > distance(foot, pos) + ROUNDING
                    || is_plainly_fair(ends, place)
            });
            if excess.max(straight(pos) - reach) < -ROUNDING
                && is_plainly_fair(ends, foot)
                && is_open
            {
                return Some(true);
            }
            verdict = None;
        }
        verdict
    }
}

fn fair_walk(straight: f64) -> f64 {
    2.0 * straight + 10.0
}

/// The point of a line that is nearest to `pos`, as seen from above.
fn foot([a, b]: [Point; 2], pos: Point) -> Point {
    if a == b {
        return a;
    }
    let along = (pos[0] - a[0]) * (b[0] - a[0]) + (pos[2] - a[2]) * (b[2] - a[2]);
    let share = (along / level_distance(a, b).powi(2)).clamp(0.0, 1.0);
    [0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis]))
}

fn off_line([a, b]: [Point; 2], pos: Point) -> f64 {
    if a == b {
        return distance(a, pos);
    }
    let along: f64 = (0..3)
        .map(|axis| (pos[axis] - a[axis]) * (b[axis] - a[axis]))
        .sum();
    let share = (along / distance(a, b).powi(2)).clamp(0.0, 1.0);
    distance(
        [0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis])),
        pos,
    )
}
