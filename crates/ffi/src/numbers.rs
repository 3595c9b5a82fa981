//! Generated from the core's lists by `cargo xtask generate`.

/// An admin, or the host.
pub const LOOTSTONE_PLAYER_OPERATOR: u32 = 1;
/// Sneaking or crouching.
pub const LOOTSTONE_PLAYER_SNEAKING: u32 = 2;
/// Dead, spectating, or without a body.
pub const LOOTSTONE_PLAYER_AWAY: u32 = 4;
/// They have the game's permission for the magnet, which counts where `opOnly` holds.
pub const LOOTSTONE_PLAYER_MAY_MAGNET: u32 = 8;
/// They have the game's permission for `/gather`, which counts where `gather.opOnly` holds.
pub const LOOTSTONE_PLAYER_MAY_GATHER: u32 = 16;
/// They play a game that nobody else can join. Their radius may pass the server's, and their sweeps name nobody.
pub const LOOTSTONE_PLAYER_SINGLE: u32 = 32;

/// Their magnet is on, so list them in `World::look_ups`.
pub const LOOTSTONE_NEEDS_PASS: u32 = 1;
/// `PlayerFlags::OPERATOR` and `PlayerFlags::MAY_MAGNET` matter.
pub const LOOTSTONE_NEEDS_OPERATOR: u32 = 2;
/// `PlayerFlags::SNEAKING` matters.
pub const LOOTSTONE_NEEDS_SNEAKING: u32 = 4;

/// The game lets nobody pick it up.
pub const LOOTSTONE_DROP_NOT_COLLECTABLE: u32 = 1;
/// Scenery that looks like an item.
pub const LOOTSTONE_DROP_PROP: u32 = 2;
/// It needs a key press. A magnet leaves it, and a sweep moves it.
pub const LOOTSTONE_DROP_INTERACTABLE: u32 = 4;
/// It is flying to somebody.
pub const LOOTSTONE_DROP_IN_FLIGHT: u32 = 8;
/// It can't be picked up yet. A magnet leaves it, and a sweep moves it.
pub const LOOTSTONE_DROP_PICKUP_DELAY: u32 = 16;
/// Another mod asks that it be left alone.
pub const LOOTSTONE_DROP_NO_MAGNET: u32 = 32;
/// It offers a choice of items.
pub const LOOTSTONE_DROP_COMMAND_CUBE: u32 = 64;
/// Somebody has its menu open.
pub const LOOTSTONE_DROP_OPEN: u32 = 128;
/// A machine, a staged pickup, or anything unknown.
pub const LOOTSTONE_DROP_FIXTURE: u32 = 256;
/// A reward that is still in the air. The stage's sweep waits for it, briefly.
pub const LOOTSTONE_DROP_LANDING: u32 = 512;
/// Taking it can't always be undone. A magnet leaves it, unless its player's `only` covers it.
pub const LOOTSTONE_DROP_OPT_IN: u32 = 1024;
/// It wears off. A filter's word `temporary` covers it, so list an item of that name.
pub const LOOTSTONE_DROP_TEMPORARY: u32 = 2048;

/// The player must hold this kind already, or else: `Outcome::NotHeld`.
pub const LOOTSTONE_CHECK_HELD: u32 = 1;
/// Land protection must allow the player, or else: `Outcome::Protected`.
///
/// For a move, it must also allow them where the drop lands, or else: `Outcome::SpotProtected`.
pub const LOOTSTONE_CHECK_CLAIM: u32 = 2;
/// The player must have a line of sight to the drop, or else: `Outcome::BehindWall`.
pub const LOOTSTONE_CHECK_SIGHT: u32 = 4;
/// The drop must lie outside every known hopper's or vacuum's reach, or else: `Outcome::AtMachine`.
pub const LOOTSTONE_CHECK_MACHINE: u32 = 8;

/// Leave it, and report nothing.
pub const LOOTSTONE_VERDICT_LEAVE: i32 = 0;
/// Pick it up or move it now, before any other mod's code runs, and report.
pub const LOOTSTONE_VERDICT_ACT: i32 = 1;
/// Make the checks and ask the vetoes. Report a refusal, or else read the drop and confirm it again.
///
/// Only a game whose profile has `vetoes` is told this.
pub const LOOTSTONE_VERDICT_CHECK: i32 = 2;

/// All of it was taken, or it was moved.
pub const LOOTSTONE_OUTCOME_DONE: u32 = 0;
/// Some of it was taken, and the rest did not fit.
pub const LOOTSTONE_OUTCOME_PARTLY: u32 = 1;
/// It is no longer there.
pub const LOOTSTONE_OUTCOME_GONE: u32 = 2;
/// None of it fits.
pub const LOOTSTONE_OUTCOME_NO_ROOM: u32 = 3;
/// `Checks::HELD` failed.
pub const LOOTSTONE_OUTCOME_NOT_HELD: u32 = 4;
/// `Checks::CLAIM` failed.
pub const LOOTSTONE_OUTCOME_PROTECTED: u32 = 5;
/// `Checks::SIGHT` failed.
pub const LOOTSTONE_OUTCOME_BEHIND_WALL: u32 = 6;
/// Another mod said no.
pub const LOOTSTONE_OUTCOME_VETOED: u32 = 7;
/// The game's own rules said no, or the player has left.
pub const LOOTSTONE_OUTCOME_REFUSED: u32 = 8;
/// The game or another mod threw. A pickup may have got halfway, so its drop is never touched again.
pub const LOOTSTONE_OUTCOME_FAILED: u32 = 9;
/// The spot of a move is no good, so another is wanted.
pub const LOOTSTONE_OUTCOME_BAD_SPOT: u32 = 12;
/// `Checks::CLAIM` failed at the spot of a move, so another is wanted.
pub const LOOTSTONE_OUTCOME_SPOT_PROTECTED: u32 = 13;
/// `Checks::MACHINE` failed.
pub const LOOTSTONE_OUTCOME_AT_MACHINE: u32 = 14;

