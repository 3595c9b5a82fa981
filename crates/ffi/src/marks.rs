//! Which drops a game may merge, and which marks the merged stack has.

use lootstone_core::{Marks, MergeState};

use crate::guard::{guarded, read, with_server};
use crate::{LootstoneDrop, LootstoneServer};

/// The `LOOTSTONE_MARK_*` bits of the marks that `survivor` takes over from a drop that it has absorbed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_inherited_marks(
    survivor: *const LootstoneDrop,
    absorbed: *const LootstoneDrop,
) -> i32 {
    guarded(|| unsafe {
        Ok(Marks::inherited(&read(survivor)?.into(), &read(absorbed)?.into()).bits() as i32)
    })
}

/// 1 if the game may merge two drops, by their flags and marks, or 0 if not. `state` has `LOOTSTONE_MERGE_*` bits.
///
/// Two drops without marks need no call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_may_merge(
    server: *const LootstoneServer,
    a: *const LootstoneDrop,
    b: *const LootstoneDrop,
    state: u32,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let state = MergeState::from_bits_truncate(state);
            Ok(host
                .server()
                .may_merge(&read(a)?.into(), &read(b)?.into(), state)
                .into())
        })
    }
}
