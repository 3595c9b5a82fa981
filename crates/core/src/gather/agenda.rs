//! When sweeps happen: after the stage's trigger, on request, and again for late drops.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::follow::Follow;
use super::request::{Cause, Request};
use super::tally::Tally;
use crate::context::Context;
use crate::settings::Trigger;
use crate::text::message::{Message, say};
use crate::{Area, Error, Kind, Loot, LootFlags, Player, PlayerId, Point, limits};

/// A reward is thrown upwards, and takes about three seconds to land.
const LANDING_WAIT_MS: u64 = 5000;
const LOOK_AGAIN_MS: u64 = 250;
/// Where no next stage ends it, a ring must not go on swallowing all that is mined nearby.
const FOLLOW_NEARBY_MS: u64 = 300_000;

/// Leaving takes a few seconds. If the stage outlasts this, the players have stayed after all.
const LEAVING_MS: u64 = 15_000;

/// Something that may trigger a stage's sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, num_enum::TryFromPrimitive)]
#[repr(u32)]
pub enum Event {
    /// The teleporter's own boss is dead.
    BossDefeated = 0,
    /// The teleporter is fully charged.
    TeleporterCharged = 1,
    /// A stage that has no teleporter is won. It counts whatever `gather.trigger` says.
    StageCleared = 2,
    /// The players have begun to leave the stage. With `gather.onExit`, its drops are handed out, wherever the centre is.
    Leaving = 3,
}

#[derive(Default)]
pub struct Agenda {
    stage: Stage,
    queue: VecDeque<(Request, Tally)>,
    /// When each player's last rationed sweep began.
    last_sweeps: FxHashMap<PlayerId, u64>,
    follow: Option<Follow>,
    /// The running sweep's ring. It takes the place of `follow` once a drop has come to it.
    next_follow: Option<Follow>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Armed,
    Triggered {
        teleporter: Point,
        at: u64,
        looked_at: Option<u64>,
    },
    Swept,
    Leaving {
        until: u64,
        next_look: u64,
    },
}

fn check_centre(centre: Point) -> Result<(), Error> {
    let error = || Error::Invalid(format!("centre: {}", limits::OUT_OF_RANGE));
    centre.is_in_range().then_some(()).ok_or_else(error)
}

fn delay_ms(cx: Context) -> u64 {
    (cx.settings.gather.delay * 1000.0).round() as u64
}

fn area_round(cx: Context, centre: Point, reach: Option<f64>) -> Area {
    let most = (!cx.server.profile.gathers_whole_stage).then_some(cx.settings.gather.reach);
    let reach = reach.into_iter().chain(most).reduce(f64::min);
    reach
        .filter(|&reach| reach < limits::COORDINATE)
        .map_or(Area::EVERYWHERE, |reach| Area::cube(centre, reach))
}

impl Agenda {
    pub fn on_event(&mut self, cx: Context, event: Event, teleporter: Point) -> Result<(), Error> {
        check_centre(teleporter)?;
        let counts = match cx.settings.gather.trigger {
            Trigger::BossDefeated => event == Event::BossDefeated,
            Trigger::TeleporterCharged => event == Event::TeleporterCharged,
            Trigger::Either => true,
        };
        let counts = (counts || event == Event::StageCleared) && event != Event::Leaving;
        if counts && matches!(self.stage, Stage::Armed) {
            self.stage = Stage::Triggered {
                teleporter,
                at: cx.now,
                looked_at: None,
            };
        }
        Ok(())
    }

    /// Drops every sweep for the hand-out. False if that is under way already.
    pub fn leave(&mut self, now: u64) -> bool {
        let is_new = !matches!(self.stage, Stage::Leaving { .. });
        if is_new {
            let (until, next_look) = (now + LEAVING_MS, now);
            *self = Self {
                stage: Stage::Leaving { until, next_look },
                ..Self::default()
            };
        }
        is_new
    }

    pub fn on_command(
        &mut self,
        cx: Context,
        caller: Player,
        reach: Option<f64>,
    ) -> Result<(), Message> {
        let is_theirs = |(request, _): &(Request, _)| {
            request.cause == Cause::Command && request.player == caller.id
        };
        if self.queue.iter().any(is_theirs) {
            return Err(say("gather.waiting"));
        }
        let area = area_round(cx, caller.pos, reach);
        self.enqueue(Request {
            flags: caller.flags,
            ..Request::new(Cause::Command, caller.pos, area, caller.id)
        })
        .map_err(|_| say("gather.busy"))
    }

    pub fn on_request(
        &mut self,
        cx: Context,
        centre: Point,
        player: PlayerId,
    ) -> Result<(), Error> {
        check_centre(centre)?;
        self.enqueue(Request::new(
            Cause::OtherMod,
            centre,
            area_round(cx, centre, None),
            player,
        ))
    }

    fn enqueue(&mut self, request: Request) -> Result<(), Error> {
        limits::WAITING_SWEEPS.check(self.queue.len() + 1)?;
        self.queue.push_back((request, Tally::default()));
        Ok(())
    }

    /// Sends the running sweep to the back of the queue, if it has had its turn and another waits.
    pub fn rotate(&mut self, request: Request, tally: &mut Tally) -> bool {
        // The next look for late drops would not know those that this one had yet to bring.
        let is_over = !self.queue.is_empty() && !request.is_late && tally.end_turn();
        if is_over {
            let is_resumed = true;
            (self.queue).push_back((
                Request {
                    is_resumed,
                    ..request
                },
                std::mem::take(tally),
            ));
        }
        is_over
    }

