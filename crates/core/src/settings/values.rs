//! The settings that the rules work with, and their defaults.

use super::Zone;

pub(crate) const RADIUS: (f64, f64) = (0.5, 64.0);
pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub radius: f64,
    pub op_only: bool,
    pub interval_ms: u32,
    pub through_walls: bool,
    pub respect_claims: bool,
    pub throw_grace_ms: u32,
    pub death_grace_ms: u32,
    pub no_magnet_zones: Vec<Zone>,
    pub ignore: Vec<String>,
    pub max_pickups_per_tick: u32,
    pub throws_stay: bool,
    pub owner_grace_ms: u32,
    pub starts_on: bool,
    pub greet: bool,
    pub chord: bool,
    pub language: String,
    pub gather: GatherSettings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GatherSettings {
    pub trigger: Trigger,
    pub delay: f64,
    pub command_cubes: bool,
    pub announce: bool,
    pub max_drops: u32,
    pub ring: Ring,
    pub op_only: bool,
    pub reach: f64,
    pub late_drops: bool,
    pub export_stages: bool,
    pub cooldown: f64,
    pub pile_rest: bool,
    pub share_ring: bool,
    pub on_exit: bool,
    pub resend_drops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub distance: f64,
    pub spacing: f64,
    pub ring_spacing: f64,
    pub height_offset: f64,
    pub max_snap_distance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    BossDefeated,
    TeleporterCharged,
    Either,
}

impl Trigger {
    pub(super) const ALL: [Self; 3] = [Self::BossDefeated, Self::TeleporterCharged, Self::Either];
    pub(super) const NAMES: [&str; 3] = ["BossDefeated", "TeleporterCharged", "Either"];
}

impl Ring {
    /// The search gives up after this many rings.
    pub const COUNT: usize = 16;

    pub fn radius(&self, index: usize) -> f64 {
        self.distance + index as f64 * self.ring_spacing
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 5.0,
            op_only: false,
            interval_ms: 100,
            through_walls: true,
            respect_claims: true,
            throw_grace_ms: 2000,
            death_grace_ms: 300_000,
            no_magnet_zones: Vec::new(),
            ignore: Vec::new(),
            max_pickups_per_tick: 64,
            throws_stay: false,
            owner_grace_ms: 0,
            starts_on: false,
            greet: false,
            chord: true,
            language: "en".to_owned(),
            gather: GatherSettings {
                trigger: Trigger::Either,
                delay: 3.0,
                command_cubes: true,
                announce: true,
                max_drops: 60,
                ring: Ring {
                    distance: 15.0,
                    spacing: 3.0,
                    ring_spacing: 4.0,
                    height_offset: 1.0,
                    max_snap_distance: 6.0,
                },
                op_only: true,
                reach: 64.0,
                late_drops: false,
                export_stages: false,
                cooldown: 10.0,
                pile_rest: false,
                share_ring: false,
                on_exit: false,
                resend_drops: false,
            },
        }
    }
}
