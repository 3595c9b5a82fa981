use lootstone_core::{ItemFact, Origin, Outcome, Player, PlayerFact, PlayerFlags, Sign, World};
use lootstone_games::Game;

use crate::game::Table;

const ITEMS: [(&str, &str, &str); 5] = [
    ("default:cobble", "Cobblestone", "stone"),
    ("default:stone", "Stone", "stone"),
    ("default:dirt", "Dirt", "soil"),
    ("default:dirt_with_grass", "Dirt, grassy", "soil"),
    ("gems:ruby", "Red Gem", "gem"),
];

fn with_items() -> (Table, Player) {
    let mut table = Table::of(Game::Luanti, "{}");
    for (id, name, group) in ITEMS {
        for fact in [ItemFact::Name(name, "en"), ItemFact::Group(group)] {
            table.server.describe_item(id, fact).unwrap();
        }
    }
    for fact in [ItemFact::Alias("rubble"), ItemFact::Name("Kopfstein", "de")] {
        table.server.describe_item("default:cobble", fact).unwrap();
    }
    let player = table.join("a", [0.0; 3]);
    (table, player)
}

/// The ids of the kinds that the magnet leaves.
fn left(table: &mut Table) -> String {
    for (number, (id, ..)) in (0..).zip(ITEMS) {
        table.spill(number, id, [1.0, 0.0, 0.0]);
    }
    table.play(300, |_| Outcome::Done);
    let ids = table.drops.drain(..).map(|loot| ITEMS[loot.id as usize].0);
    Vec::from_iter(ids).join(" ")
}

#[test]
fn a_filter_takes_the_names_that_players_know() {
    for (typed, shown, ignored) in [
        ("default:cobble", "Cobblestone", "default:cobble"),
        ("COBBLE", "Cobblestone", "default:cobble"),
        ("cobblestone", "Cobblestone", "default:cobble"),
        ("rubble", "Cobblestone", "default:cobble"),
        ("hand", "Red Gem", "gems:ruby"),
        ("red_gem, dirt,", "Red Gem, Dirt", "default:dirt gems:ruby"),
        ("Dirt, grassy", "Dirt, grassy", "default:dirt_with_grass"),
        ("stone", "Stone", "default:stone"),
        (
            "group:stone",
            "group:stone (Cobblestone, Stone)",
            "default:cobble default:stone",
        ),
        ("gem", "group:gem (Red Gem)", "gems:ruby"),
        ("gems:*", "gems:* (Red Gem)", "gems:ruby"),
        ("cob*", "*:cob* (Cobblestone)", "default:cobble"),
        ("red*", "Red Gem", "gems:ruby"),
    ] {
        let (mut table, player) = with_items();
        (table
            .server
            .describe_player(player.id, PlayerFact::Hand("gems:ruby")))
        .unwrap();
        let reply = table.say(player, &format!("/magnet ignore {typed}"));
        assert_eq!(reply, format!("Your magnet now ignores {shown}"));
        assert_eq!(left(&mut table), ignored, "{typed}");
        table.say(player, &format!("/magnet unignore {typed}"));
        assert_eq!(left(&mut table), "", "{typed}");
    }
}

#[test]
fn a_word_that_names_no_item_is_refused_with_the_nearest() {
    let (mut table, player) = with_items();
    let refusal = "No item is called \"coblestone\". Did you mean Cobblestone?";
    assert_eq!(table.say(player, "/magnet only coblestone"), refusal);
    assert_eq!(
        table.say(player, "/magnet ignore coblestone, dirt"),
        format!("Your magnet now ignores Dirt\n{refusal}")
    );
    let reply = table.say(player, &format!("/magnet ignore {}", "stone,".repeat(13)));
    assert_eq!(reply, "One command may name at most 12 kinds.");
    assert_eq!(left(&mut table), "default:dirt");
}

