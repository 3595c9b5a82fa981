//! Files by way of the mod's `binding/files.lua`.

use std::path::{Path, PathBuf};

use lootstone_core::limits::Limit;

use crate::files::error::FileError;

// Each `file_*` returns one of these, or else has failed. Its answer, or the cause, is then to be taken.
const DONE: u32 = 0;
const ABSENT: u32 = 1;
const TOO_BIG: u32 = 2;

#[link(wasm_import_module = "mod")]
unsafe extern "C" {
    fn file_read(path: *const u8, length: usize, most_bytes: usize) -> u32;
    fn file_list(path: *const u8, length: usize) -> u32;
    fn file_replace(path: *const u8, length: usize, bytes: *const u8, count: usize) -> u32;
    fn file_rename(path: *const u8, length: usize, to: *const u8, to_length: usize) -> u32;
    safe fn answer_length() -> usize;
    fn take_answer(to: *mut u8);
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn answer(path: &Path, status: u32) -> Result<Vec<u8>, FileError> {
    let length = answer_length();
    let mut bytes = Vec::with_capacity(length);
    // SAFETY: the mod writes exactly so many bytes.
    unsafe {
        take_answer(bytes.as_mut_ptr());
        bytes.set_len(length);
    }
    match status {
        DONE => Ok(bytes),
        _ => Err(FileError::new(path, String::from_utf8_lossy(&bytes))),
    }
}

fn ask_to_read(path: &Path, most_bytes: usize) -> u32 {
    unsafe { file_read(bytes_of(path).as_ptr(), bytes_of(path).len(), most_bytes) }
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    read_if_there(path, limit)?.ok_or_else(|| FileError::new(path, "it is missing"))
}

pub fn read_if_there(path: &Path, limit: Limit) -> Result<Option<Vec<u8>>, FileError> {
    match ask_to_read(path, limit.most) {
        ABSENT => Ok(None),
        TOO_BIG => {
            (limit.check(usize::MAX).map(|()| None)).map_err(|error| FileError::new(path, error))
        }
        status => answer(path, status).map(Some),
    }
}

pub fn is_absent(path: &Path) -> bool {
    ask_to_read(path, 0) == ABSENT
}

/// What can't be opened can still be given the name that it has.
pub fn is_taken(path: &Path) -> bool {
    matches!(ask_to_read(path, 0), DONE | TOO_BIG) || rename(path, path).is_ok()
}

/// The sandbox has no locks.
pub fn lock(_: &Path) -> Result<Option<()>, FileError> {
    Ok(None)
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let name = bytes_of(path);
    answer(path, unsafe {
        file_replace(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len())
    })
    .map(drop)
}

pub fn rename(from: &Path, to: &Path) -> Result<(), FileError> {
    let (old, new) = (bytes_of(from), bytes_of(to));
    answer(from, unsafe {
        file_rename(old.as_ptr(), old.len(), new.as_ptr(), new.len())
    })
    .map(drop)
}

pub fn list(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let names = answer(folder, unsafe {
        file_list(bytes_of(folder).as_ptr(), bytes_of(folder).len())
    })?;
    Ok((String::from_utf8_lossy(&names).split_terminator('/'))
        .map(|name| folder.join(name))
        .collect())
}
