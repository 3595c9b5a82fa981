//! The refusals that one magnet has met, so that it neither nags nor gives up.
//!
//! A refusal by a silent check rests for under a second. One by the game's own pickup, which may run other mods' code
//! that talks to the player, is *loud*: it holds until the drop or the inventory changes, or for half a minute.

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::game::loot::Stack;
use crate::text::reason::Reason;
use crate::{Loot, Point};

const RETRY_WITHIN_MS: u64 = 1000;
const LOUD_REST_MS: u64 = 30_000;
/// Often enough that a freed slot is still filled within a second.
const WATCH_EVERY_MS: u64 = 400;
const FORGET_AFTER_MS: u64 = 5000;
/// A probe is remembered only so that the next magnet goes first, which matters where drops are few.
const MOST_PROBES: usize = 64;

#[derive(Default)]
pub struct Memory {
    drops: FxHashMap<u64, RefusedDrop>,
    /// A kind stays here until a single drop, its probe, is taken or refused for another reason.
    kinds: FxHashMap<Stack, RefusedKind>,
    watch: Watch,
    /// When something was last left for lack of room.
    full_at: Option<u64>,
    looked_at: u64,
    tidied_at: u64,
}

/// What a loud refusal's rest depends on.
#[derive(Default)]
struct Watch {
    /// The game's number for what the inventory holds. A game that gives none has no loud refusals.
    inventory: Option<u32>,
    changed_at: u64,
    /// The first loud refusal since the inventory was last given.
    unread_since: Option<u64>,
    /// The magnet's last look but one. What was not seen since then has left the reach.
    seen_since: u64,
    /// When a loud refusal was last met.
    needed_at: Option<u64>,
    due_at: u64,
}

#[derive(Clone, Copy)]
struct Refusal {
    /// `None` if the game never answered.
    reason: Option<Reason>,
    at: u64,
    seen_at: u64,
    is_loud: bool,
}

struct RefusedKind {
    refusal: Refusal,
    /// The last pass that dealt a probe.
    probed_in: u64,
}

struct RefusedDrop {
    refusal: Refusal,
    kind: Stack,
    count: u32,
    pos: Point,
}

/// When a drop that a magnet is ready for was last refused, if ever. Lower goes first.
#[derive(Clone, Copy)]
pub struct Readiness {
    pub drop: Option<u64>,
    pub drop_or_kind: Option<u64>,
}

impl Refusal {
    /// Whether it still holds for a drop that lies in reach.
    #[inline]
    fn holds(&mut self, cx: Context, watch: &mut Watch) -> bool {
        let age = cx.now - self.at;
        self.is_loud &=
            age < LOUD_REST_MS && self.seen_at >= watch.seen_since && self.at >= watch.changed_at;
        self.seen_at = cx.now;
        if self.is_loud && watch.inventory.is_some() {
            watch.needed_at = Some(cx.now);
            return true;
        }
        // The rest ends at the last look that still falls within a second of the refusal.
        let rest = RETRY_WITHIN_MS.saturating_sub(cx.settings.interval_ms.into());
        age <= if self.reason.is_some() { rest } else { 0 }
    }
}

impl RefusedDrop {
    /// Games reuse ids, so a drop that looks different is judged afresh. One that only drifts must not nag.
    fn is_still(&self, loot: &Loot) -> bool {
        (self.kind, self.count) == (loot.stack(), loot.count)
            && (self.refusal.is_loud || self.pos.distance_squared(loot.pos) < 0.25)
    }
}

impl Memory {
    /// `None` while this drop or its kind rests, or once the kind's probe is dealt in this `pass`.
    #[inline]
    pub fn readiness(&mut self, cx: Context, loot: &Loot, pass: u64) -> Option<Readiness> {
        let (mut kind, mut kind_rests) = (None, false);
        if let Some(RefusedKind { refusal, probed_in }) = self.kinds.get_mut(&loot.stack()) {
            if refusal.reason == Some(Reason::NoRoom) {
                self.full_at = Some(cx.now);
            }
            kind_rests = refusal.holds(cx, &mut self.watch) || *probed_in == pass;
            kind = Some(refusal.at);
        }
        if kind_rests && !self.is_watching() {
            return None;
        }
        let mut drop = None;
        if let Some(refused) = (self.drops.get_mut(&loot.id)).filter(|it| it.is_still(loot)) {
            if refused.refusal.holds(cx, &mut self.watch) {
                return None;
            }
            drop = Some(refused.refusal.at);
        }
        let drop_or_kind = drop.max(kind);
        (!kind_rests).then_some(Readiness { drop, drop_or_kind })
    }

