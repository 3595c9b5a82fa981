//! An item magnet and a loot gatherer for games.
//!
//! The game owns every item, and this crate makes every decision. It does no I/O, reads no clock and starts no
//! thread: facts and the time go in, one act at a time comes out, and the game reports how each act went.
//!
//! Make one [`Server`] for the settings and the players' choices, and one [`World`] for each world. [`World`] gives
//! the order of the calls. This is a whole game:
//!
//! ```
#![doc = include_str!("../examples/tiny_game.rs")]
//! ```
#![warn(missing_docs)]

mod base;
mod commands;
mod context;
mod game;
mod gather;
mod ground;
pub mod json;
mod magnet;
mod server;
pub mod settings;
mod stored;
mod text;
mod world;

pub use base::budget::Work;
pub use base::error::Error;
pub use base::geometry::{Area, Point};
pub use base::limits;
pub use commands::Usage;
pub use game::feature::Feature;
pub use game::loot::{Kind, Loot, LootFlags, Origin};
pub use game::marks::{Marks, MergeState};
pub use game::outcome::{Attempt, Checks, Outcome, Verdict};
pub use game::player::{Needs, Player, PlayerFact, PlayerFlags, PlayerId};
pub use game::profile::{Core, Profile};
pub use game::task::{Move, Task};
pub use gather::Event;
pub use ground::{Block, Ground, Link, Node, Patch};
pub use server::{Screen, Server, Sign, Store};
pub use settings::SettingsSource;
pub use stored::players::{PlayerChange, PlayerChanges, SavedPlayers};
pub use stored::zones::{NamedZone, SavedZones, ZoneChanges, ZoneKey};
pub use text::items::ItemFact;
pub use text::message::one_line;
pub use text::reason::Reason;
pub use world::World;
