//! `players.json`, and taking over that of the replaced mod.

use std::path::{Path, PathBuf};

use lootstone_core::SavedPlayers;
use lootstone_core::{PlayerChange, PlayerChanges, limits};
use serde_json::Value;

use crate::files::PLAYERS_FILE;
use crate::files::disk::{self, FileError};
use crate::files::log::Log;
use crate::files::saver::Saver;

pub type PlayersSaver = Saver<String, PlayerChange>;

struct PlayersFile {
    path: PathBuf,
    /// As it was last read or written, in case the file is spoilt or goes.
    known: SavedPlayers,
    log: Log,
}

impl PlayersFile {
    /// Another server or an editor may have changed the file. One that makes no sense guards nothing, so it is set aside
    /// and new choices can be saved. One that can't be opened stays, since that may pass.
    fn read(&mut self) -> Result<(), FileError> {
        let Some(bytes) = disk::read_if_there(&self.path, limits::PLAYERS_BYTES)? else {
            return Ok(());
        };
        if self.known.was_read_from(&bytes) {
            return Ok(());
        }
        match SavedPlayers::from_json(&bytes) {
            Ok(players) => self.known = players,
            Err(error) => {
                let extension = self.path.extension().unwrap_or_default().display();
                let kept = disk::free_name(|number| {
                    self.path
                        .with_extension(format!("unreadable-{number}.{extension}"))
                });
                let error = FileError::new(&self.path, error);
                if disk::rename(&self.path, &kept).is_err() {
                    return Err(error);
                }
                self.log.warn(&format!(
                    "Can't read {error}. It is kept as {}.",
                    kept.display()
                ));
            }
        }
        Ok(())
    }

    fn write(&mut self, changes: &PlayerChanges) -> Result<(), FileError> {
        let _lock = disk::lock(&self.path)?;
        self.read()?;
        let store = |text: &str| {
            (limits::PLAYERS_BYTES.check(text.len()))
                .map_err(|error| FileError::new(&self.path, error))?;
            disk::replace(&self.path, text.as_bytes())
        };
        self.known = self.known.with(changes.clone()).stored_by(store)?;
        Ok(())
    }
}

pub fn open(path: PathBuf, replaced: Option<&Path>, log: &Log) -> (SavedPlayers, PlayersSaver) {
    let old = (replaced.map(|folder| folder.join(PLAYERS_FILE)))
        .filter(|old| disk::is_absent(&path) && !disk::is_absent(old));
    let mut file = PlayersFile {
        path,
        known: SavedPlayers::default(),
        log: log.clone(),
    };
    if let Err(error) = file.read() {
        log.warn(&format!(
            "Can't read {error}. It is left as it is, and players have the default choices."
        ));
    }
    if let Some(flaw) = file.known.flaw() {
        let path = file.path.display();
        log.warn(&format!(
            "{path} has {flaw} that this Lootstone can't use. It is kept."
        ));
    }
    let inherited = old.and_then(|old| {
        read_inherited(&old)
            .inspect(|_| log.say(&format!("Took over {}.", old.display())))
            .inspect_err(|error| {
                log.warn(&format!(
                    "Can't take over {error}. Every magnet starts off."
                ))
            })
            .ok()
    });
    let inherited = inherited.unwrap_or_default();
    let players = file.known.with(inherited.clone());
    let saver = Saver::start(PLAYERS_FILE, log, move |changes| file.write(changes));
    saver.hand_in(inherited);
    (players, saver)
}

/// The replaced mod's file is only known to list the players whose magnet is on, so the likely layouts are all read.
fn read_inherited(path: &Path) -> Result<PlayerChanges, FileError> {
    let bytes = disk::read(path, limits::PLAYERS_BYTES)?;
    let value = lootstone_core::json::text(&bytes)
        .and_then(lootstone_core::json::read)
        .map_err(|error| FileError::new(path, error))?;
    let ids = listed_ids(&value)
        .ok_or_else(|| FileError::new(path, "it is not one list of player ids"))?;
    // The ids are UUIDs, which a game prints in lower case.
    Ok(ids
        .iter()
        .map(|id| (id.to_lowercase(), PlayerChange::magnet_on()))
        .collect())
}

fn listed_ids(value: &Value) -> Option<Vec<&str>> {
    match value {
        Value::Array(ids) => ids.iter().map(Value::as_str).collect(),
        Value::Object(states) if states.values().all(Value::is_boolean) => Some(
            states
                .iter()
                .filter(|(_, on)| **on == true)
                .map(|(id, _)| id.as_str())
                .collect(),
        ),
        Value::Object(fields) => {
            let mut lists = fields
                .values()
                .filter(|field| field.is_array() || field.is_object());
            listed_ids(lists.next().filter(|_| lists.next().is_none())?)
        }
        _ => None,
    }
}
