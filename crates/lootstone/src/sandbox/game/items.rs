//! The sandbox's drops, its index of them, and what became of each.

use std::collections::BTreeMap;

use lootstone_core::Reason;
use lootstone_core::{Area, LootFlags, Point};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use crate::sandbox::scenario::{Drop, Trait};

pub struct Item {
    /// As it is now.
    pub drop: Drop,
    pub appeared_at: Point,
    pub appeared_ms: u64,
}

/// One drop's story, for a picture.
#[derive(Clone)]
pub struct Trail {
    pub label: String,
    pub from: Point,
    pub fate: Fate,
}

#[derive(Clone, Copy)]
pub enum Fate {
    Moved(Point),
    /// By a player who stood there.
    Pulled(Point),
    /// With no reason, it was out of every magnet's and sweep's reach.
    Stayed(Option<Reason>),
}

#[derive(Default)]
pub struct Items {
    by_id: BTreeMap<u64, Item>,
    index: RTree<GeomWithData<[f64; 3], u64>>,
}

impl Item {
    pub fn is(&self, quality: Trait) -> bool {
        self.drop.is.contains(&quality)
    }

    pub fn flags(&self) -> LootFlags {
        let flag = |quality: &Trait| match quality {
            Trait::NotCollectable => LootFlags::NOT_COLLECTABLE,
            Trait::Prop => LootFlags::PROP,
            Trait::Interactable => LootFlags::INTERACTABLE,
            Trait::InFlight => LootFlags::IN_FLIGHT,
            Trait::NoMagnet => LootFlags::NO_MAGNET,
            Trait::CommandCube => LootFlags::COMMAND_CUBE,
            Trait::Open => LootFlags::OPEN,
            Trait::Fixture => LootFlags::FIXTURE,
            // A game learns these only by trying.
            Trait::Protected | Trait::BehindWall | Trait::Vetoed | Trait::Immovable => {
                LootFlags::empty()
            }
        };
        self.drop.is.iter().map(flag).collect()
    }

    pub fn trail(&self, fate: Fate) -> Trail {
        Trail {
            label: format!("drop {}: {}", self.drop.id, self.drop.kind),
            from: self.appeared_at,
            fate,
        }
    }
}

impl Items {
    pub fn insert(&mut self, item: Item) {
        self.index
            .insert(GeomWithData::new(item.drop.pos.into(), item.drop.id));
        self.by_id.insert(item.drop.id, item);
    }

    pub fn remove(&mut self, id: u64) -> Option<Item> {
        let item = self.by_id.remove(&id)?;
        self.index
            .remove(&GeomWithData::new(item.drop.pos.into(), id));
        Some(item)
    }

    pub fn get(&self, id: u64) -> Option<&Item> {
        self.by_id.get(&id)
    }

    /// Its position must not be changed through this.
    pub fn get_mut(&mut self, id: u64) -> Option<&mut Item> {
        self.by_id.get_mut(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Item> {
        self.by_id.values()
    }

    /// Those in any of the boxes, each once.
    pub fn find(&self, world: &str, areas: &[Area]) -> Vec<&Item> {
        let boxes = areas
            .iter()
            .map(|area| AABB::from_corners(area.low.into(), area.high.into()));
        let ids: std::collections::BTreeSet<u64> = boxes
            .flat_map(|area| self.index.locate_in_envelope(area))
            .map(|found| found.data)
            .collect();
        ids.iter()
            .map(|id| &self.by_id[id])
            .filter(|item| item.drop.world == world)
            .collect()
    }
}
