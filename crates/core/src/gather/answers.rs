//! Takes the game's answers to the running sweep's questions, and its reports of pulls and moves.

use rustc_hash::FxHashSet;

use super::Gather;
use super::hand_over::HandOver;
use super::home::Home;
use super::phase::Phase;
use super::placed::Placing;
use super::request::{Cause, Request};
use super::sweep::Proposal;
use crate::base::budget::{Budget, Work};
use crate::context::Context;
use crate::magnet::Magnets;
use crate::{Error, Ground, Loot, Outcome, PlayerId, Point, limits};

impl Gather {
    pub fn give_drops(
        &mut self,
        cx: Context,
        drops: impl IntoIterator<Item = Loot>,
    ) -> Result<(), Error> {
        let Some((request, Phase::AskedForDrops(area))) = self.running else {
            return Err(Error::Order);
        };
        let mut drops: Vec<Loot> = drops.into_iter().take(limits::DROPS.most + 1).collect();
        (limits::DROPS.check(drops.len()))
            .inspect_err(|error| self.failure = Some(error.to_string()))?;
        self.is_reading = false;
        self.budget.spend(drops.len() * Budget::DROP);
        let mut seen = FxHashSet::default();
        drops.retain(|loot| loot.pos.is_in_range() && seen.insert(loot.id));
        self.running = if self.agenda.waits_for_landing(cx, request, &drops) {
            None
        } else if request.cause == Cause::Exit {
            self.hand_out.look_at(drops);
            Some((request, Phase::HandingOut))
        } else if HandOver::is_wanted(cx, request) {
            Some((
                request,
                Phase::Handing(area, Box::new(HandOver::new(request, drops, &self.tally))),
            ))
        } else {
            let phase = self.select(cx, request, area, &drops);
            Some((request, phase))
        };
        Ok(())
    }

    pub fn confirm_pull(
        &mut self,
        cx: Context,
        magnets: &mut Magnets,
        now: Loot,
    ) -> Result<bool, Error> {
        match &mut self.running {
            Some((_, Phase::Handing(_, hand_over))) => hand_over.confirm(cx, magnets, now),
            Some((_, Phase::HandingOut)) => self.hand_out.confirm(cx, now),
            _ => Err(Error::Order),
        }
    }

    pub fn report_pull(&mut self, outcome: Outcome) -> Result<(PlayerId, Loot), Error> {
        let (request, hand_over) = match &mut self.running {
            Some((request, Phase::Handing(_, hand_over))) => (request, hand_over),
            Some((_, Phase::HandingOut)) => return self.hand_out.report(outcome),
            _ => return Err(Error::Order),
        };
        let loot = hand_over.report(outcome)?;
        self.tally.note_pull(&loot, outcome);
        if outcome == Outcome::Protected {
            self.budget.refund_a_claimed_move();
        }
        Ok((request.player, loot))
    }

    pub fn give_ground(&mut self, ground: Ground) -> Result<(), Error> {
        let Some((_, phase)) = &mut self.running else {
            return Err(Error::Order);
        };
        let Phase::AskedForGround(selection) = phase else {
            return Err(Error::Order);
        };
        self.is_reading = false;
        self.budget.spend_on(Work::Graph, ground.graph_size());
        *phase = Phase::Grounded(std::mem::take(selection), ground);
        Ok(())
    }

    fn expect_an_answer(&self) -> Result<(), Error> {
        match self.running {
            Some((_, Phase::AskedForDrops(_) | Phase::AskedForGround(_))) => Ok(()),
            _ => Err(Error::Order),
        }
    }

    pub fn count_work(&mut self, work: Work, count: usize) -> Result<bool, Error> {
        self.expect_an_answer()?;
        self.budget.spend_on(work, count);
        self.is_reading = self.budget.is_spent();
        Ok(!self.is_reading)
    }

    pub fn note_failure(&mut self, cause: &str) -> Result<(), Error> {
        self.expect_an_answer()?;
        (self.failure, self.is_reading) = (Some(cause.to_owned()), false);
        Ok(())
    }

    pub fn confirm_move(&mut self, cx: Context, now: &Loot) -> Result<bool, Error> {
        let Some((request, Phase::Moving(sweep))) = &mut self.running else {
            return Err(Error::Order);
        };
        let proposal = sweep
            .proposal()
            .filter(|proposal| proposal.loot.id == now.id);
        let planned = proposal.ok_or(Error::Order)?.loot;
        if planned.kind != now.kind || !request.area.contains(now.pos) {
            sweep.report(Outcome::Gone, &mut self.budget);
            return Ok(false);
        }
        if request.outage(cx).is_some() {
            sweep.report(Outcome::Failed, &mut self.budget);
        }
        Ok(sweep.confirm(cx, now, &mut self.budget))
    }

    pub fn report_move(&mut self, outcome: Outcome) -> Result<(PlayerId, Loot), Error> {
        let Some((Request { centre, player, .. }, Phase::Moving(sweep))) = &mut self.running else {
            return Err(Error::Order);
        };
        let Proposal {
            loot: loot @ Loot { kind, .. },
            ground,
            to,
            ..
        } = sweep.proposal().ok_or(Error::Order)?;
        sweep.report(outcome, &mut self.budget);
        self.tally.note_move(&loot, outcome);
        if outcome == Outcome::Protected {
            self.budget.refund_a_claimed_move();
        } else if outcome == Outcome::BadSpot {
            self.kept_ground = None;
        }
        if outcome == Outcome::Done {
            self.agenda.moved(loot.id, kind, to);
            self.placed.note(
                loot.id,
                Placing {
                    kind,
                    ground,
                    to,
                    centre: *centre,
                },
            );
        }
        Ok((*player, loot))
    }

    /// The centre, the drops to move and the drops that stay, while a fresh sweep waits for its ground.
    pub fn awaiting_ground(
        &self,
        cx: Context,
        ground: &Ground,
    ) -> Option<(Point, Vec<Point>, Vec<Point>)> {
        let (request, Phase::AskedForGround(selection)) = self.running.as_ref()? else {
            return None;
        };
        let mut home = Home::new(cx, *request, selection, ground);
        home.iter_mut()
            .for_each(|home| _ = home.decide(&mut Budget::unlimited()));
        let (mut moving, mut staying) = (Vec::new(), selection.staying.clone());
        for loot in &selection.ranked {
            match home
                .as_ref()
                .is_some_and(|home| home.drops.contains(&loot.id))
            {
                true => staying.push(loot.pos),
                false => moving.push(loot.pos),
            }
        }
        (!request.is_late).then_some((request.centre, moving, staying))
    }
}
