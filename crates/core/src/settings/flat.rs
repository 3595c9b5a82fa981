//! Settings from a game that keeps them as names and text.

use super::reader::{Reader, Reading};
use super::{Dialect, text};
use crate::{Error, limits};

pub fn read(
    dialect: &Dialect,
    pairs: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<Reading, Error> {
    let pairs = (pairs.iter()).map(|(name, value)| (name.as_ref(), value.as_ref()));
    let bytes = pairs.clone().map(|(name, value)| name.len() + value.len());
    limits::SETTINGS_BYTES.check(bytes.sum())?;
    let mut reader = Reader::new(dialect);
    for (name, value) in pairs {
        reader.set(name, text::bare(value), "")?;
    }
    Ok(reader.finish())
}
