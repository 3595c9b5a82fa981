//! The mod's side of polling, and so of sweeps.

use anyhow::{Context, Result, bail};
use lootstone_binding::*;

use super::act::{Act, Steps};
use super::{Flaw, Game};
use crate::Fault;
use crate::facts::{Drop, STACK, State, distance, is_protected};
use crate::ledger::Ledger;

/// Far more than the busiest tick has.
const MOST_TASKS: usize = 10_000;

impl Game<'_> {
    /// It polls on every tick, since whether the core says WAIT depends on the saving thread's pace.
    pub(super) fn do_tasks(&mut self, world: usize) -> Result<()> {
        for _ in 0..MOST_TASKS {
            let task = self.session.worlds[world].poll()?;
            let player = (task.fields.player != LOOTSTONE_NOBODY)
                .then(|| self.session.player(task.fields.player))
                .transpose()?;
            self.ledger.polled(world, player, &task)?;
            let is_over = match task.kind {
                LOOTSTONE_TASK_IDLE | LOOTSTONE_TASK_WAIT => true,
                LOOTSTONE_TASK_READ_SETTINGS => self.give_settings(world).map(|()| false)?,
                LOOTSTONE_TASK_LIST_PLAYERS => self.list_players(world).map(|()| false)?,
                LOOTSTONE_TASK_READ_INVENTORY => {
                    self.give_inventory(world, player.context("nobody's inventory is wanted")?)?;
                    false
                }
                LOOTSTONE_TASK_FIND_DROPS..=LOOTSTONE_TASK_MOVE
                | LOOTSTONE_TASK_READ_ON
                | LOOTSTONE_TASK_PULL => {
                    self.do_sweep_task(world, player, &task)?;
                    let is_cut_short = self.strikes(Fault::TickIsCutShort);
                    // The ledger takes a reload as done, so the polling must go on and carry it out.
                    if !is_cut_short
                        && matches!(task.kind, LOOTSTONE_TASK_MOVE | LOOTSTONE_TASK_PULL)
                        && self.strikes(Fault::ZoneIsAdded)
                    {
                        self.add_zone(world)?;
                    }
                    is_cut_short
                }
                _ => false,
            };
            if is_over {
                self.remove_taken();
                return Ok(());
            }
        }
        bail!("the tasks of one tick never end")
    }

    fn list_players(&mut self, world: usize) -> Result<()> {
        if self.strikes(Fault::AnswerIsLost) {
            return Ok(());
        }
        let mut listed = Vec::from_iter(self.players.iter().copied().enumerate());
        listed.retain(|(_, player)| player.world == world && player.state != State::Offline);
        self.rng.shuffle(&mut listed);
        if self.strikes(Fault::ListIsWrong) {
            listed.pop();
        }
        self.ledger.players_given(world, &listed);
        if self.setup.flaw == Some(Flaw::HidesBystanders) {
            listed.truncate(1);
        }
        let describe = |(index, player): &_| self.session.describe_player(*index, player, u32::MAX);
        self.session.worlds[world].give_players(&Vec::from_iter(listed.iter().map(describe)))
    }

    fn do_sweep_task(&mut self, world: usize, player: Option<usize>, task: &Task) -> Result<()> {
        let (kind, task) = (task.kind, &task.fields);
        match kind {
            LOOTSTONE_TASK_FIND_DROPS => self.find_drops(world, &task.area),
            LOOTSTONE_TASK_READ_GROUND => self.read_ground(world, &task.area),
            LOOTSTONE_TASK_READ_ON => self.read_on(world),
            LOOTSTONE_TASK_PULL => self.pull(world, task),
            _ => self.do_move(world, player, task),
        }
    }

    fn do_move(&mut self, world: usize, player: Option<usize>, task: &LootstoneTask) -> Result<()> {
        let is_answered = !self.strikes(Fault::AnswerIsLost);
        let is_piled = self.ledger.proposed(world, player, task)?;
        let act = Act {
            world,
            drop: task.drop,
            player,
            is_move: true,
        };
        let refusal = |game: &mut Self, drop: &Drop| game.refusal_of_move(player, drop, task);
        let judged = |ledger: &mut Ledger, now, goes_on| ledger.move_judged(world, &now, goes_on);
        let outcome = match self.clear(act, refusal, judged)? {
            Steps::Withdrawn => return Ok(()),
            Steps::Gone => {
                return (self.ledger.moved(world, task, LOOTSTONE_OUTCOME_GONE, true)).map(drop);
            }
            Steps::Refused(outcome) => outcome,
            Steps::Cleared(index) => self.move_drop(player, index, task),
        };
        self.totals.piled += u64::from(is_piled && outcome == LOOTSTONE_OUTCOME_DONE);
        self.totals.stuck_beside_a_spot += self.ledger.moved(world, task, outcome, is_answered)?;
        if is_answered {
            self.session.worlds[world].report_move(outcome)?;
        }
        Ok(())
    }

    /// The stack that the drop joins. This game merges no drop that has a mark.
    fn stack_for(&self, drop: &Drop, task: &LootstoneTask) -> Option<usize> {
        self.find(drop.world, task.onto).filter(|&index| {
            let stack = &self.drops[index];
            stack.id != drop.id
                && stack.kind == drop.kind
                && stack.count + drop.count <= STACK
                && drop.owners() == [None; 3]
                && distance(stack.pos, axes(task.to)) < 1.0
                && !self.removals.contains(&stack.id)
        })
    }

    /// The `LOOTSTONE_OUTCOME_*` with which a move is refused.
    fn refusal_of_move(
        &mut self,
        player: Option<usize>,
        drop: &Drop,
        task: &LootstoneTask,
    ) -> Option<u32> {
        let hub = self.terrain.hub;
        let is_forbidden =
            |pos| task.checks & LOOTSTONE_CHECK_CLAIM != 0 && is_protected(hub, player, pos);
        if is_forbidden(drop.pos) {
            Some(LOOTSTONE_OUTCOME_PROTECTED)
        } else if is_forbidden(axes(task.to)) && self.setup.flaw != Some(Flaw::IgnoresClaimsOnSpots)
        {
            self.totals.spots_protected += 1;
            Some(LOOTSTONE_OUTCOME_SPOT_PROTECTED)
        } else if task.checks & LOOTSTONE_CHECK_SIGHT != 0
            && !player.is_some_and(|player| self.sees(player, drop))
        {
            Some(LOOTSTONE_OUTCOME_BEHIND_WALL)
        } else {
            drop.is_vetoed.then_some(LOOTSTONE_OUTCOME_VETOED)
        }
    }

    fn move_drop(&mut self, player: Option<usize>, index: usize, task: &LootstoneTask) -> u32 {
        let drop = self.drops[index];
        if self.strikes(Fault::SpotIsRejected) {
            return LOOTSTONE_OUTCOME_BAD_SPOT;
        } else if let Some(refusal) = self.refusal_of_move(player, &drop, task) {
            return refusal;
        } else if self.strikes(Fault::ActFails) {
            return LOOTSTONE_OUTCOME_FAILED;
        }
        self.totals.moves += 1;
        if let Some(stack) = self.stack_for(&drop, task) {
            self.totals.merged += 1;
            self.drops[stack].count += drop.count;
            self.remove(index);
        } else {
            self.drops[index].pos = axes(task.to);
        }
        LOOTSTONE_OUTCOME_DONE
    }
}
