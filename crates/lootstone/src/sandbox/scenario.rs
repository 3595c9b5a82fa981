//! The scenario file. `docs/scenarios.md` describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lootstone_core::Point;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const MAIN_WORLD: &str = "main";

pub type Holdings = BTreeMap<String, u32>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario")]
pub struct Scenario {
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub(crate) config: Value,
    #[serde(default)]
    pub(crate) ground: GroundSource,
    pub(crate) teleporter: Option<Point>,
    #[serde(default)]
    pub(crate) players: Vec<PlayerChange>,
    #[serde(default)]
    pub(crate) drops: Vec<Drop>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum GroundSource {
    #[default]
    Flat,
    None,
    File(PathBuf),
}

impl From<String> for GroundSource {
    fn from(text: String) -> Self {
        match text.to_lowercase().as_str() {
            "flat" => Self::Flat,
            "none" => Self::None,
            _ => Self::File(text.into()),
        }
    }
}

impl From<GroundSource> for String {
    fn from(source: GroundSource) -> Self {
        match source {
            GroundSource::Flat => "flat".into(),
            GroundSource::None => "none".into(),
            GroundSource::File(path) => path.display().to_string(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", expecting = "a step")]
pub enum Step {
    Wait(u64),
    Say([String; 2]),
    Player(PlayerChange),
    Drop(Drop),
    Config(Value),
    Event(Event),
    Expect(Expect),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "an event's name")]
pub enum Event {
    Restart,
    BossDefeated,
    TeleporterCharged,
    NextStage,
}

/// The fields of a player that the file gives.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a player")]
pub struct PlayerChange {
    pub name: String,
    pub pos: Option<Point>,
    pub world: Option<String>,
    pub magnet: Option<bool>,
    pub op: Option<bool>,
    pub slots: Option<u32>,
    pub holds: Option<Holdings>,
    pub state: Option<State>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "a player's state")]
pub enum State {
    Alive,
    Sneaking,
    Dead,
    Spectating,
    Offline,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a drop")]
pub struct Drop {
    pub id: u64,
    pub pos: Point,
    #[serde(default = "main_world")]
    pub world: String,
    #[serde(default = "stone")]
    pub kind: String,
    #[serde(default = "one")]
    pub count: u32,
    #[serde(default)]
    pub value: i32,
    #[serde(default)]
    pub is: Vec<Trait>,
    pub thrown_by: Option<String>,
    pub death_of: Option<String>,
    #[serde(default)]
    pub data: Value,
}

fn main_world() -> String {
    MAIN_WORLD.into()
}

fn stone() -> String {
    "stone".into()
}

fn one() -> u32 {
    1
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "the name of what a drop is")]
pub enum Trait {
    NotCollectable,
    Prop,
    Interactable,
    InFlight,
    NoMagnet,
    Protected,
    BehindWall,
    Vetoed,
    CommandCube,
    Open,
    Fixture,
    Immovable,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an expectation")]
pub struct Expect {
    pub holds: BTreeMap<String, Holdings>,
    pub at_least: BTreeMap<String, u64>,
    pub ground: Option<BTreeMap<String, u32>>,
    pub magnet: BTreeMap<String, bool>,
    pub moved: Option<Vec<u64>>,
    pub chat: BTreeMap<String, String>,
    pub silent: Vec<String>,
}
