//! Taking the owner's settings in, at the start and on a reload.

use std::sync::Arc;

use super::{Server, Store};
use crate::settings::{self, Settings};
use crate::text::message::one_line;
use crate::{Error, SettingsSource};

fn is_blank(bytes: &[u8]) -> bool {
    crate::json::text(bytes).is_ok_and(|text| text.trim().is_empty())
}

impl Server {
    /// Takes the settings at start-up, and returns the warnings to log.
    ///
    /// If a setting that guards something can't be read, both features are for operators alone until it can.
    pub fn load_settings(&mut self, source: SettingsSource) -> Vec<String> {
        self.guards.expect(Store::Settings);
        self.replace_settings(source)
            .unwrap_or_else(|warning| vec![warning])
    }

    /// Returns the warnings, or why the running settings stay.
    pub(crate) fn replace_settings(
        &mut self,
        source: SettingsSource,
    ) -> Result<Vec<String>, String> {
        let mut reading = settings::reading(&self.profile.dialect, source);
        reading.fault = reading.fault.or(self.loss_of_file(source));
        if self.guards.is_read(Store::Settings) {
            reading.keep_misspelt_guards(&self.settings);
        }
        let closing = self.guards.judge(Store::Settings, reading.doubt())?;
        let (settings, mut warnings) = (reading.settings, reading.warnings);
        self.note_source(source);
        if !self.catalogue.speaks(&settings.language) {
            let code = &settings.language;
            warnings.push(format!(
                "There is no language \"{code}\", so English holds."
            ));
        }
        self.settings = Arc::new(settings);
        self.revision += 1;
        self.remember_world_names();
        Ok(warnings
            .iter()
            .map(|warning| one_line(warning))
            .chain(closing)
            .collect())
    }

    /// A file that has gone or become empty is more often a mistake than a wish for the defaults, which would lift every zone.
    fn loss_of_file(&self, source: SettingsSource) -> Option<String> {
        match source {
            _ if !self.has_read_a_file || !self.guards.is_read(Store::Settings) => None,
            SettingsSource::Missing(name) => Some(format!("{name} is missing")),
            SettingsSource::Text(bytes) if is_blank(bytes) => Some("the file is empty".into()),
            _ => None,
        }
    }

    fn note_source(&mut self, source: SettingsSource) {
        self.has_read_a_file |= match source {
            SettingsSource::Json(_) => true,
            SettingsSource::Text(bytes) => !is_blank(bytes),
            _ => false,
        };
    }

    /// The running settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The names and values in a text file, unapplied. One that is missing has none, unless it was there before.
    pub fn settings_in(&mut self, source: SettingsSource) -> Result<Vec<(String, String)>, Error> {
        if let Some(cause) = self.loss_of_file(source) {
            return Err(Error::Invalid(cause));
        }
        self.note_source(source);
        match source {
            SettingsSource::Text(bytes) => settings::pairs(self.profile.dialect.naming, bytes),
            SettingsSource::Unreadable(cause) => Err(Error::Invalid(cause.to_owned())),
            _ => Ok(Vec::new()),
        }
    }
}
