//! What one player's magnet wants, wherever a drop lies.

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::server::Account;
use crate::stored::choices::Mode;
use crate::text::reason::Reason;
use crate::{Checks, Kind, Loot, LootFlags, PlayerId};

#[derive(Default)]
pub struct Wishes {
    pub checks: Checks,
    /// The revisions of the settings and of the player's choices that the rest was worked out from.
    revisions: (u64, u64),
    has_filter: bool,
    filtered: FxHashMap<(Kind, u32), Option<Reason>>,
}

/// Why no magnet at all may take this drop.
#[inline]
pub fn barred_to_all(cx: Context, loot: &Loot) -> Option<Reason> {
    loot.flagged(LootFlags::all())
        .or_else(|| cx.exclusions.reason(loot))
        .or_else(|| loot.is_shared.then_some(Reason::SharedRing))
}

impl Wishes {
    /// Whether the checks or the player's choices have changed since the last call, so that old refusals say nothing.
    pub fn update(&mut self, cx: Context, account: &Account) -> bool {
        let (choices, revisions) = (&account.choices, (cx.server.revision, account.revision));
        if self.revisions == revisions {
            return false;
        }
        let before = (self.checks, self.revisions.1);
        self.revisions = revisions;
        self.filtered.clear();
        self.has_filter = !choices.ignore.is_empty() || !choices.only.is_empty();
        self.checks = cx.server.profile.checks & Checks::MACHINE;
        self.checks.set(Checks::HELD, choices.mode == Mode::Held);
        self.checks.set(Checks::CLAIM, cx.settings.respect_claims);
        self.checks.set(Checks::SIGHT, !cx.settings.through_walls);
        before != (self.checks, account.revision)
    }

    /// Why this player's magnet may not take the drop, though another might.
    pub fn barred(&mut self, cx: Context, player: PlayerId, loot: &Loot) -> Option<Reason> {
        if let Some(reason) = loot.kept_from(player, cx.settings) {
            return Some(reason);
        } else if (self.has_filter || loot.flags.contains(LootFlags::OPT_IN))
            && let Some(reason) = self.filtered(cx, player, loot)
        {
            return Some(reason);
        }
        let throw = loot.thrown.filter(|throw| throw.player == player)?;
        (throw.ms_ago < cx.settings.throw_grace_ms).then_some(Reason::OwnThrow)
    }

    fn filtered(&mut self, cx: Context, player: PlayerId, loot: &Loot) -> Option<Reason> {
        let traits = loot.flags & (LootFlags::OPT_IN | LootFlags::TEMPORARY);
        *self
            .filtered
            .entry((loot.kind, traits.bits()))
            .or_insert_with(|| {
                let choices = &cx.server.account(player)?.choices;
                let covers = |entry: &String| cx.covers(entry, loot);
                if choices.ignore.iter().any(covers) {
                    Some(Reason::Ignored)
                } else {
                    let must_be_listed =
                        !choices.only.is_empty() || traits.contains(LootFlags::OPT_IN);
                    (must_be_listed && !choices.only.iter().any(covers))
                        .then_some(Reason::NotWanted)
                }
            })
    }
}
