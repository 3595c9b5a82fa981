use lootstone_core::SettingsSource;
use lootstone_core::settings::{self, Form, Settings};
use lootstone_games::Game;

fn json(bytes: impl AsRef<[u8]>) -> Result<(Settings, Vec<String>), String> {
    settings::read(
        &Game::Other.profile().dialect,
        SettingsSource::Json(bytes.as_ref()),
    )
    .map_err(|error| error.to_string())
}

fn pair(game: Game, name: &str, value: &str) -> Result<(Settings, Vec<String>), String> {
    settings::read(
        &game.profile().dialect,
        SettingsSource::Pairs(&[(name, value)]),
    )
    .map_err(|error| error.to_string())
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = r#"{"radius": 8, "gather": {"trigger": "BossDefeated"}}"#;
    let expected = json(clean).unwrap();
    assert_eq!(expected.0.radius, 8.0);
    for typed in [
        format!("\u{feff}{}\r\n", clean.replace(", ", ",\r\n")).as_bytes(),
        br#"{"RADIUS": "8", /* a note */ "Gather": {"Trigger": "boss_defeated",},} // the end"#,
        br#"{radius: 8.0, "gather.trigger": 'bossdefeated'}"#,
    ] {
        assert_eq!(
            json(typed),
            Ok(expected.clone()),
            "{}",
            String::from_utf8_lossy(typed)
        );
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, error) in [
        ("{\n\"radius\": 5\n\"opOnly\": true}", "line 2"),
        (
            "{\n\n\"opOnly\": \"ture\"}",
            "line 3: opOnly must be true or false, not \"ture\"",
        ),
        (
            "{\"gather\": {\n\"delay\": \"soon\"}}",
            "line 2: gather.delay must be a number, not \"soon\"",
        ),
        (
            "{\"radius\": [\r\n\t5\r\n]}",
            "line 1: radius must be a number, not \"[ 5 ]\"",
        ),
        (
            r#"{"noMagnetZone": []}"#,
            r#"Unknown setting "noMagnetZone". Did you mean noMagnetZones?"#,
        ),
        ("", "the file is empty"),
        ("\u{feff} // a note\r\n", "the file is empty"),
        ("[]", "line 1: the settings must be one object"),
        (
            r#"{"noMagnetZones": [{"from": [1, 2], "to": [1, 2, 3]}]}"#,
            "needs \"from\": [x, y, z] in zone 1",
        ),
        (
            &format!("{{{}}}", "gather: {},".repeat(257)),
            "256 settings",
        ),
        (
            &format!("{{noMagnetZones: [{}]}}", "{},".repeat(20_000)),
            "opening brackets",
        ),
        (&"[".repeat(100_000), "nesting"),
        (&" ".repeat(2 << 20), "which is the limit"),
    ] {
        let found = json(text).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn another_encoding_is_named_and_never_guessed() {
    for (bytes, line) in [(&b"\xff\xfe{\0}\0"[..], 1), (b"{\n// caf\xe9\n}", 2)] {
        assert_eq!(
            json(bytes),
            Err(format!(
                "line {line}: this is not UTF-8 text: save the file as UTF-8"
            ))
        );
    }
}

#[test]
fn a_warning_names_the_key() {
    for (text, warning) in [
        (
            r#"{"radius": 100}"#,
            r#"radius is "100", but allows 0.5 to 64: 64 holds."#,
        ),
        (
            r#"{"intervalMs": 99.6}"#,
            r#"intervalMs is "99.6", but allows whole numbers: 100 holds."#,
        ),
        (
            r#"{"raduis": 3}"#,
            r#"Unknown setting "raduis". Did you mean radius?"#,
        ),
        (
            r#"{"maxDrops": 3}"#,
            r#"Unknown setting "maxDrops". Did you mean gather.maxDrops?"#,
        ),
        (
            r#"{"gahter": {"delay": 1}}"#,
            r#"Unknown setting "gahter". Did you mean gather?"#,
        ),
        (
            r#"{"radius": 3, "Radius": 4}"#,
            "radius is set twice: the last value holds.",
        ),
    ] {
        assert_eq!(json(text).unwrap().1, [warning]);
    }
}

#[test]
fn a_decimal_comma_is_never_a_thousands_separator() {
    let distance = |text| {
        pair(Game::RiskOfRain2, "Placement.Spacing", text).map(|read| read.0.gather.ring.spacing)
    };
    assert_eq!(distance("1,5"), Ok(1.5));
    assert!(distance("1,500").unwrap_err().contains("ambiguous"));
}

#[test]
fn a_setting_that_the_game_lacks_says_so() {
    let (_, warnings) = pair(Game::Luanti, "lootstone.gather.delay", "9").unwrap();
    assert_eq!(
        warnings,
        ["lootstone.gather.delay has no effect in Luanti."]
    );
}

#[test]
fn each_number_is_held_to_its_documented_range_under_each_games_name() {
    for (game, setting) in Game::ALL.into_iter().flat_map(|game| {
        settings::reference(&game.profile().dialect)
            .into_iter()
            .map(move |setting| (game, setting))
    }) {
        let (min, max) = match setting.form {
            Form::Number { min, max } => (min, max),
            Form::Whole { min, max } => (min.into(), max.into()),
            _ => continue,
        };
        for (edge, beyond) in [(min, min - 1.0), (max, max + 1.0)] {
            let [edge, beyond] =
                [edge, beyond].map(|value| pair(game, &setting.name, &value.to_string()).unwrap());
            assert_eq!(
                (edge.0, edge.1.len(), beyond.1.len()),
                (beyond.0, 0, 1),
                "{}",
                setting.name
            );
        }
    }
}

#[test]
fn the_first_file_holds_the_defaults() {
    for game in Game::ALL {
        let defaults =
            settings::read(&game.profile().dialect, SettingsSource::Json(b"{}")).unwrap();
        let text = settings::to_json(&game.profile().dialect, &defaults.0);
        assert_eq!(
            settings::read(
                &game.profile().dialect,
                SettingsSource::Json(text.as_bytes())
            ),
            Ok(defaults)
        );
    }
}
