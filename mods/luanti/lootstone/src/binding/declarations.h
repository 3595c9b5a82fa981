/* Written by `cargo xtask generate`. */
enum { LOOTSTONE_ABI_VERSION = 2 };
enum { LOOTSTONE_ERROR_ARGUMENT = -1 };
enum { LOOTSTONE_ERROR_ORDER = -2 };
enum { LOOTSTONE_ERROR_LIMIT = -3 };
enum { LOOTSTONE_ERROR_PANIC = -4 };
enum { LOOTSTONE_NOBODY = 0 };
enum { LOOTSTONE_FACT_NAME = 0 };
enum { LOOTSTONE_FACT_LANGUAGE = 1 };
enum { LOOTSTONE_FACT_HAND = 2 };
enum { LOOTSTONE_ITEM_NAME = 0 };
enum { LOOTSTONE_ITEM_ALIAS = 1 };
enum { LOOTSTONE_ITEM_GROUP = 2 };
enum { LOOTSTONE_MOVED_LIFE_MS = 60000 };
enum { LOOTSTONE_TASK_IDLE = 0 };
enum { LOOTSTONE_TASK_WAIT = 1 };
enum { LOOTSTONE_TASK_TELL = 2 };
enum { LOOTSTONE_TASK_LOG = 4 };
enum { LOOTSTONE_TASK_WARN = 5 };
enum { LOOTSTONE_TASK_READ_SETTINGS = 6 };
enum { LOOTSTONE_TASK_FIND_DROPS = 7 };
enum { LOOTSTONE_TASK_READ_GROUND = 8 };
enum { LOOTSTONE_TASK_MOVE = 9 };
enum { LOOTSTONE_TASK_SHOW_SCREEN = 10 };
enum { LOOTSTONE_TASK_READ_ON = 11 };
enum { LOOTSTONE_TASK_PULL = 12 };
enum { LOOTSTONE_TASK_LIST_PLAYERS = 13 };
enum { LOOTSTONE_TASK_READ_INVENTORY = 14 };
enum { LOOTSTONE_TASK_COMMAND = 15 };
enum { LOOTSTONE_TASK_SELF_TEST = 16 };
enum { LOOTSTONE_PLAYER_OPERATOR = 1 };
enum { LOOTSTONE_PLAYER_SNEAKING = 2 };
enum { LOOTSTONE_PLAYER_AWAY = 4 };
enum { LOOTSTONE_PLAYER_MAY_MAGNET = 8 };
enum { LOOTSTONE_PLAYER_MAY_GATHER = 16 };
enum { LOOTSTONE_PLAYER_SINGLE = 32 };
enum { LOOTSTONE_NEEDS_PASS = 1 };
enum { LOOTSTONE_NEEDS_OPERATOR = 2 };
enum { LOOTSTONE_NEEDS_SNEAKING = 4 };
enum { LOOTSTONE_DROP_NOT_COLLECTABLE = 1 };
enum { LOOTSTONE_DROP_PROP = 2 };
enum { LOOTSTONE_DROP_INTERACTABLE = 4 };
enum { LOOTSTONE_DROP_IN_FLIGHT = 8 };
enum { LOOTSTONE_DROP_PICKUP_DELAY = 16 };
enum { LOOTSTONE_DROP_NO_MAGNET = 32 };
enum { LOOTSTONE_DROP_COMMAND_CUBE = 64 };
enum { LOOTSTONE_DROP_OPEN = 128 };
enum { LOOTSTONE_DROP_FIXTURE = 256 };
enum { LOOTSTONE_DROP_LANDING = 512 };
enum { LOOTSTONE_DROP_OPT_IN = 1024 };
enum { LOOTSTONE_DROP_TEMPORARY = 2048 };
enum { LOOTSTONE_CHECK_HELD = 1 };
enum { LOOTSTONE_CHECK_CLAIM = 2 };
enum { LOOTSTONE_CHECK_SIGHT = 4 };
enum { LOOTSTONE_CHECK_MACHINE = 8 };
enum { LOOTSTONE_VERDICT_LEAVE = 0 };
enum { LOOTSTONE_VERDICT_ACT = 1 };
enum { LOOTSTONE_VERDICT_CHECK = 2 };
enum { LOOTSTONE_OUTCOME_DONE = 0 };
enum { LOOTSTONE_OUTCOME_PARTLY = 1 };
enum { LOOTSTONE_OUTCOME_GONE = 2 };
enum { LOOTSTONE_OUTCOME_NO_ROOM = 3 };
enum { LOOTSTONE_OUTCOME_NOT_HELD = 4 };
enum { LOOTSTONE_OUTCOME_PROTECTED = 5 };
enum { LOOTSTONE_OUTCOME_BEHIND_WALL = 6 };
enum { LOOTSTONE_OUTCOME_VETOED = 7 };
enum { LOOTSTONE_OUTCOME_REFUSED = 8 };
enum { LOOTSTONE_OUTCOME_FAILED = 9 };
enum { LOOTSTONE_OUTCOME_BAD_SPOT = 12 };
enum { LOOTSTONE_OUTCOME_SPOT_PROTECTED = 13 };
enum { LOOTSTONE_OUTCOME_AT_MACHINE = 14 };
enum { LOOTSTONE_MARK_THROW = 1 };
enum { LOOTSTONE_MARK_DEATH = 2 };
enum { LOOTSTONE_MARK_EARN = 4 };
enum { LOOTSTONE_MARK_NO_MAGNET = 8 };
enum { LOOTSTONE_MERGE_IDLE = 1 };
enum { LOOTSTONE_MERGE_CROWDED = 2 };
enum { LOOTSTONE_FEATURE_MAGNET = 0 };
enum { LOOTSTONE_FEATURE_GATHER = 1 };
enum { LOOTSTONE_FEATURE_SIGHT = 2 };
enum { LOOTSTONE_FEATURE_CLAIMS = 3 };
enum { LOOTSTONE_FEATURE_GRACE = 4 };
enum { LOOTSTONE_FEATURE_SNEAK = 5 };
enum { LOOTSTONE_FEATURE_HELD = 6 };
enum { LOOTSTONE_FEATURE_EFFECTS = 7 };
enum { LOOTSTONE_FEATURE_EARNINGS = 8 };
enum { LOOTSTONE_EVENT_BOSS_DEFEATED = 0 };
enum { LOOTSTONE_EVENT_TELEPORTER_CHARGED = 1 };
enum { LOOTSTONE_EVENT_STAGE_CLEARED = 2 };
enum { LOOTSTONE_EVENT_LEAVING = 3 };
enum { LOOTSTONE_WORK_DROPS = 0 };
enum { LOOTSTONE_WORK_BLOCKS = 1 };
enum { LOOTSTONE_WORK_GRAPH = 2 };
enum { LOOTSTONE_BLOCK_UNKNOWN = 0 };
enum { LOOTSTONE_BLOCK_AIR = 1 };
enum { LOOTSTONE_BLOCK_SOLID = 2 };
enum { LOOTSTONE_BLOCK_HAZARD = 3 };
enum { LOOTSTONE_BLOCK_OBSTACLE = 4 };
enum { LOOTSTONE_BLOCK_WALKWAY = 5 };
enum { LOOTSTONE_BLOCK_PASSAGE = 6 };
enum { LOOTSTONE_BLOCK_SPILL = 7 };
enum { LOOTSTONE_SIGN_HIDDEN = 0 };
enum { LOOTSTONE_SIGN_ON = 1 };
enum { LOOTSTONE_SIGN_PAUSED = 2 };
enum { LOOTSTONE_SIGN_FULL = 3 };
typedef struct LootstoneServer LootstoneServer;
typedef struct LootstoneWorld LootstoneWorld;
typedef struct LootstonePoint {
  double x;
  double y;
  double z;
} LootstonePoint;
typedef struct LootstoneDrop {
  uint64_t id;
  struct LootstonePoint pos;
  uint32_t kind;
  uint32_t count;
  uint32_t flags;
  int32_t value;
  uint32_t thrower;
  uint32_t thrown_ms_ago;
  uint32_t dead_owner;
  uint32_t died_ms_ago;
  uint32_t earner;
  uint32_t earned_ms_ago;
  uint32_t stack_limit;
  uint32_t data;
} LootstoneDrop;
typedef struct LootstonePlayer {
  struct LootstonePoint pos;
  uint32_t id;
  uint32_t flags;
} LootstonePlayer;
typedef struct LootstoneNode {
  struct LootstonePoint pos;
  int32_t forbidden_hulls;
  uint32_t gate;
} LootstoneNode;
typedef struct LootstoneLink {
  uint32_t from;
  uint32_t to;
  int32_t hull_mask;
  int32_t jump_hull_mask;
  float min_jump_height;
  uint32_t gate;
} LootstoneLink;
typedef struct LootstoneArea {
  struct LootstonePoint low;
  struct LootstonePoint high;
} LootstoneArea;
typedef struct LootstoneAttempt {
  uint64_t drop;
  uint32_t player;
  uint32_t checks;
} LootstoneAttempt;
typedef struct LootstoneTask {
  struct LootstoneArea area;
  struct LootstonePoint ground;
  struct LootstonePoint to;
  uint64_t drop;
  uint64_t onto;
  const char *text;
  uint32_t player;
  uint32_t checks;
} LootstoneTask;
int32_t lootstone_confirm_attempt(const struct LootstoneWorld *world,
                                  const struct LootstoneDrop *now);
