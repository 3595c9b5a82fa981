//! What the runner asks of a game. `docs/stand-in-protocol.md` describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::Result;
use lootstone_core::{Point, Profile};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sandbox::scenario::{Drop, Event, GroundSource, Holdings, State};

/// Something that a scenario can be played on.
pub trait Table {
    /// Decides the names of the settings.
    fn profile(&self) -> Profile;
    fn act(&mut self, request: Request) -> Result<()>;
    fn snapshot(&mut self) -> Result<Snapshot>;
}

/// The error of a game that has no such thing.
#[derive(Debug)]
pub struct Unsupported(pub String);

impl fmt::Display for Unsupported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unsupported {}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request<'a> {
    Start(Start<'a>),
    Player(&'a Player),
    Drop(&'a Drop),
    Config(Option<Config>),
    Say(&'a str, &'a str),
    Event(Event),
    Wait(u64),
}

#[derive(Serialize)]
pub struct Start<'a> {
    pub folder: &'a Path,
    pub config: Option<Config>,
    pub ground: &'a GroundSource,
    pub teleporter: Option<Point>,
    pub players: &'a [Player],
    pub drops: &'a [Drop],
}

#[derive(Serialize)]
pub struct Config {
    pub text: String,
    pub flat: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Serialize)]
pub struct Player {
    pub name: String,
    pub pos: Point,
    pub world: String,
    pub magnet: bool,
    pub op: bool,
    pub slots: u32,
    /// `None` leaves the inventory as it is.
    pub holds: Option<Holdings>,
    pub state: State,
}

/// The world at an `expect`.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub holds: BTreeMap<String, BTreeMap<String, u64>>,
    pub magnet: BTreeMap<String, bool>,
    pub ground: BTreeMap<u64, Lying>,
    pub chat: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Lying {
    pub count: u32,
    pub pos: Point,
    #[serde(default)]
    pub data: Value,
}
