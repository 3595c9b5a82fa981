//! Gather: the talk with the game that takes a sweep from its request to its last move.

mod agenda;
mod answers;
mod crowd;
mod follow;
mod free_spots;
mod hand_out;
mod hand_over;
mod home;
mod layout;
mod phase;
mod pile;
mod placed;
mod request;
mod selection;
mod site;
mod spread;
mod steps;
mod summary;
mod survey;
mod sweep;
mod tally;

use agenda::Agenda;
pub use agenda::Event;
use hand_out::HandOut;
use phase::Phase;
use placed::Placed;
use request::Request;
pub use selection::Left;
use site::KeptGround;
use tally::Tally;

use crate::base::budget::Budget;
use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::magnet::Magnets;
use crate::text::catalogue::english;
use crate::{Error, Loot, Player, PlayerId, Point, Profile, Task};

#[derive(Default)]
pub struct Gather {
    agenda: Agenda,
    running: Option<(Request, Phase)>,
    /// Why the game could not answer the last question.
    failure: Option<String>,
    placed: Placed,
    hand_out: HandOut,
    budget: Budget,
    /// Whether the game has been told to stop reading until the next tick.
    is_reading: bool,
    /// The ground of the last ring, which late drops use again.
    kept_ground: Option<KeptGround>,
    /// When the game was last asked for its players.
    listed_at: Option<u64>,
    /// Whether a magnet has met a ring's drop since then, which is to be shared only while there is company.
    has_met_ring: bool,
    /// The running sweep's.
    tally: Tally,
    /// What the last sweep left behind.
    pub left: Vec<Left>,
}

/// Players walk on during a sweep, so a list of them serves only this long.
const ROSTER_KEEPS_MS: u64 = 250;

impl Gather {
    pub fn begin_tick(&mut self, profile: &Profile) {
        self.budget.renew(
            profile.moves_per_tick,
            profile.most_moves_per_tick,
            profile.slowness(),
        );
    }

    pub fn on_event(&mut self, cx: Context, event: Event, teleporter: Point) -> Result<(), Error> {
        self.agenda.on_event(cx, event, teleporter)?;
        if event == Event::Leaving && cx.settings.gather.on_exit && self.agenda.leave(cx.now) {
            (self.running, self.is_reading) = (None, false);
            self.hand_out = HandOut::new(cx.now);
        }
        Ok(())
    }

    pub fn on_command(
        &mut self,
        cx: Context,
        caller: Player,
        reach: Option<f64>,
        outbox: &mut Outbox,
    ) {
        if let Err(refusal) = self.agenda.on_command(cx, caller, reach) {
            outbox.tell(caller.id, refusal);
        }
    }

    pub fn on_request(
        &mut self,
        cx: Context,
        centre: Point,
        player: PlayerId,
    ) -> Result<(), Error> {
        if let Some(feature) = cx.server.outages.stopping_gather(cx.settings, true) {
            return Err(Error::Off(english(&cx.server.outages.line(feature))));
        }
        self.agenda.on_request(cx, centre, player)
    }

    /// Takes one step, which may or may not be a task for the game. A question left unanswered is answered "none".
    pub fn advance(
        &mut self,
        cx: Context,
        magnets: &mut Magnets,
        outbox: &mut Outbox,
    ) -> Option<Task> {
        match self.budget.is_spent() {
            true if self.running.is_none() && self.agenda.is_empty(cx) => Some(Task::Idle),
            true => Some(Task::Wait),
            false if std::mem::take(&mut self.is_reading) => Some(Task::ReadOn),
            false if self.needs_players(cx) => Some(self.ask_for_players(cx)),
            false => self.step(cx, magnets, outbox),
        }
    }

    fn needs_players(&self, cx: Context) -> bool {
        let is_acting =
            (self.running.as_ref()).map_or(self.has_met_ring, |(_, phase)| phase.is_between_acts());
        is_acting
            && self
                .listed_at
                .is_none_or(|at| cx.now >= at + ROSTER_KEEPS_MS)
    }

    fn ask_for_players(&mut self, cx: Context) -> Task {
        (self.listed_at, self.has_met_ring) = (Some(cx.now), false);
        Task::ListPlayers
    }

    /// The drop as magnets are to see it.
    #[inline]
    pub fn marked(&mut self, cx: Context, loot: Loot) -> Loot {
        if !cx.settings.gather.share_ring || !self.placed.has(&loot) {
            return loot;
        }
        self.has_met_ring = true;
        // Somebody may have joined since a list that has grown old.
        let is_stale = self.listed_at.is_none_or(|at| {
            cx.now > at + 2 * ROSTER_KEEPS_MS + u64::from(cx.settings.interval_ms)
        });
        Loot {
            is_shared: cx.shares_ring() || is_stale,
            ..loot
        }
    }
}
