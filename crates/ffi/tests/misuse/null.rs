use std::ptr::{null, null_mut};

use lootstone_native::*;

use crate::{Game, ORIGIN, assert_all, at, copied, loot, open};

#[test]
fn a_null_handle_is_refused_by_every_call() {
    let (name, player) = (c"a".as_ptr(), LootstonePlayer::default());
    let drop = loot(1, ORIGIN);
    unsafe {
        assert_eq!(copied(lootstone_cell(null(), 0, 0)), "");
        lootstone_close_world(null_mut());
        assert!(lootstone_open_world(null(), name).is_null());
        let results = [
            lootstone_close(null_mut()),
            lootstone_player(null(), name),
            lootstone_kind(null(), name),
            lootstone_needs(null(), 1),
            lootstone_tick(null(), 0),
            lootstone_look_ups(null(), &player, 1, &mut Default::default()),
            lootstone_offer(null(), &loot(1, ORIGIN), 1),
            lootstone_next_attempt(null(), &mut Default::default()),
            lootstone_report_attempt(null(), LOOTSTONE_OUTCOME_DONE),
            lootstone_report_part(null(), 1),
            lootstone_give_inventory(null(), 0, 1),
            lootstone_greet(null(), &player),
            lootstone_command(null(), &player, name),
            lootstone_poll(null(), &mut Default::default()),
            lootstone_give_settings(null(), &name, &name, 1),
            lootstone_event(null(), LOOTSTONE_EVENT_BOSS_DEFEATED, &ORIGIN),
            lootstone_next_stage(null()),
            lootstone_sweep(null(), &ORIGIN, LOOTSTONE_NOBODY),
            lootstone_give_players(null(), &player, 1),
            lootstone_give_drops(null(), &loot(1, ORIGIN), 1),
            lootstone_give_graph(null(), null(), 0, null(), 0, null(), 0),
            lootstone_give_blocks(null(), &ORIGIN, 1, 1, 1, &LOOTSTONE_BLOCK_AIR),
            lootstone_report_move(null(), LOOTSTONE_OUTCOME_DONE),
            lootstone_confirm_attempt(null(), &drop),
            lootstone_confirm_move(null(), &drop),
            lootstone_fail_task(null(), name),
            lootstone_count_work(null(), LOOTSTONE_WORK_DROPS, 1),
            lootstone_feature_off(null(), LOOTSTONE_FEATURE_SIGHT, name),
            lootstone_note_trouble(null(), name),
            lootstone_may_merge(null(), &drop, &drop, 0),
            lootstone_describe_player(null(), 1, LOOTSTONE_FACT_NAME, name),
            lootstone_describe_item(null(), name, LOOTSTONE_ITEM_NAME, name, name),
            lootstone_list_commands(null()),
            lootstone_list_screen(null(), &player),
            lootstone_sign(null(), 1),
            lootstone_give_settings_file(null(), name),
            lootstone_list_settings_file(null(), name),
        ];
        assert_all(results, LOOTSTONE_ERROR_ARGUMENT);
    }
}

#[test]
fn every_other_null_pointer_is_refused_too() {
    let mut game = Game::new();
    let (server, world, name) = (game.server, game.world, c"a".as_ptr());
    let (node, link) = (LootstoneNode::default(), LootstoneLink::default());
    unsafe {
        assert!(open(null()).is_null());
        assert!(lootstone_open_world(server, null()).is_null());
        let results = [
            lootstone_player(server, null()),
            lootstone_kind(server, null()),
            lootstone_look_ups(world, null(), 1, &mut Default::default()),
            lootstone_look_ups(world, &game.player, 1, null_mut()),
            lootstone_offer(world, null(), 1),
            lootstone_next_attempt(world, null_mut()),
            lootstone_command(world, null(), name),
            lootstone_command(world, &game.player, null()),
            lootstone_poll(world, null_mut()),
            lootstone_give_settings(world, null(), &name, 1),
            lootstone_give_settings(world, &name, null(), 1),
            lootstone_give_settings(world, &null(), &name, 1),
            lootstone_give_settings(world, &name, &null(), 1),
            lootstone_event(world, LOOTSTONE_EVENT_BOSS_DEFEATED, null()),
            lootstone_sweep(world, null(), LOOTSTONE_NOBODY),
            lootstone_give_players(world, null(), 1),
            lootstone_give_drops(world, null(), 1),
            lootstone_give_graph(world, null(), 1, &link, 1, &0, 1),
            lootstone_give_graph(world, &node, 1, null(), 1, &0, 1),
            lootstone_give_graph(world, &node, 1, &link, 1, null(), 1),
            lootstone_give_blocks(world, null(), 1, 1, 1, &LOOTSTONE_BLOCK_AIR),
            lootstone_give_blocks(world, &ORIGIN, 1, 1, 1, null()),
            lootstone_inherited_marks(null(), &loot(1, ORIGIN)),
            lootstone_inherited_marks(&loot(1, ORIGIN), null()),
            lootstone_fail_task(world, null()),
            lootstone_feature_off(server, LOOTSTONE_FEATURE_MAGNET, null()),
            lootstone_note_trouble(server, null()),
            lootstone_may_merge(server, null(), &loot(1, ORIGIN), 0),
            lootstone_may_merge(server, &loot(1, ORIGIN), null(), 0),
            lootstone_greet(game.world, null()),
            lootstone_describe_player(server, game.player.id, LOOTSTONE_FACT_NAME, null()),
            lootstone_describe_item(server, null(), LOOTSTONE_ITEM_NAME, name, name),
            lootstone_describe_item(server, name, LOOTSTONE_ITEM_NAME, null(), name),
            lootstone_describe_item(server, name, LOOTSTONE_ITEM_NAME, name, null()),
            lootstone_list_screen(world, null()),
            lootstone_give_settings_file(world, null()),
            lootstone_list_settings_file(world, null()),
        ];
        assert_all(results, LOOTSTONE_ERROR_ARGUMENT);
    }
    game.assert_both_features_work();
}

#[test]
fn an_empty_array_may_be_null() {
    let mut game = Game::new();
    unsafe {
        assert_eq!(game.look_up(game.player), 1);
        assert_eq!(lootstone_offer(game.world, null(), 0), 0);
        assert_eq!(lootstone_give_players(game.world, null(), 0), 0);
        assert_eq!(lootstone_look_ups(game.world, null(), 0, null_mut()), 0);
        assert_eq!(lootstone_give_settings(game.world, null(), null(), 0), 0);
        game.sweep_up_to_ground(&[loot(1, at(9.0))]);
        assert_eq!(
            lootstone_give_graph(game.world, null(), 0, null(), 0, null(), 0),
            0
        );
        assert!(game.poll_for(LOOTSTONE_TASK_MOVE).is_none());
        game.sweep_up_to_ground(&[loot(1, at(9.0))]);
        assert_eq!(
            lootstone_give_blocks(game.world, &ORIGIN, u32::MAX, u32::MAX, 0, null()),
            0
        );
        assert!(game.poll_for(LOOTSTONE_TASK_MOVE).is_none());
    }
}
