//! The Luanti mod's chores.

mod generate;
mod install;
mod play;
mod translated;

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};
use lootstone_games::Game;
use xshell::{Shell, cmd};

use crate::archive::Archive;
use crate::native::Libraries;
use crate::{project, scenarios, tools};
pub use generate::generated;
pub use play::play;

const MOST_BYTES: u64 = 4_000_000;

/// It needs a map wider than Luanti's 62,000 nodes.
const TOO_WIDE: &str = "far-from-the-origin";

/// They damage the settings file as a whole, which the Lua core can't read.
const NEED_THE_SETTINGS_FILE: &[&str] = &["reload"];

/// The games, besides Minetest Game, in which the magnet's scenarios play if `LUANTI_GAMES` holds them.
const OTHER_GAMES: [&str; 2] = ["voxelibre", "mineclonia"];

/// A test or a scenario mostly waits for its server's steps, so many run at once.
const SERVERS_AT_ONCE: usize = 8;

fn folder() -> PathBuf {
    project::root().join("mods/luanti")
}

pub fn test(sh: &Shell, libraries: Libraries) -> Result<()> {
    let bin = install::python_and_linters(sh)?;
    project::step("Luanti: lints", || lint(sh, &bin))?;
    let sh = &install::test_shell(sh, &package(sh, libraries)?)?;
    sh.set_var("LOOTSTONE_COMMAND", install::lootstone_command(sh)?);
    sh.change_dir(folder());
    project::step("Luanti: real servers", || {
        let spread = format!("--numprocesses={SERVERS_AT_ONCE}");
        Ok(cmd!(sh, "{bin}/pytest --quiet -rPfEs --dist=worksteal {spread}").run()?)
    })?;
    project::step("Luanti: scenarios", || {
        let unsupported = [scenarios::NEED_A_TELEPORTER, &[TOO_WIDE]].concat();
        let files = scenarios::all()?;
        play_side_by_side(sh, &bin, &install::VERSIONS, "native", &files, &unsupported)?;
        let unsupported = [&unsupported, NEED_THE_SETTINGS_FILE].concat();
        play_side_by_side(
            sh,
            &bin,
            &install::VERSIONS[..1],
            "lua",
            &files,
            &unsupported,
        )
    })?;
    project::step("Luanti: magnet scenarios in other games", || {
        let games = Vec::from_iter(OTHER_GAMES.into_iter().filter(|game| is_supplied(sh, game)));
        let files = project::files(&project::root().join("scenarios/magnet"), "json")?;
        let unsupported = [NEED_THE_SETTINGS_FILE, &[TOO_WIDE]].concat();
        play_side_by_side(sh, &bin, &games, "lua", &files, &unsupported)
    })
}

/// Says NOT RUN if it is not.
fn is_supplied(sh: &Shell, game: &str) -> bool {
    let games = sh.var_os("LUANTI_GAMES");
    let is_there = games.is_some_and(|games| Path::new(&games).join(game).is_dir());
    if !is_there {
        println!("NOT RUN: LUANTI_GAMES has no folder {game}");
    }
    is_there
}

/// Each of `servers` is an engine's version, or a supplied game.
fn play_side_by_side(
    sh: &Shell,
    bin: &Path,
    servers: &[&str],
    core: &str,
    files: &[PathBuf],
    unsupported: &[&str],
) -> Result<()> {
    let shares = SERVERS_AT_ONCE / servers.len().max(1);
    thread::scope(|scope| {
        let mut plays = Vec::new();
        for server in servers {
            for first in 0..shares {
                let share = Vec::from_iter(files.iter().skip(first).step_by(shares).cloned());
                let game = cmd!(sh, "{bin}/python tests/stand_in.py {server} {core}").into();
                plays.push(scope.spawn(move || {
                    scenarios::play(Game::Luanti, game, &share, unsupported)
                        .with_context(|| format!("on Luanti {server}, with the {core} core"))
                }));
            }
        }
        (plays.into_iter()).try_for_each(|play| play.join().expect("the runner panicked"))
    })
}

fn lint(sh: &Shell, bin: &Path) -> Result<()> {
    tools::debian(sh, &["lua-check"])?;
    let _inside = sh.push_dir(folder());
    let translator = project::root().join("translator");
    cmd!(sh, "luacheck --quiet . {translator}").run()?;
    cmd!(
        sh,
        "{bin}/stylua --check --config-path stylua.toml . {translator}"
    )
    .run()?;
    cmd!(sh, "{bin}/ruff format --check").run()?;
    cmd!(sh, "{bin}/ruff check").run()?;
    Ok(cmd!(sh, "{bin}/mypy").run()?)
}

pub fn bench(sh: &Shell) -> Result<()> {
    let bin = install::python_and_linters(sh)?;
    let sh = &install::test_shell(sh, &package(sh, Libraries::Shipped)?)?;
    Ok(cmd!(sh, "{bin}/python mods/luanti/tests/bench.py").run()?)
}

pub fn dist(sh: &Shell) -> Result<()> {
    package(sh, Libraries::Shipped).map(drop)
}

fn package(sh: &Shell, libraries: Libraries) -> Result<PathBuf> {
    let mut archive = Archive::default();
    archive.add_folder("lootstone/", &folder().join("lootstone"))?;
    let screenshot = project::root().join("docs/images/luanti.png");
    archive.add_file("lootstone/screenshot.png", &screenshot)?;
    archive.add(
        &format!("lootstone/{}", translated::PATH),
        translated::core(sh)?,
    );
    libraries.add(sh, &mut archive, "lootstone/native/", "lootstone/")?;
    let name = format!("lootstone-luanti-{}.zip", project::VERSION);
    archive.write(libraries.path_of(&name), MOST_BYTES)
}
