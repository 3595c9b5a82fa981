//! The owner's settings file. `config.json` is written once, on the first start, and after that only read.

use std::path::Path;

use lootstone_core::SettingsSource;
use lootstone_core::limits;
use lootstone_core::settings::{self, Dialect};

use crate::files::SETTINGS_FILE;
use crate::files::disk::{self, FileError};
use crate::files::log::Log;

/// Hands `take` the file at `path`. It is JSON if its name says so.
pub fn with_source<T>(path: &Path, take: impl FnOnce(SettingsSource) -> T) -> T {
    let is_json = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    match disk::read_if_there(path, limits::SETTINGS_BYTES) {
        Ok(Some(bytes)) if is_json => take(SettingsSource::Json(&bytes)),
        Ok(Some(bytes)) => take(SettingsSource::Text(&bytes)),
        Ok(None) => take(SettingsSource::Missing(&path.to_string_lossy())),
        Err(error) => take(SettingsSource::Unreadable(&error.to_string())),
    }
}

/// Writes `config.json` unless it is there, and hands `take` the settings to start with.
pub fn open<T>(
    dialect: &Dialect,
    folder: &Path,
    replaced: Option<&Path>,
    log: &Log,
    take: impl FnOnce(SettingsSource) -> T,
) -> T {
    let path = folder.join(SETTINGS_FILE);
    if !disk::is_absent(&path) {
        return with_source(&path, take);
    }
    let inherited = replaced
        .map(|folder| folder.join(SETTINGS_FILE))
        .filter(|old| !disk::is_absent(old));
    match write_first(dialect, &path, inherited.as_deref()) {
        Ok(()) => {
            (inherited.iter()).for_each(|old| log.say(&format!("Took over {}.", old.display())))
        }
        Err(error) => log.warn(&format!("Can't write the settings file: {error}")),
    }
    // The replaced mod's file stands in for one that could not be written.
    with_source(&inherited.unwrap_or(path), take)
}

fn write_first(dialect: &Dialect, path: &Path, inherited: Option<&Path>) -> Result<(), FileError> {
    let write = |values| disk::replace(path, settings::to_json(dialect, values).as_bytes());
    let Some(inherited) = inherited else {
        return write(&dialect.defaults);
    };
    let bytes = disk::read(inherited, limits::SETTINGS_BYTES)?;
    match settings::read(dialect, SettingsSource::Json(&bytes)) {
        Ok((values, _)) => write(&values),
        // The owner can mend the copy. Defaults in its place might open the magnet to everyone.
        Err(_) => disk::replace(path, &bytes),
    }
}
