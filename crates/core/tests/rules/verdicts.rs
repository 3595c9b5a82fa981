//! One order of steps for a magnet's pull, a sweep's pull and a move, and one rule for an act that fails.

use lootstone_core::{Error, Loot, LootFlags, Outcome, Task, Verdict};
use lootstone_games::Game;

use crate::blocks::{CENTRE, ground, plain};
use crate::game::{TICK_MS, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Pull,
    HandOver,
    Move,
}

const ACTS: [Act; 3] = [Act::Pull, Act::HandOver, Act::Move];

/// A game that has just been given this act, for its only drop.
struct Given(Table, Act);

impl Given {
    fn new(game: Game, act: Act) -> Self {
        let mut table = Table::of(game, r#"{"intervalMs": 50}"#);
        table.ground = Some(ground(plain));
        table.join("a", CENTRE.into());
        table.spill(
            1,
            "gem",
            [if act == Act::Pull { 2.0 } else { 30.0 }, 0.0, 0.0],
        );
        let mut given = Self(table, act);
        assert!(given.comes_again());
        given
    }

    /// Whether the act is proposed afresh within two seconds. Other acts are refused.
    fn comes_again(&mut self) -> bool {
        let Self(table, act) = self;
        let player = table.players[0];
        (0..40).any(|_| {
            table.now += TICK_MS;
            table.begin_tick();
            let (world, server) = (&mut table.world, &mut table.server);
            if *act == Act::Pull {
                world.look_ups(server, [player]).unwrap();
                world.offer(server, table.drops.clone()).unwrap();
                return world.next_attempt(server).is_some();
            }
            world.command(server, player, "/gather");
            loop {
                match world.poll(server) {
                    Task::Idle | Task::Wait => return false,
                    Task::FindDrops(_) => world.give_drops(server, table.drops.clone()).unwrap(),
                    Task::ReadGround(_) => {
                        world.give_ground(table.ground.clone().unwrap()).unwrap()
                    }
                    Task::Pull(_) if *act == Act::Move => {
                        world.report_attempt(server, Outcome::NoRoom).unwrap()
                    }
                    Task::Move(_) if *act == Act::HandOver => {
                        world.report_move(server, Outcome::Vetoed).unwrap()
                    }
                    Task::Pull(_) | Task::Move(_) => return true,
                    _ => {}
                }
            }
        })
    }

    fn confirm_as(&mut self, now: Option<Loot>) -> Verdict {
        let Table { world, server, .. } = &mut self.0;
        match self.1 {
            Act::Move => world.confirm_move(server, now).unwrap(),
            _ => world.confirm_attempt(server, now).unwrap(),
        }
    }

    fn confirm(&mut self) -> Verdict {
        self.confirm_as(Some(self.0.drops[0]))
    }

    fn report(&mut self, outcome: Outcome) -> Result<(), Error> {
        let Table { world, server, .. } = &mut self.0;
        match self.1 {
            Act::Move => world.report_move(server, outcome),
            _ => world.report_attempt(server, outcome),
        }
    }
}

#[test]
fn only_a_game_with_vetoes_checks_first_and_it_does_so_for_each_act() {
    for act in ACTS {
        assert_eq!(Given::new(Game::Other, act).confirm(), Verdict::Act);
        for game in [Game::Hytale, Game::Luanti, Game::RiskOfRain2] {
            let mut given = Given::new(game, act);
            assert_eq!(given.confirm(), Verdict::Check);
            given.report(Outcome::Vetoed).unwrap();
            given.0.poll(|_| Outcome::Vetoed);
            assert!(given.comes_again());
            let verdicts = [given.confirm(), given.confirm()];
            assert_eq!(verdicts, [Verdict::Check, Verdict::Act], "{game:?} {act:?}");
            assert_eq!(given.report(Outcome::Done), Ok(()));
        }
    }
}

#[test]
fn a_drop_that_a_veto_has_taken_or_marked_is_left() {
    for (act, is_taken) in ACTS.into_iter().flat_map(|act| [(act, true), (act, false)]) {
        let mut given = Given::new(Game::Luanti, act);
        assert_eq!(given.confirm(), Verdict::Check);
        let mut marked = given.0.drops[0];
        marked.flags = LootFlags::NO_MAGNET;
        let now = (!is_taken).then_some(marked);
        assert_eq!(given.confirm_as(now), Verdict::Leave, "{act:?}");
        assert_eq!(given.report(Outcome::Done), Err(Error::Order), "{act:?}");
    }
}

#[test]
fn a_drop_is_never_touched_again_once_other_code_may_have_paid_for_it() {
    for (acts, confirms, outcome, comes_again) in [
        (&ACTS[..], 1, Some(Outcome::Failed), false),
        (&ACTS[..2], 2, Some(Outcome::Failed), false),
        (&ACTS[..2], 2, None, false),
        (&ACTS[..2], 2, Some(Outcome::NoRoom), true),
        (&ACTS[..], 0, None, true),
        (&[Act::Move], 2, Some(Outcome::Failed), true),
        (&[Act::Move], 2, None, true),
    ] {
        for &act in acts {
            let mut given = Given::new(Game::Luanti, act);
            (0..confirms).for_each(|_| _ = given.confirm());
            outcome.inspect(|&outcome| given.report(outcome).unwrap());
            let case = format!("{act:?} {confirms} {outcome:?}");
            assert_eq!(given.comes_again(), comes_again, "{case}");
            if !comes_again {
                given.0.drops[0].pos.x = 2.0;
                for other in ACTS {
                    given.1 = other;
                    assert!(!given.comes_again(), "{case}, then {other:?}");
                }
            }
        }
    }
}
