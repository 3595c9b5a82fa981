//! Which drops a sweep moves, and in what order of worth.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::pile::Pile;
use super::request::Request;
use crate::context::Context;
use crate::text::reason::Reason;
use crate::{Loot, LootFlags, Origin, Point};

/// These are not loot, so chat does not count them among the drops that stayed.
const NOT_LOOT: LootFlags = LootFlags::FIXTURE
    .union(LootFlags::PROP)
    .union(LootFlags::NOT_COLLECTABLE)
    .union(LootFlags::IN_FLIGHT)
    .union(LootFlags::LANDING);

#[derive(Default)]
pub struct Selection {
    /// The drops that may move, the most deserving first.
    pub ranked: Vec<Loot>,
    pub left: Vec<Left>,
    /// Where everything else lies.
    pub staying: Vec<Point>,
    /// Whether an earlier sweep has put drops on this same ring.
    pub has_ring: bool,
    pub pile: Pile,
}

#[derive(Clone, Copy)]
pub struct Left {
    pub drop: u64,
    pub pos: Point,
    pub reason: Reason,
    pub is_loot: bool,
}

impl Left {
    pub fn loot(loot: &Loot, reason: Reason) -> Self {
        Self {
            drop: loot.id,
            pos: loot.pos,
            reason,
            is_loot: true,
        }
    }
}

pub fn left_alone(cx: Context, request: Request, loot: &Loot) -> Option<Left> {
    let mut not_loot = NOT_LOOT;
    not_loot.set(LootFlags::COMMAND_CUBE, !cx.settings.gather.command_cubes);
    if let Some(reason) = loot.flagged(not_loot) {
        return Some(Left {
            drop: loot.id,
            pos: loot.pos,
            reason,
            is_loot: false,
        });
    }
    let reason = (loot.flagged(LootFlags::NO_MAGNET | LootFlags::OPEN))
        .or_else(|| cx.exclusions.reason(loot))
        .or_else(|| loot.kept_from(request.player, cx.settings))
        .or_else(|| {
            let is_fresh = |throw: Origin| {
                throw.player != request.player && throw.ms_ago < cx.settings.throw_grace_ms
            };
            (request.is_typed() && loot.thrown.is_some_and(is_fresh)).then_some(Reason::OthersThrow)
        })
        .or_else(|| {
            (cx.roster.is_beside_another(loot.pos, request.player)).then_some(Reason::BesidePlayer)
        })?;
    Some(Left::loot(loot, reason))
}

impl Selection {
    /// Drops that are not `wanted` only take up room.
    pub fn new(
        cx: Context,
        request: Request,
        drops: &[Loot],
        wanted: impl Fn(&Loot) -> bool,
    ) -> Self {
        let mut selection = Self::default();
        for loot in drops {
            match wanted(loot).then(|| left_alone(cx, request, loot)) {
                Some(None) => selection.ranked.push(*loot),
                left => {
                    selection.left.extend(left.flatten());
                    if !loot
                        .flags
                        .intersects(LootFlags::IN_FLIGHT | LootFlags::LANDING)
                    {
                        selection.staying.push(loot.pos);
                    }
                }
            }
        }
        selection
            .ranked
            .sort_unstable_by(|a, b| by_worth(request, a, b));
        selection
    }

    /// Where each piece of loot lies that the sweep would move or count.
    pub fn considered(&self) -> impl Iterator<Item = (u64, Point)> {
        let counted = self.left.iter().filter(|left| left.is_loot);
        (self.ranked.iter().map(|loot| (loot.id, loot.pos)))
            .chain(counted.map(|left| (left.drop, left.pos)))
    }

    /// Leaves these drops, without counting them.
    pub fn pass_over(&mut self, drops: &FxHashSet<u64>) {
        let passed = self.ranked.extract_if(.., |loot| drops.contains(&loot.id));
        self.staying.extend(passed.map(|loot| loot.pos));
        self.left.retain(|left| !drops.contains(&left.drop));
    }
}

/// The most valuable first, and then the farthest.
pub fn by_worth(request: Request, a: &Loot, b: &Loot) -> Ordering {
    let distance = |loot: &Loot| request.centre.distance_squared(loot.pos);
    (b.value.cmp(&a.value))
        .then(distance(b).total_cmp(&distance(a)))
        .then(a.id.cmp(&b.id))
}
