//! The rules that a scenario can't tell, because they need a game that misbehaves or a count of its work.

mod blocks;
mod commands;
mod first_minute;
mod game;
mod gather;
mod harmless;
mod journal;
mod json_as_typed;
mod magnet;
mod nagging;
mod others_loot;
mod owners;
mod players;
mod profile;
mod safety;
mod settings;
mod turns;
mod verdicts;
mod work;
