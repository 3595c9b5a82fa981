/* Lootstone's C ABI: see docs/abi.md. Generated from crates/ffi by `cargo xtask generate`. */

#ifndef LOOTSTONE_H
#define LOOTSTONE_H

#include <stdint.h>

// It rises with each release that changes the ABI.
#define LOOTSTONE_ABI_VERSION 2

// A null pointer, an unknown constant, a centre that is not a number, or a graph or box that makes no sense.
#define LOOTSTONE_ERROR_ARGUMENT -1

// An answer to something that was not asked.
#define LOOTSTONE_ERROR_ORDER -2

// Past a limit of docs/limits.md.
#define LOOTSTONE_ERROR_LIMIT -3

// A bug in Lootstone. The world's pass and sweep are dropped, a warning is queued, and it works on.
#define LOOTSTONE_ERROR_PANIC -4

// The player number of the console, or of no player.
#define LOOTSTONE_NOBODY 0

// What other players call them.
#define LOOTSTONE_FACT_NAME 0

// Their language, such as "de" or "pt_BR".
#define LOOTSTONE_FACT_LANGUAGE 1

// The kind in their hand, or an empty text. Give it before each command.
#define LOOTSTONE_FACT_HAND 2

// What the inventory calls it.
#define LOOTSTONE_ITEM_NAME 0

// Another id of it.
#define LOOTSTONE_ITEM_ALIAS 1

// A group or tier that it is in.
#define LOOTSTONE_ITEM_GROUP 2

// A moved drop must have at least this long left before it despawns.
#define LOOTSTONE_MOVED_LIFE_MS 60000

// Stop polling until after the next command, event, sweep or magnet pass.
#define LOOTSTONE_TASK_IDLE 0

// Nothing more in this tick. Poll again in the next.
#define LOOTSTONE_TASK_WAIT 1

// Send `text` to `player`.
#define LOOTSTONE_TASK_TELL 2

// Log `text`.
#define LOOTSTONE_TASK_LOG 4

// Log `text` as a warning.
#define LOOTSTONE_TASK_WARN 5

// Answer with `lootstone_give_settings_file` or `lootstone_give_settings`. It comes once at the start, and on each reload.
#define LOOTSTONE_TASK_READ_SETTINGS 6

// Answer with `lootstone_give_drops`, for `area`. The whole stage is 1e12 each way.
#define LOOTSTONE_TASK_FIND_DROPS 7

// Answer with `lootstone_give_graph`, or with `lootstone_give_blocks` for `area`. No answer means no ground.
#define LOOTSTONE_TASK_READ_GROUND 8

// Ask `lootstone_confirm_move`, with `checks` for `player`. Then confirm `ground`, move `drop` to `to` or merge it into `onto`, and answer with `lootstone_report_move`.
#define LOOTSTONE_TASK_MOVE 9

// Show `player` the screen, from `lootstone_list_screen`.
#define LOOTSTONE_TASK_SHOW_SCREEN 10

// Go on with the reading that `lootstone_count_work` stopped.
#define LOOTSTONE_TASK_READ_ON 11

// Try to pick `drop` up for `player` after `checks`, just as for `lootstone_next_attempt`, and report it the same way.
#define LOOTSTONE_TASK_PULL 12

// Answer with `lootstone_give_players`.
#define LOOTSTONE_TASK_LIST_PLAYERS 13

// Answer with `lootstone_give_inventory` for `player`. Without answers, a pickup that the game refuses is tried again each second.
#define LOOTSTONE_TASK_READ_INVENTORY 14

// The line `text` of `player` has waited for its turn. Give it to `lootstone_command` now, as if just typed.
#define LOOTSTONE_TASK_COMMAND 15

// Run the self-test that the profile names, for `player`. `text` is empty, or "verify" for its second half.
#define LOOTSTONE_TASK_SELF_TEST 16

// An admin, or the host.
#define LOOTSTONE_PLAYER_OPERATOR 1

// Sneaking or crouching.
#define LOOTSTONE_PLAYER_SNEAKING 2

// Dead, spectating, or without a body.
#define LOOTSTONE_PLAYER_AWAY 4

// They have the game's permission for the magnet, which counts where `opOnly` holds.
#define LOOTSTONE_PLAYER_MAY_MAGNET 8

// They have the game's permission for `/gather`, which counts where `gather.opOnly` holds.
#define LOOTSTONE_PLAYER_MAY_GATHER 16