    pub fn dealt(&mut self, loot: &Loot, pass: u64) {
        (self.kinds.entry(loot.stack())).and_modify(|kind| kind.probed_in = pass);
    }

    pub fn has_just_refused_kind(&self, cx: Context, loot: &Loot) -> bool {
        (self.kinds.get(&loot.stack())).is_some_and(|kind| kind.refusal.at == cx.now)
    }

    pub fn last_reason(&self, loot: &Loot) -> Option<Reason> {
        let of_drop = self.drops.get(&loot.id).filter(|it| it.is_still(loot));
        let of_kind = || self.kinds.get(&loot.stack())?.refusal.reason;
        of_drop.and_then(|it| it.refusal.reason).or_else(of_kind)
    }

    pub fn refused(&mut self, cx: Context, loot: &Loot, reason: Option<Reason>, is_loud: bool) {
        let (kind, at) = (loot.stack(), cx.now);
        let mut refusal = Refusal {
            reason,
            at,
            seen_at: at,
            is_loud,
        };
        if is_loud {
            (self.watch.needed_at, self.watch.due_at) = (Some(at), at);
            self.watch.unread_since.get_or_insert(at);
        }
        if matches!(reason, Some(Reason::NoRoom | Reason::NotHeld)) {
            let probed_in = 0;
            self.kinds.insert(kind, RefusedKind { refusal, probed_in });
            self.full_at = (reason == Some(Reason::NoRoom))
                .then_some(at)
                .or(self.full_at);
            // The kind does the resting, so that one good probe frees all of its drops.
            (refusal.reason, refusal.is_loud) = (None, false);
            if self.drops.len() >= MOST_PROBES {
                return self.gone(loot);
            }
        } else {
            self.kinds.remove(&kind);
        }
        let Loot { id, count, pos, .. } = *loot;
        let refused = RefusedDrop {
            refusal,
            kind,
            count,
            pos,
        };
        self.drops.insert(id, refused);
    }

    /// The drop was taken, or left to a machine. Either ends its kind's rest.
    pub fn settled(&mut self, loot: &Loot) {
        self.kinds.remove(&loot.stack());
        self.gone(loot);
    }

    pub fn gone(&mut self, loot: &Loot) {
        self.drops.remove(&loot.id);
    }

    pub fn is_full(&self) -> bool {
        self.full_at >= Some(self.watch.seen_since)
    }

    /// Whether a loud refusal lies in reach, so that each drop there must be shown to [`readiness`](Self::readiness).
    #[inline]
    pub fn is_watching(&self) -> bool {
        self.watch.needed_at >= Some(self.watch.seen_since)
    }

    /// Whether to ask the game for the inventory now.
    pub fn take_watch(&mut self, cx: Context) -> bool {
        let is_due = self.is_watching() && cx.now >= self.watch.due_at;
        if is_due {
            self.watch.due_at = cx.now + WATCH_EVERY_MS;
        }
        is_due
    }

    pub fn note_inventory(&mut self, cx: Context, inventory: u32) {
        // An answer that comes after the refusal's tick may hide a change.
        let is_late = (self.watch.unread_since.take()).is_some_and(|at| at < cx.now);
        let known = self.watch.inventory.replace(inventory);
        if is_late || known.is_some_and(|known| known != inventory) {
            self.watch.changed_at = cx.now;
        }
    }

    /// The magnet begins a look of its own, which sees all that is in its reach.
    pub fn look(&mut self, cx: Context) {
        self.watch.seen_since = std::mem::replace(&mut self.looked_at, cx.now);
        let since = self.watch.seen_since;
        if since >= self.tidied_at + FORGET_AFTER_MS {
            let before = std::mem::replace(&mut self.tidied_at, since);
            self.drops.retain(|_, it| it.refusal.seen_at > before);
            self.kinds.retain(|_, it| it.refusal.seen_at > before);
        }
    }
}
