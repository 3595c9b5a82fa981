//! The game's own pickup may talk to the player, so it is not provoked again until something has changed.

use lootstone_core::{ItemFact, Outcome, Player, Sign, Task, Verdict};
use lootstone_games::Game;

use crate::game::{TICK_MS, Table};

struct Soulbound {
    table: Table,
    player: Player,
    /// `None` in a game that never tells.
    inventory: Option<u32>,
    /// What the checks say, if they refuse.
    veto: Option<Outcome>,
    answer: Outcome,
}

impl Soulbound {
    fn new(answer: Outcome) -> Self {
        let mut table = Table::of(Game::Luanti, "{}");
        let player = table.join("ann", [0.0; 3]);
        table.spill(1, "pick", [2.0, 0.0, 0.0]);
        let (inventory, veto) = (Some(1), None);
        Self {
            table,
            player,
            inventory,
            veto,
            answer,
        }
    }

    /// Returns how often the game's pickup ran.
    fn play(&mut self, ms: u64) -> usize {
        (0..ms / TICK_MS).map(|_| self.tick()).sum()
    }

    fn tick(&mut self) -> usize {
        self.table.now += TICK_MS;
        let Table {
            world,
            server,
            drops,
            players,
            now,
            ..
        } = &mut self.table;
        let mut pickups = 0;
        world.tick(server, *now);
        if !world.look_ups(server, players.clone()).unwrap().is_empty() {
            world.offer(server, drops.clone()).unwrap();
        }
        while let Some(attempt) = world.next_attempt(server) {
            let now = drops.iter().find(|loot| loot.id == attempt.drop).copied();
            assert_eq!(world.confirm_attempt(server, now).unwrap(), Verdict::Check);
            if self.veto.is_none() {
                assert_eq!(world.confirm_attempt(server, now).unwrap(), Verdict::Act);
                pickups += 1;
                drops.retain(|loot| self.answer != Outcome::Done || loot.id != attempt.drop);
            }
            world
                .report_attempt(server, self.veto.unwrap_or(self.answer))
                .unwrap();
        }
        loop {
            match (world.poll(server), self.inventory) {
                (Task::ReadInventory(player), Some(now)) => {
                    world.give_inventory(server, player, now)
                }
                (Task::Idle, _) => return pickups,
                _ => {}
            }
        }
    }
}

const REFUSALS: [Outcome; 3] = [Outcome::Refused, Outcome::Vetoed, Outcome::NoRoom];

#[test]
fn a_refused_pickup_waits_half_a_minute() {
    for answer in REFUSALS {
        let mut game = Soulbound::new(answer);
        assert_eq!(
            [game.play(29_000), game.play(2000), game.play(28_000)],
            [1, 1, 0]
        );
        let sign = game.table.world.sign(&game.table.server, game.player.id);
        assert_eq!(sign == Sign::Full, answer == Outcome::NoRoom);
    }
}

#[test]
fn a_changed_inventory_is_filled_within_a_second() {
    for answer in REFUSALS {
        for wait in (100..2000).step_by(TICK_MS as usize) {
            let mut game = Soulbound::new(answer);
            assert_eq!(game.play(wait), 1);
            (game.inventory, game.answer) = (Some(2), Outcome::Done);
            assert_eq!(game.play(1000), 1);
        }
    }
}

#[test]
fn an_inventory_that_keeps_changing_brings_one_try_a_second() {
    let mut game = Soulbound::new(Outcome::Refused);
    let tries = (0..200).map(|tick| {
        game.inventory = Some(tick);
        game.tick()
    });
    assert_eq!(tries.sum::<usize>(), 10);
}

#[test]
fn a_drop_is_tried_again_once_it_has_changed_or_returned_but_not_for_drifting() {
    let mut game = Soulbound::new(Outcome::Refused);
    assert_eq!(game.play(2000), 1);
    game.table.drops[0].pos.z = 3.0;
    assert_eq!(game.play(2000), 0);
    game.table.drops[0].count = 2;
    assert_eq!(game.play(2000), 1);
    for answer in REFUSALS {
        let mut game = Soulbound::new(answer);
        for (x, tries) in [(0.0, 1), (50.0, 0), (0.0, 1)] {
            game.table.players[0].pos.x = x;
            assert_eq!(game.play(2000), tries);
        }
        for (x, tries) in [(50.0, 0), (2.0, 1)] {
            game.table.drops[0].pos.x = x;
            assert_eq!(game.play(2000), tries);
        }
    }
}

#[test]
fn the_names_of_a_new_language_bring_no_new_try() {
    let mut game = Soulbound::new(Outcome::Refused);
    assert_eq!(game.play(2000), 1);
    let name = ItemFact::Name("Spitzhacke", "de");
    game.table.server.describe_item("pick", name).unwrap();
    assert_eq!(game.play(2000), 0);
}

#[test]
fn a_late_answer_hides_no_freed_slot() {
    let mut game = Soulbound::new(Outcome::NoRoom);
    game.inventory = None;
    assert_eq!(game.play(200), 1);
    (game.inventory, game.answer) = (Some(2), Outcome::Done);
    assert_eq!(game.play(1000), 1);
}

#[test]
fn a_silent_check_is_made_again_within_a_second() {
    for veto in [
        Outcome::Protected,
        Outcome::BehindWall,
        Outcome::Vetoed,
        Outcome::NoRoom,
    ] {
        let mut game = Soulbound::new(Outcome::Done);
        game.veto = Some(veto);
        assert_eq!(game.play(3000), 0);
        game.veto = None;
        assert_eq!(game.play(1000), 1);
    }
}

#[test]
fn a_game_that_tells_no_inventory_keeps_the_second() {
    let mut game = Soulbound::new(Outcome::NoRoom);
    game.inventory = None;
    assert_eq!(game.play(5000), 5);
}
