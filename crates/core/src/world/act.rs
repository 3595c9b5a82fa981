//! The order of the steps in one pickup or move, and what follows from its outcome.
//!
//! A veto is another mod's code, and may take or change the drop itself. So a game that has vetoes is told to act only on
//! a drop that it has read after them.

use super::World;
use super::progress::Progress;
use crate::context::journal;
use crate::{Error, Loot, Outcome, PlayerId, Server, Verdict};

impl World {
    fn verdict(&mut self, server: &Server, is_wanted: bool, acting: Progress) -> Verdict {
        let (progress, verdict) = match self.progress {
            _ if !is_wanted => (Progress::Proposed, Verdict::Leave),
            Progress::Proposed if server.profile.has_vetoes => (Progress::Checking, Verdict::Check),
            _ => (acting, Verdict::Act),
        };
        self.progress = progress;
        verdict
    }

    /// Judges the drop of the last attempt or [`Task::Pull`](crate::Task::Pull) again, as it is `now`. That is `None` if it is gone.
    pub fn confirm_attempt(
        &mut self,
        server: &Server,
        now: Option<Loot>,
    ) -> Result<Verdict, Error> {
        let Some(now) = now else {
            return self
                .report_attempt(server, Outcome::Gone)
                .map(|()| Verdict::Leave);
        };
        let (cx, magnets, gather, _) = self.parts(server);
        let is_wanted = match magnets.is_attempting() {
            true => magnets.confirm(cx, gather.marked(cx, now))?,
            false => gather.confirm_pull(cx, magnets, now)?,
        };
        Ok(self.verdict(server, is_wanted, Progress::Pulling(now)))
    }

    /// Says how the last attempt or [`Task::Pull`](crate::Task::Pull) went.
    pub fn report_attempt(&mut self, server: &Server, outcome: Outcome) -> Result<(), Error> {
        self.report_pickup(server, outcome, None)
    }

    /// Reports [`Outcome::Partly`] with the number of items that were taken, for the log.
    pub fn report_part(&mut self, server: &Server, taken: u32) -> Result<(), Error> {
        self.report_pickup(server, Outcome::Partly, Some(taken))
    }

    fn report_pickup(
        &mut self,
        server: &Server,
        outcome: Outcome,
        taken: Option<u32>,
    ) -> Result<(), Error> {
        // A game without vetoes is told to act at once, and may make its silent checks after that.
        let is_loud = matches!(self.progress, Progress::Pulling(_)) && !outcome.is_of_a_check();
        let (cx, magnets, gather, outbox) = self.parts(server);
        let (player, loot) = match magnets.is_attempting() {
            true => magnets.report(cx, outcome, is_loud, outbox)?,
            false => gather.report_pull(outcome)?,
        };
        let count = taken.unwrap_or(loot.count);
        match (outcome, taken) {
            (Outcome::Partly, None) => {
                journal::note_taken(cx, player, "pulled some of", &loot, count, outbox)
            }
            (Outcome::Done | Outcome::Partly, _) => {
                journal::note_taken(cx, player, "pulled", &loot, count, outbox)
            }
            (Outcome::Failed, _) => self.exclusions.set_aside(&loot),
            _ => {}
        }
        self.progress = Progress::Proposed;
        Ok(())
    }

    /// Answers [`Task::ReadInventory`](crate::Task::ReadInventory) with any number that changes when the inventory does, such as a hash.
    pub fn give_inventory(&mut self, server: &Server, player: PlayerId, inventory: u32) {
        let (cx, magnets, ..) = self.parts(server);
        magnets.note_inventory(cx, player, inventory);
    }

    /// Judges the drop of the last [`Task::Move`](crate::Task::Move) again, as it is `now`. That is `None` if it is gone.
    pub fn confirm_move(&mut self, server: &Server, now: Option<Loot>) -> Result<Verdict, Error> {
        let Some(now) = now else {
            return self
                .report_move(server, Outcome::Gone)
                .map(|()| Verdict::Leave);
        };
        let (cx, _, gather, _) = self.parts(server);
        let is_wanted = gather.confirm_move(cx, &now)?;
        Ok(self.verdict(server, is_wanted, Progress::Moving))
    }

    /// Says how the last [`Task::Move`](crate::Task::Move) went. Without a report, it failed.
    pub fn report_move(&mut self, server: &Server, outcome: Outcome) -> Result<(), Error> {
        let was_checking = matches!(self.progress, Progress::Checking);
        let (cx, _, gather, outbox) = self.parts(server);
        let (player, loot) = gather.report_move(outcome)?;
        match outcome {
            Outcome::Done => journal::note_taken(cx, player, "gathered", &loot, loot.count, outbox),
            Outcome::Failed if was_checking => self.exclusions.set_aside(&loot),
            _ => {}
        }
        self.progress = Progress::Proposed;
        Ok(())
    }
}
