//! The profiles that the mods ship.

use lootstone_core::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// The sandbox, which has every setting under its JSON name.
    Other,
    Hytale,
    RiskOfRain2,
    Luanti,
}

impl Game {
    pub const ALL: [Self; 4] = [Self::Other, Self::Hytale, Self::RiskOfRain2, Self::Luanti];

    pub fn json(self) -> &'static str {
        match self {
            Self::Other => {
                r#"{"name": "this game", "checks": ["held", "claim", "sight", "machine"], "sneaking": true}"#
            }
            Self::Hytale => include_str!("../../../mods/hytale/profile.json"),
            Self::RiskOfRain2 => include_str!("../../../mods/ror2/plugin/profile.json"),
            Self::Luanti => include_str!("../../../mods/luanti/lootstone/profile.json"),
        }
    }

    pub fn profile(self) -> Profile {
        Profile::from_json(self.json()).expect("a mod's own profile")
    }
}
