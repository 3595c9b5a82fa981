//! Builds settings from one name and value after another, whatever the file's form.

use super::table::{SETTINGS, Setting};
use super::typed::{difference, fold, quote};
use super::{Dialect, Settings};
use crate::{Error, limits};

const MOST_WARNINGS: usize = 20;

/// What a settings file gave. One bad entry costs only itself.
pub struct Reading {
    pub settings: Settings,
    pub warnings: Vec<String>,
    /// Why a guard, or the whole file, could not be read.
    pub fault: Option<String>,
    /// The first value of another setting that could not be read.
    pub slip: Option<String>,
    /// The guards that the file lacks but seems to name with a typo, each with its warning.
    misspelt: Vec<(&'static Setting, String)>,
}

impl Reading {
    /// The defaults, as from a file that sets nothing.
    pub fn new(dialect: &Dialect) -> Self {
        let (settings, warnings, misspelt) = (dialect.defaults.clone(), Vec::new(), Vec::new());
        Self {
            settings,
            warnings,
            fault: None,
            slip: None,
            misspelt,
        }
    }

    /// Why these settings may guard less than their owner meant them to.
    pub fn doubt(&self) -> Option<&str> {
        let misspelt = self.misspelt.first().map(|(_, warning)| warning);
        self.fault.as_ref().or(misspelt).map(String::as_str)
    }

    pub fn keep_misspelt_guards(&mut self, running: &Settings) {
        let mut running = running.clone();
        for (setting, _) in self.misspelt.drain(..) {
            let text = (setting.slot)(&mut running).text();
            (setting.slot)(&mut self.settings)
                .set(&text)
                .expect("a setting reads its own text");
        }
    }
}

pub struct Reader<'a> {
    dialect: &'a Dialect,
    reading: Reading,
    given: Vec<&'static str>,
    names_read: usize,
}

/// JSON has no comments, so people write keys such as `_info` in their place.
fn is_note(name: &str) -> bool {
    let leaf = name.rsplit('.').next().unwrap_or(name);
    leaf.starts_with(['_', '/', '#', '$']) || leaf.eq_ignore_ascii_case("comment")
}

/// Whether `typed` is likely a slip for `known`, rather than another word.
fn is_near(known: &str, typed: &str) -> bool {
    let (known, typed) = (fold(known), fold(typed));
    difference(&known, &typed) * 2 <= known.chars().count()
        || typed.len() > 2 && (known.contains(&typed) || typed.contains(&known))
}

impl<'a> Reader<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        Self {
            dialect,
            reading: Reading::new(dialect),
            given: Vec::new(),
            names_read: 0,
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.reading.warnings.push(warning);
    }

    /// `place` is empty, or says where the entry stands, such as `line 3: `.
    pub fn set(&mut self, name: &str, text: &str, place: &str) -> Result<(), Error> {
        self.names_read += 1;
        limits::SETTINGS_KEYS.check(self.names_read)?;
        match self.find(name) {
            Some(setting) => self.set_known(setting, text, place),
            None if is_note(name) => {}
            None => self.note_unknown(name, text.starts_with('{')),
        }
        Ok(())
    }

    fn set_known(&mut self, setting: &'static Setting, text: &str, place: &str) {
        let name = self.dialect.name(setting);
        match (setting.slot)(&mut self.reading.settings).set(text) {
            Ok(warnings) => {
                (warnings.iter()).for_each(|warning| self.warn(format!("{name} {warning}")))
            }
            Err(cause) if self.is_guard(setting) => {
                self.reading
                    .fault
                    .get_or_insert(format!("{place}{name} {cause}"));
            }
            Err(cause) => {
                self.reading
                    .slip
                    .get_or_insert(format!("{place}{name} {cause}"));
                let held = (setting.slot)(&mut self.reading.settings).text();
                return self.warn(format!("{place}{name} {cause}: {held} holds."));
            }
        }
        if self.given.contains(&setting.key) {
            self.warn(format!("{name} is set twice: the last value holds."));
        }
        self.given.push(setting.key);
    }

    fn note_unknown(&mut self, name: &str, may_be_group: bool) {
        let nearest = self.nearest(name, may_be_group);
        let hint = nearest
            .as_ref()
            .map(|nearest| format!(" Did you mean {nearest}?"));
        let warning = format!(
            "Unknown setting {}.{}",
            quote(name),
            hint.unwrap_or_default()
        );
        let guard = nearest
            .and_then(|name| self.find(&name))
            .filter(|setting| self.is_guard(setting));
        self.reading
            .misspelt
            .extend(guard.map(|guard| (guard, warning.clone())));
        self.warn(warning);
    }

    fn is_guard(&self, setting: &Setting) -> bool {
        setting.is_guard() && self.dialect.has(setting.key)
    }

    fn find(&self, name: &str) -> Option<&'static Setting> {
        let name = fold(name);
        SETTINGS
            .iter()
            .find(|known| fold(known.key) == name || fold(&self.dialect.name(known)) == name)
    }

    /// A known name in the wrong group counts as near.
    fn nearest(&self, name: &str, may_be_group: bool) -> Option<String> {
        let leaf = name.rsplit('.').next().unwrap_or(name);
        let group = may_be_group.then(|| ("gather", "gather".to_owned()));
        (SETTINGS.iter())
            .map(|known| (known.leaf(), self.dialect.name(known)))
            .chain(group)
            .min_by_key(|(known_leaf, known)| {
                (difference(known_leaf, leaf), difference(known, name))
            })
            .filter(|(known_leaf, known)| is_near(known_leaf, leaf) || difference(known, name) < 4)
            .map(|(_, known)| known)
    }

    pub fn finish(self) -> Reading {
        let Self {
            dialect,
            mut reading,
            given,
            ..
        } = self;
        let mut defaults = dialect.defaults.clone();
        for setting in SETTINGS.iter().filter(|setting| !dialect.has(setting.key)) {
            let default = (setting.slot)(&mut defaults).text();
            if (setting.slot)(&mut reading.settings).text() != default {
                (setting.slot)(&mut reading.settings)
                    .set(&default)
                    .expect("a setting reads its own text");
                let (name, game) = (dialect.name(setting), &dialect.game);
                reading
                    .warnings
                    .push(format!("{name} has no effect in {game}."));
            }
        }
        if reading.warnings.len() > MOST_WARNINGS {
            let rest = reading.warnings.split_off(MOST_WARNINGS);
            reading
                .warnings
                .push(format!("There are {} more warnings.", rest.len()));
        }
        reading
            .misspelt
            .retain(|(guard, _)| !given.contains(&guard.key));
        reading
    }
}