// They play a game that nobody else can join. Their radius may pass the server's, and their sweeps name nobody.
#define LOOTSTONE_PLAYER_SINGLE 32

// Their magnet is on, so list them in `World::look_ups`.
#define LOOTSTONE_NEEDS_PASS 1

// `PlayerFlags::OPERATOR` and `PlayerFlags::MAY_MAGNET` matter.
#define LOOTSTONE_NEEDS_OPERATOR 2

// `PlayerFlags::SNEAKING` matters.
#define LOOTSTONE_NEEDS_SNEAKING 4

// The game lets nobody pick it up.
#define LOOTSTONE_DROP_NOT_COLLECTABLE 1

// Scenery that looks like an item.
#define LOOTSTONE_DROP_PROP 2

// It needs a key press. A magnet leaves it, and a sweep moves it.
#define LOOTSTONE_DROP_INTERACTABLE 4

// It is flying to somebody.
#define LOOTSTONE_DROP_IN_FLIGHT 8

// It can't be picked up yet. A magnet leaves it, and a sweep moves it.
#define LOOTSTONE_DROP_PICKUP_DELAY 16

// Another mod asks that it be left alone.
#define LOOTSTONE_DROP_NO_MAGNET 32

// It offers a choice of items.
#define LOOTSTONE_DROP_COMMAND_CUBE 64

// Somebody has its menu open.
#define LOOTSTONE_DROP_OPEN 128

// A machine, a staged pickup, or anything unknown.
#define LOOTSTONE_DROP_FIXTURE 256

// A reward that is still in the air. The stage's sweep waits for it, briefly.
#define LOOTSTONE_DROP_LANDING 512

// Taking it can't always be undone. A magnet leaves it, unless its player's `only` covers it.
#define LOOTSTONE_DROP_OPT_IN 1024

// It wears off. A filter's word `temporary` covers it, so list an item of that name.
#define LOOTSTONE_DROP_TEMPORARY 2048

// The player must hold this kind already, or else: `Outcome::NotHeld`.
#define LOOTSTONE_CHECK_HELD 1

// Land protection must allow the player, or else: `Outcome::Protected`.
//
// For a move, it must also allow them where the drop lands, or else: `Outcome::SpotProtected`.
#define LOOTSTONE_CHECK_CLAIM 2

// The player must have a line of sight to the drop, or else: `Outcome::BehindWall`.
#define LOOTSTONE_CHECK_SIGHT 4

// The drop must lie outside every known hopper's or vacuum's reach, or else: `Outcome::AtMachine`.
#define LOOTSTONE_CHECK_MACHINE 8

// Leave it, and report nothing.
#define LOOTSTONE_VERDICT_LEAVE 0

// Pick it up or move it now, before any other mod's code runs, and report.
#define LOOTSTONE_VERDICT_ACT 1

// Make the checks and ask the vetoes. Report a refusal, or else read the drop and confirm it again.
//
// Only a game whose profile has `vetoes` is told this.
#define LOOTSTONE_VERDICT_CHECK 2

// All of it was taken, or it was moved.
#define LOOTSTONE_OUTCOME_DONE 0

// Some of it was taken, and the rest did not fit.
#define LOOTSTONE_OUTCOME_PARTLY 1

// It is no longer there.
#define LOOTSTONE_OUTCOME_GONE 2

// None of it fits.
#define LOOTSTONE_OUTCOME_NO_ROOM 3

// `Checks::HELD` failed.
#define LOOTSTONE_OUTCOME_NOT_HELD 4

// `Checks::CLAIM` failed.
#define LOOTSTONE_OUTCOME_PROTECTED 5

// `Checks::SIGHT` failed.
#define LOOTSTONE_OUTCOME_BEHIND_WALL 6

// Another mod said no.
#define LOOTSTONE_OUTCOME_VETOED 7

// The game's own rules said no, or the player has left.
#define LOOTSTONE_OUTCOME_REFUSED 8

// The game or another mod threw. A pickup may have got halfway, so its drop is never touched again.
#define LOOTSTONE_OUTCOME_FAILED 9

// The spot of a move is no good, so another is wanted.
#define LOOTSTONE_OUTCOME_BAD_SPOT 12

// `Checks::CLAIM` failed at the spot of a move, so another is wanted.
#define LOOTSTONE_OUTCOME_SPOT_PROTECTED 13

// `Checks::MACHINE` failed.
#define LOOTSTONE_OUTCOME_AT_MACHINE 14

