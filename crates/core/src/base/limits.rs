//! How much of each thing the core takes. `docs/limits.md` lists these for users.
#![expect(missing_docs, reason = "each limit names what it counts")]

use crate::Error;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    pub fn check(self, amount: usize) -> Result<(), Error> {
        if amount > self.most {
            return Err(Error::Limit {
                what: self.what,
                limit: self.most,
            });
        }
        Ok(())
    }

    /// Each object or list of JSON can take a hundred times its size in memory.
    pub fn check_brackets(self, text: &str) -> Result<(), Error> {
        self.check(text.matches(['{', '[']).count())
    }
}

pub const SETTINGS_BYTES: Limit = Limit::new(1 << 20, "bytes of settings");
pub const SETTINGS_KEYS: Limit = Limit::new(256, "settings");
pub const PLAYERS_BYTES: Limit = Limit::new(32 << 20, "bytes of saved players");
pub const PLAYER_BYTES: Limit = Limit::new(128 << 10, "bytes in one saved player");
pub const ZONES: Limit = Limit::new(256, "zones");
pub const ZONES_BYTES: Limit = Limit::new(1 << 20, "bytes of saved zones");
pub const ZONE_BRACKETS: Limit = Limit::new(20_000, "opening brackets in the zones");
pub const ZONE_NAME_CHARS: Limit = Limit::new(40, "characters in a zone's name");
pub const LANGUAGES: Limit = Limit::new(100, "language files");
pub const LANGUAGE_BYTES: Limit = Limit::new(256 << 10, "bytes in a language file");
pub const ITEM_FACTS: Limit = Limit::new(256, "names, aliases and groups of one item");
pub const COMMAND_CHARS: Limit = Limit::new(256, "characters in a command");
pub const IGNORED_KINDS: Limit = Limit::new(64, "entries in an ignore list");
pub const PATTERN_CHARS: Limit = Limit::new(100, "characters in an entry of an ignore list");
pub const NAME_BYTES: Limit = Limit::new(256, "bytes in a player's id or a kind's name");
pub const KNOWN_PLAYERS: Limit = Limit::new(1_000_000, "different players");
pub const KNOWN_KINDS: Limit = Limit::new(100_000, "different kinds");
pub const MAGNETS: Limit = Limit::new(10_000, "players in a pass");
pub const DROPS: Limit = Limit::new(200_000, "drops in a batch");
pub const OFFERS: Limit = Limit::new(10_000_000, "drops in a batch, with their repeats");
pub const NODES: Limit = Limit::new(200_000, "nodes");
pub const LINKS: Limit = Limit::new(1_000_000, "links");
pub const GATES: Limit = Limit::new(4_096, "open gates");
pub const BLOCKS: Limit = Limit::new(16_000_000, "blocks");
pub const WAITING_SWEEPS: Limit = Limit::new(16, "waiting sweeps");

/// Holds one list of a filter to its limits.
pub fn check_kinds(entries: &[String]) -> Result<(), Error> {
    IGNORED_KINDS.check(entries.len())?;
    (entries.iter()).try_for_each(|entry| PATTERN_CHARS.check(entry.chars().count()))
}

/// No coordinate of a sweep or its ground may be farther than this from the origin.
pub const COORDINATE: f64 = 1e9;
pub const OUT_OF_RANGE: &str =
    "each coordinate must be a number within 1,000,000,000 of the origin";
