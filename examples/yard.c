// Yard, a tiny text game, connected to Lootstone through the C ABI. docs/new-game.md walks through it.
//
// Usage: yard DATA_FOLDER [SETTING=VALUE]...
// It reads lines: a command such as /magnet, "walk X Z", or "look". A second passes after each.

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "lootstone.h"

// ---- The game ----

enum { WIDTH = 31, DEPTH = 11, HEIGHT = 3, BAG_SIZE = 3, TICK_MS = 50, MOST_SETTINGS = 32 };

// clang-format off
static const char *const MAP[DEPTH] = {
    "###############################",
    "#o  o      ~~~~~~          o  #",
    "#          ~~~~~~             #",
    "#                        *    #",
    "#                             #",
    "#                     ####    #",
    "#                     #*      #",
    "#                     ####    #",
    "#                             #",
    "#o                          o #",
    "###############################",
};
// clang-format on

typedef struct {
    char look; // 0 once it is in the bag
    double x, z;
} Item;

static Item items[WIDTH * DEPTH];
static int item_count, in_bag;
static double player_x = 3.5, player_z = 2.5;
static uint64_t now_ms;

static void spill_items(void) {
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++)
            if (strchr("o*", MAP[z][x])) items[item_count++] = (Item){MAP[z][x], x + 0.5, z + 0.5};
}

static bool is_floor(double x, double z) {
    return x >= 0 && x < WIDTH && z >= 0 && z < DEPTH && !strchr("#~", MAP[(int)z][(int)x]);
}

static bool pick_up(Item *item) {
    if (in_bag == BAG_SIZE) return false;
    item->look = 0;
    in_bag++;
    return true;
}

static void draw(void) {
    for (int z = 0; z < DEPTH; z++) {
        char row[WIDTH + 1] = {0};
        for (int x = 0; x < WIDTH; x++) row[x] = is_floor(x, z) ? ' ' : MAP[z][x];
        for (int index = 0; index < item_count; index++)
            if (items[index].look && (int)items[index].z == z) row[(int)items[index].x] = items[index].look;
        if ((int)player_z == z) row[(int)player_x] = '@';
        puts(row);
    }
    printf("In the bag: %d\n", in_bag);
}

// ---- The mod ----

// Yard has a tight ring, makes two moves a tick, and keeps its settings on its command line.
static const char PROFILE[] = "{name: 'Yard', checks: [], keepsSettings: true, movesPerTick: 2, blockCorner: 0,"
                              " lacks: ['gather.trigger', 'gather.delay', 'gather.gatherCommandCubes'],"
                              " defaults: {radius: 3, gather: {distance: 3, spacing: 2, ringSpacing: 1}}}";

static LootstoneServer *server;
static LootstoneWorld *world;
static uint32_t player_id;
static const char *names[MOST_SETTINGS], *values[MOST_SETTINGS];
static uint32_t setting_count;

// A fault of the mod must not stop the game, so it is only logged.
static int32_t checked(int32_t result) {
    if (result < 0) fprintf(stderr, "Lootstone: %s\n", lootstone_error_text(result));
    return result;
}

static LootstonePlayer player(void) {
    return (LootstonePlayer){{player_x, 1, player_z}, player_id, LOOTSTONE_PLAYER_OPERATOR};
}

static LootstoneDrop drop_of(uint64_t index) {
    const Item *item = &items[index];
    int32_t kind = checked(lootstone_kind(server, item->look == '*' ? "gem" : "pebble"));
    return (LootstoneDrop){.id = index, .pos = {item->x, 1, item->z}, .kind = (uint32_t)kind, .count = 1};
}

// A bigger game would search its index in the boxes that it is given. Drops outside them do no harm.
static uint32_t list_drops(LootstoneDrop *drops) {
    uint32_t count = 0;
    for (int index = 0; index < item_count; index++)
        if (items[index].look) drops[count++] = drop_of((uint64_t)index);
    return count;
}

static void pull(uint64_t id) {
    LootstoneDrop now = drop_of(id);
    if (checked(lootstone_confirm_attempt(world, items[id].look ? &now : NULL)) != LOOTSTONE_VERDICT_ACT) return;
    checked(lootstone_report_attempt(world, pick_up(&items[id]) ? LOOTSTONE_OUTCOME_DONE : LOOTSTONE_OUTCOME_NO_ROOM));
}

static void run_magnet(void) {
    static LootstoneDrop drops[WIDTH * DEPTH];
    LootstonePlayer me = player();
    LootstoneArea area;
    LootstoneAttempt attempt;
    if (!(lootstone_needs(server, player_id) & LOOTSTONE_NEEDS_PASS)) return;
    if (checked(lootstone_look_ups(world, &me, 1, &area)) <= 0) return;
    checked(lootstone_offer(world, drops, list_drops(drops)));
    while (checked(lootstone_next_attempt(world, &attempt)) == 1) pull(attempt.drop);
}

