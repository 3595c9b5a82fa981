//! Judges one sweep's moves by what the core was told.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use lootstone_binding::*;

use super::ROUNDING;
use super::failures::Failures;
use super::fate::{Fate, IN_THE_AIR, fate, is_loot, why_not_swept};
use super::map::{Map, Walks};
use super::pile::{self, Pile};
use super::rings::Arrival;
use super::roster::Roster;
use super::stage::{Request, Scene};
use super::summary::Summary;
use crate::facts::{Drop, Point, distance, is_in, plus};
use crate::settings::Settings;

const RINGS: u32 = 16;
/// Spots are given to the millimetre or so.
const SNAP_SLACK: f64 = 0.005;
pub struct Sweep {
    world: usize,
    pub request: Request,
    /// Those under which it started, which give its ring and its cap.
    settings: Rc<Settings>,
    /// Those of each reload since then. The last judge each drop and spot again.
    reloads: Vec<Rc<Settings>>,
    /// A reload came before the first move, so either ring may hold.
    has_unknown_ring: bool,
    /// A feature that it needs has been off, so it owes no more moves.
    pub may_have_stopped: bool,
    roster: Roster,
    failures: Failures,
    pub handed: usize,
    drops: Vec<(Drop, Fate)>,
    /// The drops that were kept for a time, in which their turn may have come.
    excused: Vec<u64>,
    /// Those of them that may not even be counted.
    doubtful: Vec<u64>,
    /// The drops that lie by the teleporter already.
    at_home: Vec<u64>,
    /// The drops that an earlier sweep put on this ring.
    on_ring: Vec<u64>,
    /// The place in `drops` of the last move's drop.
    moving: Option<usize>,
    /// Where the ground was asked for. Late drops may do with what an earlier sweep read.
    pub area: Option<LootstoneArea>,
    walks: OnceCell<Walks>,
    spots: Vec<Point>,
    pile: Pile,
    /// The place of each move to near the caller's feet, where a pile may be.
    at_feet: Vec<Point>,
    /// Whether the last move was one of those.
    is_at_feet: bool,
    /// One of those moves could not have been to a spot of the ring.
    has_piled: bool,
    rejected: Vec<Point>,
    /// Wherever a player has stood during the sweep, in a game that gives them what they touch.
    touched: Vec<Point>,
}

impl Sweep {
    pub fn new(
        Scene { world, holds, .. }: Scene,
        request: Request,
        settings: &Rc<Settings>,
        drops: &[Drop],
        on_ring: Vec<u64>,
        is_wanted: impl Fn(&Drop) -> bool,
    ) -> Self {
        let (roster, failures) = (&holds.roster, &holds.failures);
        let is_missing = |drop: &Drop| request.covers(drop) && !on_ring.contains(&drop.id);
        let fate = |drop: &Drop| match is_missing(drop) && is_wanted(drop) {
            true => fate(settings, roster, failures, request, drop),
            false => Fate::Apart,
        };
        let mut pile = Pile::default();
        (pile.stacks).extend(drops.iter().filter(|drop| on_ring.contains(&drop.id)));
        Self {
            world,
            pile,
            roster: roster.clone(),
            failures: failures.clone(),
            handed: 0,
            excused: Vec::new(),
            doubtful: Vec::new(),
            at_home: Vec::new(),
            request,
            settings: Rc::clone(settings),
            reloads: Vec::new(),
            has_unknown_ring: false,
            may_have_stopped: false,
            drops: drops.iter().map(|drop| (*drop, fate(drop))).collect(),
            on_ring,
            moving: None,
            area: None,
            walks: OnceCell::new(),
            at_feet: Vec::new(),
            is_at_feet: false,
            has_piled: false,
            spots: Vec::new(),
            rejected: Vec::new(),
            touched: (roster.bodies())
                .filter(|_| settings.touch_range.is_some())
                .collect(),
        }
    }

    fn settings_now(&self) -> &Settings {
        self.reloads.last().unwrap_or(&self.settings)
    }

    /// The core may have sorted the drops as `later` has, under newer settings.
    pub fn or_as(&mut self, later: Self) {
        for index in 0..self.drops.len() {
            if self.drops[index].1 != later.drops[index].1 {
                self.doubt(index);
            }
        }
        self.on_ring.retain(|id| later.on_ring.contains(id));
        self.pile.stacks.extend(later.pile.stacks);
        self.settings_changed(&later.settings);
    }

