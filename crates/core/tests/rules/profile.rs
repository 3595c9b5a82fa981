use lootstone_core::{Checks, Outcome, Profile, SavedPlayers, Server, SettingsSource};

use crate::game::Table;

fn server(profile: &str) -> Server {
    Server::new(
        Profile::from_json(profile).unwrap(),
        SavedPlayers::default(),
    )
}

#[test]
fn a_mistake_in_a_profile_is_named() {
    for (profile, cause) in [
        (r#"{"name": "x"}"#, "checks"),
        (r#"{"name": "x", "checks": ["smell"]}"#, "smell"),
        (
            r#"{"name": "x", "checks": [], "privileges": {"fly": "y"}}"#,
            "fly",
        ),
        (r#"{"name": "x", "checks": [], "pace": 1}"#, "pace"),
        (
            r#"{"name": "x", "checks": [], "lacks": ["colour"]}"#,
            "colour",
        ),
        (
            r#"{"name": "x", "checks": [], "defaults": {"radius": 900}}"#,
            "radius",
        ),
        (r#"{"name": "x", "checks": [], "movesPerTick": 0}"#, "zero"),
    ] {
        let error = Profile::from_json(profile).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_check_that_the_game_cannot_make_is_never_asked_for_and_fails_closed() {
    let mut table = Table::new("{}");
    table.server = server(r#"{"name": "Maze", "checks": []}"#);
    let player = table.join("a", [0.0; 3]);
    table.spill(1, "gem", [0.0; 3]);
    assert_eq!(
        table.play(200, |_| Outcome::Done)[0].checks,
        Checks::empty()
    );
    table.spill(2, "gem", [0.0; 3]);
    table
        .server
        .load_settings(SettingsSource::Pairs(&[("throughWalls", "no")]));
    assert_eq!(table.play(200, |_| Outcome::Done).len(), 0);
    assert!(
        table
            .say(player, "/magnet why")
            .ends_with("is off: Maze can't check it.")
    );
}

#[test]
fn settings_text_reads_as_users_type_it() {
    let zones = r#"[{"world": "a #1", "from": [0, 0, 0], "to": [1, 1, 1]}]"#;
    for (naming, text) in [
        (
            "json",
            format!("radius = 1,5 # near\nnoMagnetZones = {zones}"),
        ),
        (
            "sections",
            format!(
                "\u{feff}## about\r\n[ magnet ]\r\nRADIUS = \"1,5\" ; near\r\nNoMagnetZones = {}",
                zones.replace('"', "\\\"")
            ),
        ),
        (
            "prefixed",
            format!(
                "\u{feff}max_users = 2\rlootstone.radius = '1.5' # near\nmotd = \"\"\"\nlootstone.radius = 9\n\"\"\"\nodd line\nlootstone.no_magnet_zones = \"\"\"\n{zones}\n\"\"\""
            ),
        ),
    ] {
        let mut server = server(&format!(
            r#"{{"name": "x", "checks": [], "naming": "{naming}"}}"#
        ));
        assert_eq!(
            server.load_settings(SettingsSource::Text(text.as_bytes())),
            [""; 0]
        );
        let settings = server.settings();
        assert_eq!(
            (
                settings.radius,
                settings.no_magnet_zones[0].world.as_deref()
            ),
            (1.5, Some("a #1"))
        );
        let without_its_sign = (["= 1,5", "= \"1,5\"", "= '1.5'"].iter())
            .fold(text, |text, value| text.replace(value, "3"));
        server.load_settings(SettingsSource::Text(without_its_sign.as_bytes()));
        assert_eq!(server.settings().radius, 3.0);
    }
}

#[test]
fn a_note_is_no_typo_and_a_far_word_gets_no_guess() {
    let text =
        br#"{"_info": "a note", "//": 1, "gather": {"comment": ""}, "wibble": 1, "raduis": 2}"#;
    assert_eq!(
        Table::new("{}")
            .server
            .load_settings(SettingsSource::Json(text)),
        [
            "Unknown setting \"wibble\".",
            "Unknown setting \"raduis\". Did you mean radius?"
        ]
    );
}
