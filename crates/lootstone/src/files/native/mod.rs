//! The operating system's files, threads and clock.

pub mod disk;
mod worker;

use std::sync::{MutexGuard, PoisonError};
pub use std::{sync::Mutex, time::Instant};

pub use worker::Worker;

pub const IS_LUA: bool = false;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
