//! Each stored file is damaged in many ways. No ordinary player then takes what the whole file guarded, and no byte is lost.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use lootstone_core::{Checks, Origin};
use lootstone_games::Game;

use crate::running::{Running, folder_with, settings_name};

const ROUNDS: usize = 40;
const JSON: &str = r#"{
"version": 1,
"radius": 6,
"throughWalls": false,
"deathGraceMs": 600000,
"ownerGraceMs": 120000,
"ignore": ["relic"],
"noMagnetZones": [{"from": [3, -1, -1], "to": [4, 1, 1]}],
"startsOn": true,
"gather": {"cooldown": 30, "opOnly": true}
}"#;
const CFG: &str = r#"[Magnet]
Radius = 6
ThroughWalls = false
Ignore = ["relic"]
NoMagnetZones = [{"from": [3, -1, -1], "to": [4, 1, 1]}]
StartsOn = true
[General]
Cooldown = 30
OpOnly = true
"#;
const CONF: &str = r#"max_users = 20
lootstone.radius = 6
lootstone.through_walls = false
lootstone.death_grace_ms = 600000
lootstone.owner_grace_ms = 120000
lootstone.ignore = ["relic"]
lootstone.no_magnet_zones = [{"from": [3, -1, -1], "to": [4, 1, 1]}]
lootstone.starts_on = true
lootstone.gather.cooldown = 30
"#;
const ZONES: &str = r#"{"version": 1, "zones": [{"name": "shop", "world": "main", "from": [-4, -1, -1], "to": [-3, 1, 1]}]}"#;
const PLAYERS: &str = r#"{"version": 1, "players": {"a": {"magnet": true, "radius": 2}, "b": {"magnet": false, "sneak": true}}}"#;
const LANGUAGE: &str = "# Ours\nmagnet.on = Whoosh, 1 magnet!\nmagnet.off = Click.\n";

#[derive(Debug)]
enum Damage {
    Bytes(String),
    NotUtf8(Vec<u8>),
    Folder,
    #[cfg(unix)]
    DeadLink,
}

/// One number or switch becomes a word.
fn mistyped(rng: &mut Rng, text: &str) -> String {
    let mut words = Vec::from_iter(
        text.split_inclusive([' ', ',', '[', ']', '}', '\n'])
            .map(str::to_owned),
    );
    let is_value = |word: &str| {
        word.starts_with(char::is_numeric) || word.starts_with("true") || word.starts_with("false")
    };
    let values = Vec::from_iter((0..words.len()).filter(|&index| is_value(&words[index])));
    let word = &mut words[rng.choice(values).unwrap()];
    let end = word.pop().unwrap();
    let typos = [
        format!("{word}s"),
        format!("\"{word}s\""),
        "ture".into(),
        "null".into(),
        "{}".into(),
        String::new(),
    ];
    *word = format!("{}{end}", rng.choice(typos).unwrap());
    words.concat()
}

fn damage(rng: &mut Rng, round: usize, whole: &str) -> Damage {
    match round {
        0 => Damage::Bytes(String::new()),
        1 => Damage::Folder,
        #[cfg(unix)]
        2 => Damage::DeadLink,
        3 => Damage::NotUtf8(whole.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        4 => Damage::NotUtf8(vec![0; whole.len()]),
        _ if rng.bool() => Damage::Bytes(whole[..rng.usize(..whole.len())].into()),
        _ => Damage::Bytes(mistyped(rng, whole)),
    }
}

impl Damage {
    fn inflict(&self, path: &Path) {
        fs::remove_file(path).unwrap();
        match self {
            Self::Bytes(text) => fs::write(path, text),
            Self::NotUtf8(bytes) => fs::write(path, bytes),
            Self::Folder => fs::create_dir(path),
            #[cfg(unix)]
            Self::DeadLink => std::os::unix::fs::symlink("nowhere", path),
        }
        .unwrap();
    }

    fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::Bytes(text) => fs::read(path).is_ok_and(|found| found == text.as_bytes()),
            Self::NotUtf8(bytes) => fs::read(path).is_ok_and(|found| found == *bytes),
            Self::Folder => path.is_dir(),
            #[cfg(unix)]
            Self::DeadLink => path.is_symlink() && !path.exists(),
        }
    }
}

