use lootstone_core::{Block, Event, Loot, LootFlags, Outcome, Point, SettingsSource, Task};
use lootstone_games::Game;

use crate::blocks::{CENTRE, ground, plain};
use crate::game::Table;

/// Open ground, with drops far to the east.
pub fn stage(game: Game, settings: &str, drops: u64) -> Table {
    let mut table = Table::of(game, settings);
    table.ground = Some(ground(plain));
    for id in 0..drops {
        table.spill(id, "stone", [60.0, 0.0, id as f64 / 10.0]);
    }
    table
}

pub fn gathered(table: &Table) -> Vec<&Loot> {
    table
        .drops
        .iter()
        .filter(|loot| loot.pos.y == 1.0)
        .collect()
}

fn assert_spaced(table: &Table) {
    for moved in gathered(table) {
        for other in table.drops.iter().filter(|other| other.id != moved.id) {
            let level = Point {
                y: 1.0,
                ..other.pos
            };
            assert!(
                moved.pos.distance(level) >= 3.0,
                "{moved:?} crowds {other:?}"
            );
        }
    }
}

pub fn play(table: &mut Table, ms: u64) {
    for _ in 0..ms / 50 {
        table.now += 50;
        table.poll(|_| Outcome::Done);
    }
}

#[test]
fn a_spot_that_the_game_rejects_is_replaced() {
    let mut table = stage(Game::Other, "{}", 20);
    let chat = table.sweep(CENTRE, |next| {
        if next.to.z > 0.0 {
            Outcome::BadSpot
        } else {
            Outcome::Done
        }
    });
    assert_eq!(chat, "Gathered 20 drops.");
    assert!(gathered(&table).iter().all(|loot| loot.pos.z <= 0.0));
    assert_spaced(&table);
}

#[test]
fn a_sweep_ends_though_every_spot_is_rejected() {
    let chat = stage(Game::Other, "{}", 5).sweep(CENTRE, |_| Outcome::BadSpot);
    assert_eq!(chat, "Gathered 0 drops. 5 stayed: no free walkable ground.");
}

