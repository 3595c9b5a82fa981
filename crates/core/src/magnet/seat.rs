//! One player's magnet in one world.

use super::memory::Memory;
use super::pause::{Pause, pause};
use super::throws::Throws;
use super::wishes::Wishes;
use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::server::Account;
use crate::text::reason::Reason;
use crate::{Area, Loot, Player, PlayerId, Point, Task};

#[derive(Default)]
pub struct Seat {
    pub id: PlayerId,
    pub pos: Point,
    pub radius: f64,
    pub reach: Area,
    pub wishes: Wishes,
    pub pause: Option<Pause>,
    pub asks_why: bool,
    /// The last pass in which the game listed this player.
    pub round: u64,
    pub interval_ms: u32,
    pub due_at: u64,
    /// Whether this pass has their own look-up, and so all that is in their reach.
    pub has_looked: bool,
    /// The number of their latest attempt in such a pass, among all of this world's.
    pub last_own_turn: u64,
    /// Their place in this pass's line: lower goes first.
    pub last_turn: u64,
    /// Whether their last look left them with work, so that their next one waits until they are called.
    pub is_waiting: bool,
    pub is_called: bool,
    pub memory: Memory,
    pub throws: Throws,
}

impl Seat {
    pub fn new(id: PlayerId, throws: Throws) -> Self {
        Self {
            id,
            throws,
            ..Self::default()
        }
    }

    pub fn update(&mut self, cx: Context, account: &Account, player: Player) {
        let choices = &account.choices;
        self.pos = player.pos;
        self.has_looked = false;
        self.pause = pause(cx.server, choices, player);
        self.radius = choices.reach(cx.settings, player);
        self.reach = Area::cube(player.pos, self.radius);
        // A player without a body has no position that could be trusted.
        if player.has_body() {
            self.throws.follow(self.reach);
        }
        if self.wishes.update(cx, account) {
            self.memory = Memory::default();
        }
    }

    /// The box to search, if it is time.
    pub fn look_up(&mut self, cx: Context) -> Option<Area> {
        let late = cx.now.checked_sub(self.due_at);
        let is_due = late.is_some() && !self.is_waiting;
        if !std::mem::take(&mut self.is_called) && !is_due && !self.asks_why {
            return None;
        }
        // Keeping the beat holds the rate, and the spread between players, whatever the tick's length.
        let interval = u64::from(self.interval_ms);
        self.due_at += late.map_or(0, |late| (late / interval + 1) * interval);
        self.memory.look(cx);
        self.is_waiting = false;
        self.has_looked = true;
        Some(self.reach)
    }

    pub fn watch_inventory(&mut self, cx: Context, outbox: &mut Outbox) {
        if self.memory.take_watch(cx) {
            outbox.push(Task::ReadInventory(self.id));
        }
    }

    #[inline]
    pub fn reaches(&self, loot: &Loot) -> bool {
        self.pause.is_none() && self.reach.contains(loot.pos)
    }

    /// Why this magnet may not take the drop, though another might.
    pub fn barred(&mut self, cx: Context, loot: &Loot) -> Option<Reason> {
        match self.wishes.barred(cx, self.id, loot) {
            None | Some(Reason::OwnThrow) if self.leaves_throw(cx, loot) => {
                Some(Reason::ThrownAway)
            }
            reason => reason,
        }
    }

    pub fn leaves_throw(&self, cx: Context, loot: &Loot) -> bool {
        loot.thrown.is_some_and(|throw| throw.player == self.id)
            && cx.settings.throws_stay
            && self.reach.contains(loot.pos)
            && !self.throws.is_released(loot)
    }
}
