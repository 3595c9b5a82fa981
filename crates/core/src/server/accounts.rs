//! The players that a server has met since it started.

use std::sync::Arc;

use crate::PlayerId;
use crate::stored::choices::Choices;

/// A change copies only its own page while a world still works with the old list.
const PAGE: usize = 64;

#[derive(Clone, Default)]
pub struct Accounts(Arc<Vec<Arc<Vec<Account>>>>);

#[derive(Clone, Default)]
pub struct Account {
    pub id: String,
    pub name: String,
    pub language: String,
    /// `None` in a game that does not tell.
    pub hand: Option<String>,
    pub choices: Choices,
    /// Rises with each change of the choices.
    pub revision: u64,
}

impl Accounts {
    pub fn add(&mut self, account: Account) -> PlayerId {
        let pages = Arc::make_mut(&mut self.0);
        if pages.last().is_none_or(|page| page.len() == PAGE) {
            pages.push(Arc::default());
        }
        let last = pages.len() - 1;
        Arc::make_mut(&mut pages[last]).push(account);
        PlayerId((last * PAGE + pages[last].len()) as u32)
    }

    pub fn get(&self, player: PlayerId) -> Option<&Account> {
        let index = (player.0 as usize).checked_sub(1)?;
        self.0.get(index / PAGE)?.get(index % PAGE)
    }

    pub fn get_mut(&mut self, player: PlayerId) -> Option<&mut Account> {
        let index = (player.0 as usize).checked_sub(1)?;
        Arc::make_mut(Arc::make_mut(&mut self.0).get_mut(index / PAGE)?).get_mut(index % PAGE)
    }
}
