//! Every item that was made is on the ground, in an inventory, or was destroyed by the game.

use anyhow::{Result, ensure};

use crate::facts::{Drop, KINDS, Player, Stock};

#[derive(Default)]
pub struct Books {
    made: Stock,
    destroyed: Stock,
}

impl Books {
    pub fn made(&mut self, kind: usize, count: u32) {
        self.made[kind] += count;
    }

    pub fn destroyed(&mut self, kind: usize, count: u32) {
        self.destroyed[kind] += count;
    }

    pub fn audit(&self, players: &[Player], drops: &[Drop]) -> Result<()> {
        let mut found = self.destroyed;
        drops.iter().for_each(|drop| found[drop.kind] += drop.count);
        for (kind, (name, data)) in KINDS.iter().enumerate() {
            let held: u32 = players.iter().map(|player| player.holds[kind]).sum();
            let (made, found) = (self.made[kind], found[kind] + held);
            ensure!(
                made == found,
                "{made} {name} with data {data} were made, and {found} are accounted for"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_or_doubled_drop_is_noticed() {
        let mut books = Books::default();
        books.made(0, 5);
        books.destroyed(0, 2);
        let drop = Drop {
            count: 3,
            ..Drop::default()
        };
        assert!(books.audit(&[], &[drop]).is_ok());
        assert!(books.audit(&[], &[]).is_err());
        assert!(books.audit(&[], &[drop, drop]).is_err());
    }
}
