use std::ptr::null;

use lootstone_native::*;

use crate::{Game, ORIGIN, assert_all, at, loot, text};

#[test]
fn an_answer_to_nothing_is_refused() {
    let mut game = Game::new();
    let world = game.world;
    unsafe {
        assert_eq!(lootstone_next_attempt(world, &mut Default::default()), 0);
        let results = [
            lootstone_offer(world, &loot(1, ORIGIN), 1),
            lootstone_report_attempt(world, LOOTSTONE_OUTCOME_DONE),
            lootstone_report_part(world, 1),
            lootstone_give_drops(world, &loot(1, ORIGIN), 1),
            game.give_path(at(40.0)),
            lootstone_give_blocks(world, &ORIGIN, 1, 1, 1, &LOOTSTONE_BLOCK_AIR),
            lootstone_report_move(world, LOOTSTONE_OUTCOME_DONE),
            lootstone_confirm_attempt(world, &loot(1, ORIGIN)),
            lootstone_confirm_move(world, &loot(1, ORIGIN)),
            lootstone_confirm_attempt(world, null()),
            lootstone_confirm_move(world, null()),
            lootstone_fail_task(world, c"no map".as_ptr()),
            lootstone_count_work(world, LOOTSTONE_WORK_DROPS, 1),
        ];
        assert_all(results, LOOTSTONE_ERROR_ORDER);
    }
    game.assert_both_features_work();
}

#[test]
fn a_game_that_is_told_to_stop_reading_may_answer_all_the_same() {
    let game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(1.0))]);
    unsafe {
        let unknown = lootstone_count_work(game.world, u32::MAX, 1);
        assert_eq!(unknown, LOOTSTONE_ERROR_ARGUMENT);
        assert_eq!(lootstone_count_work(game.world, LOOTSTONE_WORK_GRAPH, 0), 1);
        let far_too_much = || lootstone_count_work(game.world, LOOTSTONE_WORK_DROPS, u32::MAX);
        assert_all([far_too_much(), far_too_much()], 0);
    }
    assert_eq!(game.give_path(at(40.0)), 0);
    assert!(game.poll_for(LOOTSTONE_TASK_MOVE).is_none());
    game.tick();
    assert_eq!(game.poll_for(LOOTSTONE_TASK_MOVE).unwrap().drop, 1);
}

#[test]
fn a_game_that_does_not_read_on_loses_only_that_sweep() {
    let mut game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(1.0))]);
    let stop = unsafe { lootstone_count_work(game.world, LOOTSTONE_WORK_BLOCKS, u32::MAX) };
    assert_eq!(stop, 0);
    assert!(game.poll_for(LOOTSTONE_TASK_READ_ON).is_none());
    game.tick();
    assert!(game.poll_for(LOOTSTONE_TASK_READ_ON).is_some());
    assert!(text(&game.poll_for(LOOTSTONE_TASK_LOG).unwrap()).contains("Skipped a sweep"));
    assert_eq!(game.give_path(at(40.0)), LOOTSTONE_ERROR_ORDER);
    game.assert_both_features_work();
}

#[test]
fn a_second_offer_or_report_is_refused_and_the_pass_goes_on() {
    let mut game = Game::new();
    let (world, drops) = (game.world, [loot(1, at(1.0)), loot(2, at(2.0))]);
    let mut attempt = LootstoneAttempt::default();
    assert_eq!(game.look_up(game.player), 1);
    unsafe {
        assert_eq!(lootstone_offer(world, drops.as_ptr(), 2), 0);
        for drop in [1, 2] {
            assert_eq!(lootstone_next_attempt(world, &mut attempt), 1);
            assert_eq!(attempt.drop, drop);
            assert_eq!(lootstone_report_attempt(world, LOOTSTONE_OUTCOME_DONE), 0);
            let results = [
                lootstone_report_attempt(world, LOOTSTONE_OUTCOME_NO_ROOM),
                lootstone_offer(world, drops.as_ptr(), 2),
            ];
            assert_all(results, LOOTSTONE_ERROR_ORDER);
        }
        assert_eq!(lootstone_next_attempt(world, &mut attempt), 0);
    }
}

#[test]
fn a_report_on_an_earlier_pass_is_refused() {
    let mut game = Game::new();
    assert_eq!(game.look_up(game.player), 1);
    unsafe {
        assert_eq!(lootstone_offer(game.world, &loot(1, ORIGIN), 1), 0);
        assert_eq!(
            lootstone_next_attempt(game.world, &mut Default::default()),
            1
        );
        assert_eq!(game.look_up(game.player), 1);
        let late = lootstone_report_attempt(game.world, LOOTSTONE_OUTCOME_DONE);
        assert_eq!(late, LOOTSTONE_ERROR_ORDER);
    }
    assert_eq!(game.pull(&[loot(1, ORIGIN)]), [1]);
}

#[test]
fn a_wrong_answer_is_refused_and_the_sweep_goes_on() {
    let game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(1.0))]);
    let results = unsafe {
        [
            lootstone_give_drops(game.world, &loot(2, ORIGIN), 1),
            lootstone_report_move(game.world, LOOTSTONE_OUTCOME_DONE),
        ]
    };
    assert_all(results, LOOTSTONE_ERROR_ORDER);
    assert_eq!(game.finish_sweep(), [1]);
}

#[test]
fn a_pull_that_fails_or_is_confirmed_without_a_report_leaves_its_drop_where_it_is() {
    let game = Game::new();
    let (world, drops) = (game.world, [1, 2, 3].map(|id| loot(id, at(-(id as f64)))));
    unsafe {
        assert_eq!(
            lootstone_command(world, &game.player, c"/gather".as_ptr()),
            1
        );
        game.poll_for(LOOTSTONE_TASK_FIND_DROPS).unwrap();
        assert_eq!(lootstone_give_drops(world, drops.as_ptr(), 3), 0);
        assert_eq!(game.poll_for(LOOTSTONE_TASK_PULL).unwrap().drop, 3);
        assert_eq!(
            lootstone_confirm_attempt(world, &drops[2]),
            LOOTSTONE_VERDICT_ACT
        );
        for outcome in [LOOTSTONE_OUTCOME_FAILED, LOOTSTONE_OUTCOME_NO_ROOM] {
            game.poll_for(LOOTSTONE_TASK_PULL).unwrap();
            let report = || lootstone_report_attempt(world, outcome);
            assert_eq!([report(), report()], [0, LOOTSTONE_ERROR_ORDER]);
        }
    }
    game.poll_for(LOOTSTONE_TASK_READ_GROUND).unwrap();
    assert_eq!(game.finish_sweep(), [1]);
}

#[test]
fn a_report_on_an_earlier_stage_is_refused() {
    let mut game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(1.0)), loot(2, at(2.0))]);
    assert_eq!(game.give_path(at(40.0)), 0);
    game.poll_for(LOOTSTONE_TASK_MOVE).unwrap();
    unsafe {
        assert_eq!(lootstone_next_stage(game.world), 0);
        let late = lootstone_report_move(game.world, LOOTSTONE_OUTCOME_DONE);
        assert_eq!(late, LOOTSTONE_ERROR_ORDER);
    }
    game.tick();
    assert!(game.poll_for(LOOTSTONE_TASK_MOVE).is_none());
    game.assert_both_features_work();
}
