//! What keeps drops safe where the game, or another mod, does something unexpected.

use lootstone_core::{
    Block, Feature, Loot, LootFlags, Marks, MergeState, Origin, Outcome, PlayerId, Point,
    SettingsSource, Task, Verdict,
};
use lootstone_games::Game;

use crate::blocks::{CENTRE, ground, plain};
use crate::game::Table;
use crate::gather::{gathered, play, stage};

const LATE_DROPS: &str = r#"{"gather": {"lateDrops": true}}"#;

fn set(table: &mut Table, json: &str) {
    (table.world).give_settings(&mut table.server, SettingsSource::Json(json.as_bytes()));
}

/// Plays a sweep up to its first move.
fn begin_moving(table: &mut Table) {
    table
        .world
        .sweep(&table.server, CENTRE, PlayerId::NOBODY)
        .unwrap();
    let began = (0..100).any(|_| {
        table.poll(|_| Outcome::Done);
        !gathered(table).is_empty()
    });
    assert!(began);
}

#[test]
fn a_player_walks_over_walkways_and_plates_but_no_drop_lands_there() {
    for (floor, above) in [(Block::Walkway, Block::Air), (Block::Solid, Block::Passage)] {
        let mut table = stage(Game::Other, "{}", 20);
        table.ground = Some(ground(|x, y, z| match (x.abs().max(z.abs()) < 18, y) {
            (true, -1) => floor,
            (true, 0) => above,
            _ => plain(x, y, z),
        }));
        assert_eq!(table.sweep(CENTRE, |_| Outcome::Done), "Gathered 20 drops.");
        let is_outside =
            |loot: &Loot| (loot.pos.x - 0.5).abs().max((loot.pos.z - 0.5).abs()) >= 18.0;
        assert!(table.drops.iter().all(is_outside));
    }
}

#[test]
fn a_protected_spot_is_replaced_and_named_if_none_is_left() {
    let mut table = stage(Game::Other, "{}", 20);
    let east_is_claimed = |next: lootstone_core::Move| {
        if next.to.x > 0.0 {
            Outcome::SpotProtected
        } else {
            Outcome::Done
        }
    };
    assert_eq!(table.sweep(CENTRE, east_is_claimed), "Gathered 20 drops.");
    assert_eq!(
        stage(Game::Other, "{}", 5).sweep(CENTRE, |_| Outcome::SpotProtected),
        "Gathered 0 drops. 5 stayed: the free ground nearby is protected."
    );
}

#[test]
fn in_a_block_game_a_zone_covers_its_corner_blocks_whole() {
    let zone = r#"{"noMagnetZones": [{"from": [2, 1, -2], "to": [1, 0, -1]}]}"#;
    for (game, inside, outside) in [
        (
            Game::Luanti,
            [[0.55, -0.45, -2.45], [2.45, 1.45, -0.55]],
            [[0.45, 0.0, -1.0], [2.55, 0.0, -1.0]],
        ),
        (
            Game::Hytale,
            [[1.05, 0.05, -1.95], [2.95, 1.95, -0.05]],
            [[0.95, 0.5, -1.0], [3.05, 0.5, -1.0]],
        ),
        (
            Game::Other,
            [[1.0, 0.0, -2.0], [2.0, 1.0, -1.0]],
            [[0.95, 0.5, -1.5], [2.05, 0.5, -1.5]],
        ),
    ] {
        let mut table = Table::of(game, zone);
        table.join("a", [0.0; 3]);
        for (id, pos) in (0..).zip(inside.into_iter().chain(outside)) {
            table.spill(id, "apple", pos);
        }
        table.play(300, |_| Outcome::Done);
        assert_eq!(
            Vec::from_iter(table.drops.iter().map(|loot| loot.id)),
            [0, 1],
            "{game:?}"
        );
    }
}

#[test]
fn a_drop_that_is_marked_while_the_sweep_runs_stays() {
    let mut table = stage(Game::RiskOfRain2, "{}", 20);
    begin_moving(&mut table);
    let so_far = gathered(&table).len();
    table
        .drops
        .iter_mut()
        .for_each(|loot| loot.flags = LootFlags::NO_MAGNET);
    play(&mut table, 2000);
    assert!(so_far < 20);
    assert_eq!(gathered(&table).len(), so_far);
}

