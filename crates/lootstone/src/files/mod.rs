//! Joins Lootstone's core to a data folder: the settings file, the saved players and zones, languages, and exported stages.

mod disk;
mod error;
mod export;
mod host;
#[cfg(target_family = "wasm")]
mod in_lua;
mod languages;
mod log;
#[cfg(not(target_family = "wasm"))]
mod native;
mod players_file;
mod reading;
mod relocation;
mod saver;
mod settings_file;
mod stage;
mod system;
mod zones_file;

pub use disk::{FileError, read};
pub use host::Host;
pub use settings_file::with_source as with_settings_file;
pub use stage::{Stage, StageGround};
pub use system::{Mutex, lock};

pub const SETTINGS_FILE: &str = "config.json";
pub const PLAYERS_FILE: &str = "players.json";
