//! What every other part builds on: positions, errors, limits and a tick's budget.

pub mod budget;
pub mod error;
pub mod geometry;
pub mod limits;
