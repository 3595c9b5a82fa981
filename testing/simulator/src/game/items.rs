//! Drops and inventories, and the game's own rules for them.

use lootstone_binding::*;
use lootstone_games::Game as Title;

use super::Game;
use crate::Fault;
use crate::facts::{Drop, KINDS, Point, STACK, is_protected, name, plus};
use crate::settings::{offset, pick};

/// These flags wear off.
const PASSING: u32 = LOOTSTONE_DROP_PICKUP_DELAY | LOOTSTONE_DROP_LANDING;
const PASSING_MS: u32 = 600;
const FLAGS: [u32; 11] = [
    LOOTSTONE_DROP_NOT_COLLECTABLE,
    LOOTSTONE_DROP_PROP,
    LOOTSTONE_DROP_INTERACTABLE,
    LOOTSTONE_DROP_IN_FLIGHT,
    LOOTSTONE_DROP_PICKUP_DELAY,
    LOOTSTONE_DROP_NO_MAGNET,
    LOOTSTONE_DROP_COMMAND_CUBE,
    LOOTSTONE_DROP_COMMAND_CUBE | LOOTSTONE_DROP_OPEN,
    LOOTSTONE_DROP_FIXTURE,
    LOOTSTONE_DROP_PICKUP_DELAY | LOOTSTONE_DROP_INTERACTABLE,
    LOOTSTONE_DROP_LANDING,
];

