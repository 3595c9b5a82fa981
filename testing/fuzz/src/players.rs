//! What players choose: their commands, the file that keeps the choices, and GlymeraMagnet's files.

use std::fs;

use lootstone::files::{Host, PLAYERS_FILE, SETTINGS_FILE};
use lootstone_core::{
    Player, PlayerFlags, Point, SavedPlayers, Server, SettingsSource, Task, World,
};
use lootstone_games::Game;

use crate::assert_plain;

pub fn check(bytes: &[u8]) {
    commands(&String::from_utf8_lossy(bytes));
    if let Ok(players) = SavedPlayers::from_json(bytes) {
        assert_survives_saving(&players);
    }
    take_over(bytes);
}

fn assert_survives_saving(players: &SavedPlayers) {
    let again = SavedPlayers::from_json(players.to_json().as_bytes());
    assert_eq!(&again.expect("our own file"), players);
}

fn commands(text: &str) {
    let mut server = Server::new(Game::Other.profile(), SavedPlayers::default());
    let mut world = World::new("main");
    let mut caller = Player {
        id: server.player("a").unwrap(),
        pos: Point::default(),
        flags: PlayerFlags::empty(),
    };
    for line in text.split('\n') {
        world.tick(&server, 0);
        caller.flags.toggle(PlayerFlags::OPERATOR);
        world.command(&mut server, caller, line);
        loop {
            match world.poll(&server) {
                Task::Idle | Task::Wait => break,
                Task::Tell(_, reply) => assert_plain(&reply),
                _ => {}
            }
        }
    }
    assert_survives_saving(&SavedPlayers::default().with(server.take_changes().0));
    crate::owners::assert_survives_saving(server.saved_zones());
}

fn take_over(bytes: &[u8]) {
    let (root, profile) = (tempfile::tempdir().unwrap(), Game::Hytale.profile());
    let folder = root.path().join("lootstone");
    let replaced = root.path().join(profile.replaces.as_ref().unwrap());
    fs::create_dir(&replaced).unwrap();
    let files = [PLAYERS_FILE, SETTINGS_FILE].map(|name| replaced.join(name));
    for file in &files {
        fs::write(file, bytes).unwrap();
    }
    let host = Host::open(profile.clone(), &folder);
    assert!(host.close(), "not saved");
    let saved = fs::read(folder.join(PLAYERS_FILE)).map_or_else(
        |_| SavedPlayers::default(),
        |saved| SavedPlayers::from_json(&saved).expect("our own file"),
    );
    let json: serde_json::Value = saved.to_json().parse().expect("our own file");
    let (mut restarted, mut running) = (Server::new(profile, saved), (*host.server()).clone());
    for server in [&mut restarted, &mut running] {
        server.load_settings(SettingsSource::Json(b"{}"));
    }
    let stored = json["players"]
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str);
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    for id in stored.chain(text.split('"')) {
        let needs = |server: &mut Server| server.player(id).map(|player| server.needs(player));
        assert_eq!(needs(&mut restarted), needs(&mut running), "{id}");
    }
    for file in &files {
        assert_eq!(fs::read(file).unwrap(), bytes, "{file:?} was changed");
    }
}
