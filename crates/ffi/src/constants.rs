//! The numbers that only the ABI has. `numbers.rs` has those of the core.

/// It rises with each release that changes the ABI.
pub const LOOTSTONE_ABI_VERSION: u32 = 2;

/// A null pointer, an unknown constant, a centre that is not a number, or a graph or box that makes no sense.
pub const LOOTSTONE_ERROR_ARGUMENT: i32 = -1;
/// An answer to something that was not asked.
pub const LOOTSTONE_ERROR_ORDER: i32 = -2;
/// Past a limit of docs/limits.md.
pub const LOOTSTONE_ERROR_LIMIT: i32 = -3;
/// A bug in Lootstone. The world's pass and sweep are dropped, a warning is queued, and it works on.
pub const LOOTSTONE_ERROR_PANIC: i32 = -4;

/// The player number of the console, or of no player.
pub const LOOTSTONE_NOBODY: u32 = 0;

/// What other players call them.
pub const LOOTSTONE_FACT_NAME: u32 = 0;
/// Their language, such as "de" or "pt_BR".
pub const LOOTSTONE_FACT_LANGUAGE: u32 = 1;
/// The kind in their hand, or an empty text. Give it before each command.
pub const LOOTSTONE_FACT_HAND: u32 = 2;

/// What the inventory calls it.
pub const LOOTSTONE_ITEM_NAME: u32 = 0;
/// Another id of it.
pub const LOOTSTONE_ITEM_ALIAS: u32 = 1;
/// A group or tier that it is in.
pub const LOOTSTONE_ITEM_GROUP: u32 = 2;

/// A moved drop must have at least this long left before it despawns.
pub const LOOTSTONE_MOVED_LIFE_MS: u32 = 60000;
const _: () = assert!(LOOTSTONE_MOVED_LIFE_MS == lootstone_core::Move::LIFE_MS);

/// Stop polling until after the next command, event, sweep or magnet pass.
pub const LOOTSTONE_TASK_IDLE: i32 = 0;
/// Nothing more in this tick. Poll again in the next.
pub const LOOTSTONE_TASK_WAIT: i32 = 1;
/// Send `text` to `player`.
pub const LOOTSTONE_TASK_TELL: i32 = 2;
/// Log `text`.
pub const LOOTSTONE_TASK_LOG: i32 = 4;
/// Log `text` as a warning.
pub const LOOTSTONE_TASK_WARN: i32 = 5;
/// Answer with `lootstone_give_settings_file` or `lootstone_give_settings`. It comes once at the start, and on each reload.
pub const LOOTSTONE_TASK_READ_SETTINGS: i32 = 6;
/// Answer with `lootstone_give_drops`, for `area`. The whole stage is 1e12 each way.
pub const LOOTSTONE_TASK_FIND_DROPS: i32 = 7;
/// Answer with `lootstone_give_graph`, or with `lootstone_give_blocks` for `area`. No answer means no ground.
pub const LOOTSTONE_TASK_READ_GROUND: i32 = 8;
/// Ask `lootstone_confirm_move`, with `checks` for `player`. Then confirm `ground`, move `drop` to `to` or merge it into `onto`, and answer with `lootstone_report_move`.
pub const LOOTSTONE_TASK_MOVE: i32 = 9;
/// Show `player` the screen, from `lootstone_list_screen`.
pub const LOOTSTONE_TASK_SHOW_SCREEN: i32 = 10;
/// Go on with the reading that `lootstone_count_work` stopped.
pub const LOOTSTONE_TASK_READ_ON: i32 = 11;
/// Try to pick `drop` up for `player` after `checks`, just as for `lootstone_next_attempt`, and report it the same way.
pub const LOOTSTONE_TASK_PULL: i32 = 12;
/// Answer with `lootstone_give_players`.
pub const LOOTSTONE_TASK_LIST_PLAYERS: i32 = 13;
/// Answer with `lootstone_give_inventory` for `player`. Without answers, a pickup that the game refuses is tried again each second.
pub const LOOTSTONE_TASK_READ_INVENTORY: i32 = 14;
/// The line `text` of `player` has waited for its turn. Give it to `lootstone_command` now, as if just typed.
pub const LOOTSTONE_TASK_COMMAND: i32 = 15;
/// Run the self-test that the profile names, for `player`. `text` is empty, or "verify" for its second half.
pub const LOOTSTONE_TASK_SELF_TEST: i32 = 16;
