use lootstone_core::{Error, Outcome, Point};

use crate::game::Table;

fn heap_of_50_kinds() -> Table {
    let mut table = Table::new("{}");
    table.join("a", [0.0; 3]);
    for id in 0..1000 {
        table.spill(
            id,
            &format!("kind {}", id % 50),
            [id as f64 / 250.0, 0.0, 0.0],
        );
    }
    table
}

#[test]
fn two_magnets_take_one_stack_once_whoever_joined_first() {
    for order in [
        [("near", 1.0), ("far", -2.0)],
        [("far", -2.0), ("near", 1.0)],
    ] {
        let mut table = Table::new(r#"{"intervalMs": 50}"#);
        for (name, x) in order {
            table.join(name, [x, 0.0, 0.0]);
        }
        table.play(200, |_| Outcome::Done);
        table.spill(1, "stone", [0.0; 3]).count = 10;
        let attempts = table.play(200, |_| Outcome::Done);
        assert_eq!(attempts.len(), 1);
        assert_eq!(attempts[0].player, table.server.player("near").unwrap());
    }
}

#[test]
fn a_drop_that_a_hopper_took_is_offered_to_nobody_else() {
    let mut table = Table::new("{}");
    table.join("a", [0.0; 3]);
    table.join("b", [1.0, 0.0, 0.0]);
    table.spill(1, "stone", [0.0; 3]);
    assert_eq!(table.play(2000, |_| Outcome::Gone).len(), 1);
}

#[test]
fn a_full_inventory_costs_one_probe_a_second_for_each_kind() {
    let mut table = heap_of_50_kinds();
    assert_eq!(table.play(10_000, |_| Outcome::NoRoom).len(), 500);
}

#[test]
fn one_good_probe_frees_its_whole_kind() {
    let mut table = heap_of_50_kinds();
    table.play(500, |_| Outcome::NoRoom);
    table.play(700, |attempt| {
        if attempt.drop % 50 == 7 {
            Outcome::Done
        } else {
            Outcome::NoRoom
        }
    });
    assert_eq!(table.drops.len(), 980);
}

#[test]
fn no_tick_passes_its_budget() {
    let mut table = heap_of_50_kinds();
    let busiest = (0..40)
        .map(|_| table.play(50, |_| Outcome::Vetoed).len())
        .max();
    assert_eq!(busiest, Some(64));
}

#[test]
fn a_refused_drop_is_retried_each_second() {
    for interval in [50, 100, 350, 1000] {
        let mut table = Table::new(&format!(r#"{{"intervalMs": {interval}}}"#));
        table.join("a", [0.0; 3]);
        table.spill(1, "stone", [0.0; 3]);
        let ticks: Vec<u64> = (0..100)
            .filter(|_| !table.play(50, |_| Outcome::Vetoed).is_empty())
            .collect();
        assert!(ticks.len() >= 5, "every {interval} ms: {ticks:?}");
        assert!(
            ticks
                .windows(2)
                .all(|pair| (10..=20).contains(&(pair[1] - pair[0]))),
            "{ticks:?}"
        );
    }
}

#[test]
fn refusals_starve_nothing_however_seldom_a_turn_comes() {
    let mut table = Table::new(r#"{"maxPickupsPerTick": 1, "intervalMs": 50}"#);
    for number in 0..150 {
        let x = 20.0 * number as f64;
        table.join(&number.to_string(), [x, 0.0, 0.0]);
        for nearness in 0..3 {
            table.spill(
                3 * number + nearness,
                "stone",
                [x + nearness as f64, 0.0, 0.0],
            );
        }
    }
    table.play(3 * 150 * 50 + 50, |attempt| {
        if attempt.drop % 3 == 2 {
            Outcome::Done
        } else {
            Outcome::Vetoed
        }
    });
    assert_eq!(table.drops.len(), 300);
}

#[test]
fn a_refused_magnet_does_not_starve_the_next_nearest() {
    let mut table = Table::new(r#"{"maxPickupsPerTick": 1, "intervalMs": 1000}"#);
    let near = table.join("near", [0.0; 3]);
    table.join("far", [3.0, 0.0, 0.0]);
    table.spill(1, "stone", [0.0; 3]);
    table.play(3000, |attempt| {
        if attempt.player == near.id {
            Outcome::NoRoom
        } else {
            Outcome::Done
        }
    });
    assert!(table.drops.is_empty());
}

#[test]
fn a_reused_id_is_judged_afresh() {
    let mut table = Table::new("{}");
    table.join("a", [0.0; 3]);
    table.spill(1, "stone", [1.0, 0.0, 0.0]);
    assert_eq!(table.play(200, |_| Outcome::Vetoed).len(), 1);
    table.drops.clear();
    table.spill(1, "gem", [1.0, 0.0, 0.0]);
    assert_eq!(table.play(100, |_| Outcome::Done).len(), 1);
}

#[test]
fn an_unanswered_attempt_is_not_doubled_and_reserves_nothing() {
    let mut table = Table::new(r#"{"intervalMs": 50}"#);
    table.join("a", [0.0; 3]);
    table.join("b", [2.0, 0.0, 0.0]);
    table.spill(1, "stone", [0.0; 3]);
    let mut attempts = 0;
    table.tick(|_| {
        attempts += 1;
        None
    });
    assert_eq!(attempts, 1);
    table.players.remove(0);
    assert_eq!(table.play(50, |_| Outcome::Done).len(), 1);
}

#[test]
fn each_magnet_costs_one_look_up_an_interval_and_they_are_spread() {
    let mut table = Table::new(r#"{"intervalMs": 200}"#);
    let players: Vec<_> = (0..12)
        .map(|number| table.join(&number.to_string(), [f64::from(number) * 20.0, 0.0, 0.0]))
        .collect();
    players[8..]
        .iter()
        .for_each(|&player| drop(table.say(player, "/magnet off")));
    table.play(200, |_| Outcome::Done);
    table.look_ups = 0;
    table.play(2000, |_| Outcome::Done);
    assert_eq!(table.look_ups, 8 * 10);
    for _ in 0..4 {
        table.look_ups = 0;
        table.play(50, |_| Outcome::Done);
        assert!(table.look_ups <= 4);
    }
    assert!(table.server.needs(players[8].id).is_empty());
}

#[test]
fn a_clock_that_jumps_stops_no_magnet() {
    for jump_to in [0, u64::MAX - 1000] {
        let mut table = Table::new("{}");
        table.now = 1_000_000;
        table.join("a", [0.0; 3]);
        table.play(200, |_| Outcome::Done);
        table.spill(1, "stone", [0.0; 3]);
        table.now = jump_to;
        assert_eq!(table.play(200, |_| Outcome::Done).len(), 1);
    }
}

#[test]
fn a_position_that_is_no_number_pulls_nothing() {
    let mut table = Table::new("{}");
    table.join("a", [f64::NAN, 0.0, 0.0]);
    table.join("b", [50.0, 0.0, 0.0]);
    table.spill(1, "stone", [0.0; 3]);
    table.spill(2, "stone", [50.0, f64::NAN, 0.0]);
    assert_eq!(table.play(500, |_| Outcome::Done), []);
}

#[test]
fn an_answer_out_of_turn_is_refused() {
    let Table {
        server, mut world, ..
    } = Table::new("{}");
    assert_eq!(world.offer(&server, []), Err(Error::Order));
    assert_eq!(
        world.report_attempt(&server, Outcome::Done),
        Err(Error::Order)
    );
    assert_eq!(world.give_drops(&server, []), Err(Error::Order));
    assert_eq!(world.report_move(&server, Outcome::Done), Err(Error::Order));
    assert!(
        world
            .sweep(&server, Point::new(f64::NAN, 0.0, 0.0), Default::default())
            .is_err()
    );
}

#[test]
fn a_steady_pass_allocates_nothing() {
    let mut table = heap_of_50_kinds();
    table.join("b", [3.0, 0.0, 0.0]);
    table.play(30_000, |_| Outcome::NoRoom);
    let Table {
        server,
        world,
        players,
        drops,
        now,
        ..
    } = &mut table;
    let mut attempts = 0;
    let allocations = allocation_counter::measure(|| {
        for tick in 1..=40 {
            world.tick(server, *now + 50 * tick);
            if !world
                .look_ups(server, players.iter().copied())
                .unwrap()
                .is_empty()
            {
                world.offer(server, drops.iter().copied()).unwrap();
            }
            while world.next_attempt(server).is_some() {
                attempts += 1;
                world.report_attempt(server, Outcome::NoRoom).unwrap();
            }
        }
    });
    assert!(attempts > 100);
    assert_eq!(allocations.count_total, 0);
}
