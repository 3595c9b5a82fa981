//! What a /gather hands over, and what both features leave for somebody else.

use lootstone_core::Block::{Air, Obstacle};
use lootstone_core::{
    Checks, Event, Feature, ItemFact, MergeState, Origin, Outcome, Player, PlayerFlags,
};
use lootstone_games::Game;

use crate::blocks::{CENTRE, ground, plain};
use crate::game::{TICK_MS, Table};

/// `a` stands on open ground, with the magnet on.
pub fn field(settings: &str) -> (Table, Player) {
    let mut table = Table::of(Game::Luanti, settings);
    table.ground = Some(ground(plain));
    let a = table.join("a", CENTRE.into());
    (table, a)
}

/// Plays two seconds of tasks. Returns the chat, and the drops that moved.
fn finish(table: &mut Table) -> (String, Vec<u64>) {
    let (mut chat, mut moved) = (Vec::new(), Vec::new());
    for _ in 0..40 {
        table.now += TICK_MS;
        chat.extend(table.poll(|next| {
            moved.push(next.drop);
            Outcome::Done
        }));
    }
    moved.sort_unstable();
    (chat.join("\n"), moved)
}

fn gather(table: &mut Table, caller: Player) -> (String, Vec<u64>) {
    table.world.command(&mut table.server, caller, "/gather");
    finish(table)
}

fn from(player: Player, ms_ago: u32) -> Option<Origin> {
    Some(Origin {
        player: player.id,
        ms_ago,
    })
}

fn handed(table: &Table) -> Vec<u64> {
    table.handed.iter().map(|attempt| attempt.drop).collect()
}

