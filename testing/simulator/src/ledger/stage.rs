//! Which sweeps one stage is owed, and that no others happen.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use lootstone_binding::*;

use super::ROUNDING;
use super::failures::Failures;
use super::hand_over::HandOver;
use super::holds::Holds;
use super::map::Map;
use super::rings::{Arrival, Arrivals, Followed};
use super::roster::Roster;
use super::summary::Summary;
use super::sweep::Sweep;
use super::work::Pace;
use crate::facts::{
    Drop, OUTAGE, Player, Point, cube_distance, distance, is_in, middle, player_name, plus,
};
use crate::settings::Settings;

const LANDING_WAIT_MS: u64 = 5000;
const LATE_DROPS_FOLLOW_FOR_MS: u64 = 300_000;
const LOOK_AGAIN_WITHIN_MS: u64 = 1000;
/// Planning may take a poll or two without a task.
const MOST_EMPTY_POLLS: u32 = 3;
/// Finding spots on these small grounds is worth no more than this many moves.
const PLANNING: u32 = 1000;
const MOST_WAITING: usize = 16;
const CLOSED: &str = "a file to mend";
const SKIPPED: &str = "Skipped a sweep";

#[derive(Clone, Copy)]
pub struct Request {
    pub centre: Point,
    /// `None` for the whole stage.
    pub reach: Option<f64>,
    pub player: Option<usize>,
    /// Whoever typed it, or typed the sweep that it follows, as they were then.
    pub caller: Option<Player>,
    pub is_typed: bool,
    /// Whether it is the stage's own sweep, or follows that.
    pub is_stages: bool,
    /// Whether the cooldown holds for it.
    pub is_rationed: bool,
}

#[derive(Default)]
enum Trigger {
    #[default]
    Armed,
    Pulled {
        at: u64,
        teleporter: Point,
    },
    Spent,
}

/// Where and when a sweep sorts its drops.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: usize,
    pub now: u64,
    pub map: &'a Map,
    pub holds: &'a Holds,
}

/// A look for drops that is not answered yet.
#[derive(Clone, Copy)]
pub struct Question {
    pub request: Request,
    area: LootstoneArea,
    is_stages_own: bool,
}

/// A sweep that the game's silence has ended, until the log says so.
struct Skip {
    /// What the mod gave as the cause.
    cause: Option<&'static str>,
    is_chat_owed: bool,
}

/// What a sweep did, and who has yet to be told.
struct News {
    summary: Summary,
    /// `None` if only its caller is told, who needs no name.
    announced: Option<Request>,
    readers: Vec<usize>,
}

#[derive(Default)]
pub struct Stage {
    trigger: Trigger,
    pub requests: VecDeque<Request>,
    /// When each player's last rationed sweep began.
    last_sweeps: BTreeMap<Option<usize>, u64>,
    question: Option<Question>,
    /// The game was told to stop reading, and waits to be told to go on.
    pub is_reading: bool,
    arrivals: Arrivals,
    followed: Option<Followed>,
    /// The running sweep's ring, which late drops follow only once a drop has come to it.
    empty_ring: Option<Followed>,
    pub hand_over: Option<HandOver>,
    sweep: Option<Sweep>,
    is_late: bool,
    skip: Option<Skip>,
    /// What the caller of a skipped sweep has yet to be told.
    untold: Option<&'static str>,
    /// The last sweep's result. `None` if it was skipped.
    news: Option<News>,
    looked_at: u64,
    paused_at: u64,
    empty_polls: u32,
}

impl Request {
    fn is_served_by(&self, area: &LootstoneArea) -> bool {
        let is_whole_stage = is_in(area, [1e9; 3]);
        self.reach.map_or(is_whole_stage, |reach| {
            distance(middle(area), self.centre) < ROUNDING
                && is_in(area, plus(self.centre, [reach; 3]))
        })
    }

