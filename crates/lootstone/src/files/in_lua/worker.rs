//! Saves during a poll.

use std::io;
use std::time::Duration;

use super::clock::Instant;

/// However large the file, saving takes only one part in so many of the game's time.
const REST_PER_SAVE: u32 = 20;

pub struct Worker {
    save: Box<dyn FnMut() -> bool + Send>,
    pace: Duration,
    next: Instant,
    is_saved: bool,
}

impl Worker {
    pub fn start(pace: Duration, save: impl FnMut() -> bool + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            save: Box::new(save),
            pace,
            next: Instant::now(),
            is_saved: true,
        })
    }

    pub fn ring(&mut self) {
        self.is_saved = false;
    }

    pub fn poll(&mut self) -> bool {
        if !self.is_saved && Instant::now() >= self.next {
            let began = Instant::now();
            // A save that traps is paced too.
            self.next = began + self.pace;
            self.is_saved = (self.save)();
            self.next = self.next.max(began + began.elapsed() * REST_PER_SAVE);
        }
        !self.is_saved
    }

    pub fn close(mut self) -> impl FnOnce(Instant) -> bool {
        (self.save)();
        |_| true
    }
}
