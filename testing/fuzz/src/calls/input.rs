//! Calls and their arguments. Most values are small, so that calls meet each other, and any may be wild.

use arbitrary::Arbitrary;
use lootstone_native::*;

#[derive(Arbitrary)]
pub enum Call {
    Reopen(u8),
    /// With a profile of this pace, which has vetoes if the pace is odd.
    ReopenSlow(u8),
    CloseServer,
    OtherWorld,
    CloseWorld,
    /// A tick begins this much later, or at this time.
    Tick(u16),
    TickAt(u64),
    Name(String),
    Needs(u8),
    Command(Player, Line),
    Set(Vec<(u8, Value)>),
    LookUps(Vec<Player>),
    Offer(Vec<Drop>),
    NextAttempt,
    ReportAttempt(u8),
    ReportPart(u32),
    GiveInventory(u8, u8),
    Greet(Player),
    Poll,
    Event(u8, Place),
    NextStage,
    Sweep(Place, u8),
    GivePlayers(Vec<Player>),
    GiveDrops(Vec<Drop>),
    GiveGround(Ground),
    ReportMove(u8),
    ConfirmAttempt(Option<Drop>),
    ConfirmMove(Option<Drop>),
    FailTask(String),
    CountWork(u8, u32),
    FeatureOff(u8, String),
    InheritedMarks(Drop, Drop),
    MayMerge(Drop, Drop, u8),
    DescribePlayer(u8, u8, String),
    DescribeItem(u8, [String; 3]),
    Sign(u8),
    ListCommands,
    ListScreen(Player),
    Cell(u8, u8),
    /// The file's bytes, if there is one, and whether it is only listed.
    SettingsFile(Option<Vec<u8>>, bool),
    /// Single calls seldom get far, so these two make theirs in the right order, until the outcomes run out.
    Pass(Vec<u8>, Vec<Drop>, Vec<Player>),
    Obey(Vec<u8>, Vec<Drop>, Ground),
}

#[derive(Arbitrary)]
pub enum Ground {
    /// A floor round a place, how much smaller than the largest it is, and the blocks that break it up.
    Blocks(Place, [u8; 3], Vec<(u16, u8)>),
    Graph(Vec<(Place, u8)>, Vec<[u8; 3]>),
}

#[derive(Arbitrary)]
pub enum Line {
    Known(u8),
    Any(String),
}

impl Line {
    pub fn text(&self) -> &str {
        const KNOWN: [&str; 15] = [
            "/magnet",
            "/magnet why",
            "/magnet reload",
            "/magnet ignore *1",
            "/magnet mode held",
            "/magnet radius 1",
            "/magnet sneak on",
            "/gather",
            "/gather 3",
            "/magnet only hand, 1",
            "/magnet ignore x",
            "/magnet menu",
            "/magnet status",
            "/magnet zone add a 1",
            "/magnet zone remove a",
        ];
        match self {
            Self::Known(index) => KNOWN[usize::from(*index) % KNOWN.len()],
            Self::Any(text) => text,
        }
    }
}

#[derive(Arbitrary)]
pub enum Value {
    Number(u8),
    Zone([i8; 3], [i8; 3]),
    Any(String),
}

impl Value {
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Zone(from, to) => format!(r#"[{{"from": {from:?}, "to": {to:?}}}]"#),
            Self::Any(text) => text.clone(),
        }
    }
}

#[derive(Arbitrary, Clone, Copy)]
pub enum Place {
    Level(i8, i8),
    Near([i8; 3]),
    Edge([u8; 3]),
    Any([f64; 3]),
}

impl From<Place> for LootstonePoint {
    fn from(place: Place) -> Self {
        const EDGES: [f64; 8] = [
            0.0,
            1e-300,
            1e7,
            1e9,
            -1e9,
            f64::MAX,
            f64::INFINITY,
            f64::NAN,
        ];
        let near = |axis: i8| f64::from(axis) / 4.0;
        let [x, y, z] = match place {
            Place::Level(x, z) => [x, 0, z].map(near),
            Place::Near(axes) => axes.map(near),
            Place::Edge(axes) => axes.map(|axis| EDGES[usize::from(axis) % EDGES.len()]),
            Place::Any(axes) => axes,
        };
        Self { x, y, z }
    }
}

/// Some of these numbers are those of players and kinds, and some are not.
pub fn number(byte: u8) -> u32 {
    (u32::from(byte) + 1) % 6
}

/// One more than there are.
pub fn outcome(byte: u8) -> u32 {
    u32::from(byte) % (LOOTSTONE_OUTCOME_AT_MACHINE + 2)
}

#[derive(Arbitrary)]
pub struct Player(u8, Place, u8);

impl From<&Player> for LootstonePlayer {
    fn from(&Player(id, place, flags): &Player) -> Self {
        Self {
            pos: place.into(),
            id: number(id),
            flags: (flags % 64).into(),
        }
    }
}

#[derive(Arbitrary)]
pub struct Drop {
    id: u8,
    place: Place,
    kind: u8,
    oddities: Option<(u16, i32, [u8; 3], u32, u32)>,
}

impl From<&Drop> for LootstoneDrop {
    fn from(drop: &Drop) -> Self {
        let (flags, value, owners, amount, stack_limit) = drop.oddities.unwrap_or_default();
        let [thrower, dead_owner, earner] = owners.map(|owner| u32::from(owner % 6));
        Self {
            id: drop.id.into(),
            pos: drop.place.into(),
            kind: number(drop.kind),
            count: amount,
            flags: flags.into(),
            value,
            thrower,
            thrown_ms_ago: amount,
            dead_owner,
            died_ms_ago: amount,
            earner,
            earned_ms_ago: amount,
            stack_limit,
            data: u32::from(drop.kind / 128),
        }
    }
}