// Who threw it.
#define LOOTSTONE_MARK_THROW 1

// Whose death dropped it.
#define LOOTSTONE_MARK_DEATH 2

// Who earned it.
#define LOOTSTONE_MARK_EARN 4

// Another mod asks that it be left alone.
#define LOOTSTONE_MARK_NO_MAGNET 8

// No connected player's magnet is on.
#define LOOTSTONE_MERGE_IDLE 1

// The game is near its cap on objects here, beyond which it deletes drops.
#define LOOTSTONE_MERGE_CROWDED 2

// Pulling drops.
#define LOOTSTONE_FEATURE_MAGNET 0

// Moving drops.
#define LOOTSTONE_FEATURE_GATHER 1

// Checking a line of sight. Without it, what needs one stops while `throughWalls` is false.
#define LOOTSTONE_FEATURE_SIGHT 2

// Asking land protection. Without it, magnets and sweeps stop while `respectClaims` is true.
#define LOOTSTONE_FEATURE_CLAIMS 3

// Telling where a drop came from. Without it, magnets and sweeps stop while `deathGraceMs` or `ownerGraceMs` is above 0.
#define LOOTSTONE_FEATURE_GRACE 4

// Telling who sneaks.
#define LOOTSTONE_FEATURE_SNEAK 5

// Telling what a player holds. Without it, a magnet stops while it is in held mode.
#define LOOTSTONE_FEATURE_HELD 6

// Showing a pull.
#define LOOTSTONE_FEATURE_EFFECTS 7

// Telling who earned a drop. Without it, magnets and sweeps stop while `ownerGraceMs` is above 0.
#define LOOTSTONE_FEATURE_EARNINGS 8

// The teleporter's own boss is dead.
#define LOOTSTONE_EVENT_BOSS_DEFEATED 0

// The teleporter is fully charged.
#define LOOTSTONE_EVENT_TELEPORTER_CHARGED 1

// A stage that has no teleporter is won. It counts whatever `gather.trigger` says.
#define LOOTSTONE_EVENT_STAGE_CLEARED 2

// The players have begun to leave the stage. With `gather.onExit`, its drops are handed out, wherever the centre is.
#define LOOTSTONE_EVENT_LEAVING 3

// Drops.
#define LOOTSTONE_WORK_DROPS 0

// Blocks.
#define LOOTSTONE_WORK_BLOCKS 1

// The nodes and links of a graph.
#define LOOTSTONE_WORK_GRAPH 2

// Unloaded or ungenerated.
#define LOOTSTONE_BLOCK_UNKNOWN 0

// Harmless, and a player can stand in it.
#define LOOTSTONE_BLOCK_AIR 1

// A player can stand on it, and it is known to hold a drop at its middle.
#define LOOTSTONE_BLOCK_SOLID 2

// Liquid, damaging, or a portal.
#define LOOTSTONE_BLOCK_HAZARD 3

// It blocks the way and is no ground, like a fence.
#define LOOTSTONE_BLOCK_OBSTACLE 4

// A player can walk on it, but no drop may land on it, like a hopper.
#define LOOTSTONE_BLOCK_WALKWAY 5

// A player can stand in it, but no drop may lie in it or fall through it, like a pressure plate.
#define LOOTSTONE_BLOCK_PASSAGE 6

// A harmful liquid's source or falling column. No drop lands where it can still flow.
#define LOOTSTONE_BLOCK_SPILL 7

// The magnet is off, or the player has hidden the icon.
#define LOOTSTONE_SIGN_HIDDEN 0

// It pulls.
#define LOOTSTONE_SIGN_ON 1

// It is on, but pulls nothing just now.
#define LOOTSTONE_SIGN_PAUSED 2

// It leaves something for lack of room.
#define LOOTSTONE_SIGN_FULL 3

// The settings, the saved players, and the threads that save them.
typedef struct LootstoneServer LootstoneServer;

// One world's passes, sweeps and messages.
typedef struct LootstoneWorld LootstoneWorld;

// Y is up.
typedef struct LootstonePoint {
  double x;
  double y;
  double z;
} LootstonePoint;

