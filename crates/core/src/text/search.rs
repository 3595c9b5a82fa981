//! From a typed word to the items that it stands for. It counts its work, so that commands can be paced.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::catalogue::{ENGLISH, family, plain_code};
use super::column::{Column, letters};
use super::items::{GROUP, Item, Items, Name, fold};
use super::pattern::Pattern;
use crate::limits;

/// Counting typos is slow, so only this many names with much the same letters are compared.
const LIKELY_NAMES: usize = 100;

pub struct Search<'a> {
    items: &'a Items,
    /// The families of the languages whose names count. `None` for all.
    languages: Option<[String; 3]>,
    /// How many ids one word may stand for.
    most_ids: usize,
    /// How many items have been looked at.
    work: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn in_any_language(items: &'a Items) -> Self {
        let (languages, work) = (None, Cell::new(0));
        Self {
            items,
            languages,
            most_ids: usize::MAX,
            work,
        }
    }

    /// So the result and its cost do not depend on which other players have visited.
    pub fn in_english_and(items: &'a Items, [servers, players]: [&str; 2]) -> Self {
        let languages =
            [ENGLISH, servers, players].map(|code| family(&plain_code(code)).to_owned());
        Self {
            languages: Some(languages),
            // Enough to tell that a player's list would be too long.
            most_ids: limits::IGNORED_KINDS.most + 1,
            ..Self::in_any_language(items)
        }
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn count_work(&self, items: usize) {
        self.work.set(self.work.get() + items);
    }

    fn counts(&self, language: &Option<String>) -> bool {
        let known = language.as_deref().zip(self.languages.as_ref());
        known.is_none_or(|(own, wanted)| wanted.iter().any(|wanted| wanted == family(own)))
    }

    fn names_of(&self, item: &'a Item) -> impl Iterator<Item = &'a Name> {
        (item.names.iter()).filter(|name| self.counts(&name.language))
    }

    fn scan_names(&self) -> impl Iterator<Item = &'a Column> {
        self.count_work(2 * self.items.all().len());
        (self.items.names.iter())
            .filter_map(|(language, names)| self.counts(language).then_some(names))
    }

    /// The items that a wildcard or a group covers, each after its id. A plain id has none. `entry` is in lower case.
    fn covered<'e>(
        &self,
        entry: &'e str,
    ) -> impl Iterator<Item = (&'a str, &'a Item)> + use<'a, 'e> {
        let (items, group) = (self.items, entry.strip_prefix(GROUP));
        let of_group = group.map(|group| items.under(group).filter(move |item| item.is_in(group)));
        let of_wildcard = (group.is_none() && entry.contains('*')).then(|| {
            self.count_work(items.all().len());
            (items.ids.matching(entry)).map(move |(id, index)| (id, &items.all()[index]))
        });
        (of_group
            .into_iter()
            .flatten()
            .map(|item| (item.id.as_str(), item)))
        .chain(of_wildcard.into_iter().flatten())
    }

    /// The items that a wildcard or a group covers. The first `in_order` come in the order of their ids.
    pub fn members(&self, entry: &str, in_order: usize) -> Vec<&'a Item> {
        let mut members = Vec::from_iter(self.covered(&entry.to_lowercase()));
        self.count_work(members.len());
        if members.len() > in_order {
            members.select_nth_unstable_by_key(in_order, |&(id, _)| id);
        }
        let in_order = in_order.min(members.len());
        members[..in_order].sort_unstable_by_key(|&(id, _)| id);
        members.into_iter().map(|(_, item)| item).collect()
    }

    fn ids(&self, items: impl Iterator<Item = &'a Item>) -> Option<Vec<String>> {
        let mut ids = Vec::from_iter(items.take(self.most_ids).map(|item| item.id.clone()));
        self.count_work(ids.len());
        ids.sort_by_cached_key(|id| id.to_lowercase());
        Some(ids).filter(|ids| !ids.is_empty())
    }

    fn if_it_covers(&self, entry: String) -> Option<Vec<String>> {
        let covers = self.covered(&entry.to_lowercase()).next().is_some();
        covers.then(|| vec![entry])
    }

    fn by_name(&self, word: &str) -> Option<Vec<String>> {
        let folded = fold(word);
        let pattern = Pattern::new(&folded);
        let is_called_so = |item: &&'a Item| {
            self.names_of(item)
                .any(|name| pattern.matches(&name.folded))
        };
        if !word.contains('*') {
            return self.ids(self.items.under(word).filter(is_called_so));
        }
        // A word that starts with `*` has been tried after every mod's name already.
        let after_a_mod = (!word.starts_with('*')).then(|| format!("*:{word}"));
        after_a_mod
            .and_then(|entry| self.if_it_covers(entry))
            .or_else(|| {
                let mut seen = FxHashSet::default();
                let found = self.scan_names().flat_map(|names| names.matching(&folded));
                let items = found
                    .filter(|&(_, index)| seen.insert(index))
                    .map(|(_, index)| &self.items.all()[index]);
                self.ids(items.filter(is_called_so))
            })
    }

    /// The entries that a typed word stands for. It has none if no item answers to it.
    pub fn entries(&self, word: &str) -> Vec<String> {
        let (folded, lower) = (fold(word), word.to_lowercase());
        let group = (lower.strip_prefix(GROUP).or(lower.strip_prefix("tier:"))).unwrap_or(&lower);
        let has_alias = |item: &&Item| item.aliases.contains(&folded);
        (self.ids(self.items.get(word).into_iter()))
            .or_else(|| self.if_it_covers(word.to_owned()))
            .or_else(|| self.ids(self.items.under(word).filter(has_alias)))
            .or_else(|| self.by_name(word))
            .or_else(|| self.if_it_covers(format!("{GROUP}{group}")))
            .unwrap_or_default()
    }

    /// The name that is the fewest typos from `word`.
    pub fn nearest(&self, word: &str) -> &'a str {
        let typed: String = fold(word).chars().take(40).collect();
        // A word with a mod's name in it is compared without that.
        let typed = typed.rsplit(':').next().unwrap_or(&typed);
        let typed_letters = letters(typed);
        let names = self.scan_names().flat_map(Column::words);
        let mut likely = Vec::from_iter(names.map(|(folded, index, letters)| {
            let other_letters = (letters ^ typed_letters).count_ones() as usize;
            (
                other_letters + folded.len().abs_diff(typed.len()),
                folded,
                index,
            )
        }));
        if likely.len() > LIKELY_NAMES {
            likely.select_nth_unstable(LIKELY_NAMES);
        }
        let compared =
            (likely.iter().take(LIKELY_NAMES)).filter_map(|&(unlikeness, folded, index)| {
                let names = self.names_of(&self.items.all()[index]);
                let text = names
                    .filter(|name| name.folded == folded)
                    .map(|name| name.text.as_str())
                    .min()?;
                Some((strsim::osa_distance(folded, typed), unlikeness, text))
            });
        compared.min().map_or("", |(.., text)| text)
    }
}