#[test]
fn a_zone_that_is_added_while_the_sweep_runs_holds_at_both_ends_of_a_move() {
    for (from_x, to_x, all_move) in [(55, 65, false), (-50, 0, true)] {
        let mut table = stage(Game::RiskOfRain2, "{}", 20);
        begin_moving(&mut table);
        let early: Vec<u64> = gathered(&table).iter().map(|loot| loot.id).collect();
        let zone = format!(r#"{{"from": [{from_x}, -5, -50], "to": [{to_x}, 5, 50]}}"#);
        set(&mut table, &format!(r#"{{"noMagnetZones": [{zone}]}}"#));
        play(&mut table, 5000);
        let mut later = gathered(&table);
        later.retain(|loot| !early.contains(&loot.id));
        assert_eq!(later.len(), if all_move { 20 - early.len() } else { 0 });
        assert!(later.iter().all(|loot| loot.pos.x > 0.0));
    }
}

#[test]
fn a_pickup_is_withdrawn_if_its_drop_has_changed() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    let offered = *table.spill(1, "stone", [1.0, 0.0, 0.0]);
    let (mut marked, mut far) = (offered, offered);
    (marked.flags, far.pos.x) = (LootFlags::NO_MAGNET, 9.0);
    for (tick, (now, goes_on)) in (1..).zip([(marked, false), (far, false), (offered, true)]) {
        let Table { world, server, .. } = &mut table;
        world.tick(server, tick * 100);
        world.look_ups(server, [player]).unwrap();
        world.offer(server, [offered]).unwrap();
        assert!(world.next_attempt(server).is_some());
        let verdict = if goes_on {
            Verdict::Act
        } else {
            Verdict::Leave
        };
        assert_eq!(world.confirm_attempt(server, Some(now)), Ok(verdict));
        assert_eq!(world.report_attempt(server, Outcome::Done).is_ok(), goes_on);
    }
}

#[test]
fn chat_names_why_the_game_could_not_answer() {
    for (fails_at_ground, cause, line) in [
        (
            true,
            Some("a rail\nbroke"),
            "Nothing moved: a rail\u{fffd}broke.",
        ),
        (false, Some("no index"), "Nothing moved: no index."),
        (
            false,
            None,
            "Nothing moved: the game did not list the drops.",
        ),
    ] {
        let mut table = stage(Game::Other, "{}", 1);
        let player = table.join("a", CENTRE.into());
        let Table {
            world,
            server,
            drops,
            ..
        } = &mut table;
        world.command(server, player, "/gather");
        let told = (0..20).find_map(|_| match world.poll(server) {
            Task::FindDrops(_) if fails_at_ground => world
                .give_drops(server, drops.clone())
                .err()
                .map(|error| error.to_string()),
            Task::Pull(_) => {
                world.report_attempt(server, Outcome::NoRoom).unwrap();
                None
            }
            Task::FindDrops(_) | Task::ReadGround(_) => {
                cause.inspect(|cause| world.fail_task(cause).unwrap());
                None
            }
            Task::Tell(_, line) => Some(line),
            _ => None,
        });
        assert_eq!(told.as_deref(), Some(line));
    }
}

#[test]
fn repeated_sweeps_leave_the_ring_alone_and_fetch_the_rest() {
    let mut table = stage(Game::Other, r#"{"gather": {"maxDrops": 10}}"#, 0);
    for id in 0..25 {
        table.spill(id, "stone", [0.0, -4.0, 0.0]);
    }
    let step = Point {
        x: CENTRE.x + 1.0,
        ..CENTRE
    };
    let chat = [CENTRE, step, CENTRE, CENTRE].map(|centre| table.sweep(centre, |_| Outcome::Done));
    assert_eq!(
        chat,
        [
            "Gathered 10 drops. 15 stayed: over the limit for one sweep.",
            "Gathered 10 drops. 5 stayed: over the limit for one sweep.",
            "Gathered 5 drops.",
            ""
        ]
    );
    table.drops[0].pos.x = 50.0;
    assert_eq!(table.sweep(CENTRE, |_| Outcome::Done), "Gathered 1 drop.");
    let elsewhere = Point { x: 12.0, ..CENTRE };
    assert!(
        table
            .sweep(elsewhere, |_| Outcome::Done)
            .starts_with("Gathered 10 drops.")
    );
}

#[test]
fn a_sweep_that_moves_nothing_starts_no_ring_and_ends_none() {
    let mut table = stage(Game::Other, LATE_DROPS, 0);
    table.sweep(CENTRE, |_| Outcome::Done);
    table.spill(1, "stone", [50.0, 0.0, 0.0]);
    play(&mut table, 1000);
    assert_eq!(gathered(&table).len(), 0);

    table.sweep(CENTRE, |_| Outcome::Done);
    table.sweep(Point { x: -20.0, ..CENTRE }, |_| Outcome::Protected);
    table.spill(2, "stone", [20.0, 0.0, 20.0]);
    play(&mut table, 1000);
    assert!((table.drops[1].pos.distance(CENTRE) - 15.0).abs() < 1.0);
}

#[test]
fn a_late_drop_that_reuses_an_id_follows() {
    for kind in ["stone", "diamond"] {
        let mut table = stage(Game::Other, LATE_DROPS, 1);
        table.sweep(CENTRE, |_| Outcome::Done);
        table.drops.clear();
        table.spill(0, kind, [-40.0, 0.0, 0.0]);
        play(&mut table, 1000);
        assert_eq!(gathered(&table).len(), 1, "{kind}");
    }
}

#[test]
fn no_room_for_drops_with_data_does_not_hold_up_the_plain_kind() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    for id in 0..12 {
        table.spill(id, "cobble", [1.0, 0.0, 0.0]).data = 1 + id as u32;
    }
    table.spill(12, "cobble", [4.0, 0.0, 0.0]);
    table.play(200, |attempt| {
        if attempt.drop == 12 {
            Outcome::Done
        } else {
            Outcome::NoRoom
        }
    });
    assert_eq!(table.drops.len(), 12);
    table.say(player, "/magnet ignore cobble");
    assert_eq!(table.play(2000, |_| Outcome::Done), []);
}

#[test]
fn owners_keep_drops_apart_only_within_their_grace_and_while_it_costs_nothing() {
    let table = Table::new(r#"{"deathGraceMs": 5000}"#);
    let plain = Loot::new(0, CENTRE, Default::default());
    let origin = |player, ms_ago| {
        Some(Origin {
            player: PlayerId(player),
            ms_ago,
        })
    };
    let marked = |thrown, death| {
        let mut loot = plain;
        (loot.thrown, loot.death) = (thrown, death);
        loot
    };
    let may_merge = |a: Loot, b: Loot| {
        [MergeState::empty(), MergeState::IDLE, MergeState::CROWDED]
            .map(|state| table.server.may_merge(&a, &b, state))
    };
    let (thrown, died) = (marked(origin(1, 0), None), marked(None, origin(1, 0)));
    assert_eq!(
        may_merge(thrown, marked(origin(2, 1999), None)),
        [false, true, true]
    );
    assert_eq!(may_merge(thrown, marked(origin(2, 2000), None)), [true; 3]);
    assert_eq!(
        may_merge(died, marked(None, origin(2, 4999))),
        [false, false, true]
    );
    assert_eq!(may_merge(died, marked(None, origin(2, 5000))), [true; 3]);
    assert_eq!(may_merge(thrown, thrown), [true; 3]);
    let mut display = plain;
    display.flags = LootFlags::NO_MAGNET;
    assert_eq!(may_merge(display, plain), [false, false, true]);
    let older = marked(origin(2, 9), origin(2, 9));
    assert_eq!(
        Marks::inherited(&plain, &older),
        Marks::THROW | Marks::DEATH
    );
    assert_eq!(Marks::inherited(&thrown, &older), Marks::DEATH);
    assert_eq!(Marks::inherited(&older, &display), Marks::NO_MAGNET);
}

#[test]
fn a_feature_that_is_off_stops_only_what_needs_it() {
    for (feature, settings, pulls, gathers) in [
        (Feature::Effects, "{}", true, true),
        (Feature::Magnet, "{}", false, true),
        (Feature::Gather, "{}", true, false),
        (Feature::Sight, "{}", true, true),
        (Feature::Sight, r#"{"throughWalls": false}"#, false, true),
        (Feature::Claims, "{}", false, false),
        (Feature::Claims, r#"{"respectClaims": false}"#, true, true),
        (Feature::Earnings, "{}", true, true),
        (Feature::Earnings, r#"{"ownerGraceMs": 1}"#, false, false),
        (Feature::Grace, "{}", false, false),
        (Feature::Grace, r#"{"deathGraceMs": 0}"#, true, true),
    ] {
        let mut table = stage(Game::Other, settings, 1);
        assert!(
            table
                .server
                .feature_off(feature, "a class is gone")
                .is_some()
        );
        assert!(
            table
                .server
                .feature_off(feature, "a class is gone")
                .is_none()
        );
        let player = table.join("a", CENTRE.into());
        table.spill(1, "stone", [1.0, 0.0, 0.0]);
        assert_eq!(
            table.play(300, |_| Outcome::Done).len(),
            usize::from(pulls),
            "{feature:?} {settings}"
        );
        table.say(player, "/gather");
        play(&mut table, 1000);
        assert_eq!(
            !gathered(&table).is_empty(),
            gathers,
            "{feature:?} {settings}"
        );
        assert!(
            table
                .say(player, "/magnet status")
                .contains("is off: a class is gone.")
        );
    }
}

#[test]
fn a_sweep_that_an_outage_ends_counts_the_drops_that_it_had_not_reached() {
    let mut table = stage(Game::Other, "{}", 5);
    let ground = table.ground.clone().unwrap();
    table.begin_tick();
    let (world, server) = (&mut table.world, &mut table.server);
    world.sweep(server, CENTRE, PlayerId::NOBODY).unwrap();
    assert_eq!(world.poll(server), Task::ListPlayers);
    assert!(matches!(world.poll(server), Task::FindDrops(_)));
    world.give_drops(server, table.drops.clone()).unwrap();
    assert!(matches!(world.poll(server), Task::ReadGround(_)));
    world.give_ground(ground).unwrap();
    assert!(matches!(world.poll(server), Task::Move(_)));
    world.report_move(server, Outcome::Done).unwrap();
    server.feature_off(Feature::Gather, "a class is gone");
    table.poll(|_| Outcome::Done);
    let log = table.log.join("\n");
    assert!(log.contains("Gathered 1 drop. 4 stayed"), "{log}");
}
