//! Takes the running sweep from one phase to the next.

use super::home::{self, Home};
use super::phase::Phase;
use super::pile::Pile;
use super::request::Request;
use super::selection::{Selection, left_alone};
use super::site::{KeptGround, ground_area, search_area};
use super::sweep::{Proposal, Sweep};
use super::{Gather, summary};
use crate::base::budget::Budget;
use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::magnet::Magnets;
use crate::text::message::{Message, Value, say};
use crate::{Area, Loot, Move, Outcome, Task};

/// Asking for the drops or the ground costs a game about as much as this many moves, before it reads any.
const QUESTION: usize = 4 * Budget::MOVE;

impl Gather {
    pub(super) fn step(
        &mut self,
        cx: Context,
        magnets: &mut Magnets,
        outbox: &mut Outbox,
    ) -> Option<Task> {
        let Some((request, phase)) = self.running.take() else {
            return self.start_next(cx, outbox);
        };
        if phase.is_between_acts() && self.agenda.rotate(request, &mut self.tally) {
            return None;
        }
        let failure = self.failure.take();
        let skipped = |cause: Message| {
            let given = failure.map(|given| Value::from(given.trim_end_matches('.')));
            say("gather.skipped").with("cause", given.unwrap_or(cause.into()))
        };
        let outage = request.outage(cx);
        let (next, task) = match phase {
            Phase::AskedForPlayers => {
                self.budget.spend(QUESTION);
                let area = search_area(cx, request);
                (
                    Some(Phase::AskedForDrops(area)),
                    Some(Task::FindDrops(area)),
                )
            }
            Phase::Handing(area, hand_over) if hand_over.is_done() => (
                Some(self.select(cx, request, area, &hand_over.into_rest())),
                None,
            ),
            Phase::Handing(area, mut hand_over) => {
                // Both kinds of attempt are reported by the same call.
                magnets.abandon_attempt(cx);
                let attempt = hand_over.next(cx, magnets, &mut self.budget);
                (
                    Some(Phase::Handing(area, hand_over)),
                    attempt.map(Task::Pull),
                )
            }
            Phase::HandingOut if outage.is_some() || self.hand_out.is_done() => (None, None),
            Phase::HandingOut => {
                magnets.abandon_attempt(cx);
                let attempt = self.hand_out.next(cx, &mut self.budget);
                (Some(Phase::HandingOut), attempt.map(Task::Pull))
            }
            Phase::AskedForDrops(_) => {
                self.skip(cx, request, skipped(say("cause.no-drops")), outbox);
                (None, None)
            }
            Phase::Selected(_) | Phase::Grounded(..) if let Some(outage) = &outage => {
                let line = say("gather.outage").with("outage", outage.clone());
                self.skip(cx, request, line, outbox);
                (None, None)
            }
            Phase::Selected(selection)
                if selection.ranked.is_empty()
                    && home::candidates(cx, request, &selection).next().is_none() =>
            {
                self.conclude(cx, request, selection, outbox);
                (None, None)
            }
            Phase::Selected(selection) => {
                let area = ground_area(request.centre, cx.settings.gather.ring);
                self.kept_ground.take_if(|kept| !kept.serves(cx, request));
                match &self.kept_ground {
                    Some(kept) => (Some(Phase::Grounded(selection, kept.ground.clone())), None),
                    None => {
                        self.budget.spend(QUESTION);
                        (
                            Some(Phase::AskedForGround(selection)),
                            Some(Task::ReadGround(area)),
                        )
                    }
                }
            }
            Phase::AskedForGround(_) => {
                if request.is_late || request.is_stages() {
                    self.agenda.stop_following();
                }
                self.skip(cx, request, skipped(say("cause.no-ground")), outbox);
                (None, None)
            }
            Phase::Grounded(selection, ground) => {
                self.kept_ground
                    .get_or_insert_with(|| KeptGround::new(cx, request, ground.clone()));
                self.budget
                    .spend((selection.ranked.len() + selection.staying.len()) * Budget::DROP);
                let next = match Home::new(cx, request, &selection, &ground) {
                    Some(home) => Phase::Sorting(selection, ground, Box::new(home)),
                    None => Phase::Moving(Box::new(Sweep::new(
                        cx,
                        ground,
                        request,
                        selection,
                        self.tally.moved,
                    ))),
                };
                (Some(next), None)
            }
            Phase::Sorting(mut selection, ground, mut home) => {
                let next = match home.decide(&mut self.budget) {
                    true => {
                        selection.pass_over(&home.drops);
                        Phase::Moving(Box::new(Sweep::new(
                            cx,
                            ground,
                            request,
                            selection,
                            self.tally.moved,
                        )))
                    }
                    false => Phase::Sorting(selection, ground, home),
                };
                (Some(next), None)
            }
            Phase::Moving(mut sweep) => {
                // A move that got no report has failed.
                sweep.report(Outcome::Failed, &mut self.budget);
                if outage.is_none()
                    && (!sweep.find_spots(&mut self.budget) || sweep.propose(cx, &mut self.budget))
                {
                    let task = self.move_of(cx, request, &sweep);
                    (Some(Phase::Moving(sweep)), task)
                } else {
                    let left = sweep.finish();
                    let selection = Selection {
                        left,
                        ..Selection::default()
                    };
                    self.conclude(cx, request, selection, outbox);
                    (None, None)
                }
            }
        };
        self.running = next.map(|phase| (request, phase));
        task
    }

