//! Which no-magnet zones hold in which world.

use std::sync::Arc;

use super::{Server, Store};
use crate::settings::Zone;
use crate::stored::zones::{NamedZone, ZoneChanges, ZoneKey};
use crate::{Area, SavedZones};

impl Server {
    /// The zones that operators have made.
    pub fn saved_zones(&self) -> &SavedZones {
        &self.zones
    }

    /// Every no-magnet zone that holds in this world.
    pub fn zones_in(&self, world: &str) -> Vec<Area> {
        let is_only_world = self.profile.has_one_world;
        let made = self.zones.zones.iter().map(NamedZone::zone);
        let made = made.filter(|zone| is_only_world || zone.holds_in(world));
        let names = || {
            self.zones
                .world_names
                .iter()
                .map(String::as_str)
                .chain([world])
        };
        let set = self
            .settings
            .no_magnet_zones
            .iter()
            .filter(|zone| names().any(|name| zone.holds_in(name)));
        (set.cloned().chain(made))
            .map(|zone| zone.area(self.profile.block_corner))
            .collect()
    }

    /// Notes that the game has a world of this name, so that `/magnet zone list` can mark the zones of others.
    pub fn note_world(&mut self, name: &str) {
        if !self.worlds.contains(&name.to_lowercase()) {
            Arc::make_mut(&mut self.worlds).insert(name.to_lowercase());
            self.remember_world_names();
        }
    }

    pub(crate) fn has_seen_world_of(&self, zone: &Zone) -> bool {
        (self.worlds.iter().chain(&self.zones.world_names)).any(|name| zone.holds_in(name))
    }

    /// Where the data folder is the world, a zone of the settings that names it must outlast a new name.
    pub(super) fn remember_world_names(&mut self) {
        let named = self
            .settings
            .no_magnet_zones
            .iter()
            .filter_map(|zone| zone.world.as_ref());
        for name in Vec::from_iter(named.map(|name| name.to_lowercase())) {
            if self.profile.has_one_world
                && self.worlds.contains(&name)
                && !self.zones.world_names.contains(&name)
            {
                self.change_zone(ZoneKey::WorldName(name), None);
            }
        }
    }

    /// Takes the zones that an earlier run stored.
    pub fn load_zones(&mut self, zones: SavedZones) {
        self.zones = Arc::new(zones);
        self.revision += 1;
    }

    /// Takes `zones.json`, with the changes that are not in it yet. Returns a warning.
    pub fn read_zones(
        &mut self,
        file: Result<&[u8], String>,
        unsaved: &ZoneChanges,
    ) -> Option<String> {
        let read =
            |bytes| SavedZones::sound_part(bytes).map_err(|error| format!("zones.json: {error}"));
        let (mut zones, fault) = match file.and_then(read) {
            Ok((zones, fault)) => (zones, fault.map(|fault| format!("zones.json: {fault}"))),
            Err(cause) => (SavedZones::default(), Some(cause)),
        };
        let judged = self.guards.judge(Store::Zones, fault.as_deref());
        if judged.is_ok() {
            zones.apply(unsaved);
            self.load_zones(zones);
        }
        judged.unwrap_or_else(Some)
    }

    pub(crate) fn change_zone(&mut self, key: ZoneKey, zone: Option<NamedZone>) {
        let mut change = ZoneChanges::from([(key, zone)]);
        Arc::make_mut(&mut self.zones).apply(&change);
        self.zone_changes.append(&mut change);
        self.revision += 1;
    }
}
