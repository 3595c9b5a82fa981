//! One tick's handing out of drops: each to the nearest magnet that will have it, with the players taking turns.
//!
//! A drop waits in one player's queue at a time, so it is never offered twice at once. Every buffer is kept from
//! pass to pass, so a steady pass allocates nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::first_pick::FirstPick;
use super::reach::ReachGrid;
use super::seat::Seat;
use super::wishes::barred_to_all;
use crate::context::Context;
use crate::{Attempt, Error, Loot, Outcome, PlayerId, limits};

#[derive(Default)]
pub struct Pass {
    pub first_pick: FirstPick,
    grid: ReachGrid,
    seen: FxHashSet<u64>,
    /// `None` once taken or gone.
    drops: Vec<Option<Loot>>,
    /// One for each seat.
    queues: Vec<BinaryHeap<Reverse<Queued>>>,
    /// The seats whose queue holds something, by their last turn.
    turns: BinaryHeap<Reverse<(u64, usize)>>,
    turns_taken: u64,
    /// Counts the passes.
    number: u64,
    budget: u32,
    started_at: u64,
    /// The seat and the drop of the attempt that the game is making.
    attempt: Option<(usize, usize)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    /// What was never refused goes first, and then what has waited longest.
    refused_at: Option<u64>,
    /// The bits of a squared distance, which sort as it does.
    distance: u32,
    drop: u32,
}

impl Pass {
    pub fn start(
        &mut self,
        cx: Context,
        seats: &mut [Seat],
        seat_of: &FxHashMap<PlayerId, usize>,
        drops: impl IntoIterator<Item = Loot>,
    ) -> Result<(), Error> {
        self.number += 1;
        self.seen.clear();
        self.drops.clear();
        self.turns.clear();
        self.queues.iter_mut().for_each(BinaryHeap::clear);
        self.queues.resize_with(seats.len(), BinaryHeap::new);
        self.budget = cx.settings.max_pickups_per_tick;
        self.started_at = cx.now;
        // A turn in another's pass must not cost a player the turn in their own, which sees more.
        self.turns_taken += 1;
        for seat in seats.iter_mut() {
            seat.last_turn = if seat.has_looked {
                seat.last_own_turn
            } else {
                self.turns_taken
            };
        }
        let somebody_asks = seats.iter().any(|seat| seat.asks_why);
        for (index, loot) in drops.into_iter().enumerate() {
            limits::OFFERS.check(index + 1)?;
            if !self.seen.insert(loot.id) {
                continue;
            }
            limits::DROPS.check(self.seen.len())?;
            if index == 0 {
                let widest = seats.iter().map(|seat| seat.radius).fold(0.0, f64::max);
                self.grid.rebuild(seats, widest);
            }
            if let Some(throw) = loot.thrown.filter(|_| cx.settings.throws_stay)
                && let Some(seat) = seat_of.get(&throw.player).map(|&index| &mut seats[index])
                && seat.has_looked
                && seat.reaches(&loot)
            {
                seat.throws.see(cx.now, &loot, throw);
            }
            let is_dealt = self.deal(cx, seats, &loot, self.drops.len());
            if is_dealt || somebody_asks {
                self.drops.push(Some(loot));
            }
        }
        for seat in seats.iter_mut().filter(|seat| seat.has_looked) {
            seat.throws.looked(cx.now, seat.reach);
        }
        self.first_pick.forget_the_unseen(cx);
        Ok(())
    }

    /// Queues the drop for the nearest magnet that is ready for it and may have it. The lower player number settles a tie.
    ///
    /// One that was refused it tries again only after the others, or it might spend a small budget for ever.
    fn deal(&mut self, cx: Context, seats: &mut [Seat], loot: &Loot, drop: usize) -> bool {
        if barred_to_all(cx, loot).is_some() || self.first_pick.holds(cx, loot) {
            return false;
        }
        let mut best = None;
        for index in self.grid.near(loot.pos) {
            let seat = &mut seats[index];
            if !seat.reaches(loot) {
                continue;
            }
            let (distance, id) = (seat.pos.distance_squared(loot.pos), seat.id);
            let beats_the_best =
                |refused_at| best.is_none_or(|(best, _, _)| (refused_at, distance, id) < best);
            // In a crowd, most magnets are too far to be worth a look into their memory.
            if (beats_the_best(None) || seat.memory.is_watching())
                && let Some(ready) = seat.memory.readiness(cx, loot, self.number)
                && beats_the_best(ready.drop)
                && seat.barred(cx, loot).is_none()
            {
                best = Some(((ready.drop, distance, id), index, ready.drop_or_kind));
            }
        }
        let Some(((_, distance, _), index, refused_at)) = best else {
            return false;
        };
        seats[index].memory.dealt(loot, self.number);
        if self.queues[index].is_empty() {
            self.turns.push(Reverse((seats[index].last_turn, index)));
        }
        self.queues[index].push(Reverse(Queued {
            refused_at,
            distance: (distance as f32).to_bits(),
            drop: drop as u32,
        }));
        true
    }

