//! `zones.json`. It guards drops, so one that can't be read is never moved or overwritten.

use std::path::{Path, PathBuf};

use lootstone_core::{NamedZone, ZoneChanges, ZoneKey, limits};
use lootstone_core::{SavedZones, Server, Store};

use crate::files::disk::{self, FileError};
use crate::files::log::Log;
use crate::files::saver::Saver;

const NAME: &str = "zones.json";

pub struct ZonesFile {
    path: PathBuf,
    pub saver: Saver<ZoneKey, Option<NamedZone>>,
}

impl ZonesFile {
    pub fn open(folder: &Path, server: &mut Server, log: &Log) -> Self {
        let path = folder.join(NAME);
        server.expect(Store::Zones);
        let bytes = disk::read_if_there(&path, limits::ZONES_BYTES);
        give(server, bytes, &ZoneChanges::new()).inspect(|warning| log.warn(warning));
        let (own_path, mut known) = (path.clone(), server.saved_zones().clone());
        let saver = Saver::start(NAME, log, move |changes| {
            write(&own_path, &mut known, changes)
        });
        Self { path, saver }
    }

    /// Reads the file again. The result gives it to the server, and may return a warning.
    pub fn reload(&self) -> impl FnOnce(&mut Server) -> Option<String> {
        // A change that is saved in the meantime is in one of these two lists, or in the file.
        let mut unsaved = self.saver.unsaved();
        let bytes = disk::read_if_there(&self.path, limits::ZONES_BYTES);
        move |server| {
            unsaved.append(&mut self.saver.unsaved());
            match bytes {
                // Its zones go on holding, as those of a settings file that has gone do. They are taken afresh,
                // so that a reload does the same whether or not the first save has ended.
                Ok(None) if server.has_read(Store::Zones) => {
                    server.load_zones(server.saved_zones().clone());
                    None
                }
                bytes => give(server, bytes, &unsaved),
            }
        }
    }
}

fn give(
    server: &mut Server,
    bytes: Result<Option<Vec<u8>>, FileError>,
    unsaved: &ZoneChanges,
) -> Option<String> {
    let bytes = bytes.map(|bytes| bytes.unwrap_or_else(|| SavedZones::default().to_json().into()));
    server.read_zones(bytes.as_deref().map_err(ToString::to_string), unsaved)
}

/// Another server or an editor may have changed the file. `known` stands in if it has gone.
fn write(path: &Path, known: &mut SavedZones, changes: &ZoneChanges) -> Result<(), FileError> {
    let read =
        |bytes: &[u8]| SavedZones::from_json(bytes).map_err(|error| FileError::new(path, error));
    let _lock = disk::lock(path)?;
    let mut zones = match disk::read_if_there(path, limits::ZONES_BYTES)? {
        Some(bytes) => read(&bytes)?,
        None => known.clone(),
    };
    zones.apply(changes);
    let text = zones.to_json();
    *known = read(text.as_bytes())?;
    disk::replace(path, text.as_bytes())
}
