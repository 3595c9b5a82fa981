//! What is out of both features' reach in one world: its zones, the ignored kinds, and the drops whose pickup has failed.

use rustc_hash::FxHashMap;

use crate::context::zone_tree::ZoneTree;
use crate::text::reason::Reason;
use crate::text::search::Search;
use crate::{Kind, Loot, LootFlags, Server, limits};

#[derive(Default)]
pub struct Exclusions {
    revision: u64,
    pub zones: ZoneTree,
    /// What the words of `ignore` stand for.
    entries: Vec<String>,
    /// By the kind's number.
    is_ignored: Vec<bool>,
    unknown_words: Vec<String>,
    /// Games reuse ids, so each has its kind.
    failed: FxHashMap<u64, Kind>,
}

impl Exclusions {
    /// Catches up with the server. Returns a warning for each word that has newly turned out to name no item.
    pub fn update(&mut self, server: &Server, world: &str) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.revision != server.revision {
            let warned = std::mem::take(&mut self.unknown_words);
            (self.entries, self.is_ignored) = Default::default();
            self.revision = server.revision;
            self.zones = ZoneTree::new(&mut server.zones_in(world));
            let search = Search::in_any_language(&server.items);
            for word in &server.settings.ignore {
                let found = search.entries(word);
                if found.is_empty() && !server.items.all().is_empty() {
                    self.unknown_words.push(word.clone());
                    warnings.extend((!warned.contains(word)).then(|| {
                        let nearest = search.nearest(word);
                        format!("The setting ignore names \"{word}\", which no item is called. Did you mean {nearest}?")
                    }));
                }
                self.entries.extend(found);
                // The word itself also covers a drop whose item the game does not list.
                self.entries.push(word.clone());
            }
        }
        while !self.entries.is_empty() && self.is_ignored.len() <= server.kind_count() {
            let name = server.kind_name(Kind(self.is_ignored.len() as u32));
            (self.is_ignored).push(
                self.entries
                    .iter()
                    .any(|entry| server.items.covers(entry, name)),
            );
        }
        warnings
    }

    /// Other code may have handed the item out before it threw, and would do so again on each retry.
    pub fn set_aside(&mut self, loot: &Loot) {
        if self.failed.len() >= limits::DROPS.most {
            self.failed.clear();
        }
        self.failed.insert(loot.id, loot.kind);
    }

    #[inline]
    pub fn reason(&self, loot: &Loot) -> Option<Reason> {
        if self.is_ignored.get(loot.kind.0 as usize) == Some(&true)
            || (loot.flags.contains(LootFlags::TEMPORARY)
                && self.entries.iter().any(|entry| loot.is_called(entry)))
        {
            Some(Reason::ServerIgnores)
        } else if !self.failed.is_empty() && self.failed.get(&loot.id) == Some(&loot.kind) {
            Some(Reason::Failed)
        } else {
            self.zones.contains(loot.pos).then_some(Reason::Zone)
        }
    }
}
