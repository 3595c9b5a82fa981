//! A sweep does no harm afterwards.

use std::collections::BTreeMap;

use lootstone_core::Block::{Air, Hazard, Obstacle, Spill};
use lootstone_core::{Move, Origin, Outcome, Player};

use crate::blocks::{CENTRE, ground, plain};
use crate::game::Table;
use crate::others_loot::field;

/// Its floor is `half` blocks to each side of the caller.
fn hut(half: i32) -> (Table, Player) {
    let (mut table, a) = field(r#"{"gather": {"maxDrops": 1000}}"#);
    table.say(a, "/magnet off");
    let is_wall = |x: i32, y, z: i32| y >= 0 && x.abs().max(z.abs()) > half;
    table.ground = Some(ground(|x, y, z| {
        if is_wall(x, y, z) {
            Obstacle
        } else {
            plain(x, y, z)
        }
    }));
    (table, a)
}

fn gather(table: &mut Table, caller: Player) -> Vec<Move> {
    table.world.command(&mut table.server, caller, "/gather");
    let mut moves = Vec::new();
    for _ in 0..100 {
        table.poll(|next| {
            moves.push(next);
            Outcome::Done
        });
    }
    moves
}

#[test]
fn a_pile_spreads_over_the_floor_and_stays_small_however_many_sweeps_come() {
    for (half, on_a_place, most) in [(0, 16, 16), (1, 5, 45), (2, 4, 64)] {
        let (mut table, a) = hut(half);
        for id in 0..200 {
            table.spill(id, "stone", [30.0, 0.0, 0.0]);
        }
        let mut loads = BTreeMap::new();
        for next in (0..3).flat_map(|_| gather(&mut table, a)) {
            *loads
                .entry([next.to.x, next.to.z].map(f64::to_bits))
                .or_insert(0) += 1;
        }
        assert_eq!(loads.len() as i32, (2 * half + 1).pow(2));
        assert!(loads.values().all(|&load| load <= on_a_place), "{loads:?}");
        assert_eq!(loads.values().sum::<u32>(), most);
    }
}

#[test]
fn like_stacks_in_a_pile_merge_while_they_fit_and_have_one_owner() {
    let (mut table, a) = hut(0);
    let b = table.server.player("b").unwrap();
    for id in 0..22 {
        let loot = table.spill(
            id,
            if id < 20 { "stone" } else { "junk" },
            [30.0, 0.0, id as f64],
        );
        (loot.count, loot.stack_limit) = (9, 99);
        let player = if id == 20 { a.id } else { b };
        loot.thrown = (id >= 20).then_some(Origin {
            player,
            ms_ago: 60_000,
        });
    }
    let moves = gather(&mut table, a);
    let mut stacks = BTreeMap::new();
    for next in &moves {
        *stacks.entry(next.onto.unwrap_or(next.drop)).or_insert(0) += 9;
    }
    assert_eq!(Vec::from_iter(stacks.into_values()), [81, 99, 9, 9]);
}

#[test]
fn nothing_lands_where_a_spill_can_still_flow() {
    let spots = |block: &dyn Fn(i32, i32, i32) -> Option<lootstone_core::Block>| {
        let (mut table, a) = field("{}");
        table.ground = Some(ground(|x, y, z| block(x, y, z).unwrap_or(plain(x, y, z))));
        for id in 0..60 {
            table.spill(id, "stone", [50.0, 0.0, 0.0]);
        }
        let moves = gather(&mut table, a);
        assert_eq!(moves.len(), 60);
        let steps = |next: &Move| (next.to.x - CENTRE.x + 6.0).abs() + (next.to.z - CENTRE.z).abs();
        moves.iter().map(steps).fold(f64::MAX, f64::min)
    };
    let on_the_ground = spots(&|x, y, z| ((x, y, z) == (-6, 0, 0)).then_some(Spill));
    let overhead = spots(&|x, y, z| ((x, y, z) == (-6, 6, 0)).then_some(Spill));
    let half_way = spots(&|x, y, z| match (x, y, z) {
        (-6, 0, 0) => Some(Spill),
        (-7..=-5, 0, -1..=1) => Some(Hazard),
        _ => None,
    });
    let in_a_hole = spots(&|x, y, z| match (x, y, z) {
        (-6, -1, 0) => Some(Spill),
        (-6, 0, 0) => Some(Air),
        _ => None,
    });
    assert_eq!([on_the_ground, overhead, half_way], [9.0, 10.0, 9.0]);
    assert!(in_a_hole <= 2.0);
}
