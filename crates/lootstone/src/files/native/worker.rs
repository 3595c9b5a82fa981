//! A thread that saves, so that no tick, no other file and no shutdown waits for a disk.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub struct Worker {
    /// Dropping it asks for one last write.
    bell: SyncSender<()>,
    /// It is disconnected when the thread ends.
    end: Receiver<()>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// `save` says whether nothing is left to save. `pace` is the least time from one call of it to the next.
    pub fn start(pace: Duration, save: impl FnMut() -> bool + Send + 'static) -> io::Result<Self> {
        let ((bell, rings), (alive, end)) = (mpsc::sync_channel(1), mpsc::channel::<()>());
        let thread = thread::Builder::new()
            .name("lootstone-saver".into())
            .spawn(move || {
                let _alive = alive;
                work(pace, &rings, save);
            })?;
        Ok(Self { bell, end, thread })
    }

    pub fn ring(&mut self) {
        // If the bell is full, it has rung already.
        self.bell.try_send(()).ok();
    }

    /// Whether it needs another poll to do its work.
    pub fn poll(&mut self) -> bool {
        false
    }

    /// Asks for the last write at once. The result waits for it until a deadline, and says whether it has ended.
    pub fn close(self) -> impl FnOnce(Instant) -> bool {
        let Self { end, thread, .. } = self;
        move |deadline| {
            let left = deadline.saturating_duration_since(Instant::now());
            // A game may unload the library next, so the thread is joined if it ends.
            end.recv_timeout(left) == Err(RecvTimeoutError::Disconnected) && thread.join().is_ok()
        }
    }
}

fn work(pace: Duration, rings: &Receiver<()>, mut save: impl FnMut() -> bool) {
    let mut is_saved = true;
    'open: while !is_saved || rings.recv().is_ok() {
        is_saved = save();
        let next = Instant::now() + pace;
        loop {
            match rings.recv_timeout(next.saturating_duration_since(Instant::now())) {
                Ok(()) => is_saved = false,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => break 'open,
            }
        }
    }
    save();
}