    /// The drop may move, stay or go uncounted.
    fn doubt(&mut self, index: usize) {
        let (drop, fate) = &mut self.drops[index];
        *fate = Fate::Waiting;
        self.excused.push(drop.id);
        self.doubtful.push(drop.id);
    }

    /// The stage's sweep neither moves nor counts what lies by the teleporter already.
    pub fn leave_those_at_home(&mut self, map: &Map) {
        let reach = self.settings.distance + self.settings.max_snap;
        for index in 0..self.drops.len() {
            let (drop, fate) = self.drops[index];
            match (fate != Fate::Apart).then(|| map.is_at_home(self.walks(map), reach, drop.pos)) {
                Some(Some(true)) => {
                    self.at_home.push(drop.id);
                    self.drops[index].1 = Fate::Apart;
                }
                Some(None) => self.doubt(index),
                _ => {}
            }
        }
    }

    /// Excuses the waiting drops that the newest settings and players keep.
    fn judge_again(&mut self) {
        for (drop, _) in self.drops.iter().filter(|it| it.1 == Fate::Waiting) {
            let now = self.fate_now(drop);
            self.excused
                .extend((now != Fate::Waiting).then_some(drop.id));
            self.doubtful
                .extend((now == Fate::Apart).then_some(drop.id));
        }
    }

    fn fate_now(&self, drop: &Drop) -> Fate {
        fate(
            self.settings_now(),
            &self.roster,
            &self.failures,
            self.request,
            drop,
        )
    }

    pub fn players_changed(&mut self, roster: &Roster) {
        self.roster = roster.clone();
        (self.touched).extend(
            roster
                .bodies()
                .filter(|_| self.settings.touch_range.is_some()),
        );
        self.judge_again();
    }

    pub fn failures_changed(&mut self, failures: &Failures) {
        self.failures = failures.clone();
        self.judge_again();
    }

    /// The drops that have yet to move, and that nothing has excused.
    fn owed(&self) -> impl Iterator<Item = &Drop> {
        (self.with_fate(&[Fate::Waiting])).filter(|drop| !self.excused.contains(&drop.id))
    }

    fn summary(&self) -> Summary {
        let most = self
            .with_fate(&[Fate::Kept, Fate::Waiting, Fate::Stuck])
            .count();
        let doubtful =
            (self.with_fate(&[Fate::Waiting])).filter(|drop| self.doubtful.contains(&drop.id));
        Summary {
            handed: self.handed,
            moved: self.moved(),
            stayed: most - doubtful.count()..=most,
        }
    }

    fn with_fate(&self, fates: &[Fate]) -> impl Iterator<Item = &Drop> {
        (self.drops.iter()).filter_map(|(drop, fate)| fates.contains(fate).then_some(drop))
    }

    fn moved(&self) -> usize {
        self.with_fate(&[Fate::Moved]).count()
    }

    /// Whether the core may have ground to search.
    pub fn has_moves_left(&self) -> bool {
        self.with_fate(&[Fate::Waiting]).next().is_some() || self.request.is_stages
    }

    pub fn has_loot(&self) -> bool {
        let Summary {
            handed,
            moved,
            stayed,
        } = self.summary();
        handed + moved + stayed.end() > 0
    }

    pub fn must_speak(&self) -> bool {
        let Summary {
            handed,
            moved,
            stayed,
        } = self.summary();
        handed + moved + stayed.start() > 0
    }

    /// The drops that better ones keep out of this sweep.
    pub fn over_cap(&self) -> Vec<u64> {
        let worth = |drop: &Drop| {
            (
                drop.value,
                distance(self.request.centre, drop.pos),
                Reverse(drop.id),
            )
        };
        let waiting = || self.with_fate(&[Fate::Waiting]);
        let better = |drop| waiting().filter(move |other| worth(other) > worth(drop));
        waiting()
            .filter(|drop| better(drop).count() >= self.settings.max_drops)
            .map(|drop| drop.id)
            .collect()
    }

    pub fn settings_changed(&mut self, settings: &Rc<Settings>) {
        self.has_unknown_ring |= self.moving.is_none();
        self.reloads.push(Rc::clone(settings));
        // What lies by the teleporter depends on the ring.
        if self.request.is_stages && self.moving.is_none() {
            for index in 0..self.drops.len() {
                let (drop, fate) = self.drops[index];
                if fate != Fate::Apart || self.at_home.contains(&drop.id) {
                    self.doubt(index);
                }
            }
            self.at_home.clear();
        }
        self.judge_again();
    }

