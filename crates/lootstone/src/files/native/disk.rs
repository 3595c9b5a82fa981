//! Reading within a limit, and writing without ever leaving half a file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lootstone_core::limits::Limit;

use crate::files::error::FileError;
use crate::files::reading::read_all;

/// Another server's save takes less.
const LOCK_PATIENCE: Duration = Duration::from_millis(1500);

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    File::open(path)
        .and_then(|file| read_all(file, limit))
        .map_err(|error| FileError::new(path, error))
}

/// `None` if there is surely no such file.
pub fn read_if_there(path: &Path, limit: Limit) -> Result<Option<Vec<u8>>, FileError> {
    match path.metadata() {
        _ if is_absent(path) => Ok(None),
        // Opening a pipe would wait for ever.
        Ok(found) if !found.is_file() => Err(FileError::new(path, "it is not a file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(FileError::new(path, "a link leads nowhere"))
        }
        _ => read(path, limit).map(Some),
    }
}

/// True only if there is surely nothing at `path`: not a link that leads nowhere, on the way either, nor a folder that we may not enter.
pub fn is_absent(path: &Path) -> bool {
    let is_missing =
        (path.symlink_metadata()).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
    // In this order, since a saver may create the folder between the two questions.
    is_missing && (path.parent()).is_none_or(|folder| is_absent(folder) || folder.is_dir())
}

/// Where a symbolic link leads, even if nothing is there yet.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path)
        .or_else(|_| fs::read_link(path).map(|link| path.with_file_name("").join(link)))
        .unwrap_or_else(|_| path.to_owned())
}

/// Makes other servers wait with their saves of this file, until the result is dropped.
///
/// Some disks have no locks, and a save is worth making all the same.
pub fn lock(path: &Path) -> Result<Option<File>, FileError> {
    let path = target(path).with_extension("lock");
    path.parent()
        .and_then(|folder| fs::create_dir_all(folder).ok());
    let Ok(file) = File::create(&path) else {
        return Ok(None);
    };
    let began = Instant::now();
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if began.elapsed() > LOCK_PATIENCE {
            return Err(FileError::new(&path, "another program holds this lock"));
        }
        std::thread::sleep(LOCK_PATIENCE / 100);
    }
    Ok(Some(file))
}

/// A crash at any moment leaves the old file or the new one. The draft's name is fixed, so crashes leave no litter.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let path = &target(path);
    let draft = path.with_added_extension("tmp");
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().map_err(|error| FileError::new(path, error))
}

pub fn rename(from: &Path, to: &Path) -> Result<(), FileError> {
    let rename = || {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(from, to)
    };
    rename().map_err(|error| FileError::new(from, error))
}

pub fn list(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = (folder.read_dir()).map_err(|error| FileError::new(folder, error))?;
    Ok(entries.flatten().map(|entry| entry.path()).collect())
}

/// Whether anything is there, if only a link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
