//! How far the game has got with the pickup or move that it was last given.

use crate::Loot;

#[derive(Clone, Copy, Default)]
pub enum Progress {
    #[default]
    Proposed,
    /// Other mods' code is running.
    Checking,
    Pulling(Loot),
    Moving,
}
