//! Walkable ground, from a navigation graph or from a box of blocks. To the search, both are nodes and steps.

mod adjacency;
mod blocks;
mod graph;
mod patches;
mod walk;

use std::sync::Arc;

use adjacency::Direction;
pub use blocks::Block;
use blocks::Blocks;
use graph::Graph;
pub use graph::{Link, Node};
pub use patches::Patch;
pub(crate) use walk::Walks;

use crate::{Error, Point};

/// Where players can walk. A clone is cheap, so a game may keep it for every sweep of a stage.
#[derive(Clone)]
pub struct Ground(Arc<Source>);

enum Source {
    Graph(Graph),
    Blocks(Blocks),
}

impl Ground {
    /// Takes in a navigation graph. Gate 0 is always open.
    pub fn from_graph(nodes: &[Node], links: &[Link], open_gates: &[u32]) -> Result<Self, Error> {
        Ok(Self(Arc::new(Source::Graph(Graph::new(
            nodes, links, open_gates,
        )?))))
    }

    /// Takes in a box of unit blocks, in which x varies fastest, then y, then z.
    ///
    /// `origin` is the position of the first block's low corner.
    pub fn from_blocks(origin: Point, size: [u32; 3], blocks: Vec<Block>) -> Result<Self, Error> {
        Ok(Self(Arc::new(Source::Blocks(Blocks::new(
            origin, size, blocks,
        )?))))
    }

    pub(crate) fn pos(&self, node: u32) -> Point {
        match &*self.0 {
            Source::Graph(graph) => graph.pos(node),
            Source::Blocks(blocks) => blocks.pos(node),
        }
    }

    /// Every node that a player could stand on.
    pub(crate) fn nodes(&self) -> Vec<u32> {
        match &*self.0 {
            Source::Graph(graph) => graph.nodes(),
            Source::Blocks(blocks) => blocks.nodes(),
        }
    }

    /// The nodes and links of a graph. Taking them in is a good part of a frame's work.
    pub(crate) fn graph_size(&self) -> usize {
        match &*self.0 {
            Source::Graph(graph) => graph.size,
            Source::Blocks(_) => 0,
        }
    }

    /// Where a walk from `centre` starts.
    fn starts(&self, centre: Point) -> Vec<u32> {
        match &*self.0 {
            Source::Graph(graph) => graph.starts(centre),
            Source::Blocks(blocks) => Vec::from_iter(blocks.start(centre)),
        }
    }

    fn steps(&self, node: u32, direction: Direction, visit: impl FnMut(u32)) {
        match &*self.0 {
            Source::Graph(graph) => graph.steps(node, direction).for_each(visit),
            Source::Blocks(blocks) => blocks.steps(node).for_each(visit),
        }
    }

    /// The nodes to which the whole line from `node` is known ground. Blocks have none: a drop belongs in a
    /// block's middle, clear of the walls.
    pub(crate) fn paths(&self, node: u32, visit: impl FnMut(u32)) {
        if let Source::Graph(graph) = &*self.0 {
            graph.paths(node, visit);
        }
    }

    /// Whether a drop may land on a node, and not only a player walk over it.
    pub(crate) fn holds_a_drop(&self, node: u32) -> bool {
        match &*self.0 {
            Source::Graph(_) => true,
            Source::Blocks(blocks) => blocks.holds_a_drop(node),
        }
    }

    /// Whether a graph has a node close to `feet`, which shows that they stand on the stage and not in the air.
    pub(crate) fn is_near_a_node(&self, feet: Point) -> bool {
        const NEAR: f64 = 2.0;
        self.nearest(feet)
            .is_some_and(|node| self.pos(node).distance(feet) <= NEAR)
    }

    pub(crate) fn nearest(&self, pos: Point) -> Option<u32> {
        self.starts(pos).first().copied()
    }

    /// The size of one block, or 0 for a graph.
    pub fn grain(&self) -> f64 {
        if let Source::Blocks(_) = &*self.0 {
            1.0
        } else {
            0.0
        }
    }

    /// How much of `height` there is room for above a node.
    pub(crate) fn lift(&self, node: u32, height: f64) -> f64 {
        match &*self.0 {
            Source::Graph(_) => height,
            Source::Blocks(blocks) => blocks.lift(node, height),
        }
    }
}
