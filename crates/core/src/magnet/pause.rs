//! Why a magnet pulls nothing at all just now.

use crate::stored::choices::Choices;
use crate::text::message::{Message, say};
use crate::{Feature, Player, PlayerFlags, Server};

#[derive(Clone, Copy)]
pub enum Pause {
    Closed,
    OperatorsOnly,
    Off,
    Outage(Feature),
    Away,
    Sneaking,
}

impl Pause {
    pub fn message(self, server: &Server) -> Message {
        match self {
            Self::OperatorsOnly => {
                (server.profile).refusal(say("pause.operators-only"), PlayerFlags::MAY_MAGNET)
            }
            Self::Closed => say("guards.closed"),
            Self::Off => say("pause.off"),
            Self::Outage(feature) => {
                say("pause.outage").with("outage", server.outages.line(feature))
            }
            Self::Away => say("pause.away"),
            Self::Sneaking => say("pause.sneaking"),
        }
    }
}

pub fn pause(server: &Server, choices: &Choices, player: Player) -> Option<Pause> {
    if server.guards.are_closed() && !player.is_operator() {
        Some(Pause::Closed)
    } else if server.settings.op_only && !player.is_permitted(PlayerFlags::MAY_MAGNET) {
        Some(Pause::OperatorsOnly)
    } else if !choices.is_on(&server.settings) {
        Some(Pause::Off)
    } else if let Some(feature) = server.outages.stopping_magnet(&server.settings, choices) {
        Some(Pause::Outage(feature))
    } else if !player.has_body() {
        Some(Pause::Away)
    } else if choices.sneak && player.flags.contains(PlayerFlags::SNEAKING) {
        Some(Pause::Sneaking)
    } else {
        None
    }
}
