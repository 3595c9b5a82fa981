use lootstone_core::{Block, Error, Ground, Link, Node, Outcome, Point, Task, Work};
use lootstone_games::Game;

use crate::game::Table;

pub fn field(game: Game, settings: &str, drops: u64) -> Table {
    let mut table = Table::of(game, settings);
    let block = |index| {
        if index / 81 % 4 == 0 {
            Block::Solid
        } else {
            Block::Air
        }
    };
    let blocks = (0..81 * 4 * 81).map(block).collect();
    table.ground =
        Some(Ground::from_blocks(Point::new(-40.0, -1.0, -40.0), [81, 4, 81], blocks).unwrap());
    for id in 0..drops {
        table.spill(id, "ore", [50.0, 0.0, id as f64 / 10.0]);
    }
    table
}

#[test]
fn a_crowd_shares_one_search_wherever_it_stands() {
    for x in [0.0, 3.0, 4.5, -5.5] {
        let mut table = Table::new(r#"{"intervalMs": 20}"#);
        for number in 0..60 {
            table.join(
                &number.to_string(),
                [x + f64::from(number % 5) * 0.3, 0.0, x],
            );
        }
        table.play(100, |_| Outcome::Done);
        table.look_ups = 0;
        table.play(50, |_| Outcome::Done);
        assert_eq!(table.look_ups, 1);
    }
}

#[test]
fn repeats_do_not_count_against_the_limit() {
    let mut table = Table::new("{}");
    let player = table.join("a", [0.0; 3]);
    let loot = *table.spill(1, "gem", [0.0; 3]);
    table.world.look_ups(&table.server, [player]).unwrap();
    (table
        .world
        .offer(&table.server, std::iter::repeat_n(loot, 250_000)))
    .unwrap();
    assert!(table.world.next_attempt(&table.server).is_some());
}

#[test]
fn the_budget_is_shared_equally_over_a_second() {
    let mut table = Table::new(r#"{"maxPickupsPerTick": 4}"#);
    let players = [0u32, 1, 2].map(|number| {
        let pos = [f64::from(number) * 100.0, 0.0, 0.0];
        (0..200).for_each(|id| _ = table.spill(u64::from(number * 200 + id), "ore", pos));
        table.join(&number.to_string(), pos)
    });
    table.play(1000, |_| Outcome::Done);
    let attempts = table.play(1000, |_| Outcome::Done);
    let shares = players.map(|player| {
        attempts
            .iter()
            .filter(|attempt| attempt.player == player.id)
            .count()
    });
    assert!(
        attempts.len() == 80 && shares.iter().all(|share| (24..=29).contains(share)),
        "{shares:?}"
    );
}

#[test]
fn a_crowd_shares_the_budget_with_few_extra_look_ups() {
    let mut table = Table::new(r#"{"maxPickupsPerTick": 2}"#);
    let mut hungry = Vec::new();
    for number in 0..60u32 {
        let pos = [f64::from(number) * 100.0, 0.0, 0.0];
        let player = table.join(&number.to_string(), pos);
        // Of these, the first has a tick to itself, and the others share one.
        if number % 2 == 0 {
            (0..60).for_each(|id| _ = table.spill(u64::from(number * 60 + id), "ore", pos));
            hungry.push(player.id);
        }
    }
    let mut attempts = Vec::new();
    for _ in 0..150 {
        table.look_ups = 0;
        attempts.extend(table.play(100, |_| Outcome::Done));
        assert!(table.look_ups <= 60 + 2 * 6, "{}", table.look_ups);
    }
    let share = |&id| attempts.iter().filter(|one| one.player == id).count();
    let shares = Vec::from_iter(hungry.iter().map(share));
    assert!(shares.iter().all(|n| (17..=26).contains(n)), "{shares:?}");
}

#[test]
fn the_pace_changes_no_spot() {
    let settings = r#"{"gather": {"maxDrops": 100, "distance": 6, "spacing": 2.2, "ringSpacing": 3, "heightOffset": 1}}"#;
    let [quick, slow] = [Game::Other, Game::RiskOfRain2].map(|game| {
        let mut table = field(game, settings, 100);
        (table
            .world
            .sweep(&table.server, Point::default(), Default::default()))
        .unwrap();
        let refuse_some = |next: lootstone_core::Move| {
            if next.to.x > 9.0 {
                Outcome::BadSpot
            } else {
                Outcome::Done
            }
        };
        let ticks = (0..2000)
            .position(|_| !table.poll(refuse_some).is_empty())
            .unwrap();
        (
            ticks,
            Vec::from_iter(table.drops.iter().map(|loot| loot.pos)),
        )
    });
    assert!(quick.0 * 10 < slow.0);
    assert_eq!(quick.1, slow.1);
}

#[test]
fn a_game_may_read_for_many_ticks() {
    let mut table = field(Game::Luanti, "{}", 1);
    table.begin_tick();
    let Table {
        world,
        server,
        drops,
        ..
    } = &mut table;
    assert_eq!(world.count_work(Work::Drops, 1), Err(Error::Order));
    world
        .sweep(server, Point::default(), Default::default())
        .unwrap();
    assert_eq!(world.poll(server), Task::ListPlayers);
    assert!(matches!(world.poll(server), Task::FindDrops(_)));
    for _ in 0..3 {
        assert_eq!(world.count_work(Work::Drops, 10), Ok(true));
        assert_eq!(world.count_work(Work::Drops, 5000), Ok(false));
        assert_eq!(
            [(); 2].map(|()| world.poll(server)),
            [Task::Wait, Task::Wait]
        );
        world.tick(server, 0);
        assert_eq!(world.poll(server), Task::ReadOn);
    }
    world.give_drops(server, drops.clone()).unwrap();
    assert!(matches!(world.poll(server), Task::ReadGround(_)));
}

#[test]
fn a_command_buys_a_sweep_no_more_of_a_tick() {
    let mut table = field(Game::Luanti, r#"{"gather": {"maxDrops": 200}}"#, 200);
    let player = table.join("a", [0.0; 3]);
    table.say(player, "/gather");
    let moved = |table: &Table| table.drops.iter().filter(|it| it.pos.x != 50.0).count();
    while moved(&table) == 0 {
        table.now += 50;
        table.poll(|_| Outcome::Done);
    }
    let before = moved(&table);
    (0..10).for_each(|_| drop(table.say(player, "/magnet status")));
    assert_eq!(moved(&table), before);
    table.now += 50;
    table.say(player, "/magnet status");
    assert!(moved(&table) > before);
}

#[test]
fn only_a_tick_renews_the_budget_and_the_profile_caps_pulls_and_moves_alike() {
    let mut table = field(Game::Luanti, r#"{"gather": {"maxDrops": 200}}"#, 200);
    let player = table.join("a", [0.0; 3]);
    table.room = 100;
    table.world.command(&mut table.server, player, "/gather");
    let acts = |table: &Table| {
        table.handed.len() + table.drops.iter().filter(|it| it.pos.x != 50.0).count()
    };
    let mut busiest = [0, 0];
    while acts(&table) < 200 {
        let before = acts(&table);
        table.poll(|_| Outcome::Done);
        let after = acts(&table);
        let most = &mut busiest[usize::from(before >= 100)];
        *most = (after - before).max(*most);
        table.poll_on(|_| Outcome::Done);
        assert_eq!(acts(&table), after);
    }
    assert_eq!(busiest, [16, 16]);
}

#[test]
fn a_world_without_a_budget_waits_only_if_it_has_work() {
    let Table { world, server, .. } = &mut Table::new("{}");
    assert_eq!(world.poll(server), Task::Idle);
    (world.sweep(server, Point::default(), Default::default())).unwrap();
    assert_eq!(world.poll(server), Task::Wait);
    world.tick(server, 0);
    assert_eq!(world.poll(server), Task::ListPlayers);
}

#[test]
fn late_drops_use_the_ground_that_was_read() {
    let mut table = field(Game::Luanti, r#"{"gather": {"lateDrops": true}}"#, 1);
    table.sweep(Point::default(), |_| Outcome::Done);
    table.ground = None;
    table.spill(9, "gem", [50.0, 0.0, 0.0]);
    for _ in 0..10 {
        table.now += 100;
        table.poll(|_| Outcome::Done);
    }
    assert!(table.drops[1].pos.distance(Point::default()) < 10.0);
}

#[test]
fn a_graph_with_no_link_for_a_player_says_so() {
    let link = Link {
        to: 1,
        hull_mask: 2,
        ..Link::default()
    };
    let error = Ground::from_graph(&[Node::default(); 2], &[link], &[])
        .err()
        .unwrap();
    assert!(error.to_string().contains("no link suits a player"));
}

#[test]
fn a_game_that_reads_its_blocks_at_once_gets_a_default_sweep_within_five_ticks() {
    let mut table = field(Game::Hytale, "{}", 30);
    let blocks = (0..83 * 21 * 83).map(|index| match index / 83 % 21 {
        ..10 => Block::Solid,
        _ => Block::Air,
    });
    let origin = Point::new(-41.0, -10.0, -41.0);
    table.ground = Some(Ground::from_blocks(origin, [83, 21, 83], blocks.collect()).unwrap());
    let (centre, nobody) = (Point::default(), Default::default());
    table.world.sweep(&table.server, centre, nobody).unwrap();
    let mut moves = 0;
    for _ in 0..5 {
        table.poll(|_| {
            moves += 1;
            Outcome::Done
        });
    }
    assert_eq!(moves, 30);
}
