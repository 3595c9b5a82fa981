//! When to tell a player that their inventory is full.

const QUIET_MS: u64 = 60_000;

#[derive(Default)]
pub struct Fullness {
    told_at: Option<u64>,
    has_had_room: bool,
}

impl Fullness {
    /// Whether to tell them.
    pub fn note_no_room(&mut self, now: u64) -> bool {
        let is_news = (self.told_at).is_none_or(|at| self.has_had_room && now >= at + QUIET_MS);
        if is_news {
            (self.told_at, self.has_had_room) = (Some(now), false);
        }
        is_news
    }

    pub fn note_room(&mut self) {
        self.has_had_room = true;
    }
}
