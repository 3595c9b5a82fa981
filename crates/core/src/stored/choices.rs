//! What each player has chosen.

use serde::{Deserialize, Serialize};

use crate::settings::{RADIUS, Settings};
use crate::{Error, Player, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a player's choices")]
pub(crate) struct Choices {
    /// `None` until they first switch it.
    #[serde(skip_serializing_if = "is_default")]
    pub magnet: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub radius: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(skip_serializing_if = "is_default")]
    pub sneak: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ignore: Vec<String>,
    /// If it has entries, nothing else is pulled.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Vec<String>,
    #[serde(skip_serializing_if = "is_default", rename = "hideIcon")]
    pub hide_icon: bool,
    /// Whether the key chord switches the magnet. `None` until they choose.
    #[serde(skip_serializing_if = "is_default")]
    pub chord: Option<bool>,
    /// What a newer release stored here.
    #[serde(skip)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "all or held")]
pub(crate) enum Mode {
    #[default]
    All,
    Held,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The largest radius that this player may choose.
pub(crate) fn widest_radius(settings: &Settings, player: Player) -> f64 {
    match player.is_single() {
        true => RADIUS.1,
        false => settings.radius,
    }
}

impl Choices {
    pub fn reach(&self, settings: &Settings, player: Player) -> f64 {
        let allowed = |own: f64| own.clamp(RADIUS.0, widest_radius(settings, player));
        self.radius.map_or(settings.radius, allowed)
    }

    pub fn has_chord(&self, settings: &Settings) -> bool {
        self.chord.unwrap_or(settings.chord)
    }

    pub fn is_on(&self, settings: &Settings) -> bool {
        self.magnet.unwrap_or(settings.starts_on)
    }

    pub fn check_limits(&self) -> Result<(), Error> {
        limits::check_kinds(&self.ignore).and(limits::check_kinds(&self.only))
    }
}
