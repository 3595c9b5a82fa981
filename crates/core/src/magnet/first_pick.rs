//! The drops that lie in a hopper's or vacuum's reach. Magnets give the machine time to take them.

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::{Checks, Kind, Loot};

const WAIT_MS: u64 = 5000;

#[derive(Default)]
pub struct FirstPick(FxHashMap<u64, Waiting>);

struct Waiting {
    kind: Kind,
    since: u64,
    seen_at: u64,
}

impl FirstPick {
    pub fn begin(&mut self, cx: Context, loot: &Loot) {
        let (kind, since, seen_at) = (loot.kind, cx.now, cx.now);
        self.0.insert(
            loot.id,
            Waiting {
                kind,
                since,
                seen_at,
            },
        );
    }

    /// Whether the drop is still the machine's.
    #[inline]
    pub fn holds(&mut self, cx: Context, loot: &Loot) -> bool {
        // Games reuse ids, so it must still be of the same kind.
        let waiting = self
            .0
            .get_mut(&loot.id)
            .filter(|waiting| waiting.kind == loot.kind);
        waiting.is_some_and(|waiting| {
            waiting.seen_at = cx.now;
            cx.now < waiting.since + WAIT_MS
        })
    }

    /// The checks that are still needed: a machine has the first pick only once.
    pub fn checks(&self, wanted: Checks, loot: &Loot) -> Checks {
        match self.0.get(&loot.id) {
            Some(waiting) if waiting.kind == loot.kind => wanted - Checks::MACHINE,
            _ => wanted,
        }
    }

    pub fn forget(&mut self, loot: &Loot) {
        self.0.remove(&loot.id);
    }

    pub fn forget_the_unseen(&mut self, cx: Context) {
        let patience = WAIT_MS + u64::from(cx.settings.interval_ms);
        self.0
            .retain(|_, waiting| cx.now <= waiting.seen_at + patience);
    }
}