    /// Drops a request whose player must still wait. A command carries no time, so this is judged at a poll.
    pub fn refuse_too_soon(&mut self, cx: Context) -> Option<(PlayerId, Message)> {
        let cooldown_ms = (cx.settings.gather.cooldown * 1000.0).round() as u64;
        let wait_ms = |(request, _): &(Request, _)| {
            let last = self
                .last_sweeps
                .get(&request.player)
                .filter(|_| request.is_rationed())?;
            (last + cooldown_ms)
                .checked_sub(cx.now)
                .filter(|&ms| ms > 0)
        };
        let mut waits = self.queue.iter().map(wait_ms).enumerate();
        let (index, ms) = waits.find_map(|(index, ms)| Some((index, ms?)))?;
        let player = self.queue.remove(index)?.0.player;
        Some((
            player,
            say("gather.cooldown").count(ms.div_ceil(1000) as usize),
        ))
    }

    pub fn is_empty(&self, cx: Context) -> bool {
        matches!(self.stage, Stage::Armed | Stage::Swept)
            && self.queue.is_empty()
            && (self.follow.is_none() || !cx.settings.gather.late_drops)
    }

    pub fn take_due(&mut self, cx: Context) -> Option<(Request, Tally)> {
        if let Stage::Triggered {
            teleporter,
            at,
            looked_at,
        } = &mut self.stage
            && cx.now >= *at + delay_ms(cx)
            && looked_at.is_none_or(|looked_at| cx.now >= looked_at + LOOK_AGAIN_MS)
        {
            *looked_at = Some(cx.now);
            let request = Request::new(
                Cause::Trigger,
                *teleporter,
                Area::EVERYWHERE,
                PlayerId::NOBODY,
            );
            return Some((request, Tally::default()));
        }
        if let Stage::Leaving { until, next_look } = &mut self.stage
            && cx.now >= *next_look
        {
            *next_look = cx.now + LOOK_AGAIN_MS;
            if cx.now < *until {
                let (centre, nobody) = (Point::default(), PlayerId::NOBODY);
                let mut request = Request::new(Cause::Exit, centre, Area::EVERYWHERE, nobody);
                // Like a look for late drops, it is repeated and says nothing.
                request.is_late = true;
                return Some((request, Tally::default()));
            }
            self.stage = Stage::Swept;
        }
        self.follow.take_if(|follow| {
            follow.request.area != Area::EVERYWHERE && cx.now >= follow.since + FOLLOW_NEARBY_MS
        });
        let next = self.queue.pop_front();
        self.last_sweeps.extend(
            (next.iter().filter(|(next, _)| next.is_rationed()))
                .map(|(next, _)| (next.player, cx.now)),
        );
        next.or_else(|| {
            let follow = self
                .follow
                .as_mut()
                .filter(|_| cx.settings.gather.late_drops)
                .filter(|follow| cx.now >= follow.looked_at + LOOK_AGAIN_MS)?;
            follow.looked_at = cx.now;
            let is_late = true;
            Some((
                Request {
                    is_late,
                    ..follow.request
                },
                Tally::default(),
            ))
        })
    }

    /// Whether the stage's sweep should wait a little longer for rewards that are still in the air.
    pub fn waits_for_landing(&self, cx: Context, request: Request, drops: &[Loot]) -> bool {
        let is_in_time = matches!(self.stage, Stage::Triggered { at, .. } if cx.now < at + delay_ms(cx) + LANDING_WAIT_MS);
        let range = cx.server.profile.landing_range.unwrap_or(f64::INFINITY);
        let is_reward = |loot: &Loot| {
            loot.flags.contains(LootFlags::LANDING) && loot.pos.distance(request.centre) <= range
        };
        request.is_stages() && is_in_time && drops.iter().any(is_reward)
    }

    /// Whether this sweep may consider the drop.
    pub fn wants(&self, cx: Context, request: Request, loot: &Loot) -> bool {
        let is_late = |follow: &Follow| follow.is_late(cx.now, loot);
        request.area.contains(loot.pos)
            && (!request.is_late || self.follow.as_ref().is_some_and(is_late))
    }

    /// Notes that a sweep has considered these drops.
    pub fn started(&mut self, cx: Context, request: Request, drops: &[Loot], over_cap: &[Loot]) {
        self.next_follow = None;
        match &mut self.follow {
            Some(follow) if request.is_late => follow.saw(cx.now, drops, over_cap),
            // Late rewards follow the stage's sweep even if all the others lay by the teleporter already.
            _ if request.is_stages() => self.follow = Some(Follow::new(request, cx.now, drops)),
            _ => self.next_follow = Some(Follow::new(request, cx.now, drops)),
        }
        self.close(request);
    }

    /// The stage has one sweep, however that goes.
    pub fn close(&mut self, request: Request) {
        if request.is_stages() {
            self.stage = Stage::Swept;
        }
    }

    pub fn moved(&mut self, id: u64, kind: Kind, to: Point) {
        // A sweep that began earlier must not empty this one's ring.
        let resumed = self
            .queue
            .iter_mut()
            .filter(|(waiting, _)| waiting.is_resumed);
        resumed.for_each(|(_, tally)| tally.settle(id));
        self.follow = self.next_follow.take().or(self.follow.take());
        if let Some(follow) = &mut self.follow {
            follow.moved(id, kind, to);
        }
    }

    pub fn stop_following(&mut self) {
        self.follow = None;
    }
}