    /// The log and the announcement name whoever typed the command, and nobody else.
    fn check_caller(&self, text: &str) -> Result<()> {
        let caller = self.player.filter(|_| self.is_typed);
        let start = caller.map_or("Gathered".into(), |it| player_name(it) + "'s /gather");
        ensure!(
            text.starts_with(&start),
            "{text:?} does not start with {start:?}"
        );
        Ok(())
    }

    fn check_logged(&self, text: &str) -> Result<()> {
        let caller = self.player.map_or("The server".into(), player_name);
        let act = if self.is_typed { "/gather" } else { "sweep" };
        let [x, y, z] = self.centre;
        let start = format!("{caller}'s {act} at ({x:.1}, {y:.1}, {z:.1}): ");
        ensure!(
            text.starts_with(&start),
            "{text:?} does not start with {start:?}"
        );
        Ok(())
    }

    /// Whether it is an operator's or nobody's.
    pub fn is_privileged(&self, roster: &Roster) -> bool {
        let player = self.caller.as_ref().or(roster.find(self.player));
        self.player.is_none() || player.is_some_and(|player| player.is_operator)
    }

    pub fn covers(&self, drop: &Drop) -> bool {
        (self.reach).is_none_or(|reach| cube_distance(self.centre, drop.pos) <= reach + 1e-6)
    }
}

impl Stage {
    pub fn event(&mut self, now: u64, settings: &Settings, event: u32, teleporter: Point) {
        let name = if event == LOOTSTONE_EVENT_BOSS_DEFEATED {
            "BossDefeated"
        } else {
            "TeleporterCharged"
        };
        if matches!(self.trigger, Trigger::Armed) && [name, "Either"].contains(&settings.trigger) {
            self.trigger = Trigger::Pulled {
                at: now,
                teleporter,
            };
        }
    }

    /// A player has one waiting sweep at most.
    pub fn typed(&mut self, request: Request) {
        let is_theirs = |other: &Request| other.is_typed && other.player == request.player;
        if self.requests.len() < MOST_WAITING && !self.requests.iter().any(is_theirs) {
            self.requests.push_back(request);
        }
    }

    fn is_too_soon(&self, now: u64, settings: &Settings, request: &Request) -> bool {
        let last = self.last_sweeps.get(&request.player);
        request.is_rationed && last.is_some_and(|last| now < last + settings.cooldown_ms)
    }

    /// The player is told to wait for their cooldown.
    pub fn refused(&mut self, now: u64, settings: &Settings, player: Option<usize>) -> Result<()> {
        let index = (self.requests.iter()).position(|request| {
            request.player == player && self.is_too_soon(now, settings, request)
        });
        self.requests
            .remove(index.context("a player who has no cooldown is told to wait")?);
        Ok(())
    }

    pub fn settings_changed(&mut self, settings: &Rc<Settings>) {
        (self.sweep.iter_mut()).for_each(|sweep| sweep.settings_changed(settings));
        (self.followed.iter_mut().chain(&mut self.empty_ring))
            .for_each(|ring| ring.is_certain = false);
    }

    fn is_sweeping(&self) -> bool {
        self.skip.is_some()
            || self.hand_over.is_some()
            || (!self.is_late && self.sweep.as_ref().is_some_and(Sweep::must_speak))
    }

    pub fn owes_a_sweep(&self) -> bool {
        self.is_sweeping()
            || (self.question.is_some() && !self.is_late)
            || !self.requests.is_empty()
            || matches!(self.trigger, Trigger::Pulled { .. })
    }

    /// The stage's own sweep once its delay is over.
    fn due(&self, now: u64, settings: &Settings) -> Option<Request> {
        let Trigger::Pulled {
            at,
            teleporter: centre,
        } = self.trigger
        else {
            return None;
        };
        (now >= at + settings.delay_ms).then_some(Request {
            centre,
            reach: None,
            player: None,
            caller: None,
            is_stages: true,
            is_typed: false,
            is_rationed: false,
        })
    }

