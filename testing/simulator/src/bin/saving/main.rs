//! Tries the saving of `players.json` with a real process and real file systems. Linux only.

extern crate lootstone_native as _;

mod disks;
mod kills;

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use lootstone_binding::*;

#[derive(Parser)]
enum Trial {
    /// Kill a process this many times in the middle of a save
    Kills { count: u32 },
    /// Be the process that is killed
    SaveForEver { folder: PathBuf },
    /// Save to a full disk and to a read-only one. Run it under `unshare --map-root-user --mount`
    Disks,
}

fn main() -> Result<()> {
    match Trial::parse() {
        Trial::Kills { count } => kills::run(count),
        Trial::SaveForEver { folder } => kills::save_for_ever(&folder),
        Trial::Disks => disks::run(),
    }
}

fn players_file(folder: &Path) -> PathBuf {
    folder.join("players.json")
}

fn saved(folder: &Path) -> Result<serde_json::Value> {
    Ok(serde_json::from_slice(&fs::read(players_file(folder))?)?)
}

/// A game with one player, Ann.
struct Game {
    server: Server,
    world: World,
    ann: LootstonePlayer,
}

impl Game {
    fn open(folder: &Path) -> Result<Self> {
        let server = Server::open_profile(
            &Library::LINKED,
            lootstone_games::Game::Other.json(),
            folder,
        )?;
        let (world, id) = (server.world("main")?, server.player("ann")?);
        let ann = LootstonePlayer {
            id,
            ..Default::default()
        };
        Ok(Self { server, world, ann })
    }

    /// Types a line, and returns the tasks until saving has had its try.
    fn say(&self, line: &str) -> Result<Vec<Task>> {
        self.world.command(self.ann, line)?;
        self.tasks()
    }

    fn tasks(&self) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        loop {
            let task = self.world.poll()?;
            match task.kind {
                LOOTSTONE_TASK_IDLE => return Ok(tasks),
                LOOTSTONE_TASK_WAIT => sleep(Duration::from_micros(100)),
                _ => tasks.push(task),
            }
        }
    }
}