#[test]
fn a_failed_move_gives_its_place_to_the_next_drop() {
    let mut table = stage(Game::Other, r#"{"gather": {"maxDrops": 2}}"#, 5);
    let chat = table.sweep(CENTRE, |next| match next.drop {
        0 => Outcome::Vetoed,
        1 => Outcome::Gone,
        _ => Outcome::Done,
    });
    assert_eq!(
        chat,
        "Gathered 2 drops. 2 stayed: over the limit for one sweep (1), vetoed by another mod (1)."
    );
}

#[test]
fn a_failed_move_frees_its_spot_for_a_drop_that_had_none() {
    let mut table = stage(
        Game::Other,
        r#"{"gather": {"distance": 2, "spacing": 20}}"#,
        2,
    );
    table.ground = Some(ground(|x, y, z| {
        if x.abs().max(z.abs()) < 4 {
            plain(x, y, z)
        } else {
            Block::Air
        }
    }));
    let chat = table.sweep(CENTRE, |next| {
        if next.drop == 0 {
            Outcome::Protected
        } else {
            Outcome::Done
        }
    });
    assert_eq!(chat, "Gathered 1 drop. 1 stayed: on protected land.");
}

#[test]
fn refused_drops_push_nothing_out_to_the_second_ring() {
    let mut table = stage(Game::Other, "{}", 50);
    table.sweep(CENTRE, |next| {
        if next.drop % 3 == 0 {
            Outcome::Done
        } else {
            Outcome::Protected
        }
    });
    let near = gathered(&table)
        .into_iter()
        .filter(|loot| loot.pos.distance(CENTRE) < 16.0);
    assert_eq!(near.count(), 17);
}

#[test]
fn refused_drops_leave_no_side_of_the_ring_bare() {
    for refused in [0..6, 3..9, 6..12] {
        let mut table = stage(Game::Other, "{}", 12);
        table.sweep(CENTRE, |next| {
            if refused.contains(&next.drop) {
                Outcome::Protected
            } else {
                Outcome::Done
            }
        });
        let angle = |loot: &Loot| (loot.pos.z - CENTRE.z).atan2(loot.pos.x - CENTRE.x);
        let mut angles = Vec::from_iter(gathered(&table).into_iter().map(angle));
        angles.sort_by(f64::total_cmp);
        angles.push(angles[0] + std::f64::consts::TAU);
        for pair in angles.windows(2) {
            assert!((pair[1] - pair[0]).to_degrees() < 125.0, "{angles:?}");
        }
    }
}

#[test]
fn switching_late_drops_on_takes_up_the_last_sweep() {
    let mut table = stage(Game::Other, "{}", 1);
    table.sweep(CENTRE, |_| Outcome::Done);
    table.spill(1, "stone", [50.0, 0.0, 0.0]);
    assert_eq!(table.world.poll(&table.server), Task::Idle);
    table.world.give_settings(
        &mut table.server,
        SettingsSource::Pairs(&[("gather.lateDrops", "true")]),
    );
    play(&mut table, 500);
    assert_eq!(gathered(&table).len(), 2);
}

#[test]
fn spots_keep_their_distance_from_drops_that_stay_or_fail_to_move() {
    let mut table = stage(Game::Other, "{}", 40);
    table.spill(100, "printer", [15.5, 0.0, 0.5]).flags = LootFlags::FIXTURE;
    for (id, z) in [(101, 15.5), (102, -14.5), (103, 19.5)] {
        table.spill(id, "stone", [0.5, 0.0, z]);
    }
    table.sweep(CENTRE, |next| {
        if next.drop > 100 {
            Outcome::Failed
        } else {
            Outcome::Done
        }
    });
    assert_eq!(gathered(&table).len(), 40);
    assert_spaced(&table);
}

#[test]
fn no_spot_lies_in_a_zone() {
    let mut table = stage(
        Game::Other,
        r#"{"noMagnetZones": [{"from": [-40, -1, -40], "to": [0, 2, 40]}]}"#,
        30,
    );
    assert_eq!(table.sweep(CENTRE, |_| Outcome::Done), "Gathered 30 drops.");
    assert!(table.drops.iter().all(|loot| loot.pos.x > 0.0));
}

#[test]
fn late_drops_take_free_spots_and_move_nothing_else() {
    let mut table = stage(Game::Other, r#"{"gather": {"lateDrops": true}}"#, 10);
    table.sweep(CENTRE, |_| Outcome::Done);
    let first: Vec<Point> = table.drops.iter().map(|loot| loot.pos).collect();
    for id in 10..40 {
        table.spill(id, "stone", [50.0, 0.0, 0.0]);
        play(&mut table, 300);
    }
    assert_eq!(gathered(&table).len(), 40);
    assert!(
        table
            .drops
            .iter()
            .zip(first)
            .all(|(loot, pos)| loot.pos == pos)
    );
    assert_spaced(&table);
}

#[test]
fn an_unanswered_look_for_late_drops_makes_no_drop_late() {
    let mut table = stage(Game::Other, r#"{"gather": {"lateDrops": true}}"#, 3);
    table.sweep(CENTRE, |_| Outcome::Done);
    table.world.tick(&table.server, 500);
    assert_eq!(table.world.poll(&table.server), Task::ListPlayers);
    assert!(matches!(
        table.world.poll(&table.server),
        Task::FindDrops(_)
    ));
    assert_eq!(table.world.poll(&table.server), Task::Wait);
    table.now = 1000;
    table.poll(|next| panic!("{next:?} is not late"));
}

#[test]
fn the_stages_sweep_waits_for_a_reward_in_the_air_but_not_for_ever() {
    for (lands, moved) in [(true, 2), (false, 1)] {
        let mut table = stage(Game::Other, "{}", 2);
        table.drops[0].flags = LootFlags::LANDING;
        table
            .world
            .event(&table.server, Event::BossDefeated, CENTRE)
            .unwrap();
        play(&mut table, 5000);
        assert_eq!(gathered(&table).len(), 0);
        table.drops[0].flags.set(LootFlags::LANDING, !lands);
        play(&mut table, 3500);
        assert_eq!(gathered(&table).len(), moved);
    }
}

#[test]
fn risk_of_rain_2_gets_a_few_moves_a_frame() {
    let mut table = stage(Game::RiskOfRain2, "{}", 20);
    table
        .world
        .sweep(&table.server, CENTRE, Default::default())
        .unwrap();
    let mut moves = [0; 300];
    for frame in &mut moves {
        table.poll(|_| {
            *frame += 1;
            Outcome::Done
        });
    }
    assert_eq!((moves.iter().sum(), moves.iter().max()), (20, Some(&6)));
}

#[test]
fn leaving_the_stage_stops_a_sweep_halfway() {
    let mut table = stage(Game::RiskOfRain2, "{}", 20);
    table
        .world
        .sweep(&table.server, CENTRE, Default::default())
        .unwrap();
    while gathered(&table).is_empty() {
        play(&mut table, 50);
    }
    let so_far = gathered(&table).len();
    table.world.next_stage();
    play(&mut table, 1000);
    assert!((1..20).contains(&so_far));
    assert_eq!(gathered(&table).len(), so_far);
}
