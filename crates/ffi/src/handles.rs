//! Opening and closing, and the numbers of players and kinds.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::Arc;

use lootstone::files::{Host, Mutex};
use lootstone_core::{PlayerId, Profile, World};

use crate::constants::*;
use crate::guard::{guarded, known, not_null, read, text, with_server};
use crate::state::{LootstoneServer, LootstoneWorld, WorldState};

/// Compare it with `LOOTSTONE_ABI_VERSION` before any other call.
#[unsafe(no_mangle)]
pub extern "C" fn lootstone_abi_version() -> u32 {
    LOOTSTONE_ABI_VERSION
}

/// What a negative result means. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn lootstone_error_text(error: i32) -> *const c_char {
    let text = match error {
        LOOTSTONE_ERROR_ARGUMENT => c"an argument makes no sense",
        LOOTSTONE_ERROR_ORDER => c"an answer to something that was not asked",
        LOOTSTONE_ERROR_LIMIT => c"more than Lootstone's limit",
        LOOTSTONE_ERROR_PANIC => c"a bug in Lootstone",
        _ => c"no known error",
    };
    text.as_ptr()
}

/// Opens a data folder, which need not exist yet. `profile` is JSON: see docs/new-game.md.
///
/// Null on a bad argument. Then `error`, which has room for `error_size` bytes and may be null, gets the cause.
/// Trouble with files is no failure: open a world and poll it for the warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_open_profile(
    profile: *const c_char,
    folder: *const c_char,
    error: *mut u8,
    error_size: u32,
) -> *mut LootstoneServer {
    let read = || unsafe {
        let read = not_null(folder).and_then(|()| Profile::from_json(&text(profile)?));
        if let (Err(cause), Some(room), false) = (&read, error_size.checked_sub(1), error.is_null())
        {
            let cause = match cause.to_string() {
                unnamed if unnamed.is_empty() => "a null pointer".to_owned(),
                cause => cause,
            };
            let length = cause.floor_char_boundary(room as usize);
            error.copy_from_nonoverlapping(cause.as_ptr(), length);
            error.add(length).write(0);
        }
        read
    };
    let mut server = null_mut();
    guarded(|| {
        let host = Arc::new(Host::open(read()?, Path::new(&*unsafe { text(folder) }?)));
        server = Box::into_raw(Box::new(LootstoneServer { host }));
        Ok(0)
    });
    server
}

/// Saves what is unsaved, and waits up to five seconds for that. 1 if all was saved. After a 0, keep the library loaded.
///
/// Worlds may be closed before or after, but nothing that happens in them afterwards is saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_close(server: *mut LootstoneServer) -> i32 {
    guarded(|| {
        not_null(server)?;
        Ok(unsafe { Box::from_raw(server) }.host.close().into())
    })
}

/// The number, above 0, of the player with this stable id. It lasts until the server closes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_player(
    server: *const LootstoneServer,
    id: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let id = text(id)?;
            Ok(host.change(|server| server.player(&id))?.0 as i32)
        })
    }
}

/// The number, above 0, of the item kind with this name. It lasts until the server closes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_kind(
    server: *const LootstoneServer,
    name: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let name = text(name)?;
            Ok(host.change(|server| server.kind(&name))?.0 as i32)
        })
    }
}

/// Says that the mod can't do a `LOOTSTONE_FEATURE_*`, and why. It is logged once, and operators see it in /magnet status.
///
/// Nothing is pulled or moved that needs a protection that is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_feature_off(
    server: *const LootstoneServer,
    feature: u32,
    cause: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let feature = known(feature)?;
            let cause = text(cause)?;
            if let Some(line) = host.change(|server| server.feature_off(feature, &cause)) {
                host.warn(line);
            }
            Ok(0)
        })
    }
}

/// Adds a line to operators' /magnet status, for trouble that turns no feature off. The first 16 are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_note_trouble(
    server: *const LootstoneServer,
    line: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let line = text(line)?;
            host.change(|server| server.note_trouble(&line));
            Ok(0)
        })
    }
}

/// `LOOTSTONE_NEEDS_*` bits. Only a command or new settings can change them, so they can be cached in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_needs(server: *const LootstoneServer, player: u32) -> i32 {
    unsafe {
        with_server(server, |host| {
            Ok(host.server().needs(PlayerId(player)).bits() as i32)
        })
    }
}

/// `name` is what no-magnet zones refer to. A console opens a world of its own. Null on a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_open_world(
    server: *const LootstoneServer,
    name: *const c_char,
) -> *mut LootstoneWorld {
    let mut world = null_mut();
    guarded(|| {
        let (server, name) = unsafe { (read(server)?, text(name)?) };
        server.host.change(|server| server.note_world(&name));
        let state = Mutex::new(WorldState {
            world: World::new(&name),
            text: CString::default(),
            table: Vec::new(),
        });
        world = Box::into_raw(Box::new(LootstoneWorld {
            host: Arc::clone(&server.host),
            state,
        }));
        Ok(0)
    });
    world
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_close_world(world: *mut LootstoneWorld) {
    guarded(|| {
        not_null(world)?;
        drop(unsafe { Box::from_raw(world) });
        Ok(0)
    });
}
