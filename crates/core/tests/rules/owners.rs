use lootstone_core::{
    Block, Ground, Origin, Outcome, Player, PlayerFact, PlayerFlags, Point, SavedZones, Task,
};
use lootstone_games::Game;

use crate::game::Table;

const FEET: [f64; 3] = [2.5, 1.0, 2.5];

/// A floor of 5 by 5 with nothing round it, and 30 drops far away.
fn hut(settings: &str, underfoot: Block) -> (Table, Player) {
    let mut table = Table::of(Game::Hytale, settings);
    let block = |index| match index {
        42 => underfoot,
        _ if index / 5 % 4 == 0 => Block::Solid,
        _ => Block::Air,
    };
    let blocks = (0..100).map(block).collect();
    table.ground = Some(Ground::from_blocks(Point::default(), [5, 4, 5], blocks).unwrap());
    for id in 0..30 {
        table.spill(id, "ore", [30.0 + id as f64, 1.0, 0.0]);
    }
    let player = table.join("a", FEET);
    (table, player)
}

fn gather(table: &mut Table, player: Player, try_move: impl Fn(Point) -> Outcome) -> String {
    table.begin_tick();
    assert!(table.world.command(&mut table.server, player, "/gather"));
    let lines = (0..50).flat_map(|_| table.poll(|next| try_move(next.to)));
    Vec::from_iter(lines).join("\n")
}

#[test]
fn the_rest_is_piled_round_the_caller_and_left_there() {
    let (mut table, player) = hut("{}", Block::Solid);
    (table
        .server
        .describe_player(player.id, PlayerFact::Name("Ann")))
    .unwrap();
    assert_eq!(
        gather(&mut table, player, |_| Outcome::Done),
        "Ann's /gather: Gathered 30 drops."
    );
    assert!(
        table
            .drops
            .iter()
            .all(|loot| loot.pos.distance(FEET.into()) < 4.0)
    );
    assert!(gather(&mut table, player, |_| Outcome::Done).contains("holds it all already"));
}

#[test]
fn a_pile_leaves_out_the_places_where_no_drop_may_land() {
    let zone = r#"{"noMagnetZones": [{"from": [2, 1, 2], "to": [2, 1, 2]}]}"#;
    let off = r#"{"gather": {"pileRest": false}}"#;
    for (settings, underfoot, at_feet) in [
        ("{}", Block::Walkway, Outcome::Done),
        ("{}", Block::Solid, Outcome::SpotProtected),
        (zone, Block::Solid, Outcome::Done),
        (off, Block::Solid, Outcome::Done),
    ] {
        let (mut table, player) = hut(settings, underfoot);
        let is_at_feet = |pos: Point| pos.distance(FEET.into()) < 0.9;
        let reply = gather(&mut table, player, |to| {
            if is_at_feet(to) {
                at_feet
            } else {
                Outcome::Done
            }
        });
        let piled = table
            .drops
            .iter()
            .filter(|loot| is_at_feet(loot.pos))
            .count();
        assert!(
            reply.contains("stayed") == (settings == off) && piled <= usize::from(settings == off),
            "{reply}"
        );
    }
}

