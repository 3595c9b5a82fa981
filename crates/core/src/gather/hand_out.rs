//! What still lies about when the players leave a stage goes to its earner, or else to each of them in turn.
//!
//! Each look at the stage offers a drop to one more player, and never to the same one twice. So a drop that a sharing mod
//! leaves lying reaches everybody once, and a private one finds its owner.

use rustc_hash::FxHashMap;

use crate::base::budget::Budget;
use crate::context::Context;
use crate::magnet::barred_to_all;
use crate::{Attempt, Checks, Error, Loot, Outcome, PlayerId};

#[derive(Default)]
pub struct HandOut {
    /// This look's drops, the most valuable last.
    untried: Vec<Loot>,
    tried: Option<(Loot, PlayerId)>,
    /// Who has had the offer of each drop.
    offered: FxHashMap<u64, Vec<PlayerId>>,
    /// How many drops each player has had in turn. Those that another has passed on count apart, since they may be
    /// nothing but a share or a private drop.
    turns: FxHashMap<(PlayerId, bool), u32>,
    /// Settles who goes first, so that it is not the same player on every stage.
    lot: u64,
}

impl HandOut {
    pub fn new(lot: u64) -> Self {
        Self {
            lot,
            ..Self::default()
        }
    }

    pub fn look_at(&mut self, mut drops: Vec<Loot>) {
        drops.sort_unstable_by(|a, b| a.value.cmp(&b.value).then(b.id.cmp(&a.id)));
        (self.untried, self.tried) = (drops, None);
    }

    fn taker(&self, cx: Context, loot: &Loot) -> Option<PlayerId> {
        let offered = self.offered.get(&loot.id).map_or(&[][..], Vec::as_slice);
        let ignores = |player| {
            let ignored = (cx.server.account(player)).map(|account| &account.choices.ignore);
            (ignored.into_iter().flatten()).any(|entry| cx.covers(entry, loot))
        };
        let players = &cx.roster.0;
        let line = players.iter().cycle();
        line.skip((self.lot % players.len().max(1) as u64) as usize)
            .take(players.len())
            .filter(|player| player.has_body())
            .map(|player| player.id)
            .filter(|&player| !offered.contains(&player) && !ignores(player))
            .min_by_key(|&player| {
                let turns = self.turns.get(&(player, !offered.is_empty()));
                (!loot.is_from(player), turns.copied())
            })
    }

    /// The next pickup to try. `None` once the budget is spent, or this look [is done](Self::is_done).
    pub fn next(&mut self, cx: Context, budget: &mut Budget) -> Option<Attempt> {
        self.tried = None;
        while let Some(loot) = self.untried.pop_if(|_| !budget.is_spent()) {
            budget.spend(Budget::DROP * (1 + cx.roster.0.len()));
            if barred_to_all(cx, &loot).is_none()
                && let Some(player) = self.taker(cx, &loot)
            {
                budget.spend_on_a_move();
                self.tried = Some((loot, player));
                let mut checks = Checks::empty();
                checks.set(Checks::CLAIM, cx.settings.respect_claims);
                return Some(Attempt {
                    drop: loot.id,
                    player,
                    checks,
                });
            }
        }
        None
    }

    pub fn confirm(&mut self, cx: Context, now: Loot) -> Result<bool, Error> {
        let tried = self.tried.take_if(|(tried, _)| tried.id == now.id);
        let (_, player) = tried.ok_or(Error::Order)?;
        self.tried = barred_to_all(cx, &now).is_none().then_some((now, player));
        Ok(self.tried.is_some())
    }

    pub fn report(&mut self, outcome: Outcome) -> Result<(PlayerId, Loot), Error> {
        let (loot, player) = self.tried.take().ok_or(Error::Order)?;
        let offered = self.offered.entry(loot.id).or_default();
        if outcome == Outcome::Done && !loot.is_from(player) {
            *self.turns.entry((player, !offered.is_empty())).or_default() += 1;
        }
        offered.push(player);
        Ok((player, loot))
    }

    pub fn is_done(&self) -> bool {
        self.untried.is_empty()
    }
}
