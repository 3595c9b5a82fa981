//! What a game needs to draw a player's screen and icon. A click on the screen is a typed command.

use crate::settings::RADIUS;
use crate::stored::choices::{Mode, widest_radius};
use crate::text::catalogue::screen_keys;
use crate::text::message::say;
use crate::{Player, PlayerFlags, Server};

/// What the magnet's icon shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Sign {
    /// The magnet is off, or the player has hidden the icon.
    Hidden = 0,
    /// It pulls.
    On = 1,
    /// It is on, but pulls nothing just now.
    Paused = 2,
    /// It leaves something for lack of room.
    Full = 3,
}

/// Names and values. `docs/abi.md` lists them.
pub type Screen = Vec<(&'static str, String)>;

impl Server {
    /// A player's choices and the labels for them, for the game to draw.
    pub fn screen(&self, player: Player) -> Screen {
        let Some(choices) = self.account(player.id).map(|account| &account.choices) else {
            return Vec::new();
        };
        let settings = &self.settings;
        let may_gather = self.refusal(player, PlayerFlags::MAY_GATHER).is_none();
        let mut rows = vec![
            ("magnet", choices.is_on(settings).to_string()),
            ("radius", choices.reach(settings, player).to_string()),
            ("radius.least", RADIUS.0.to_string()),
            ("radius.most", widest_radius(settings, player).to_string()),
            ("radius.default", settings.radius.to_string()),
            ("held", (choices.mode == Mode::Held).to_string()),
            ("sneak", choices.sneak.to_string()),
            ("icon", (!choices.hide_icon).to_string()),
            ("chord", choices.has_chord(settings).to_string()),
            ("may.gather", may_gather.to_string()),
        ];
        let refusal = self.refusal(player, PlayerFlags::MAY_MAGNET);
        rows.extend(refusal.map(|refusal| ("refusal", self.words(&refusal, player.id))));
        rows.extend(choices.ignore.iter().map(|entry| ("ignore", entry.clone())));
        rows.extend(choices.only.iter().map(|entry| ("only", entry.clone())));
        rows.extend(screen_keys().map(|key| (key, self.words(&say(key), player.id))));
        rows
    }
}
