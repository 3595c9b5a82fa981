//! Reads a scenario's file.

use std::path::Path;

use anyhow::{Context, Result};
use lootstone_core::limits::Limit;

use crate::sandbox::scenario::{GroundSource, Scenario};
use crate::sandbox::validation;

const SCENARIO_BYTES: Limit = Limit::new(8 << 20, "bytes of scenario");
const BRACKETS: Limit = Limit::new(400_000, "opening brackets");

impl Scenario {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = crate::files::read(path, SCENARIO_BYTES)?;
        let folder = std::path::absolute(path)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let parse = || Self::parse(lootstone_core::json::text(&bytes)?, &folder);
        parse().with_context(|| path.display().to_string())
    }

    /// A stage file's path is relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        BRACKETS.check_brackets(text)?;
        let mut scenario: Self = lootstone_core::json::read(text)?;
        if let GroundSource::File(stage) = &mut scenario.ground {
            *stage = folder.join(&stage);
        }
        validation::check(&scenario)?;
        Ok(scenario)
    }
}
