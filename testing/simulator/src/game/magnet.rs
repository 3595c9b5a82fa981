//! The mod's side of a magnet pass.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use lootstone_binding::*;

use super::act::{Act, Steps};
use super::{Flaw, Game};
use crate::Fault;
use crate::facts::{Drop, State};
use crate::ledger::Ledger;

impl Game<'_> {
    pub(super) fn magnet_pass(&mut self, world: usize) -> Result<()> {
        let mut listed = Vec::new();
        for (index, player) in self.players.iter().enumerate() {
            if player.world == world && player.state != State::Offline {
                let needs = self
                    .session
                    .server
                    .needs(self.session.number(Some(index)))?;
                let is_on = needs & LOOTSTONE_NEEDS_PASS != 0;
                self.ledger.check_switch(index, is_on)?;
                listed.extend(is_on.then(|| self.session.describe_player(index, player, needs)));
            }
        }
        if listed.is_empty() {
            return Ok(());
        }
        self.rng.shuffle(&mut listed);
        let areas = self.session.worlds[world].look_ups(&listed)?;
        let mut pass = (self.ledger).pass(world, &self.players, &self.drops, &areas)?;
        self.totals.shared_look_ups += pass.looks.shared;
        if areas.is_empty() || self.strikes(Fault::TickIsCutShort) {
            return Ok(());
        }
        let mut found: Vec<Drop> = areas
            .iter()
            .flat_map(|area| self.drops_in(world, area))
            .collect();
        // An index may give more than it was asked for.
        found.extend(self.drops.last().filter(|drop| drop.world == world));
        self.rng.shuffle(&mut found);
        self.session.worlds[world].offer(&self.session.describe_drops(&found))?;
        self.ledger.offered(world, &mut pass, &found, &self.drops);

        while let Some(attempt) = self.session.worlds[world].next_attempt()? {
            self.totals.attempts += 1;
            let player = self.session.player(attempt.player)?;
            self.ledger.attempted(world, &mut pass, player, attempt)?;
            let judged = |ledger: &mut Ledger, now, goes_on| {
                ledger.attempt_judged(world, &mut pass, now, goes_on)
            };
            let outcome = match self.clear_pickup(world, player, attempt, judged)? {
                Steps::Withdrawn => continue,
                Steps::Gone => {
                    (self.ledger).attempt_ended(world, &mut pass, Some(LOOTSTONE_OUTCOME_GONE));
                    continue;
                }
                Steps::Refused(outcome) => outcome,
                Steps::Cleared(index) => self.pick_up(player, index, attempt.checks),
            };
            self.totals.at_machines += u64::from(outcome == LOOTSTONE_OUTCOME_AT_MACHINE);
            let is_cut_short = self.strikes(Fault::TickIsCutShort);
            let report = (!is_cut_short && !self.strikes(Fault::AnswerIsLost)).then_some(outcome);
            self.ledger.attempt_ended(world, &mut pass, report);
            report.map_or(Ok(()), |outcome| {
                self.session.worlds[world].report_attempt(match (self.setup.flaw, outcome) {
                    (Some(Flaw::CallsNoRoomARefusal), LOOTSTONE_OUTCOME_NO_ROOM)
                    | (Some(Flaw::CallsAFailureARefusal), LOOTSTONE_OUTCOME_FAILED) => {
                        LOOTSTONE_OUTCOME_REFUSED
                    }
                    _ => outcome,
                })
            })?;
            if is_cut_short {
                return Ok(());
            }
        }
        self.ledger.pass_ended(world, &pass)
    }

    pub(super) fn give_inventory(&mut self, world: usize, player: usize) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        self.players[player].holds.hash(&mut hasher);
        let is_answered = self.tells_inventories && !self.strikes(Fault::AnswerIsLost);
        let given = is_answered.then_some(hasher.finish() as u32);
        self.ledger.asked_for_inventory(world, player, given);
        self.totals.inventories_given += u64::from(is_answered);
        given.map_or(Ok(()), |inventory| {
            let inventory = match self.setup.flaw {
                Some(Flaw::HidesInventoryChanges) => 0,
                Some(Flaw::MakesUpInventoryChanges) => self.clock as u32,
                _ => inventory,
            };
            self.session.worlds[world].give_inventory(self.session.number(Some(player)), inventory)
        })
    }

    /// A sweep hands a drop to its caller.
    pub(super) fn pull(&mut self, world: usize, task: &LootstoneTask) -> Result<()> {
        let LootstoneTask {
            drop,
            player,
            checks,
            ..
        } = *task;
        let attempt = LootstoneAttempt {
            drop,
            player,
            checks,
        };
        let player = self.session.player(player)?;
        self.ledger.pulled(world, player, attempt)?;
        let judged = |ledger: &mut Ledger, now, goes_on| ledger.pull_judged(world, now, goes_on);
        let outcome = match self.clear_pickup(world, player, attempt, judged)? {
            Steps::Withdrawn => return Ok(()),
            Steps::Gone => return self.ledger.pull_ended(world, Some(LOOTSTONE_OUTCOME_GONE)),
            Steps::Refused(outcome) => outcome,
            Steps::Cleared(index) => self.pick_up(player, index, checks),
        };
        self.totals.handed += u64::from(outcome == LOOTSTONE_OUTCOME_DONE);
        self.totals.failed_in_sweeps += u64::from(outcome == LOOTSTONE_OUTCOME_FAILED);
        let report = (!self.strikes(Fault::AnswerIsLost)).then_some(outcome);
        self.ledger.pull_ended(world, report)?;
        report.map_or(Ok(()), |it| self.session.worlds[world].report_attempt(it))
    }

    fn clear_pickup(
        &mut self,
        world: usize,
        player: usize,
        LootstoneAttempt { drop, checks, .. }: LootstoneAttempt,
        judged: impl FnMut(&mut Ledger, Drop, bool) -> Result<()>,
    ) -> Result<Steps> {
        let act = Act {
            world,
            drop,
            player: Some(player),
            is_move: false,
        };
        // For half of the kinds, only the pickup itself shows that there is no room.
        let refusal = |game: &mut Self, drop: &Drop| {
            (game.refusal(player, drop, checks))
                .filter(|&it| it != LOOTSTONE_OUTCOME_NO_ROOM || drop.kind % 2 == 1)
        };
        self.clear(act, refusal, judged)
    }

    fn pick_up(&mut self, player: usize, index: usize, checks: u32) -> u32 {
        if let Some(refusal) = self.refusal(player, &self.drops[index], checks) {
            return refusal;
        }
        // A failure may come before the transaction, or in a hook after it.
        if !self.strikes(Fault::ActFails) {
            return self.take(player, index);
        } else if self.rng.bool() {
            self.take(player, index);
        }
        LOOTSTONE_OUTCOME_FAILED
    }
}
