use std::mem::take;

use lootstone_native::*;

use crate::{Game, at, loot, open, text};

#[test]
fn a_world_outlives_its_server_but_saves_nothing_more() {
    let mut game = Game::new();
    unsafe {
        assert_eq!(lootstone_close(take(&mut game.server)), 1);
        game.assert_both_features_work();
        assert_eq!(
            lootstone_command(game.world, &game.player, c"/magnet off".as_ptr()),
            1
        );
        lootstone_close_world(take(&mut game.world));

        game.server = open(game.path.as_ptr());
        let player = lootstone_player(game.server, c"ann".as_ptr()) as u32;
        assert_eq!(
            lootstone_needs(game.server, player),
            LOOTSTONE_NEEDS_PASS as i32
        );
    }
}

#[test]
fn a_world_may_close_in_the_middle_of_a_pass_and_a_sweep() {
    let mut game = Game::new();
    game.sweep_up_to_ground(&[loot(1, at(9.0))]);
    assert_eq!(game.give_path(at(40.0)), 0);
    game.poll_for(LOOTSTONE_TASK_MOVE).unwrap();
    assert_eq!(game.look_up(game.player), 1);
    unsafe {
        assert_eq!(lootstone_offer(game.world, &loot(2, at(1.0)), 1), 0);
        assert_eq!(
            lootstone_next_attempt(game.world, &mut Default::default()),
            1
        );
        lootstone_close_world(game.world);
        game.world = lootstone_open_world(game.server, c"main".as_ptr());
    }
    game.assert_both_features_work();
}

#[test]
fn numbers_that_this_server_never_gave_out_do_no_harm() {
    let mut game = Game::new();
    for id in [LOOTSTONE_NOBODY, game.player.id + 1, u32::MAX] {
        let stranger = LootstonePlayer { id, ..game.player };
        unsafe {
            assert_eq!(
                lootstone_command(game.world, &stranger, c"/magnet on".as_ptr()),
                1
            );
            assert_eq!(lootstone_needs(game.server, id), 0);
            assert_eq!(
                lootstone_command(game.world, &game.player, c"/magnet why".as_ptr()),
                1
            );
        }
        assert_eq!(game.look_up(stranger), 0);
        let odd = LootstoneDrop {
            kind: id,
            thrower: id,
            dead_owner: id,
            died_ms_ago: u32::MAX,
            earner: id,
            ..loot(1, at(1.0))
        };
        assert_eq!(game.pull(&[odd]), [1]);
    }
}

#[test]
fn a_text_lasts_until_its_own_world_polls_again() {
    let mut game = Game::new();
    let reply = game.poll_for(LOOTSTONE_TASK_TELL).unwrap();
    unsafe {
        let other = lootstone_open_world(game.server, c"other".as_ptr());
        for world in [game.world, other] {
            assert_eq!(
                lootstone_command(world, &game.player, c"/magnet help".as_ptr()),
                1
            );
        }
        assert_eq!(
            lootstone_poll(other, &mut Default::default()),
            LOOTSTONE_TASK_TELL
        );
        lootstone_close_world(other);
        assert_eq!(lootstone_close(take(&mut game.server)), 1);
    }
    assert_eq!(text(&reply), "Magnet on.");
}
