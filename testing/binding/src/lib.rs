//! The tests' one binding of the C ABI, for a library that is loaded from a file or linked in.

mod calls;
mod library;

// Depending on the crate would build a second copy of the library, in the place of the one under test.
#[path = "../../../crates/ffi/src/constants.rs"]
mod constants;
#[path = "../../../crates/ffi/src/numbers.rs"]
mod numbers;
#[allow(dead_code, reason = "the library's own declarations")]
#[path = "../../../crates/ffi/src/types.rs"]
mod types;

pub use calls::{Ground, Server, Task, World, axes, point};
pub use constants::*;
pub use library::Library;
pub use numbers::*;
pub use types::*;
