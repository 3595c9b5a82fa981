//! What stops when the mod switches a feature off.

use lootstone_binding::*;

use crate::settings::Settings;

/// The `LOOTSTONE_FEATURE_*` that are off.
#[derive(Clone, Default)]
pub struct Outages(pub Vec<u32>);

impl Outages {
    fn has(&self, feature: u32) -> bool {
        self.0.contains(&feature)
    }

    fn lacks_a_protection(&self, settings: &Settings) -> bool {
        (settings.respect_claims && self.has(LOOTSTONE_FEATURE_CLAIMS))
            || (settings.death_grace_ms + settings.owner_grace_ms > 0
                && self.has(LOOTSTONE_FEATURE_GRACE))
    }

    /// The sweep of an operator, or of nobody, `is_privileged`.
    pub fn stop_sweeps(&self, settings: &Settings, is_privileged: bool) -> bool {
        self.has(LOOTSTONE_FEATURE_GATHER)
            || self.lacks_a_protection(settings)
            || (!settings.through_walls && !is_privileged && self.has(LOOTSTONE_FEATURE_SIGHT))
    }

    /// `checks` are those that the magnet's attempts carry.
    pub fn stop_magnet(&self, settings: &Settings, checks: u32) -> bool {
        self.has(LOOTSTONE_FEATURE_MAGNET)
            || self.lacks_a_protection(settings)
            || (checks & LOOTSTONE_CHECK_SIGHT != 0 && self.has(LOOTSTONE_FEATURE_SIGHT))
            || (checks & LOOTSTONE_CHECK_HELD != 0 && self.has(LOOTSTONE_FEATURE_HELD))
    }
}
