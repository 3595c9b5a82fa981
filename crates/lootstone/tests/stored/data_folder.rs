use std::fs;
use std::path::{Path, PathBuf};

use lootstone::files::Host;
use lootstone_core::{Needs, Player, PlayerFlags, Task, World};
use lootstone_games::Game;

const UUID: &str = "0a1b2c3d-0000-4000-8000-00000000000f";

/// Starts a server, has an operator type these lines, and stops it. Returns it with its log and chat.
fn run(folder: &Path, lines: &[&str]) -> (Host, String) {
    let (host, mut world) = (
        Host::open(Game::Hytale.profile(), folder),
        World::new("main"),
    );
    let id = host.change(|server| server.player("owner")).unwrap();
    for line in lines {
        let caller = Player {
            id,
            flags: PlayerFlags::OPERATOR,
            ..Player::default()
        };
        host.change(|server| world.command(server, caller, line));
    }
    assert!(host.close());
    let mut output = String::new();
    while let Task::Log(line) | Task::Warn(line) | Task::Tell(_, line) = host.next_task(&mut world)
    {
        output += &(line + "\n");
    }
    (host, output)
}

fn is_on(host: &Host, id: &str) -> bool {
    let player = host.change(|server| server.player(id)).unwrap();
    host.server().needs(player).contains(Needs::PASS)
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn the_first_start_writes_the_default_settings() {
    let root = tempfile::tempdir().unwrap();
    let folder = &root.path().join("not/yet/there");
    let (_, output) = run(folder, &["/magnet reload"]);
    assert_eq!(output, "Lootstone's settings are reloaded.\n");
    assert!(text(folder, "config.json").contains("\"radius\": 5,"));
}

#[test]
fn the_owners_settings_are_never_rewritten() {
    for typed in [
        "// mine\r\n{\"Radius\": 900, \"colour\": 1,}",
        "{\"radius\": ",
        "",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("config.json"), typed).unwrap();
        run(folder.path(), &["/magnet reload", "/magnet on"]);
        assert_eq!(text(folder.path(), "config.json"), typed);
    }
}

#[test]
fn each_unreadable_players_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let broken = [
        "{\"version\": 1, \"players\": {",
        "",
        r#"{"version": 9, "players": []}"#,
    ];
    for typed in broken {
        fs::write(folder.path().join("players.json"), typed).unwrap();
        let (_, output) = run(folder.path(), &["/magnet on"]);
        assert!(
            output.starts_with("Can't read") && output.contains("kept as"),
            "{output}"
        );
    }
    for (number, typed) in (1..).zip(broken) {
        assert_eq!(
            text(folder.path(), &format!("players.unreadable-{number}.json")),
            typed
        );
    }
    assert!(is_on(&run(folder.path(), &[]).0, "owner"));
}

#[test]
fn a_players_file_from_a_text_editor_reads_as_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "\u{feff}{\"Version\": 1,\r\n\"Players\": {\"Ann\": {\"Magnet\": true, \"Mode\": \"HELD\",}}} // edited";
    fs::write(folder.path().join("players.json"), typed).unwrap();
    let (host, output) = run(folder.path(), &[]);
    assert_eq!(
        (is_on(&host, "Ann"), is_on(&host, "ann"), &*output),
        (true, false, "")
    );
}

/// A folder of mods, with GlymeraMagnet's folder and the path of ours.
fn beside_glymera_magnet() -> (tempfile::TempDir, PathBuf, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let [old, new] = ["de.glymera_GlymeraMagnet", "ours"].map(|name| root.path().join(name));
    fs::create_dir(&old).unwrap();
    (root, old, new)
}

