//! Takes the players' files out of the data folder, in a game whose profile gives them another place.

use std::path::{Path, PathBuf};

use crate::files::log::Log;
use crate::files::{PLAYERS_FILE, disk};

/// Returns the file to use. That is the old one while it can't be moved, so that no choice is lost.
pub fn move_players(folder: &Path, to: &Path, log: &Log) -> PathBuf {
    let mut used = to.to_owned();
    for from in disk::list(folder).into_iter().flatten() {
        let name = from.file_name().unwrap_or_default();
        // Drafts, and files that were set aside, hold ids too.
        if !name.to_string_lossy().starts_with("players.") || name == "players.lock" {
            continue;
        }
        let is_the_file = name == PLAYERS_FILE && disk::is_absent(to);
        let target = match is_the_file {
            true => to.to_owned(),
            false => disk::free_name(|number| {
                (to.with_file_name(name)).with_added_extension(format!("{number}.old"))
            }),
        };
        match disk::rename(&from, &target) {
            Ok(()) => log.say(&format!(
                "Moved {} to {}.",
                from.display(),
                target.display()
            )),
            Err(error) => {
                log.warn(&format!("Can't move to {}: {error}", target.display()));
                if is_the_file {
                    used = from;
                }
            }
        }
    }
    used
}
