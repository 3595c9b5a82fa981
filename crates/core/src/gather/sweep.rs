//! Pairs one sweep's drops with spots, one move at a time, and copes with moves that fail.

use std::collections::VecDeque;

use super::crowd::{Crowd, are_close};
use super::free_spots::FreeSpots;
use super::layout::Layout;
use super::pile::{Pile, Place};
use super::request::Request;
use super::selection::{Left, Selection, left_alone};
use super::survey::Spot;
use crate::base::budget::Budget;
use crate::context::Context;
use crate::text::reason::Reason;
use crate::{Ground, Loot, Outcome, PlayerId, Point};

pub struct Sweep {
    request: Request,
    ground: Ground,
    pile: Pile,
    /// The proposed move to the pile, with the stack that the drop joins.
    piling: Option<(Loot, Place, Option<u64>)>,
    layout: Layout,
    spacing: f64,
    /// The drops that are to move, the most deserving first.
    pending: Vec<Pending>,
    /// Where those lie now.
    lying: Crowd,
    /// Each of these takes the place of a drop that turns out not to move. Otherwise it stays, for this reason.
    reserve: VecDeque<(Loot, Reason)>,
    spots: FreeSpots,
    proposed: Option<(usize, Spot)>,
    /// So that a game which rejects every spot still sees the sweep end.
    rejections_left: usize,
    /// Why a drop stays once the spots have run out.
    shortage: Reason,
    moved: usize,
    cap: usize,
    left: Vec<Left>,
}

#[derive(Clone, Copy)]
pub struct Proposal {
    pub loot: Loot,
    pub ground: Point,
    pub to: Point,
    pub onto: Option<u64>,
}

struct Pending {
    loot: Loot,
    is_in_the_way: bool,
}

impl Sweep {
    /// `moved` are those of its earlier turns.
    pub fn new(
        cx: Context,
        ground: Ground,
        request: Request,
        selection: Selection,
        moved: usize,
    ) -> Self {
        let Selection {
            mut ranked,
            left,
            staying,
            pile,
            ..
        } = selection;
        let ring = cx.settings.gather.ring;
        let cap = cx.settings.gather.max_drops as usize;
        let over_cap = ranked.split_off(ranked.len().min(cap.saturating_sub(moved)));
        let mut layout = Layout::new(ground.clone(), request.centre, ring, &cx.exclusions.zones);
        layout.note_players(cx, PlayerId::NOBODY);
        staying
            .into_iter()
            .chain(over_cap.iter().map(|loot| loot.pos))
            .for_each(|pos| layout.avoid(pos));
        let mut sweep = Self {
            request,
            ground,
            pile,
            piling: None,
            layout,
            spacing: ring.spacing,
            pending: Vec::new(),
            lying: Crowd::new(ring.spacing, []),
            reserve: (over_cap.into_iter())
                .map(|loot| (loot, Reason::OverCap))
                .collect(),
            spots: FreeSpots::default(),
            proposed: None,
            rejections_left: 256 + 8 * ranked.len(),
            shortage: Reason::NoGround,
            moved,
            cap,
            left,
        };
        ranked.into_iter().for_each(|loot| sweep.enlist(loot));
        sweep
    }

    fn enlist(&mut self, loot: Loot) {
        self.layout
            .footprint(loot.pos)
            .into_iter()
            .for_each(|point| self.lying.add(point));
        self.pending.push(Pending {
            loot,
            is_in_the_way: false,
        });
    }

    fn discharge(&mut self, index: usize) -> Loot {
        let loot = self.pending.remove(index).loot;
        self.layout
            .footprint(loot.pos)
            .into_iter()
            .for_each(|point| self.lying.remove(point));
        loot
    }

    fn crowds(&self, pos: Point, spot: &Spot) -> bool {
        self.layout
            .footprint(pos)
            .iter()
            .any(|&point| are_close(point, spot.ground, self.spacing))
    }

