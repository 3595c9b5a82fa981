use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use lootstone_games::Game;

use crate::running::{Running, folder_with};

fn holds(folder: &Path, name: &str, words: &str) -> bool {
    fs::read_to_string(folder.join(name)).is_ok_and(|text| text.contains(words))
}

/// A slow machine only allows more writes.
#[test]
fn many_changes_make_at_most_one_write_a_second() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = Running::start(Game::Hytale, folder.path());
    let (began, mut versions) = (Instant::now(), Vec::new());
    for click in 100..150 {
        running.operate(&format!("/magnet radius 1.{}", click % 100));
        std::thread::sleep(Duration::from_millis(4));
        versions.extend(fs::read(folder.path().join("players.json")));
    }
    versions.dedup();
    assert!(versions.len() as u64 <= began.elapsed().as_secs() + 1);
    assert!(running.host.close() && holds(folder.path(), "players.json", "1.49"));
}

#[test]
fn two_servers_never_save_more_zones_than_either_can_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut servers = [(); 2].map(|()| Running::start(Game::Hytale, folder.path()));
    let mut are_saved = Vec::new();
    for (name, running) in ["a", "b"].iter().zip(&mut servers) {
        (0..130)
            .for_each(|number| _ = running.operate(&format!("/magnet zone add {name}{number} 1")));
        are_saved.push(running.host.close());
        running.chat();
    }
    assert_eq!(are_saved, [true, false]);
    assert!(matches!(&servers[1].warnings[..], [only] if only.contains("256 zones")));
    let mut next = Running::start(Game::Hytale, folder.path());
    assert!(!next.is_closed() && next.operate("/magnet zone list").contains("a129:"));
}

/// Starts with a players' file that can't be saved, and checks that the zones are saved all the same.
fn stuck(folder: &Path) -> Running {
    let mut running = Running::start(Game::Hytale, folder);
    running.operate("/magnet on");
    running.operate("/magnet zone add shop 1");
    running.wait_until(|_| holds(folder, "zones.json", "shop"));
    running
}

fn is_warned_once(running: &mut Running, cause: &str) {
    running.wait_until(|running| !running.warnings.is_empty());
    assert!(
        matches!(&running.warnings[..], [only] if only.contains(cause)),
        "{:?}",
        running.warnings
    );
}

fn locked() -> (tempfile::TempDir, File) {
    let folder = folder_with("players.lock", "");
    let lock = File::open(folder.path().join("players.lock")).unwrap();
    lock.lock().unwrap();
    (folder, lock)
}

/// Opening a pipe waits for its other end.
#[cfg(unix)]
fn hanging() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let draft = folder.path().join("players.json.tmp");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(draft)
            .status()
            .unwrap()
            .success()
    );
    folder
}

/// The cases wait side by side.
#[test]
fn a_held_lock_or_a_hanging_disk_gets_a_warning_and_holds_nothing_up() {
    std::thread::scope(|cases| {
        cases.spawn(|| {
            let (folder, lock) = locked();
            let mut running = stuck(folder.path());
            is_warned_once(&mut running, "holds this lock");
            drop(lock);
            running.wait_until(|_| holds(folder.path(), "players.json", "operator"));
        });
        cases.spawn(|| {
            let (folder, _lock) = locked();
            assert!(!stuck(folder.path()).host.close());
        });
        #[cfg(unix)]
        cases.spawn(|| assert!(!stuck(hanging().path()).host.close()));
        #[cfg(unix)]
        cases.spawn(|| {
            let folder = hanging();
            let mut running = stuck(folder.path());
            is_warned_once(&mut running, "does not answer");
            let draft = folder.path().join("players.json.tmp");
            let pipe = folder.path().join("pipe");
            fs::rename(draft, &pipe).unwrap();
            fs::read(pipe).unwrap();
            running.wait_until(|_| holds(folder.path(), "players.json", "operator"));
        });
    });
}
