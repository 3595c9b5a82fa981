use std::fs;

use lootstone_core::Needs;
use lootstone_games::Game;

use crate::running::{CLOSED, GAMES, Running, folder_with, settings_name};

/// Magnets start on, and a zone lies at x = 3.
fn settings(game: Game, cooldown: &str, walls: &str) -> String {
    let zones = r#"[{"from": [3, -1, -1], "to": [4, 1, 1]}]"#;
    match game {
        Game::RiskOfRain2 => format!(
            "[General]\nCooldown = {cooldown}\n[Magnet]\nStartsOn = true\nThroughWalls = {walls}\nNoMagnetZones = {zones}\n"
        ),
        Game::Luanti => format!(
            "lootstone.gather.cooldown = {cooldown}\nlootstone.starts_on = true\nlootstone.greet = false\nlootstone.through_walls = {walls}\nlootstone.no_magnet_zones = {zones}\n"
        ),
        _ => format!(
            r#"{{"gather": {{"cooldown": "{cooldown}"}}, "startsOn": true, "throughWalls": "{walls}", "noMagnetZones": {zones}}}"#
        ),
    }
}

fn has_its_guards(running: &mut Running) -> bool {
    !running.host.server().settings().through_walls
        && running.pulls(running.stranger, -2.0)
        && !running.pulls(running.stranger, 3.5)
}

#[test]
fn a_bad_value_that_guards_nothing_costs_only_itself() {
    for game in GAMES {
        let folder = folder_with(settings_name(game), settings(game, "30s", "false"));
        let mut running = Running::start(game, folder.path());
        assert!(has_its_guards(&mut running), "{game:?}");
        assert!(matches!(&running.warnings[..], [only] if only.ends_with("\"30s\": 10 holds.")));
        assert_eq!(running.greet(running.operator), "");
    }
}

#[test]
fn a_bad_guard_closes_both_features_and_everyone_is_told_until_it_is_mended() {
    for game in GAMES {
        let folder = folder_with(settings_name(game), settings(game, "30", "flase"));
        drop(Running::start(game, folder.path()));
        let mut running = Running::start(game, folder.path());
        let (operator, stranger) = (running.operator, running.stranger);
        assert!(matches!(&running.warnings[..], [only] if only.contains("flase")));
        assert!(!running.pulls(stranger, -2.0) && running.pulls(operator, -2.0));
        assert!(!running.pulls(operator, 3.5), "the sound guards hold");
        let lines = ["/gather", "/magnet on", "/magnet status", "/magnet why"];
        let replies = lines.map(|line| running.say(stranger, line));
        for reply in replies.iter().chain([&running.greet(stranger)]) {
            assert!(
                reply.contains(CLOSED) && !reply.contains("flase"),
                "{reply}"
            );
        }
        for line in ["/magnet reload", "/magnet status"] {
            let reply = running.operate(line);
            assert!(reply.contains("flase") && !reply.contains("are reloaded"));
        }
        assert!(running.greet(operator).contains("flase"));

        let mended = settings(game, "30", "false");
        fs::write(folder.path().join(settings_name(game)), mended).unwrap();
        assert!(running.operate("/magnet reload").contains("are reloaded"));
        assert!(has_its_guards(&mut running), "{game:?}");
        assert_eq!(running.greet(operator) + &running.greet(stranger), "");
    }
}

#[test]
fn a_misspelt_guard_closes_at_the_start_and_keeps_its_value_on_a_reload() {
    for (game, name, typo) in [
        (Game::Hytale, "throughWalls", "throughWals"),
        (Game::RiskOfRain2, "ThroughWalls =", "TroughWalls ="),
        (Game::Luanti, "through_walls", "thru_walls"),
        (Game::Luanti, "lootstone.through", "lootsone.through"),
    ] {
        let folder = folder_with(settings_name(game), settings(game, "30", "false"));
        let mut running = Running::start(game, folder.path());
        let typed = settings(game, "7", "false").replace(name, typo);
        fs::write(folder.path().join(settings_name(game)), typed).unwrap();
        assert!(running.operate("/magnet reload").contains("Did you mean"));
        assert!(has_its_guards(&mut running), "{typo}");
        assert_eq!(running.host.server().settings().gather.cooldown, 7.0);
        assert!(Running::start(game, folder.path()).is_closed(), "{typo}");
    }
}

#[test]
fn a_guard_in_another_encoding_is_not_guessed_but_another_mods_line_may_be() {
    for (line, is_closed) in [
        (&b"lootstone.ignore = Caf\xe9"[..], true),
        (b"motd = Caf\xe9", false),
    ] {
        let folder = folder_with("minetest.conf", line);
        assert_eq!(
            Running::start(Game::Luanti, folder.path()).is_closed(),
            is_closed
        );
    }
}

#[cfg(unix)]
#[test]
fn a_data_folder_that_cannot_be_entered_is_not_an_empty_one() {
    let root = folder_with("file", "");
    let at = |name| root.path().join(name);
    std::os::unix::fs::symlink(at("nowhere"), at("link")).unwrap();
    std::os::unix::fs::symlink(at("loop"), at("loop")).unwrap();
    for name in ["file", "link", "link/inner", "loop"] {
        for game in GAMES {
            let mut running = Running::start(game, &at(name));
            assert!(running.is_closed(), "{name}");
            assert!(running.greet(running.operator).contains("zones.json"));
        }
    }
    assert!(!at("nowhere").exists());
}

#[test]
fn a_bad_language_file_is_named_to_whoever_reloads() {
    let folder = folder_with("languages/de.txt", "");
    let mut running = Running::start(Game::Hytale, folder.path());
    fs::write(folder.path().join("languages/de.txt"), b"magnet.on = \xe4").unwrap();
    assert!(running.operate("/magnet reload").contains("de.txt: line 1"));
    assert!(!running.is_closed());
}

#[test]
fn one_bad_entry_leaves_the_other_players_choices_and_is_kept() {
    let long = format!(r#""operator": {{"note": "{}"}}"#, "\\\\".repeat(70_000));
    let bad = [
        r#""a": 7"#,
        r#""b": {"magnet": ture}"#,
        r#""c": {"radius": "far", "magnet": true}"#,
    ];
    let typed = format!(
        r#"{{"version": 1, "players": {{{}, {long}, "d": {{"magnet": false}}, "d": {{"magnet": true}}}}}}"#,
        bad.join(", ")
    );
    let folder = folder_with("players.json", &typed);
    for line in ["/magnet on", "/magnet radius 2", "/magnet sneak on"] {
        Running::start(Game::Hytale, folder.path()).operate(line);
    }
    let saved = fs::read_to_string(folder.path().join("players.json")).unwrap();
    assert!(bad.iter().all(|entry| saved.contains(entry)));
    assert_eq!(saved.matches('\\').count(), 140_000);
    let running = Running::start(Game::Hytale, folder.path());
    assert!(matches!(&running.warnings[..], [only] if only.contains("an entry for a")));
    let are_on = ["a", "b", "c", "d", "operator"].map(|name| {
        let player = running.host.change(|server| server.player(name)).unwrap();
        running.host.server().needs(player).contains(Needs::PASS)
    });
    assert_eq!(are_on, [false, false, true, true, true]);
}
