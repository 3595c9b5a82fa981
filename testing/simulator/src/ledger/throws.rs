//! With `throwsStay`, a magnet leaves its player's throw until they have been out of reach of it.

use super::ROUNDING;
use crate::facts::{Drop, Point, cube_distance};

/// A game may show a throw this long after it has marked it.
const SLACK_MS: u32 = 250;

/// The reach of a magnet that is switched on in this world, paused or not.
#[derive(Clone, Copy)]
pub struct Reach {
    pub pos: Point,
    pub radius: f64,
}

#[derive(Default)]
pub struct Throws {
    /// Those that their thrower has had in reach whenever they were there.
    held: Vec<Drop>,
    /// Those that no look of their thrower's has found yet, and how far the core's time may lag behind their age.
    unseen: Vec<(Drop, u64)>,
    /// Those that a look of their thrower's has missed, and those that a later look has then found.
    left: Vec<Drop>,
    released: Vec<Drop>,
    /// For each player.
    reaches: Vec<Option<Reach>>,
}

fn is_same(a: &Drop, b: &Drop) -> bool {
    (a.id, a.kind, a.thrower, a.pos) == (b.id, b.kind, b.thrower, b.pos)
}

fn has(throws: &[Drop], drop: &Drop) -> bool {
    throws.iter().any(|throw| is_same(throw, drop))
}

impl Throws {
    pub fn thrown(&mut self, drop: Drop, is_in_reach: bool) {
        for throws in [&mut self.held, &mut self.left, &mut self.released] {
            throws.retain(|throw| throw.id != drop.id);
        }
        self.held.extend(is_in_reach.then_some(drop));
        self.unseen.retain(|(throw, _)| throw.id != drop.id);
        self.unseen.push((drop, 0));
    }

    /// A drop goes on ageing while the core's time stands still, so an unseen throw looks older than it is.
    pub fn clock_stood_still(&mut self, ms: u64) {
        for (throw, lag_ms) in &mut self.unseen {
            *lag_ms += ms;
            (self.held).retain(|held| !is_same(held, throw) || *lag_ms <= SLACK_MS.into());
        }
    }

    /// After a restart, new settings or a leap of the clock, a throw may stay again. None is set free.
    pub fn forget_releases(&mut self) {
        self.left.clear();
        self.released.clear();
    }

    /// How far a throw lies beyond its thrower's reach, if they are there.
    fn beyond(reaches: &[Option<Reach>], throw: &Drop) -> Option<f64> {
        let reach = reaches[throw.thrower?]?;
        Some(cube_distance(reach.pos, throw.pos) - reach.radius)
    }

    /// `drops` are all that truly lie in the game.
    pub fn pass_began(&mut self, throws_stay: bool, reaches: Vec<Option<Reach>>, drops: &[Drop]) {
        for throws in [&mut self.held, &mut self.left, &mut self.released] {
            throws.retain(|throw| throws_stay && has(drops, throw));
        }
        (self.held).retain(|throw| Self::beyond(&reaches, throw).is_none_or(|way| way <= 0.0));
        self.reaches = reaches;
    }

    /// The whole reach of each of the `lookers` has been searched. `drops` are all that truly lie in this world.
    pub fn looked<'a>(&mut self, lookers: &[usize], drops: impl Iterator<Item = &'a Drop>) {
        for throw in drops.filter(|drop| drop.thrower.is_some_and(|it| lookers.contains(&it))) {
            self.unseen.retain(|(unseen, _)| unseen.id != throw.id);
            let way = Self::beyond(&self.reaches, throw).unwrap_or_default();
            if !has(&self.left, throw) {
                (self.left).extend((way > ROUNDING && throw.age_ms > SLACK_MS).then_some(throw));
            } else if way <= 0.0 && !has(&self.released, throw) {
                self.released.push(*throw);
            }
        }
    }

    pub fn is_held(&self, drop: &Drop) -> bool {
        has(&self.held, drop)
    }

    pub fn is_released(&self, drop: &Drop) -> bool {
        has(&self.released, drop)
    }
}
