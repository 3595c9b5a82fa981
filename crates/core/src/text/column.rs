//! One word of each item, such as its id or its name in one language. They lie side by side, so a search is quick.

use std::ops::Range;

use super::pattern::Pattern;

#[derive(Clone, Default)]
pub struct Column {
    text: String,
    /// Each word's item, its [`letters`] and its place in `text`.
    rows: Vec<(usize, u64, Range<usize>)>,
}

/// Roughly the set of letters in a word. Words that are a few typos apart differ in a few bits.
pub fn letters(word: &str) -> u64 {
    word.chars()
        .fold(0, |set, letter| set | 1 << (letter as u32 % 64))
}

impl Column {
    pub fn push(&mut self, item: usize, word: &str) {
        let start = self.text.len();
        self.text.push_str(word);
        self.rows
            .push((item, letters(word), start..self.text.len()));
    }

    /// Each word with its item and its [`letters`].
    pub fn words(&self) -> impl Iterator<Item = (&str, usize, u64)> {
        (self.rows.iter())
            .map(|(item, letters, place)| (&self.text[place.clone()], *item, *letters))
    }

    /// The words that fit a pattern, each with its item.
    pub fn matching<'a>(&'a self, pattern: &str) -> impl Iterator<Item = (&'a str, usize)> {
        let (needed, pattern) = (letters(&pattern.replace('*', "")), Pattern::new(pattern));
        (self.rows.iter())
            .filter(move |(_, letters, _)| letters & needed == needed)
            .map(|(item, _, place)| (&self.text[place.clone()], *item))
            .filter(move |(word, _)| pattern.matches(word))
    }
}
