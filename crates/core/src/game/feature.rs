//! The parts of Lootstone that a mod may have to switch off.

/// Something that a mod may find itself unable to do, say after an update of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, num_enum::TryFromPrimitive)]
#[repr(u32)]
pub enum Feature {
    /// Pulling drops.
    Magnet = 0,
    /// Moving drops.
    Gather = 1,
    /// Checking a line of sight. Without it, what needs one stops while `throughWalls` is false.
    Sight = 2,
    /// Asking land protection. Without it, magnets and sweeps stop while `respectClaims` is true.
    Claims = 3,
    /// Telling where a drop came from. Without it, magnets and sweeps stop while `deathGraceMs` or `ownerGraceMs` is above 0.
    Grace = 4,
    /// Telling who sneaks.
    Sneak = 5,
    /// Telling what a player holds. Without it, a magnet stops while it is in held mode.
    Held = 6,
    /// Showing a pull.
    Effects = 7,
    /// Telling who earned a drop. Without it, magnets and sweeps stop while `ownerGraceMs` is above 0.
    Earnings = 8,
}
