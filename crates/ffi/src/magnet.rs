//! The calls of a magnet pass.

use lootstone_core::limits;

use crate::guard::{array, done, not_null, with_world};
use crate::{LootstoneArea, LootstoneAttempt, LootstoneDrop, LootstonePlayer, LootstoneWorld};

/// Starts a magnet pass. Returns how many boxes it wrote to `areas`, which has room for `count`.
///
/// `players` are those in this world who have `LOOTSTONE_NEEDS_PASS`. With no box to search, the pass is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_look_ups(
    world: *const LootstoneWorld,
    players: *const LootstonePlayer,
    count: u32,
    areas: *mut LootstoneArea,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let players = array(players, count as usize, limits::MAGNETS)?;
            if count > 0 {
                not_null(areas)?;
            }
            let due = state
                .world
                .look_ups(&host.server(), players.iter().map(Into::into))?;
            for (index, &area) in due.iter().take(players.len()).enumerate() {
                areas.add(index).write(area.into());
            }
            Ok(due.len() as i32)
        })
    }
}

/// Takes all that the look-ups found, in one batch, even if it is empty. Repeats, and drops outside the boxes, do no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_offer(
    world: *const LootstoneWorld,
    drops: *const LootstoneDrop,
    count: u32,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let drops = array(drops, count as usize, limits::OFFERS)?;
            done(
                state
                    .world
                    .offer(&host.server(), drops.iter().map(Into::into)),
            )
        })
    }
}

/// 1 if it wrote a pickup to try, or 0 if the pass is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_next_attempt(
    world: *const LootstoneWorld,
    attempt: *mut LootstoneAttempt,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            not_null(attempt)?;
            let Some(next) = state.world.next_attempt(&host.server()) else {
                return Ok(0);
            };
            attempt.write(LootstoneAttempt {
                drop: next.drop,
                player: next.player.0,
                checks: next.checks.bits(),
            });
            Ok(1)
        })
    }
}
