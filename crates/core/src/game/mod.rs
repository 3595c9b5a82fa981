//! What a game and the core tell each other.

pub mod feature;
pub mod loot;
pub mod marks;
pub mod outcome;
pub mod player;
pub mod profile;
pub mod task;
