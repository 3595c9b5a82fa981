//! Files, threads and a clock: the operating system's, or what stands for them in the core that is translated into Lua.

#[cfg(target_family = "wasm")]
pub use crate::files::in_lua::*;
#[cfg(not(target_family = "wasm"))]
pub use crate::files::native::*;
