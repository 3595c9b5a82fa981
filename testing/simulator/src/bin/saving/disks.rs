//! A disk that takes no file costs one warning, and the save is retried. Mounts are used because root ignores permissions.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lootstone_binding::*;

use crate::{Game, players_file, saved};

/// Long enough for a retry to fail as well.
const OUTAGE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(60);

type Change = fn(&Path) -> Result<()>;

fn mount(options: &str, folder: &Path) -> Result<()> {
    let mut command = Command::new("mount");
    let status = command
        .args(["-t", "tmpfs", "-o", options, "tmpfs"])
        .arg(folder)
        .status()?;
    ensure!(status.success(), "can't mount with {options}");
    Ok(())
}

fn fill(folder: &Path) -> Result<()> {
    let filled = io::copy(
        &mut io::repeat(1),
        &mut File::create(folder.join("ballast"))?,
    );
    ensure!(
        filled.is_err_and(|error| error.kind() == ErrorKind::StorageFull),
        "the disk is not full"
    );
    Ok(())
}

pub fn run() -> Result<()> {
    let troubles: [(&str, Change, Change); 2] = [
        ("No space left", fill, |folder| {
            Ok(fs::remove_file(folder.join("ballast"))?)
        }),
        (
            "Read-only",
            |folder| mount("remount,ro", folder),
            |folder| mount("remount,rw", folder),
        ),
    ];
    for (cause, spoil, mend) in troubles {
        let folder = tempfile::tempdir()?;
        mount("size=64k", folder.path())?;
        let result = outage(folder.path(), cause, spoil, mend);
        Command::new("umount").arg(folder.path()).status()?;
        println!(
            "One warning, and saved on a retry: {}",
            result.context(cause)?
        );
    }
    Ok(())
}

fn warnings(tasks: Vec<Task>) -> Vec<String> {
    let warnings = tasks
        .into_iter()
        .filter(|task| task.kind == LOOTSTONE_TASK_WARN);
    warnings.map(|task| task.text).collect()
}

/// Returns the warning.
fn outage(folder: &Path, cause: &str, spoil: Change, mend: Change) -> Result<String> {
    let mut game = Game::open(folder)?;
    game.say("/magnet sneak on")?;
    let old = fs::read(players_file(folder))?;

    spoil(folder)?;
    let mut tasks = game.say("/magnet on")?;
    tasks.extend(game.say("/magnet radius 3")?);
    sleep(OUTAGE);
    tasks.extend(game.tasks()?);
    let mut warned = warnings(tasks);
    ensure!(
        matches!(&warned[..], [only] if only.contains(cause)),
        "the warnings are {warned:?}"
    );
    ensure!(
        fs::read(players_file(folder))? == old,
        "the old file is damaged"
    );
    pull_a_drop(&game)?;

    mend(folder)?;
    let mended_at = Instant::now();
    while saved(folder)?["players"]["ann"]["radius"] != 3.0 {
        ensure!(mended_at.elapsed() < PATIENCE, "the save is not retried");
        sleep(Duration::from_millis(50));
    }
    ensure!(
        warnings(game.say("/magnet radius 2")?).is_empty(),
        "it still warns"
    );

    spoil(folder)?;
    ensure!(
        warnings(game.say("/magnet off")?) == warned,
        "a second outage gets no warning of its own"
    );
    ensure!(!game.server.close(), "closing claims that all was saved");
    Ok(warned.remove(0))
}

fn pull_a_drop(game: &Game) -> Result<()> {
    game.world.look_ups(&[game.ann])?;
    game.world.offer(&[LootstoneDrop::default()])?;
    game.world
        .next_attempt()?
        .context("the magnet has stopped")?;
    Ok(())
}
