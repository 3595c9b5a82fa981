//! A thread that writes one kind of file, so that no tick, no other file and no shutdown waits for a disk.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::files::disk::FileError;
use crate::files::log::Log;

/// The least time from one write to the next, or to the next try.
const PACE: Duration = Duration::from_secs(1);
/// A write that takes longer than this gets a warning.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes wait by their key, so the latest replaces the earlier ones and nothing piles up.
pub struct Saver<Key, Change> {
    name: &'static str,
    desk: Arc<Mutex<Desk<Key, Change>>>,
    log: Log,
    worker: Mutex<Option<Worker>>,
}

struct Worker {
    /// Dropping it asks for one last write.
    bell: SyncSender<()>,
    /// It is disconnected when the thread ends.
    end: Receiver<()>,
    thread: JoinHandle<()>,
}

struct Desk<Key, Change> {
    unsaved: BTreeMap<Key, Change>,
    /// Since when something has waited for its first try.
    busy_since: Option<Instant>,
    is_failing: bool,
}

impl<Key, Change> Desk<Key, Change> {
    /// A run of failures is logged once.
    fn fail(&mut self, problem: String, log: &Log) {
        if !std::mem::replace(&mut self.is_failing, true) {
            log.warn(&format!(
                "Can't save {problem}. The changes hold, and saving is retried."
            ));
        }
        self.busy_since = None;
    }
}

impl<Key: Ord + Clone + Send + 'static, Change: PartialEq + Clone + Send + 'static>
    Saver<Key, Change>
{
    pub fn start(
        name: &'static str,
        log: &Log,
        mut write: impl FnMut(&BTreeMap<Key, Change>) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        let desk = Arc::new(Mutex::new(Desk {
            unsaved: BTreeMap::new(),
            busy_since: None,
            is_failing: false,
        }));
        let ((bell, rings), (alive, end)) = (mpsc::sync_channel(1), mpsc::channel::<()>());
        let (own_desk, own_log) = (Arc::clone(&desk), log.clone());
        let thread = thread::Builder::new()
            .name("lootstone-saver".into())
            .spawn(move || {
                let _alive = alive;
                work(&rings, || save(name, &own_desk, &own_log, &mut write));
            });
        if let Err(error) = &thread {
            lock(&desk).fail(format!("{name}: no thread could be started: {error}"), log);
        }
        let worker = Mutex::new(thread.ok().map(|thread| Worker { bell, end, thread }));
        Self {
            name,
            desk,
            log: log.clone(),
            worker,
        }
    }

    pub fn hand_in(&self, changes: BTreeMap<Key, Change>) {
        if let Some(worker) = lock(&self.worker).as_ref().filter(|_| !changes.is_empty()) {
            let mut desk = lock(&self.desk);
            desk.unsaved.extend(changes);
            desk.busy_since.get_or_insert_with(Instant::now);
            // If the bell is full, it has rung already.
            worker.bell.try_send(()).ok();
        }
    }

    pub fn unsaved(&self) -> BTreeMap<Key, Change> {
        lock(&self.desk).unsaved.clone()
    }
}

impl<Key, Change> Saver<Key, Change> {
    /// Whether a line for the log may yet come.
    pub fn is_busy(&self) -> bool {
        let mut desk = lock(&self.desk);
        if desk
            .busy_since
            .is_some_and(|since| since.elapsed() > PATIENCE)
        {
            desk.fail(
                format!("{}: the disk does not answer", self.name),
                &self.log,
            );
        }
        desk.busy_since.is_some()
    }

    /// Asks for the last write at once. The result waits for it until a deadline, and says whether all was saved.
    pub fn close(&self) -> impl FnOnce(Instant) -> bool {
        let worker = lock(&self.worker)
            .take()
            .map(|Worker { end, thread, .. }| (end, thread));
        move |deadline| {
            // A game may unload the library next, so the thread is joined if it ends.
            let has_ended = worker.is_none_or(|(end, thread)| {
                let left = deadline.saturating_duration_since(Instant::now());
                end.recv_timeout(left) == Err(RecvTimeoutError::Disconnected)
                    && thread.join().is_ok()
            });
            let mut desk = lock(&self.desk);
            desk.busy_since = None;
            has_ended && desk.unsaved.is_empty()
        }
    }
}

/// `save` says whether nothing is left to save.
fn work(rings: &Receiver<()>, mut save: impl FnMut() -> bool) {
    let mut is_saved = true;
    'open: while !is_saved || rings.recv().is_ok() {
        is_saved = save();
        let next = Instant::now() + PACE;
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

fn save<Key: Ord + Clone, Change: PartialEq + Clone>(
    name: &str,
    desk: &Mutex<Desk<Key, Change>>,
    log: &Log,
    write: &mut impl FnMut(&BTreeMap<Key, Change>) -> Result<(), FileError>,
) -> bool {
    let changes = lock(desk).unsaved.clone();
    let written = if changes.is_empty() {
        Ok(())
    } else {
        write(&changes)
    };
    let mut desk = lock(desk);
    match written {
        Ok(()) => {
            desk.unsaved
                .retain(|key, change| changes.get(key) != Some(change));
            desk.busy_since = (!desk.unsaved.is_empty()).then(Instant::now);
            if std::mem::take(&mut desk.is_failing) {
                log.say(&format!("{name} is saved again."));
            }
        }
        Err(error) => desk.fail(error.to_string(), log),
    }
    desk.unsaved.is_empty()
}
