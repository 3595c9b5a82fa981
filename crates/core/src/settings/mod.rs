//! The settings: their defaults, their one table, and the forms in which games hand them over.
#![expect(
    missing_docs,
    reason = "the table describes each setting, and docs/settings.md is made from it"
)]

mod dialect;
mod flat;
mod json;
mod reader;
mod reference;
mod slot;
mod source;
mod table;
mod text;
mod typed;
mod values;
mod zones;

pub use dialect::{Dialect, Naming};
pub use reference::{Description, Form, reference, to_json, to_pairs};
pub use source::{SettingsSource, read};
pub(crate) use source::{key, reading};
pub use text::pairs;
pub(crate) use typed::{number_from_text, switch_from_text};
use values::FORMAT_VERSION;
pub(crate) use values::RADIUS;
pub use values::{GatherSettings, Ring, Settings, Trigger};
pub use zones::Zone;
