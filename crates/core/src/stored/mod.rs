//! What players and operators have chosen, and the files that keep it.

pub mod choices;
pub mod players;
pub mod zones;
