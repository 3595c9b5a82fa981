//! The steps before a pickup or a move: confirming the drop, the checks, and other mods' vetoes.

use anyhow::{Result, ensure};
use lootstone_binding::*;

use super::{Flaw, Game};
use crate::Fault;
use crate::facts::Drop;
use crate::ledger::Ledger;

/// A pickup or a move that the core has proposed.
#[derive(Clone, Copy)]
pub struct Act {
    pub world: usize,
    pub drop: u64,
    pub player: Option<usize>,
    pub is_move: bool,
}

/// How those steps ended.
pub enum Steps {
    Withdrawn,
    /// The core has been told so, and wants no report.
    Gone,
    /// With this `LOOTSTONE_OUTCOME_*`.
    Refused(u32),
    /// The mod may act on the drop with this index.
    Cleared(usize),
}

impl Game<'_> {
    /// `refusal` makes the act's checks. `judged` tells the ledger whether the core goes on with a drop.
    pub(super) fn clear(
        &mut self,
        act: Act,
        refusal: impl Fn(&mut Self, &Drop) -> Option<u32>,
        mut judged: impl FnMut(&mut Ledger, Drop, bool) -> Result<()>,
    ) -> Result<Steps> {
        let (confirm, stale_flaw): (fn(&World, Option<&LootstoneDrop>) -> _, _) = match act.is_move
        {
            true => (World::confirm_move, Flaw::ConfirmsAStaleMove),
            false => (World::confirm_attempt, Flaw::ConfirmsAStaleAttempt),
        };
        let planned = self
            .find(act.world, act.drop)
            .map(|index| self.drops[index]);
        let stale = planned.filter(|_| self.setup.flaw == Some(stale_flaw));
        self.interfere(act.world, act.drop, act.player)?;
        let mut found = self.find(act.world, act.drop);
        let mut must_check = self.setup.has_vetoes;
        loop {
            let core = &self.session.worlds[act.world];
            let Some(index) = found else {
                let verdict = confirm(core, None)?;
                ensure!(
                    verdict == LOOTSTONE_VERDICT_LEAVE,
                    "the verdict is {verdict} on a drop that is gone"
                );
                return Ok(Steps::Gone);
            };
            let now = self.drops[index];
            let verdict = confirm(
                core,
                Some(&self.session.describe_drop(&stale.unwrap_or(now))),
            )?;
            judged(&mut self.ledger, now, verdict != LOOTSTONE_VERDICT_LEAVE)?;
            self.ledger.verdict_given(now, verdict, must_check)?;
            match verdict {
                LOOTSTONE_VERDICT_ACT => return Ok(Steps::Cleared(index)),
                LOOTSTONE_VERDICT_CHECK => must_check = false,
                _ => {
                    self.totals.withdrawn += 1;
                    return Ok(Steps::Withdrawn);
                }
            }
            if let Some(outcome) = refusal(self, &now).or_else(|| self.run_vetoes(act, index)) {
                return Ok(Steps::Refused(outcome));
            }
            let is_taken = self.removals.contains(&act.drop)
                && self.setup.flaw != Some(Flaw::ReadsNothingAfterAVeto);
            found = self.find(act.world, act.drop).filter(|_| !is_taken);
        }
    }

    /// Those that don't say no may still give the drop to the player, change it, or throw.
    fn run_vetoes(&mut self, act: Act, index: usize) -> Option<u32> {
        if self.strikes(Fault::VetoTakesTheDrop) {
            self.take(act.player.unwrap_or(0), index);
        } else {
            self.trouble_drop(index);
        }
        (self.strikes(Fault::VetoThrows)).then_some(LOOTSTONE_OUTCOME_FAILED)
    }
}
