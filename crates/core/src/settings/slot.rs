//! One setting's value, from text and back.

use super::typed::{fold, number_from_text, quote, switch_from_text};
use super::{Trigger, Zone, zones};
use crate::base::limits;

/// Where a setting's value lives, and what it may be.
pub enum Slot<'a> {
    Switch(&'a mut bool),
    Number(&'a mut f64, f64, f64),
    Whole(&'a mut u32, u32, u32),
    Trigger(&'a mut Trigger),
    Zones(&'a mut Vec<Zone>),
    Kinds(&'a mut Vec<String>),
    Language(&'a mut String),
}

impl Slot<'_> {
    /// Takes a typed value, and returns its warnings or why it can't be read. Each text follows the setting's name.
    pub fn set(self, text: &str) -> Result<Vec<String>, String> {
        let text = text.trim();
        let (typed, held, min, max) = match self {
            Self::Number(slot, min, max) => {
                let typed = number_from_text(text)?;
                *slot = typed.clamp(min, max);
                (typed, *slot, min, max)
            }
            Self::Whole(slot, min, max) => {
                let typed = number_from_text(text)?;
                *slot = (typed.round() as u32).clamp(min, max);
                (typed, f64::from(*slot), f64::from(min), f64::from(max))
            }
            Self::Switch(slot) => {
                *slot = switch_from_text(text)?;
                return Ok(Vec::new());
            }
            Self::Trigger(slot) => {
                let index = Trigger::NAMES
                    .iter()
                    .position(|name| fold(name) == fold(text));
                let names = Trigger::NAMES.join(", ");
                *slot = Trigger::ALL
                    [index.ok_or(format!("must be one of {names}, not {}", quote(text)))?];
                return Ok(Vec::new());
            }
            Self::Language(slot) => {
                let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
                if text.is_empty() || text.len() > 35 || !text.chars().all(is_allowed) {
                    return Err(format!(
                        "must be a code such as de or pt-BR, not {}",
                        quote(text)
                    ));
                }
                *slot = text.to_owned();
                return Ok(Vec::new());
            }
            Self::Kinds(slot) => {
                *slot = kinds_from_text(text)?;
                return Ok(Vec::new());
            }
            Self::Zones(slot) => {
                return zones::read(text, slot);
            }
        };
        let rule = if (min..=max).contains(&typed) {
            "whole numbers".into()
        } else {
            format!("{min} to {max}")
        };
        let warning = format!("is {}, but allows {rule}: {held} holds.", quote(text));
        Ok(Vec::from_iter((typed != held).then_some(warning)))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Switch(value) => value.to_string(),
            Self::Number(value, ..) => value.to_string(),
            Self::Whole(value, ..) => value.to_string(),
            Self::Trigger(value) => Trigger::NAMES[**value as usize].to_owned(),
            Self::Kinds(kinds) if kinds.is_empty() => String::new(),
            Self::Kinds(kinds) => serde_json::json!(kinds).to_string(),
            Self::Language(code) => code.to_string(),
            Self::Zones(zones) => serde_json::to_string(zones).expect("the keys are strings"),
        }
    }
}

/// A JSON list, or words parted by commas as a player would type them.
fn kinds_from_text(text: &str) -> Result<Vec<String>, String> {
    let kinds: Vec<String> = match text.starts_with(['[', '{']) {
        true => {
            crate::json::read(text).map_err(|error| format!("must be a list of names ({error})"))?
        }
        false => (text
            .split([',', '，', '、', '\n'])
            .map(|word| word.trim().trim_matches('"').to_owned()))
        .collect(),
    };
    let kinds = kinds.iter().map(|kind| kind.trim().to_owned());
    let kinds = Vec::from_iter(kinds.filter(|kind| !kind.is_empty()));
    limits::check_kinds(&kinds).map_err(|error| format!("has {error}"))?;
    Ok(kinds)
}
