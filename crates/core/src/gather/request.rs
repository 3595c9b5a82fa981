//! One wish for a sweep.

use crate::context::Context;
use crate::text::message::{Message, say};
use crate::{Area, Checks, Loot, Player, PlayerFlags, PlayerId, Point};

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Trigger,
    Command,
    OtherMod,
    /// The players are leaving, so the drops are handed out and none is moved.
    Exit,
}

#[derive(Clone, Copy)]
pub struct Request {
    pub cause: Cause,
    /// Whether it only brings the drops that have appeared since the sweep that it follows.
    pub is_late: bool,
    /// Whether it has had a turn already.
    pub is_resumed: bool,
    pub centre: Point,
    /// Where its drops may come from.
    pub area: Area,
    pub player: PlayerId,
    /// Those of a player who typed the command.
    pub flags: PlayerFlags,
}

impl Request {
    pub fn new(cause: Cause, centre: Point, area: Area, player: PlayerId) -> Self {
        let (is_late, flags) = (false, PlayerFlags::empty());
        Self {
            cause,
            is_late,
            is_resumed: false,
            centre,
            area,
            player,
            flags,
        }
    }

    /// Whether a player has just typed it.
    pub fn is_typed(&self) -> bool {
        self.cause == Cause::Command && !self.is_late
    }

    /// Whether it is the stage's one sweep.
    pub fn is_stages(&self) -> bool {
        self.cause == Cause::Trigger && !self.is_late
    }

    /// Whether `gather.cooldown` holds for it.
    pub fn is_rationed(&self) -> bool {
        self.is_typed() && !self.is_resumed && !self.flags.contains(PlayerFlags::OPERATOR)
    }

    /// A sweep of the whole stage also reaches those who have no place on it, such as the dead.
    pub fn reaches(&self, player: &Player) -> bool {
        self.area == Area::EVERYWHERE || self.area.contains(player.pos)
    }

    /// The player who typed it, unless the game has since listed them as away.
    pub fn caller(&self, cx: Context) -> Option<Player> {
        let is_there = cx.roster.find(self.player).is_none_or(|now| now.has_body());
        let (id, pos, flags) = (self.player, self.centre, self.flags);
        (self.is_typed() && is_there).then_some(Player { id, pos, flags })
    }

    fn is_operators(&self, cx: Context) -> bool {
        match self.cause {
            Cause::Command => self.flags.contains(PlayerFlags::OPERATOR),
            _ => (cx.roster.find(self.player)).is_some_and(|player| player.is_operator()),
        }
    }

    fn is_privileged(&self, cx: Context) -> bool {
        self.player == PlayerId::NOBODY || self.is_operators(cx)
    }

    /// Why it may not run now.
    pub fn outage(&self, cx: Context) -> Option<Message> {
        let outages = &cx.server.outages;
        match cx.server.guards.are_closed() && !self.is_operators(cx) {
            true => Some(say("guards.closed")),
            false => (outages.stopping_gather(cx.settings, self.is_privileged(cx)))
                .map(|feature| outages.line(feature)),
        }
    }

    /// What the game must check before it moves this drop.
    pub fn checks(&self, cx: Context, loot: &Loot) -> Checks {
        let needs_sight =
            !cx.settings.through_walls && !self.is_privileged(cx) && !loot.is_from(self.player);
        let mut checks = Checks::empty();
        checks.set(Checks::CLAIM, cx.settings.respect_claims);
        checks.set(Checks::SIGHT, needs_sight);
        checks
    }
}