    /// Finds the sweep that a look for drops belongs to. True if it is a new one, and not one for late drops.
    pub fn asked(
        &mut self,
        now: u64,
        settings: &Settings,
        map: &Map,
        area: &LootstoneArea,
    ) -> Result<bool> {
        ensure!(!self.is_sweeping(), "a sweep ended without a word");
        self.sweep
            .take()
            .map(|sweep| sweep.ended(map))
            .transpose()?;
        let due = (self.due(now, settings)).filter(|request| request.is_served_by(area));
        let request =
            due.or_else(|| (self.requests).pop_front_if(|request| request.is_served_by(area)));
        if let Some(request) = request.filter(|request| request.is_rationed) {
            ensure!(
                !self.is_too_soon(now, settings, &request),
                "a player's sweep begins within their cooldown"
            );
            self.last_sweeps.insert(request.player, now);
        }
        self.is_late = request.is_none();
        let followed = (self.followed.as_ref())
            .filter(|followed| settings.late_drops && followed.request.is_served_by(area));
        let late = followed.map(|followed| Request {
            is_typed: false,
            ..followed.request
        });
        let Some(request) = request.or(late) else {
            bail!("nothing calls for a sweep of {area:?} now");
        };
        self.question = Some(Question {
            request,
            area: *area,
            is_stages_own: due.is_some(),
        });
        Ok(!self.is_late)
    }

    /// The sweep that is being read for or carried out.
    pub fn request(&self) -> Option<Request> {
        let question = (self.question).or(self.hand_over.as_ref().map(|it| it.question));
        (question.map(|it| it.request)).or(self.sweep.as_ref().map(|it| it.request))
    }

    pub fn players_changed(&mut self, roster: &Roster) {
        (self.sweep.iter_mut()).for_each(|sweep| sweep.players_changed(roster));
    }

    pub fn failures_changed(&mut self, failures: &Failures) {
        (self.sweep.iter_mut()).for_each(|sweep| sweep.failures_changed(failures));
    }

    pub fn answered(
        &mut self,
        scene: Scene,
        settings: &Rc<Settings>,
        hands_over: bool,
        answer: Option<&[Drop]>,
    ) -> Result<()> {
        let question = self.question.take().context("no drops were asked for")?;
        let (request, now) = (question.request, scene.now);
        self.looked_at = now;
        if question.is_stages_own
            && let Trigger::Pulled { at, .. } = self.trigger
        {
            let range = settings.landing_range.map_or(f64::INFINITY, f64::from);
            let is_landing = |drop: &Drop| {
                drop.flags & LOOTSTONE_DROP_LANDING != 0
                    && distance(drop.pos, request.centre) <= range
            };
            if now < at + settings.delay_ms + LANDING_WAIT_MS
                && answer.unwrap_or_default().iter().any(is_landing)
            {
                return Ok(());
            }
            self.trigger = Trigger::Spent;
        }
        let Some(drops) = answer else {
            self.skipped(request);
            return Ok(());
        };
        if hands_over {
            self.hand_over = Some(HandOver::new(question, drops));
        } else {
            self.begin(scene, question, std::slice::from_ref(settings), drops);
        }
        Ok(())
    }

