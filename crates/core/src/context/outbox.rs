//! The tasks that wait for the next poll.

use std::collections::VecDeque;

use crate::text::catalogue::english;
use crate::text::message::{Message, one_line};
use crate::{PlayerId, Server, Task, limits};

#[derive(Default)]
pub struct Outbox(VecDeque<Waiting>);

enum Waiting {
    Task(Task),
    Tell(PlayerId, Message),
}

impl Outbox {
    /// A game that never polls must not fill the memory, but everyone can be told.
    const CAPACITY: usize = limits::MAGNETS.most + 4096;

    fn add(&mut self, waiting: Waiting) {
        if self.0.len() == Self::CAPACITY {
            self.0.pop_front();
        }
        self.0.push_back(waiting);
    }

    pub fn push(&mut self, task: Task) {
        self.add(Waiting::Task(task));
    }

    pub fn tell(&mut self, player: PlayerId, message: Message) {
        self.add(Waiting::Tell(player, message));
    }

    pub fn log(&mut self, message: &Message) {
        self.push(Task::Log(english(message)));
    }

    pub fn warn(&mut self, text: &str) {
        self.push(Task::Warn(one_line(text)));
    }

    pub fn pop(&mut self, server: &Server) -> Option<Task> {
        Some(match self.0.pop_front()? {
            Waiting::Task(task) => task,
            Waiting::Tell(player, message) => Task::Tell(player, server.words(&message, player)),
        })
    }
}
