//! Writes a sweep's ground and settings, so that `lootstone gather` can replay and draw it.

use std::path::{Path, PathBuf};

use lootstone_core::settings::{self, Settings, Zone};
use lootstone_core::{Point, Profile, Server, World};

use crate::files::disk::{self, FileError};
use crate::files::log::Log;
use crate::files::{Stage, StageGround};

pub struct Export {
    folder: PathBuf,
    stage: Stage,
    centre: Point,
    settings: Settings,
}

/// Each is a file of its own.
impl PartialEq for Export {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Export {
    /// `None` unless the owner wants exports, and a sweep is waiting for this ground.
    pub fn of(
        server: &Server,
        world: &mut World,
        ground: impl FnOnce() -> StageGround,
        folder: &Path,
    ) -> Option<Self> {
        let settings = Some(server.settings()).filter(|settings| settings.gather.export_stages)?;
        let zones = server.zones_in(world.name()).into_iter();
        let zones = zones
            .map(|area| Zone {
                world: None,
                from: area.low,
                to: area.high,
            })
            .collect();
        let ground = ground();
        let (centre, drops, staying) = world.awaiting_ground(server, &ground.build().ok()?)?;
        let name = world.name().to_owned();
        Some(Self {
            folder: folder.join("exports"),
            stage: Stage {
                name,
                ground,
                drops,
                staying,
            },
            centre,
            settings: Settings {
                no_magnet_zones: zones,
                ..settings.clone()
            },
        })
    }

    pub fn write(&self, log: &Log) {
        match self.write_files() {
            Ok(command) => log.say(&format!("Exported the sweep. Replay it with: {command}")),
            Err(error) => log.warn(&format!("Can't export the sweep: {error}")),
        }
    }

    fn write_files(&self) -> Result<String, FileError> {
        let stage = disk::free_name(|number| self.folder.join(format!("sweep-{number}.json.gz")));
        let beside = |extension: &str| stage.with_extension("").with_extension(extension);
        let (config, drops, Point { x, y, z }) =
            (beside("config.json"), self.stage.drops.len(), self.centre);
        disk::replace(
            &config,
            settings::to_json(&Profile::default().dialect, &self.settings).as_bytes(),
        )?;
        self.stage.clone().write(&stage)?;
        let [stage, config, picture] = [&stage, &config, &beside("svg")].map(|path| quoted(path));
        Ok(format!(
            "lootstone gather --stage {stage} --centre {x},{y},{z} --drops {drops} --config {config} --picture {picture}"
        ))
    }
}

#[cfg(unix)]
fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy())
        .unwrap_or_default()
        .into_owned()
}

/// No Windows path holds a quotation mark.
#[cfg(not(unix))]
fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}
