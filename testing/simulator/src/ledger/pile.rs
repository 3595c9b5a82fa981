//! A pile lies within reach of the caller, stays small, and merges only what may be merged.

use anyhow::{Context, Result, ensure};
use lootstone_binding::*;

use crate::facts::{Drop, Point, STACK, level_distance};
use crate::settings::Settings;

pub const RADIUS: f64 = 3.005;
/// Any place has room for the first of these, and the only place of a floor for the second.
const STACKS_ON_A_PLACE: [usize; 2] = [4, 16];
const MOST_STACKS: usize = 64;
/// From the middle of a block to its corner.
const ON_A_PLACE: f64 = 0.71;

#[derive(Default)]
pub struct Pile {
    /// What sweeps have put round this centre, as the core was told.
    pub stacks: Vec<Drop>,
    /// The place of each stack that this sweep has plainly piled.
    places: Vec<Point>,
}

impl Pile {
    pub fn check(&self, settings: &Settings, drop: &Drop, task: &LootstoneTask) -> Result<()> {
        let spot = axes(task.ground);
        if task.onto == task.drop {
            let load = self.places.iter().filter(|&&place| place == spot).count();
            ensure!(
                load < STACKS_ON_A_PLACE[1] && self.places.len() < MOST_STACKS,
                "the pile is full there"
            );
            return Ok(());
        }
        let stack = self.stacks.iter().find(|stack| stack.id == task.onto);
        let stack = stack.context("it joins a stack that no sweep put there")?;
        ensure!(
            level_distance(stack.pos, spot) <= ON_A_PLACE,
            "it joins a stack that lies elsewhere"
        );
        ensure!(
            stack.kind == drop.kind && stack.count + drop.count <= STACK,
            "it joins a stack that is unlike it, or has no room"
        );
        let mut owners = settings.claims(stack).map(|(owner, _)| owner);
        ensure!(
            owners.all(|owner| settings.grace(drop, Some(owner)).is_none()),
            "it joins a stack that is kept for another player"
        );
        Ok(())
    }

    pub fn moved(&mut self, drop: Drop, task: &LootstoneTask, is_piled: bool) {
        match self.stacks.iter_mut().find(|stack| stack.id == task.onto) {
            Some(stack) if task.onto != task.drop => stack.count += drop.count,
            _ => {
                let pos = axes(task.to);
                self.stacks.push(Drop { pos, ..drop });
                self.places.extend(is_piled.then_some(axes(task.ground)));
            }
        }
    }

    /// Whether this place has room, even if all of `drops` still lie where they did.
    pub fn has_room<'a>(&'a self, place: Point, drops: impl Iterator<Item = &'a Drop>) -> bool {
        let ways = (drops.chain(&self.stacks)).map(|drop| level_distance(drop.pos, place));
        let near = Vec::from_iter(ways.filter(|&way| way <= RADIUS + 2.0));
        let load = near.iter().filter(|&&way| way <= ON_A_PLACE).count();
        load < STACKS_ON_A_PLACE[0] && near.len() < MOST_STACKS / 2
    }
}