#[test]
fn glymera_magnets_files_are_taken_over_once_and_left_as_they_are() {
    let upper = UUID.to_uppercase();
    for players in [
        format!(r#"["{UUID}"]"#),
        format!(r#"{{"enabled": ["{upper}"]}}"#),
        format!(r#"{{"{UUID}": true, "other": false}}"#),
    ] {
        let (_root, old, new) = &beside_glymera_magnet();
        let settings = r#"{"radius": 9.0, "opOnly": true}"#;
        fs::write(old.join("players.json"), &players).unwrap();
        fs::write(old.join("config.json"), settings).unwrap();
        assert_eq!(run(new, &[]).1.matches("Took over").count(), 2);
        let (host, output) = run(new, &[]);
        assert_eq!(
            (is_on(&host, UUID), is_on(&host, "other"), &*output),
            (true, false, "")
        );
        assert_eq!(host.server().settings().radius, 9.0);
        assert_eq!(
            (text(old, "players.json"), &*text(old, "config.json")),
            (players, settings)
        );
    }
}

#[test]
fn a_broken_file_of_glymera_magnets_opens_nothing_up() {
    let (_root, old, new) = &beside_glymera_magnet();
    fs::write(old.join("config.json"), r#"{"opOnly": tru}"#).unwrap();
    for _start in 0..2 {
        let (_, output) = run(new, &[]);
        assert!(
            output.contains("only operators") && output.contains("line 1"),
            "{output}"
        );
    }
}

#[test]
fn what_a_newer_release_stored_survives_a_rollback() {
    let folder = tempfile::tempdir().unwrap();
    let newer = serde_json::json!({"version": 9, "teams": [1], "players": {
        "ann": {"magnet": true, "colour": "red"},
        "bob": {"magnet": true, "mode": "wanted"},
        "owner": {"magnet": true, "mode": "wanted", "colour": "blue"},
    }});
    fs::write(folder.path().join("players.json"), newer.to_string()).unwrap();
    let (host, output) = run(folder.path(), &["/magnet mode held"]);
    assert!(
        output.contains("\"colour\" that this Lootstone can't use"),
        "{output}"
    );
    assert!(is_on(&host, "ann") && is_on(&host, "bob"));
    let saved = text(folder.path(), "players.json");
    assert_eq!(saved.matches("\"mode\"").count(), 2);
    let mut expected = newer;
    expected["players"]["owner"]["mode"] = "held".into();
    assert_eq!(saved.parse::<serde_json::Value>().unwrap(), expected);
}

fn switch_on(host: &Host, name: &str) {
    host.change(|server| {
        let id = server.player(name).unwrap();
        let caller = Player {
            id,
            ..Player::default()
        };
        World::new("main").command(server, caller, "/magnet on")
    });
}

#[test]
fn two_servers_on_one_folder_keep_each_others_choices() {
    let folder = tempfile::tempdir().unwrap();
    let hosts = [(); 2].map(|()| Host::open(Game::Hytale.profile(), folder.path()));
    let names = Vec::from_iter((0..40).map(|number| format!("player{number}")));
    for (name, host) in names.iter().zip(hosts.iter().cycle()) {
        switch_on(host, name);
    }
    assert!(hosts.iter().all(Host::close));
    let (host, _) = run(folder.path(), &[]);
    assert!(names.iter().all(|name| is_on(&host, name)));
}

#[test]
fn a_file_that_is_spoilt_while_the_server_runs_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &["/magnet on"]);
    let host = Host::open(Game::Hytale.profile(), folder.path());
    fs::write(folder.path().join("players.json"), "{half").unwrap();
    switch_on(&host, "ann");
    assert!(host.close());
    assert_eq!(text(folder.path(), "players.unreadable-1.json"), "{half");
    let (host, _) = run(folder.path(), &[]);
    assert!(is_on(&host, "owner") && is_on(&host, "ann"));
}

#[cfg(unix)]
#[test]
fn a_linked_players_file_stays_linked() {
    let [folder, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    run(elsewhere.path(), &["/magnet on"]);
    let link = folder.path().join("players.json");
    std::os::unix::fs::symlink(elsewhere.path().join("players.json"), &link).unwrap();
    run(folder.path(), &["/magnet radius 2"]);
    assert!(link.is_symlink());
    assert!(text(elsewhere.path(), "players.json").contains("radius"));
}

#[test]
fn zones_made_in_the_game_survive_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        r#"/magnet zone add Ann's "shop" {name} 3"#,
        "/magnet zone add farm 2",
        "/magnet zone remove FARM",
    ];
    run(folder.path(), &lines);
    let (_, output) = run(folder.path(), &["/magnet zone list"]);
    assert_eq!(
        output,
        "Ann's \"shop\" {name}: from (-3.0, -3.0, -3.0) to (3.0, 3.0, 3.0) in main\n"
    );
}

#[test]
fn a_zones_file_keeps_what_this_release_does_not_know() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "\u{feff}// By hand\r\n{\"Version\": 3, \"later\": 1, \"zones\": [\r\n\
        {\"Name\": \"old\", \"world\": \"main\", \"from\": [0, 0, 0], \"to\": [1, 1, 1], \"owner\": \"ann\"},]}";
    fs::write(folder.path().join("zones.json"), typed).unwrap();
    run(folder.path(), &["/magnet zone add new 1"]);
    let saved: serde_json::Value = text(folder.path(), "zones.json").parse().unwrap();
    assert_eq!((&saved["version"], &saved["later"]), (&3.into(), &1.into()));
    assert_eq!(saved["zones"][0]["owner"], "ann");
    assert_eq!(saved["zones"][1]["name"], "new");
}

#[test]
fn an_unreadable_zones_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("zones.json"), "{half").unwrap();
    let (_, output) = run(folder.path(), &["/magnet zone add new 1"]);
    assert!(output.contains("only operators"), "{output}");
    assert_eq!(text(folder.path(), "zones.json"), "{half");
}

#[test]
fn an_owners_language_file_rewords_a_line_and_names_its_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let languages = folder.path().join("languages");
    fs::create_dir(&languages).unwrap();
    let typed = "\u{feff}# Ours\r\nMagnet.On = Whoosh!\r\nmagnet.off = {who} stops.\r\n";
    fs::write(languages.join("EN.TXT"), typed).unwrap();
    let (_, output) = run(folder.path(), &["/magnet on", "/magnet off"]);
    assert!(
        output.contains("line 3: magnet.off has no {who}"),
        "{output}"
    );
    assert!(output.ends_with("Whoosh!\nMagnet off.\n"), "{output}");
}
