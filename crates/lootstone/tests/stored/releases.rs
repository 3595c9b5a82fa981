//! The data folders that earlier releases wrote for Hytale. They never change.

use std::fs;
use std::path::Path;

use lootstone_core::{Player, PlayerFlags, settings};
use lootstone_games::Game;
use serde_json::Value;

use crate::running::Running;

fn is_within(old: &Value, new: &Value) -> bool {
    match old {
        Value::Object(old) => old.iter().all(|(key, old)| is_within(old, &new[key])),
        _ => old == new,
    }
}

#[test]
fn each_opens_whole_and_stays_whole_after_a_save() {
    for (release, zoe, zones) in [
        ("0a28dcc", "Mode all", "No zone has been added"),
        (
            "73b60e9",
            "ore",
            "Ann's shop: from (7.0, -3.0, -13.0) to (13.0, 3.0, -7.0) in main",
        ),
    ] {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/formats")
            .join(release);
        let folder = tempfile::tempdir().unwrap();
        for file in stored.read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let json = |folder: &Path, name| -> Value {
            fs::read_to_string(folder.join(name))
                .unwrap()
                .parse()
                .unwrap()
        };
        for _start in 0..2 {
            let mut running = Running::start(Game::Hytale, folder.path());
            let held = settings::to_json(
                &Game::Hytale.profile().dialect,
                running.host.server().settings(),
            );
            assert!(is_within(
                &json(&stored, "config.json"),
                &held.parse().unwrap()
            ));
            for (name, words) in [
                (
                    "a",
                    "Magnet on. Radius 2.5 (the server allows 5). Mode held. Pauses while you sneak.\nIgnoring: soil_*, Gem\n",
                ),
                ("Zoë \"b\"", "Magnet on."),
                ("Zoë \"b\"", zoe),
            ] {
                let id = running.host.change(|server| server.player(name)).unwrap();
                let status = running.say(
                    Player {
                        id,
                        flags: PlayerFlags::empty(),
                        ..running.stranger
                    },
                    "/magnet status",
                );
                assert!(status.contains(words), "{release}: {status}");
            }
            assert!(running.operate("/magnet zone list").contains(zones));
            for line in [
                "/magnet",
                "/magnet zone add new 1",
                "/magnet zone remove new",
            ] {
                running.operate(line);
            }
            assert!(running.host.close() && running.warnings.is_empty());
        }
        assert!(is_within(
            &json(&stored, "players.json"),
            &json(folder.path(), "players.json")
        ));
    }
}
