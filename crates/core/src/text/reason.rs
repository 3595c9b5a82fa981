use serde::Serialize;

use crate::text::catalogue::english;
use crate::text::message::{Message, say};

/// Why a drop stays where it is. Chat, logs, JSON and pictures all use this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`languages/en.txt` words each")]
pub enum Reason {
    NoRoom,
    NoGround,
    GroundProtected,
    OverCap,
    Ignored,
    NotHeld,
    OwnThrow,
    DeathDrop,
    Zone,
    Protected,
    BehindWall,
    NoMagnet,
    Vetoed,
    Refused,
    Failed,
    Open,
    CommandCube,
    Interactable,
    PickupDelay,
    NotCollectable,
    InFlight,
    Prop,
    Fixture,
    Waiting,
    NotWanted,
    ThrownAway,
    OthersThrow,
    Earned,
    BesidePlayer,
    ServerIgnores,
    SharedRing,
    AtMachine,
}

impl Reason {
    /// In English. It reads well after "3 stone:" and in "3 (...)".
    pub fn text(self) -> String {
        english(&self.message())
    }

    pub(crate) fn message(self) -> Message {
        match self {
            Self::NoRoom => say("reason.no_room"),
            Self::NoGround => say("reason.no_ground"),
            Self::GroundProtected => say("reason.ground_protected"),
            Self::OverCap => say("reason.over_cap"),
            Self::Ignored => say("reason.ignored"),
            Self::NotHeld => say("reason.not_held"),
            Self::OwnThrow => say("reason.own_throw"),
            Self::DeathDrop => say("reason.death_drop"),
            Self::Zone => say("reason.zone"),
            Self::Protected => say("reason.protected"),
            Self::BehindWall => say("reason.behind_wall"),
            Self::NoMagnet => say("reason.no_magnet"),
            Self::Vetoed => say("reason.vetoed"),
            Self::Refused => say("reason.refused"),
            Self::Failed => say("reason.failed"),
            Self::Open => say("reason.open"),
            Self::CommandCube => say("reason.command_cube"),
            Self::Interactable => say("reason.interactable"),
            Self::PickupDelay => say("reason.pickup_delay"),
            Self::NotCollectable => say("reason.not_collectable"),
            Self::InFlight => say("reason.in_flight"),
            Self::Prop => say("reason.prop"),
            Self::Fixture => say("reason.fixture"),
            Self::Waiting => say("reason.waiting"),
            Self::NotWanted => say("reason.not_wanted"),
            Self::ThrownAway => say("reason.thrown_away"),
            Self::OthersThrow => say("reason.others_throw"),
            Self::Earned => say("reason.earned"),
            Self::BesidePlayer => say("reason.beside_player"),
            Self::ServerIgnores => say("reason.server_ignores"),
            Self::SharedRing => say("reason.shared_ring"),
            Self::AtMachine => say("reason.at_machine"),
        }
    }
}
