//! The C ABI as a WebAssembly module, with what the Luanti mod needs besides to call it once it is translated into Lua.

use std::mem::ManuallyDrop;

use lootstone_native::{LootstoneWorld, recover_from_trap};

/// Room for the mod's arguments. It is aligned for any of them, and is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> *mut u64 {
    ManuallyDrop::new(Vec::with_capacity(bytes.div_ceil(8))).as_mut_ptr()
}

/// Starts a world afresh after a trap.
///
/// # Safety
///
/// `world` is open or null, and the stack pointer has been put back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recover(world: *const LootstoneWorld) {
    unsafe { recover_from_trap(world) }
}