    fn move_of(&mut self, cx: Context, request: Request, sweep: &Sweep) -> Option<Task> {
        let Proposal {
            loot,
            ground,
            to,
            onto,
        } = sweep.proposal()?;
        self.budget.spend_on_a_move();
        Some(Task::Move(Move {
            drop: loot.id,
            ground,
            to,
            onto,
            player: request.player,
            checks: request.checks(cx, &loot),
        }))
    }

    fn start_next(&mut self, cx: Context, outbox: &mut Outbox) -> Option<Task> {
        if let Some((player, refusal)) = self.agenda.refuse_too_soon(cx) {
            outbox.tell(player, refusal);
            return None;
        }
        if let Some((request, tally)) = self.agenda.take_due(cx) {
            (self.running, self.tally) = (Some((request, Phase::AskedForPlayers)), tally);
            return Some(self.ask_for_players(cx));
        }
        if !self.agenda.is_empty(cx) {
            return Some(Task::Wait);
        }
        self.kept_ground = None;
        Some(Task::Idle)
    }

    pub(super) fn select(
        &mut self,
        cx: Context,
        request: Request,
        area: Area,
        drops: &[Loot],
    ) -> Phase {
        self.budget.spend(drops.len() * cx.roster.0.len() / 4);
        self.placed.renew(area, drops);
        let spacing = cx.settings.gather.ring.spacing;
        let is_in_ring = |loot: &Loot| self.placed.is_in_ring(loot, request.centre, spacing);
        let mut selection = Selection::new(cx, request, drops, |loot| {
            self.agenda.wants(cx, request, loot)
                && !is_in_ring(loot)
                && !self.tally.is_settled(loot)
        });
        selection.left.extend(&self.tally.refused);
        selection.has_ring = drops.iter().any(is_in_ring);
        selection.pile = Pile::new(cx, request, drops, |loot| {
            is_in_ring(loot) && left_alone(cx, request, loot).is_none()
        });
        let cap = cx.settings.gather.max_drops as usize;
        let over_cap = selection.ranked.get(cap..).unwrap_or_default();
        self.agenda.started(cx, request, drops, over_cap);
        Phase::Selected(selection)
    }

    fn skip(&mut self, cx: Context, request: Request, line: Message, outbox: &mut Outbox) {
        self.agenda.close(request);
        summary::tell_skipped(cx, request, &self.tally, line, outbox);
    }

    fn conclude(
        &mut self,
        cx: Context,
        request: Request,
        Selection { left, has_ring, .. }: Selection,
        outbox: &mut Outbox,
    ) {
        if request.is_late {
            return;
        }
        summary::tell_result(cx, request, &self.tally, &left, has_ring, outbox);
        self.left = left;
    }
}
