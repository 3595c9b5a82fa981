//! An owner can tell from the log who took what.

use lootstone_core::{
    Block, Ground, Origin, Outcome, Player, Point, SettingsSource, Task, Verdict,
};

use crate::game::Table;

/// Ann is at the origin. Bob, far off, came by four drops there, and one drop is Ann's own.
fn table(x: f64) -> (Table, Player) {
    let mut table = Table::new(r#"{"gather": {"pileRest": true}}"#);
    let [ann, bob] =
        [("Ann", 0.0), ("Bob", 500.0)].map(|(name, x)| table.join(name, [x, 0.0, 0.0]));
    let long_ago = |who: Player| {
        Some(Origin {
            player: who.id,
            ms_ago: 400_000,
        })
    };
    table.spill(1, "diamond", [x, 0.0, 0.0]).death = long_ago(bob);
    table.spill(2, "ore", [x + 1.0, 0.0, 0.0]).earned = long_ago(bob);
    table.spill(3, "apple", [x + 2.0, 0.0, 0.0]).thrown = long_ago(bob);
    table.spill(4, "own", [x, 0.0, 1.0]).death = long_ago(ann);
    table.spill(5, "wild", [x, 0.0, 2.0]);
    table.drops.iter_mut().for_each(|loot| loot.count = 9);
    (table, ann)
}

fn floor() -> Ground {
    let block = |index| {
        if index / 41 % 4 == 0 {
            Block::Solid
        } else {
            Block::Air
        }
    };
    let blocks = (0..41 * 4 * 41).map(block).collect();
    Ground::from_blocks(Point::new(-20.0, -1.0, -20.0), [41, 4, 41], blocks).unwrap()
}

fn sorted_log(table: &mut Table) -> Vec<String> {
    (0..20).for_each(|_| _ = table.poll(|_| Outcome::Done));
    table.log.sort();
    std::mem::take(&mut table.log)
}

#[test]
fn a_pull_of_anothers_loot_is_logged_and_a_refusal_is_not() {
    let (mut table, _) = table(1.0);
    table.play(200, |attempt| match attempt.drop {
        3 => Outcome::Protected,
        _ => Outcome::Done,
    });
    assert_eq!(
        sorted_log(&mut table),
        [
            "Ann pulled 9 diamond from (1.0, 0.0, 0.0), which Bob died with.",
            "Ann pulled 9 ore from (2.0, 0.0, 0.0), which Bob earned.",
        ]
    );
}

#[test]
fn a_part_is_logged_with_its_own_count() {
    let (mut table, ann) = table(1.0);
    let Table {
        world,
        server,
        drops,
        ..
    } = &mut table;
    (0..200).find(|&now| {
        world.tick(server, now);
        !world.look_ups(server, [ann]).unwrap().is_empty()
    });
    world.offer(server, [drops[2]]).unwrap();
    world.next_attempt(server).unwrap();
    world.report_part(server, 4).unwrap();
    let line = "Ann pulled 4 apple from (3.0, 0.0, 0.0), which Bob threw.";
    assert_eq!(sorted_log(&mut table), [line]);
}

#[test]
fn a_sweep_logs_its_caller_its_centre_and_what_it_took_from_others() {
    let (mut table, ann) = table(40.0);
    (table.ground, table.room) = (Some(floor()), 1);
    table.say(ann, "/gather");
    assert_eq!(
        sorted_log(&mut table),
        [
            "Ann gathered 9 diamond from (40.0, 0.0, 0.0), which Bob died with.",
            "Ann gathered 9 ore from (41.0, 0.0, 0.0), which Bob earned.",
            "Ann pulled 9 apple from (42.0, 0.0, 0.0), which Bob threw.",
            "Ann's /gather at (0.0, 0.0, 0.0): Gathered 5 drops: 1 into the inventory, 4 to the ring.",
        ]
    );
}

#[test]
fn no_sweep_runs_for_nobody_while_a_guard_is_unread() {
    let (mut table, _) = table(40.0);
    table.ground = Some(floor());
    table.server.load_settings(SettingsSource::Json(b"{"));
    table.sweep(Point::new(1.0, 2.0, 3.0), |_| panic!("a drop moved"));
    assert!(matches!(&table.log[..], [only]
        if only.starts_with("The server's sweep at (1.0, 2.0, 3.0): Skipped") && only.contains("a file to mend")));
}

/// A game may skip a `Pull`. One that confirms a pull may have got halfway.
#[test]
fn an_unanswered_pull_goes_to_the_ring_unless_it_was_confirmed() {
    let (mut table, ann) = table(40.0);
    let Table {
        world,
        server,
        drops,
        ..
    } = &mut table;
    world.command(server, ann, "/gather");
    let mut moved = Vec::new();
    for _ in 0..100 {
        world.tick(server, 0);
        match world.poll(server) {
            Task::FindDrops(_) => world.give_drops(server, drops.clone()).unwrap(),
            Task::Pull(attempt) if attempt.drop == 2 => {
                assert_eq!(
                    world.confirm_attempt(server, Some(drops[1])),
                    Ok(Verdict::Act)
                )
            }
            Task::ReadGround(_) => world.give_ground(floor()).unwrap(),
            Task::Move(next) => {
                moved.push(next.drop);
                world.report_move(server, Outcome::Done).unwrap();
            }
            _ => {}
        }
    }
    moved.sort();
    assert_eq!(moved, [1, 3, 4, 5]);
}
