//! The part of the world that a sweep reads, and the ground that late drops use again.

use super::request::Request;
use crate::context::Context;
use crate::settings::Ring;
use crate::{Area, Ground, Point};

/// The most blocks to each side that a game is asked to read.
const WIDEST_GROUND: f64 = 128.0;
/// The game confirms each spot, so old ground is safe. But it misses what has been built or opened since.
const GROUND_KEEPS_MS: u64 = 30_000;

pub struct KeptGround {
    pub ground: Ground,
    area: Area,
    read_at: u64,
}

impl KeptGround {
    pub fn new(cx: Context, request: Request, ground: Ground) -> Self {
        let (area, read_at) = (ground_area(request.centre, cx.settings.gather.ring), cx.now);
        Self {
            ground,
            area,
            read_at,
        }
    }

    pub fn serves(&self, cx: Context, request: Request) -> bool {
        request.is_late
            && self.area == ground_area(request.centre, cx.settings.gather.ring)
            && cx.now < self.read_at + GROUND_KEEPS_MS
    }
}

pub fn ground_area(centre: Point, ring: Ring) -> Area {
    let sideways = (ring.radius(Ring::COUNT - 1) + ring.max_snap_distance).min(WIDEST_GROUND);
    // The extra height is for the block under a spot, and for the headroom above it.
    Area::around(
        centre,
        sideways,
        ring.max_snap_distance + ring.height_offset.max(3.0) + 1.0,
    )
}

/// Drops beyond a short reach may still lie on the rings, where they take up room.
pub fn search_area(cx: Context, request: Request) -> Area {
    request
        .area
        .union(ground_area(request.centre, cx.settings.gather.ring))
}
