//! The fourth game: builds it, and plays the session that its page shows.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{project, tools};

const SOURCE: &str = "examples/yard.c";
const PAGE: &str = "docs/new-game.md";
const C_FILES: [&str; 2] = [SOURCE, "testing/probe/bcryptprimitives.c"];
const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wconversion", "-fanalyzer", "-Werror"];

pub fn test(sh: &Shell) -> Result<()> {
    tools::debian(sh, &["clang-format"])?;
    cmd!(sh, "clang-format --dry-run --Werror {C_FILES...}").run()?;
    cmd!(sh, "cargo build --locked --package lootstone-ffi").run()?;
    let (scratch, libraries) = (sh.create_temp_dir()?, project::root().join("target/debug"));
    let (game, data) = (scratch.path().join("yard"), scratch.path().join("data"));
    cmd!(
        sh,
        "cc -std=c11 {WARNINGS...} -Icrates/ffi/include {SOURCE} -L{libraries} -llootstone_native -o {game}"
    )
    .run()?;

    let page = sh.read_file(PAGE)?;
    let shown = (page.split("```text\n").nth(1))
        .and_then(|rest| rest.split_once("\n```"))
        .context("the page shows no session")?
        .0;
    let typed = shown.lines().filter_map(|line| line.strip_prefix("> "));
    let played = cmd!(sh, "{game} {data} radius=2")
        .env("LD_LIBRARY_PATH", &libraries)
        .stdin(Vec::from_iter(typed).join("\n"))
        .read()?;
    ensure!(played == shown, "{PAGE} should show this:\n{played}");
    Ok(())
}