#[test]
fn status_and_why_use_the_names_and_the_language_of_their_reader() {
    let (mut table, player) = with_items();
    (table
        .server
        .describe_player(player.id, PlayerFact::Language("de_DE")))
    .unwrap();
    table.say(player, "/magnet ignore cobble, dirt");
    table.say(player, "/magnet 2.5");
    assert_eq!(
        table.say(player, "/magnet status"),
        "Magnet an. Radius 2,5 (der Server erlaubt 5). Modus all. Keine Pause beim Schleichen.\nIgnoriert: Kopfstein, Dirt\n\
         Lootstone läuft mit dem nativen Kern."
    );
    table.spill(1, "default:cobble", [1.0, 0.0, 0.0]);
    table.say(player, "/magnet why");
    table.play(50, |_| Outcome::Done);
    assert_eq!(
        table.poll(|_| Outcome::Done),
        ["Liegen gelassen (auf deiner Ignorierliste): Kopfstein"]
    );
}

#[test]
fn the_ignore_list_holds_within_an_only_list() {
    let (mut table, player) = with_items();
    table.say(player, "/magnet only group:soil, ruby");
    table.say(player, "/magnet ignore dirt");
    assert_eq!(
        left(&mut table),
        "default:cobble default:stone default:dirt"
    );
}

#[test]
fn a_verb_without_its_argument_shows_the_value_and_the_usage() {
    let (mut table, player) = with_items();
    let before = table.saved();
    for (verb, value, usage) in [
        ("range", "Your magnet's radius is 5.", "radius N | default"),
        ("sneak", "Sneak pause off.", "sneak on | off"),
        ("ignore", "Your magnet ignores nothing.", "ignore KINDS"),
        ("icon", "The magnet's icon is shown.", "icon on | off"),
        (
            "chord",
            "Sneak + Aux1 switches your magnet.",
            "chord on | off",
        ),
    ] {
        let reply = table.say(player, &format!("/magnet {verb}"));
        assert_eq!(reply, format!("{value}\nUsage: /magnet {usage}"));
    }
    assert_eq!(table.saved(), before);
}

#[test]
fn help_fits_six_lines_and_has_every_verb() {
    let (mut table, player) = with_items();
    let help = table.say(player, "/magnet help");
    assert!(
        help.lines().count() <= 6 && help.lines().all(|line| line.len() <= 100),
        "{help}"
    );
    for usage in World::usages(&table.server) {
        let is_another_word = usage.command == "gmagnet" || ["range", "?"].contains(&usage.verb);
        assert!(is_another_word || help.contains(&format!("/{} {}", usage.command, usage.verb)));
    }
}

#[test]
fn an_owners_file_rewords_a_line_and_users_text_fills_no_placeholder() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    let file =
        "\u{feff}# mine\r\nMagnet.Off = Asleep.\r\nmagnet.on = {oops}\r\nmagnet.of = x\r\nnonsense";
    assert_eq!(
        table.server.add_language("EN", file.as_bytes()).unwrap(),
        [
            "line 3: magnet.on has no {oops}",
            "line 4: there is no line called magnet.of",
            "line 5: expected key = text"
        ]
    );
    assert_eq!(table.say(player, "/magnet"), "Asleep.");
    assert_eq!(table.say(player, "/magnet"), "Magnet on.");
    let reply = table.say(player, "/magnet ignore {rest}, {kinds}");
    assert_eq!(reply, "Your magnet now ignores {rest}, {kinds}");
}

#[test]
fn a_full_inventory_is_told_once_until_it_has_had_room_and_a_minute_has_passed() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    let notices = |table: &mut Table, ms, outcome| {
        table.spill(table.now, "gem", [1.0, 0.0, 0.0]);
        table.play(ms, |_| outcome);
        table.poll(|_| Outcome::Done).len()
    };
    assert_eq!(notices(&mut table, 70_000, Outcome::NoRoom), 1);
    assert_eq!(table.world.sign(&table.server, player.id), Sign::Full);
    assert_eq!(notices(&mut table, 3000, Outcome::Done), 0);
    assert_eq!(table.world.sign(&table.server, player.id), Sign::On);
    assert_eq!(notices(&mut table, 2000, Outcome::NoRoom), 1);
    assert_eq!(notices(&mut table, 2000, Outcome::Done), 0);
    assert_eq!(notices(&mut table, 50_000, Outcome::NoRoom), 0);
    assert_eq!(notices(&mut table, 10_000, Outcome::NoRoom), 1);
}

