//! What players read. A rule yields a message, and the catalogue puts it into words for each reader.

pub mod catalogue;
mod column;
pub mod items;
pub mod message;
pub mod pattern;
pub mod reason;
pub mod search;
