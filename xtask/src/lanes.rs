//! Runs the parts of the full test side by side, since each one alone leaves a core idle for much of its time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, ensure};

use crate::project;

/// The parts that use the programs in `target/debug` share a lane, since each one's build replaces those programs.
pub const LANES: [&[&str]; 2] = [
    &["rust", "reliability", "hytale", "ror2"],
    &["native", "luanti"],
];

struct Finished {
    part: &'static str,
    has_passed: bool,
    seconds: u64,
}

pub fn test() -> Result<()> {
    run_parts(&env::current_exe()?, &project::root().join("target/logs"))
}

fn run_parts(xtask: &Path, logs: &Path) -> Result<()> {
    fs::create_dir_all(logs)?;
    let start = Instant::now();
    let run = |lane: &[&'static str]| -> Result<Vec<Finished>> {
        (lane.iter().map(|part| run_part(xtask, part, logs))).collect()
    };
    let lanes = thread::scope(|scope| {
        let threads = LANES.map(|lane| scope.spawn(|| run(lane)));
        threads.map(|thread| thread.join().expect("a lane panicked"))
    });
    let mut failed = Vec::new();
    for lane in lanes {
        for finished in lane? {
            let (part, seconds) = (finished.part, finished.seconds);
            let result = if finished.has_passed { "ok" } else { "FAILED" };
            println!("{part:<12}{seconds:>5} s  {result}");
            failed.extend((!finished.has_passed).then_some(part));
        }
    }
    println!("{:<12}{:>5} s", "in all", start.elapsed().as_secs());
    ensure!(failed.is_empty(), "these parts failed: {failed:?}");
    Ok(())
}

/// The part's output is printed in one piece when it ends.
fn run_part(xtask: &Path, part: &'static str, logs: &Path) -> Result<Finished> {
    let path = logs.join(format!("{part}.log"));
    let (log, start) = (File::create(&path)?, Instant::now());
    println!("Started {part}. To watch it, follow {}", path.display());
    let status = Command::new(xtask)
        .args(["test", "--shipped", part])
        .stdout(log.try_clone()?)
        .stderr(log)
        .status()?;
    io::stdout().write_all(&fs::read(path)?)?;
    Ok(Finished {
        part,
        has_passed: status.success(),
        seconds: start.elapsed().as_secs(),
    })
}

#[test]
#[cfg(unix)]
fn any_part_fails_the_run_and_the_others_still_run() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let (xtask, logs) = (folder.path().join("xtask"), folder.path());
    fs::write(&xtask, "#!/bin/sh\necho $3\n[ $3 != rust -a $3 != luanti ]").unwrap();
    fs::set_permissions(&xtask, fs::Permissions::from_mode(0o700)).unwrap();
    let error = run_parts(&xtask, logs).unwrap_err().to_string();
    assert_eq!(error, r#"these parts failed: ["rust", "luanti"]"#);
    assert_eq!(fs::read_to_string(logs.join("ror2.log")).unwrap(), "ror2\n");
}
