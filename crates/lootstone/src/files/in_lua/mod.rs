//! What `native/` has, for the core that is translated into Lua. It has one thread, and the mod lends it files and a clock.
#![allow(unsafe_code)]

mod clock;
pub mod disk;
mod worker;

use std::cell::UnsafeCell;
use std::ops::DerefMut;

pub use clock::Instant;
pub use worker::Worker;

pub const IS_LUA: bool = true;

/// It keeps no state, since a trap runs no destructor and would leave it locked for good.
#[derive(Default)]
pub struct Mutex<T>(UnsafeCell<T>);

// SAFETY: there is no second thread.
unsafe impl<T> Sync for Mutex<T> {}

impl<T> Mutex<T> {
    pub fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> impl DerefMut<Target = T> {
    // SAFETY: whoever locked it twice would hang the native library, which runs the same code.
    unsafe { &mut *mutex.0.get() }
}