impl Game<'_> {
    pub(super) fn find(&self, world: usize, id: u64) -> Option<usize> {
        (self.drops.iter()).position(|drop| drop.id == id && drop.world == world)
    }

    pub(super) fn drops_in(
        &self,
        world: usize,
        area: &LootstoneArea,
    ) -> impl Iterator<Item = Drop> {
        self.drops.iter().copied().filter(move |drop| {
            drop.world == world
                && crate::facts::is_in(area, drop.pos)
                && !self.removals.contains(&drop.id)
        })
    }

    pub(super) fn put_down(&mut self, drop: Drop) {
        let is_reused = !self.free_ids.is_empty() && self.strikes(Fault::IdIsReused);
        let reused = self.free_ids.pop_if(|_| is_reused);
        let id = reused.unwrap_or(self.next_id);
        self.next_id += 1;
        self.drops.push(Drop { id, ..drop });
        if let Some(thrower) = drop.thrower {
            self.ledger
                .thrown(Drop { id, ..drop }, thrower, &self.players[thrower]);
        }
    }

    pub(super) fn remove(&mut self, index: usize) -> Drop {
        self.free_ids.push(self.drops[index].id);
        self.drops.remove(index)
    }

    pub(super) fn remove_taken(&mut self) {
        for id in std::mem::take(&mut self.removals) {
            if let Some(index) = self.drops.iter().position(|drop| drop.id == id) {
                self.remove(index);
            }
        }
    }

    pub(super) fn despawn(&mut self, index: usize) -> Drop {
        let drop = self.remove(index);
        self.ledger.books.destroyed(drop.kind, drop.count);
        drop
    }

    pub(super) fn some_flags(&mut self) -> u32 {
        let flags = pick(&mut self.rng, &FLAGS);
        // There every look covers the stage, so the ledger could not tell a second look from another sweep's.
        match self.setup.title {
            Title::RiskOfRain2 => flags & !LOOTSTONE_DROP_LANDING,
            _ => flags,
        }
    }

    /// Makes new items, which the caller puts down.
    pub(super) fn new_drop(&mut self, world: usize, pos: Point) -> Drop {
        let flags = if self.rng.u8(..4) == 0 {
            self.some_flags()
        } else {
            0
        };
        let rng = &mut self.rng;
        // As after merges, some have several marks, each with its own player and age.
        let odds = pick(rng, &[[0, 0, 1], [0, 0, 1], [0, 0, 1], [3, 3, 3]]);
        let [thrower, dead_owner, miner] =
            odds.map(|odds| (rng.u8(..5) < odds).then(|| rng.usize(..self.players.len())));
        let drop = Drop {
            world,
            pos,
            kind: rng.usize(..KINDS.len()),
            count: pick(rng, &[1, 1, 1, 5, STACK]),
            value: rng.i32(-1..3),
            flags,
            thrower,
            dead_owner,
            miner,
            died_earlier_ms: pick(rng, &[0, 400, 2800, 299_000]),
            mined_earlier_ms: pick(rng, &[0, 0, 600, 2800]),
            is_vetoed: rng.u8(..10) == 0,
            ..Drop::default()
        };
        self.ledger.books.made(drop.kind, drop.count);
        drop
    }

    /// Most land near a player, and some on the very edge of the default reach.
    pub(super) fn scatter(&mut self, count: u32) {
        for _ in 0..count {
            let player = pick(&mut self.rng, &self.players);
            let spread = pick(&mut self.rng, &[1, 3, 5, 5, 20]);
            let drop = offset(&mut self.rng, spread, spread.min(5));
            let drop = self.new_drop(player.world, plus(player.pos, drop));
            self.put_down(drop);
        }
    }

    pub(super) fn age_drops(&mut self) {
        for drop in &mut self.drops {
            drop.age_ms += self.tick_ms;
            if drop.age_ms >= PASSING_MS {
                drop.flags &= !PASSING;
            }
        }
    }

    /// The drop that a player's whole stock of one kind makes.
    pub(super) fn unpack(&mut self, player: usize, kind: usize) -> Option<Drop> {
        let player = &mut self.players[player];
        let (world, pos, count) = (
            player.world,
            player.pos,
            std::mem::take(&mut player.holds[kind]),
        );
        (count > 0).then_some(Drop {
            world,
            pos,
            kind,
            count,
            ..Drop::default()
        })
    }

    pub(super) fn empty_pockets(&mut self, player: usize) {
        for kind in 0..KINDS.len() {
            if let Some(drop) = self.unpack(player, kind) {
                self.ledger.books.destroyed(kind, drop.count);
            }
        }
    }

    fn room(&self, player: usize, kind: usize) -> u32 {
        let player = &self.players[player];
        let used: u32 = player.holds.iter().map(|held| held.div_ceil(STACK)).sum();
        let held = player.holds[kind];
        (player.slots - used) * STACK + held.next_multiple_of(STACK) - held
    }

    /// Puts what fits into the inventory, and returns how many that is. The caller sees to the drop.
    pub(super) fn pocket(&mut self, player: usize, drop: &Drop) -> u32 {
        let taken = drop.count.min(self.room(player, drop.kind));
        self.players[player].holds[drop.kind] += taken;
        taken
    }

    /// Pockets what fits, and sees to the drop. Returns a `LOOTSTONE_OUTCOME_*`.
    pub(super) fn take(&mut self, player: usize, index: usize) -> u32 {
        let drop = self.drops[index];
        let taken = self.pocket(player, &drop);
        self.totals.items_pulled += u64::from(taken);
        if taken == drop.count {
            self.removals.push(drop.id);
            return LOOTSTONE_OUTCOME_DONE;
        }
        self.drops[index].count -= taken;
        LOOTSTONE_OUTCOME_PARTLY
    }

    /// A wall runs north of the hub.
    pub(super) fn sees(&self, player: usize, drop: &Drop) -> bool {
        let body = &self.players[player];
        let is_north = |pos: Point| pos[2] > self.terrain.hub[2] + 2.0;
        body.is_alive_in(drop.world) && is_north(body.pos) == is_north(drop.pos)
    }

    /// The `LOOTSTONE_OUTCOME_*` with which a pickup would be refused.
    pub(super) fn refusal(&self, player: usize, drop: &Drop, checks: u32) -> Option<u32> {
        let body = &self.players[player];
        let is_at_machine = drop.pos[0] < self.terrain.hub[0] - 4.0;
        let holds_it = |kind| name(kind) == name(drop.kind) && body.holds[kind] > 0;
        let refusals = [
            (!body.is_alive_in(drop.world), LOOTSTONE_OUTCOME_REFUSED),
            (
                checks & LOOTSTONE_CHECK_HELD != 0 && !(0..KINDS.len()).any(holds_it),
                LOOTSTONE_OUTCOME_NOT_HELD,
            ),
            (
                checks & LOOTSTONE_CHECK_CLAIM != 0
                    && is_protected(self.terrain.hub, Some(player), drop.pos),
                LOOTSTONE_OUTCOME_PROTECTED,
            ),
            (
                checks & LOOTSTONE_CHECK_SIGHT != 0 && !self.sees(player, drop),
                LOOTSTONE_OUTCOME_BEHIND_WALL,
            ),
            (
                checks & LOOTSTONE_CHECK_MACHINE != 0 && is_at_machine,
                LOOTSTONE_OUTCOME_AT_MACHINE,
            ),
            (drop.is_vetoed, LOOTSTONE_OUTCOME_VETOED),
            (self.room(player, drop.kind) == 0, LOOTSTONE_OUTCOME_NO_ROOM),
        ];
        refusals
            .into_iter()
            .find_map(|(applies, outcome)| applies.then_some(outcome))
    }
}
