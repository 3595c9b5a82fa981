//! Which of one player's throws they have been out of reach of. The others stay.
//!
//! A throw keeps its mark for good, and is released only on evidence. So whatever is forgotten, in a restart or when
//! the game gives a drop a new id, leaves the throw lying.

use rustc_hash::FxHashMap;

use crate::{Area, Kind, Loot, Origin, Point};

/// A game may show a throw a little after it has marked it, and its clock may differ a little from ours.
const SLACK_MS: u64 = 250;
const FORGET_AFTER_MS: u64 = 60_000;

#[derive(Default)]
pub struct Throws {
    /// When the magnet's last look was, and what has stayed in its reach ever since.
    last_look: Option<(u64, Area)>,
    known: FxHashMap<u64, Throw>,
}

struct Throw {
    kind: Kind,
    pos: Point,
    seen_at: u64,
    is_released: bool,
}

impl Throws {
    /// Notes the magnet's present reach.
    pub fn follow(&mut self, reach: Area) {
        if let Some((_, kept)) = &mut self.last_look {
            *kept = kept.intersection(reach);
        }
    }

    /// Notes a throw that lies in the magnet's reach.
    pub fn see(&mut self, now: u64, loot: &Loot, throw: Origin) {
        let is_released = self.last_look.is_some_and(|(looked_at, kept)| {
            let has_left = |pos| !kept.contains(pos);
            let is_older = u64::from(throw.ms_ago) > now - looked_at + SLACK_MS;
            is_older
                && self.of(loot).map_or(has_left(loot.pos), |known| {
                    let was_missed = known.seen_at < looked_at;
                    known.is_released || was_missed || has_left(known.pos) && has_left(loot.pos)
                })
        });
        let (kind, pos, seen_at) = (loot.kind, loot.pos, now);
        self.known.insert(
            loot.id,
            Throw {
                kind,
                pos,
                seen_at,
                is_released,
            },
        );
    }

    /// Notes that the magnet has just seen all that lies in its reach.
    pub fn looked(&mut self, now: u64, reach: Area) {
        self.last_look = Some((now, reach));
        self.known
            .retain(|_, throw| now < throw.seen_at + FORGET_AFTER_MS);
    }

    pub fn is_released(&self, loot: &Loot) -> bool {
        self.of(loot).is_some_and(|throw| throw.is_released)
    }

    /// Games reuse ids, so it must still be of the same kind.
    fn of(&self, loot: &Loot) -> Option<&Throw> {
        self.known
            .get(&loot.id)
            .filter(|throw| throw.kind == loot.kind)
    }
}