    fn walks(&self, map: &Map) -> &Walks {
        self.walks.get_or_init(|| map.walks(self.request.centre))
    }

    fn may_pile(&self) -> bool {
        let mut all = std::iter::once(&self.settings).chain(&self.reloads);
        self.request.is_typed && all.any(|settings| settings.pile_rest)
    }

    /// True if the drop goes on a pile.
    pub fn proposed(
        &mut self,
        map: &Map,
        player: Option<usize>,
        task: &LootstoneTask,
    ) -> Result<bool> {
        ensure!(
            player == self.request.player,
            "it is on behalf of {player:?}, not {:?}",
            self.request.player
        );
        ensure!(
            !self.on_ring.contains(&task.drop),
            "it lies on this ring already"
        );
        ensure!(
            !self.at_home.contains(&task.drop),
            "it lies by the teleporter already"
        );
        let index = self.drops.iter().position(|it| it.0.id == task.drop);
        let index = index.context("the game has not listed it, or it was handed over")?;
        let (drop, fate) = self.drops[index];
        let (spot, settings) = (axes(task.ground), self.settings_now());
        if let Some(objection) =
            why_not_swept(settings, &self.roster, &self.failures, self.request, &drop)
        {
            bail!(objection);
        }
        ensure!(
            fate == Fate::Waiting && is_loot(settings, &drop),
            "it must stay, or has had its move"
        );
        let needs_sight = !settings.through_walls
            && !self.request.is_privileged(&self.roster)
            && !drop.owners().contains(&player);
        let checks = u32::from(settings.respect_claims) * LOOTSTONE_CHECK_CLAIM
            + u32::from(needs_sight) * LOOTSTONE_CHECK_SIGHT;
        ensure!(
            task.checks == checks,
            "the checks are {}, not {checks}",
            task.checks
        );
        ensure!(
            !settings.is_in_zone(self.world, axes(task.to)),
            "that is in a no-magnet zone"
        );
        let centre = self.request.centre;
        let is_at_feet = self.may_pile() && distance(spot, centre) <= pile::RADIUS;
        if is_at_feet {
            self.pile.check(settings, &drop, task)?;
        }
        if !self.has_unknown_ring {
            self.check_turn(&drop, is_at_feet)?;
            if !is_at_feet || self.reloads.is_empty() {
                self.check_lift(map, spot, axes(task.to))?;
            }
        }
        (self.moving, self.is_at_feet) = (Some(index), is_at_feet);
        if !is_at_feet {
            ensure!(!self.has_piled, "a spot was free, and drops were piled");
            ensure!(task.onto == task.drop, "it joins a stack outside the pile");
            let touch = self.settings.touch_range.map_or(0.0, f64::from) - ROUNDING;
            ensure!(
                self.roster
                    .bodies()
                    .all(|body| distance(body, spot) >= touch),
                "a player would be given it unasked"
            );
            self.check_ground(map, spot)?;
            return self.check_spot(spot).map(|()| false);
        }
        let rejections = self.rejected.iter().filter(|&&it| it == spot);
        // The first may have been of a ring's spot.
        ensure!(
            rejections.count() < 2,
            "the game has rejected the pile's place"
        );
        self.at_feet.push(spot);
        let on_ground = self.check_ground(map, spot);
        self.has_piled |=
            on_ground.is_err() || task.onto != task.drop || self.check_spot(spot).is_err();
        // A graph has no ground between its nodes for the core to know of.
        if map.has_ceilings || spot != centre {
            on_ground?;
        }
        Ok(self.has_piled)
    }

    fn check_ground(&self, map: &Map, spot: Point) -> Result<()> {
        let detour = map
            .detour(self.walks(map), spot)
            .context("that is not on known ground")?;
        ensure!(
            detour <= ROUNDING,
            "the walk there or back is {detour} too long"
        );
        Ok(())
    }

