//! Nobody's command or sweep makes the others wait for long.

use lootstone_core::{ItemFact, Outcome, Player, PlayerId, Point, Task};
use lootstone_games::Game;

use crate::game::Table;
use crate::work::field;

fn many_items() -> Table {
    let mut table = Table::new(r#"{"language": "fr"}"#);
    for number in 0..3000 {
        let id = format!("mod:item_{number}");
        for (name, language) in [
            ("Stone", "en"),
            ("Stein", "de"),
            ("Pierre", "fr"),
            ("Piedra", "es"),
        ] {
            let fact = ItemFact::Name(&format!("{name} {number}"), language);
            table.server.describe_item(&id, fact).unwrap();
        }
    }
    table
}

/// Returns whose lines ran in this tick.
fn run_waiting(table: &mut Table) -> Vec<(PlayerId, String)> {
    table.begin_tick();
    let mut ran = Vec::new();
    loop {
        match table.world.poll(&table.server) {
            Task::Command(id, line) => {
                let caller = Player {
                    id,
                    ..Player::default()
                };
                assert!(table.world.command(&mut table.server, caller, &line));
                ran.push((id, line));
            }
            Task::Idle | Task::Wait => return ran,
            _ => {}
        }
    }
}

#[test]
fn costly_commands_take_turns_and_none_is_lost() {
    let mut table = many_items();
    let [ann, bob] = ["ann", "bob"].map(|name| table.join(name, [0.0; 3]));
    let costly = |index| format!("/magnet ignore *q{index}, *w, *x, *y");
    for line in (0..4).map(costly).chain(["/magnet off".to_owned()]) {
        table.say(ann, &line);
    }
    assert_eq!(table.say(bob, "/magnet off"), "");
    assert_eq!(table.world.poll(&table.server), Task::Wait);
    let ticks = [(); 5].map(|()| run_waiting(&mut table));
    let off = |player: Player| (player.id, "/magnet off".to_owned());
    let anns = |index| (ann.id, costly(index));
    assert_eq!(
        ticks,
        [
            vec![anns(1)],
            vec![off(bob), anns(2)],
            vec![anns(3)],
            vec![off(ann)],
            vec![]
        ]
    );
    assert_eq!(table.world.poll(&table.server), Task::Idle);

    let replies = Vec::from_iter((0..34).map(|index| table.say(ann, &costly(index))));
    assert_eq!(replies[1..33], [""; 32]);
    assert!(replies[33].contains("en attente"), "{}", replies[33]);
}

#[test]
fn names_count_in_english_the_servers_language_and_the_players_own() {
    let mut table = many_items();
    let ann = table.join("ann", [0.0; 3]);
    table
        .server
        .describe_player(ann.id, lootstone_core::PlayerFact::Language("de_AT"))
        .unwrap();
    // A name is looked up, not searched for, so any number of these fit in a tick.
    for number in 0..15 {
        for (offset, name) in [(0, "Stone"), (100, "Stein"), (200, "Pierre")] {
            let reply = table.say(ann, &format!("/magnet only {name} {}", number + offset));
            assert!(
                reply.contains(&format!("Stein {}", number + offset)),
                "{reply}"
            );
        }
    }
    let before = table.server.screen(ann);
    for line in ["/magnet only Piedra 7", "/magnet only Piedra*"] {
        assert_ne!(table.say(ann, line), "");
        assert_eq!(table.server.screen(ann), before);
    }
}

/// The ticks in which two sweeps ended, with their lines.
fn two_sweeps(
    table: &mut Table,
    answer: impl Fn(u64) -> Outcome,
) -> (Vec<(usize, String)>, Vec<u64>) {
    for x in [0.0, -30.0] {
        (table
            .world
            .sweep(&table.server, Point::new(x, 0.0, 0.0), PlayerId::NOBODY))
        .unwrap();
    }
    let (mut ends, mut tried) = (Vec::new(), Vec::new());
    for tick in 0..300 {
        let chat = table.poll(|next| {
            tried.push(next.drop);
            answer(next.drop)
        });
        ends.extend(chat.into_iter().map(|line| (tick, line)));
    }
    (ends, tried)
}

#[test]
fn a_claimed_heap_holds_up_no_other_sweep_and_costs_no_move_a_drop() {
    let mut table = field(Game::Luanti, "{}", 0);
    (0..3000).for_each(|id| _ = table.spill(id, "ore", [50.0, 0.0, id as f64 / 100.0]));
    table.spill(3000, "gem", [-80.0, 0.0, 0.0]);
    let (ends, mut tried) = two_sweeps(&mut table, |id| {
        [Outcome::Protected, Outcome::Done][id as usize / 3000]
    });
    let [(short_at, short), (long_at, long)] = &ends[..] else {
        panic!("{ends:?}");
    };
    assert!(
        *short_at < 10 && short.starts_with("Gathered 1 drop"),
        "{ends:?}"
    );
    assert!(
        *long_at < 3000 / 24 / 3 && long.contains("3000"),
        "{ends:?}"
    );
    tried.sort_unstable();
    assert_eq!(tried, Vec::from_iter(0..=3000));
}

#[test]
fn a_sweep_that_takes_turns_keeps_its_count_and_its_cap() {
    let mut table = field(Game::Luanti, r#"{"gather": {"maxDrops": 150}}"#, 200);
    table.spill(3000, "gem", [-80.0, 0.0, 0.0]);
    let (ends, tried) = two_sweeps(&mut table, |_| Outcome::Done);
    let firsts = tried.iter().position(|&id| id == 3000).unwrap();
    assert_eq!(firsts, 128);
    let is_the_firsts = |(_, line): &(_, String)| line.starts_with("Gathered 150 drops. 50 stayed");
    assert!(ends.iter().any(is_the_firsts), "{ends:?}");
}
