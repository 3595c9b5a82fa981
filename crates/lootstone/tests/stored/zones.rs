use std::fs;

use lootstone_core::{Player, PlayerFlags, PlayerId};
use lootstone_games::Game;

use crate::running::{Running, folder_with};

const SHOP: &str = r#"{"name": "shop", "from": [3, -1, -1], "to": [4, 1, 1]}"#;

#[test]
fn a_bad_zone_closes_until_it_is_mended_and_the_sound_ones_hold() {
    let file = |zones: &str| format!(r#"{{"version": 1, "zones": [{zones}]}}"#);
    let typed = file(&format!(r#"{SHOP}, {{"name": "farm", "from": [1, 2]}}"#));
    let folder = folder_with("zones.json", &typed);
    let path = folder.path().join("zones.json");
    drop(Running::start(Game::Hytale, folder.path()));
    let mut running = Running::start(Game::Hytale, folder.path());
    running.operate("/magnet on");
    assert!(running.is_closed() && !running.pulls(running.operator, 3.5));
    for line in ["status", "zone list", "zone add new 1", "zone remove shop"] {
        let reply = running.operate(&format!("/magnet {line}"));
        assert!(reply.contains("zones.json: zone 2 needs"), "{reply}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), typed);
    fs::write(&path, file(SHOP)).unwrap();
    running.operate("/magnet reload");
    assert!(!running.is_closed());
    assert!(
        running
            .operate("/magnet zone list")
            .ends_with("in every world\n")
    );
    assert!(running.pulls(running.operator, -2.0) && !running.pulls(running.operator, 3.5));
}

#[test]
fn luantis_zones_outlast_the_name_of_their_world() {
    let zone = r#"[{"world": "Old", "from": [3, -1, -1], "to": [4, 1, 1]}, {"world": "Other", "from": [-4, -1, -1], "to": [-3, 1, 1]}]"#;
    let folder = folder_with(
        "minetest.conf",
        format!("lootstone.no_magnet_zones = {zone}"),
    );
    Running::in_world(Game::Luanti, folder.path(), "Old").operate("/magnet zone add shop 1");
    let mut running = Running::in_world(Game::Luanti, folder.path(), "Restored");
    running.operate("/magnet on");
    let pulls = [0.5, 3.5, -3.5].map(|x| running.pulls(running.operator, x));
    assert_eq!(pulls, [false, false, true]);
    let list = running.operate("/magnet zone list");
    assert!(
        list.contains("in Restored\n") && list.contains("#2") && !list.contains("#1"),
        "{list}"
    );
}

#[test]
fn elsewhere_the_list_marks_a_zone_whose_world_has_not_been_seen() {
    let folder = tempfile::tempdir().unwrap();
    Running::in_world(Game::Hytale, folder.path(), "Old").operate("/magnet zone add shop 1");
    let mut running = Running::in_world(Game::Hytale, folder.path(), "New");
    assert!(
        running
            .operate("/magnet zone list")
            .contains("in Old, a world that has not been seen")
    );
    running.host.change(|server| server.note_world("old "));
    assert!(running.operate("/magnet zone list").ends_with("in Old\n"));
}

#[test]
fn a_caller_with_no_body_adds_no_zone() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = Running::start(Game::Hytale, folder.path());
    let operator = running.operator;
    let flags = operator.flags | PlayerFlags::AWAY;
    for caller in [
        Player { flags, ..operator },
        Player {
            id: PlayerId::NOBODY,
            ..operator
        },
    ] {
        assert!(
            running
                .say(caller, "/magnet zone add shop 3")
                .starts_with("Only a living player")
        );
    }
    assert!(running.operate("/magnet zone list").starts_with("No zone"));
}