    /// The core has sorted the drops under one of these `settings`.
    fn begin(
        &mut self,
        scene: Scene,
        question: Question,
        settings: &[Rc<Settings>],
        drops: &[Drop],
    ) {
        let (Scene { now, map, .. }, request) = (scene, question.request);
        let followed = self.followed.as_mut().filter(|_| self.is_late);
        self.arrivals.looked(&question.area, drops);
        let sorted = |settings: &Rc<Settings>| {
            let on_ring = (self.arrivals).on_ring(drops, request.centre, settings.spacing);
            Sweep::new(scene, request, settings, drops, on_ring, |drop| {
                (followed.as_ref()).is_none_or(|followed| followed.is_late(now, drop))
            })
        };
        let mut sweep = sorted(&settings[0]);
        (settings[1..].iter()).for_each(|later| sweep.or_as(sorted(later)));
        let is_certain = settings.len() == 1 && settings[0].late_drops;
        self.empty_ring = (!self.is_late).then(|| Followed::new(request, now, is_certain, drops));
        if let Some(followed) = followed {
            followed.saw(now, drops, &sweep.over_cap());
        }
        if request.is_stages {
            sweep.leave_those_at_home(map);
        }
        // Late rewards follow the stage's sweep even if it moves nothing.
        if question.is_stages_own {
            self.followed = self.empty_ring.take();
        }
        self.sweep = Some(sweep);
    }

    /// Goes on to the rest of the sweep, if this task shows that the hand-over is at its end.
    pub fn end_hand_over(&mut self, scene: Scene, task: &Task) -> Result<()> {
        let is_over = match task.kind {
            LOOTSTONE_TASK_READ_GROUND | LOOTSTONE_TASK_MOVE => true,
            LOOTSTONE_TASK_LOG => task.text.contains(SKIPPED) || task.text.contains("Gathered"),
            LOOTSTONE_TASK_TELL => task.text.contains("nothing to gather"),
            _ => false,
        };
        if let Some(mut done) = self.hand_over.take_if(|_| is_over) {
            done.pass_over(i32::MIN)?;
            self.looked_at = scene.now;
            self.begin(scene, done.question, &done.latest_settings, &done.rest);
            self.sweep()?.handed = done.handed;
        }
        Ok(())
    }

    pub fn sweep(&mut self) -> Result<&mut Sweep> {
        self.sweep.as_mut().context("no sweep is running")
    }

    /// Nobody hears of a sweep for late drops.
    fn skipped(&mut self, request: Request) {
        self.sweep = None;
        self.skip = (!self.is_late).then_some(Skip {
            cause: None,
            is_chat_owed: request.is_typed,
        });
    }

    pub fn ground_unknown(&mut self) -> Result<()> {
        let request = self.sweep()?.request;
        self.skipped(request);
        self.followed.take_if(|_| self.is_late || request.is_stages);
        Ok(())
    }

    pub fn cause_given(&mut self, cause: &'static str) {
        (self.skip.iter_mut()).for_each(|skip| skip.cause = Some(cause));
    }

    /// A moved drop is not a late one.
    pub fn arrived(&mut self, arrival: Arrival) {
        self.arrivals.add(arrival);
        if self.empty_ring.is_some() {
            self.followed = self.empty_ring.take();
        }
        if let Some(followed) = &mut self.followed {
            followed.seen.retain(|drop| drop.id != arrival.drop.id);
            followed.seen.push(arrival.drop);
        }
    }

