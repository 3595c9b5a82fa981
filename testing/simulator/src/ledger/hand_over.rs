//! A `/gather` first hands its caller all that their magnet would take, the most valuable first.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use lootstone_binding::*;

use super::fate::why_not_swept;
use super::holds::Holds;
use super::magnet::Magnet;
use super::stage::{Question, Request};
use crate::facts::Drop;
use crate::settings::Settings;

/// What holds at one poll.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub settings: &'a Rc<Settings>,
    pub holds: &'a Holds,
    /// The caller's, of endless reach. `None` if it is not at work, or if a feature that the sweep needs is off.
    pub magnet: Option<Magnet>,
}

impl Moment<'_> {
    pub fn why_not_at_all(&self) -> Option<&'static str> {
        if self.settings.share_ring && self.holds.roster.has_company() {
            Some("the ring is to be shared out")
        } else {
            (self.magnet.is_none()).then_some("their magnet is not at work")
        }
    }
}

pub struct HandOver {
    pub question: Question,
    /// All that may still lie in the world.
    pub rest: Vec<Drop>,
    pub handed: usize,
    /// The settings of each poll since its last task. The rest was sorted under one of them.
    pub latest_settings: Vec<Rc<Settings>>,
    /// Each with whether the core has had a reason to pass it over since the last pull.
    untried: Vec<(Drop, bool)>,
    least_value: i32,
    refused_kinds: Vec<usize>,
    /// The place in `rest` of the last pull's drop.
    trying: usize,
}

impl HandOver {
    pub fn new(question: Question, drops: &[Drop]) -> Self {
        Self {
            question,
            rest: drops.to_vec(),
            handed: 0,
            latest_settings: Vec::new(),
            untried: drops.iter().map(|&drop| (drop, false)).collect(),
            least_value: i32::MAX,
            refused_kinds: Vec::new(),
            trying: 0,
        }
    }

    fn request(&self) -> Request {
        self.question.request
    }

    fn objection(&self, at: Moment, drop: &Drop) -> Option<&'static str> {
        (at.why_not_at_all())
            .or_else(|| (!self.request().covers(drop)).then_some("it is out of reach"))
            .or_else(|| (self.refused_kinds.contains(&drop.kind)).then_some("its kind was refused"))
            .or_else(|| at.magnet?.objection(at.settings, drop, 0.0))
            .or_else(|| {
                why_not_swept(
                    at.settings,
                    &at.holds.roster,
                    &at.holds.failures,
                    self.request(),
                    drop,
                )
            })
    }

    fn may_stay(&self, at: Moment, drop: &Drop) -> bool {
        let is_held = |magnet: Magnet| at.holds.excuse(at.settings, magnet.player, drop);
        self.objection(at, drop).is_some() || at.magnet.is_some_and(is_held)
    }

    pub fn polled(&mut self, at: Moment, kind: i32) {
        for index in 0..self.untried.len() {
            let (drop, is_excused) = &self.untried[index];
            self.untried[index].1 = *is_excused || self.may_stay(at, drop);
        }
        if matches!(kind, LOOTSTONE_TASK_PULL | LOOTSTONE_TASK_LIST_PLAYERS) {
            self.latest_settings.clear();
        } else if !(self.latest_settings.last()).is_some_and(|it| Rc::ptr_eq(it, at.settings)) {
            self.latest_settings.push(Rc::clone(at.settings));
        }
    }

    /// None of the drops that are worth more than this may still be owed.
    pub fn pass_over(&mut self, value: i32) -> Result<()> {
        let mut passed = self.untried.extract_if(.., |(drop, _)| drop.value > value);
        match passed.find(|&(_, is_excused)| !is_excused) {
            Some((drop, _)) => bail!("drop {} was not handed to the caller in its turn", drop.id),
            None => Ok(()),
        }
    }

    pub fn pulled(&mut self, at: Moment, player: usize, attempt: LootstoneAttempt) -> Result<()> {
        ensure!(
            Some(player) == self.request().player,
            "they did not call the sweep"
        );
        let index = self.untried.iter().position(|it| it.0.id == attempt.drop);
        let (drop, _) = self.untried.remove(index.context("it has had its turn")?);
        let objection = self.objection(at, &drop);
        if let Some(objection) =
            objection.or_else(|| at.holds.objection(at.settings, player, &drop))
        {
            bail!(objection);
        }
        let wanted = at.magnet.map_or(0, |magnet| magnet.checks);
        at.holds.check_checks(&drop, attempt.checks, wanted)?;
        ensure!(drop.value <= self.least_value, "a cheaper drop came first");
        self.least_value = drop.value;
        self.trying = (self.rest.iter().position(|it| it.id == drop.id)).unwrap_or_default();
        self.pass_over(drop.value)
    }

    /// The core has judged the drop again, as it is `now`.
    pub fn judged(&mut self, at: Moment, now: Drop, goes_on: bool) -> Result<()> {
        self.rest[self.trying] = now;
        match self.objection(at, &now) {
            Some(objection) if goes_on => {
                bail!(
                    "the pull of drop {} was confirmed, though {objection}",
                    now.id
                )
            }
            None if !goes_on && !self.may_stay(at, &now) => {
                bail!("the pull of drop {} was withdrawn for no reason", now.id)
            }
            _ => Ok(()),
        }
    }

    /// `report` is the outcome, unless it was lost.
    pub fn pull_ended(&mut self, report: Option<u32>) {
        let kind = self.rest[self.trying].kind;
        match report {
            Some(LOOTSTONE_OUTCOME_DONE | LOOTSTONE_OUTCOME_GONE) => {
                self.handed += usize::from(report == Some(LOOTSTONE_OUTCOME_DONE));
                self.rest.remove(self.trying);
            }
            Some(
                LOOTSTONE_OUTCOME_NO_ROOM | LOOTSTONE_OUTCOME_PARTLY | LOOTSTONE_OUTCOME_NOT_HELD,
            ) => self.refused_kinds.push(kind),
            _ => {}
        }
    }
}
