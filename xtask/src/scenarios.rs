//! Plays the scenarios through a mod.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lootstone::files::Stage;
use lootstone::sandbox::{Remote, Scenario, Unsupported};
use lootstone_games::Game;
use serde_json::json;

use crate::project;

/// The scenarios that no block game can express.
pub const NEED_A_TELEPORTER: &[&str] = &[
    "beside-a-player",
    "cap-keeps-the-best",
    "cubes-and-fixtures",
    "cubes-stay-if-asked",
    "home-drops-stay",
    "late-drops-end-with-the-stage",
    "leaving-cancels",
    "no-ground",
    "no-teleporter",
    "nothing-to-say",
    "one-sweep-per-stage",
    "trigger-boss-only",
    "trigger-charge-only",
];

pub fn all() -> Result<Vec<PathBuf>> {
    project::files(&project::root().join("scenarios"), "json")
}

/// `command` starts a game that speaks the stand-in protocol. `unsupported` names exactly the scenarios that it can't express.
pub fn play(game: Game, command: Command, files: &[PathBuf], unsupported: &[&str]) -> Result<()> {
    // The game may hold its last folder open until it ends.
    let folders = tempfile::tempdir()?;
    let mut remote = Remote::spawn(game.profile(), command)?;
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for (number, file) in files.iter().enumerate() {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let folder = folders.path().join(number.to_string());
        fs::create_dir(&folder)?;
        let is_listed = unsupported.contains(&&*name);
        let faults = match lootstone::sandbox::play(&Scenario::read(file)?, &mut remote, &folder) {
            Err(error) if is_listed && error.is::<Unsupported>() => {
                println!("{name}: not expressible: {}", error.root_cause());
                skipped += 1;
                continue;
            }
            Err(error) => vec![format!("{error:#}")],
            Ok(_) if is_listed => {
                vec!["it is listed as not expressible, but the game played it".into()]
            }
            Ok(checkpoints) => (checkpoints.iter())
                .flat_map(|point| {
                    point
                        .failures
                        .iter()
                        .map(|failure| format!("step {}: {failure}", point.step))
                })
                .collect(),
        };
        faults
            .iter()
            .for_each(|fault| println!("{name}: FAILED: {fault}"));
        *if faults.is_empty() {
            &mut passed
        } else {
            &mut failed
        } += 1;
    }
    println!("scenarios: {passed} passed, {failed} failed, {skipped} skipped");
    ensure!(
        failed == 0 && passed > 0,
        "{failed} scenarios failed, and {passed} passed"
    );
    remote.finish()
}

/// Writes a story in which 20 drops and a cube, from all over a real stage, come to a teleporter on it.
pub fn on_stage(stage: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    const DROPS: usize = 21;
    let ground = Stage::read(stage)?.ground.build()?;
    let places = ground.standing_places();
    let company = |&&place: &&lootstone_core::Point| {
        places
            .iter()
            .filter(|other| other.distance(place) < 25.0)
            .count()
    };
    let teleporter = *places
        .iter()
        .step_by(places.len() / 40 + 1)
        .max_by_key(company)
        .context("the stage is empty")?;
    let far: Vec<_> = places
        .iter()
        .filter(|place| place.distance(teleporter) > 60.0)
        .collect();
    ensure!(far.len() >= DROPS, "{} is too small", stage.display());
    let drop = |id: usize| {
        let is: &[&str] = if id == 0 { &["command_cube"] } else { &[] };
        json!({"id": id + 1, "pos": far[id * far.len() / DROPS], "is": is})
    };
    let story = json!({
        "about": "Every drop of a real stage comes to its teleporter.",
        "ground": std::path::absolute(stage)?,
        "teleporter": teleporter,
        "players": [{"name": "a", "pos": teleporter}],
        "drops": Vec::from_iter((0..DROPS).map(drop)),
        "steps": [
            {"event": "boss_defeated"},
            {"wait": 5000},
            {"expect": {"moved": Vec::from_iter(1..=DROPS), "chat": {"a": DROPS.to_string()}}},
        ],
    });
    let path = folder
        .join(stage.file_prefix().unwrap_or_default())
        .with_extension("json");
    fs::create_dir_all(folder)?;
    fs::write(&path, story.to_string())?;
    Ok(vec![path])
}
