//! `lootstone run`

use std::path::PathBuf;

use anyhow::{Context, Result};
use lootstone::sandbox::{Checkpoint, Sandbox, Scenario};
use serde_json::json;

use crate::picture;
use crate::report::Report;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lootstone run scenarios/magnet/two-magnets.json
  lootstone run scenarios/gather/cubes-and-fixtures.json --picture story.svg")]
pub struct Arguments {
    /// The scenario, as JSON
    file: PathBuf,
    /// Print the world at each `expect`, as JSON
    #[arg(long)]
    json: bool,
    /// Draw the world as it is at the end, as SVG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

pub fn play(arguments: &Arguments) -> Result<Report> {
    let scenario = Scenario::read(&arguments.file)?;
    let folder = tempfile::tempdir().context("can't make a temporary folder")?;
    let mut sandbox = Sandbox::default();
    let checkpoints = lootstone::sandbox::play(&scenario, &mut sandbox, folder.path())
        .with_context(|| arguments.file.display().to_string())?;
    if let Some(path) = &arguments.picture {
        let title = arguments
            .file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        picture::write(path, &title, &scenario.about, &sandbox.scene()?)?;
    }

    let failed = checkpoints
        .iter()
        .filter(|checkpoint| !checkpoint.failures.is_empty())
        .count();
    let notes = sandbox
        .warnings()
        .iter()
        .map(|warning| format!("The game's log: {warning}"))
        .collect();
    let mut report = Report {
        notes,
        has_failed: failed > 0,
        ..Report::default()
    };
    if arguments.json {
        let snapshots: Vec<_> = checkpoints
            .iter()
            .map(|checkpoint| &checkpoint.snapshot)
            .collect();
        report
            .output
            .push(json!({ "snapshots": snapshots }).to_string());
        report
            .notes
            .extend(checkpoints.iter().flat_map(failure_lines));
        return Ok(report);
    }
    if !scenario.about.is_empty() {
        report.say(&scenario.about);
    }
    for checkpoint in &checkpoints {
        for (name, lines) in &checkpoint.snapshot.chat {
            lines
                .iter()
                .for_each(|line| report.say(format!("  to {name}: {line}")));
        }
        if checkpoint.failures.is_empty() {
            report.say(format!("ok      step {}", checkpoint.step));
        }
        failure_lines(checkpoint).for_each(|line| report.say(line));
    }
    report.say(format!(
        "{} of {} expectations hold.",
        checkpoints.len() - failed,
        checkpoints.len()
    ));
    arguments
        .picture
        .iter()
        .for_each(|path| report.say(format!("Picture: {}", path.display())));
    Ok(report)
}

fn failure_lines(checkpoint: &Checkpoint) -> impl Iterator<Item = String> {
    checkpoint
        .failures
        .iter()
        .map(|failure| format!("FAILED  step {}: {failure}", checkpoint.step))
}
