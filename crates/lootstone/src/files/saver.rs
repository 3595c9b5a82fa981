//! Paces the writes of one kind of file, and tries again after a failure.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::files::disk::FileError;
use crate::files::log::Log;
use crate::files::system::{Instant, Mutex, Worker, lock};

/// The least time from one write to the next, or to the next try.
const PACE: Duration = Duration::from_secs(1);
/// A write that takes longer than this gets a warning.
const PATIENCE: Duration = Duration::from_secs(5);

/// Changes wait by their key, so the latest replaces the earlier ones and nothing piles up.
pub struct Saver<Key, Change> {
    name: &'static str,
    desk: Arc<Mutex<Desk<Key, Change>>>,
    log: Log,
    worker: Mutex<Option<Worker>>,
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
        let (own_desk, own_log) = (Arc::clone(&desk), log.clone());
        let worker = Worker::start(PACE, move || save(name, &own_desk, &own_log, &mut write));
        if let Err(error) = &worker {
            lock(&desk).fail(format!("{name}: no thread could be started: {error}"), log);
        }
        let worker = Mutex::new(worker.ok());
        Self {
            name,
            desk,
            log: log.clone(),
            worker,
        }
    }

    pub fn hand_in(&self, changes: BTreeMap<Key, Change>) {
        if let Some(worker) = lock(&self.worker).as_mut().filter(|_| !changes.is_empty()) {
            let mut desk = lock(&self.desk);
            desk.unsaved.extend(changes);
            desk.busy_since.get_or_insert_with(Instant::now);
            worker.ring();
        }
    }

    pub fn unsaved(&self) -> BTreeMap<Key, Change> {
        lock(&self.desk).unsaved.clone()
    }
}

impl<Key, Change> Saver<Key, Change> {
    /// Whether a write waits for a poll, or a line for the log may yet come.
    pub fn is_busy(&self) -> bool {
        if lock(&self.worker).as_mut().is_some_and(Worker::poll) {
            return true;
        }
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
        let end = lock(&self.worker).take().map(Worker::close);
        move |deadline| {
            let has_ended = end.is_none_or(|end| end(deadline));
            let mut desk = lock(&self.desk);
            desk.busy_since = None;
            has_ended && desk.unsaved.is_empty()
        }
    }
}

/// Returns whether nothing is left to save.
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