typedef struct LootstoneDrop {
  // The same from one look-up to the next. The game may reuse it once the drop is gone.
  uint64_t id;
  struct LootstonePoint pos;
  uint32_t kind;
  uint32_t count;
  uint32_t flags;
  // Its worth to a sweep that can't hand over or move everything.
  int32_t value;
  // Who threw it, or `LOOTSTONE_NOBODY`.
  uint32_t thrower;
  uint32_t thrown_ms_ago;
  // Whose death dropped it, or `LOOTSTONE_NOBODY`.
  uint32_t dead_owner;
  uint32_t died_ms_ago;
  // Whose dig, blow, shot or click made it appear, or `LOOTSTONE_NOBODY`.
  uint32_t earner;
  uint32_t earned_ms_ago;
  // The most items that one drop of its kind holds, or 0 if such drops never merge.
  uint32_t stack_limit;
  // 0 for the plain item, or else a number for whatever keeps it from stacking with that, such as wear or a name.
  uint32_t data;
} LootstoneDrop;

typedef struct LootstonePlayer {
  // Where their feet are.
  struct LootstonePoint pos;
  uint32_t id;
  uint32_t flags;
} LootstonePlayer;

// A node of a navigation graph. Hulls are bits, and a player's has the value 1. Gate 0 is always open.
typedef struct LootstoneNode {
  struct LootstonePoint pos;
  int32_t forbidden_hulls;
  uint32_t gate;
} LootstoneNode;

// A one-way link between two nodes, by their indices.
typedef struct LootstoneLink {
  uint32_t from;
  uint32_t to;
  int32_t hull_mask;
  int32_t jump_hull_mask;
  float min_jump_height;
  uint32_t gate;
} LootstoneLink;

// A box along the axes, its faces included.
typedef struct LootstoneArea {
  struct LootstonePoint low;
  struct LootstonePoint high;
} LootstoneArea;

typedef struct LootstoneAttempt {
  uint64_t drop;
  uint32_t player;
  // The costly checks to make first: `LOOTSTONE_CHECK_*` bits.
  uint32_t checks;
} LootstoneAttempt;

// Each `LOOTSTONE_TASK_*` says which fields it fills.
typedef struct LootstoneTask {
  struct LootstoneArea area;
  struct LootstonePoint ground;
  struct LootstonePoint to;
  uint64_t drop;
  // A like stack that lies at `to` and has room, or else the same as `drop`. A game that merges by itself may ignore it.
  uint64_t onto;
  // One plain line, to show without markup. It is valid until this world's next poll.
  const char *text;
  uint32_t player;
  uint32_t checks;
} LootstoneTask;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Judges the drop of the last attempt or `LOOTSTONE_TASK_PULL` again, as it is `now`. That is null if it is gone. Returns a `LOOTSTONE_VERDICT_*`.
int32_t lootstone_confirm_attempt(const struct LootstoneWorld *world,
                                  const struct LootstoneDrop *now);

// Says how the last attempt or `LOOTSTONE_TASK_PULL` went, with a `LOOTSTONE_OUTCOME_*`.
int32_t lootstone_report_attempt(const struct LootstoneWorld *world, uint32_t outcome);

// Reports `LOOTSTONE_OUTCOME_PARTLY` with the number of items that were taken, for the log.
int32_t lootstone_report_part(const struct LootstoneWorld *world, uint32_t taken);

// Answers `LOOTSTONE_TASK_READ_INVENTORY` with any number that changes when the inventory does, such as a hash.
int32_t lootstone_give_inventory(const struct LootstoneWorld *world, uint32_t player, uint32_t inventory);

// Judges the drop of the last `LOOTSTONE_TASK_MOVE` again, as it is `now`. That is null if it is gone. Returns a `LOOTSTONE_VERDICT_*`.
int32_t lootstone_confirm_move(const struct LootstoneWorld *world,
                               const struct LootstoneDrop *now);

// Says how the last `LOOTSTONE_TASK_MOVE` went, with a `LOOTSTONE_OUTCOME_*`. Without a report, it failed.
int32_t lootstone_report_move(const struct LootstoneWorld *world, uint32_t outcome);

// Tells of a `LOOTSTONE_EVENT_*`, which may trigger the stage's one sweep. Poll afterwards.
int32_t lootstone_event(const struct LootstoneWorld *world, uint32_t event, const struct LootstonePoint *teleporter);

// Cancels every sweep, and arms the trigger for a new stage.
int32_t lootstone_next_stage(const struct LootstoneWorld *world);

// Queues a sweep, as `/gather` does, on behalf of `player` or `LOOTSTONE_NOBODY`. 1 if queued, 0 if too many wait or gather is off. Poll afterwards.
int32_t lootstone_sweep(const struct LootstoneWorld *world,
                        const struct LootstonePoint *centre,
                        uint32_t player);