int32_t lootstone_report_attempt(const struct LootstoneWorld *world, uint32_t outcome);
int32_t lootstone_report_part(const struct LootstoneWorld *world, uint32_t taken);
int32_t lootstone_give_inventory(const struct LootstoneWorld *world, uint32_t player, uint32_t inventory);
int32_t lootstone_confirm_move(const struct LootstoneWorld *world,
                               const struct LootstoneDrop *now);
int32_t lootstone_report_move(const struct LootstoneWorld *world, uint32_t outcome);
int32_t lootstone_event(const struct LootstoneWorld *world, uint32_t event, const struct LootstonePoint *teleporter);
int32_t lootstone_next_stage(const struct LootstoneWorld *world);
int32_t lootstone_sweep(const struct LootstoneWorld *world,
                        const struct LootstonePoint *centre,
                        uint32_t player);
int32_t lootstone_give_players(const struct LootstoneWorld *world,
                               const struct LootstonePlayer *players,
                               uint32_t count);
int32_t lootstone_give_drops(const struct LootstoneWorld *world, const struct LootstoneDrop *drops, uint32_t count);
int32_t lootstone_give_graph(const struct LootstoneWorld *world,
                             const struct LootstoneNode *nodes,
                             uint32_t node_count,
                             const struct LootstoneLink *links,
                             uint32_t link_count,
                             const uint32_t *open_gates,
                             uint32_t gate_count);
