//! Plays scenarios, in an in-memory game or in another process.

mod expect;
mod game;
mod protocol;
mod reading;
mod remote;
mod runner;
mod scenario;
mod validation;

pub use game::{Fate, GameState, Sandbox, Scene, Terrain, Trail};
pub use protocol::{Request, Snapshot, Table, Unsupported};
pub use remote::Remote;
pub use runner::{Checkpoint, play};
pub use scenario::{Event, GroundSource, MAIN_WORLD, Scenario, State};
