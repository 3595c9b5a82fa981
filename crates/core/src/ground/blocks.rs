//! A box of blocks. A node is a block that a player can stand on, with room above it.

use std::collections::VecDeque;

use crate::{Error, Point, limits};

const PLAYER_HEIGHT: i64 = 2;
/// How far from the centre the walk may start, when there is no ground straight below it.
const START_SEARCH: i64 = 4;
/// How far a liquid runs sideways from its source, and again after each fall. No known game's runs further.
const FLOW: u8 = 8;

/// What a block is to a walking player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, num_enum::TryFromPrimitive)]
#[repr(u8)]
pub enum Block {
    /// Unloaded or ungenerated.
    Unknown = 0,
    /// Harmless, and a player can stand in it.
    Air = 1,
    /// A player can stand on it, and it is known to hold a drop at its middle.
    Solid = 2,
    /// Liquid, damaging, or a portal.
    Hazard = 3,
    /// It blocks the way and is no ground, like a fence.
    Obstacle = 4,
    /// A player can walk on it, but no drop may land on it, like a hopper.
    Walkway = 5,
    /// A player can stand in it, but no drop may lie in it or fall through it, like a pressure plate.
    Passage = 6,
    /// A harmful liquid's source or falling column. No drop lands where it can still flow.
    Spill = 7,
}

impl Block {
    fn is_open(self) -> bool {
        matches!(self, Self::Air | Self::Passage)
    }

    fn lets_liquid_in(self) -> bool {
        matches!(self, Self::Air | Self::Passage | Self::Hazard | Self::Spill)
    }
}

type Cell = [i64; 3];

pub struct Blocks {
    origin: Point,
    size: Cell,
    blocks: Vec<Block>,
}

impl Blocks {
    pub fn new(origin: Point, size: [u32; 3], blocks: Vec<Block>) -> Result<Self, Error> {
        let volume = size.iter().fold(1, |volume: usize, &side| {
            volume.saturating_mul(side as usize)
        });
        limits::BLOCKS.check(volume)?;
        if volume != blocks.len() {
            let count = blocks.len();
            return Err(Error::Invalid(format!(
                "a box of size {size:?} holds {volume} blocks, not {count}"
            )));
        }
        if !origin.is_in_range() {
            return Err(Error::Invalid(format!("origin: {}", limits::OUT_OF_RANGE)));
        }
        let size = size.map(i64::from);
        let mut blocks = Self {
            origin,
            size,
            blocks,
        };
        blocks.flood();
        Ok(blocks)
    }

    /// Keeps drops out of the air that the spills can reach.
    fn flood(&mut self) {
        // This search is quick, and most boxes hold none.
        if !self.blocks.contains(&Block::Spill) {
            return;
        }
        // For each block, one more than the steps that the liquid has left there.
        let mut levels = Vec::from_iter(
            self.blocks
                .iter()
                .map(|&block| u8::from(block == Block::Spill) * (FLOW + 1)),
        );
        let mut wet = VecDeque::from_iter(
            (0..)
                .zip(&levels)
                .filter(|&(_, &level)| level > 0)
                .map(|(index, _)| index),
        );
        while let Some(index) = wet.pop_front() {
            let ([x, y, z], level) = (self.cell(index), levels[index as usize]);
            // A source also runs sideways over a hole.
            let only_falls = self.block([x, y - 1, z]) == Block::Air
                && self.blocks[index as usize] != Block::Spill;
            let sideways = [[x + 1, y, z], [x - 1, y, z], [x, y, z + 1], [x, y, z - 1]];
            let sideways = sideways.map(|cell| (cell, if only_falls { 0 } else { level - 1 }));
            for (cell, level) in sideways.into_iter().chain([([x, y - 1, z], FLOW + 1)]) {
                if let Some(next) = self.index(cell)
                    && levels[next as usize] < level
                    && self.blocks[next as usize].lets_liquid_in()
                {
                    levels[next as usize] = level;
                    wet.push_back(next);
                }
            }
        }
        for (block, _) in (self.blocks.iter_mut().zip(levels))
            .filter(|(block, level)| *level > 0 && **block == Block::Air)
        {
            *block = Block::Passage;
        }
    }

    fn index(&self, cell: Cell) -> Option<u32> {
        let is_inside = (0..3).all(|axis| (0..self.size[axis]).contains(&cell[axis]));
        is_inside.then(|| (cell[0] + self.size[0] * (cell[1] + self.size[1] * cell[2])) as u32)
    }

