//! The magnet: who is due to look for drops, and the pass that hands them out.

mod first_pick;
mod fullness;
mod line;
mod look_ups;
mod memory;
mod pass;
mod pause;
mod reach;
mod seat;
mod throws;
mod why;
mod wishes;

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::text::message::say;
use crate::text::reason::Reason;
use crate::{Area, Attempt, Checks, Error, Loot, Outcome, Player, PlayerId, Sign, limits};
use fullness::Fullness;
use line::Line;
use look_ups::LookUps;
use pass::Pass;
pub use pause::{Pause, pause};
use seat::Seat;
use throws::Throws;
pub use wishes::{Wishes, barred_to_all};

#[derive(Default)]
pub struct Magnets {
    seats: Vec<Seat>,
    seat_of: FxHashMap<PlayerId, usize>,
    /// Counts the passes, to tell who was listed in this one.
    round: u64,
    /// Counts the schedules made, to spread them over the interval.
    schedules: u32,
    pub look_ups: LookUps,
    /// Who has typed `/magnet why`, and is not answered yet.
    asking: Vec<PlayerId>,
    phase: Phase,
    pass: Pass,
    line: Line,
    /// Apart from the seats, so that switching a magnet off and on does not repeat the notice.
    fullness: FxHashMap<PlayerId, Fullness>,
    /// Those of players who have lost their seat, and may return.
    absent_throws: FxHashMap<PlayerId, Throws>,
}

#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    Over,
    Looking,
    Attempting,
}

impl Magnets {
    pub fn ask_why(&mut self, player: PlayerId) {
        if !self.asking.contains(&player) {
            self.asking.push(player);
        }
    }

    pub fn begin(
        &mut self,
        cx: Context,
        players: impl IntoIterator<Item = Player>,
        outbox: &mut Outbox,
    ) -> Result<(), Error> {
        self.abandon_attempt(cx);
        self.phase = Phase::Over;
        self.round += 1;
        self.look_ups.clear();
        for (index, player) in players.into_iter().enumerate() {
            limits::MAGNETS.check(index + 1)?;
            self.seat(cx, player);
        }
        self.unseat_the_unlisted();
        for player in self.asking.drain(..) {
            match self
                .seat_of
                .get(&player)
                .map(|&index| &mut self.seats[index])
            {
                Some(seat) => seat.asks_why = true,
                None => outbox.tell(player, say("pause.elsewhere")),
            }
        }
        self.line.call_up(cx, &mut self.seats);
        for seat in &mut self.seats {
            match seat.pause {
                None => {
                    seat.watch_inventory(cx, outbox);
                    if let Some(area) = seat.look_up(cx) {
                        self.look_ups.add(area, cx.settings.radius);
                    }
                }
                Some(pause) if std::mem::take(&mut seat.asks_why) => {
                    outbox.tell(seat.id, pause.message(cx.server))
                }
                Some(_) => {}
            }
        }
        self.look_ups.finish();
        if !self.look_ups.areas.is_empty() {
            self.phase = Phase::Looking;
        }
        Ok(())
    }

    fn seat(&mut self, cx: Context, player: Player) {
        let Some(account) = cx.server.account(player.id) else {
            return;
        };
        let index = *self.seat_of.entry(player.id).or_insert_with(|| {
            let throws = self.absent_throws.remove(&player.id).unwrap_or_default();
            self.seats.push(Seat::new(player.id, throws));
            self.seats.len() - 1
        });
        let seat = &mut self.seats[index];
        seat.round = self.round;
        seat.update(cx, account, player);
        if seat.interval_ms != cx.settings.interval_ms {
            // Reversed bits give 0, 1/2, 1/4, 3/4, ...: even, however many players come.
            let share = u64::from(self.schedules.reverse_bits());
            self.schedules = self.schedules.wrapping_add(1);
            seat.interval_ms = cx.settings.interval_ms;
            seat.due_at = cx.now + ((u64::from(seat.interval_ms) * share) >> 32);
        }
    }

    fn unseat_the_unlisted(&mut self) {
        let unlisted = self.seats.extract_if(.., |seat| seat.round != self.round);
        self.absent_throws
            .extend(unlisted.map(|seat| (seat.id, seat.throws)));
        if self.seats.len() != self.seat_of.len() {
            self.seat_of.clear();
            self.seat_of.extend(
                self.seats
                    .iter()
                    .enumerate()
                    .map(|(index, seat)| (seat.id, index)),
            );
        }
    }

    pub fn offer(
        &mut self,
        cx: Context,
        drops: impl IntoIterator<Item = Loot>,
    ) -> Result<(), Error> {
        if self.phase != Phase::Looking {
            return Err(Error::Order);
        }
        self.pass.start(cx, &mut self.seats, &self.seat_of, drops)?;
        self.phase = Phase::Attempting;
        Ok(())
    }

