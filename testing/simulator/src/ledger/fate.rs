//! What the rules make of one drop in a sweep.

use lootstone_binding::*;

use super::failures::Failures;
use super::roster::Roster;
use super::stage::Request;
use crate::facts::Drop;
use crate::settings::Settings;

pub const IN_THE_AIR: u32 = LOOTSTONE_DROP_IN_FLIGHT | LOOTSTONE_DROP_LANDING;
const NOT_LOOT: u32 =
    IN_THE_AIR | LOOTSTONE_DROP_FIXTURE | LOOTSTONE_DROP_PROP | LOOTSTONE_DROP_NOT_COLLECTABLE;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It is no loot, or is not this sweep's to consider.
    Apart,
    /// The rules keep it where it is.
    Kept,
    Waiting,
    /// The game did not move it.
    Stuck,
    /// It had ceased to be loot when its turn came.
    Changed,
    Gone,
    Moved,
}

pub fn is_loot(settings: &Settings, drop: &Drop) -> bool {
    let is_cube = drop.flags & LOOTSTONE_DROP_COMMAND_CUBE != 0;
    drop.flags & NOT_LOOT == 0 && (!is_cube || settings.command_cubes)
}

/// Why a sweep must leave this piece of loot where it is.
pub fn why_not_swept(
    settings: &Settings,
    roster: &Roster,
    failures: &Failures,
    request: Request,
    drop: &Drop,
) -> Option<&'static str> {
    let is_anothers_throw = drop.thrower.is_some() && drop.thrower != request.player;
    if drop.flags & (LOOTSTONE_DROP_NO_MAGNET | LOOTSTONE_DROP_OPEN) != 0 {
        Some("it is no plain drop")
    } else if request.is_typed && is_anothers_throw && drop.age_ms < settings.throw_grace_ms {
        Some("another player just threw it")
    } else if roster.is_beside_another(drop.pos, request.player) {
        Some("it lies beside another player")
    } else {
        (settings.exclusion(drop))
            .or_else(|| failures.objection(drop))
            .or_else(|| settings.grace(drop, request.player))
    }
}

/// What the rules make of a drop that a sweep considers.
pub fn fate(
    settings: &Settings,
    roster: &Roster,
    failures: &Failures,
    request: Request,
    drop: &Drop,
) -> Fate {
    if !is_loot(settings, drop) {
        Fate::Apart
    } else if why_not_swept(settings, roster, failures, request, drop).is_some() {
        Fate::Kept
    } else {
        Fate::Waiting
    }
}