/// Who threw it.
pub const LOOTSTONE_MARK_THROW: u32 = 1;
/// Whose death dropped it.
pub const LOOTSTONE_MARK_DEATH: u32 = 2;
/// Who earned it.
pub const LOOTSTONE_MARK_EARN: u32 = 4;
/// Another mod asks that it be left alone.
pub const LOOTSTONE_MARK_NO_MAGNET: u32 = 8;

/// No connected player's magnet is on.
pub const LOOTSTONE_MERGE_IDLE: u32 = 1;
/// The game is near its cap on objects here, beyond which it deletes drops.
pub const LOOTSTONE_MERGE_CROWDED: u32 = 2;

/// Pulling drops.
pub const LOOTSTONE_FEATURE_MAGNET: u32 = 0;
/// Moving drops.
pub const LOOTSTONE_FEATURE_GATHER: u32 = 1;
/// Checking a line of sight. Without it, what needs one stops while `throughWalls` is false.
pub const LOOTSTONE_FEATURE_SIGHT: u32 = 2;
/// Asking land protection. Without it, magnets and sweeps stop while `respectClaims` is true.
pub const LOOTSTONE_FEATURE_CLAIMS: u32 = 3;
/// Telling where a drop came from. Without it, magnets and sweeps stop while `deathGraceMs` or `ownerGraceMs` is above 0.
pub const LOOTSTONE_FEATURE_GRACE: u32 = 4;
/// Telling who sneaks.
pub const LOOTSTONE_FEATURE_SNEAK: u32 = 5;
/// Telling what a player holds. Without it, a magnet stops while it is in held mode.
pub const LOOTSTONE_FEATURE_HELD: u32 = 6;
/// Showing a pull.
pub const LOOTSTONE_FEATURE_EFFECTS: u32 = 7;
/// Telling who earned a drop. Without it, magnets and sweeps stop while `ownerGraceMs` is above 0.
pub const LOOTSTONE_FEATURE_EARNINGS: u32 = 8;

/// The teleporter's own boss is dead.
pub const LOOTSTONE_EVENT_BOSS_DEFEATED: u32 = 0;
/// The teleporter is fully charged.
pub const LOOTSTONE_EVENT_TELEPORTER_CHARGED: u32 = 1;
/// A stage that has no teleporter is won. It counts whatever `gather.trigger` says.
pub const LOOTSTONE_EVENT_STAGE_CLEARED: u32 = 2;
/// The players have begun to leave the stage. With `gather.onExit`, its drops are handed out, wherever the centre is.
pub const LOOTSTONE_EVENT_LEAVING: u32 = 3;

/// Drops.
pub const LOOTSTONE_WORK_DROPS: u32 = 0;
/// Blocks.
pub const LOOTSTONE_WORK_BLOCKS: u32 = 1;
/// The nodes and links of a graph.
pub const LOOTSTONE_WORK_GRAPH: u32 = 2;

/// Unloaded or ungenerated.
pub const LOOTSTONE_BLOCK_UNKNOWN: u8 = 0;
/// Harmless, and a player can stand in it.
pub const LOOTSTONE_BLOCK_AIR: u8 = 1;
/// A player can stand on it, and it is known to hold a drop at its middle.
pub const LOOTSTONE_BLOCK_SOLID: u8 = 2;
/// Liquid, damaging, or a portal.
pub const LOOTSTONE_BLOCK_HAZARD: u8 = 3;
/// It blocks the way and is no ground, like a fence.
pub const LOOTSTONE_BLOCK_OBSTACLE: u8 = 4;
/// A player can walk on it, but no drop may land on it, like a hopper.
pub const LOOTSTONE_BLOCK_WALKWAY: u8 = 5;
/// A player can stand in it, but no drop may lie in it or fall through it, like a pressure plate.
pub const LOOTSTONE_BLOCK_PASSAGE: u8 = 6;
/// A harmful liquid's source or falling column. No drop lands where it can still flow.
pub const LOOTSTONE_BLOCK_SPILL: u8 = 7;

/// The magnet is off, or the player has hidden the icon.
pub const LOOTSTONE_SIGN_HIDDEN: i32 = 0;
/// It pulls.
pub const LOOTSTONE_SIGN_ON: i32 = 1;
/// It is on, but pulls nothing just now.
pub const LOOTSTONE_SIGN_PAUSED: i32 = 2;
/// It leaves something for lack of room.
pub const LOOTSTONE_SIGN_FULL: i32 = 3;
