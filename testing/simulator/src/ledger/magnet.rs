//! What a player has chosen, and so what their magnet may take.

use lootstone_binding::*;

use crate::command::Command;
use crate::facts::{Drop, KINDS, Player, Point, State, covers, cube_distance};
use crate::settings::Settings;

#[derive(Clone, Default)]
pub struct Choices {
    /// `None` until they first switch it.
    switched: Option<bool>,
    radius: Option<f64>,
    held_only: bool,
    pauses_on_sneak: bool,
    ignored: Vec<&'static str>,
    only: &'static [&'static str],
}

/// A magnet at work.
#[derive(Clone, Copy)]
pub struct Magnet {
    pub player: usize,
    pub pos: Point,
    pub radius: f64,
    /// The `LOOTSTONE_CHECK_*` bits that its attempts must carry.
    pub checks: u32,
    filters_out: [bool; KINDS.len()],
}

impl Choices {
    pub fn apply(&mut self, command: Command, settings: &Settings) {
        match command {
            Command::Toggle => self.switched = Some(!self.is_on(settings)),
            Command::Switch(is_on) => self.switched = Some(is_on),
            Command::Radius(own) => {
                self.radius = own
                    .filter(|&own| own <= settings.radius || settings.radius == 64.0)
                    .map(|own| own.clamp(0.5, settings.radius))
            }
            Command::Ignore(entry) => self.ignored.push(entry),
            Command::Unignore(entry) => self.ignored.retain(|&known| known != entry),
            Command::HeldOnly(is_on) => (self.held_only, self.only) = (is_on, &[]),
            Command::Only(entries) => (self.held_only, self.only) = (false, entries),
            Command::Sneak(is_on) => self.pauses_on_sneak = is_on,
            Command::Why
            | Command::Reload
            | Command::Gather(_)
            | Command::AddZone(..)
            | Command::RemoveZone(_) => {}
        }
    }

    pub fn is_on(&self, settings: &Settings) -> bool {
        self.switched.unwrap_or(settings.starts_on)
    }

    pub fn radius(&self, settings: &Settings) -> f64 {
        self.radius.unwrap_or(f64::INFINITY).min(settings.radius)
    }

    fn filters_out(&self, kind: &str) -> bool {
        let covers = |entry: &&str| covers(entry, kind);
        self.ignored.iter().any(covers) || !(self.only.is_empty() || self.only.iter().any(covers))
    }

    /// `None` if it pulls nothing in this world just now.
    pub fn magnet(
        &self,
        settings: &Settings,
        has_machines: bool,
        world: usize,
        index: usize,
        player: &Player,
    ) -> Option<Magnet> {
        let works = self.is_on(settings)
            && player.is_alive_in(world)
            && (player.is_operator
                || !settings.is_closed && (player.may_magnet || !settings.op_only))
            && !(self.pauses_on_sneak && player.state == State::Sneaking);
        works.then(|| Magnet {
            player: index,
            pos: player.pos,
            radius: self.radius(settings),
            checks: u32::from(self.held_only) * LOOTSTONE_CHECK_HELD
                + u32::from(settings.respect_claims) * LOOTSTONE_CHECK_CLAIM
                + u32::from(!settings.through_walls) * LOOTSTONE_CHECK_SIGHT
                + u32::from(has_machines) * LOOTSTONE_CHECK_MACHINE,
            filters_out: KINDS.map(|(name, _)| self.filters_out(name)),
        })
    }
}

impl Magnet {
    /// Why it must leave the drop alone. A drop may lie up to `slack` beyond its reach, for rounding.
    pub fn objection(&self, settings: &Settings, drop: &Drop, slack: f64) -> Option<&'static str> {
        Some(if cube_distance(self.pos, drop.pos) > self.radius + slack {
            "it is out of reach"
        } else if drop.flags != 0 {
            "it is no plain drop"
        } else if self.filters_out[drop.kind] {
            "its kind is filtered out"
        } else if drop.thrower == Some(self.player) && drop.age_ms < settings.throw_grace_ms {
            "they just threw it"
        } else if let Some(grace) = settings.grace(drop, Some(self.player)) {
            grace
        } else {
            return settings.exclusion(drop);
        })
    }
}
