use crate::PlayerId;
use crate::text::reason::Reason;

/// A pickup for the game to try, with its own transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The drop's [`id`](crate::Loot::id).
    pub drop: u64,
    /// Who gets it.
    pub player: PlayerId,
    /// What to check first.
    pub checks: Checks,
}

bitflags::bitflags! {
    /// The costly checks, which the game makes only just before it acts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Checks: u32 {
        /// The player must hold this kind already, or else: [`Outcome::NotHeld`].
        const HELD = 1;
        /// Land protection must allow the player, or else: [`Outcome::Protected`].
        ///
        /// For a move, it must also allow them where the drop lands, or else: [`Outcome::SpotProtected`].
        const CLAIM = 2;
        /// The player must have a line of sight to the drop, or else: [`Outcome::BehindWall`].
        const SIGHT = 4;
        /// The drop must lie outside every known hopper's or vacuum's reach, or else: [`Outcome::AtMachine`].
        const MACHINE = 8;
    }
}

/// What the core says of a drop that the game has just read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Verdict {
    /// Leave it, and report nothing.
    Leave = 0,
    /// Pick it up or move it now, before any other mod's code runs, and report.
    Act = 1,
    /// Make the checks and ask the vetoes. Report a refusal, or else read the drop and confirm it again.
    ///
    /// Only a game whose profile has `vetoes` is told this.
    Check = 2,
}

/// How a pickup or a move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, num_enum::TryFromPrimitive)]
#[repr(u32)]
pub enum Outcome {
    /// All of it was taken, or it was moved.
    Done = 0,
    /// Some of it was taken, and the rest did not fit.
    Partly = 1,
    /// It is no longer there.
    Gone = 2,
    /// None of it fits.
    NoRoom = 3,
    /// [`Checks::HELD`] failed.
    NotHeld = 4,
    /// [`Checks::CLAIM`] failed.
    Protected = 5,
    /// [`Checks::SIGHT`] failed.
    BehindWall = 6,
    /// Another mod said no.
    Vetoed = 7,
    /// The game's own rules said no, or the player has left.
    Refused = 8,
    /// The game or another mod threw. A pickup may have got halfway, so its drop is never touched again.
    Failed = 9,
    /// The spot of a move is no good, so another is wanted.
    BadSpot = 12,
    /// [`Checks::CLAIM`] failed at the spot of a move, so another is wanted.
    SpotProtected = 13,
    /// [`Checks::MACHINE`] failed.
    AtMachine = 14,
}

impl Outcome {
    /// Whether it tells of one of the [`Checks`].
    pub(crate) fn is_of_a_check(self) -> bool {
        matches!(
            self,
            Self::NotHeld | Self::Protected | Self::BehindWall | Self::AtMachine
        )
    }

    /// Why the drop still lies there, if it does.
    pub(crate) fn reason(self) -> Option<Reason> {
        Some(match self {
            Self::Done | Self::Gone => return None,
            Self::Partly | Self::NoRoom => Reason::NoRoom,
            Self::NotHeld => Reason::NotHeld,
            Self::Protected => Reason::Protected,
            Self::BehindWall => Reason::BehindWall,
            Self::Vetoed => Reason::Vetoed,
            Self::Refused => Reason::Refused,
            Self::Failed => Reason::Failed,
            Self::AtMachine => Reason::AtMachine,
            Self::BadSpot => Reason::NoGround,
            Self::SpotProtected => Reason::GroundProtected,
        })
    }
}
