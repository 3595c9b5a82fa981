//! Settings going in.

use std::ffi::c_char;
use std::path::Path;

use lootstone::files::with_settings_file;
use lootstone_core::limits;
use lootstone_core::{Error, SettingsSource};

use crate::LootstoneWorld;
use crate::guard::{array, text, with_world};

/// Reads the settings from a file of `name = value` lines. It may also be called unasked. Poll for the warnings.
///
/// If the file is missing, the defaults hold, unless it was there before: then the running settings stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_settings_file(
    world: *const LootstoneWorld,
    path: *const c_char,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            host.read_settings(&mut state.world, Path::new(&*text(path)?));
            Ok(0)
        })
    }
}

/// Makes a table of the names and values in such a file, without applying them. Returns the number of rows.
///
/// On an error, `lootstone_give_settings_file` would tell the owner the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_list_settings_file(
    world: *const LootstoneWorld,
    path: *const c_char,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let pairs = with_settings_file(Path::new(&*text(path)?), |source| {
                host.change(|server| server.settings_in(source))
            })?;
            state.show(pairs.into_iter().map(<[String; 2]>::from))
        })
    }
}

/// Takes the settings as they were typed, under the game's own names. It may also be called unasked. Poll for the warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_settings(
    world: *const LootstoneWorld,
    names: *const *const c_char,
    values: *const *const c_char,
    count: u32,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let texts = |texts| -> Result<Vec<_>, Error> {
                array(texts, count as usize, limits::SETTINGS_BYTES)?
                    .iter()
                    .map(|&pointer| text(pointer))
                    .collect()
            };
            let (names, values) = (texts(names)?, texts(values)?);
            let pairs: Vec<(&str, &str)> = names
                .iter()
                .zip(&values)
                .map(|(name, value)| (&**name, &**value))
                .collect();
            host.change(|server| {
                state
                    .world
                    .give_settings(server, SettingsSource::Pairs(&pairs))
            });
            Ok(0)
        })
    }
}
