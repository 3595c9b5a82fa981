//! The magnets that a pass has left with work wait in one line, and only as many look as the budget has attempts for.
//!
//! That keeps their shares equal whichever ticks they are due on, and a tick's cost flat however many there are.

use super::seat::Seat;
use crate::context::Context;

/// The last turn and the seat of each magnet that waits.
#[derive(Default)]
pub struct Line(Vec<(u64, usize)>);

impl Line {
    /// Lets those look that have waited longest.
    pub fn call_up(&mut self, cx: Context, seats: &mut [Seat]) {
        let waiting = (seats.iter().enumerate())
            .filter(|(_, seat)| seat.is_waiting && seat.pause.is_none())
            .map(|(index, seat)| (seat.last_own_turn, index));
        self.0.clear();
        self.0.reserve(seats.len());
        self.0.extend(waiting);
        let places = cx.settings.max_pickups_per_tick as usize;
        if self.0.len() > places {
            self.0.select_nth_unstable(places);
        }
        for &(_, index) in self.0.iter().take(places) {
            seats[index].is_called = true;
        }
    }
}
