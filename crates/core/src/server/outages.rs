//! The features that are off, and what stops with them.

use std::collections::BTreeMap;

use crate::Feature;
use crate::settings::Settings;
use crate::stored::choices::{Choices, Mode};
use crate::text::message::{Message, say};

impl Feature {
    fn name(self) -> Message {
        match self {
            Self::Magnet => say("feature.magnet"),
            Self::Gather => say("feature.gather"),
            Self::Sight => say("feature.sight"),
            Self::Claims => say("feature.claims"),
            Self::Grace => say("feature.grace"),
            Self::Sneak => say("feature.sneak"),
            Self::Held => say("feature.held"),
            Self::Effects => say("feature.effects"),
            Self::Earnings => say("feature.earnings"),
        }
    }

    /// Whether the owner has asked for this protection. What can't be checked is not done.
    fn protects_all(self, settings: &Settings) -> bool {
        match self {
            Self::Claims => settings.respect_claims,
            Self::Grace => settings.death_grace_ms > 0 || settings.owner_grace_ms > 0,
            Self::Earnings => settings.owner_grace_ms > 0,
            _ => false,
        }
    }
}

/// The features that are off, each with its cause.
#[derive(Clone, Default)]
pub(crate) struct Outages(pub BTreeMap<Feature, String>);

impl Outages {
    /// The outage that keeps this player's magnet from pulling.
    pub fn stopping_magnet(&self, settings: &Settings, choices: &Choices) -> Option<Feature> {
        self.0.keys().copied().find(|&feature| match feature {
            Feature::Magnet => true,
            Feature::Sight => !settings.through_walls,
            Feature::Held => choices.mode == Mode::Held,
            other => other.protects_all(settings),
        })
    }

    /// The outage that stops a sweep. One that `is_privileged` needs no line of sight.
    pub fn stopping_gather(&self, settings: &Settings, is_privileged: bool) -> Option<Feature> {
        self.0.keys().copied().find(|&feature| match feature {
            Feature::Gather => true,
            Feature::Sight => !settings.through_walls && !is_privileged,
            other => other.protects_all(settings),
        })
    }

    pub fn line(&self, feature: Feature) -> Message {
        let cause = self.0.get(&feature).map_or("", String::as_str);
        (say("outage").with("feature", feature.name())).with("cause", cause.trim_end_matches('.'))
    }
}
