//! What a newcomer is told, and what a single player is spared.

use lootstone_core::{Feature, Outcome, Player, PlayerFlags, SavedPlayers, Server, SettingsSource};
use lootstone_games::Game;

use crate::game::Table;

const SINGLE: PlayerFlags = PlayerFlags::OPERATOR.union(PlayerFlags::SINGLE);

fn newcomer(table: &mut Table, flags: PlayerFlags) -> Player {
    let id = table.server.player("new").unwrap();
    Player {
        id,
        flags,
        ..Player::default()
    }
}

fn greet(table: &mut Table, player: Player) -> Vec<String> {
    table.world.greet(&table.server, player);
    table.poll(|_| Outcome::Done)
}

fn row(table: &Table, player: Player, name: &str) -> Vec<String> {
    let rows = table.server.screen(player).into_iter();
    rows.filter(|row| row.0 == name).map(|row| row.1).collect()
}

#[test]
fn a_player_is_greeted_until_they_have_switched_their_magnet() {
    for (game, settings, line) in [
        (
            Game::Luanti,
            "{}",
            "Type /magnet to pull nearby drops to you, or /magnet menu for more.",
        ),
        (
            Game::Luanti,
            r#"{"startsOn": true}"#,
            "Your magnet pulls nearby drops. /magnet turns it off, and /magnet menu has more.",
        ),
        (
            Game::Hytale,
            r#"{"greet": true}"#,
            "Type /magnet to pull nearby drops to you, or /magnet help for more.",
        ),
    ] {
        let mut table = Table::of(game, settings);
        let player = newcomer(&mut table, PlayerFlags::empty());
        table.say(player, "/magnet radius 2");
        assert_eq!(greet(&mut table, player), [line]);
        table.say(player, "/magnet off");
        assert_eq!(greet(&mut table, player), [""; 0]);
    }
}

#[test]
fn only_a_player_whose_magnet_would_work_is_greeted() {
    for (game, settings, flags, lines) in [
        (
            Game::Luanti,
            r#"{"greet": false}"#,
            PlayerFlags::OPERATOR,
            0,
        ),
        (
            Game::Luanti,
            r#"{"opOnly": true}"#,
            PlayerFlags::MAY_GATHER,
            0,
        ),
        (
            Game::Luanti,
            r#"{"opOnly": true}"#,
            PlayerFlags::MAY_MAGNET,
            1,
        ),
        (Game::Luanti, "{}", PlayerFlags::AWAY, 0),
        (Game::Hytale, "{}", PlayerFlags::OPERATOR, 0),
    ] {
        let mut table = Table::of(game, settings);
        let player = newcomer(&mut table, flags);
        assert_eq!(
            greet(&mut table, player).len(),
            lines,
            "{settings} {flags:?}"
        );
    }
    let breakages: [fn(&mut Server); 2] = [
        |server| drop(server.feature_off(Feature::Magnet, "a game update")),
        |server| drop(server.load_settings(SettingsSource::Unreadable("no disk"))),
    ];
    for breakage in breakages {
        let mut table = Table::of(Game::Luanti, "{}");
        let player = newcomer(&mut table, PlayerFlags::empty());
        breakage(&mut table.server);
        assert_eq!(greet(&mut table, player), [""; 0]);
    }
}

#[test]
fn a_single_player_has_any_radius_until_the_world_is_hosted() {
    let mut table = Table::of(Game::Luanti, "{}");
    let player = newcomer(&mut table, SINGLE);
    table.say(player, "/magnet on");
    assert_eq!(row(&table, player, "radius"), ["5"]);
    assert_eq!(
        table.say(player, "/magnet 65"),
        "Your magnet's radius is 64: this server allows 0.5 to 64."
    );
    assert_eq!(
        table.say(player, "/magnet 20"),
        "Your magnet's radius is 20."
    );
    for (id, x) in [(1, 4.0), (2, 20.0), (3, 21.0)] {
        table.spill(id, "gem", [x, 0.0, 0.0]);
    }
    for (flags, pulled) in [(PlayerFlags::OPERATOR, 1), (SINGLE, 2)] {
        table.players = vec![Player { flags, ..player }];
        let attempts = table.play(300, |_| Outcome::Done);
        assert_eq!(Vec::from_iter(attempts.iter().map(|it| it.drop)), [pulled]);
    }
}

