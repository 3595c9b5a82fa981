//! A navigation graph, cut down to what a player can use.

use serde::{Deserialize, Serialize};

use super::adjacency::{Adjacency, Direction};
use crate::{Error, Point, limits};

const HUMAN: i32 = 1;
/// The hull mask of a jump pad or a portal.
const HAND_MADE: i32 = -1;
/// A survivor's jump, in metres.
const JUMP_HEIGHT: f32 = 3.75;

/// A node of a navigation graph. Hulls are sizes of body, one to a bit of a mask. A player's has the value 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a node")]
pub struct Node {
    /// Where it is, on the ground.
    pub pos: Point,
    /// The hulls that may not stand here.
    pub forbidden_hulls: i32,
    /// The gate that must be open.
    pub gate: u32,
}

/// A one-way link of a navigation graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a link")]
#[repr(C)]
pub struct Link {
    /// The index of the node that it leaves.
    pub from: u32,
    /// The index of the node that it leads to.
    pub to: u32,
    /// The hulls that may take it. -1 marks a jump pad or a portal, which does not count as a way.
    pub hull_mask: i32,
    /// The hulls that must jump to take it.
    pub jump_hull_mask: i32,
    /// How high that jump is. A player manages 3.75.
    pub min_jump_height: f32,
    /// The gate that must be open.
    pub gate: u32,
}

pub struct Graph {
    pub size: usize,
    positions: Vec<Point>,
    usable: Vec<u32>,
    ways: Adjacency,
}

impl Graph {
    pub fn new(nodes: &[Node], links: &[Link], open_gates: &[u32]) -> Result<Self, Error> {
        limits::NODES.check(nodes.len())?;
        limits::LINKS.check(links.len())?;
        limits::GATES.check(open_gates.len())?;
        if let Some(index) = nodes.iter().position(|node| !node.pos.is_in_range()) {
            return Err(Error::Invalid(format!(
                "node {index}: {}",
                limits::OUT_OF_RANGE
            )));
        }
        let mut open_gates = open_gates.to_vec();
        open_gates.sort_unstable();
        let is_open = |gate: u32| gate == 0 || open_gates.binary_search(&gate).is_ok();
        let is_usable: Vec<bool> = nodes
            .iter()
            .map(|node| node.forbidden_hulls & HUMAN == 0 && is_open(node.gate))
            .collect();

        let mut ways = Adjacency::with_room_for(nodes.len(), links.len());
        for (index, link) in links.iter().enumerate() {
            let Link { from, to, .. } = *link;
            let ends = (is_usable.get(from as usize), is_usable.get(to as usize));
            let (Some(&has_start), Some(&has_end)) = ends else {
                let (node, count) = (from.max(to), nodes.len());
                return Err(Error::Invalid(format!(
                    "link {index}: there is no node {node} among {count}"
                )));
            };
            let is_jump = link.jump_hull_mask & HUMAN != 0;
            let suits_a_player = link.hull_mask != HAND_MADE
                && link.hull_mask & HUMAN != 0
                && (!is_jump || link.min_jump_height <= JUMP_HEIGHT);
            if suits_a_player && has_start && has_end && is_open(link.gate) {
                ways.add(from, to, is_jump);
            }
        }
        if !links.is_empty() && links.iter().all(|link| link.hull_mask & HUMAN == 0) {
            let cause = "no link suits a player, whose hull is the value 1 in a mask";
            return Err(Error::Invalid(cause.into()));
        }
        let usable = (0..).zip(is_usable).filter(|&(_, is_usable)| is_usable);
        Ok(Self {
            size: nodes.len() + links.len(),
            positions: nodes.iter().map(|node| node.pos).collect(),
            usable: usable.map(|(index, _)| index).collect(),
            ways,
        })
    }

    pub fn pos(&self, node: u32) -> Point {
        self.positions[node as usize]
    }

    pub fn nodes(&self) -> Vec<u32> {
        self.usable.clone()
    }

    /// The usable node nearest `centre`, with any others that the stage stacks on the same position.
    pub fn starts(&self, centre: Point) -> Vec<u32> {
        let (mut nodes, mut least) = (Vec::new(), f64::INFINITY);
        for &node in &self.usable {
            let distance = centre.distance_squared(self.pos(node));
            if distance < least {
                nodes.clear();
                least = distance;
            }
            if distance == least
                && nodes
                    .first()
                    .is_none_or(|&first| self.pos(first) == self.pos(node))
            {
                nodes.push(node);
            }
        }
        nodes
    }

    pub fn steps(&self, node: u32, direction: Direction) -> impl Iterator<Item = u32> {
        self.ways.all(node, direction)
    }

    /// The links that are walked both ways.
    pub fn paths(&self, node: u32, visit: impl FnMut(u32)) {
        let mut back: Vec<u32> = self.ways.walked(node, Direction::Back).collect();
        back.sort_unstable();
        let is_two_way = |other: &u32| *other != node && back.binary_search(other).is_ok();
        let there = self.ways.walked(node, Direction::There);
        there.filter(is_two_way).for_each(visit);
    }
}