    pub fn next_attempt(&mut self, cx: Context, outbox: &mut Outbox) -> Option<Attempt> {
        if self.phase != Phase::Attempting {
            return None;
        }
        let attempt = self.pass.next(cx, &mut self.seats);
        if attempt.is_none() {
            self.phase = Phase::Over;
            for (index, seat) in self.seats.iter_mut().enumerate() {
                seat.is_waiting |= seat.has_looked && self.pass.has_more_for(index);
                seat.watch_inventory(cx, outbox);
                if std::mem::take(&mut seat.asks_why) {
                    why::answer(cx, seat, &self.pass.still_lying(cx), outbox);
                }
            }
        }
        attempt
    }

    pub fn note_inventory(&mut self, cx: Context, player: PlayerId, inventory: u32) {
        if let Some(&index) = self.seat_of.get(&player) {
            self.seats[index].memory.note_inventory(cx, inventory);
        }
    }

    pub fn is_attempting(&self) -> bool {
        self.pass.is_attempting()
    }

    pub fn abandon_attempt(&mut self, cx: Context) {
        self.pass.abandon_attempt(cx, &mut self.seats);
    }

    /// The checks to make, if this player's magnet would take the drop were it in reach. `wishes` are theirs.
    pub fn would_take(
        &mut self,
        cx: Context,
        player: Player,
        wishes: &mut Wishes,
        loot: &Loot,
    ) -> Option<Checks> {
        let account = cx.server.account(player.id)?;
        wishes.update(cx, account);
        // The player may have moved since the last pass.
        let reach = Area::cube(player.pos, account.choices.reach(cx.settings, player));
        let leaves_throw = cx.settings.throws_stay
            && loot.thrown.is_some_and(|throw| throw.player == player.id)
            && match self
                .seat_of
                .get(&player.id)
                .map(|&index| &self.seats[index])
            {
                Some(seat) => {
                    (seat.reach.contains(loot.pos) || reach.contains(loot.pos))
                        && !seat.throws.is_released(loot)
                }
                None => (self.absent_throws.get(&player.id))
                    .is_none_or(|throws| !throws.is_released(loot)),
            };
        let is_wanted = pause(cx.server, &account.choices, player).is_none()
            && barred_to_all(cx, loot).is_none()
            && wishes.barred(cx, player.id, loot).is_none()
            && !leaves_throw
            && !self.pass.first_pick.holds(cx, loot);
        is_wanted.then(|| self.pass.first_pick.checks(wishes.checks, loot))
    }

    pub fn confirm(&mut self, cx: Context, now: Loot) -> Result<bool, Error> {
        self.pass.confirm(cx, &mut self.seats, now)
    }

    pub fn report(
        &mut self,
        cx: Context,
        outcome: Outcome,
        is_loud: bool,
        outbox: &mut Outbox,
    ) -> Result<(PlayerId, Loot), Error> {
        let (player, loot) = self.pass.report(cx, &mut self.seats, outcome, is_loud)?;
        if matches!(outcome, Outcome::NoRoom | Outcome::Partly) {
            let fullness = self.fullness.entry(player).or_default();
            if fullness.note_no_room(cx.now) {
                outbox.tell(player, say("magnet.full"));
            }
        } else if outcome == Outcome::Done {
            self.fullness.entry(player).and_modify(Fullness::note_room);
        }
        Ok((player, loot))
    }

    /// As of the last pass.
    pub fn sign(&self, cx: Context, player: PlayerId) -> Sign {
        let choices = cx.server.account(player).map(|account| &account.choices);
        let seat = self.seat_of.get(&player).map(|&index| &self.seats[index]);
        if choices.is_none_or(|choices| choices.hide_icon || !choices.is_on(cx.settings)) {
            return Sign::Hidden;
        }
        match seat.and_then(|seat| seat.pause) {
            Some(Pause::OperatorsOnly) => Sign::Hidden,
            Some(Pause::Closed | Pause::Outage(_) | Pause::Away | Pause::Sneaking) => Sign::Paused,
            _ if seat.is_some_and(|seat| seat.memory.is_full()) => Sign::Full,
            _ => Sign::On,
        }
    }

    /// Why the first working magnet within reach of `loot` leaves it lying.
    pub fn explain(&mut self, cx: Context, loot: &Loot) -> Option<Reason> {
        let seat = self.seats.iter_mut().find(|seat| seat.reaches(loot))?;
        Some(why::reason(
            cx,
            seat,
            loot,
            self.pass.first_pick.holds(cx, loot),
        ))
    }
}
