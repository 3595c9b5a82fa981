//! The first part of a /gather: the caller is handed what their magnet would take.

use rustc_hash::FxHashSet;

use super::request::Request;
use super::selection::{by_worth, left_alone};
use super::tally::Tally;
use crate::base::budget::Budget;
use crate::context::Context;
use crate::game::loot::Stack;
use crate::magnet::{Magnets, Wishes, pause};
use crate::{Attempt, Checks, Error, Loot, Outcome};

pub struct HandOver {
    request: Request,
    wishes: Wishes,
    /// The most valuable last.
    untried: Vec<Loot>,
    tried: Option<Loot>,
    /// What still lies in the world afterwards.
    rest: Vec<Loot>,
    refused_kinds: FxHashSet<Stack>,
}

impl HandOver {
    pub fn is_wanted(cx: Context, request: Request) -> bool {
        let account = cx.server.account(request.player);
        let caller = request.caller(cx).zip(account);
        caller.is_some_and(|(caller, account)| pause(cx.server, &account.choices, caller).is_none())
            && !cx.shares_ring()
    }

    pub fn new(request: Request, mut drops: Vec<Loot>, tally: &Tally) -> Self {
        let rest = drops
            .extract_if(.., |loot| !tally.is_untried(loot))
            .collect();
        drops.sort_unstable_by(|a, b| by_worth(request, b, a));
        Self {
            request,
            wishes: Wishes::default(),
            untried: drops,
            tried: None,
            rest,
            refused_kinds: FxHashSet::default(),
        }
    }

    fn checks(&mut self, cx: Context, magnets: &mut Magnets, loot: &Loot) -> Option<Checks> {
        let request = self.request;
        let may_take = request.area.contains(loot.pos)
            && !self.refused_kinds.contains(&loot.stack())
            && !cx.shares_ring()
            && request.outage(cx).is_none()
            && left_alone(cx, request, loot).is_none();
        let caller = request.caller(cx).filter(|_| may_take)?;
        magnets.would_take(cx, caller, &mut self.wishes, loot)
    }

    /// The next pickup to try. `None` once the budget is spent, or the hand-over [is done](Self::is_done).
    pub fn next(
        &mut self,
        cx: Context,
        magnets: &mut Magnets,
        budget: &mut Budget,
    ) -> Option<Attempt> {
        // The drop of a task that the game has skipped goes on to the ring.
        self.rest.extend(self.tried.take());
        while let Some(loot) = self.untried.pop_if(|_| !budget.is_spent()) {
            budget.spend(Budget::DROP + cx.roster.0.len());
            if let Some(checks) = self.checks(cx, magnets, &loot) {
                budget.spend_on_a_move();
                self.tried = Some(loot);
                let (drop, player) = (loot.id, self.request.player);
                return Some(Attempt {
                    drop,
                    player,
                    checks,
                });
            }
            self.rest.push(loot);
        }
        None
    }

    pub fn confirm(
        &mut self,
        cx: Context,
        magnets: &mut Magnets,
        now: Loot,
    ) -> Result<bool, Error> {
        (self.tried.take_if(|tried| tried.id == now.id)).ok_or(Error::Order)?;
        match self.checks(cx, magnets, &now) {
            Some(_) => self.tried = Some(now),
            None => self.rest.extend(now.pos.is_in_range().then_some(now)),
        }
        Ok(self.tried.is_some())
    }

    pub fn report(&mut self, outcome: Outcome) -> Result<Loot, Error> {
        let loot = self.tried.take().ok_or(Error::Order)?;
        if matches!(
            outcome,
            Outcome::NoRoom | Outcome::Partly | Outcome::NotHeld
        ) {
            self.refused_kinds.insert(loot.stack());
        }
        self.rest.extend(outcome.reason().map(|_| loot));
        Ok(loot)
    }

    pub fn is_asking(&self) -> bool {
        self.tried.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.untried.is_empty() && self.tried.is_none()
    }

    pub fn into_rest(self) -> Vec<Loot> {
        self.rest
    }
}
