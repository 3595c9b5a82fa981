//! The owner's own language files.

use std::path::{Path, PathBuf};

use lootstone_core::Server;
use lootstone_core::limits;

use crate::files::disk::{self, FileError};

const MOST_WARNINGS_PER_FILE: usize = 5;

pub struct Languages(Vec<(PathBuf, Result<Vec<u8>, FileError>)>);

impl Languages {
    /// Reads each `languages/CODE.txt`. The folder need not be there.
    pub fn read(folder: &Path) -> Self {
        let folder = folder.join("languages");
        let entries = match disk::list(&folder) {
            Ok(entries) => entries,
            Err(_) if disk::is_absent(&folder) => return Self(Vec::new()),
            Err(error) => return Self(vec![(folder, Err(error))]),
        };
        let is_text = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
        };
        let mut paths = Vec::from_iter(entries.into_iter().filter(is_text));
        paths.sort();
        let read = |path: PathBuf| {
            let bytes = disk::read_if_there(&path, limits::LANGUAGE_BYTES);
            (path, bytes.map(Option::unwrap_or_default))
        };
        Self(
            paths
                .into_iter()
                .take(limits::LANGUAGES.most + 1)
                .map(read)
                .collect(),
        )
    }

    /// Returns the warnings.
    pub fn give_to(self, server: &mut Server) -> Vec<String> {
        server.forget_languages();
        let mut log = Vec::new();
        for (path, bytes) in self.0 {
            let code = path.file_stem().unwrap_or_default().to_string_lossy();
            let add = |bytes: Vec<u8>| {
                (server.add_language(&code, &bytes)).map_err(|error| FileError::new(&path, error))
            };
            match bytes.and_then(add) {
                Ok(faults) => {
                    log.extend(faults.iter().take(MOST_WARNINGS_PER_FILE).map(|fault| {
                        format!("{}, {fault}. That line is not used.", path.display())
                    }))
                }
                Err(error) => log.push(format!("Can't read {error}.")),
            }
        }
        log
    }
}