int32_t lootstone_give_blocks(const struct LootstoneWorld *world,
                              const struct LootstonePoint *origin,
                              uint32_t size_x,
                              uint32_t size_y,
                              uint32_t size_z,
                              const uint8_t *blocks);
int32_t lootstone_count_work(const struct LootstoneWorld *world,
                             uint32_t work,
                             uint32_t count);
int32_t lootstone_fail_task(const struct LootstoneWorld *world, const char *cause);
uint32_t lootstone_abi_version(void);
const char *lootstone_error_text(int32_t error);
struct LootstoneServer *lootstone_open_profile(const char *profile,
                                               const char *folder,
                                               uint8_t *error,
                                               uint32_t error_size);
int32_t lootstone_close(struct LootstoneServer *server);
int32_t lootstone_player(const struct LootstoneServer *server, const char *id);
int32_t lootstone_kind(const struct LootstoneServer *server, const char *name);
int32_t lootstone_feature_off(const struct LootstoneServer *server,
                              uint32_t feature,
                              const char *cause);
int32_t lootstone_note_trouble(const struct LootstoneServer *server, const char *line);
int32_t lootstone_needs(const struct LootstoneServer *server, uint32_t player);
struct LootstoneWorld *lootstone_open_world(const struct LootstoneServer *server, const char *name);
void lootstone_close_world(struct LootstoneWorld *world);
int32_t lootstone_look_ups(const struct LootstoneWorld *world,
                           const struct LootstonePlayer *players,
                           uint32_t count,
                           struct LootstoneArea *areas);
int32_t lootstone_offer(const struct LootstoneWorld *world,
                        const struct LootstoneDrop *drops,
                        uint32_t count);
int32_t lootstone_next_attempt(const struct LootstoneWorld *world, struct LootstoneAttempt *attempt);
int32_t lootstone_inherited_marks(const struct LootstoneDrop *survivor, const struct LootstoneDrop *absorbed);
int32_t lootstone_may_merge(const struct LootstoneServer *server,
                            const struct LootstoneDrop *a,
                            const struct LootstoneDrop *b,
                            uint32_t state);
int32_t lootstone_describe_player(const struct LootstoneServer *server,
                                  uint32_t player,
                                  uint32_t fact,
                                  const char *value);
int32_t lootstone_greet(const struct LootstoneWorld *world, const struct LootstonePlayer *player);
int32_t lootstone_describe_item(const struct LootstoneServer *server,
                                const char *kind,
                                uint32_t fact,
                                const char *value,
                                const char *language);
int32_t lootstone_list_commands(const struct LootstoneWorld *world);
int32_t lootstone_list_screen(const struct LootstoneWorld *world, const struct LootstonePlayer *player);
int32_t lootstone_sign(const struct LootstoneWorld *world, uint32_t player);
int32_t lootstone_give_settings_file(const struct LootstoneWorld *world, const char *path);
int32_t lootstone_list_settings_file(const struct LootstoneWorld *world, const char *path);
int32_t lootstone_give_settings(const struct LootstoneWorld *world,
                                const char *const *names,
                                const char *const *values,
                                uint32_t count);
const char *lootstone_cell(const struct LootstoneWorld *world, uint32_t row, uint32_t column);
int32_t lootstone_tick(const struct LootstoneWorld *world,
                       uint64_t now_ms);
int32_t lootstone_command(const struct LootstoneWorld *world,
                          const struct LootstonePlayer *caller,
                          const char *line);
int32_t lootstone_poll(const struct LootstoneWorld *world,
                       struct LootstoneTask *task);