    /// The core has judged the last move's drop again, as it is `now`.
    pub fn judged(&mut self, now: &Drop, is_stopped: bool, goes_on: bool) -> Result<()> {
        let index = self.moving.context("nothing is being moved")?;
        let (fate, objection) = match self.fate_now(now) {
            _ if !self.drops[index].0.could_be(now) => (Fate::Gone, "it is another drop"),
            _ if !self.request.covers(now) => (Fate::Gone, "it is out of reach"),
            _ if is_stopped => (Fate::Stuck, "a feature that the sweep needs is off"),
            Fate::Apart => (Fate::Changed, "it is no loot"),
            Fate::Kept => (Fate::Stuck, "the rules keep it where it is"),
            _ => {
                ensure!(
                    goes_on,
                    "the move of drop {} was withdrawn for no reason",
                    now.id
                );
                let Drop { pos, value, .. } = self.drops[index].0;
                self.drops[index].0 = Drop { pos, value, ..*now };
                return Ok(());
            }
        };
        ensure!(
            !goes_on,
            "the move of drop {} was confirmed, though {objection}",
            now.id
        );
        self.drops[index].1 = fate;
        Ok(())
    }

    pub fn arrival(&self, task: &LootstoneTask) -> Arrival {
        let (drop, _) = self.drops[self.moving.unwrap_or_default()];
        Arrival {
            drop: Drop {
                pos: axes(task.to),
                ..drop
            },
            spot: axes(task.ground),
            centre: self.request.centre,
        }
    }

    /// True if the drop is stuck beside a spot that is in use. The core could not know that it would not move.
    pub fn ended_move(&mut self, task: &LootstoneTask, outcome: Option<u32>) -> bool {
        let spot = axes(task.ground);
        let index = self.moving.unwrap_or_default();
        self.drops[index].1 = match outcome {
            Some(LOOTSTONE_OUTCOME_DONE) => {
                self.spots.extend((!self.is_at_feet).then_some(spot));
                self.pile.moved(self.drops[index].0, task, self.has_piled);
                Fate::Moved
            }
            Some(LOOTSTONE_OUTCOME_BAD_SPOT | LOOTSTONE_OUTCOME_SPOT_PROTECTED) => {
                self.rejected.push(spot);
                Fate::Waiting
            }
            Some(LOOTSTONE_OUTCOME_GONE) => Fate::Gone,
            _ => Fate::Stuck,
        };
        let (drop, fate) = &self.drops[index];
        *fate == Fate::Stuck && self.is_beside_a_spot(drop.pos)
    }

    fn is_beside_a_spot(&self, pos: Point) -> bool {
        self.spots.iter().any(|&spot| self.crowd(pos, spot))
    }

    /// The most valuable come first, then the farthest. A full pile may still take a lesser drop into a stack.
    fn check_turn(&self, drop: &Drop, is_at_feet: bool) -> Result<()> {
        let worth =
            |drop: &Drop, slack| (drop.value, distance(self.request.centre, drop.pos) + slack);
        let better = self
            .owed()
            .chain(self.with_fate(&[Fate::Moved]))
            .filter(|other| worth(other, 0.0) > worth(drop, ROUNDING));
        ensure!(self.moved() < self.settings.max_drops, "the cap is reached");
        ensure!(
            better.count() < self.settings.max_drops || (is_at_feet && self.may_be_full()),
            "better drops fill the cap"
        );
        Ok(())
    }

    fn may_be_full(&self) -> bool {
        let drops = || self.drops.iter().map(|(drop, _)| drop);
        !self.rejected.is_empty() || !self.pile.has_room(self.request.centre, drops())
    }

    fn off_ring(&self, spot: Point) -> f64 {
        let radius = distance(
            [spot[0], self.request.centre[1], spot[2]],
            self.request.centre,
        );
        let off =
            |ring| radius - self.settings.distance - f64::from(ring) * self.settings.ring_spacing;
        let off = (0..RINGS)
            .map(|ring| off(ring).abs())
            .fold(f64::INFINITY, f64::min);
        off.hypot(spot[1] - self.request.centre[1])
    }

    fn check_lift(&self, map: &Map, spot: Point, to: Point) -> Result<()> {
        let settings = &self.settings;
        let lift = to[1] - spot[1];
        let least_lift = if map.has_ceilings {
            settings.height_offset.min(1.5)
        } else {
            settings.height_offset
        };
        ensure!(
            (to[0], to[2]) == (spot[0], spot[2])
                && (least_lift - ROUNDING..=settings.height_offset + ROUNDING).contains(&lift),
            "it would hover at {to:?}"
        );
        Ok(())
    }

