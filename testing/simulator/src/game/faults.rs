//! How the game misbehaves.

use anyhow::Result;
use fastrand::Rng;
use lootstone_binding::*;

use super::{Game, session};
use crate::Fault;
use crate::command::Command;
use crate::facts::{Drop, KINDS, OUTAGE, Player, State, plus};
use crate::settings::{Settings, Zone, offset, pick};

/// Each seed has its own mix, so that one fault does not hide what another would show.
pub fn random_rates(rng: &mut Rng) -> [f64; Fault::COUNT] {
    let mut rates = [(); Fault::COUNT].map(|()| pick(rng, &[0.0, 0.0, 0.01, 0.03, 0.1]));
    for (fault, factor) in [
        (Fault::Restart, 0.1),
        (Fault::Reload, 0.3),
        (Fault::FeatureGoesOff, 0.1),
        (Fault::IdIsReused, 8.0),
        (Fault::ListIsWrong, 2.0),
        (Fault::VetoTakesTheDrop, 2.0),
    ] {
        rates[fault as usize] *= factor;
    }
    rates
}

impl Game<'_> {
    pub(super) fn strikes(&mut self, fault: Fault) -> bool {
        let strikes = self.rng.f64() < self.fault_rates[fault as usize];
        self.totals.faults[fault as usize] += u64::from(strikes);
        strikes
    }

    /// Between two ticks.
    pub(super) fn misbehave(&mut self) -> Result<()> {
        let player = self.rng.usize(..self.players.len());
        self.trouble_player(player);
        if !self.drops.is_empty() {
            let index = self.rng.usize(..self.drops.len());
            self.trouble_drop(index);
        }
        if self.strikes(Fault::ClockJumps) {
            let jump = pick(
                &mut self.rng,
                &[
                    -86_400_000,
                    -700,
                    -self.clock.cast_signed(),
                    900,
                    86_400_000,
                ],
            );
            self.clock = self.clock.saturating_add_signed(jump);
        }
        if self.strikes(Fault::Reload) && self.players[player].state != State::Offline {
            let settings = Settings::random(&mut self.rng, self.setup.title, self.terrain.hub);
            self.write_settings(Some(settings))?;
            self.say(player, Command::Reload)?;
        }
        if self.strikes(Fault::SettingsBreak) {
            self.write_settings(None)?;
            self.say(player, Command::Reload)?;
        }
        if self.strikes(Fault::Restart) {
            self.restart()?;
        }
        self.trouble_mod()
    }

    fn trouble_mod(&mut self) -> Result<()> {
        if self.strikes(Fault::FeatureGoesOff) {
            let feature = self.rng.u32(..=LOOTSTONE_FEATURE_EFFECTS);
            self.session.server.feature_off(feature, OUTAGE)?;
            self.ledger.outages.0.push(feature);
        }
        Ok(())
    }

    /// Between two moves of a sweep.
    pub(super) fn add_zone(&mut self, world: usize) -> Result<()> {
        let Some(mut settings) = self.written_settings.clone() else {
            return Ok(());
        };
        (settings.zones).push(Zone::random(
            &mut self.rng,
            self.setup.title,
            self.terrain.hub,
        ));
        self.write_settings(Some(settings))?;
        let operator = Player {
            world,
            is_operator: true,
            ..self.players[0]
        };
        self.type_line(0, operator, Command::Reload)
    }

    fn write_settings(&mut self, settings: Option<Settings>) -> Result<()> {
        self.written_settings = settings;
        session::write_settings(self.folder.path(), self.written_settings.as_ref())
    }

    /// Between the core's plan and the mod's act.
    pub(super) fn interfere(
        &mut self,
        world: usize,
        drop: u64,
        player: Option<usize>,
    ) -> Result<()> {
        if let Some(index) = self.find(world, drop) {
            self.trouble_drop(index);
        }
        if let Some(player) = player {
            self.trouble_player(player);
        }
        self.trouble_mod()
    }

    pub(super) fn trouble_drop(&mut self, index: usize) {
        let drop = self.drops[index];
        if self.removals.contains(&drop.id) {
            return;
        }
        if self.strikes(Fault::DropVanishes) {
            self.despawn(index);
            // The newcomer may be given the same id, on the same spot or elsewhere.
            let spread = pick(&mut self.rng, &[0, 0, 12]);
            let pos = plus(drop.pos, offset(&mut self.rng, spread, 0));
            let newcomer = self.new_drop(drop.world, pos);
            self.put_down(newcomer);
        } else if let Some(other) = self.twin(&drop)
            && self.strikes(Fault::DropsMerge)
        {
            let (kept, lost) = pick(&mut self.rng, &[(index, other), (other, index)]);
            self.drops[kept].count += self.drops[lost].count;
            self.remove(lost);
        } else if self.strikes(Fault::DropChanges) {
            match self.rng.u8(..4) {
                0 => self.drops[index].pos = plus(drop.pos, offset(&mut self.rng, 3, 1)),
                1 => self.drops[index].flags |= LOOTSTONE_DROP_NO_MAGNET,
                _ => self.drops[index].flags = self.some_flags(),
            }
        } else if self.strikes(Fault::OwnPickupWins) {
            let player = self.rng.usize(..self.players.len());
            self.drops[index].count -= self.pocket(player, &drop);
            if self.drops[index].count == 0 {
                self.remove(index);
            }
        }
    }

    fn twin(&self, drop: &Drop) -> Option<usize> {
        self.drops.iter().position(|other| {
            (other.kind, other.world) == (drop.kind, drop.world)
                && other.id != drop.id
                && !self.removals.contains(&other.id)
        })
    }

    fn trouble_player(&mut self, player: usize) {
        if self.strikes(Fault::PlayerDies) {
            self.players[player].state = State::Dead;
            for kind in 0..KINDS.len() {
                if let Some(drop) = self.unpack(player, kind) {
                    self.put_down(Drop {
                        dead_owner: Some(player),
                        ..drop
                    });
                }
            }
        } else if self.strikes(Fault::PlayerLeaves) {
            self.players[player].state = State::Offline;
        } else if self.strikes(Fault::PlayerChangesWorld) {
            self.players[player].world ^= 1;
        }
    }
}
