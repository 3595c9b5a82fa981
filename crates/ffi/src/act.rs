//! The steps of one pickup or move.

use lootstone_core::PlayerId;

use crate::guard::{done, known, with_world};
use crate::{LootstoneDrop, LootstoneWorld};

/// Judges the drop of the last attempt or `LOOTSTONE_TASK_PULL` again, as it is `now`. That is null if it is gone. Returns a `LOOTSTONE_VERDICT_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_confirm_attempt(
    world: *const LootstoneWorld,
    now: *const LootstoneDrop,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            Ok(state
                .world
                .confirm_attempt(&host.server(), now.as_ref().map(Into::into))?
                as i32)
        })
    }
}

/// Says how the last attempt or `LOOTSTONE_TASK_PULL` went, with a `LOOTSTONE_OUTCOME_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_report_attempt(
    world: *const LootstoneWorld,
    outcome: u32,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            done(state.world.report_attempt(&host.server(), known(outcome)?))
        })
    }
}

/// Reports `LOOTSTONE_OUTCOME_PARTLY` with the number of items that were taken, for the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_report_part(world: *const LootstoneWorld, taken: u32) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            done(state.world.report_part(&host.server(), taken))
        })
    }
}

/// Answers `LOOTSTONE_TASK_READ_INVENTORY` with any number that changes when the inventory does, such as a hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_inventory(
    world: *const LootstoneWorld,
    player: u32,
    inventory: u32,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            (state.world).give_inventory(&host.server(), PlayerId(player), inventory);
            Ok(0)
        })
    }
}

/// Judges the drop of the last `LOOTSTONE_TASK_MOVE` again, as it is `now`. That is null if it is gone. Returns a `LOOTSTONE_VERDICT_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_confirm_move(
    world: *const LootstoneWorld,
    now: *const LootstoneDrop,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            Ok(state
                .world
                .confirm_move(&host.server(), now.as_ref().map(Into::into))? as i32)
        })
    }
}

/// Says how the last `LOOTSTONE_TASK_MOVE` went, with a `LOOTSTONE_OUTCOME_*`. Without a report, it failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_report_move(world: *const LootstoneWorld, outcome: u32) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            done(state.world.report_move(&host.server(), known(outcome)?))
        })
    }
}
