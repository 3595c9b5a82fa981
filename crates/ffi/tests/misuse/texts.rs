//! Profiles, descriptions, tables and settings files.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use lootstone_native::*;

use crate::{Game, assert_all, at, copied, text};

#[test]
fn a_bad_profile_opens_nothing_and_its_cause_fits_any_room() {
    let game = Game::new();
    let (folder, good) = (
        game.path.as_ptr(),
        cr#"{"name": "a", "checks": []}"#.as_ptr(),
    );
    let bad = cr#"{"name": "a", "checks": [], "lacks": ["世界"]}"#.as_ptr();
    let cause = |profile, folder, room: usize| unsafe {
        let mut error = vec![0xff; room];
        assert!(lootstone_open_profile(profile, folder, error.as_mut_ptr(), room as u32).is_null());
        let cause = CStr::from_bytes_until_nul(&error).ok()?;
        Some(cause.to_str().unwrap().to_owned())
    };
    let whole = cause(bad, folder, 200).unwrap();
    assert!(whole.ends_with("世界"), "{whole}");
    assert_eq!(cause(bad, folder, 0), None);
    for room in 1..=whole.len() {
        let cut = cause(bad, folder, room).unwrap();
        assert!(whole.starts_with(&cut) && cut.len() + 3 >= room, "{cut}");
    }
    let no_pace = cr#"{"name": "a", "checks": [], "movesPerTick": 0}"#.as_ptr();
    for (profile, folder) in [
        (null(), folder),
        (good, null()),
        (c"".as_ptr(), folder),
        (no_pace, folder),
    ] {
        assert_ne!(cause(profile, folder, 200).unwrap(), "");
    }
    assert!(unsafe { lootstone_open_profile(bad, folder, null_mut(), 200) }.is_null());
}

#[test]
fn an_unknown_fact_or_player_is_refused() {
    let mut game = Game::new();
    let (server, name) = (game.server, c"a".as_ptr());
    let results = unsafe {
        [
            lootstone_describe_player(server, game.player.id, u32::MAX, name),
            lootstone_describe_player(server, LOOTSTONE_NOBODY, LOOTSTONE_FACT_NAME, name),
            lootstone_describe_player(server, u32::MAX, LOOTSTONE_FACT_NAME, name),
            lootstone_describe_item(server, name, u32::MAX, name, name),
        ]
    };
    assert_all(results, LOOTSTONE_ERROR_ARGUMENT);
    let sign = unsafe { lootstone_sign(game.world, u32::MAX) };
    assert_eq!(sign, LOOTSTONE_SIGN_HIDDEN);
    game.assert_both_features_work();
}

#[test]
fn a_name_stays_one_line_of_text_whatever_it_holds() {
    let game = Game::new();
    let (server, world, id) = (game.server, game.world, game.player.id);
    unsafe {
        let name = c"{summary}\n\xff%s".as_ptr();
        let results = [
            lootstone_describe_player(server, id, LOOTSTONE_FACT_NAME, name),
            lootstone_describe_player(server, id, LOOTSTONE_FACT_LANGUAGE, c"../\xff".as_ptr()),
        ];
        assert_all(results, 0);
        assert_eq!(
            lootstone_command(world, &game.player, c"/gather".as_ptr()),
            1
        );
        game.poll_for(LOOTSTONE_TASK_LIST_PLAYERS).unwrap();
        let listed = [id, LOOTSTONE_NOBODY, u32::MAX].map(|id| LootstonePlayer {
            id,
            pos: at(-50.0),
            flags: 0,
        });
        assert_eq!(lootstone_give_players(world, listed.as_ptr(), 3), 0);
        game.poll_for(LOOTSTONE_TASK_FIND_DROPS).unwrap();
        assert_eq!(lootstone_give_drops(world, &crate::loot(1, at(1.0)), 1), 0);
        game.poll_for(LOOTSTONE_TASK_PULL).unwrap();
        assert_eq!(
            lootstone_report_attempt(world, LOOTSTONE_OUTCOME_NO_ROOM),
            0
        );
        game.poll_for(LOOTSTONE_TASK_READ_GROUND).unwrap();
        assert_eq!(game.give_path(at(40.0)), 0);
        game.poll_for(LOOTSTONE_TASK_MOVE).unwrap();
        assert_eq!(lootstone_report_move(world, LOOTSTONE_OUTCOME_DONE), 0);
        for listener in [LOOTSTONE_NOBODY, u32::MAX, id] {
            let task = game.poll_for(LOOTSTONE_TASK_TELL).unwrap();
            assert_eq!(task.player, listener);
            let line = text(&task);
            assert!(
                line.starts_with("{summary}") && !line.contains('\n'),
                "{line:?}"
            );
            assert!(
                line.ends_with("\u{fffd}%s's /gather: Gathered 1 drop."),
                "{line:?}"
            );
        }
    }
}

#[test]
fn a_cell_is_empty_outside_the_table_and_lasts_until_the_next_list() {
    let mut game = Game::new();
    let world = game.world;
    unsafe {
        assert_eq!(copied(lootstone_cell(world, 0, 0)), "");
        let rows = lootstone_list_commands(world).cast_unsigned();
        for (row, column) in [(rows, 0), (0, 100), (u32::MAX, u32::MAX)] {
            assert_eq!(copied(lootstone_cell(world, row, column)), "");
        }
        let first = lootstone_cell(world, 0, 0);
        game.assert_both_features_work();
        assert_eq!(copied(first), "magnet");
        let nonsense = LootstonePlayer {
            pos: at(f64::NAN),
            id: u32::MAX,
            flags: u32::MAX,
        };
        assert!(lootstone_list_screen(world, &nonsense) >= 0);
        assert_ne!(copied(lootstone_cell(world, 0, 0)), "magnet");
    }
}

#[test]
fn a_settings_file_that_is_no_text_is_named_and_the_running_settings_stay() {
    let mut game = Game::new();
    let huge = format!("{}/huge.conf", game.path.to_str().unwrap());
    let file = std::fs::File::create(&huge).unwrap();
    file.set_len(1 << 26).unwrap();
    for path in [game.path.clone(), CString::new(huge).unwrap()] {
        unsafe {
            assert!(lootstone_list_settings_file(game.world, path.as_ptr()) < 0);
            assert_eq!(lootstone_give_settings_file(game.world, path.as_ptr()), 0);
        }
        let warning = game.poll_for(LOOTSTONE_TASK_WARN).unwrap();
        let warning = text(&warning);
        assert!(warning.contains(path.to_str().unwrap()), "{warning}");
        assert!(warning.ends_with("The running ones stay."), "{warning}");
    }
    game.assert_both_features_work();
}
