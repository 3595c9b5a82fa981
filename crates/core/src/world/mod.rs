//! One world: the calls that a mod makes for it.

mod act;
mod clock;
mod inspection;
mod progress;

use clock::Clock;
use progress::Progress;

use crate::commands::{self, Action, Waiting};
use crate::context::Context;
use crate::context::exclusions::Exclusions;
use crate::context::outbox::Outbox;
use crate::context::roster::Roster;
use crate::gather::Gather;
use crate::magnet::Magnets;
use crate::server::Store;
use crate::stored::zones::ZoneKey;
use crate::text::message::{one_line, say};
use crate::text::search::Search;
use crate::{
    Area, Attempt, Error, Event, Ground, Loot, Player, PlayerId, Point, Server, SettingsSource,
    Sign, Task, Usage, Work, limits,
};

/// One world's magnets, sweeps and messages.
///
/// Begin each of the game's ticks with [`tick`](Self::tick).
///
/// A **magnet pass** takes one tick, and is needed only while somebody's magnet is on:
///
/// 1. [`look_ups`](Self::look_ups) says which boxes to search. If there are none, the pass is over.
/// 2. [`offer`](Self::offer) takes what was found.
/// 3. [`next_attempt`](Self::next_attempt) and [`report_attempt`](Self::report_attempt) alternate, until there is no attempt.
///
/// **Everything else** comes out of [`poll`](Self::poll). Call it until it says [`Task::Idle`] or [`Task::Wait`]:
/// after a pass, a command, an event or a sweep, and on the tick after a `Wait`.
pub struct World {
    name: String,
    clock: Clock,
    exclusions: Exclusions,
    roster: Roster,
    outbox: Outbox,
    magnets: Magnets,
    gather: Gather,
    commands: Waiting,
    reloaders: Vec<PlayerId>,
    progress: Progress,
}

