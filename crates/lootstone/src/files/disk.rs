//! Files, on whichever system this runs.

use std::path::PathBuf;

pub use crate::files::error::FileError;
pub use crate::files::reading::read_all;
pub use crate::files::system::disk::*;

/// The first of `name(1)`, `name(2)`, ... that is not taken.
pub fn free_name(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut names = (1..).map(&name);
    names
        .find(|path| !is_taken(path))
        .unwrap_or_else(|| name(0))
}
