//! What a modder or an owner writes besides the settings: a profile, `zones.json`, and a language file.

use lootstone_core::{
    Loot, Outcome, Player, PlayerFact, PlayerFlags, Point, Profile, SavedPlayers, SavedZones,
    Server, Task, World,
};
use lootstone_games::Game;

use crate::assert_plain;

const LINES: [&str; 10] = [
    "/magnet on",
    "/magnet help",
    "/magnet radius 2.5",
    "/magnet ignore a, b, c",
    "/magnet status",
    "/magnet why",
    "/magnet zone list",
    "/magnet zone add shop 0",
    "/magnet zone remove farm",
    "/gather",
];

pub fn check(bytes: &[u8]) {
    let plain = || Server::new(Game::Luanti.profile(), SavedPlayers::default());
    if let Ok(profile) = Profile::from_json(&String::from_utf8_lossy(bytes)) {
        play(Server::new(profile, SavedPlayers::default()), "en");
    }
    if let Ok(zones) = SavedZones::from_json(bytes) {
        assert_survives_saving(&zones);
        let mut server = plain();
        server.load_zones(zones);
        play(server, "en");
    }
    // A language with the most plural forms, and one that only the file knows.
    let (mut server, code) = (plain(), ["ru", "xx"][bytes.len() % 2]);
    if server.add_language(code, bytes).is_ok() {
        play(server, code);
    }
}

pub(crate) fn assert_survives_saving(zones: &SavedZones) {
    let again = SavedZones::from_json(zones.to_json().as_bytes()).expect("our own file");
    assert_eq!(&again, zones);
}

/// Has most sorts of line said, and a magnet pass made.
fn play(mut server: Server, language: &str) {
    let mut world = World::new("main");
    let player = Player {
        id: server.player("a").unwrap(),
        pos: Point::default(),
        flags: PlayerFlags::OPERATOR,
    };
    (server.describe_player(player.id, PlayerFact::Language(language))).unwrap();
    let drops = [Loot::new(
        1,
        Point::new(2.0, 0.0, 0.0),
        server.kind("gem").unwrap(),
    )];
    for (now, line) in (0..).step_by(1000).zip(LINES) {
        world.tick(&server, now);
        assert!(world.command(&mut server, player, line));
        if !world.look_ups(&server, [player]).unwrap().is_empty() {
            world.offer(&server, drops).unwrap();
            while world.next_attempt(&server).is_some() {
                world.report_attempt(&server, Outcome::NoRoom).unwrap();
            }
        }
        loop {
            match world.poll(&server) {
                Task::Idle | Task::Wait => break,
                Task::Tell(_, line) | Task::Log(line) => assert_plain(&line),
                Task::Pull(_) => world.report_attempt(&server, Outcome::NoRoom).unwrap(),
                Task::FindDrops(_) => world.give_drops(&server, drops).unwrap(),
                _ => {}
            }
        }
    }
    server.screen(player);
    assert_survives_saving(server.saved_zones());
}