#[test]
fn a_permission_opens_its_own_feature_and_nothing_else() {
    let (mut table, operator) = hut(r#"{"opOnly": true}"#, Block::Solid);
    let with = |flags| Player { flags, ..operator };
    let (puller, gatherer) = (with(PlayerFlags::MAY_MAGNET), with(PlayerFlags::MAY_GATHER));
    assert_eq!(table.say(puller, "/magnet on"), "Magnet on.");
    assert!(gather(&mut table, gatherer, |_| Outcome::Done).contains("Gathered 30"));
    for (player, line) in [
        (gatherer, "/magnet on"),
        (puller, "/gather"),
        (puller, "/magnet reload"),
        (gatherer, "/magnet zone list"),
    ] {
        assert!(
            table.say(player, line).starts_with("Only operators"),
            "{line}"
        );
    }
    table.players = vec![gatherer];
    assert_eq!(table.play(200, |_| Outcome::Done).len(), 0);
    table.players = vec![puller];
    assert_eq!(table.play(200, |_| Outcome::Done).len(), 30);
}

#[test]
fn a_player_has_one_waiting_sweep_and_then_a_cooldown() {
    let (mut table, operator) = hut(r#"{"gather": {"opOnly": false}}"#, Block::Solid);
    let player = Player {
        flags: PlayerFlags::empty(),
        ..operator
    };
    table.world.command(&mut table.server, player, "/gather");
    assert!(
        gather(&mut table, player, |_| Outcome::Done)
            .starts_with("Your last sweep is still waiting")
    );
    table.now += 9500;
    assert_eq!(
        gather(&mut table, player, |_| Outcome::Done),
        "You can gather again in 1 second."
    );
    assert!(gather(&mut table, operator, |_| Outcome::Done).contains("nothing to gather"));
    table.now += 500;
    assert!(gather(&mut table, player, |_| Outcome::Done).contains("nothing to gather"));
}

#[test]
fn a_stranger_gets_nothing_that_another_has_just_mined_thrown_or_lost() {
    let (mut table, stranger) = hut(
        r#"{"ownerGraceMs": 9000, "deathGraceMs": 9000}"#,
        Block::Solid,
    );
    let owner = table.join("owner", FEET);
    let origin = Some(Origin {
        player: owner.id,
        ms_ago: 5000,
    });
    table.drops.clear();
    table.spill(1, "ore", [6.0, 1.0, 2.0]).earned = origin;
    table.spill(2, "ore", [6.0, 1.0, 2.0]).thrown = origin;
    table.spill(3, "ore", [6.0, 1.0, 2.0]).death = origin;
    table.players = vec![stranger];
    assert_eq!(table.play(500, |_| Outcome::Done).len(), 0);
    assert!(gather(&mut table, stranger, |_| Outcome::Done).contains("Gathered 0 drops. 3 stayed"));
    table.players = vec![owner];
    assert!(gather(&mut table, owner, |_| Outcome::Done).contains("Gathered 3 drops."));
}

#[test]
fn a_death_drop_does_not_merge_with_what_another_mined_or_threw() {
    let (mut table, stranger) = hut(
        r#"{"ownerGraceMs": 9000, "deathGraceMs": 9000}"#,
        Block::Solid,
    );
    let owner = table.join("owner", FEET).id;
    let plain = *table.spill(1, "ore", FEET);
    let by = |player| Some(Origin { player, ms_ago: 0 });
    for (player, may_merge) in [(owner, true), (stranger.id, false)] {
        let (mut lost, mut mined, mut thrown) = (plain, plain, plain);
        (lost.death, mined.earned, thrown.thrown) = (by(owner), by(player), by(player));
        for (a, b) in [(lost, mined), (thrown, lost)] {
            let state = Default::default();
            assert_eq!(table.server.may_merge(&a, &b, state), may_merge);
        }
    }
}

#[test]
fn an_announcement_comes_in_each_readers_language() {
    let (mut table, player) = hut("{}", Block::Solid);
    (table
        .server
        .describe_player(player.id, PlayerFact::Language("fr")))
    .unwrap();
    let other = table.join("b", [-50.0, 0.0, 0.0]);
    table.told.clear();
    gather(&mut table, player, |_| Outcome::Done);
    assert_eq!(
        table.told,
        [
            (other.id, "a's /gather: Gathered 30 drops.".into()),
            (player.id, "/gather de a : 30 objets rassemblés.".into())
        ]
    );
}

#[test]
fn zones_are_named_limited_and_kept_whole() {
    let mut table = Table::new("{}");
    let owner = table.join("a", [0.0; 3]);
    assert!(
        table
            .say(owner, "/magnet zone add Ann's \"{shop}\" 2")
            .starts_with("Added")
    );
    for (line, reply) in [
        ("add ANN'S \"{SHOP}\" 9", "There is a zone called"),
        ("add far 1e9", "There may be 256 zones"),
        ("add shop", "Usage: /magnet zone"),
        ("remove shop", "No zone is called shop."),
        (
            "list",
            "Ann's \"{shop}\": from (-2.0, -2.0, -2.0) to (2.0, 2.0, 2.0) in main",
        ),
    ] {
        assert!(
            table
                .say(owner, &format!("/magnet zone {line}"))
                .starts_with(reply),
            "{line}"
        );
    }
    (1..256).for_each(|number| drop(table.say(owner, &format!("/magnet zone add {number} 1"))));
    assert!(
        table
            .say(owner, "/magnet zone add more 1")
            .starts_with("There may be 256")
    );
    assert_eq!(table.world.poll(&table.server), Task::Idle);
    let saved = table.server.saved_zones();
    assert_eq!(
        SavedZones::from_json(saved.to_json().as_bytes()).as_ref(),
        Ok(saved)
    );
}

#[test]
fn a_zone_ends_with_the_block_that_its_radius_reaches() {
    let mut table = Table::of(Game::Hytale, "{}");
    let owner = table.join("a", [0.5, 64.0, 0.5]);
    table.say(owner, "/magnet zone add shop 1");
    table.spill(1, "ore", [0.5, 63.5, 0.5]);
    table.spill(2, "ore", [0.5, 62.5, 0.5]);
    let pulled = table.play(300, |_| Outcome::Done);
    assert_eq!(Vec::from_iter(pulled.iter().map(|it| it.drop)), [2]);
}

#[test]
fn a_pile_takes_the_next_drop_in_place_of_one_that_stays() {
    let settings = r#"{"gather": {"maxDrops": 3, "maxSnapDistance": 0}}"#;
    let (mut table, player) = hut(settings, Block::Solid);
    let outcomes = std::cell::RefCell::new(vec![Outcome::Gone, Outcome::Vetoed]);
    let chat = gather(&mut table, player, |_| {
        outcomes.borrow_mut().pop().unwrap_or(Outcome::Done)
    });
    assert!(chat.contains("Gathered 3 drops. 26 stayed"), "{chat}");
}

#[test]
fn what_a_newer_release_stored_with_the_zones_is_kept() {
    let newer = serde_json::json!({"version": 3, "more": 1, "zones": [
        {"name": "a", "world": "main", "from": [0.0, 0.0, 0.0], "to": [1.0, 1.0, 1.0], "until": 5}
    ]});
    let saved = SavedZones::from_json(newer.to_string().as_bytes()).unwrap();
    assert_eq!(saved.to_json().parse::<serde_json::Value>().unwrap(), newer);
}
