//! What both features see of one world, and how they speak to it.

pub mod exclusions;
pub mod journal;
pub mod outbox;
pub mod roster;
pub mod zone_tree;

use crate::context::exclusions::Exclusions;
use crate::context::roster::Roster;
use crate::settings::Settings;
use crate::{Loot, Point, Server};

/// What every rule may look at.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub server: &'a Server,
    pub settings: &'a Settings,
    pub exclusions: &'a Exclusions,
    pub roster: &'a Roster,
    pub now: u64,
}

impl Context<'_> {
    pub fn is_in_zone(&self, pos: Point) -> bool {
        self.exclusions.zones.contains(pos)
    }

    /// Whether a filter's entry covers this drop.
    pub fn covers(&self, entry: &str, loot: &Loot) -> bool {
        loot.is_called(entry) || (self.server.items).covers(entry, self.server.kind_name(loot.kind))
    }

    pub fn shares_ring(&self) -> bool {
        self.settings.gather.share_ring && self.roster.has_company()
    }
}