/// The guards that let the stranger through.
fn breaches(running: &mut Running, game: Game) -> Vec<&'static str> {
    running.say(running.stranger, "/magnet on");
    let plain = running.drop_at(1.0, "gem");
    let origin = |ms_ago| {
        Some(Origin {
            player: running.operator.id,
            ms_ago,
        })
    };
    let mut guarded = vec![
        ("zones", running.drop_at(3.5, "gem")),
        ("shop", running.drop_at(-3.5, "gem")),
        ("ignore", running.drop_at(1.0, "relic")),
    ];
    if game != Game::RiskOfRain2 {
        let (mut lost, mut mined) = (plain, plain);
        (lost.death, mined.earned) = (origin(400_000), origin(60_000));
        guarded.extend([("death", lost), ("owner", mined)]);
    }
    guarded.retain(|&(_, loot)| running.attempt(running.stranger, loot).is_some());
    let mut breaches = Vec::from_iter(guarded.into_iter().map(|(guard, _)| guard));
    let checks = running.attempt(running.stranger, plain);
    assert_eq!(
        checks.is_none(),
        running.is_closed(),
        "an unguarded drop comes"
    );
    breaches.extend(
        checks
            .filter(|checks| !checks.contains(Checks::SIGHT))
            .map(|_| "walls"),
    );
    if checks.is_some() && !running.host.server().settings().gather.op_only {
        breaches.push("opOnly");
    }
    breaches
}

#[test]
fn no_damage_opens_anything_up_or_loses_a_byte() {
    let mut rng = Rng::with_seed(1);
    for (game, settings, name) in [
        (Game::Hytale, JSON, "config.json"),
        (Game::RiskOfRain2, CFG, "lootstone.cfg"),
        (Game::Luanti, CONF, "minetest.conf"),
        (Game::Luanti, CONF, "zones.json"),
        (Game::Hytale, JSON, "players.json"),
        (Game::Hytale, JSON, "languages/en.txt"),
    ] {
        for round in 0..ROUNDS {
            let folder = folder_with("languages/en.txt", LANGUAGE);
            let at = |name| folder.path().join(name);
            for (name, text) in [
                (settings_name(game), settings),
                ("zones.json", ZONES),
                ("players.json", PLAYERS),
            ] {
                fs::write(at(name), text).unwrap();
            }
            let whole = fs::read_to_string(at(name)).unwrap();
            let damage = damage(&mut rng, round, &whole);
            let mut before = Running::start(game, folder.path());
            damage.inflict(&at(name));
            before.operate("/magnet reload");
            let after = Running::start(game, folder.path());

            // A file of lines has no last bracket, so one that was cut looks like a shorter one. Its whole lines must hold.
            let cut = match &damage {
                Damage::Bytes(text)
                    if whole.starts_with(text)
                        && name == settings_name(game)
                        && game != Game::Hytale =>
                {
                    whole[text.rfind('\n').unwrap_or(0)..].to_lowercase()
                }
                _ => String::new(),
            };
            for (is_reload, mut running) in [(true, before), (false, after)] {
                let mut breaches = breaches(&mut running, game);
                breaches.retain(|guard| !cut.contains(guard) || is_reload && round == 0);
                assert_eq!(
                    breaches, [""; 0],
                    "{name}, {damage:?}, on a reload: {is_reload}"
                );
                assert!(!is_reload || !running.is_closed(), "{name}, {damage:?}");
            }

            let is_kept = match (&damage, name) {
                (Damage::Bytes(text), "players.json")
                    if !at("players.unreadable-1.json").exists() =>
                {
                    let entries = text.split_once("\"a\"").unwrap().1.trim_end_matches('}');
                    let saved = fs::read_to_string(at(name)).unwrap();
                    entries.split(", \"b\"").all(|entry| saved.contains(entry))
                }
                (_, "players.json") => {
                    damage.is_at(&at(name)) || damage.is_at(&at("players.unreadable-1.json"))
                }
                _ => damage.is_at(&at(name)),
            };
            assert!(is_kept, "{name}, {damage:?}");
        }
    }
}
