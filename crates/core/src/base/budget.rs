//! How much of a sweep may be done in one tick. It is counted in work and not in time, so every platform agrees.

/// Something that a game reads for a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, num_enum::TryFromPrimitive)]
#[repr(u32)]
pub enum Work {
    /// Drops.
    Drops = 0,
    /// Blocks.
    Blocks = 1,
    /// The nodes and links of a graph.
    Graph = 2,
}

/// What is left of this tick's work. One unit is about as much as measuring one distance.
#[derive(Default)]
pub struct Budget {
    left: i64,
    moves_left: u32,
    /// What a unit of the core's own work costs beyond 1.
    surcharge: usize,
}

impl Budget {
    pub const MOVE: usize = 2000;
    /// Following one link, or taking one step between blocks.
    pub const STEP: usize = 8;
    /// Judging one place as a spot.
    pub const SPOT: usize = 30;
    /// Judging one drop.
    pub const DROP: usize = 30;
    /// Reading one drop again, and asking whose land it lies on.
    const CLAIM: usize = 400;
    /// Reading one block, node or link.
    const GROUND: usize = 2;

    /// Work that ran over in the last tick is not carried on: it could not be split, and has had a tick of its own.
    pub fn renew(&mut self, work_in_moves: u32, most_moves: u32, slowness: usize) {
        self.surcharge = slowness - 1;
        (self.left, self.moves_left) = (i64::from(work_in_moves) * Self::MOVE as i64, most_moves);
    }

    pub fn spend_on_a_move(&mut self) {
        self.moves_left = self.moves_left.saturating_sub(1);
        self.take(Self::MOVE);
    }

    /// The game has only asked land protection, so that a claimed heap does not cost a move for each of its drops.
    pub fn refund_a_claimed_move(&mut self) {
        self.moves_left = self.moves_left.saturating_add(1);
        self.left = self.left.saturating_add((Self::MOVE - Self::CLAIM) as i64);
    }

    pub fn spend(&mut self, units: usize) {
        self.take(units.saturating_mul(1 + self.surcharge));
    }

    fn take(&mut self, units: usize) {
        self.left = self
            .left
            .saturating_sub(units.try_into().unwrap_or(i64::MAX));
    }

    pub fn spend_on(&mut self, work: Work, count: usize) {
        self.take(count.saturating_mul(match work {
            Work::Drops => 200,
            Work::Blocks | Work::Graph => Self::GROUND,
        }));
    }

    pub fn is_spent(&self) -> bool {
        self.left <= 0 || self.moves_left == 0
    }

    pub fn unlimited() -> Self {
        Self {
            left: i64::MAX,
            moves_left: u32::MAX,
            surcharge: 0,
        }
    }
}
