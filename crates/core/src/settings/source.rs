//! The forms in which games hand their settings over.

use super::reader::Reading;
use super::text::pairs;
use super::{Dialect, Settings, flat, json, table};
use crate::Error;

/// Settings, as the owner wrote them.
#[derive(Clone, Copy, Debug)]
pub enum SettingsSource<'a> {
    /// The bytes of a JSON file.
    Json(&'a [u8]),
    /// Names and values as text, such as `("gather.delay", "3")`.
    Pairs(&'a [(&'a str, &'a str)]),
    /// Why the game could not read them.
    Unreadable(&'a str),
    /// The bytes of a file with one `name = value` on each line.
    Text(&'a [u8]),
    /// The name of a file that is not there. The defaults hold, unless an earlier file was read: then its settings stay.
    Missing(&'a str),
}

/// All of `source` that can be read.
pub(crate) fn reading(dialect: &Dialect, source: SettingsSource) -> Reading {
    let reading = match source {
        SettingsSource::Json(bytes) => json::read(dialect, bytes),
        SettingsSource::Pairs(pairs) => flat::read(dialect, pairs),
        SettingsSource::Text(bytes) => {
            pairs(dialect.naming, bytes).and_then(|pairs| flat::read(dialect, &pairs))
        }
        SettingsSource::Missing(_) => Ok(Reading::new(dialect)),
        SettingsSource::Unreadable(cause) => Err(Error::Invalid(cause.to_owned())),
    };
    reading.unwrap_or_else(|error| {
        let mut defaults = Reading::new(dialect);
        defaults.fault = Some(error.to_string());
        defaults
    })
}

/// The settings that `source` gives, and its warnings. Unlike a game, it fails at any value that can't be read.
pub fn read(dialect: &Dialect, source: SettingsSource) -> Result<(Settings, Vec<String>), Error> {
    let reading = reading(dialect, source);
    match reading.doubt().or(reading.slip.as_deref()) {
        Some(cause) => Err(Error::Invalid(cause.to_owned())),
        None => Ok((reading.settings, reading.warnings)),
    }
}

/// The key of the setting with this path in JSON.
pub(crate) fn key(path: &str) -> Option<&'static str> {
    let mut keys = table::SETTINGS.iter().map(|setting| setting.key);
    keys.find(|&key| key == path)
}
