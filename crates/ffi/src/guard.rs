//! Turns null pointers, refusals and panics into error codes.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lootstone::files::{Host, lock};
use lootstone_core::limits::Limit;
use lootstone_core::{Error, World};

use crate::constants::*;
use crate::state::{LootstoneServer, LootstoneWorld, WorldState};
pub(crate) use crate::types::NONSENSE;

pub type Answer = Result<i32, Error>;

fn code(error: Error) -> i32 {
    match error {
        Error::Order => LOOTSTONE_ERROR_ORDER,
        Error::Limit { .. } => LOOTSTONE_ERROR_LIMIT,
        Error::Invalid(_) | Error::Off(_) => LOOTSTONE_ERROR_ARGUMENT,
    }
}

/// The member of one of the core's lists that has this number.
pub fn known<T: TryFrom<N>, N>(number: N) -> Result<T, Error> {
    T::try_from(number).map_err(|_| NONSENSE)
}

pub fn done(result: Result<(), Error>) -> Answer {
    result.map(|()| 0)
}

pub fn guarded(work: impl FnOnce() -> Answer) -> i32 {
    catch_unwind(AssertUnwindSafe(work))
        .map_or(LOOTSTONE_ERROR_PANIC, |answer| answer.unwrap_or_else(code))
}

/// An error code can't say which limit was passed, so the log does.
#[inline(never)]
fn name_the_limit(host: &Host, answer: Answer) -> Answer {
    if let Err(error @ Error::Limit { .. }) = &answer {
        host.warn_once(format!("Lootstone was handed {error}."));
    }
    answer
}

pub unsafe fn with_server(
    server: *const LootstoneServer,
    work: impl FnOnce(&Host) -> Answer,
) -> i32 {
    guarded(|| {
        let host = &unsafe { read(server) }?.host;
        name_the_limit(host, work(host))
    })
}

pub unsafe fn with_world(
    world: *const LootstoneWorld,
    work: impl FnOnce(&Host, &mut WorldState) -> Answer,
) -> i32 {
    guarded(|| {
        let LootstoneWorld { host, state } = unsafe { read(world) }?;
        let mut state = lock(state);
        let answer = catch_unwind(AssertUnwindSafe(|| work(host, &mut state)))
            .unwrap_or_else(|panic| recover(host, &mut state, panic));
        name_the_limit(host, answer)
    })
}

/// The core holds no item, so starting the world afresh loses none.
#[cold]
#[inline(never)]
fn recover(host: &Host, state: &mut WorldState, panic: Box<dyn Any + Send>) -> Answer {
    state.world = World::new(state.world.name());
    let cause = (panic.downcast_ref::<String>().map(String::as_str))
        .or(panic.downcast_ref::<&str>().copied());
    host.warn(format!(
        "Lootstone hit a bug, and carries on. Please report this: {}",
        cause.unwrap_or("a panic")
    ));
    Ok(LOOTSTONE_ERROR_PANIC)
}

/// Does as much after a trap, in the core that is translated into Lua.
#[doc(hidden)]
pub unsafe fn recover_from_trap(world: *const LootstoneWorld) {
    unsafe {
        with_world(world, |host, state| {
            let fresh = World::new(state.world.name());
            // No destructor has run, so a list may hold one thing twice, and is not safe to free.
            std::mem::forget(std::mem::replace(&mut state.world, fresh));
            // A choice that was made just before has yet to be handed to the saver.
            Ok(host.change(|_| 0))
        })
    };
}

/// For the answer to a sweep's question. If it is refused, the sweep's caller is told why.
pub unsafe fn answering(
    world: *const LootstoneWorld,
    work: impl FnOnce(&Host, &mut WorldState) -> Answer,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            work(host, state).inspect_err(|error| {
                if ![NONSENSE, Error::Order].contains(error) {
                    // It fails only if nothing was asked, and then nobody waits for a cause.
                    state.world.fail_task(&error.to_string()).ok();
                }
            })
        })
    }
}

pub unsafe fn read<'a, T>(pointer: *const T) -> Result<&'a T, Error> {
    unsafe { pointer.as_ref() }.ok_or(NONSENSE)
}

/// An empty array may be null. The count is checked before anything is read.
pub unsafe fn array<'a, T>(
    pointer: *const T,
    count: usize,
    limit: Limit,
) -> Result<&'a [T], Error> {
    limit.check(count)?;
    match (count, pointer.is_null()) {
        (0, _) => Ok(&[]),
        (_, true) => Err(NONSENSE),
        (_, false) => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

pub unsafe fn text<'a>(pointer: *const c_char) -> Result<Cow<'a, str>, Error> {
    not_null(pointer)?;
    Ok(unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}

pub fn not_null<T>(pointer: *const T) -> Result<(), Error> {
    if pointer.is_null() {
        Err(NONSENSE)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;
    use std::ptr::null_mut;

    use super::*;
    use crate::*;

    #[test]
    fn a_panic_becomes_an_error_and_a_warning_and_the_world_works_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = CString::new(folder.path().to_str().unwrap()).unwrap();
        unsafe {
            let server = lootstone_open_profile(
                c"{name: 'a', checks: []}".as_ptr(),
                path.as_ptr(),
                null_mut(),
                0,
            );
            let world = lootstone_open_world(server, c"main".as_ptr());
            let answer = with_world(world, |host, _| host.change(|_| panic!("planted")));
            assert_eq!(answer, LOOTSTONE_ERROR_PANIC);
            assert_eq!(
                with_server(server, |_| panic!("planted")),
                LOOTSTONE_ERROR_PANIC
            );

            let mut task = LootstoneTask::default();
            assert_eq!(lootstone_poll(world, &mut task), LOOTSTONE_TASK_WARN);
            assert!(text(task.text).unwrap().contains("planted"));
            let id = lootstone_player(server, c"a".as_ptr()) as u32;
            let player = LootstonePlayer {
                id,
                ..LootstonePlayer::default()
            };
            assert_eq!(lootstone_command(world, &player, c"/magnet".as_ptr()), 1);
            assert_eq!(
                lootstone_look_ups(world, &player, 1, &mut LootstoneArea::default()),
                1
            );
            lootstone_close_world(world);
            assert_eq!(lootstone_close(server), 1);
        }
    }
}
