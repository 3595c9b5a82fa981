//! Settings, as JSON, as flat keys and as the text of a `.cfg` or `.conf` file.

use lootstone_core::settings::{read, to_json};
use lootstone_core::{SavedPlayers, Server, SettingsSource};
use lootstone_games::Game;

use crate::assert_plain;

pub fn check(bytes: &[u8]) {
    let profile = Game::ALL[bytes.len() % Game::ALL.len()].profile();
    let everything = Game::Other.profile().dialect;
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().filter_map(|line| line.split_once('='));
    let pairs: Vec<(&str, &str)> = lines.collect();
    for source in [
        SettingsSource::Json(bytes),
        SettingsSource::Pairs(&pairs),
        SettingsSource::Text(bytes),
    ] {
        let warnings = Server::new(profile.clone(), SavedPlayers::default()).load_settings(source);
        warnings.iter().for_each(|line| assert_plain(line));
        let Ok((settings, _)) = read(&profile.dialect, source) else {
            assert!(!warnings.is_empty(), "refused without a word");
            continue;
        };
        let written = to_json(&everything, &settings);
        let again = read(&everything, SettingsSource::Json(written.as_bytes()));
        assert_eq!(again.expect("our own file"), (settings, Vec::new()));
    }
}
