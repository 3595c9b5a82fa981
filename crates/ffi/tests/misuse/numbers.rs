use std::ptr::null;

use lootstone_native::*;

use crate::{Game, ORIGIN, assert_all, at, loot, text};

fn nowhere() -> impl Iterator<Item = LootstonePoint> {
    let values = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX];
    let on_each_axis = |bad| {
        [
            at(bad),
            LootstonePoint { y: bad, ..ORIGIN },
            LootstonePoint { z: bad, ..ORIGIN },
        ]
    };
    values.into_iter().flat_map(on_each_axis)
}

#[test]
fn a_player_who_is_nowhere_pulls_and_gathers_nothing() {
    let mut game = Game::new();
    for pos in nowhere() {
        let player = LootstonePlayer { pos, ..game.player };
        assert_eq!(game.look_up(player), 0);
        assert_eq!(
            unsafe { lootstone_command(game.world, &player, c"/gather".as_ptr()) },
            1
        );
        assert!(game.poll_for(LOOTSTONE_TASK_FIND_DROPS).is_none());
    }
    game.assert_both_features_work();
}

#[test]
fn a_drop_that_is_nowhere_stays_and_the_others_come() {
    let mut game = Game::new();
    let mut drops: Vec<_> = (1..)
        .zip(nowhere())
        .map(|(id, pos)| loot(id, pos))
        .collect();
    drops.push(loot(0, at(1.0)));
    assert_eq!(game.pull(&drops), [0]);
    game.sweep_up_to_ground(&drops);
    assert_eq!(game.finish_sweep(), [0]);
}

#[test]
fn a_centre_or_ground_that_is_nowhere_is_refused() {
    let game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(1.0))]);
    for pos in nowhere() {
        let results = unsafe {
            [
                lootstone_event(game.world, LOOTSTONE_EVENT_BOSS_DEFEATED, &pos),
                lootstone_sweep(game.world, &pos, LOOTSTONE_NOBODY),
                lootstone_give_blocks(game.world, &pos, 1, 1, 1, &LOOTSTONE_BLOCK_AIR),
                game.give_path(pos),
            ]
        };
        assert_all(results, LOOTSTONE_ERROR_ARGUMENT);
    }
    assert_eq!(game.finish_sweep(), [1]);
}

#[test]
fn an_unknown_constant_or_node_is_refused() {
    let mut game = Game::new();
    let link = LootstoneLink {
        to: u32::MAX,
        ..Default::default()
    };
    unsafe {
        assert!(!lootstone_error_text(i32::MIN).is_null());
        let results = [
            lootstone_report_attempt(game.world, u32::MAX),
            lootstone_report_move(game.world, u32::MAX),
            lootstone_event(game.world, u32::MAX, &ORIGIN),
            lootstone_give_blocks(game.world, &ORIGIN, 1, 1, 1, &u8::MAX),
            lootstone_give_graph(game.world, &Default::default(), 1, &link, 1, null(), 0),
        ];
        assert_all(results, LOOTSTONE_ERROR_ARGUMENT);
    }
    game.assert_both_features_work();
}

#[test]
fn a_count_past_its_limit_is_refused_before_the_array_is_read() {
    let mut game = Game::new();
    let (world, most, name) = (game.world, u32::MAX, c"a".as_ptr());
    let results = unsafe {
        [
            lootstone_look_ups(world, &game.player, most, &mut Default::default()),
            lootstone_offer(world, &loot(1, ORIGIN), most),
            lootstone_give_players(world, &game.player, most),
            lootstone_give_drops(world, &loot(1, ORIGIN), most),
            lootstone_give_settings(world, &name, &name, most),
            lootstone_give_graph(world, &Default::default(), most, null(), 0, null(), 0),
            lootstone_give_graph(world, null(), 0, &Default::default(), most, null(), 0),
            lootstone_give_graph(world, null(), 0, null(), 0, &0, most),
            lootstone_give_blocks(world, &ORIGIN, most, most, most, &LOOTSTONE_BLOCK_AIR),
        ]
    };
    assert_all(results, LOOTSTONE_ERROR_LIMIT);
    game.assert_both_features_work();
}

#[test]
fn a_clock_may_wrap_round() {
    let mut game = Game::new();
    game.assert_both_features_work();
    game.now = u64::MAX - 1000;
    game.assert_both_features_work();
}

#[test]
fn a_command_that_is_not_utf_8_gets_a_reply_that_is() {
    let game = Game::new();
    game.poll_for(LOOTSTONE_TASK_TELL).unwrap();
    let line = c"/magnet ignore \xff\x1b[31m";
    assert_eq!(
        unsafe { lootstone_command(game.world, &game.player, line.as_ptr()) },
        1
    );
    let reply = game.poll_for(LOOTSTONE_TASK_TELL).unwrap();
    assert!(text(&reply).ends_with("\u{fffd}\u{fffd}[31m"));
}
