//! Paces the commands that search the game's items. Once a tick has searched enough, lines wait, and players take turns.

use std::collections::VecDeque;

use crate::text::message::{Message, say};
use crate::{PlayerId, Task, limits};

/// A command is never split, so the one that passes this many items ends a tick's searching.
const ITEMS_PER_TICK: usize = 20_000;
const LINES_PER_PLAYER: usize = 32;

#[derive(Default)]
pub struct Waiting {
    searched: usize,
    /// Whoever has waited longest is first. Each has a line at least.
    players: VecDeque<(PlayerId, VecDeque<String>)>,
    /// The player whose line the game has just been handed.
    called: Option<PlayerId>,
}

impl Waiting {
    pub fn begin_tick(&mut self) {
        self.searched = 0;
    }

    pub fn count_work(&mut self, items: usize) {
        self.searched += items;
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    /// Whether the line may run now. If not, it is kept, or else refused with this message.
    pub fn admit(&mut self, player: PlayerId, line: &str) -> Result<bool, Message> {
        let is_free = self.searched < ITEMS_PER_TICK && self.is_empty();
        // A line that is too long is refused at no cost.
        let is_too_long = limits::COMMAND_CHARS.check(line.chars().count()).is_err();
        if self.called.take() == Some(player) || is_free || is_too_long {
            return Ok(true);
        }
        match self.players.iter_mut().find(|(id, _)| *id == player) {
            Some((_, lines)) if lines.len() >= LINES_PER_PLAYER => return Err(say("command.busy")),
            Some((_, lines)) => lines.push_back(line.to_owned()),
            None => self.players.push_back((player, [line.to_owned()].into())),
        }
        Ok(false)
    }

    /// The next line for the game to give again, while this tick has room for one.
    pub fn call_up(&mut self) -> Option<Task> {
        self.called = None;
        let (player, mut lines) = self
            .players
            .pop_front_if(|_| self.searched < ITEMS_PER_TICK)?;
        let line = lines.pop_front()?;
        self.players
            .extend((!lines.is_empty()).then_some((player, lines)));
        self.called = Some(player);
        Some(Task::Command(player, line))
    }
}
