//! Neither feature touches a drop again once other code may have paid for it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use lootstone_binding::*;

use crate::facts::{Drop, name};

/// By id, the name of each such drop.
#[derive(Clone, Default)]
pub struct Failures(BTreeMap<u64, &'static str>);

impl Failures {
    pub fn note(&mut self, drop: &Drop) {
        self.0.insert(drop.id, name(drop.kind));
    }

    pub fn objection(&self, drop: &Drop) -> Option<&'static str> {
        (self.0.get(&drop.id) == Some(&name(drop.kind))).then_some("its pickup has failed")
    }
}

/// The drop of the running act, as the core last saw it, and whether the game was told to act on it or to check.
#[derive(Default)]
pub struct Verdict(Option<(Drop, bool)>);

impl Verdict {
    pub fn new(drop: Drop, verdict: i32, must_check: bool) -> Result<Self> {
        if verdict == LOOTSTONE_VERDICT_LEAVE {
            return Ok(Self(None));
        }
        let due = if must_check {
            LOOTSTONE_VERDICT_CHECK
        } else {
            LOOTSTONE_VERDICT_ACT
        };
        ensure!(verdict == due, "the verdict is {verdict}, not {due}");
        Ok(Self(Some((drop, !must_check))))
    }

    pub fn is_to_act(&self) -> bool {
        self.0.is_some_and(|(_, is_acting)| is_acting)
    }

    /// Ends the act, and returns its drop if that is now to be left alone. `report` is the outcome, unless it was lost.
    pub fn failure(&mut self, is_move: bool, report: Option<u32>) -> Option<Drop> {
        let (drop, is_acting) = self.0.take()?;
        let may_be_paid = match report {
            Some(LOOTSTONE_OUTCOME_FAILED) => !(is_move && is_acting),
            Some(_) => false,
            None => is_acting && !is_move,
        };
        may_be_paid.then_some(drop)
    }
}
