//! A filter's entry, in which `*` stands for any text. Thousands of names are tried against one, so it is prepared once.

pub struct Pattern<'a> {
    start: &'a str,
    middle: Vec<&'a [u8]>,
    /// `None` if there is no `*`.
    end: Option<&'a str>,
}

impl<'a> Pattern<'a> {
    pub fn new(pattern: &'a str) -> Self {
        let mut parts = pattern.split('*');
        let (start, end) = (parts.next().unwrap_or_default(), parts.next_back());
        let middle = parts
            .filter(|part| !part.is_empty())
            .map(str::as_bytes)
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
        inner.is_some_and(|inner| {
            self.middle
                .iter()
                .copied()
                .try_fold(inner.as_bytes(), after)
                .is_some()
        })
    }
}

/// What follows the first `part` in `text`. Names are so short that a cleverer search is slower.
fn after<'a>(text: &'a [u8], part: &[u8]) -> Option<&'a [u8]> {
    let is_part = |window: &[u8]| window[0] == part[0] && (part.len() == 1 || window == part);
    Some(&text[text.windows(part.len()).position(is_part)? + part.len()..])
}

/// In any letter case.
pub fn matches(pattern: &str, text: &str) -> bool {
    Pattern::new(&pattern.to_lowercase()).matches(&text.to_lowercase())
}