    fn cell(&self, node: u32) -> Cell {
        let (width, height) = (self.size[0] as u32, self.size[1] as u32);
        [node % width, node / width % height, node / width / height].map(i64::from)
    }

    fn block(&self, cell: Cell) -> Block {
        self.index(cell)
            .map_or(Block::Unknown, |index| self.blocks[index as usize])
    }

    /// The plain air above a cell, counted no further than `most`.
    fn air_above(&self, [x, y, z]: Cell, most: i64) -> i64 {
        (1..=most)
            .take_while(|up| self.block([x, y + up, z]) == Block::Air)
            .count() as i64
    }

    fn node(&self, cell: Cell) -> Option<u32> {
        let is_ground = matches!(self.block(cell), Block::Solid | Block::Walkway)
            && (1..=PLAYER_HEIGHT).all(|up| self.block_above(cell, up).is_open());
        self.index(cell).filter(|_| is_ground)
    }

    pub fn pos(&self, node: u32) -> Point {
        let [x, y, z] = self.cell(node).map(|axis| axis as f64);
        Point::new(
            self.origin.x + x + 0.5,
            self.origin.y + y + 1.0,
            self.origin.z + z + 0.5,
        )
    }

    pub fn nodes(&self) -> Vec<u32> {
        (0..self.blocks.len() as u32)
            .filter_map(|index| self.node(self.cell(index)))
            .collect()
    }

    /// The ground under `centre`, or else the nearest that is not behind a wall or above a roof.
    pub fn start(&self, centre: Point) -> Option<u32> {
        // Feet on a slab are inside its cell, so begin at the waist.
        let waist = [
            centre.x - self.origin.x,
            centre.y + 0.75 - self.origin.y,
            centre.z - self.origin.z,
        ];
        let [x, y, z] = waist.map(|axis| axis.floor() as i64);
        let ground_below = |[x, y, z]: Cell| {
            let floor = (0..=y.min(self.size[1]))
                .rev()
                .find(|&y| !self.block([x, y, z]).is_open())?;
            self.node([x, floor, z])
        };
        let is_open = |cell| self.block(cell).lets_liquid_in();
        let is_near =
            |cell: Cell| (0..3).all(|axis| (cell[axis] - [x, y, z][axis]).abs() <= START_SEARCH);
        // A player may stand on the very edge of a block, or swim beside the shore.
        let mut reached = vec![[x, y, z]];
        let mut next = 0;
        let mut best: Option<u32> = None;
        while let Some(&[x, y, z]) = reached.get(next) {
            next += 1;
            let candidates = best.into_iter().chain(ground_below([x, y, z]));
            best = candidates.min_by(|&a, &b| {
                centre
                    .distance(self.pos(a))
                    .total_cmp(&centre.distance(self.pos(b)))
            });
            if best.is_some_and(|node| centre.distance(self.pos(node)) <= 1.0) {
                break;
            }
            for cell in [
                [x + 1, y, z],
                [x - 1, y, z],
                [x, y, z + 1],
                [x, y, z - 1],
                [x, y + 1, z],
                [x, y - 1, z],
            ] {
                if is_near(cell) && is_open(cell) && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
        }
        best
    }

    /// A step is one block sideways, and at most one up or down. Every step can be taken both ways.
    pub fn steps(&self, node: u32) -> impl Iterator<Item = u32> {
        let from @ [x, y, z] = self.cell(node);
        let can_jump_from = |cell| self.block_above(cell, PLAYER_HEIGHT + 1).is_open();
        [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]
            .into_iter()
            .filter_map(move |(x, z)| {
                (self.node([x, y, z]))
                    .or_else(|| self.node([x, y + 1, z]).filter(|_| can_jump_from(from)))
                    .or_else(|| {
                        self.node([x, y - 1, z])
                            .filter(|_| can_jump_from([x, y - 1, z]))
                    })
            })
    }

    fn block_above(&self, [x, y, z]: Cell, up: i64) -> Block {
        self.block([x, y + up, z])
    }

    pub fn holds_a_drop(&self, node: u32) -> bool {
        let cell = self.cell(node);
        self.block(cell) == Block::Solid && self.block_above(cell, 1) == Block::Air
    }

    /// Keeps a drop half a block under any ceiling.
    pub fn lift(&self, node: u32, height: f64) -> f64 {
        height.min(self.air_above(self.cell(node), height as i64 + 2) as f64 - 0.5)
    }
}