    fn check_spot(&self, spot: Point) -> Result<()> {
        if self.has_unknown_ring {
            return Ok(());
        }
        ensure!(
            self.area.is_none_or(|area| is_in(&area, spot)),
            "the game was not asked for the ground there"
        );
        let off_ring = self.off_ring(spot);
        ensure!(
            off_ring <= self.settings.max_snap + SNAP_SLACK,
            "that is {off_ring} from a ring"
        );
        ensure!(
            !self.rejected.contains(&spot),
            "the game has rejected that spot"
        );
        ensure!(!self.is_beside_a_spot(spot), "that is beside another spot");
        match self
            .staying(&[Fate::Apart, Fate::Kept, Fate::Stuck, Fate::Changed])
            .find(|drop| self.crowd(drop.pos, spot))
        {
            Some(drop) => bail!("that is beside drop {}, which stays", drop.id),
            None => Ok(()),
        }
    }

    fn staying(&self, fates: &[Fate]) -> impl Iterator<Item = &Drop> {
        self.with_fate(fates)
            .filter(|drop| drop.flags & IN_THE_AIR == 0)
    }

    fn crowd(&self, a: Point, b: Point) -> bool {
        distance(a, b) < self.settings.spacing - ROUNDING
    }

    pub fn ended(&self, map: &Map) -> Result<Summary> {
        if self.has_unknown_ring || self.may_have_stopped {
            return Ok(self.summary());
        }
        // Otherwise a drop may have lost its own spot after the one beside it was filled.
        let went_as_planned = self.rejected.is_empty()
            && self.reloads.is_empty()
            && self.excused.is_empty()
            && (self.touched.iter()).all(|&pos| self.roster.bodies().any(|body| body == pos))
            && self
                .with_fate(&[Fate::Stuck, Fate::Changed])
                .next()
                .is_none();
        for drop in self.staying(&[Fate::Waiting]).filter(|_| went_as_planned) {
            ensure!(
                !self.is_beside_a_spot(drop.pos),
                "a sweep put a drop beside drop {}, which stayed",
                drop.id
            );
        }
        let left = (self.owed().next()).filter(|_| self.moved() < self.settings.max_drops);
        let is_free = |&&spot: &&Point| self.is_plainly_free(map, self.walks(map), spot);
        if (left.is_some() || self.has_piled)
            && let Some(spot) = map.places.iter().find(is_free)
        {
            bail!("a sweep left or piled a drop, though {spot:?} is a good spot");
        }
        let is_underfoot = |place: &&Point| distance(**place, self.request.centre) < 0.5;
        if let Some(drop) = left.filter(|_| map.has_ceilings && self.may_pile())
            && let Some(&feet) = map.places.iter().find(is_underfoot)
        {
            let drops = self.drops.iter().map(|(drop, _)| drop);
            ensure!(
                self.rejected.contains(&feet)
                    || !self.pile.has_room(feet, drops)
                    || !self.reloads.is_empty()
                    || self.is_in_a_zone(feet),
                "a sweep left drop {}, which it should have piled",
                drop.id
            );
        }
        Ok(self.summary())
    }

    fn is_in_a_zone(&self, spot: Point) -> bool {
        let settings = &self.settings;
        let lifts = [0.0, 1.5, settings.height_offset];
        (lifts.iter()).any(|&lift| settings.is_in_zone(self.world, plus(spot, [0.0, lift, 0.0])))
    }

    /// Good, and well clear of all that may have made the sweep give a spot up.
    fn is_plainly_free(&self, map: &Map, walks: &Walks, spot: Point) -> bool {
        let settings = &self.settings;
        let berth = 2.0 * settings.spacing + settings.height_offset + 1.0;
        let touch = settings.touch_range.map_or(0.0, f64::from);
        let mut obstacles = self
            .drops
            .iter()
            .map(|(drop, _)| drop.pos)
            .chain(self.rejected.iter().copied());
        // A new zone takes planned spots away, as a rejection does.
        let is_near_a_new_zone =
            (self.reloads.iter()).any(|new| new.is_near_zone(self.world, spot, berth));
        self.off_ring(spot) <= settings.max_snap
            && self
                .spots
                .iter()
                .chain(&self.at_feet)
                .all(|&other| distance(other, spot) > settings.spacing + ROUNDING)
            && obstacles.all(|pos| distance(pos, spot) > berth)
            && (self.touched.iter()).all(|&pos| distance(pos, spot) > berth + touch)
            && !self.is_in_a_zone(spot)
            && !is_near_a_new_zone
            && map
                .detour(walks, spot)
                .is_some_and(|detour| detour < -ROUNDING)
    }
}
