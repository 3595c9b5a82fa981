use lootstone_core::{Outcome, Player, PlayerFlags, SavedPlayers, Server, World};
use lootstone_games::Game;

use crate::game::Table;

fn one_player() -> (Table, Player) {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    (table, player)
}

#[test]
fn each_command_gets_its_reply() {
    let (mut table, player) = one_player();
    for (line, reply) in [
        ("/magnet", "Magnet off."),
        ("  /GMagnet   ON ", "Magnet on."),
        ("/magnet radius 2,5", "Your magnet's radius is 2.5."),
        (
            "/magnet radius 1e9",
            "Your magnet's radius is 5: this server allows 0.5 to 5. To allow more, raise the setting radius and type /magnet reload.",
        ),
        (
            "/magnet radius -1",
            "Your magnet's radius is 0.5: this server allows 0.5 to 5.",
        ),
        (
            "/magnet radius default",
            "Your magnet's radius is the server's: 5.",
        ),
        ("/magnet ignore Soil_*", "Your magnet now ignores Soil_*"),
        (
            "/magnet unignore soil_dirt",
            "Soil_* covers soil_dirt: unignore that.",
        ),
        (
            "/magnet unignore gem",
            "gem is not on your ignore list. See /magnet status.",
        ),
        ("/magnet sneak on", "Sneak pause on."),
        (
            "/magnet status",
            "Magnet on. Radius 5 (the server allows 5). Mode all. Pauses while you sneak.\nIgnoring: Soil_*",
        ),
        (
            "/magnet unignore SOIL_*",
            "Your magnet no longer ignores Soil_*",
        ),
        ("/gather", "There is nothing to gather within reach."),
    ] {
        assert_eq!(table.say(player, line), reply);
    }
}

#[test]
fn a_mistyped_command_gets_the_usage_and_changes_nothing() {
    let (mut table, player) = one_player();
    let before = table.saved();
    for line in ["onn", "on now", "radius nan", "mode some", "why not"] {
        assert!(
            table
                .say(player, &format!("/magnet {line}"))
                .starts_with("Usage: /magnet"),
            "{line}"
        );
    }
    assert!(
        table
            .say(player, "/gather all")
            .starts_with("Usage: /gather")
    );
    assert_eq!(table.saved(), before);
}

#[test]
fn other_lines_are_not_ours() {
    let (mut table, player) = one_player();
    for line in ["", "magnet", "/magnetic", "try /magnet"] {
        assert!(
            !table.world.command(&mut table.server, player, line),
            "{line}"
        );
    }
}

#[test]
fn the_console_and_the_dead_cannot_be_a_centre() {
    let (mut table, player) = one_player();
    let console = Player {
        flags: PlayerFlags::OPERATOR,
        ..Player::default()
    };
    let dead = Player {
        flags: PlayerFlags::OPERATOR | PlayerFlags::AWAY,
        ..player
    };
    assert!(table.say(console, "/magnet").starts_with("Only players"));
    assert!(
        table
            .say(console, "/gather")
            .starts_with("Only a living player")
    );
    assert!(
        table
            .say(dead, "/gather")
            .starts_with("Only a living player")
    );
}

#[test]
fn lists_and_lines_have_limits() {
    let (mut table, player) = one_player();
    (0..64).for_each(|number| drop(table.say(player, &format!("/magnet ignore {number}"))));
    assert!(
        table
            .say(player, "/magnet ignore gem")
            .contains("more than 64 entries")
    );
    assert!(
        table
            .say(player, &format!("/magnet {}", "x".repeat(300)))
            .contains("more than 256 characters")
    );
}

#[test]
fn a_wildcard_built_to_backtrack_is_judged() {
    let (mut table, player) = one_player();
    table.say(player, &format!("/magnet ignore {}b", "*a".repeat(49)));
    table.spill(1, &"a".repeat(256), [0.0; 3]);
    assert_eq!(table.play(200, |_| Outcome::Done).len(), 1);
}

#[test]
fn users_text_stays_one_plain_line() {
    let (mut table, player) = one_player();
    let reply = table.say(player, "/magnet ignore a\u{1b}(c@red)b\nc\u{202e}d");
    assert_eq!(
        reply,
        "Your magnet now ignores a\u{fffd}(c@red)b\u{fffd}c\u{fffd}d"
    );
}

#[test]
fn a_game_without_sneaking_says_so() {
    let mut table = Table::of(Game::RiskOfRain2, "{}");
    let player = table.join("a", [0.0; 3]);
    assert_eq!(
        table.say(player, "/magnet sneak on"),
        "There is no sneaking in Risk of Rain 2."
    );
    assert!(!table.say(player, "/magnet help").contains("sneak"));
}

#[test]
fn why_gives_each_reason_its_kinds() {
    let (mut table, player) = one_player();
    table.say(player, "/magnet ignore dirt");
    for (id, kind) in (0..).zip(["dirt", "Gem", "ore", "sign"]) {
        table.spill(id, kind, [1.0, 0.0, 0.0]);
    }
    table.say(player, "/magnet why");
    table.play(50, |attempt| {
        if attempt.drop == 3 {
            Outcome::Protected
        } else {
            Outcome::NoRoom
        }
    });
    assert_eq!(
        table.poll(|_| Outcome::Done),
        [
            "Your inventory is full, so your magnet leaves some drops lying.",
            "Left lying (no room in the inventory): Gem, ore",
            "Left lying (on your ignore list): dirt",
            "Left lying (on protected land): sign",
        ]
    );
}

#[test]
fn every_choice_survives_saving() {
    let (mut table, player) = one_player();
    for line in ["radius 3", "ignore \"é\\*", "mode held", "sneak on"] {
        table.say(player, &format!("/magnet {line}"));
    }
    let status = table.say(player, "/magnet status");
    let saved = SavedPlayers::from_json(table.saved().to_json().as_bytes()).unwrap();
    (table.server, table.world) = (
        Server::new(Game::Other.profile(), saved),
        World::new("main"),
    );
    let id = table.server.player("a").unwrap();
    assert_eq!(table.say(Player { id, ..player }, "/magnet status"), status);
}
