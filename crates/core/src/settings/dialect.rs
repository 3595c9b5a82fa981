//! How one game's settings differ from another's.

use serde::Deserialize;

use super::Settings;
use super::table::{SETTINGS, Setting};

#[derive(Clone, Debug)]
pub struct Dialect {
    /// The game's name, for warnings.
    pub game: String,
    pub defaults: Settings,
    /// The keys of the settings about things that the game does not have.
    pub lacks: Vec<&'static str>,
    pub naming: Naming,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Naming {
    /// `gather.maxDrops`
    #[default]
    Json,
    /// `General.MaxDrops`, written as `MaxDrops = 60` under `[General]`.
    Sections,
    /// `lootstone.gather.max_drops`, in a file that holds other programs' settings too.
    Prefixed,
}

impl Dialect {
    pub fn named(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            defaults: Settings::default(),
            lacks: Vec::new(),
            naming: Naming::Json,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        !self.lacks.contains(&key)
    }

    /// What the game's own settings call the setting with this key.
    pub(crate) fn name_of(&self, key: &str) -> String {
        let setting = SETTINGS.iter().find(|setting| setting.key == key);
        setting.map_or_else(|| key.to_owned(), |setting| self.name(setting))
    }

    /// What the game's own settings call it.
    pub(super) fn name(&self, setting: &Setting) -> String {
        match self.naming {
            Naming::Json => setting.key.to_owned(),
            Naming::Sections => {
                let (initial, rest) = setting.leaf().split_at(1);
                format!("{}.{}{rest}", setting.section, initial.to_uppercase())
            }
            Naming::Prefixed => (setting.key.chars()).fold("lootstone.".into(), |mut name, c| {
                name.extend(c.is_uppercase().then_some('_'));
                name.push(c.to_ascii_lowercase());
                name
            }),
        }
    }
}