fn throw(table: &mut Table, player: Player, x: f64) {
    table.spill(1, "junk", [x, 0.0, 0.0]).thrown = Some(Origin {
        player: player.id,
        ms_ago: 0,
    });
}

/// Ages the mark as a game would. Returns whether the throw still lies there.
fn wait(table: &mut Table, ms: u64) -> bool {
    for _ in 0..ms / 50 {
        for loot in &mut table.drops {
            loot.thrown = loot.thrown.map(|throw| Origin {
                ms_ago: throw.ms_ago + 50,
                ..throw
            });
        }
        table.play(50, |_| Outcome::Done);
    }
    !table.drops.is_empty()
}

#[test]
fn a_throw_stays_until_its_thrower_has_been_away() {
    for sneaks in [false, true] {
        let mut table = Table::of(Game::Luanti, "{}");
        let player = table.join("a", [0.0; 3]);
        table.say(player, "/magnet sneak on");
        wait(&mut table, 500);
        table.players[0].flags.set(PlayerFlags::SNEAKING, sneaks);
        throw(&mut table, player, 3.0);
        wait(&mut table, 5000);
        table.players[0] = player;
        assert!(wait(&mut table, 60_000));
        table.players[0].flags.set(PlayerFlags::SNEAKING, sneaks);
        table.players[0].pos.x = -3.0;
        assert!(wait(&mut table, 500));
        table.players[0] = player;
        assert!(!wait(&mut table, 200));
    }
}

#[test]
fn a_throw_that_lands_out_of_reach_is_pulled_on_the_way_to_it() {
    let mut table = Table::of(Game::Luanti, "{}");
    let player = table.join("a", [0.0; 3]);
    throw(&mut table, player, 4.0);
    wait(&mut table, 200);
    table.drops[0].pos.x = 7.0;
    wait(&mut table, 3000);
    table.players[0].pos.x = 3.0;
    assert!(!wait(&mut table, 200));
}

#[test]
fn another_magnet_takes_a_throw_that_stays() {
    let mut table = Table::of(Game::Luanti, "{}");
    let player = table.join("a", [0.0; 3]);
    throw(&mut table, player, 1.0);
    assert!(wait(&mut table, 5000));
    table.join("b", [4.0, 0.0, 0.0]);
    assert!(!wait(&mut table, 200));
}

#[test]
fn a_name_may_be_quoted_or_lose_its_apostrophe() {
    for (typed, shown) in [
        ("Miner's Pick", "Miner's Pick"),
        ("miners pick", "Miner's Pick"),
        ("Miner’s Pick", "Miner's Pick"),
        ("\"Miner's Pick\"", "Miner's Pick"),
        ("'tools:pick'", "Miner's Pick"),
        (
            "„Dirt, grassy“, \"miners p*\"",
            "Dirt, grassy, Miner's Pick",
        ),
    ] {
        let (mut table, player) = with_items();
        let name = ItemFact::Name("Miner's Pick", "en");
        table.server.describe_item("tools:pick", name).unwrap();
        let reply = table.say(player, &format!("/magnet ignore {typed}"));
        assert_eq!(reply, format!("Your magnet now ignores {shown}"));
        table.say(player, &format!("/magnet unignore {typed}"));
        assert!(
            table
                .say(player, "/magnet ignore")
                .contains("ignores nothing")
        );
    }
}

#[test]
fn only_an_operators_status_shows_a_mods_troubles_and_each_once() {
    let (mut table, mut player) = with_items();
    for number in [0].into_iter().chain(0..40) {
        table.server.note_trouble(&format!("Trouble {number}."));
    }
    player.flags = PlayerFlags::empty();
    assert!(!table.say(player, "/magnet status").contains("Trouble"));
    player.flags = PlayerFlags::OPERATOR;
    let status = table.say(player, "/magnet status");
    assert_eq!(status.matches("\nLootstone: Trouble ").count(), 16);
    assert!(
        table
            .say(player, "/magnet selftest")
            .contains("has no self-test")
    );
}