#[test]
fn a_single_players_sweep_names_nobody() {
    let mut table = Table::of(Game::Luanti, "{}");
    (table.room, table.ground) = (1, Some(crate::blocks::ground(crate::blocks::plain)));
    let player = newcomer(&mut table, SINGLE);
    table.players.push(player);
    table.spill(1, "gem", [30.0, 0.0, 0.0]);
    table.say(player, "/magnet on");
    table.told.clear();
    table.say(player, "/gather");
    (0..50).for_each(|_| drop(table.poll(|_| Outcome::Done)));
    assert_eq!(
        table.told,
        [(
            player.id,
            "Gathered 1 drop: 1 into the inventory, 0 to the ring.".into()
        )]
    );
}

#[test]
fn an_operator_learns_which_setting_allows_a_larger_radius_and_gains_by_raising_it() {
    let limited = "Your magnet's radius is 5: this server allows 0.5 to 5.";
    for (game, setting) in [
        (Game::Luanti, "lootstone.radius"),
        (Game::Hytale, "radius"),
        (Game::RiskOfRain2, "Magnet.Radius"),
    ] {
        let mut table = Table::of(game, "{}");
        let player = newcomer(&mut table, PlayerFlags::empty());
        assert_eq!(table.say(player, "/magnet 9"), limited);
        let operator = newcomer(&mut table, PlayerFlags::OPERATOR);
        assert_eq!(
            table.say(operator, "/magnet 9"),
            format!(
                "{limited} To allow more, raise the setting {setting} and type /magnet reload."
            )
        );
        (table.server).load_settings(SettingsSource::Json(br#"{"radius": 64}"#));
        assert_eq!(row(&table, operator, "radius"), ["64"]);
        assert!(table.say(operator, "/magnet 99").ends_with("0.5 to 64."));
    }
}

#[test]
fn a_refusal_names_the_games_own_privilege() {
    for (line, luanti, hytale) in [
        ("/magnet on", "magnet", "lootstone.magnet"),
        ("/magnet why", "magnet", "lootstone.magnet"),
        ("/gather", "gather", "lootstone.gather"),
        ("/magnet reload", "server", "lootstone.admin"),
    ] {
        let reply = |game| {
            let mut table = Table::of(game, r#"{"opOnly": true}"#);
            let player = newcomer(&mut table, PlayerFlags::empty());
            table.say(player, line)
        };
        let bare = reply(Game::RiskOfRain2);
        assert!(bare.starts_with("Only operators") && !bare.contains("privilege"));
        for (game, name) in [(Game::Luanti, luanti), (Game::Hytale, hytale)] {
            assert_eq!(
                reply(game),
                format!("{bare} It takes the privilege \"{name}\".")
            );
        }
    }
}

#[test]
fn the_chord_follows_the_setting_until_a_player_chooses() {
    for (settings, before, typed, after) in [
        ("{}", "true", "/magnet chord off", "false"),
        (r#"{"chord": false}"#, "false", "/magnet chord on", "true"),
    ] {
        let mut table = Table::of(Game::Luanti, settings);
        let player = newcomer(&mut table, PlayerFlags::empty());
        assert_eq!(row(&table, player, "chord"), [before]);
        table.say(player, typed);
        assert_eq!(row(&table, player, "chord"), [after]);
    }
}

#[test]
fn any_entry_of_a_full_list_can_be_removed_as_it_is_written() {
    let odd = ["a, b", "\"quoted\"", " padded ", "hand", "*", "group:gone"].map(String::from);
    let long = (odd.len()..64).map(|index| format!("{index:x<100}"));
    let entries = Vec::from_iter(odd.into_iter().chain(long));
    for (list, verb) in [("only", "unwant"), ("ignore", "unignore")] {
        let file = format!(r#"{{"version": 1, "players": {{"new": {{"{list}": {entries:?}}}}}}}"#);
        let mut table = Table::of(Game::Luanti, "{}");
        table.server = Server::new(
            Game::Luanti.profile(),
            SavedPlayers::from_json(file.as_bytes()).unwrap(),
        );
        let player = newcomer(&mut table, PlayerFlags::empty());
        for (index, entry) in entries.iter().enumerate() {
            assert_eq!(row(&table, player, list), entries[index..]);
            table.say(player, &format!("/magnet {verb} {entry}"));
        }
        assert_eq!(row(&table, player, list), [""; 0]);
    }
}

#[test]
fn unwant_says_what_the_magnet_pulls_now() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    table.say(player, "/magnet only gem, gold*, gold_bar");
    for (kinds, reply) in [
        (
            "GEM, dirt",
            "Your magnet no longer pulls gem\ndirt is not on your \"only\" list. See /magnet status.",
        ),
        ("gold_bar", "Removed gold_bar, but gold* still covers it."),
        (
            "gold*",
            "Mode all: your magnet pulls every kind that you don't ignore.",
        ),
    ] {
        assert_eq!(table.say(player, &format!("/magnet unwant {kinds}")), reply);
    }
}