// Answers `LOOTSTONE_TASK_LIST_PLAYERS` with everyone in this world, the dead and the spectating too.
int32_t lootstone_give_players(const struct LootstoneWorld *world,
                               const struct LootstonePlayer *players,
                               uint32_t count);

// Answers `LOOTSTONE_TASK_FIND_DROPS`. Include what must not move, so that no drop lands beside it.
int32_t lootstone_give_drops(const struct LootstoneWorld *world, const struct LootstoneDrop *drops, uint32_t count);

// Answers `LOOTSTONE_TASK_READ_GROUND` with the stage's navigation graph.
int32_t lootstone_give_graph(const struct LootstoneWorld *world,
                             const struct LootstoneNode *nodes,
                             uint32_t node_count,
                             const struct LootstoneLink *links,
                             uint32_t link_count,
                             const uint32_t *open_gates,
                             uint32_t gate_count);

// Answers `LOOTSTONE_TASK_READ_GROUND` with a box of `LOOTSTONE_BLOCK_*`, in which x varies fastest, then y, then z.
//
// `origin` is the position of the first block's low corner.
int32_t lootstone_give_blocks(const struct LootstoneWorld *world,
                              const struct LootstonePoint *origin,
                              uint32_t size_x,
                              uint32_t size_y,
                              uint32_t size_z,
                              const uint8_t *blocks);

// Counts `count` of a `LOOTSTONE_WORK_*` that the game has just read for a sweep. 1 to read on, or 0 to stop for this tick.
//
// After a 0, poll as usual: the question stays open until `LOOTSTONE_TASK_READ_ON`. A game that answers at once need not call this.
int32_t lootstone_count_work(const struct LootstoneWorld *world,
                             uint32_t work,
                             uint32_t count);

// Says why the game can't answer `LOOTSTONE_TASK_FIND_DROPS` or `LOOTSTONE_TASK_READ_GROUND`, for chat and the log.
int32_t lootstone_fail_task(const struct LootstoneWorld *world, const char *cause);

// Compare it with `LOOTSTONE_ABI_VERSION` before any other call.
uint32_t lootstone_abi_version(void);

// What a negative result means. The text is static.
const char *lootstone_error_text(int32_t error);

// Opens a data folder, which need not exist yet. `profile` is JSON: see docs/new-game.md.
//
// Null on a bad argument. Then `error`, which has room for `error_size` bytes and may be null, gets the cause.
// Trouble with files is no failure: open a world and poll it for the warnings.
struct LootstoneServer *lootstone_open_profile(const char *profile,
                                               const char *folder,
                                               uint8_t *error,
                                               uint32_t error_size);

// Saves what is unsaved, and waits up to five seconds for that. 1 if all was saved. After a 0, keep the library loaded.
//
// Worlds may be closed before or after, but nothing that happens in them afterwards is saved.
int32_t lootstone_close(struct LootstoneServer *server);

// The number, above 0, of the player with this stable id. It lasts until the server closes.
int32_t lootstone_player(const struct LootstoneServer *server, const char *id);

// The number, above 0, of the item kind with this name. It lasts until the server closes.
int32_t lootstone_kind(const struct LootstoneServer *server, const char *name);

// Says that the mod can't do a `LOOTSTONE_FEATURE_*`, and why. It is logged once, and operators see it in /magnet status.
//
// Nothing is pulled or moved that needs a protection that is off.
int32_t lootstone_feature_off(const struct LootstoneServer *server,
                              uint32_t feature,
                              const char *cause);

// Adds a line to operators' /magnet status, for trouble that turns no feature off. The first 16 are kept.
int32_t lootstone_note_trouble(const struct LootstoneServer *server, const char *line);

// `LOOTSTONE_NEEDS_*` bits. Only a command or new settings can change them, so they can be cached in between.
int32_t lootstone_needs(const struct LootstoneServer *server, uint32_t player);

// `name` is what no-magnet zones refer to. A console opens a world of its own. Null on a bad argument.
struct LootstoneWorld *lootstone_open_world(const struct LootstoneServer *server, const char *name);

void lootstone_close_world(struct LootstoneWorld *world);

