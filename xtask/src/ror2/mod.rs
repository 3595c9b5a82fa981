//! The Risk of Rain 2 mod: built by the .NET SDK, and run by Mono against a stand-in for the game.

mod dotnet;
mod generate;
mod package;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use lootstone_games::Game;
use xshell::{Shell, cmd};

use crate::native::Libraries;
use crate::project::{self, step};
use crate::scenarios;
use dotnet::Dotnet;
pub use generate::generated;

/// The scenarios that this game can't express.
const UNSUPPORTED: &[&str] = &[
    "claims-and-vetoes",
    "claims-and-walls-off",
    "death-drops-wait",
    "death-grace",
    "far-from-the-origin",
    "full-inventory",
    "gather-fills-the-inventory",
    "gather-on-demand",
    "own-throw",
    "reach-setting",
    "sneak-pause",
    "throw-grace-setting",
    "throw-outlasts-a-restart",
    "throw-stays",
    "two-magnets",
    "walls-hold-a-sweep",
    "worlds-are-apart",
    "zones-claims-walls",
];

pub fn test(sh: &Shell, libraries: Libraries) -> Result<()> {
    let dotnet = Dotnet::install(sh)?;
    step("C# build", || dotnet.build("Lootstone.sln"))?;
    step("dotnet format", || dotnet.check_format())?;
    let game = sh.create_temp_dir()?;
    let stand_in = set_up_stand_in(sh, game.path(), libraries)?;
    step("NUnit", || {
        cmd!(sh, "cargo build --quiet --package lootstone").run()?;
        cmd!(sh, "nunit-console -nologo -noshadow -noresult {stand_in}")
            // Cargo's would offer Mono a native library in the test that takes ours away.
            .env_remove("LD_LIBRARY_PATH")
            .env(
                "SCENE_HASH",
                sh.read_file("testing/probe/scene.hash")?.trim(),
            )
            .env("LOOTSTONE", project::root().join("target/debug/lootstone"))
            .run()?;
        Ok(())
    })?;
    step("scenarios", || {
        let mut files = scenarios::all()?;
        let stories = sh.create_temp_dir()?;
        for stage in project::real_stages()? {
            files.extend(scenarios::on_stage(&stage, stories.path())?);
        }
        let mut command = Command::new("mono");
        command.arg("--debug").arg(&stand_in).arg("scenarios");
        scenarios::play(Game::RiskOfRain2, command, &files, UNSUPPORTED)
    })?;
    if libraries == Libraries::ThisMachines {
        println!(
            "NOT RUN: the package needs the Windows library. Add the part `native` to check it."
        );
        return Ok(());
    }
    step("Thunderstore package", || {
        package::check(&package::write(sh)?)
    })
}

pub fn bench(sh: &Shell) -> Result<()> {
    Dotnet::install(sh)?.build("tests")?;
    let game = sh.create_temp_dir()?;
    let stand_in = set_up_stand_in(sh, game.path(), Libraries::Shipped)?;
    let stages = project::real_stages()?;
    Ok(cmd!(sh, "mono {stand_in} bench {stages...}")
        .quiet()
        .run()?)
}

pub fn dist(sh: &Shell) -> Result<()> {
    Dotnet::install(sh)?.build("plugin")?;
    package::write(sh).map(drop)
}

pub fn check_game(sh: &Shell, managed: &Path) -> Result<()> {
    let dotnet = Dotnet::install(sh)?;
    dotnet.build("plugin")?;
    dotnet.build("check-game")?;
    let (checker, plugin) = (dotnet::output("CheckGame"), dotnet::output("Lootstone"));
    Ok(cmd!(sh, "mono {checker} {plugin} {managed}")
        .quiet()
        .run()?)
}

/// Puts the built stand-in in `folder` with this machine's native library, and returns its program.
fn set_up_stand_in(sh: &Shell, folder: &Path, libraries: Libraries) -> Result<PathBuf> {
    let program = dotnet::output("Lootstone.Tests");
    for file in sh.read_dir(program.with_file_name(""))? {
        sh.copy_file(file, folder)?;
    }
    sh.copy_file(libraries.own(sh)?, folder)?;
    Ok(folder.join("Lootstone.Tests.dll"))
}
