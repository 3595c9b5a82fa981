use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

/// How many drops went into the inventory, how many moved, and how many stayed.
pub struct Summary {
    pub handed: usize,
    pub moved: usize,
    pub stayed: RangeInclusive<usize>,
}

impl Summary {
    pub fn check(&self, text: &str) -> Result<()> {
        let Self {
            handed,
            moved,
            stayed,
        } = self;
        let counts = [handed + moved, *handed, *moved];
        let counts = &counts[..if *handed > 0 { 3 } else { 1 }];
        let mut numbers = text.split(' ').filter_map(|word| word.parse().ok());
        ensure!(
            counts.iter().all(|&count| numbers.next() == Some(count))
                && stayed.contains(&numbers.next().unwrap_or(0)),
            "{handed} were handed over, {moved} moved and {stayed:?} stayed, but the core says {text:?}"
        );
        Ok(())
    }
}
