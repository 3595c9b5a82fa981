//! What is in the game. Players, kinds and worlds go by their index, which outlasts a restart.

use lootstone_binding::{LootstoneArea, axes};

pub const WORLDS: [&str; 2] = ["main", "nether"];
/// What stacks together: an item's name, and the number of its data.
pub const KINDS: [(&str, u32); 7] = [
    ("stone", 0),
    ("dirt", 0),
    ("iron_ore", 0),
    ("Gold_Ore", 0),
    ("stone", 1),
    ("sword", 1),
    ("sword", 2),
];
/// The most items in one slot, or in one drop that a merge makes.
pub const STACK: u32 = 16;
/// Why the mod says that it can't answer a task, and that it can't do a feature.
pub const TASK_FAILURE: &str = "the map is locked";
pub const OUTAGE: &str = "the game has changed";

pub type Point = [f64; 3];
/// A number of items for each kind.
pub type Stock = [u32; KINDS.len()];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Alive,
    Sneaking,
    Dead,
    Offline,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub world: usize,
    pub pos: Point,
    pub state: State,
    pub is_operator: bool,
    /// The game's permissions for the magnet and for `/gather`.
    pub may_magnet: bool,
    pub may_gather: bool,
    pub slots: u32,
    pub holds: Stock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drop {
    pub id: u64,
    pub world: usize,
    pub pos: Point,
    pub kind: usize,
    pub count: u32,
    pub value: i32,
    /// `LOOTSTONE_DROP_*` bits.
    pub flags: u32,
    /// Also how long ago it was thrown.
    pub age_ms: u32,
    pub thrower: Option<usize>,
    pub dead_owner: Option<usize>,
    pub miner: Option<usize>,
    /// How much older than the drop those two marks are.
    pub died_earlier_ms: u32,
    pub mined_earlier_ms: u32,
    /// Another mod always refuses it, which shows only when it is tried.
    pub is_vetoed: bool,
}

impl Drop {
    pub fn owners(&self) -> [Option<usize>; 3] {
        [self.thrower, self.dead_owner, self.miner]
    }

    /// Whether an id and a name leave it open that the two are one drop.
    pub fn could_be(&self, other: &Self) -> bool {
        self.id == other.id && name(self.kind) == name(other.kind)
    }
}

impl Player {
    pub fn is_alive_in(&self, world: usize) -> bool {
        self.world == world && matches!(self.state, State::Alive | State::Sneaking)
    }
}

pub fn player_name(index: usize) -> String {
    format!("Player{index}")
}

pub fn name(kind: usize) -> &'static str {
    KINDS[kind].0
}

/// The land east of the hub belongs to the first player.
pub fn is_protected(hub: Point, player: Option<usize>, pos: Point) -> bool {
    player != Some(0) && pos[0] > hub[0] + 4.0
}

/// Whether an entry of a filter, or of `ignore`, covers this name.
pub fn covers(entry: &str, name: &str) -> bool {
    match entry.strip_prefix('*') {
        Some(ending) => (name.len().checked_sub(ending.len()))
            .is_some_and(|start| name[start..].eq_ignore_ascii_case(ending)),
        None => name.eq_ignore_ascii_case(entry),
    }
}

pub fn level_distance(a: Point, b: Point) -> f64 {
    distance(a, [b[0], a[1], b[2]])
}

pub fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub fn distance(a: Point, b: Point) -> f64 {
    let squares = [0, 1, 2].map(|axis| (a[axis] - b[axis]).powi(2));
    squares.iter().sum::<f64>().sqrt()
}

/// The radius of the smallest cube round `a` that holds `b`.
pub fn cube_distance(a: Point, b: Point) -> f64 {
    (0..3).fold(0.0, |most, axis| (a[axis] - b[axis]).abs().max(most))
}

pub fn is_between(a: Point, b: Point, pos: Point) -> bool {
    (0..3).all(|axis| (pos[axis] - a[axis]) * (pos[axis] - b[axis]) <= 0.0)
}

pub fn is_in(area: &LootstoneArea, pos: Point) -> bool {
    is_between(axes(area.low), axes(area.high), pos)
}

pub fn middle(area: &LootstoneArea) -> Point {
    plus(axes(area.low), axes(area.high)).map(|axis| axis / 2.0)
}