static void give_ground(void) {
    uint8_t blocks[DEPTH][HEIGHT][WIDTH];
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++) {
            blocks[z][0][x] = is_floor(x, z) ? LOOTSTONE_BLOCK_SOLID : LOOTSTONE_BLOCK_HAZARD;
            for (int y = 1; y < HEIGHT; y++)
                blocks[z][y][x] = MAP[z][x] == '#' ? LOOTSTONE_BLOCK_OBSTACLE : LOOTSTONE_BLOCK_AIR;
        }
    checked(lootstone_give_blocks(world, &(LootstonePoint){0, 0, 0}, WIDTH, HEIGHT, DEPTH, (const uint8_t *)blocks));
}

// A sweep spans ticks, so the drop and its spot are both looked at again.
static void move(const LootstoneTask *task) {
    Item *item = &items[task->drop];
    LootstoneDrop now = drop_of(task->drop);
    if (checked(lootstone_confirm_move(world, item->look ? &now : NULL)) != LOOTSTONE_VERDICT_ACT) return;
    bool is_good = is_floor(task->ground.x, task->ground.z);
    if (is_good) *item = (Item){item->look, task->to.x, task->to.z};
    checked(lootstone_report_move(world, is_good ? LOOTSTONE_OUTCOME_DONE : LOOTSTONE_OUTCOME_BAD_SPOT));
}

static void run_tasks(void) {
    static LootstoneDrop drops[WIDTH * DEPTH];
    LootstoneTask task;
    for (int32_t kind; (kind = checked(lootstone_poll(world, &task))) > LOOTSTONE_TASK_WAIT;) {
        switch (kind) {
        case LOOTSTONE_TASK_TELL: puts(task.text); break;
        case LOOTSTONE_TASK_WARN: fprintf(stderr, "Lootstone: %s\n", task.text); break;
        case LOOTSTONE_TASK_READ_SETTINGS: checked(lootstone_give_settings(world, names, values, setting_count)); break;
        case LOOTSTONE_TASK_FIND_DROPS: checked(lootstone_give_drops(world, drops, list_drops(drops))); break;
        case LOOTSTONE_TASK_PULL: pull(task.drop); break;
        case LOOTSTONE_TASK_READ_GROUND: give_ground(); break;
        case LOOTSTONE_TASK_MOVE: move(&task); break;
        default: break; // A task that the game does not know is safe to skip.
        }
    }
}

static bool start_mod(const char *folder) {
    if (lootstone_abi_version() != LOOTSTONE_ABI_VERSION) {
        fputs("Lootstone: the library is not the one that Yard was built for\n", stderr);
        return false;
    }
    uint8_t error[200];
    server = lootstone_open_profile(PROFILE, folder, error, sizeof error);
    if (!server) {
        fprintf(stderr, "Lootstone: %s\n", (const char *)error);
        return false;
    }
    world = lootstone_open_world(server, "yard");
    player_id = (uint32_t)checked(lootstone_player(server, "Ada"));
    run_tasks();
    return true;
}

// ---- The loop ----

static void obey(const char *line) {
    LootstonePlayer me = player();
    double x, z;
    if (checked(lootstone_command(world, &me, line)) == 1) return;
    if (sscanf(line, "walk %lf %lf", &x, &z) == 2 && is_floor(x, z)) {
        player_x = (int)x + 0.5;
        player_z = (int)z + 0.5;
    } else if (strcmp(line, "look") == 0) {
        draw();
    } else {
        puts("Try look, walk X Z, or /magnet help.");
    }
}

int main(int count, char **arguments) {
    if (count < 2 || count > 2 + MOST_SETTINGS) {
        fputs("Usage: yard DATA_FOLDER [SETTING=VALUE]...\n", stderr);
        return 2;
    }
    for (int index = 2; index < count; index++) {
        char *sign = strchr(arguments[index], '=');
        names[setting_count] = arguments[index];
        values[setting_count++] = sign ? sign + 1 : "";
        if (sign) *sign = 0;
    }
    spill_items();
    if (!start_mod(arguments[1])) return 1;
    for (char line[300]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\r\n")] = 0;
        printf("> %s\n", line);
        obey(line);
        for (int tick = 0; tick < 1000 / TICK_MS; tick++, now_ms += TICK_MS) {
            checked(lootstone_tick(world, now_ms));
            run_magnet();
            run_tasks();
        }
    }
    lootstone_close_world(world);
    return lootstone_close(server) == 1 ? 0 : 1;
}