    fn add_spots(&mut self, spots: impl IntoIterator<Item = Spot>, budget: &mut Budget) {
        for spot in spots {
            if self.lying.crowds(spot.ground) {
                budget.spend(self.pending.len());
                for index in 0..self.pending.len() {
                    self.pending[index].is_in_the_way |=
                        self.crowds(self.pending[index].loot.pos, &spot);
                }
            }
            self.spots.add(spot);
        }
    }

    /// Gets a spot for each pending drop. If the ground runs out, the least deserving stay. False if the budget ran out first.
    pub fn find_spots(&mut self, budget: &mut Budget) -> bool {
        while self.spots.len() < self.pending.len() && !budget.is_spent() {
            if self.rejections_left > 0 && self.layout.has_more() {
                let spots = self
                    .layout
                    .place(self.pending.len() - self.spots.len(), budget);
                self.add_spots(spots, budget);
            } else {
                let loot = self.leave(self.pending.len() - 1, budget);
                self.reserve.push_front((loot, Reason::NoGround));
            }
        }
        !budget.is_spent()
    }

    /// The drop stays, so the spots beside it must make way.
    fn leave(&mut self, index: usize, budget: &mut Budget) -> Loot {
        budget.spend(Budget::SPOT + 2 * self.spots.len());
        let loot = self.discharge(index);
        self.layout.avoid(loot.pos);
        while let Some(crowded) = self.spots.find(|spot| self.crowds(loot.pos, spot)) {
            let spot = self.spots.remove(crowded);
            let replacement = self.layout.replace(&spot, budget);
            self.add_spots(replacement, budget);
        }
        loot
    }

    /// Proposes the next move, once each pending drop has a spot. False if there is none left to make.
    ///
    /// The settings may have changed, and players moved, since the plan was made, so the proposal may be withdrawn at once.
    pub fn propose(&mut self, cx: Context, budget: &mut Budget) -> bool {
        budget.spend(self.spots.len());
        if self.pair().is_none() {
            if !self.pile.is_open() || self.moved >= self.cap || self.reserve.is_empty() {
                return false;
            }
            self.propose_piling(cx, budget);
        }
        let Some(Proposal {
            loot, ground, to, ..
        }) = self.proposal()
        else {
            return true;
        };
        // A pile is meant to lie at its caller's feet.
        let piler = (self.piling).map_or(PlayerId::NOBODY, |_| self.request.player);
        self.layout.note_players(cx, piler);
        if cx.is_in_zone(ground) || cx.is_in_zone(to) || self.layout.is_by_a_player(ground, to) {
            self.layout.set_zones(&cx.exclusions.zones);
            self.report(Outcome::BadSpot, budget);
        } else {
            self.confirm(cx, &loot, budget);
        }
        true
    }

    fn propose_piling(&mut self, cx: Context, budget: &mut Budget) {
        let is_surveyed = self.pile.survey(cx, &self.ground, budget) && self.pile.is_open();
        if let Some((loot, _)) = self.reserve.pop_front_if(|_| is_surveyed) {
            match self.pile.place_for(cx, &loot, budget) {
                Some((place, onto)) => self.piling = Some((loot, place, onto)),
                None => self.left.push(Left::loot(&loot, self.shortage)),
            }
        }
    }

    pub fn proposal(&self) -> Option<Proposal> {
        let in_ring = self.proposed.map(|(index, spot)| {
            let (ground, to) = (spot.ground, self.layout.lifted(&spot));
            (self.pending[index].loot, Place { ground, to }, None)
        });
        let (loot, Place { ground, to }, onto) = in_ring.or(self.piling)?;
        Some(Proposal {
            loot,
            ground,
            to,
            onto,
        })
    }

    /// Withdraws the proposed move unless its drop, as it is `now`, may still be moved.
    pub fn confirm(&mut self, cx: Context, now: &Loot, budget: &mut Budget) -> bool {
        if let Some(left) = left_alone(cx, self.request, now) {
            if let Some((index, spot)) = self.proposed.take() {
                self.give_up(index, spot, Some(left), budget);
            }
            self.left.extend(self.piling.take().map(|_| left));
        }
        if let Some((loot, ..)) = &mut self.piling {
            *loot = Loot {
                pos: loot.pos,
                ..*now
            };
        } else if let Some((index, _)) = self.proposed {
            self.pending[index].loot = Loot {
                pos: self.pending[index].loot.pos,
                ..*now
            };
        }
        self.proposal().is_some()
    }

