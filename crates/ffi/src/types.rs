//! The plain structs that cross the ABI, and their twins in the core.

use std::ffi::c_char;
use std::mem::offset_of;

use lootstone_core::{
    Area, Error, Kind, Link, Loot, LootFlags, Node, Origin, Player, PlayerFlags, PlayerId, Point,
};

use crate::constants::*;

/// A null pointer or an unknown constant, which needs no more words than its code.
pub(crate) const NONSENSE: Error = Error::Invalid(String::new());

/// Y is up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LootstonePoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A box along the axes, its faces included.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneArea {
    pub low: LootstonePoint,
    pub high: LootstonePoint,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstonePlayer {
    /// Where their feet are.
    pub pos: LootstonePoint,
    pub id: u32,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneDrop {
    /// The same from one look-up to the next. The game may reuse it once the drop is gone.
    pub id: u64,
    pub pos: LootstonePoint,
    pub kind: u32,
    pub count: u32,
    pub flags: u32,
    /// Its worth to a sweep that can't hand over or move everything.
    pub value: i32,
    /// Who threw it, or `LOOTSTONE_NOBODY`.
    pub thrower: u32,
    pub thrown_ms_ago: u32,
    /// Whose death dropped it, or `LOOTSTONE_NOBODY`.
    pub dead_owner: u32,
    pub died_ms_ago: u32,
    /// Whose dig, blow, shot or click made it appear, or `LOOTSTONE_NOBODY`.
    pub earner: u32,
    pub earned_ms_ago: u32,
    /// The most items that one drop of its kind holds, or 0 if such drops never merge.
    pub stack_limit: u32,
    /// 0 for the plain item, or else a number for whatever keeps it from stacking with that, such as wear or a name.
    pub data: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneAttempt {
    pub drop: u64,
    pub player: u32,
    /// The costly checks to make first: `LOOTSTONE_CHECK_*` bits.
    pub checks: u32,
}

/// Each `LOOTSTONE_TASK_*` says which fields it fills.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneTask {
    pub area: LootstoneArea,
    pub ground: LootstonePoint,
    pub to: LootstonePoint,
    pub drop: u64,
    /// A like stack that lies at `to` and has room, or else the same as `drop`. A game that merges by itself may ignore it.
    pub onto: u64,
    /// One plain line, to show without markup. It is valid until this world's next poll.
    pub text: *const c_char,
    pub player: u32,
    pub checks: u32,
}

/// A node of a navigation graph. Hulls are bits, and a player's has the value 1. Gate 0 is always open.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneNode {
    pub pos: LootstonePoint,
    pub forbidden_hulls: i32,
    pub gate: u32,
}

/// A one-way link between two nodes, by their indices.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LootstoneLink {
    pub from: u32,
    pub to: u32,
    pub hull_mask: i32,
    pub jump_hull_mask: i32,
    pub min_jump_height: f32,
    pub gate: u32,
}

impl From<LootstonePoint> for Point {
    fn from(LootstonePoint { x, y, z }: LootstonePoint) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for LootstonePoint {
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<Area> for LootstoneArea {
    fn from(area: Area) -> Self {
        Self {
            low: area.low.into(),
            high: area.high.into(),
        }
    }
}

impl From<&LootstonePlayer> for Player {
    fn from(player: &LootstonePlayer) -> Self {
        Self {
            id: PlayerId(player.id),
            pos: player.pos.into(),
            flags: PlayerFlags::from_bits_truncate(player.flags),
        }
    }
}

impl From<&LootstoneDrop> for Loot {
    fn from(drop: &LootstoneDrop) -> Self {
        let origin = |player, ms_ago| {
            (player != LOOTSTONE_NOBODY).then_some(Origin {
                player: PlayerId(player),
                ms_ago,
            })
        };
        let mut loot = Self::new(drop.id, drop.pos.into(), Kind(drop.kind));
        loot.count = drop.count;
        loot.value = drop.value;
        // A flag that we don't know makes it something unknown, which is never touched.
        loot.flags = LootFlags::from_bits(drop.flags).unwrap_or(LootFlags::FIXTURE);
        (loot.stack_limit, loot.data) = (drop.stack_limit, drop.data);
        loot.thrown = origin(drop.thrower, drop.thrown_ms_ago);
        loot.death = origin(drop.dead_owner, drop.died_ms_ago);
        loot.earned = origin(drop.earner, drop.earned_ms_ago);
        loot
    }
}

impl From<&LootstoneNode> for Node {
    fn from(
        &LootstoneNode {
            pos,
            forbidden_hulls,
            gate,
        }: &LootstoneNode,
    ) -> Self {
        Self {
            pos: pos.into(),
            forbidden_hulls,
            gate,
        }
    }
}

/// A stage has some 40,000 links, and copying them would cost a good part of a frame.
pub(crate) fn as_links(links: &[LootstoneLink]) -> &[Link] {
    macro_rules! same_place {
        ($($field:ident),*) => { $(offset_of!(LootstoneLink, $field) == offset_of!(Link, $field))&&* };
    }
    const {
        assert!(
            size_of::<LootstoneLink>() == size_of::<Link>()
                && align_of::<LootstoneLink>() == align_of::<Link>()
        );
        assert!(same_place!(
            from,
            to,
            hull_mask,
            jump_hull_mask,
            min_jump_height,
            gate
        ));
    }
    // SAFETY: the layouts are equal, and every bit pattern is a valid number.
    unsafe { std::slice::from_raw_parts(links.as_ptr().cast(), links.len()) }
}
