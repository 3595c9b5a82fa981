//! Judges one magnet pass by what the core was told.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use lootstone_binding::*;

use super::ROUNDING;
use super::holds::Holds;
use super::look_ups::Looks;
use super::magnet::Magnet;
use super::outages::Outages;
use super::refusals::Refusals;
use crate::facts::{Drop, distance};
use crate::settings::Settings;

pub struct Pass {
    pub now: u64,
    pub looks: Looks,
    settings: Rc<Settings>,
    magnets: Vec<Magnet>,
    /// The drops that were offered, less those that were or may have been taken.
    lying: Vec<Drop>,
    /// The player and the drop of each attempt. A drop that has changed since then counts as untried.
    attempts: Vec<(usize, Option<u64>)>,
    /// The last attempt's player, and its drop's place in `lying`.
    trying: (usize, usize),
    /// The drops that were different when they were judged again.
    changed: Vec<u64>,
    /// The players and kinds that began the pass full, and so get one drop as a probe, and those that have had it.
    full: BTreeSet<(usize, usize)>,
    probed: BTreeSet<(usize, usize)>,
    /// Those of them that were nearer to a drop that went to another.
    passed_over: Vec<(usize, Drop)>,
}

impl Pass {
    pub fn new(now: u64, settings: Rc<Settings>, magnets: Vec<Magnet>, looks: Looks) -> Self {
        Self {
            now,
            looks,
            settings,
            magnets,
            lying: Vec::new(),
            attempts: Vec::new(),
            trying: (0, 0),
            changed: Vec::new(),
            full: BTreeSet::new(),
            probed: BTreeSet::new(),
            passed_over: Vec::new(),
        }
    }

    pub fn offered(&mut self, refusals: &mut Refusals, holds: &Holds, drops: &[Drop]) {
        self.lying = drops.to_vec();
        self.lying.sort_unstable_by_key(|drop| drop.id);
        self.lying.dedup_by_key(|drop| drop.id);
        refusals.cover(&self.lying, usize::MAX);
        self.full = refusals.full.clone();
        let is_wanted = |magnet: &Magnet, drop: &Drop| self.is_wanted(holds, magnet, drop);
        (refusals.loud).offered(self.now, &self.magnets, &self.looks, &self.lying, is_wanted);
    }

    fn is_wanted(&self, holds: &Holds, magnet: &Magnet, drop: &Drop) -> bool {
        magnet.objection(&self.settings, drop, 0.0).is_none()
            && !holds.excuse(&self.settings, magnet.player, drop)
    }

    /// The magnets that may take the drop, and have neither lately refused it nor had their probe of its kind.
    fn claimants(
        &self,
        refusals: &Refusals,
        holds: &Holds,
        drop: &Drop,
    ) -> impl Iterator<Item = &Magnet> {
        self.magnets.iter().filter(move |magnet| {
            self.is_wanted(holds, magnet, drop)
                && !refusals.excuse(magnet.player, drop)
                && !self.probed.contains(&(magnet.player, drop.kind))
        })
    }

    pub fn attempted(
        &mut self,
        refusals: &Refusals,
        holds: &Holds,
        player: usize,
        attempt: LootstoneAttempt,
    ) -> Result<()> {
        let id = attempt.drop;
        let index = self
            .check(refusals, holds, player, attempt)
            .with_context(|| format!("drop {id} went to player {player}"))?;
        self.attempts.push((player, Some(id)));
        self.trying = (player, index);
        self.probed
            .extend(self.full.get(&(player, self.lying[index].kind)));
        Ok(())
    }

    /// The core has judged the drop again, as it is `now`.
    pub fn judged(
        &mut self,
        refusals: &mut Refusals,
        holds: &Holds,
        outages: &Outages,
        now: Drop,
        goes_on: bool,
    ) -> Result<()> {
        let (player, index) = self.trying;
        let magnet = self.magnets.iter().find(|magnet| magnet.player == player);
        let magnet = magnet.context("nothing is being tried")?;
        let objection = if outages.stop_magnet(&self.settings, magnet.checks) {
            Some("a feature that the magnet needs is off")
        } else if !goes_on && holds.excuse(&self.settings, player, &now) {
            Some("it may stay for now")
        } else {
            (magnet.objection(&self.settings, &now, if goes_on { ROUNDING } else { 0.0 }))
                .or_else(|| holds.failures.objection(&now))
        };
        if self.lying[index] != now {
            self.changed.push(now.id);
            for (_, id) in self.attempts.iter_mut().rev().skip(1) {
                id.take_if(|id| *id == now.id);
            }
        }
        match (objection, goes_on) {
            (Some(objection), true) => bail!(
                "drop {} was confirmed for player {player}, though {objection}",
                now.id
            ),
            (None, false) => bail!(
                "drop {} was withdrawn from player {player} for no reason",
                now.id
            ),
            (None, true) => self.lying[index] = now,
            (Some(_), false) => drop(self.lying.remove(index)),
        }
        refusals.cover(&[now], usize::MAX);
        refusals.loud.judged(self.now, &self.magnets, &now);
        Ok(())
    }