#[test]
fn gather_hands_over_the_most_valuable_that_the_magnet_wants_past_the_cap_and_later_the_ring() {
    let (mut table, a) = field(r#"{"throughWalls": false, "gather": {"maxDrops": 2}}"#);
    table.say(a, "/magnet ignore dirt");
    for (id, kind) in (1..).zip(["stone", "stone", "gem", "stone", "dirt"]) {
        table.spill(id, kind, [30.0, 0.0, id as f64]).value = id as i32;
    }
    table.room = 3;
    let line = "a's /gather: Gathered 5 drops: 3 into the inventory, 2 to the ring.";
    assert_eq!(gather(&mut table, a), (line.into(), vec![1, 5]));
    assert_eq!(handed(&table), [4, 3, 2]);
    assert_eq!(
        table.handed[0].checks,
        Checks::CLAIM | Checks::SIGHT | Checks::MACHINE
    );
    table.room = 9;
    assert!(
        gather(&mut table, a)
            .0
            .ends_with("1 into the inventory, 0 to the ring.")
    );
    table.say(a, "/magnet off");
    table.spill(6, "gem", [30.0, 0.0, 0.0]);
    assert_eq!(gather(&mut table, a).1, [6]);
    assert_eq!(handed(&table), [4, 3, 2, 1]);
}

#[test]
fn gather_does_not_hand_back_a_throw_that_lies_within_reach() {
    let (mut table, a) = field("{}");
    table.room = 9;
    table.spill(1, "junk", [3.0, 0.0, 0.0]).thrown = from(a, 60_000);
    table.spill(2, "junk", [30.0, 0.0, 0.0]).thrown = from(a, 60_000);
    assert_eq!(table.play(500, |_| Outcome::Done), []);
    gather(&mut table, a);
    assert_eq!(handed(&table), [2]);
    table.spill(3, "junk", [21.0, 0.0, 0.0]).thrown = from(a, 60_000);
    let pos = [20.5, 0.0, 0.5].into();
    gather(&mut table, Player { pos, ..a });
    assert!(!handed(&table).contains(&3));
}

#[test]
fn a_shared_ring_is_left_only_while_there_is_company() {
    let (mut table, a) = field(r#"{"radius": 20, "gather": {"shareRing": true}}"#);
    table.room = 9;
    table.join("b", [0.0, 0.0, 1.0]);
    table.spill(1, "gem", [50.0, 0.0, 0.0]);
    assert_eq!(gather(&mut table, a).1, [1]);
    table.drops[0].pos.x += 3.0;
    let play = |table: &mut Table| {
        let tick = |_| {
            (
                table.play(TICK_MS, |_| Outcome::Done).len(),
                table.poll(|_| Outcome::Done),
            )
                .0
        };
        (0..20).map(tick).sum::<usize>()
    };
    assert_eq!(play(&mut table), 0);
    table.players.pop();
    assert_eq!(play(&mut table), 1);
}

#[test]
fn each_of_three_marks_holds_on_its_own_against_an_operator() {
    let (mut table, a) = field(r#"{"ownerGraceMs": 10000}"#);
    let b = table.join("b", [-50.0, 0.0, 0.0]);
    table.room = 9;
    for id in 0..4 {
        let loot = table.spill(id, "gem", [2.0, 0.0, id as f64]);
        let mark = |own| from(if id == own { b } else { a }, 5000);
        (loot.death, loot.earned) = (mark(1), mark(2));
        loot.thrown = mark(3).filter(|_| id == 3);
    }
    let pulled = table.play(500, |_| Outcome::Done);
    assert_eq!(
        Vec::from_iter(pulled.iter().map(|attempt| attempt.drop)),
        [0]
    );
    assert!(gather(&mut table, a).0.contains("3 stayed"));
    let [died, earned] = [table.drops[0], table.drops[1]];
    assert!(!table.server.may_merge(&died, &earned, MergeState::IDLE));
}

#[test]
fn a_sweep_leaves_what_a_player_walks_up_to_while_it_runs() {
    let (mut table, a) = field(r#"{"gather": {"maxDrops": 1000}}"#);
    table.join("b", [-50.0, 0.0, 0.0]);
    for id in 0..800 {
        table.spill(id, "stone", [50.0, 0.0, 0.0]);
    }
    table.say(a, "/gather");
    table.players[1].pos = [44.0, 0.0, 0.0].into();
    let (line, moved) = finish(&mut table);
    assert!(
        line.contains("beside another player") && moved.len() < 300,
        "{line}"
    );
}

#[test]
fn without_a_line_of_sight_only_an_operator_may_gather_through_walls() {
    let (mut table, a) = field(r#"{"throughWalls": false, "gather": {"opOnly": false}}"#);
    table.server.feature_off(Feature::Sight, "no rays");
    table.spill(1, "gem", [30.0, 0.0, 0.0]);
    let guest = Player {
        flags: PlayerFlags::empty(),
        ..a
    };
    assert!(gather(&mut table, guest).0.contains("no rays"));
    assert_eq!(gather(&mut table, a).1, [1]);
}

#[test]
fn the_stages_sweep_leaves_only_what_lies_beside_ground_that_the_walk_reaches() {
    let mut table = Table::new(r#"{"gather": {"delay": 0}}"#);
    table.ground = Some(ground(|x, y, z| match (x, y, z) {
        (-10, 0.., _) => Obstacle,
        (8..=10, -3..0, 8..=10) => Air,
        _ => plain(x, y, z),
    }));
    let b = table.join("b", [5.0, 0.0, -5.0]);
    let places = [
        [20.5, 0.5, 0.5],
        b.pos.into(),
        [22.5, 0.5, 0.5],
        [9.5, -2.5, 9.5],
        [-10.5, 0.5, 0.5],
        [3.5, 5.0, 9.5],
    ];
    for (id, pos) in (1..).zip(places) {
        table.spill(id, "gem", pos);
    }
    table
        .world
        .event(&table.server, Event::BossDefeated, CENTRE)
        .unwrap();
    assert_eq!(
        finish(&mut table),
        ("Gathered 4 drops.".into(), vec![3, 4, 5, 6])
    );
}

#[test]
fn the_owners_list_takes_the_words_of_a_filter() {
    for list in [
        r#"["Ritual Gem", "group:sand", "*sapling"]"#,
        r#""ritual_gem, sand,*SAPLING""#,
    ] {
        let (mut table, a) = field(&format!(r#"{{"ignore": {list}}}"#));
        let facts = [
            ("m:gem7", ItemFact::Name("Ritual Gem", "en")),
            ("m:dune", ItemFact::Group("sand")),
            ("m:oak_sapling", ItemFact::Alias("")),
            ("m:stone", ItemFact::Alias("")),
        ];
        for (id, (kind, fact)) in (1..).zip(facts) {
            table.server.describe_item(kind, fact).unwrap();
            table.spill(id, kind, [2.0, 0.0, 0.0]);
        }
        assert_eq!(table.play(500, |_| Outcome::Done).len(), 1);
        assert!(
            gather(&mut table, a)
                .0
                .ends_with("3 stayed: on the server's ignore list.")
        );
    }
}

#[test]
fn a_machine_has_five_seconds_before_any_magnet() {
    let (mut table, _) = field("{}");
    table.join("b", [1.0, 0.0, 0.0]);
    table.spill(1, "papyrus", [2.0, 0.0, 0.0]);
    let farm = |attempt: lootstone_core::Attempt| match attempt.checks.contains(Checks::MACHINE) {
        true => Outcome::AtMachine,
        false => Outcome::Done,
    };
    assert_eq!(table.play(5000, farm).len(), 1);
    assert_eq!(table.play(200, farm).len(), 1);
    assert!(table.drops.is_empty());
}
