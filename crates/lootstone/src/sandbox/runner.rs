//! Takes a game through a scenario's steps.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use lootstone_core::{Point, Profile, settings};
use serde_json::Value;

use crate::sandbox::protocol::{Config, Player, Request, Snapshot, Start, Table};
use crate::sandbox::scenario::{Drop, MAIN_WORLD, PlayerChange, Scenario, State, Step};

/// One `expect`, and how it went.
pub struct Checkpoint {
    /// Counted from 1.
    pub step: usize,
    pub snapshot: Snapshot,
    pub failures: Vec<String>,
}

struct Run<'a> {
    table: &'a mut dyn Table,
    players: Vec<Player>,
    drops: BTreeMap<u64, &'a Drop>,
    /// Chat that was read early, and belongs to the next `expect`.
    chat: BTreeMap<String, Vec<String>>,
}

/// `folder` is an empty one, for the game's data.
pub fn play(
    scenario: &Scenario,
    table: &mut dyn Table,
    folder: &std::path::Path,
) -> Result<Vec<Checkpoint>> {
    let players: Vec<Player> = scenario
        .players
        .iter()
        .map(|given| changed(&newcomer(&given.name), given))
        .collect();
    table.act(Request::Start(Start {
        folder,
        config: config(table.profile(), scenario.config.clone()),
        ground: &scenario.ground,
        teleporter: scenario.teleporter,
        players: &players,
        drops: &scenario.drops,
    }))?;
    let drops = scenario.drops.iter().map(|drop| (drop.id, drop)).collect();
    let players = players
        .into_iter()
        .map(|player| Player {
            holds: None,
            ..player
        })
        .collect();
    let mut run = Run {
        table,
        players,
        drops,
        chat: BTreeMap::new(),
    };
    let mut checkpoints = Vec::new();
    for (number, step) in (1..).zip(&scenario.steps) {
        checkpoints.extend(
            run.step(number, step)
                .with_context(|| format!("step {number}"))?,
        );
    }
    Ok(checkpoints)
}

fn newcomer(name: &str) -> Player {
    let (name, pos, world) = (name.to_owned(), Point::default(), MAIN_WORLD.to_owned());
    Player {
        name,
        pos,
        world,
        magnet: false,
        op: false,
        slots: 36,
        holds: Some(BTreeMap::new()),
        state: State::Alive,
    }
}

fn changed(player: &Player, change: &PlayerChange) -> Player {
    Player {
        name: player.name.clone(),
        pos: change.pos.unwrap_or(player.pos),
        world: change.world.as_ref().unwrap_or(&player.world).clone(),
        magnet: change.magnet.unwrap_or(player.magnet),
        op: change.op.unwrap_or(player.op),
        slots: change.slots.unwrap_or(player.slots),
        holds: change.holds.as_ref().or(player.holds.as_ref()).cloned(),
        state: change.state.unwrap_or(player.state),
    }
}

fn config(profile: Profile, value: Value) -> Option<Config> {
    let text = match value {
        Value::Null => return None,
        Value::String(text) => text,
        object => format!("{object:#}"),
    };
    let flat = settings::to_pairs(&profile.dialect, text.as_bytes())
        .ok()
        .map(BTreeMap::from_iter);
    Some(Config { text, flat })
}

impl<'a> Run<'a> {
    fn step(&mut self, number: usize, step: &'a Step) -> Result<Option<Checkpoint>> {
        match step {
            Step::Wait(ms) => self.table.act(Request::Wait(*ms))?,
            Step::Say([name, line]) => self.table.act(Request::Say(name, line))?,
            Step::Config(value) => self
                .table
                .act(Request::Config(config(self.table.profile(), value.clone())))?,
            Step::Event(event) => self.table.act(Request::Event(*event))?,
            Step::Player(change) => self.change_player(change)?,
            Step::Drop(drop) => {
                self.drops.insert(drop.id, drop);
                self.table.act(Request::Drop(drop))?;
            }
            Step::Expect(expect) => {
                let snapshot = self.snapshot()?;
                let failures = crate::sandbox::expect::failures(expect, &snapshot, &self.drops);
                return Ok(Some(Checkpoint {
                    step: number,
                    snapshot,
                    failures,
                }));
            }
        }
        Ok(None)
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        let mut snapshot = self.table.snapshot()?;
        for (name, earlier) in std::mem::take(&mut self.chat) {
            snapshot.chat.entry(name).or_default().splice(0..0, earlier);
        }
        Ok(snapshot)
    }

    fn change_player(&mut self, change: &PlayerChange) -> Result<()> {
        let index = self
            .players
            .iter()
            .position(|player| player.name == change.name)
            .context("unknown player")?;
        let player = changed(&self.players[index], change);
        if let Some(magnet) = change.magnet {
            // No game can set a choice from outside, so the player types it, as an operator and unheard.
            let chat = self.snapshot()?.chat;
            self.table.act(Request::Player(&Player {
                op: true,
                state: State::Alive,
                ..player.clone()
            }))?;
            self.table.act(Request::Say(
                &player.name,
                if magnet { "/magnet on" } else { "/magnet off" },
            ))?;
            self.table.snapshot()?;
            self.chat = chat;
        }
        self.table.act(Request::Player(&player))?;
        self.players[index] = Player {
            holds: None,
            ..player
        };
        Ok(())
    }
}
