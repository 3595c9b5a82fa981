//! What players read and see: names, languages, the list of commands, the screen and the icon.

use std::ffi::c_char;

use lootstone_core::{ItemFact, PlayerFact, PlayerId, World};

use crate::constants::*;
use crate::guard::{NONSENSE, done, read, text, with_server, with_world};
use crate::{LootstonePlayer, LootstoneServer, LootstoneWorld};

/// Tells a `LOOTSTONE_FACT_*` about a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_describe_player(
    server: *const LootstoneServer,
    player: u32,
    fact: u32,
    value: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let value = text(value)?;
            let fact = match fact {
                LOOTSTONE_FACT_NAME => PlayerFact::Name(&value),
                LOOTSTONE_FACT_LANGUAGE => PlayerFact::Language(&value),
                LOOTSTONE_FACT_HAND => PlayerFact::Hand(&value),
                _ => return Err(NONSENSE),
            };
            done(host.change(|server| server.describe_player(PlayerId(player), fact)))
        })
    }
}

/// Says that a player has joined, after their name and language. Poll afterwards: an operator is told of a file to mend.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_greet(
    world: *const LootstoneWorld,
    player: *const LootstonePlayer,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            state.world.greet(&host.server(), read(player)?.into());
            Ok(0)
        })
    }
}

/// Tells a `LOOTSTONE_ITEM_*` about the kind with this name. `language` is that of a name, and is otherwise not read.
///
/// Once one kind is described, players' filters take only described ones. So describe them all, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_describe_item(
    server: *const LootstoneServer,
    kind: *const c_char,
    fact: u32,
    value: *const c_char,
    language: *const c_char,
) -> i32 {
    unsafe {
        with_server(server, |host| {
            let (kind, value) = (text(kind)?, text(value)?);
            let fact = match fact {
                LOOTSTONE_ITEM_NAME => ItemFact::Name(&value, &text(language)?),
                LOOTSTONE_ITEM_ALIAS => ItemFact::Alias(&value),
                LOOTSTONE_ITEM_GROUP => ItemFact::Group(&value),
                _ => return Err(NONSENSE),
            };
            done(host.change(|server| server.describe_item(&kind, fact)))
        })
    }
}

/// Makes a table of the commands: a command, a verb or nothing, its arguments, and what it is for. Returns the number of rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_list_commands(world: *const LootstoneWorld) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            state.show(World::usages(&host.server()).into_iter().map(|usage| {
                [usage.command, usage.verb, usage.arguments, &usage.about].map(str::to_owned)
            }))
        })
    }
}

/// Makes a table of the names and values on a player's screen. Returns the number of rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_list_screen(
    world: *const LootstoneWorld,
    player: *const LootstonePlayer,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let rows = host.server().screen(read(player)?.into());
            state.show((rows.into_iter()).map(|(name, value)| [name.to_owned(), value]))
        })
    }
}

/// The `LOOTSTONE_SIGN_*` that this player's icon shows, as of the last magnet pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_sign(world: *const LootstoneWorld, player: u32) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            Ok(state.world.sign(&host.server(), PlayerId(player)) as i32)
        })
    }
}
