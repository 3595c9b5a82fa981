//! What sweeps ask of the game in one tick stays within the game's pace, however often it polls.

use anyhow::{Result, ensure};
use lootstone_binding::*;

/// A move is worth at most this many drops that are read, or this many blocks, nodes and links.
const DROPS_PER_MOVE: f64 = 20.0;
const GROUND_PER_MOVE: f64 = 2000.0;
/// What is left of a pull or move that land protection has refused.
const CLAIM: f64 = 0.2;

/// The moves that a tick may have.
#[derive(Clone, Copy)]
pub struct Pace {
    pub least: u32,
    most: u32,
}

impl Pace {
    /// The pace of a profile that a mod ships may be tuned within these bounds.
    pub fn new(of_profile: Option<u32>) -> Self {
        let (least, most) = of_profile.map_or((2, 256), |pace| (pace, pace));
        Self { least, most }
    }
}

/// This tick's work, in moves.
#[derive(Default)]
pub struct Work(f64);

impl Work {
    /// The last piece of a tick may run over.
    fn add(&mut self, moves: f64, pace: Pace) -> Result<()> {
        let (done, most) = (self.0, pace.most);
        ensure!(
            done < f64::from(most),
            "too much work for one tick: it goes on after {done} moves' worth, at a pace of {most}"
        );
        self.0 += moves;
        Ok(())
    }

    pub fn moved(&mut self, pace: Pace) -> Result<()> {
        self.add(1.0, pace)
    }

    pub fn reported(&mut self, report: Option<u32>) {
        if report == Some(LOOTSTONE_OUTCOME_PROTECTED) {
            self.0 -= 1.0 - CLAIM;
        }
    }

    pub fn read(&mut self, work: u32, count: usize, pace: Pace) -> Result<()> {
        let per_move = match work {
            LOOTSTONE_WORK_DROPS => DROPS_PER_MOVE,
            _ => GROUND_PER_MOVE,
        };
        self.add(count as f64 / per_move, pace)
    }
}
