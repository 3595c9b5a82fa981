//! `zones.json`: the no-magnet zones that operators have made in the game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::settings::Zone;
use crate::{Error, Point, limits};

const FORMAT_VERSION: u32 = 1;

/// The zones of `/magnet zone add`: the contents of `zones.json`.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedZones {
    pub(crate) zones: Vec<NamedZone>,
    /// In a game whose data folder is its one world: the names under which zones of the settings have held in it.
    pub(crate) world_names: BTreeSet<String>,
    /// The rest of the file, which a newer release may have added to.
    rest: Map<String, Value>,
}

/// One of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a zone")]
pub struct NamedZone {
    pub(crate) name: String,
    /// `None` for every world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) world: Option<String>,
    pub(crate) from: Point,
    pub(crate) to: Point,
    #[serde(flatten, skip_deserializing)]
    pub(crate) unknown: Map<String, Value>,
}

/// What has changed in the file. A zone is `None` if it was removed.
pub type ZoneChanges = BTreeMap<ZoneKey, Option<NamedZone>>;

/// In lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ZoneKey {
    /// A zone's name.
    Zone(String),
    /// A name of the one world.
    WorldName(String),
}

#[derive(Deserialize)]
#[serde(
    expecting = "an object with a version and zones",
    rename_all = "camelCase"
)]
struct File {
    version: u32,
    zones: Vec<Value>,
    #[serde(default)]
    world_names: BTreeSet<String>,
}

fn without(mut fields: Map<String, Value>, known: &[&str]) -> Map<String, Value> {
    fields.retain(|key, _| !known.contains(&&*key.to_lowercase()));
    fields
}

impl NamedZone {
    fn read(fields: &Value) -> Result<Self, Error> {
        let zone: Self = crate::json::read(&fields.to_string())?;
        let fields = fields.as_object().cloned().unwrap_or_default();
        Ok(Self {
            unknown: without(fields, &["name", "world", "from", "to"]),
            ..zone
        })
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub(crate) fn zone(&self) -> Zone {
        Zone {
            world: self.world.clone(),
            from: self.from,
            to: self.to,
        }
    }
}

impl Default for SavedZones {
    fn default() -> Self {
        Self {
            zones: Vec::new(),
            world_names: BTreeSet::new(),
            rest: Map::from_iter([("version".into(), FORMAT_VERSION.into())]),
        }
    }
}

impl SavedZones {
    /// Reads what [`to_json`](Self::to_json) wrote, in any release.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        let (zones, fault) = Self::sound_part(bytes)?;
        fault.map_or(Ok(zones), Err)
    }

    /// The zones that can be read, and what is wrong with the first that can't.
    pub(crate) fn sound_part(bytes: &[u8]) -> Result<(Self, Option<Error>), Error> {
        limits::ZONES_BYTES.check(bytes.len())?;
        let text = crate::json::text(bytes)?;
        limits::ZONE_BRACKETS.check_brackets(text)?;
        let File {
            version,
            zones,
            world_names,
        } = crate::json::read(text)?;
        limits::ZONES.check(zones.len())?;
        let mut rest = without(
            crate::json::read(text)?,
            &["version", "zones", "worldnames"],
        );
        rest.insert("version".into(), version.into());
        let zones = Vec::from_iter(zones.iter().map(NamedZone::read));
        let fault = (zones.iter().position(Result::is_err)).map(|index| {
            Error::Invalid(format!(
                r#"zone {} needs a "name", and "from" and "to" as [x, y, z]"#,
                index + 1
            ))
        });
        let zones = zones.into_iter().flatten().collect();
        Ok((
            Self {
                zones,
                world_names,
                rest,
            },
            fault,
        ))
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        let mut file = self.rest.clone();
        file.insert("zones".into(), json!(self.zones));
        if !self.world_names.is_empty() {
            file.insert("worldNames".into(), json!(self.world_names));
        }
        format!("{:#}\n", Value::from(file))
    }

    /// Makes those changes.
    pub fn apply(&mut self, changes: &ZoneChanges) {
        for (key, zone) in changes {
            match key {
                ZoneKey::Zone(name) => self.zones.retain(|known| !known.is_called(name)),
                ZoneKey::WorldName(name) => _ = self.world_names.insert(name.clone()),
            }
            self.zones.extend(zone.clone());
        }
    }
}
