//! One run of the library, from a start to a restart, and the numbers that last as long.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use lootstone_binding::*;
use lootstone_games::Game as Title;
use serde_json::json;

use super::{Flaw, Game};
use crate::facts::{Drop, KINDS, Player, STACK, State, WORLDS, player_name};
use crate::settings::Settings;

/// How the mod opens the library.
#[derive(Clone, Copy)]
pub struct Setup {
    pub flaw: Option<Flaw>,
    pub title: Title,
    /// The moves a tick of a profile that is otherwise like that game's. `None` for the profile that its mod ships.
    pub pace: Option<u32>,
    pub has_vetoes: bool,
}

impl Setup {
    fn open(self, folder: &Path) -> Result<Server> {
        let Self {
            flaw,
            title,
            pace,
            has_vetoes,
        } = self;
        let Some(pace) = pace else {
            return Server::open_profile(&Library::LINKED, title.json(), folder);
        };
        let defaults = Settings::fallback(title);
        let checks = ["held", "claim", "sight", "machine"];
        let profile = json!({
            "name": "Simulated",
            "checks": &checks[..checks.len() - usize::from(title == Title::RiskOfRain2)],
            "vetoes": has_vetoes && flaw != Some(Flaw::HidesItsVetoes),
            "defaults": defaults.to_json(),
            "keepsSettings": matches!(title, Title::RiskOfRain2 | Title::Luanti),
            "sneaking": title != Title::RiskOfRain2,
            "oneWorld": title == Title::Luanti,
            "gathersWholeStage": title == Title::RiskOfRain2,
            "touchRange": defaults.touch_range,
            "landingRange": defaults.landing_range,
            "blockCorner": match title {
                Title::Hytale => Some(0.0),
                Title::Luanti => Some(-0.5),
                _ => None,
            },
            "movesPerTick": if flaw == Some(Flaw::ClaimsAFasterPace) { 2 * pace } else { pace },
        });
        Server::open_profile(&Library::LINKED, &profile.to_string(), folder)
    }
}

pub struct Session {
    flaw: Option<Flaw>,
    stack_limit: u32,
    pub server: Server,
    pub worlds: [World; WORLDS.len()],
    players: Vec<u32>,
    kinds: Vec<u32>,
}

pub fn write_settings(folder: &Path, settings: Option<&Settings>) -> Result<()> {
    let text = settings.map_or("{\"radius\": ".into(), |it| it.to_json().to_string());
    Ok(fs::write(folder.join("config.json"), text)?)
}

/// Asks for the numbers in a random order, so that they change with each restart.
fn numbers(rng: &mut Rng, count: usize, ask: impl Fn(usize) -> Result<u32>) -> Result<Vec<u32>> {
    ask(rng.usize(..count))?;
    (0..count).map(ask).collect()
}

impl Session {
    pub fn open(rng: &mut Rng, setup: Setup, folder: &Path, players: usize) -> Result<Self> {
        let (server, flaw) = (setup.open(folder)?, setup.flaw);
        Ok(Self {
            flaw,
            stack_limit: if setup.title == Title::RiskOfRain2 {
                0
            } else {
                STACK
            },
            worlds: [server.world(WORLDS[0])?, server.world(WORLDS[1])?],
            players: numbers(rng, players, |index| {
                let number = server.player(&format!("id-{index}"))?;
                server.describe_player(number, LOOTSTONE_FACT_NAME, &player_name(index))?;
                Ok(number)
            })?,
            kinds: numbers(rng, KINDS.len(), |index| server.kind(KINDS[index].0))?,
            server,
        })
    }

    pub fn number(&self, player: Option<usize>) -> u32 {
        player.map_or(LOOTSTONE_NOBODY, |player| self.players[player])
    }

    pub fn player(&self, number: u32) -> Result<usize> {
        let player = self.players.iter().position(|&known| known == number);
        player.with_context(|| format!("nobody has the number {number}"))
    }

    /// Like a real mod, it finds out only what `needs` asks for.
    pub fn describe_player(&self, index: usize, player: &Player, needs: u32) -> LootstonePlayer {
        let flag = |flag, is_set| if is_set { flag } else { 0 };
        let has_rights = needs & LOOTSTONE_NEEDS_OPERATOR != 0;
        let is_operator = player.is_operator && has_rights;
        let is_hidden = self.flaw == Some(Flaw::HidesPermissions) && needs != u32::MAX;
        let is_sneaking = player.state == State::Sneaking && needs & LOOTSTONE_NEEDS_SNEAKING != 0;
        LootstonePlayer {
            pos: point(player.pos),
            id: self.players[index],
            flags: flag(LOOTSTONE_PLAYER_OPERATOR, is_operator)
                | flag(
                    LOOTSTONE_PLAYER_MAY_MAGNET,
                    player.may_magnet && has_rights && !is_hidden,
                )
                | flag(LOOTSTONE_PLAYER_MAY_GATHER, player.may_gather && has_rights)
                | flag(LOOTSTONE_PLAYER_SNEAKING, is_sneaking)
                | flag(LOOTSTONE_PLAYER_AWAY, player.state == State::Dead),
        }
    }

    pub fn describe_drops(&self, drops: &[Drop]) -> Vec<LootstoneDrop> {
        drops.iter().map(|drop| self.describe_drop(drop)).collect()
    }

    pub fn describe_drop(&self, drop: &Drop) -> LootstoneDrop {
        let is_hidden = self.flaw == Some(Flaw::HidesThrowers);
        let miner = drop.miner.filter(|_| self.flaw != Some(Flaw::HidesMiners));
        LootstoneDrop {
            id: drop.id,
            pos: point(drop.pos),
            kind: self.kinds[drop.kind],
            count: drop.count,
            flags: drop.flags,
            value: drop.value,
            thrower: self.number(drop.thrower.filter(|_| !is_hidden)),
            thrown_ms_ago: drop.age_ms,
            dead_owner: self.number(drop.dead_owner),
            died_ms_ago: drop.age_ms + drop.died_earlier_ms,
            earner: self.number(miner),
            earned_ms_ago: drop.age_ms + drop.mined_earlier_ms,
            stack_limit: self.stack_limit,
            data: match self.flaw {
                Some(Flaw::OmitsStackingData) => 0,
                _ => KINDS[drop.kind].1,
            },
        }
    }
}

impl Game<'_> {
    pub(super) fn start(&mut self) -> Result<()> {
        self.ledger.started(self.written_settings.as_ref());
        self.begin_tick()?;
        self.do_tasks(0)
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        ensure!(self.session.server.close(), "the choices were not saved");
        let (folder, players) = (self.folder.path(), self.players.len());
        if self.setup.flaw == Some(Flaw::LosesTheZones) {
            fs::remove_file(folder.join("zones.json")).ok();
        }
        self.session = Session::open(&mut self.rng, self.setup, folder, players)?;
        self.start()
    }

    /// For the games that keep the settings themselves.
    pub(super) fn give_settings(&mut self, world: usize) -> Result<()> {
        self.ledger.settings_given();
        let world = &self.session.worlds[world];
        match (&self.written_settings, self.rng.u8(..3)) {
            (Some(settings), _) => world.give_settings(&settings.to_pairs()),
            // While there are no running settings, the sound values would hold.
            (None, 0) if self.ledger.is_closed() => world.give_settings(&[("opOnly", "?".into())]),
            (None, 0) => world.give_settings(&[("radius", "9".into()), ("opOnly", "?".into())]),
            // A folder is no file that can be read.
            (None, 1) => world.give_settings_file(self.folder.path()),
            (None, _) => Ok(()),
        }
    }
}
