//! `cargo xtask`: every chore of the project.

mod archive;
mod checksums;
mod example;
mod generated;
mod hytale;
mod lanes;
mod luanti;
mod native;
mod numbers;
mod project;
mod reliability;
mod ror2;
mod rust;
mod scenarios;
mod tools;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Parser, ValueEnum};
use xshell::Shell;

use native::Libraries;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Run every lint and test, installing the tools that they need
    Test {
        /// All of them, side by side, if none is named
        parts: Vec<Part>,
        /// Test a mod with the libraries of a release, which take long to build
        #[arg(long)]
        shipped: bool,
    },
    /// Run the benchmarks, each beside its baseline
    Bench { parts: Vec<Part> },
    /// Build the packages in dist/
    Dist { parts: Vec<Part> },
    /// Rewrite the generated files
    Generate,
    /// Check every game member that a built mod uses against the game's own files
    CheckGame {
        game: ClosedGame,
        /// Hytale's server jar, or Risk of Rain 2's Managed folder
        path: PathBuf,
    },
    /// Open a local Luanti world with the mod and some drops
    Play,
    #[command(flatten)]
    Reliability(reliability::Chore),
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Rust,
    Native,
    Reliability,
    Luanti,
    Hytale,
    Ror2,
}

#[derive(Clone, Copy, ValueEnum)]
enum ClosedGame {
    Hytale,
    Ror2,
}

type Job = fn(&Shell, Libraries) -> Result<()>;

const TESTS: &[(Part, Job)] = &[
    (Part::Rust, |sh, _| rust::test(sh)),
    (Part::Native, |sh, _| native::test(sh)),
    (Part::Reliability, |sh, _| reliability::test(sh)),
    (Part::Luanti, luanti::test),
    (Part::Hytale, hytale::test),
    (Part::Ror2, ror2::test),
];
const BENCHES: &[(Part, Job)] = &[
    (Part::Rust, |sh, _| rust::bench(sh)),
    (Part::Reliability, |sh, _| reliability::bench(sh)),
    (Part::Luanti, |sh, _| luanti::bench(sh)),
    (Part::Hytale, |sh, _| hytale::bench(sh)),
    (Part::Ror2, |sh, _| ror2::bench(sh)),
];
const PACKAGES: &[(Part, Job)] = &[
    (Part::Luanti, |sh, _| luanti::dist(sh)),
    (Part::Hytale, |sh, _| hytale::dist(sh)),
    (Part::Ror2, |sh, _| ror2::dist(sh)),
];

/// Runs the jobs of the chosen parts, or all of them if none is chosen.
fn run(sh: &Shell, jobs: &[(Part, Job)], parts: &[Part], libraries: Libraries) -> Result<()> {
    if let Some(idle) = parts
        .iter()
        .find(|&part| jobs.iter().all(|(own, _)| own != part))
    {
        bail!("{idle:?} has no such chore");
    }
    for (part, job) in jobs {
        if parts.is_empty() || parts.contains(part) {
            project::step(&format!("{part:?}"), || job(sh, libraries))?;
        }
    }
    Ok(())
}

/// One part's missed target must not hide the figures of the others.
fn bench(sh: &Shell, parts: &[Part]) -> Result<()> {
    let all = Vec::from_iter(BENCHES.iter().map(|&(part, _)| part));
    let mut failed = Vec::from(if parts.is_empty() { &all } else { parts });
    failed.retain(|&part| {
        let result = run(sh, BENCHES, &[part], Libraries::Shipped);
        result.inspect_err(|error| eprintln!("{error:#}")).is_err()
    });
    ensure!(failed.is_empty(), "these benchmarks failed: {failed:?}");
    Ok(())
}

fn main() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(project::root());
    match Chore::parse() {
        Chore::Test { parts, .. } if parts.is_empty() => lanes::test(),
        Chore::Test { parts, shipped } if shipped || parts.contains(&Part::Native) => {
            run(sh, TESTS, &parts, Libraries::Shipped)
        }
        Chore::Test { parts, .. } => run(sh, TESTS, &parts, Libraries::ThisMachines),
        Chore::Bench { parts } => bench(sh, &parts),
        Chore::Dist { parts } => {
            run(sh, PACKAGES, &parts, Libraries::Shipped).and_then(|()| checksums::write(sh))
        }
        Chore::Generate => generated::write(sh),
        Chore::CheckGame { game, path } => match game {
            ClosedGame::Hytale => hytale::check_game(sh, &std::path::absolute(path)?),
            ClosedGame::Ror2 => ror2::check_game(sh, &std::path::absolute(path)?),
        },
        Chore::Play => luanti::play(sh),
        Chore::Reliability(chore) => reliability::run(sh, chore),
    }
}

#[test]
fn the_full_test_runs_every_part_once() {
    let in_lanes = lanes::LANES.concat();
    assert_eq!(in_lanes.len(), TESTS.len());
    for (part, _) in TESTS {
        assert!(in_lanes.contains(&part.to_possible_value().unwrap().get_name()));
    }
}
