//! Who is in a world, as the game last told the core.

use anyhow::{Result, ensure};

use crate::facts::{Player, Point, State, distance};

/// A sweep leaves what lies this near another player.
const ELBOW_ROOM: f64 = 6.0;
/// A sweep asks for the players again after this long.
pub const FRESH_MS: u64 = 250;

#[derive(Clone, Default)]
pub struct Roster {
    pub players: Vec<(usize, Player)>,
    /// The game may not have answered.
    pub asked_at: Option<u64>,
}

impl Roster {
    pub fn find(&self, index: Option<usize>) -> Option<&Player> {
        (self.players.iter()).find_map(|(it, player)| (Some(*it) == index).then_some(player))
    }

    pub fn has_company(&self) -> bool {
        self.players.len() > 1
    }

    pub fn is_beside_another(&self, pos: Point, caller: Option<usize>) -> bool {
        self.players.iter().any(|(index, player)| {
            Some(*index) != caller
                && player.state != State::Dead
                && distance(player.pos, pos) <= ELBOW_ROOM
        })
    }

    pub fn bodies(&self) -> impl Iterator<Item = Point> {
        let living = self
            .players
            .iter()
            .filter(|(_, player)| player.state != State::Dead);
        living.map(|(_, player)| player.pos)
    }

    pub fn is_older_than(&self, ms: u64, now: u64) -> bool {
        self.asked_at.is_none_or(|at| now > at + ms)
    }

    pub fn check_fresh(&self, now: u64) -> Result<()> {
        ensure!(
            !self.is_older_than(FRESH_MS, now),
            "a sweep goes by an old list of players"
        );
        Ok(())
    }
}