    /// A drop that lies beside a spot goes first, and that spot is used only after it: it might fail to move.
    fn pair(&mut self) -> Option<()> {
        let index = self
            .pending
            .iter()
            .position(|pending| pending.is_in_the_way)
            .unwrap_or(0);
        let loot = self.pending.get(index)?.loot;
        let best = if self.pending[index].is_in_the_way {
            self.spot_close_by(loot.pos)
        } else {
            self.spots.in_a_gap(loot.pos)
        };
        let spot = self.spots.remove(best?);
        self.proposed = Some((index, spot));
        Some(())
    }

    /// A drop that is in a ring already stays near, but not beside another that has yet to move.
    fn spot_close_by(&mut self, pos: Point) -> Option<usize> {
        let footprint = self.layout.footprint(pos);
        footprint
            .into_iter()
            .for_each(|point| self.lying.remove(point));
        let best = (self.spots).nearest(pos, |spot| self.lying.crowds(spot.ground));
        footprint
            .into_iter()
            .for_each(|point| self.lying.add(point));
        best
    }

    /// Does nothing if no move is proposed.
    pub fn report(&mut self, outcome: Outcome, budget: &mut Budget) {
        let Some((index, spot)) = self.proposed.take() else {
            return self.report_piled(outcome);
        };
        match outcome {
            Outcome::Done => {
                let loot = self.discharge(index);
                self.pile.note_move(loot, self.layout.lifted(&spot), None);
                self.spots.note_filled(&spot);
                self.moved += 1;
            }
            Outcome::BadSpot | Outcome::SpotProtected => {
                if outcome == Outcome::SpotProtected {
                    self.shortage = Reason::GroundProtected;
                }
                self.rejections_left = self.rejections_left.saturating_sub(1);
                self.layout.spoil(&spot);
                let replacement = self
                    .layout
                    .replace(&spot, budget)
                    .filter(|_| self.rejections_left > 0);
                self.add_spots(replacement, budget);
            }
            _ => {
                let left = |reason| Left::loot(&self.pending[index].loot, reason);
                self.give_up(index, spot, outcome.reason().map(left), budget);
            }
        }
    }

    fn report_piled(&mut self, outcome: Outcome) {
        let Some((loot, place, onto)) = self.piling.take() else {
            return;
        };
        match outcome {
            Outcome::Done => {
                self.pile.note_move(loot, place.to, onto);
                self.moved += 1;
            }
            Outcome::BadSpot | Outcome::SpotProtected => {
                if outcome == Outcome::SpotProtected {
                    self.shortage = Reason::GroundProtected;
                }
                self.pile.give_up(place);
                self.reserve.push_front((loot, Reason::NoGround));
            }
            _ => self
                .left
                .extend(outcome.reason().map(|reason| Left::loot(&loot, reason))),
        }
    }

    /// The drop is `left`, or else gone, and the next in line takes its place.
    fn give_up(&mut self, index: usize, spot: Spot, left: Option<Left>, budget: &mut Budget) {
        self.spots.add(spot);
        match left {
            Some(_) => self.leave(index, budget),
            None => self.discharge(index),
        };
        self.left.extend(left);
        if let Some((next, _)) = self.reserve.pop_front() {
            self.enlist(next);
        }
    }

    /// The drops that did not move.
    pub fn finish(mut self) -> Vec<Left> {
        // Some are still pending if a feature went off in the middle.
        let unmoved = self.pending.iter().map(|pending| &pending.loot);
        (self.left).extend(unmoved.map(|loot| Left::loot(loot, Reason::Failed)));
        self.left
            .extend(self.reserve.iter().map(|(loot, reason)| match reason {
                Reason::NoGround => Left::loot(loot, self.shortage),
                _ => Left::loot(loot, *reason),
            }));
        self.left
    }
}
