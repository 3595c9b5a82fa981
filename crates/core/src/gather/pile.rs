//! The floor round the caller, for the drops that find no spot in a ring.
//!
//! Games compare each pair of drops that lie together on every step, so the pile is spread out and kept small.

use super::crowd::{Crowd, are_close};
use super::request::Request;
use super::survey::Survey;
use crate::base::budget::Budget;
use crate::context::Context;
use crate::game::marks;
use crate::settings::Ring;
use crate::{Ground, Loot, MergeState, Point};

const RADIUS: f64 = 3.0;
/// Neighbouring blocks are two places.
const PLACES_APART: f64 = 0.95;
/// The pairs of stacks that may share a place. So a floor of 16 places takes 4 on each, and a floor of one takes 16.
const MOST_PAIRS: usize = 256;
const MOST_STACKS: usize = 64;

#[derive(Default)]
pub struct Pile {
    /// `None` if there is to be no pile.
    centre: Option<Point>,
    /// What lies near, each with whether a sweep put it there. Others only take up room.
    lying: Vec<(Loot, bool)>,
    /// The nearest first. `None` until they are needed.
    places: Option<Vec<Place>>,
    survey: Option<Survey>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub ground: Point,
    pub to: Point,
}

impl Place {
    fn holds(&self, pos: Point) -> bool {
        (pos.x - self.ground.x)
            .abs()
            .max((pos.z - self.ground.z).abs())
            <= 0.5
            && (self.ground.y - 1.0..=self.to.y + 1.0).contains(&pos.y)
    }
}

impl Pile {
    pub fn new(
        cx: Context,
        request: Request,
        drops: &[Loot],
        is_placed: impl Fn(&Loot) -> bool,
    ) -> Self {
        let mut pile = Self {
            centre: (cx.settings.gather.pile_rest && request.is_typed()).then_some(request.centre),
            ..Self::default()
        };
        drops
            .iter()
            .for_each(|loot| pile.add(*loot, is_placed(loot)));
        pile
    }

    fn add(&mut self, loot: Loot, is_placed: bool) {
        let is_near = self
            .centre
            .is_some_and(|centre| are_close(centre, loot.pos, 2.0 * RADIUS));
        self.lying.extend(is_near.then_some((loot, is_placed)));
    }

    /// Finds the places, if that is still to do. False if the budget ran out first.
    pub fn survey(&mut self, cx: Context, ground: &Ground, budget: &mut Budget) -> bool {
        let Some(centre) = self.centre.filter(|_| self.places.is_none()) else {
            return true;
        };
        let ring = Ring {
            distance: 0.0,
            max_snap_distance: RADIUS,
            ..cx.settings.gather.ring
        };
        let survey = (self.survey).get_or_insert_with(|| Survey::new(ground.clone(), centre, ring));
        let Some(spots) = survey.spots(0, RADIUS, budget) else {
            return false;
        };
        let mut places = Vec::from_iter(spots.iter().map(|spot| Place {
            ground: spot.ground,
            to: survey.lifted(spot),
        }));
        // A graph's nodes lie far apart, so there the game must confirm the very place of the caller's feet.
        if ground.grain() == 0.0 && ground.is_near_a_node(centre) {
            let to = Point {
                y: centre.y + ring.height_offset,
                ..centre
            };
            places.push(Place { ground: centre, to });
        }
        places.sort_by(|a, b| {
            centre
                .distance(a.ground)
                .total_cmp(&centre.distance(b.ground))
        });
        let mut kept = Crowd::new(PLACES_APART, []);
        places.retain(|place| {
            let is_apart = !kept.crowds(place.ground);
            if is_apart {
                kept.add(place.ground);
            }
            is_apart
        });
        self.places = Some(places);
        true
    }

    /// Where this drop goes, with the stack that it joins: onto a like one if any has room, or else to the emptiest place.
    pub fn place_for(
        &self,
        cx: Context,
        loot: &Loot,
        budget: &mut Budget,
    ) -> Option<(Place, Option<u64>)> {
        let places = self.places.as_deref().unwrap_or_default();
        budget.spend(Budget::DROP + places.len() * self.lying.len() / 4);
        let others = || self.lying.iter().filter(|(other, _)| other.id != loot.id);
        let has_room = |stack: &Loot| {
            stack.stack() == loot.stack()
                && stack.count.saturating_add(loot.count) <= loot.stack_limit
                && marks::may_merge(cx.settings, stack, loot, MergeState::empty())
        };
        let mut stacks = others().filter(|(stack, is_placed)| *is_placed && has_room(stack));
        let merge = stacks.find_map(|(stack, _)| {
            Some((
                *places.iter().find(|place| place.holds(stack.pos))?,
                Some(stack.id),
            ))
        });
        merge.or_else(|| {
            let load = |place: &Place| others().filter(|(other, _)| place.holds(other.pos)).count();
            let loads = Vec::from_iter(places.iter().map(load));
            let (place, &least) = places.iter().zip(&loads).min_by_key(|&(_, load)| load)?;
            let most = (MOST_PAIRS / places.len().min(16)).isqrt();
            (least < most && loads.iter().sum::<usize>() < MOST_STACKS).then_some((*place, None))
        })
    }

    /// Notes a move of this sweep, to the pile or to a ring.
    pub fn note_move(&mut self, loot: Loot, to: Point, onto: Option<u64>) {
        self.lying.retain(|(other, _)| other.id != loot.id);
        match self
            .lying
            .iter_mut()
            .find(|(stack, _)| Some(stack.id) == onto)
        {
            Some((stack, _)) => *stack = marks::merged(*stack, &loot),
            None => self.add(Loot { pos: to, ..loot }, true),
        }
    }

    pub fn give_up(&mut self, bad: Place) {
        (self.places.iter_mut()).for_each(|places| places.retain(|&place| place != bad));
    }

    pub fn is_open(&self) -> bool {
        self.centre.is_some() && self.places.as_ref().is_none_or(|places| !places.is_empty())
    }
}