    /// `report` is the outcome, unless it was lost. Returns whose attempt it was.
    pub fn attempt_ended(
        &mut self,
        refusals: &mut Refusals,
        holds: &mut Holds,
        report: Option<u32>,
        has_acted: bool,
    ) -> usize {
        let (player, index) = self.trying;
        if let Some(outcome) = report {
            holds.reported(&self.lying[index], outcome);
        }
        if report != Some(LOOTSTONE_OUTCOME_GONE) {
            refusals.tried(player, &self.lying[index]);
        }
        if !matches!(
            report,
            Some(LOOTSTONE_OUTCOME_DONE | LOOTSTONE_OUTCOME_GONE | LOOTSTONE_OUTCOME_AT_MACHINE)
        ) {
            refusals.note(player, self.lying[index], self.now, report, has_acted);
            refusals.cover(&self.lying, 1);
        }
        if matches!(
            report,
            None | Some(
                LOOTSTONE_OUTCOME_DONE
                    | LOOTSTONE_OUTCOME_GONE
                    | LOOTSTONE_OUTCOME_FAILED
                    | LOOTSTONE_OUTCOME_AT_MACHINE
            )
        ) {
            self.lying.remove(index);
        }
        player
    }

    /// Whose each attempt was.
    pub fn turns(&self) -> impl Iterator<Item = usize> {
        self.attempts.iter().map(|&(player, _)| player)
    }

    /// Returns the drop's place in `lying`.
    fn check(
        &mut self,
        refusals: &Refusals,
        holds: &Holds,
        player: usize,
        attempt: LootstoneAttempt,
    ) -> Result<usize> {
        let settings = &self.settings;
        ensure!(
            self.attempts.len() < settings.max_pickups,
            "the tick's budget is spent"
        );
        let index = self.lying.iter().position(|drop| drop.id == attempt.drop);
        let index = index.context("it may be taken already, or was never offered")?;
        let drop = &self.lying[index];
        let magnet = self.magnets.iter().find(|magnet| magnet.player == player);
        let magnet = magnet.context("their magnet is not at work")?;
        if let Some(objection) = magnet.objection(settings, drop, ROUNDING) {
            bail!(objection);
        }
        if let Some(objection) = holds.objection(settings, player, drop) {
            bail!(objection);
        }
        holds.check_checks(drop, attempt.checks, magnet.checks)?;
        ensure!(
            !self.attempts.contains(&(player, Some(drop.id))),
            "they have tried it in this pass"
        );
        ensure!(
            !refusals.is_too_soon(player, drop.kind, self.now, settings.interval_ms),
            "they had no room for its kind a moment ago"
        );
        ensure!(
            !refusals.loud.forbid(player, drop),
            "the game's pickup has refused it, and nothing has changed"
        );
        let way = distance(magnet.pos, drop.pos) - ROUNDING;
        let is_ahead = |other: &&Magnet| {
            distance(other.pos, drop.pos) < way && !refusals.has_had_a_turn(other.player, drop)
        };
        let ahead = self.claimants(refusals, holds, drop).filter(is_ahead);
        for nearer in Vec::from_iter(ahead.map(|magnet| magnet.player)) {
            ensure!(
                self.full.contains(&(nearer, drop.kind)),
                "player {nearer} is nearer"
            );
            self.passed_over.push((nearer, *drop));
        }
        Ok(index)
    }

    /// What is left must be beyond the budget, and the budget must have been shared fairly.
    ///
    /// Returns those who have looked, and for whom a drop is plainly still waiting.
    pub fn ended(&self, refusals: &Refusals, holds: &Holds) -> Result<Vec<usize>> {
        let turns = |player| self.turns().filter(|&turn| turn == player).count();
        let mut left_wanting = Vec::new();
        let most_turns = self
            .magnets
            .iter()
            .map(|magnet| turns(magnet.player))
            .max()
            .unwrap_or(0);
        let is_budget_spent = self.attempts.len() == self.settings.max_pickups;
        for (player, drop) in self.passed_over.iter().filter(|_| !is_budget_spent) {
            ensure!(
                self.probed.contains(&(*player, drop.kind)) || refusals.excuse(*player, drop),
                "player {player} was nearer to drop {}, and had no probe of its kind",
                drop.id
            );
        }
        for drop in &self.lying {
            let way = |magnet: &Magnet| distance(magnet.pos, drop.pos);
            let Some(first) = self
                .claimants(refusals, holds, drop)
                .min_by(|a, b| way(a).total_cmp(&way(b)))
            else {
                continue;
            };
            let (id, player) = (drop.id, first.player);
            // Only the drop that was tried is handed on. The rest of its kind wait a pass.
            let had_it_first = |other: &Magnet| {
                other.objection(&self.settings, drop, ROUNDING).is_none()
                    && (way(other) <= way(first) + ROUNDING
                        || refusals.has_had_a_turn(player, drop))
            };
            let is_left_in_a_queue = (refusals.of_its_like(drop, self.now)).any(|refused| {
                (self.magnets.iter()).any(|other| other.player == refused && had_it_first(other))
            });
            ensure!(
                is_budget_spent || is_left_in_a_queue,
                "drop {id} was not tried for player {player}, with budget to spare"
            );
            // If so, the drop may have been another's for most of the pass.
            let has_rival =
                (self.magnets.iter()).any(|other| other.player != player && had_it_first(other));
            if has_rival || self.changed.contains(&id) {
                continue;
            }
            left_wanting.extend(Some(player).filter(|it| self.looks.certain.contains(it)));
            ensure!(
                most_turns <= turns(player) + 1,
                "player {player} waits for drop {id} after {} turns, and another had {most_turns}",
                turns(player)
            );
        }
        Ok(left_wanting)
    }
}