    /// `is_stopped` says that a feature which sweeps need is off.
    pub fn polled(
        &mut self,
        settings: &Settings,
        is_stopped: bool,
        Scene { map, holds, .. }: Scene,
        player: Option<usize>,
        task: &Task,
    ) -> Result<()> {
        let text = &task.text;
        if let Some(sweep) = &mut self.sweep {
            sweep.may_have_stopped |= is_stopped;
        }
        match task.kind {
            LOOTSTONE_TASK_TELL => {
                self.untold.take_if(|cause| text.contains(*cause));
                if let Some(news) = self.news.as_mut().filter(|_| text.contains("Gathered")) {
                    let reader = news.readers.iter().position(|&it| Some(it) == player);
                    (news.readers).remove(reader.context("an announcement is not called for")?);
                    news.summary.check(text)?;
                    (news.announced).map_or(Ok(()), |request| request.check_caller(text))?;
                }
            }
            LOOTSTONE_TASK_LOG if text.contains(SKIPPED) => {
                let outage = is_stopped.then_some(Skip {
                    cause: Some(if settings.is_closed && text.contains(CLOSED) {
                        CLOSED
                    } else {
                        OUTAGE
                    }),
                    is_chat_owed: false,
                });
                let skip = (self.skip.take().or(outage))
                    .with_context(|| format!("{text:?} is not called for"))?;
                ensure!(
                    skip.cause.is_none_or(|cause| text.contains(cause)),
                    "{text:?} names the wrong cause"
                );
                self.untold = (skip.is_chat_owed).then_some(skip.cause.unwrap_or("Nothing moved"));
                (self.sweep, self.news) = (None, None);
            }
            LOOTSTONE_TASK_LOG if text.contains("Gathered") => {
                let sweep = self
                    .sweep
                    .take()
                    .filter(|sweep| !self.is_late && sweep.has_loot());
                let sweep =
                    sweep.with_context(|| format!("{text:?} is about no sweep with loot"))?;
                let summary = sweep.ended(map)?;
                summary.check(text)?;
                sweep.request.check_logged(text)?;
                self.check_announced()?;
                let (request, listed) = (sweep.request, holds.roster.players.iter());
                let reached = listed.filter(|(_, player)| {
                    (request.reach)
                        .is_none_or(|reach| cube_distance(request.centre, player.pos) <= reach)
                });
                let mut readers =
                    Vec::from_iter(reached.map(|it| it.0).filter(|_| settings.announce));
                readers.extend(
                    (request.player).filter(|it| request.is_typed && !readers.contains(it)),
                );
                let announced = settings.announce.then_some(request);
                self.news = Some(News {
                    summary,
                    announced,
                    readers,
                });
            }
            LOOTSTONE_TASK_FIND_DROPS..=LOOTSTONE_TASK_MOVE
            | LOOTSTONE_TASK_READ_ON
            | LOOTSTONE_TASK_PULL => {
                ensure!(
                    std::mem::take(&mut self.is_reading) == (task.kind == LOOTSTONE_TASK_READ_ON),
                    "task {} does not fit the game's reading",
                    task.kind
                );
                self.empty_polls = 0;
            }
            _ => {}
        }
        Ok(())
    }

    fn check_announced(&self) -> Result<()> {
        let untold = self.news.iter().flat_map(|news| &news.readers).next();
        ensure!(untold.is_none(), "a sweep was not announced to {untold:?}");
        Ok(())
    }

    pub fn paused(&mut self, now: u64, settings: &Settings, pace: Pace, kind: i32) -> Result<()> {
        self.check_announced()?;
        ensure!(
            self.untold.is_none(),
            "a skipped sweep's caller was not told why"
        );
        let must_follow = (self.followed.as_ref()).is_some_and(|followed| {
            followed.is_certain && now < followed.since + LATE_DROPS_FOLLOW_FOR_MS
        });
        ensure!(
            kind == LOOTSTONE_TASK_WAIT || !(must_follow || self.is_reading || self.owes_a_sweep()),
            "the game is told to stop polling, with a sweep still owed"
        );
        let must_look = (must_follow || self.due(now, settings).is_some())
            && now >= self.looked_at + LOOK_AGAIN_WITHIN_MS;
        let has_work =
            must_look || self.is_reading || self.is_sweeping() || !self.requests.is_empty();
        // A poll that follows a command is part of the same tick.
        let is_new_tick = std::mem::replace(&mut self.paused_at, now) < now;
        self.empty_polls = if has_work {
            self.empty_polls + u32::from(is_new_tick)
        } else {
            0
        };
        let is_planning = !self.is_reading
            && (self.hand_over.is_some() || self.sweep.as_ref().is_some_and(Sweep::has_moves_left));
        ensure!(
            self.empty_polls <= MOST_EMPTY_POLLS + u32::from(is_planning) * PLANNING / pace.least,
            "a sweep is owed, and nothing happens"
        );
        Ok(())
    }
}
