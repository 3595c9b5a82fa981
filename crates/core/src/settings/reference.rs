//! The settings written out: for a first settings file, the docs, and each game's own menus.

use super::slot::Slot;
use super::table::{SETTINGS, Setting};
use super::typed::fold;
use super::{Dialect, FORMAT_VERSION, Settings, Trigger, json};
use crate::Error;

pub struct Description {
    /// Its path in JSON.
    pub key: &'static str,
    /// What the game's own settings call it.
    pub name: String,
    pub about: &'static str,
    pub default: String,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Switch,
    Number { min: f64, max: f64 },
    Whole { min: u32, max: u32 },
    Choice(&'static [&'static str]),
    Zones,
    Kinds,
    Text,
}

fn settings_of(dialect: &Dialect) -> impl Iterator<Item = &'static Setting> {
    SETTINGS
        .iter()
        .filter(move |setting| dialect.has(setting.key))
}

/// The settings that a game has.
pub fn reference(dialect: &Dialect) -> Vec<Description> {
    let mut defaults = dialect.defaults.clone();
    let describe = |setting: &Setting| {
        let slot = (setting.slot)(&mut defaults);
        let form = match slot {
            Slot::Switch(_) => Form::Switch,
            Slot::Number(_, min, max) => Form::Number { min, max },
            Slot::Whole(_, min, max) => Form::Whole { min, max },
            Slot::Trigger(_) => Form::Choice(&Trigger::NAMES),
            Slot::Zones(_) => Form::Zones,
            Slot::Kinds(_) => Form::Kinds,
            Slot::Language(_) => Form::Text,
        };
        let (key, about) = (setting.key, setting.about);
        Description {
            key,
            name: dialect.name(setting),
            about,
            default: slot.text(),
            form,
        }
    };
    settings_of(dialect).map(describe).collect()
}

/// A whole settings file, in the table's order.
pub fn to_json(dialect: &Dialect, settings: &Settings) -> String {
    let mut settings = settings.clone();
    let (mut magnet, mut gather) = (Vec::new(), Vec::new());
    for setting in settings_of(dialect) {
        let value = match (setting.slot)(&mut settings) {
            slot @ (Slot::Trigger(_) | Slot::Language(_)) => format!("\"{}\"", slot.text()),
            Slot::Kinds(kinds) => serde_json::json!(kinds).to_string(),
            slot => slot.text(),
        };
        let group = if setting.key == setting.leaf() {
            &mut magnet
        } else {
            &mut gather
        };
        group.push(format!("\"{}\": {value}", setting.leaf()));
    }
    let (magnet, gather) = (magnet.join(",\n  "), gather.join(",\n    "));
    format!(
        "{{\n  \"version\": {FORMAT_VERSION},\n  {magnet},\n  \"gather\": {{\n    {gather}\n  }}\n}}\n"
    )
}

/// What a JSON file sets, unchecked, under the game's own names.
pub fn to_pairs(dialect: &Dialect, bytes: &[u8]) -> Result<Vec<(String, String)>, Error> {
    let mut pairs = Vec::new();
    json::visit(bytes, &mut |typed, text, _| {
        let known = SETTINGS
            .iter()
            .find(|setting| fold(setting.key) == fold(typed));
        pairs.push((
            known.map_or(typed.to_owned(), |setting| dialect.name(setting)),
            text.to_owned(),
        ));
        Ok(())
    })?;
    Ok(pairs)
}