impl World {
    /// `name` is what no-magnet zones refer to.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            clock: Clock::default(),
            exclusions: Exclusions::default(),
            roster: Roster::default(),
            outbox: Outbox::default(),
            magnets: Magnets::default(),
            gather: Gather::default(),
            commands: Waiting::default(),
            reloaders: Vec::new(),
            progress: Progress::default(),
        }
    }

    /// Begins a tick, which gives sweeps and commands a new budget. `now_ms` may come from any clock. If it jumps back, no time passes.
    pub fn tick(&mut self, server: &Server, now_ms: u64) {
        self.clock.advance(now_ms);
        self.commands.begin_tick();
        self.gather.begin_tick(&server.profile);
    }

    /// What no-magnet zones refer to.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A pickup that was confirmed and never reported may have got halfway, just as one that failed.
    fn begin_act(&mut self) {
        if let Progress::Pulling(loot) = std::mem::take(&mut self.progress) {
            self.exclusions.set_aside(&loot);
        }
    }

    fn parts<'a>(
        &'a mut self,
        server: &'a Server,
    ) -> (Context<'a>, &'a mut Magnets, &'a mut Gather, &'a mut Outbox) {
        let settings = &*server.settings;
        for warning in self.exclusions.update(server, &self.name) {
            self.outbox.warn(&warning);
        }
        let cx = Context {
            server,
            settings,
            exclusions: &self.exclusions,
            roster: &self.roster,
            now: self.clock.now,
        };
        (cx, &mut self.magnets, &mut self.gather, &mut self.outbox)
    }

    /// Takes a typed line, such as `/magnet radius 3`, and says whether it is one of Lootstone's commands.
    ///
    /// The console calls as [`PlayerId::NOBODY`]. The replies come from [`poll`](Self::poll).
    /// Once a tick has searched its share of the game's items, a line waits, and comes back as [`Task::Command`].
    pub fn command(&mut self, server: &mut Server, caller: Player, line: &str) -> bool {
        server.note_world(&self.name);
        if commands::recognise(line).is_none() {
            return false;
        }
        let languages = [&server.settings.language, server.language(caller.id)];
        let search = Search::in_english_and(&server.items, languages);
        let action = match self.commands.admit(caller.id, line) {
            Ok(true) => commands::decide(server, &self.name, caller, line, &search),
            Ok(false) => None,
            Err(refusal) => Some(refusal.into()),
        };
        self.commands
            .count_work(search.work() * server.profile.slowness());
        action
            .into_iter()
            .for_each(|action| self.carry_out(server, caller, action));
        true
    }

    fn carry_out(&mut self, server: &mut Server, caller: Player, action: Action) {
        match action {
            Action::Reply(lines) => lines
                .into_iter()
                .for_each(|line| self.outbox.tell(caller.id, line)),
            Action::Choose(choices, lines) => {
                server.choose(caller.id, choices);
                lines
                    .into_iter()
                    .for_each(|line| self.outbox.tell(caller.id, line));
            }
            Action::ChangeZone(name, zone, line) => {
                server.change_zone(ZoneKey::Zone(name.to_lowercase()), zone);
                self.outbox.log(&line);
                self.outbox.tell(caller.id, line);
            }
            Action::ShowScreen => self.outbox.push(Task::ShowScreen(caller.id)),
            Action::SelfTest(line, word) => {
                self.outbox.tell(caller.id, line);
                self.outbox.push(Task::SelfTest(caller.id, word));
            }
            Action::Why => self.magnets.ask_why(caller.id),
            Action::Reload => {
                if !self.reloaders.contains(&caller.id) {
                    self.reloaders.push(caller.id);
                }
                self.outbox.push(Task::ReadSettings);
            }
            Action::Gather(reach) => {
                let (cx, _, gather, outbox) = self.parts(server);
                gather.on_command(cx, caller, reach, outbox);
            }
        }
    }

    /// Answers [`Task::ReadSettings`], or applies new settings unasked. If they can't be read, the running ones stay.
    pub fn give_settings(&mut self, server: &mut Server, source: SettingsSource) {
        let taken = server.replace_settings(source);
        let is_reloaded = taken.is_ok() && server.guards.is_read(Store::Settings);
        for warning in taken.unwrap_or_else(|warning| vec![warning]) {
            self.warn(&warning);
        }
        let reply = match server.profile.restart_advice() {
            Some(advice) if is_reloaded => Some(say("reloaded.without-file").then(advice)),
            advice => advice.or(is_reloaded.then(|| say("reloaded"))),
        };
        for operator in self.reloaders.drain(..) {
            (reply.iter()).for_each(|line| self.outbox.tell(operator, line.clone()));
        }
    }

    /// Logs a warning, and tells whoever is reloading. It names keys and lines of a file, so it stays in English.
    pub fn warn(&mut self, warning: &str) {
        self.outbox.warn(warning);
        for &operator in &self.reloaders {
            self.outbox.push(Task::Tell(operator, one_line(warning)));
        }
    }

    /// Tells a player who has just joined what they need to know. The lines come from [`poll`](Self::poll).
    pub fn greet(&mut self, server: &Server, player: Player) {
        for line in commands::greeting(server, player) {
            self.outbox.tell(player.id, line);
        }
    }

    /// Starts a magnet pass, and returns the boxes in which to look for drops. Players who stand together share one.
    ///
    /// `players` are all those in this world whose magnet is on, the dead and the spectating too.
    pub fn look_ups(
        &mut self,
        server: &Server,
        players: impl IntoIterator<Item = Player>,
    ) -> Result<&[Area], Error> {
        self.begin_act();
        let (cx, magnets, _, outbox) = self.parts(server);
        magnets.begin(cx, players, outbox)?;
        Ok(&self.magnets.look_ups.areas)
    }

    /// Takes all that the look-ups found, in one batch. Repeats, and drops outside the boxes, do no harm.
    pub fn offer(
        &mut self,
        server: &Server,
        drops: impl IntoIterator<Item = Loot>,
    ) -> Result<(), Error> {
        let (cx, magnets, gather, _) = self.parts(server);
        magnets.offer(cx, drops.into_iter().map(|loot| gather.marked(cx, loot)))
    }

    /// The next pickup to try. If the last one was not reported, its drop is left alone until the next pass, or for good after
    /// [`Verdict::Act`](crate::Verdict::Act).
    pub fn next_attempt(&mut self, server: &Server) -> Option<Attempt> {
        self.begin_act();
        let (cx, magnets, _, outbox) = self.parts(server);
        magnets.next_attempt(cx, outbox)
    }

    /// The next thing for the game to do.
    pub fn poll(&mut self, server: &Server) -> Task {
        self.begin_act();
        let (.., outbox) = self.parts(server);
        if let Some(task) = outbox.pop(server).or_else(|| self.commands.call_up()) {
            return task;
        }
        let has_commands = !self.commands.is_empty();
        let (cx, magnets, gather, outbox) = self.parts(server);
        loop {
            match outbox
                .pop(server)
                .or_else(|| gather.advance(cx, magnets, outbox))
            {
                Some(Task::Idle) if has_commands => return Task::Wait,
                Some(task) => return task,
                None => {}
            }
        }
    }

    /// The commands and their verbs, for the game to register and to complete.
    pub fn usages(server: &Server) -> Vec<Usage> {
        commands::usages(server)
    }

    /// What this player's icon shows, as of the last magnet pass.
    pub fn sign(&mut self, server: &Server, player: PlayerId) -> Sign {
        let (cx, magnets, ..) = self.parts(server);
        magnets.sign(cx, player)
    }

    /// Tells of something that may trigger the stage's one sweep, round its teleporter or what stands for one.
    pub fn event(&mut self, server: &Server, event: Event, teleporter: Point) -> Result<(), Error> {
        let (cx, _, gather, _) = self.parts(server);
        gather.on_event(cx, event, teleporter)
    }

    /// Cancels every sweep, and arms the trigger for a new stage.
    pub fn next_stage(&mut self) {
        self.gather = Gather::default();
    }

    /// Queues a sweep round `centre`, as `/gather` does, on behalf of a player or [`PlayerId::NOBODY`].
    pub fn sweep(&mut self, server: &Server, centre: Point, player: PlayerId) -> Result<(), Error> {
        let (cx, _, gather, _) = self.parts(server);
        gather.on_request(cx, centre, player)
    }

    /// Answers [`Task::ListPlayers`]. The dead and the spectating count too.
    pub fn give_players(&mut self, players: impl IntoIterator<Item = Player>) -> Result<(), Error> {
        let players = Vec::from_iter(players.into_iter().take(limits::MAGNETS.most + 1));
        limits::MAGNETS.check(players.len())?;
        self.roster = Roster(players);
        Ok(())
    }

    /// Answers [`Task::FindDrops`]. Include what must not move, so that no drop lands beside it.
    pub fn give_drops(
        &mut self,
        server: &Server,
        drops: impl IntoIterator<Item = Loot>,
    ) -> Result<(), Error> {
        let (cx, _, gather, _) = self.parts(server);
        gather.give_drops(cx, drops)
    }

    /// Answers [`Task::ReadGround`]. With no answer, there is no ground, and the sweep is skipped.
    pub fn give_ground(&mut self, ground: Ground) -> Result<(), Error> {
        self.gather.give_ground(ground)
    }

    /// Counts what the game has just read for [`Task::FindDrops`] or [`Task::ReadGround`], and says whether to read on.
    ///
    /// If it says no, the question stays open, and [`Task::ReadOn`] comes on the next tick. A game that answers at once need not call it.
    pub fn count_work(&mut self, work: Work, count: usize) -> Result<bool, Error> {
        self.gather.count_work(work, count)
    }

    /// Says why the game can't answer [`Task::FindDrops`] or [`Task::ReadGround`], so that chat names the cause.
    pub fn fail_task(&mut self, cause: &str) -> Result<(), Error> {
        self.gather.note_failure(cause)
    }
}
