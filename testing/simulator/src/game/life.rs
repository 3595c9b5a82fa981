//! Ordinary play: walking, mining, throwing, typing, and the boss's death.

use anyhow::Result;
use fastrand::Rng;
use lootstone_binding::*;

use super::terrain::Terrain;
use super::{Flaw, Game};
use crate::command::Command;
use crate::facts::{Drop, KINDS, Player, Point, State, plus};
use crate::settings::pick;

const MOST_DROPS: usize = 60;

/// No two players ever stand on the same point, so the ledger can tell whose a look-up is.
fn place(rng: &mut Rng, terrain: &Terrain, player: usize) -> Point {
    plus(pick(rng, &terrain.places), [player as f64 / 64.0, 0.0, 0.0])
}

pub fn newcomer(rng: &mut Rng, terrain: &Terrain, index: usize) -> Player {
    Player {
        world: 0,
        pos: place(rng, terrain, index),
        state: State::Alive,
        is_operator: index == 0 || rng.u8(..3) == 0,
        may_magnet: rng.bool(),
        may_gather: rng.bool(),
        slots: pick(rng, &[0, 1, 2, 4, 36]),
        holds: Default::default(),
    }
}

impl Game<'_> {
    pub(super) fn live(&mut self) -> Result<()> {
        let player = self.rng.usize(..self.players.len());
        let Player { world, state, .. } = self.players[player];
        let rng = &mut self.rng;
        match rng.u8(..120) {
            0..30 if self.drops.len() < MOST_DROPS => {
                let count = pick(rng, &[1, 1, 2, 4, 15]);
                self.scatter(count);
            }
            30..40 => self.players[player].pos = place(rng, &self.terrain, player),
            40..55 => {
                self.players[player].state =
                    pick(rng, &[State::Alive, State::Alive, State::Sneaking])
            }
            55..60 => self.empty_pockets(player),
            60..66 => self.throw(player),
            66 => self.players[player].is_operator ^= true,
            84 => self.players[player].may_magnet ^= true,
            85 => self.players[player].may_gather ^= true,
            86 if state != State::Offline => {
                let command = Command::zone(rng);
                self.say(player, command)?;
            }
            67..77 if state != State::Offline => {
                let command = Command::random(rng);
                self.say(player, command)?;
            }
            87 | 88 if state != State::Offline && self.drops.len() < MOST_DROPS => {
                // No magnet has had a look at these, so there is much to hand over.
                self.scatter(12);
                self.say(player, Command::Gather(None))?;
            }
            77 | 83 if state != State::Offline => {
                // Some type it again and again.
                for _ in 0..pick(rng, &[1, 1, 1, 3]) {
                    let command = Command::gather(&mut self.rng);
                    if self.players[player].state != State::Offline {
                        self.say(player, command)?;
                    }
                }
            }
            78 => self.ask_for_sweep(world)?,
            79..82 => {
                let event = pick(
                    rng,
                    &[
                        LOOTSTONE_EVENT_BOSS_DEFEATED,
                        LOOTSTONE_EVENT_TELEPORTER_CHARGED,
                    ],
                );
                let teleporter = pick(rng, &self.terrain.places);
                self.session.worlds[world].event(event, teleporter)?;
                self.ledger.event(world, event, teleporter);
            }
            82 => {
                self.session.worlds[world].next_stage()?;
                self.ledger.next_stage(world);
            }
            _ => {}
        }
        Ok(())
    }

    fn throw(&mut self, player: usize) {
        let kind = self.rng.usize(..KINDS.len());
        if let Some(drop) = self.unpack(player, kind) {
            let thrower = Some(player);
            self.put_down(Drop { thrower, ..drop });
        }
    }

    pub(super) fn say(&mut self, index: usize, command: Command) -> Result<()> {
        self.type_line(index, self.players[index], command)?;
        self.do_tasks(self.players[index].world)
    }

    pub(super) fn type_line(
        &mut self,
        index: usize,
        player: Player,
        command: Command,
    ) -> Result<()> {
        let mut caller = self.session.describe_player(index, &player, u32::MAX);
        let sent = match (self.setup.flaw, command) {
            (Some(Flaw::DropsTheReach), Command::Gather(_)) => Command::Gather(None),
            (Some(Flaw::DropsTheOnlyList), Command::Only(_)) => Command::HeldOnly(false),
            (Some(Flaw::MakesCallersOperators), Command::Gather(_)) if player.may_gather => {
                caller.flags |= LOOTSTONE_PLAYER_OPERATOR;
                command
            }
            (Some(Flaw::StartsAStageForEachGather), Command::Gather(_)) => {
                self.session.worlds[player.world].next_stage()?;
                command
            }
            _ => command,
        };
        self.session.worlds[player.world].command(caller, &sent.to_string())?;
        self.ledger
            .typed(index, &player, command, self.written_settings.as_ref());
        Ok(())
    }

    /// As another mod would.
    pub(super) fn ask_for_sweep(&mut self, world: usize) -> Result<()> {
        let centre = pick(&mut self.rng, &self.terrain.places);
        let player = pick(&mut self.rng, &[None, Some(0)]);
        let is_queued = self.session.worlds[world].sweep(centre, self.session.number(player))?;
        self.ledger.mod_asked(world, centre, player, is_queued)
    }
}