// Starts a magnet pass. Returns how many boxes it wrote to `areas`, which has room for `count`.
//
// `players` are those in this world who have `LOOTSTONE_NEEDS_PASS`. With no box to search, the pass is over.
int32_t lootstone_look_ups(const struct LootstoneWorld *world,
                           const struct LootstonePlayer *players,
                           uint32_t count,
                           struct LootstoneArea *areas);

// Takes all that the look-ups found, in one batch, even if it is empty. Repeats, and drops outside the boxes, do no harm.
int32_t lootstone_offer(const struct LootstoneWorld *world,
                        const struct LootstoneDrop *drops,
                        uint32_t count);

// 1 if it wrote a pickup to try, or 0 if the pass is over.
int32_t lootstone_next_attempt(const struct LootstoneWorld *world, struct LootstoneAttempt *attempt);

// The `LOOTSTONE_MARK_*` bits of the marks that `survivor` takes over from a drop that it has absorbed.
int32_t lootstone_inherited_marks(const struct LootstoneDrop *survivor, const struct LootstoneDrop *absorbed);

// 1 if the game may merge two drops, by their flags and marks, or 0 if not. `state` has `LOOTSTONE_MERGE_*` bits.
//
// Two drops without marks need no call.
int32_t lootstone_may_merge(const struct LootstoneServer *server,
                            const struct LootstoneDrop *a,
                            const struct LootstoneDrop *b,
                            uint32_t state);

// Tells a `LOOTSTONE_FACT_*` about a player.
int32_t lootstone_describe_player(const struct LootstoneServer *server,
                                  uint32_t player,
                                  uint32_t fact,
                                  const char *value);

// Says that a player has joined, after their name and language. Poll afterwards: an operator is told of a file to mend.
int32_t lootstone_greet(const struct LootstoneWorld *world, const struct LootstonePlayer *player);

// Tells a `LOOTSTONE_ITEM_*` about the kind with this name. `language` is that of a name, and is otherwise not read.
//
// Once one kind is described, players' filters take only described ones. So describe them all, or none.
int32_t lootstone_describe_item(const struct LootstoneServer *server,
                                const char *kind,
                                uint32_t fact,
                                const char *value,
                                const char *language);

// Makes a table of the commands: a command, a verb or nothing, its arguments, and what it is for. Returns the number of rows.
int32_t lootstone_list_commands(const struct LootstoneWorld *world);

// Makes a table of the names and values on a player's screen. Returns the number of rows.
int32_t lootstone_list_screen(const struct LootstoneWorld *world, const struct LootstonePlayer *player);

// The `LOOTSTONE_SIGN_*` that this player's icon shows, as of the last magnet pass.
int32_t lootstone_sign(const struct LootstoneWorld *world, uint32_t player);

// Reads the settings from a file of `name = value` lines. It may also be called unasked. Poll for the warnings.
//
// If the file is missing, the defaults hold, unless it was there before: then the running settings stay.
int32_t lootstone_give_settings_file(const struct LootstoneWorld *world, const char *path);

// Makes a table of the names and values in such a file, without applying them. Returns the number of rows.
//
// On an error, `lootstone_give_settings_file` would tell the owner the cause.
int32_t lootstone_list_settings_file(const struct LootstoneWorld *world, const char *path);

// Takes the settings as they were typed, under the game's own names. It may also be called unasked. Poll for the warnings.
int32_t lootstone_give_settings(const struct LootstoneWorld *world,
                                const char *const *names,
                                const char *const *values,
                                uint32_t count);

// One cell of the table that the last `lootstone_list_*` made, counted from 0. It is empty outside the table.
//
// The text lasts until this world's next `lootstone_list_*`.
const char *lootstone_cell(const struct LootstoneWorld *world, uint32_t row, uint32_t column);

// Begins one of the game's ticks, which gives sweeps a new budget. `now_ms` may come from any clock. If it jumps back, no time passes.
int32_t lootstone_tick(const struct LootstoneWorld *world,
                       uint64_t now_ms);

// Takes a typed line, such as "/magnet radius 3". 1 if it is one of Lootstone's commands, 0 if not. Poll for the replies.
int32_t lootstone_command(const struct LootstoneWorld *world,
                          const struct LootstonePlayer *caller,
                          const char *line);

// Returns a `LOOTSTONE_TASK_*`, and fills `task`. Call it until it returns IDLE or WAIT, and skip a task that you don't know.
int32_t lootstone_poll(const struct LootstoneWorld *world,
                       struct LootstoneTask *task);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOOTSTONE_H */
