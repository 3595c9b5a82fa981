//! Lootstone's C ABI. It only translates: `docs/abi.md` gives the order of the calls.
//!
//! # Safety
//!
//! The same holds for every function. A pointer is null, or valid for what its type and its count say. Text ends in a
//! NUL. A handle is not used during or after its close.
#![expect(clippy::missing_safety_doc, reason = "stated once, above")]

mod act;
mod constants;
mod gather;
mod guard;
mod handles;
mod magnet;
mod marks;
mod numbers;
mod players;
mod settings;
mod state;
mod table;
mod tasks;
mod types;

pub use act::*;
pub use constants::*;
pub use gather::*;
pub use guard::recover_from_trap;
pub use handles::*;
pub use magnet::*;
pub use marks::*;
pub use numbers::*;
pub use players::*;
pub use settings::*;
pub use state::*;
pub use table::*;
pub use tasks::*;
pub use types::*;
