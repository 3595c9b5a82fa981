//! Takes each task of a sweep, and the game's answer to it, to the audit that judges it.

use anyhow::{Context, Result, anyhow, ensure};
use lootstone_binding::*;

use super::hand_over::{HandOver, Moment};
use super::magnet::Magnet;
use super::stage::{Request, Scene};
use super::{Ledger, World};
use crate::facts::{Drop, Player, State, is_protected};

impl Ledger {
    /// `player` is the task's.
    pub fn polled(&mut self, world: usize, player: Option<usize>, task: &Task) -> Result<()> {
        let now = self.worlds[world].now;
        if let Some((hand_over, at)) = self.hand_over(world) {
            hand_over.polled(at, task.kind);
        }
        let (is_stopped, settings, map) = (self.is_stopped(world), &self.settings, &self.map);
        let World {
            stage,
            holds,
            notices,
            ..
        } = &mut self.worlds[world];
        notices.polled(player, task)?;
        match task.kind {
            LOOTSTONE_TASK_LIST_PLAYERS => holds.roster.asked_at = Some(now),
            LOOTSTONE_TASK_FIND_DROPS => holds.roster.check_fresh(now)?,
            _ => {}
        }
        let scene = Scene {
            world,
            now,
            map,
            holds,
        };
        stage.end_hand_over(scene, task)?;
        match task.kind {
            LOOTSTONE_TASK_TELL if task.text.contains("gather again") => {
                stage.refused(now, settings, player)
            }
            LOOTSTONE_TASK_IDLE | LOOTSTONE_TASK_WAIT => {
                stage.paused(now, settings, self.pace, task.kind)
            }
            _ => stage.polled(settings, is_stopped, scene, player, task),
        }
    }

    /// True if the question starts a new sweep.
    pub fn asked_for_drops(&mut self, world: usize, area: &LootstoneArea) -> Result<bool> {
        let World { stage, now, .. } = &mut self.worlds[world];
        stage.asked(*now, &self.settings, &self.map, area)
    }

    pub fn drops_given(&mut self, world: usize, drops: Option<&[Drop]>) -> Result<()> {
        let (magnet, settings, map) = (self.callers_magnet(world), &self.settings, &self.map);
        let World {
            stage, holds, now, ..
        } = &mut self.worlds[world];
        let hands_over = Moment {
            settings,
            holds,
            magnet,
        }
        .why_not_at_all()
        .is_none();
        stage.answered(
            Scene {
                world,
                now: *now,
                map,
                holds,
            },
            settings,
            hands_over,
            drops,
        )
    }

    pub fn asked_for_ground(&mut self, world: usize, area: &LootstoneArea) -> Result<()> {
        self.worlds[world].stage.sweep()?.area = Some(*area);
        Ok(())
    }

    pub fn ground_unknown(&mut self, world: usize) -> Result<()> {
        self.worlds[world].stage.ground_unknown()
    }

    /// The game has read `count` of a `LOOTSTONE_WORK_*`, and was told whether to go on.
    pub fn read(&mut self, world: usize, work: u32, count: usize, goes_on: bool) -> Result<()> {
        let world = &mut self.worlds[world];
        world.stage.is_reading = !goes_on;
        world.work.read(work, count, self.pace)
    }

    pub fn cause_given(&mut self, world: usize, cause: &'static str) {
        self.worlds[world].stage.cause_given(cause);
    }

    /// True if the drop goes on a pile.
    pub fn proposed(
        &mut self,
        world: usize,
        player: Option<usize>,
        task: &LootstoneTask,
    ) -> Result<bool> {
        self.acted(world)?;
        let sweep = self.worlds[world].stage.sweep()?;
        (sweep.proposed(&self.map, player, task))
            .with_context(|| format!("drop {} was sent to {:?}", task.drop, axes(task.ground)))
    }

    pub fn move_judged(&mut self, world: usize, now: &Drop, goes_on: bool) -> Result<()> {
        let is_stopped = self.is_stopped(world);
        self.worlds[world]
            .stage
            .sweep()?
            .judged(now, is_stopped, goes_on)
    }

