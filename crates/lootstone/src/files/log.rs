//! The tasks about files that wait for a world's next poll.

use std::collections::VecDeque;
use std::sync::Arc;

use lootstone_core::Task;
use lootstone_core::one_line;

use crate::files::system::{Mutex, lock};

/// A game that never polls must not fill the memory.
const CAPACITY: usize = 1024;

/// A clone is the same log.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<Task>>>);

impl Log {
    pub fn add(&self, line: Task) {
        let mut lines = lock(&self.0);
        if lines.len() < CAPACITY {
            lines.push_back(line);
        }
    }

    pub fn say(&self, text: &str) {
        self.add(Task::Log(one_line(text)));
    }

    pub fn warn(&self, text: &str) {
        self.add(Task::Warn(one_line(text)));
    }

    pub fn next(&self) -> Option<Task> {
        lock(&self.0).pop_front()
    }
}
