//! Which drops a game may merge, and which marks the merged stack has.

use crate::settings::Settings;
use crate::{Loot, LootFlags, Origin};

bitflags::bitflags! {
    /// What a mod notes on a drop. A mark lasts as long as its drop.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Marks: u32 {
        /// Who threw it.
        const THROW = 1;
        /// Whose death dropped it.
        const DEATH = 2;
        /// Who earned it.
        const EARN = 4;
        /// Another mod asks that it be left alone.
        const NO_MAGNET = 8;
    }

    /// What the game knows when it is about to merge two drops.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MergeState: u32 {
        /// No connected player's magnet is on.
        const IDLE = 1;
        /// The game is near its cap on objects here, beyond which it deletes drops.
        const CROWDED = 2;
    }
}

pub(crate) fn may_merge(settings: &Settings, a: &Loot, b: &Loot, state: MergeState) -> bool {
    let owners_differ = |origins: [Option<Origin>; 2], grace_ms: u32| {
        let owners = origins.map(|origin| origin.filter(|origin| origin.ms_ago < grace_ms));
        matches!(owners, [Some(a), Some(b)] if a.player != b.player)
    };
    // A stack that two players had a claim to would answer to neither, or to the wrong one.
    let claims = |loot: &Loot| {
        [
            (loot.thrown, settings.owner_grace_ms),
            (loot.earned, settings.owner_grace_ms),
            (loot.death, settings.death_grace_ms),
        ]
        .into_iter()
        .filter_map(|(origin, grace_ms)| origin.filter(|origin| origin.ms_ago < grace_ms))
    };
    if state.contains(MergeState::CROWDED) {
        true
    } else if (a.flags ^ b.flags).contains(LootFlags::NO_MAGNET) {
        false
    } else {
        // A throw binds only its own player's magnet, which is off when all are.
        let throw_ms = if settings.throws_stay {
            u32::MAX
        } else {
            settings.throw_grace_ms
        };
        let mixes_throws =
            !state.contains(MergeState::IDLE) && owners_differ([a.thrown, b.thrown], throw_ms);
        !mixes_throws && !claims(a).any(|a| claims(b).any(|b| a.player != b.player))
    }
}

impl Marks {
    /// The marks that `survivor` takes over from a drop that it absorbs: the newer of each sort.
    pub fn inherited(survivor: &Loot, absorbed: &Loot) -> Self {
        let is_newer = |theirs: Option<Origin>, ours: Option<Origin>| {
            theirs.is_some_and(|theirs| ours.is_none_or(|ours| theirs.ms_ago < ours.ms_ago))
        };
        let mut marks = Self::empty();
        marks.set(Self::THROW, is_newer(absorbed.thrown, survivor.thrown));
        marks.set(Self::DEATH, is_newer(absorbed.death, survivor.death));
        marks.set(Self::EARN, is_newer(absorbed.earned, survivor.earned));
        marks.set(
            Self::NO_MAGNET,
            absorbed.flags.contains(LootFlags::NO_MAGNET),
        );
        marks
    }
}

/// The stack that a merge leaves.
pub(crate) fn merged(survivor: Loot, absorbed: &Loot) -> Loot {
    let inherited = Marks::inherited(&survivor, absorbed);
    let source = |mark| {
        if inherited.contains(mark) {
            absorbed
        } else {
            &survivor
        }
    };
    Loot {
        count: survivor.count.saturating_add(absorbed.count),
        thrown: source(Marks::THROW).thrown,
        death: source(Marks::DEATH).death,
        earned: source(Marks::EARN).earned,
        ..survivor
    }
}
