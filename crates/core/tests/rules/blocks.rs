use lootstone_core::Block::{self, Air, Hazard, Obstacle, Solid, Unknown};
use lootstone_core::{Ground, Outcome, Point};
use lootstone_games::Game;

use crate::game::Table;

/// On the block at 0, -1, 0.
pub const CENTRE: Point = Point::new(0.5, 0.0, 0.5);

pub fn ground(block: impl Fn(i32, i32, i32) -> Block) -> Ground {
    let cells =
        (-40..=40).flat_map(|z| (-8..=8).flat_map(move |y| (-40..=40).map(move |x| (x, y, z))));
    let blocks = cells.map(|(x, y, z)| block(x, y, z)).collect();
    Ground::from_blocks(Point::new(-40.0, -8.0, -40.0), [81, 17, 81], blocks).unwrap()
}

pub fn plain(_: i32, y: i32, _: i32) -> Block {
    if y < 0 { Solid } else { Air }
}

/// Sweeps 40 drops with Luanti's defaults, and returns the ground under those that moved.
fn spots(block: impl Fn(i32, i32, i32) -> Block) -> Vec<Point> {
    let mut table = Table::of(Game::Luanti, "{}");
    table.ground = Some(ground(block));
    for id in 0..40 {
        table.spill(id, "stone", [60.0, 0.0, id as f64]);
    }
    let mut spots = Vec::new();
    table.sweep(CENTRE, |next| {
        spots.push(next.ground);
        Outcome::Done
    });
    spots
}

fn assert_all_placed(spots: &[Point], is_good: impl Fn(&Point) -> bool) {
    assert_eq!(spots.len(), 40);
    assert_eq!(spots.iter().find(|spot| !is_good(spot)), None);
}

#[test]
fn open_ground_gives_rings() {
    let off_a_ring = |spot: &Point| (spot.distance(CENTRE) % 2.0 - 1.0).abs();
    assert_all_placed(&spots(plain), |spot| {
        spot.y == 0.0 && off_a_ring(spot) <= 0.56
    });
}

#[test]
fn nothing_lands_on_or_beyond_lava_a_void_or_unloaded_blocks() {
    for bad in [Hazard, Air, Unknown] {
        let spots = spots(|x, y, z| if x == 4 && y < 0 { bad } else { plain(x, y, z) });
        assert_all_placed(&spots, |spot| spot.x < 4.0);
    }
}

#[test]
fn nothing_lands_in_a_portal_or_on_a_fence_or_behind_either() {
    for bad in [Hazard, Obstacle] {
        let spots = spots(|x, y, z| {
            if x == 4 && y == 0 {
                bad
            } else {
                plain(x, y, z)
            }
        });
        assert_all_placed(&spots, |spot| spot.x < 4.0);
    }
}

#[test]
fn a_caves_ring_stays_off_its_roof() {
    let spots = spots(|_, y, _| if y < 0 || y == 2 { Solid } else { Air });
    assert_all_placed(&spots, |spot| spot.y == 0.0);
}

#[test]
fn a_step_is_one_block_up_or_down() {
    let terrace = |height| {
        spots(move |x, y, _| {
            if y < if x >= 3 { height } else { 0 } {
                Solid
            } else {
                Air
            }
        })
    };
    for height in [-1, 1] {
        assert!(
            terrace(height)
                .iter()
                .any(|spot| spot.y == f64::from(height))
        );
    }
    for height in [-2, 2] {
        assert_all_placed(&terrace(height), |spot| spot.y == 0.0);
    }
}

#[test]
fn a_long_way_round_a_wall_is_no_way() {
    let spots = spots(|x, y, z| {
        if x == 3 && z < 30 && y < 3 {
            Solid
        } else {
            plain(x, y, z)
        }
    });
    assert_all_placed(&spots, |spot| spot.x < 3.0);
}

#[test]
fn a_crawl_space_is_no_ground() {
    let spots = spots(|x, y, z| {
        if x >= 3 && y >= 1 {
            Solid
        } else {
            plain(x, y, z)
        }
    });
    assert_all_placed(&spots, |spot| spot.x < 3.0);
}

#[test]
fn a_centre_in_the_rock_or_at_sea_moves_nothing() {
    assert_eq!(spots(|_, _, _| Solid), []);
    assert_eq!(spots(|_, y, _| if y < 0 { Hazard } else { Air }), []);
}

#[test]
fn height_offset_lifts_a_drop_but_not_into_a_ceiling() {
    for (ceiling, height) in [(8, 4.0), (3, 2.5)] {
        let mut table = Table::new(r#"{"gather": {"heightOffset": 4}}"#);
        table.ground = Some(ground(
            |x, y, z| if y == ceiling { Solid } else { plain(x, y, z) },
        ));
        table.spill(1, "stone", [60.0, 0.0, 0.0]);
        table.sweep(CENTRE, |_| Outcome::Done);
        assert_eq!(table.drops[0].pos.y, height);
    }
}
