//! A filter's entry, in which `*` stands for any text. Thousands of names are tried against one, so it is prepared once.

use memchr::memmem::Finder;

pub struct Pattern<'a> {
    start: &'a str,
    middle: Vec<Finder<'a>>,
    /// `None` if there is no `*`.
    end: Option<&'a str>,
}

impl<'a> Pattern<'a> {
    pub fn new(pattern: &'a str) -> Self {
        let mut parts = pattern.split('*');
        let (start, end) = (parts.next().unwrap_or_default(), parts.next_back());
        let middle = parts
            .filter(|part| !part.is_empty())
            .map(Finder::new)
            .collect();
        Self { start, middle, end }
    }

    /// Letter case counts.
    pub fn matches(&self, text: &str) -> bool {
        let Some(end) = self.end else {
            return text == self.start;
        };
        let inner = text
            .strip_prefix(self.start)
            .and_then(|rest| rest.strip_suffix(end));
        let after = |rest: &'_ [u8], part: &Finder| Some(part.find(rest)? + part.needle().len());
        inner.is_some_and(|inner| {
            let mut parts = self.middle.iter();
            parts
                .try_fold(0, |at, part| {
                    Some(at + after(&inner.as_bytes()[at..], part)?)
                })
                .is_some()
        })
    }
}

/// In any letter case.
pub fn matches(pattern: &str, text: &str) -> bool {
    Pattern::new(&pattern.to_lowercase()).matches(&text.to_lowercase())
}