    pub fn next(&mut self, cx: Context, seats: &mut [Seat]) -> Option<Attempt> {
        self.abandon_attempt(cx, seats);
        while self.budget > 0 {
            let Reverse((_, index)) = self.turns.pop()?;
            let chosen = self.choose(cx, &seats[index], index);
            let seat = &mut seats[index];
            if chosen.is_some() {
                self.turns_taken += 1;
                seat.last_turn = self.turns_taken;
                if seat.has_looked {
                    seat.last_own_turn = self.turns_taken;
                }
            }
            if !self.queues[index].is_empty() {
                self.turns.push(Reverse((seat.last_turn, index)));
            }
            if let Some((drop, loot)) = chosen {
                self.budget -= 1;
                self.attempt = Some((index, drop));
                return Some(Attempt {
                    drop: loot.id,
                    player: seat.id,
                    checks: self.first_pick.checks(seat.wishes.checks, &loot),
                });
            }
        }
        None
    }

    /// Takes the first drop from the seat's queue. Those of a kind that it has just been refused wait for the next pass.
    fn choose(&mut self, cx: Context, seat: &Seat, index: usize) -> Option<(usize, Loot)> {
        loop {
            let drop = self.queues[index].pop()?.0.drop as usize;
            let loot = self.drops[drop]?;
            if !seat.memory.has_just_refused_kind(cx, &loot) {
                return Some((drop, loot));
            }
        }
    }

    fn take_attempt(&mut self) -> Option<(usize, usize, Loot)> {
        let (seat, drop) = self.attempt.take()?;
        Some((seat, drop, self.drops[drop]?))
    }

    /// The drop may have been taken, so nobody else gets it in this pass.
    pub fn abandon_attempt(&mut self, cx: Context, seats: &mut [Seat]) {
        if let Some((seat, _, loot)) = self.take_attempt() {
            let now = self.started_at;
            (seats[seat].memory).refused(Context { now, ..cx }, &loot, None, false);
        }
    }

    /// A drop that may no longer be taken waits for the next pass, which judges it afresh.
    pub fn confirm(&mut self, cx: Context, seats: &mut [Seat], now: Loot) -> Result<bool, Error> {
        let is_this =
            |&(_, drop): &(usize, usize)| self.drops[drop].is_some_and(|loot| loot.id == now.id);
        let (seat, drop) = self.attempt.filter(is_this).ok_or(Error::Order)?;
        self.drops[drop] = Some(now);
        let seat = &mut seats[seat];
        let is_stopped = cx.server.account(seat.id).is_some_and(|account| {
            let outages = &cx.server.outages;
            (outages.stopping_magnet(cx.settings, &account.choices)).is_some()
        });
        if is_stopped
            || !seat.reaches(&now)
            || barred_to_all(cx, &now)
                .or_else(|| seat.barred(cx, &now))
                .is_some()
        {
            self.attempt = None;
        }
        Ok(self.attempt.is_some())
    }

    /// Returns whose attempt it was, and its drop.
    pub fn report(
        &mut self,
        cx: Context,
        seats: &mut [Seat],
        outcome: Outcome,
        is_loud: bool,
    ) -> Result<(PlayerId, Loot), Error> {
        let (seat, drop, loot) = self.take_attempt().ok_or(Error::Order)?;
        let memory = &mut seats[seat].memory;
        match outcome {
            Outcome::Done | Outcome::AtMachine => memory.settled(&loot),
            Outcome::Gone => memory.gone(&loot),
            _ => memory.refused(cx, &loot, outcome.reason(), is_loud),
        }
        match outcome {
            Outcome::Done | Outcome::Gone => {
                self.drops[drop] = None;
                self.first_pick.forget(&loot);
            }
            Outcome::AtMachine => self.first_pick.begin(cx, &loot),
            // The world sets the drop aside.
            Outcome::Failed => {}
            _ => _ = self.deal(cx, seats, &loot, drop),
        }
        Ok((seats[seat].id, loot))
    }

    pub fn is_attempting(&self) -> bool {
        self.attempt.is_some()
    }

    pub fn has_more_for(&self, seat: usize) -> bool {
        !self.queues[seat].is_empty()
    }

    /// The drops, each with whether a machine has its first pick. Complete only in a pass in which somebody asks why.
    pub fn still_lying(&mut self, cx: Context) -> Vec<(Loot, bool)> {
        let lying = self.drops.iter().flatten();
        (lying.map(|loot| (*loot, self.first_pick.holds(cx, loot)))).collect()
    }
}
