//! How far the running sweep has got.

use super::hand_over::HandOver;
use super::home::Home;
use super::selection::Selection;
use super::sweep::Sweep;
use crate::{Area, Ground};

pub enum Phase {
    AskedForPlayers,
    /// The box that was asked for, which a reload during the reading does not change.
    AskedForDrops(Area),
    Handing(Area, Box<HandOver>),
    HandingOut,
    Selected(Selection),
    AskedForGround(Selection),
    Grounded(Selection, Ground),
    Sorting(Selection, Ground, Box<Home>),
    Moving(Box<Sweep>),
}

impl Phase {
    /// Whether it is pulling or moving, and the game owes no report.
    pub fn is_between_acts(&self) -> bool {
        match self {
            Self::Handing(_, hand_over) => !hand_over.is_asking(),
            Self::Moving(sweep) => sweep.proposal().is_none(),
            _ => false,
        }
    }
}
