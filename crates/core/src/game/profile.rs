//! What a mod tells the core about its game.

use std::num::NonZeroU32;
use std::path::PathBuf;

use serde::Deserialize;

use crate::settings::{self, Dialect, Naming, SettingsSource};
use crate::text::message::{Message, say};
use crate::{Checks, Error, PlayerFlags, limits};

/// A game's default settings, what it lacks, and its pace.
#[derive(Clone, Debug)]
pub struct Profile {
    /// Its settings.
    pub dialect: Dialect,
    /// Whether the game stores the settings itself, and hands them over.
    pub keeps_settings: bool,
    /// The folder, beside the data folder, of a mod whose files are taken over on the first start.
    pub replaces: Option<String>,
    /// Where the players' choices are kept, if not in the data folder.
    pub players_file: Option<PathBuf>,
    /// Which core runs, in a game where there is a choice.
    #[doc(hidden)]
    pub core: Option<Core>,
    /// The file that the mod's self-test writes, if it has one.
    pub(crate) self_test: Option<String>,
    /// Whether that test waits for the game to save, and has a second half for after a restart.
    pub(crate) self_test_verifies: bool,
    /// The game gives a player what comes this near.
    pub(crate) touch_range: Option<f64>,
    /// A drop in the air that is farther than this from the centre is no reward.
    pub(crate) landing_range: Option<f64>,
    /// The core asks for no other.
    pub(crate) checks: Checks,
    /// Whether other mods' code runs during the checks.
    pub(crate) has_vetoes: bool,
    pub(crate) has_sneaking: bool,
    pub(crate) has_screen: bool,
    privileges: Privileges,
    /// Whether the data folder belongs to one world, whatever that is called.
    pub(crate) has_one_world: bool,
    pub(crate) gathers_whole_stage: bool,
    /// Where the low corner of block 0 lies on each axis, in a game of blocks.
    pub(crate) block_corner: Option<f64>,
    pub(crate) moves_per_tick: u32,
    pub(crate) most_moves_per_tick: u32,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Core {
    Native,
    /// Translated, in a sandbox that keeps the game's settings file from it.
    Lua,
}

/// What the game calls the rights behind a player's flags.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Privileges {
    operator: Option<String>,
    magnet: Option<String>,
    gather: Option<String>,
}

impl Default for Profile {
    fn default() -> Self {
        Self::named("this game")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    name: String,
    checks: Vec<Check>,
    defaults: Option<serde_json::Value>,
    #[serde(default)]
    lacks: Vec<String>,
    #[serde(default)]
    naming: Naming,
    #[serde(default)]
    keeps_settings: bool,
    #[serde(default)]
    sneaking: bool,
    #[serde(default)]
    screen: bool,
    #[serde(default)]
    privileges: Privileges,
    #[serde(default)]
    one_world: bool,
    #[serde(default)]
    gathers_whole_stage: bool,
    block_corner: Option<f64>,
    moves_per_tick: Option<NonZeroU32>,
    most_moves_per_tick: Option<NonZeroU32>,
    #[serde(default)]
    vetoes: bool,
    replaces: Option<String>,
    players_file: Option<PathBuf>,
    core: Option<Core>,
    self_test: Option<String>,
    #[serde(default)]
    self_test_verifies: bool,
    touch_range: Option<NonZeroU32>,
    landing_range: Option<NonZeroU32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Check {
    Held,
    Claim,
    Sight,
    Machine,
}

impl Profile {
    fn named(name: &str) -> Self {
        Self {
            dialect: Dialect::named(name),
            keeps_settings: false,
            checks: Checks::all(),
            has_sneaking: true,
            has_screen: false,
            privileges: Privileges::default(),
            has_one_world: false,
            gathers_whole_stage: false,
            block_corner: None,
            moves_per_tick: 256,
            most_moves_per_tick: u32::MAX,
            has_vetoes: false,
            replaces: None,
            players_file: None,
            core: None,
            self_test: None,
            self_test_verifies: false,
            touch_range: None,
            landing_range: None,
        }
    }

    /// The core does this much less of its own work in a tick.
    pub(crate) fn slowness(&self) -> usize {
        if self.core == Some(Core::Lua) { 3 } else { 1 }
    }

    /// What to add to any talk of reloading, where that leaves the game's settings file unread.
    pub(crate) fn restart_advice(&self) -> Option<Message> {
        (self.core == Some(Core::Lua)).then(|| say("restart-instead"))
    }

    /// The line for a player who lacks `right`. It names the privilege that gives it, if the game has one.
    pub(crate) fn refusal(&self, line: Message, right: PlayerFlags) -> Message {
        let name = match right {
            PlayerFlags::MAY_MAGNET => &self.privileges.magnet,
            PlayerFlags::MAY_GATHER => &self.privileges.gather,
            _ => &None,
        };
        let name = name.as_deref().or(self.privileges.operator.as_deref());
        line.then(name.map(|name| say("command.privilege").with("name", name)))
    }

    /// Reads a profile as `docs/new-game.md` describes it. A modder writes it, so any mistake is an error.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        limits::SETTINGS_BYTES.check(text.len())?;
        let written: Written = crate::json::read(text)?;
        let mut profile = Self::named(&written.name);
        profile.checks = (written.checks.iter())
            .map(|check| match check {
                Check::Held => Checks::HELD,
                Check::Claim => Checks::CLAIM,
                Check::Sight => Checks::SIGHT,
                Check::Machine => Checks::MACHINE,
            })
            .collect();
        let dialect = &mut profile.dialect;
        dialect.defaults.respect_claims = profile.checks.contains(Checks::CLAIM);
        if let Some(defaults) = written.defaults {
            let json = defaults.to_string();
            let (values, warnings) =
                settings::read(dialect, SettingsSource::Json(json.as_bytes()))?;
            if let Some(warning) = warnings.first() {
                return Err(Error::Invalid(format!("defaults: {warning}")));
            }
            dialect.defaults = values;
        }
        for name in &written.lacks {
            let unknown = || Error::Invalid(format!("lacks: there is no setting {name}"));
            dialect.lacks.push(settings::key(name).ok_or_else(unknown)?);
        }
        dialect.naming = written.naming;
        Ok(Self {
            keeps_settings: written.keeps_settings,
            has_sneaking: written.sneaking,
            has_screen: written.screen,
            privileges: written.privileges,
            has_one_world: written.one_world,
            gathers_whole_stage: written.gathers_whole_stage,
            block_corner: written.block_corner,
            moves_per_tick: (written.moves_per_tick).map_or(profile.moves_per_tick, Into::into),
            most_moves_per_tick: (written.most_moves_per_tick).map_or(u32::MAX, Into::into),
            has_vetoes: written.vetoes,
            replaces: written.replaces,
            players_file: written.players_file,
            core: written.core,
            self_test: written.self_test,
            self_test_verifies: written.self_test_verifies,
            touch_range: written.touch_range.map(|range| range.get().into()),
            landing_range: written.landing_range.map(|range| range.get().into()),
            ..profile
        })
    }
}
