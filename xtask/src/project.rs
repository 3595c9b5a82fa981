//! Where things are, and how a chore shows its progress.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The one version number of every crate and package.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A committed file that is made from another source. `cargo xtask test` fails when it is stale.
pub struct Generated {
    pub path: &'static str,
    pub text: String,
}

pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).to_owned()
}

/// The real Risk of Rain 2 stages. They are other people's data, so they may be absent, and then this says so.
pub fn real_stages() -> Result<Vec<PathBuf>> {
    let Some(folder) = std::env::var_os("LOOTSTONE_STAGES") else {
        println!("NOT RUN on real stages: set LOOTSTONE_STAGES to a folder of *.json.gz graphs");
        return Ok(Vec::new());
    };
    let stages = files(&std::path::absolute(folder)?, "gz").context("LOOTSTONE_STAGES")?;
    ensure!(!stages.is_empty(), "LOOTSTONE_STAGES holds no *.json.gz");
    Ok(stages)
}

/// Every file below `folder` with this extension, in a fixed order.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| found == extension) {
            found.push(path);
        }
    }
    Ok(found)
}

/// Waits until no other chore is using the folder, and keeps them out until the result is dropped.
pub fn take_turn(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Runs one named piece of a long chore.
pub fn step<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    eprintln!("==> {name}");
    let start = Instant::now();
    let result = work().with_context(|| format!("{name} failed"))?;
    eprintln!("<== {name}: {:.0} s", start.elapsed().as_secs_f64());
    Ok(result)
}
