//! The game's items under the names that players know, and what a filter's entry covers.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::catalogue::{ENGLISH, family, plain_code};
use super::column::Column;
use super::pattern::matches;
use crate::{Error, limits};

/// An entry of a filter that starts with this covers a group.
pub const GROUP: &str = "group:";

/// Something that players know an item by.
#[derive(Clone, Copy, Debug)]
pub enum ItemFact<'a> {
    /// What the inventory calls it, and in which language.
    Name(&'a str, &'a str),
    /// Another id of it.
    Alias(&'a str),
    /// A group or tier that it is in.
    Group(&'a str),
}

/// It is empty in a game that gives no list.
#[derive(Clone, Default)]
pub struct Items {
    all: Vec<Item>,
    /// By the id in lower case.
    by_id: FxHashMap<String, usize>,
    /// The items that have, or once had, this folded word as a name, an alias or a group.
    by_word: FxHashMap<String, Vec<usize>>,
    /// In lower case.
    pub(super) ids: Column,
    /// By their language, the folded names that items have or once had.
    pub(super) names: BTreeMap<Option<String>, Column>,
}

#[derive(Clone)]
pub struct Item {
    pub id: String,
    /// First the id without its mod, and then one for each language.
    pub names: Vec<Name>,
    /// Folded.
    pub aliases: Vec<String>,
    groups: Vec<String>,
}

#[derive(Clone)]
pub struct Name {
    /// `None` for the name that comes from the id.
    pub language: Option<String>,
    pub text: String,
    pub folded: String,
}

/// These enclose a name, with any commas in it.
pub const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
pub const APOSTROPHES: [char; 3] = ['\'', '‘', '’'];

/// Makes `Miner's Pick` and `miners_pick` one name.
pub fn fold(name: &str) -> String {
    let is_silent =
        |c| matches!(c, ' ' | '_' | '-') || QUOTES.contains(&c) || APOSTROPHES.contains(&c);
    name.to_lowercase().replace(is_silent, "")
}

impl Name {
    fn new(text: &str, language: Option<String>) -> Self {
        Self {
            language,
            text: text.to_owned(),
            folded: fold(text),
        }
    }
}

impl Item {
    pub fn is_in(&self, group: &str) -> bool {
        self.groups
            .iter()
            .any(|own| own.eq_ignore_ascii_case(group))
    }

    /// What the inventory calls it, as far as is known. `language` is a [`plain_code`].
    pub fn shown(&self, language: &str) -> Option<&str> {
        let ranked = self.names.iter().filter_map(|name| {
            let own = name.language.as_deref()?;
            let rank = (
                own != language,
                family(own) != family(language),
                family(own) != ENGLISH,
            );
            Some((rank, name.text.as_str()))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, text)| text)
    }
}

impl Items {
    pub fn add(&mut self, id: &str, fact: ItemFact) -> Result<(), Error> {
        let (ItemFact::Name(text, _) | ItemFact::Alias(text) | ItemFact::Group(text)) = fact;
        limits::NAME_BYTES.check(id.len().max(text.len()))?;
        let index = self.enter(id)?;
        let (item, text) = (&mut self.all[index], text.trim());
        limits::ITEM_FACTS.check(item.names.len() + item.aliases.len() + item.groups.len())?;
        id.clone_into(&mut item.id);
        match fact {
            _ if text.is_empty() => return Ok(()),
            ItemFact::Name(_, language) => {
                let name = Name::new(text, Some(plain_code(language)));
                let old = (item
                    .names
                    .extract_if(.., |old| old.language == name.language))
                .next();
                if old.is_none_or(|old| old.folded != name.folded) {
                    let column = self.names.entry(name.language.clone()).or_default();
                    column.push(index, &name.folded);
                }
                item.names.push(name);
            }
            ItemFact::Alias(_) if !item.aliases.contains(&fold(text)) => {
                item.aliases.push(fold(text))
            }
            ItemFact::Group(_) if !item.is_in(text) => item.groups.push(text.to_owned()),
            _ => return Ok(()),
        }
        self.index(text, index);
        Ok(())
    }

    fn enter(&mut self, id: &str) -> Result<usize, Error> {
        let (lower_id, index) = (id.to_lowercase(), self.all.len());
        if let Some(&known) = self.by_id.get(&lower_id) {
            return Ok(known);
        }
        limits::KNOWN_KINDS.check(index + 1)?;
        let short = id.rsplit([':', '.']).next().unwrap_or(id);
        self.index(short, index);
        self.ids.push(index, &lower_id);
        self.names
            .entry(None)
            .or_default()
            .push(index, &fold(short));
        self.by_id.insert(lower_id, index);
        self.all.push(Item {
            id: id.to_owned(),
            names: vec![Name::new(short, None)],
            aliases: Vec::new(),
            groups: Vec::new(),
        });
        Ok(index)
    }

    fn index(&mut self, word: &str, index: usize) {
        let items = self.by_word.entry(fold(word)).or_default();
        if let Err(place) = items.binary_search(&index) {
            items.insert(place, index);
        }
    }

    pub fn all(&self) -> &[Item] {
        &self.all
    }

    pub fn get(&self, id: &str) -> Option<&Item> {
        Some(&self.all[*self.by_id.get(&id.to_lowercase())?])
    }

    /// The items that may have this word as a name, an alias or a group.
    pub fn under(&self, word: &str) -> impl Iterator<Item = &Item> + use<'_> {
        let indexes = self.by_word.get(&fold(word)).into_iter().flatten();
        indexes.map(|&index| &self.all[index])
    }

    /// Whether a filter's entry covers the kind with this id.
    pub fn covers(&self, entry: &str, id: &str) -> bool {
        let is_in = |group| self.get(id).is_some_and(|item| item.is_in(group));
        matches(entry, id) || entry.strip_prefix(GROUP).is_some_and(is_in)
    }

    /// What the inventory calls this kind, as far as is known.
    pub fn shown<'a>(&'a self, id: &'a str, language: &str) -> &'a str {
        self.get(id)
            .and_then(|item| item.shown(&plain_code(language)))
            .unwrap_or(id)
    }
}