    /// The game's outcome may not be reported. Returns 1 if it is stuck beside a spot.
    pub fn moved(
        &mut self,
        world: usize,
        task: &LootstoneTask,
        outcome: u32,
        is_reported: bool,
    ) -> Result<u64> {
        let World {
            stage,
            holds,
            is_unreported,
            work,
            ..
        } = &mut self.worlds[world];
        work.reported(is_reported.then_some(outcome));
        *is_unreported = !is_reported;
        let sweep = stage.sweep()?;
        let is_done = outcome == LOOTSTONE_OUTCOME_DONE;
        ensure!(
            !(is_done
                && self.settings.respect_claims
                && is_protected(self.hub, sweep.request.player, axes(task.to))),
            "drop {} landed on protected land",
            task.drop
        );
        let is_crowded = sweep.ended_move(task, is_reported.then_some(outcome));
        if is_done && is_reported {
            let arrival = sweep.arrival(task);
            stage.arrived(arrival);
            holds.arrived(arrival);
        }
        self.act_ended(world, true, is_reported.then_some(outcome));
        Ok(is_crowded.into())
    }

    /// Whether a feature that the running sweep needs is off.
    fn is_stopped(&self, world: usize) -> bool {
        let World { stage, holds, .. } = &self.worlds[world];
        let is_privileged = (stage.request()).is_none_or(|it| it.is_privileged(&holds.roster));
        let is_operators = |it: Request| it.player.is_some() && it.is_privileged(&holds.roster);
        self.is_closed() && stage.request().is_some_and(|it| !is_operators(it))
            || self.outages.stop_sweeps(&self.settings, is_privileged)
    }

    /// The magnet of whoever typed the running sweep, as far as it reaches for a hand-over.
    fn callers_magnet(&self, world: usize) -> Option<Magnet> {
        let World { stage, holds, .. } = &self.worlds[world];
        let request = stage.request().filter(|request| request.is_typed)?;
        let is_dead = (holds.roster.find(request.player)).is_some_and(|it| it.state == State::Dead);
        let mut magnet = self.magnet(world, request.player?, &request.caller?)?;
        magnet.radius = f64::INFINITY;
        (!is_dead).then_some(magnet)
    }

    /// The running hand-over, and what holds for it.
    fn hand_over(&mut self, world: usize) -> Option<(&mut HandOver, Moment<'_>)> {
        self.worlds[world].stage.hand_over.as_ref()?;
        let magnet = self
            .callers_magnet(world)
            .filter(|_| !self.is_stopped(world));
        let (World { stage, holds, .. }, settings) = (&mut self.worlds[world], &self.settings);
        Some((
            stage.hand_over.as_mut()?,
            Moment {
                settings,
                holds,
                magnet,
            },
        ))
    }

    /// A sweep is about to pull or move a drop.
    fn acted(&mut self, world: usize) -> Result<()> {
        ensure!(
            !self.is_stopped(world),
            "a sweep goes on, though a feature that it needs is off"
        );
        let world = &mut self.worlds[world];
        if !std::mem::take(&mut world.is_unreported) {
            world.holds.roster.check_fresh(world.now)?;
        }
        world.work.moved(self.pace)
    }

    pub fn pulled(&mut self, world: usize, player: usize, attempt: LootstoneAttempt) -> Result<()> {
        self.acted(world)?;
        let result = match self.hand_over(world) {
            Some((hand_over, at)) => hand_over.pulled(at, player, attempt),
            None => Err(anyhow!("this sweep must send all to the ring")),
        };
        result.with_context(|| format!("drop {} was handed to player {player}", attempt.drop))
    }

    pub fn pull_judged(&mut self, world: usize, now: Drop, goes_on: bool) -> Result<()> {
        let (hand_over, at) = self.hand_over(world).context("nothing is being pulled")?;
        hand_over.judged(at, now, goes_on)
    }

    pub fn pull_ended(&mut self, world: usize, report: Option<u32>) -> Result<()> {
        self.worlds[world].is_unreported = report.is_none();
        self.worlds[world].work.reported(report);
        self.act_ended(world, false, report);
        let (hand_over, _) = self.hand_over(world).context("nothing is being pulled")?;
        hand_over.pull_ended(report);
        Ok(())
    }

    pub fn players_given(&mut self, world: usize, players: &[(usize, Player)]) {
        let World { stage, holds, .. } = &mut self.worlds[world];
        holds.roster.players = players.to_vec();
        stage.players_changed(&holds.roster);
    }
}
