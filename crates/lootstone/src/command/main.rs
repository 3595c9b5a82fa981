//! The `lootstone` command.

mod demo;
mod demo_stage;
mod gather;
mod picture;
mod report;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use lootstone_core::one_line;

const BAD_INPUT: u8 = 2;

/// Loot comes to the player, and none is ever lost, doubled or stranded.
///
/// With no command, it plays a built-in stage, and draws it in lootstone-demo.svg.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  lootstone
  lootstone run scenarios/magnet/two-magnets.json
  lootstone gather --stage sweep-1.json.gz --centre -40,12.5,8 --drops 60 --picture ring.svg

Exit status: 0 if all went well, 1 if an expectation failed, 2 on bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Plan a sweep on a stage: where would its drops land?
    Gather(gather::Arguments),
    /// Play a scenario in the sandbox, and check its expectations
    Run(run::Arguments),
}

fn execute(command: Option<Command>) -> Result<ExitCode> {
    let report = match command {
        None => demo::play()?,
        Some(Command::Gather(arguments)) => gather::plan(&arguments)?,
        Some(Command::Run(arguments)) => run::play(&arguments)?,
    };
    match report.print() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(u8::from(report.has_failed).into()),
    }
}

fn main() -> ExitCode {
    execute(Arguments::parse().command).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {}", one_line(&format!("{error:#}")));
        BAD_INPUT.into()
    })
}
