// Generated from lootstone.h by `cargo xtask generate`. Do not edit.
package lootstone.hytale;

import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** The core's C ABI. A call that returns an error throws. */
@SuppressWarnings("restricted")
final class Abi {
  static final int ABI_VERSION = 2;
  static final int ERROR_ARGUMENT = -1;
  static final int ERROR_ORDER = -2;
  static final int ERROR_LIMIT = -3;
  static final int ERROR_PANIC = -4;
  static final int NOBODY = 0;
  static final int FACT_NAME = 0;
  static final int FACT_LANGUAGE = 1;
  static final int FACT_HAND = 2;
  static final int ITEM_NAME = 0;
  static final int ITEM_ALIAS = 1;
  static final int ITEM_GROUP = 2;
  static final int MOVED_LIFE_MS = 60000;
  static final int TASK_IDLE = 0;
  static final int TASK_WAIT = 1;
  static final int TASK_TELL = 2;
  static final int TASK_LOG = 4;
  static final int TASK_WARN = 5;
  static final int TASK_READ_SETTINGS = 6;
  static final int TASK_FIND_DROPS = 7;
  static final int TASK_READ_GROUND = 8;
  static final int TASK_MOVE = 9;
  static final int TASK_SHOW_SCREEN = 10;
  static final int TASK_READ_ON = 11;
  static final int TASK_PULL = 12;
  static final int TASK_LIST_PLAYERS = 13;
  static final int TASK_READ_INVENTORY = 14;
  static final int TASK_COMMAND = 15;
  static final int TASK_SELF_TEST = 16;
  static final int PLAYER_OPERATOR = 1;
  static final int PLAYER_SNEAKING = 2;
  static final int PLAYER_AWAY = 4;
  static final int PLAYER_MAY_MAGNET = 8;
  static final int PLAYER_MAY_GATHER = 16;
  static final int PLAYER_SINGLE = 32;
  static final int NEEDS_PASS = 1;
  static final int NEEDS_OPERATOR = 2;
  static final int NEEDS_SNEAKING = 4;
  static final int DROP_NOT_COLLECTABLE = 1;
  static final int DROP_PROP = 2;
  static final int DROP_INTERACTABLE = 4;
  static final int DROP_IN_FLIGHT = 8;
  static final int DROP_PICKUP_DELAY = 16;
  static final int DROP_NO_MAGNET = 32;
  static final int DROP_COMMAND_CUBE = 64;
  static final int DROP_OPEN = 128;
  static final int DROP_FIXTURE = 256;
  static final int DROP_LANDING = 512;
  static final int DROP_OPT_IN = 1024;
  static final int DROP_TEMPORARY = 2048;
  static final int CHECK_HELD = 1;
  static final int CHECK_CLAIM = 2;
  static final int CHECK_SIGHT = 4;
  static final int CHECK_MACHINE = 8;
  static final int VERDICT_LEAVE = 0;
  static final int VERDICT_ACT = 1;
  static final int VERDICT_CHECK = 2;
  static final int OUTCOME_DONE = 0;
  static final int OUTCOME_PARTLY = 1;
  static final int OUTCOME_GONE = 2;
  static final int OUTCOME_NO_ROOM = 3;
  static final int OUTCOME_NOT_HELD = 4;
  static final int OUTCOME_PROTECTED = 5;
  static final int OUTCOME_BEHIND_WALL = 6;
  static final int OUTCOME_VETOED = 7;
  static final int OUTCOME_REFUSED = 8;
  static final int OUTCOME_FAILED = 9;
  static final int OUTCOME_BAD_SPOT = 12;
  static final int OUTCOME_SPOT_PROTECTED = 13;
  static final int OUTCOME_AT_MACHINE = 14;
  static final int MARK_THROW = 1;
  static final int MARK_DEATH = 2;
  static final int MARK_EARN = 4;
  static final int MARK_NO_MAGNET = 8;
  static final int MERGE_IDLE = 1;
  static final int MERGE_CROWDED = 2;
  static final int FEATURE_MAGNET = 0;
  static final int FEATURE_GATHER = 1;
  static final int FEATURE_SIGHT = 2;
  static final int FEATURE_CLAIMS = 3;
  static final int FEATURE_GRACE = 4;
  static final int FEATURE_SNEAK = 5;
  static final int FEATURE_HELD = 6;
  static final int FEATURE_EFFECTS = 7;
  static final int FEATURE_EARNINGS = 8;
  static final int EVENT_BOSS_DEFEATED = 0;
  static final int EVENT_TELEPORTER_CHARGED = 1;
  static final int EVENT_STAGE_CLEARED = 2;
  static final int EVENT_LEAVING = 3;
  static final int WORK_DROPS = 0;
  static final int WORK_BLOCKS = 1;
  static final int WORK_GRAPH = 2;
  static final int BLOCK_UNKNOWN = 0;
  static final int BLOCK_AIR = 1;
  static final int BLOCK_SOLID = 2;
  static final int BLOCK_HAZARD = 3;
  static final int BLOCK_OBSTACLE = 4;
  static final int BLOCK_WALKWAY = 5;
  static final int BLOCK_PASSAGE = 6;
  static final int BLOCK_SPILL = 7;
  static final int SIGN_HIDDEN = 0;
  static final int SIGN_ON = 1;
  static final int SIGN_PAUSED = 2;
  static final int SIGN_FULL = 3;

  interface Struct {
    void write(MemorySegment memory, long at);
  }

  record Point(double x, double y, double z) implements Struct {
    static final long SIZE = 24;

    static Point read(MemorySegment memory, long at) {
      return new Point(
          memory.get(JAVA_DOUBLE, at + 0),
          memory.get(JAVA_DOUBLE, at + 8),
          memory.get(JAVA_DOUBLE, at + 16));
    }

    static MemorySegment pack(Arena arena, List<Point> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      memory.set(JAVA_DOUBLE, at + 0, this.x);
      memory.set(JAVA_DOUBLE, at + 8, this.y);
      memory.set(JAVA_DOUBLE, at + 16, this.z);
    }
  }

  record Drop(long id, Point pos, int kind, int count, int flags, int value, int thrower, int thrownMsAgo, int deadOwner, int diedMsAgo, int earner, int earnedMsAgo, int stackLimit, int data) implements Struct {
    static final long SIZE = 80;

    static Drop read(MemorySegment memory, long at) {
      return new Drop(
          memory.get(JAVA_LONG, at + 0),
          Point.read(memory, at + 8),
          memory.get(JAVA_INT, at + 32),
          memory.get(JAVA_INT, at + 36),
          memory.get(JAVA_INT, at + 40),
          memory.get(JAVA_INT, at + 44),
          memory.get(JAVA_INT, at + 48),
          memory.get(JAVA_INT, at + 52),
          memory.get(JAVA_INT, at + 56),
          memory.get(JAVA_INT, at + 60),
          memory.get(JAVA_INT, at + 64),
          memory.get(JAVA_INT, at + 68),
          memory.get(JAVA_INT, at + 72),
          memory.get(JAVA_INT, at + 76));
    }

    static MemorySegment pack(Arena arena, List<Drop> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      memory.set(JAVA_LONG, at + 0, this.id);
      this.pos.write(memory, at + 8);
      memory.set(JAVA_INT, at + 32, this.kind);
      memory.set(JAVA_INT, at + 36, this.count);
      memory.set(JAVA_INT, at + 40, this.flags);
      memory.set(JAVA_INT, at + 44, this.value);
      memory.set(JAVA_INT, at + 48, this.thrower);
      memory.set(JAVA_INT, at + 52, this.thrownMsAgo);
      memory.set(JAVA_INT, at + 56, this.deadOwner);
      memory.set(JAVA_INT, at + 60, this.diedMsAgo);
      memory.set(JAVA_INT, at + 64, this.earner);
      memory.set(JAVA_INT, at + 68, this.earnedMsAgo);
      memory.set(JAVA_INT, at + 72, this.stackLimit);
      memory.set(JAVA_INT, at + 76, this.data);
    }
  }

  record Player(Point pos, int id, int flags) implements Struct {
    static final long SIZE = 32;

    static Player read(MemorySegment memory, long at) {
      return new Player(
          Point.read(memory, at + 0),
          memory.get(JAVA_INT, at + 24),
          memory.get(JAVA_INT, at + 28));
    }

    static MemorySegment pack(Arena arena, List<Player> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      this.pos.write(memory, at + 0);
      memory.set(JAVA_INT, at + 24, this.id);
      memory.set(JAVA_INT, at + 28, this.flags);
    }
  }

  record Node(Point pos, int forbiddenHulls, int gate) implements Struct {
    static final long SIZE = 32;

    static Node read(MemorySegment memory, long at) {
      return new Node(
          Point.read(memory, at + 0),
          memory.get(JAVA_INT, at + 24),
          memory.get(JAVA_INT, at + 28));
    }

    static MemorySegment pack(Arena arena, List<Node> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      this.pos.write(memory, at + 0);
      memory.set(JAVA_INT, at + 24, this.forbiddenHulls);
      memory.set(JAVA_INT, at + 28, this.gate);
    }
  }

  record Link(int from, int to, int hullMask, int jumpHullMask, float minJumpHeight, int gate) implements Struct {
    static final long SIZE = 24;

    static Link read(MemorySegment memory, long at) {
      return new Link(
          memory.get(JAVA_INT, at + 0),
          memory.get(JAVA_INT, at + 4),
          memory.get(JAVA_INT, at + 8),
          memory.get(JAVA_INT, at + 12),
          memory.get(JAVA_FLOAT, at + 16),
          memory.get(JAVA_INT, at + 20));
    }

    static MemorySegment pack(Arena arena, List<Link> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      memory.set(JAVA_INT, at + 0, this.from);
      memory.set(JAVA_INT, at + 4, this.to);
      memory.set(JAVA_INT, at + 8, this.hullMask);
      memory.set(JAVA_INT, at + 12, this.jumpHullMask);
      memory.set(JAVA_FLOAT, at + 16, this.minJumpHeight);
      memory.set(JAVA_INT, at + 20, this.gate);
    }
  }

  record Area(Point low, Point high) implements Struct {
    static final long SIZE = 48;

    static Area read(MemorySegment memory, long at) {
      return new Area(
          Point.read(memory, at + 0),
          Point.read(memory, at + 24));
    }

    static MemorySegment pack(Arena arena, List<Area> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      this.low.write(memory, at + 0);
      this.high.write(memory, at + 24);
    }
  }

  record Attempt(long drop, int player, int checks) implements Struct {
    static final long SIZE = 16;

    static Attempt read(MemorySegment memory, long at) {
      return new Attempt(
          memory.get(JAVA_LONG, at + 0),
          memory.get(JAVA_INT, at + 8),
          memory.get(JAVA_INT, at + 12));
    }

    static MemorySegment pack(Arena arena, List<Attempt> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      memory.set(JAVA_LONG, at + 0, this.drop);
      memory.set(JAVA_INT, at + 8, this.player);
      memory.set(JAVA_INT, at + 12, this.checks);
    }
  }

  record Task(Area area, Point ground, Point to, long drop, long onto, MemorySegment text, int player, int checks) implements Struct {
    static final long SIZE = 128;

    static Task read(MemorySegment memory, long at) {
      return new Task(
          Area.read(memory, at + 0),
          Point.read(memory, at + 48),
          Point.read(memory, at + 72),
          memory.get(JAVA_LONG, at + 96),
          memory.get(JAVA_LONG, at + 104),
          memory.get(ADDRESS, at + 112),
          memory.get(JAVA_INT, at + 120),
          memory.get(JAVA_INT, at + 124));
    }

    static MemorySegment pack(Arena arena, List<Task> values) {
      return Abi.pack(arena, SIZE, values);
    }

    @Override
    public void write(MemorySegment memory, long at) {
      this.area.write(memory, at + 0);
      this.ground.write(memory, at + 48);
      this.to.write(memory, at + 72);
      memory.set(JAVA_LONG, at + 96, this.drop);
      memory.set(JAVA_LONG, at + 104, this.onto);
      memory.set(ADDRESS, at + 112, this.text);
      memory.set(JAVA_INT, at + 120, this.player);
      memory.set(JAVA_INT, at + 124, this.checks);
    }
  }

  private final MethodHandle confirmAttempt;
  private final MethodHandle reportAttempt;
  private final MethodHandle reportPart;
  private final MethodHandle giveInventory;
  private final MethodHandle confirmMove;
  private final MethodHandle reportMove;
  private final MethodHandle event;
  private final MethodHandle nextStage;
  private final MethodHandle sweep;
  private final MethodHandle givePlayers;
  private final MethodHandle giveDrops;
  private final MethodHandle giveGraph;
  private final MethodHandle giveBlocks;
  private final MethodHandle countWork;
  private final MethodHandle failTask;
  private final MethodHandle abiVersion;
  private final MethodHandle errorText;
  private final MethodHandle openProfile;
  private final MethodHandle close;
  private final MethodHandle player;
  private final MethodHandle kind;
  private final MethodHandle featureOff;
  private final MethodHandle noteTrouble;
  private final MethodHandle needs;
  private final MethodHandle openWorld;
  private final MethodHandle closeWorld;
  private final MethodHandle lookUps;
  private final MethodHandle offer;
  private final MethodHandle nextAttempt;
  private final MethodHandle inheritedMarks;
  private final MethodHandle mayMerge;
  private final MethodHandle describePlayer;
  private final MethodHandle greet;
  private final MethodHandle describeItem;
  private final MethodHandle listCommands;
  private final MethodHandle listScreen;
  private final MethodHandle sign;
  private final MethodHandle giveSettingsFile;
  private final MethodHandle listSettingsFile;
  private final MethodHandle giveSettings;
  private final MethodHandle cell;
  private final MethodHandle tick;
  private final MethodHandle command;
  private final MethodHandle poll;

  Abi(SymbolLookup library) {
    confirmAttempt = link(library, "lootstone_confirm_attempt", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    reportAttempt = link(library, "lootstone_report_attempt", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    reportPart = link(library, "lootstone_report_part", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    giveInventory = link(library, "lootstone_give_inventory", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT));
    confirmMove = link(library, "lootstone_confirm_move", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    reportMove = link(library, "lootstone_report_move", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    event = link(library, "lootstone_event", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS));
    nextStage = link(library, "lootstone_next_stage", FunctionDescriptor.of(JAVA_INT, ADDRESS));
    sweep = link(library, "lootstone_sweep", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    givePlayers = link(library, "lootstone_give_players", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    giveDrops = link(library, "lootstone_give_drops", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    giveGraph = link(library, "lootstone_give_graph", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT));
    giveBlocks = link(library, "lootstone_give_blocks", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS));
    countWork = link(library, "lootstone_count_work", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT));
    failTask = link(library, "lootstone_fail_task", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    abiVersion = link(library, "lootstone_abi_version", FunctionDescriptor.of(JAVA_INT));
    errorText = link(library, "lootstone_error_text", FunctionDescriptor.of(ADDRESS, JAVA_INT));
    openProfile = link(library, "lootstone_open_profile", FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_INT));
    close = link(library, "lootstone_close", FunctionDescriptor.of(JAVA_INT, ADDRESS));
    player = link(library, "lootstone_player", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    kind = link(library, "lootstone_kind", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    featureOff = link(library, "lootstone_feature_off", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS));
    noteTrouble = link(library, "lootstone_note_trouble", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    needs = link(library, "lootstone_needs", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    openWorld = link(library, "lootstone_open_world", FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS));
    closeWorld = link(library, "lootstone_close_world", FunctionDescriptor.ofVoid(ADDRESS));
    lookUps = link(library, "lootstone_look_ups", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS));
    offer = link(library, "lootstone_offer", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    nextAttempt = link(library, "lootstone_next_attempt", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    inheritedMarks = link(library, "lootstone_inherited_marks", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    mayMerge = link(library, "lootstone_may_merge", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_INT));
    describePlayer = link(library, "lootstone_describe_player", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS));
    greet = link(library, "lootstone_greet", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    describeItem = link(library, "lootstone_describe_item", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, ADDRESS));
    listCommands = link(library, "lootstone_list_commands", FunctionDescriptor.of(JAVA_INT, ADDRESS));
    listScreen = link(library, "lootstone_list_screen", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    sign = link(library, "lootstone_sign", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    giveSettingsFile = link(library, "lootstone_give_settings_file", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    listSettingsFile = link(library, "lootstone_list_settings_file", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    giveSettings = link(library, "lootstone_give_settings", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_INT));
    cell = link(library, "lootstone_cell", FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT, JAVA_INT));
    tick = link(library, "lootstone_tick", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG));
    command = link(library, "lootstone_command", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS));
    poll = link(library, "lootstone_poll", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
  }

  int confirmAttempt(MemorySegment world, MemorySegment now) {
    try {
      return checked((int) this.confirmAttempt.invokeExact(world, now));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_confirm_attempt: " + fault.getMessage(), fault);
    }
  }

  int reportAttempt(MemorySegment world, int outcome) {
    try {
      return checked((int) this.reportAttempt.invokeExact(world, outcome));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_report_attempt: " + fault.getMessage(), fault);
    }
  }

  int reportPart(MemorySegment world, int taken) {
    try {
      return checked((int) this.reportPart.invokeExact(world, taken));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_report_part: " + fault.getMessage(), fault);
    }
  }

  int giveInventory(MemorySegment world, int player, int inventory) {
    try {
      return checked((int) this.giveInventory.invokeExact(world, player, inventory));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_inventory: " + fault.getMessage(), fault);
    }
  }

  int confirmMove(MemorySegment world, MemorySegment now) {
    try {
      return checked((int) this.confirmMove.invokeExact(world, now));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_confirm_move: " + fault.getMessage(), fault);
    }
  }

  int reportMove(MemorySegment world, int outcome) {
    try {
      return checked((int) this.reportMove.invokeExact(world, outcome));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_report_move: " + fault.getMessage(), fault);
    }
  }

  int event(MemorySegment world, int event, MemorySegment teleporter) {
    try {
      return checked((int) this.event.invokeExact(world, event, teleporter));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_event: " + fault.getMessage(), fault);
    }
  }

  int nextStage(MemorySegment world) {
    try {
      return checked((int) this.nextStage.invokeExact(world));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_next_stage: " + fault.getMessage(), fault);
    }
  }

  int sweep(MemorySegment world, MemorySegment centre, int player) {
    try {
      return checked((int) this.sweep.invokeExact(world, centre, player));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_sweep: " + fault.getMessage(), fault);
    }
  }

  int givePlayers(MemorySegment world, MemorySegment players, int count) {
    try {
      return checked((int) this.givePlayers.invokeExact(world, players, count));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_players: " + fault.getMessage(), fault);
    }
  }

  int giveDrops(MemorySegment world, MemorySegment drops, int count) {
    try {
      return checked((int) this.giveDrops.invokeExact(world, drops, count));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_drops: " + fault.getMessage(), fault);
    }
  }

  int giveGraph(MemorySegment world, MemorySegment nodes, int nodeCount, MemorySegment links, int linkCount, MemorySegment openGates, int gateCount) {
    try {
      return checked((int) this.giveGraph.invokeExact(world, nodes, nodeCount, links, linkCount, openGates, gateCount));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_graph: " + fault.getMessage(), fault);
    }
  }

  int giveBlocks(MemorySegment world, MemorySegment origin, int sizeX, int sizeY, int sizeZ, MemorySegment blocks) {
    try {
      return checked((int) this.giveBlocks.invokeExact(world, origin, sizeX, sizeY, sizeZ, blocks));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_blocks: " + fault.getMessage(), fault);
    }
  }

  int countWork(MemorySegment world, int work, int count) {
    try {
      return checked((int) this.countWork.invokeExact(world, work, count));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_count_work: " + fault.getMessage(), fault);
    }
  }

  int failTask(MemorySegment world, MemorySegment cause) {
    try {
      return checked((int) this.failTask.invokeExact(world, cause));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_fail_task: " + fault.getMessage(), fault);
    }
  }

  int abiVersion() {
    try {
      return ((int) this.abiVersion.invokeExact());
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_abi_version: " + fault.getMessage(), fault);
    }
  }

  MemorySegment errorText(int error) {
    try {
      return ((MemorySegment) this.errorText.invokeExact(error));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_error_text: " + fault.getMessage(), fault);
    }
  }

  MemorySegment openProfile(MemorySegment profile, MemorySegment folder, MemorySegment error, int errorSize) {
    try {
      return ((MemorySegment) this.openProfile.invokeExact(profile, folder, error, errorSize));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_open_profile: " + fault.getMessage(), fault);
    }
  }

  int close(MemorySegment server) {
    try {
      return checked((int) this.close.invokeExact(server));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_close: " + fault.getMessage(), fault);
    }
  }

  int player(MemorySegment server, MemorySegment id) {
    try {
      return checked((int) this.player.invokeExact(server, id));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_player: " + fault.getMessage(), fault);
    }
  }

  int kind(MemorySegment server, MemorySegment name) {
    try {
      return checked((int) this.kind.invokeExact(server, name));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_kind: " + fault.getMessage(), fault);
    }
  }

  int featureOff(MemorySegment server, int feature, MemorySegment cause) {
    try {
      return checked((int) this.featureOff.invokeExact(server, feature, cause));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_feature_off: " + fault.getMessage(), fault);
    }
  }

  int noteTrouble(MemorySegment server, MemorySegment line) {
    try {
      return checked((int) this.noteTrouble.invokeExact(server, line));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_note_trouble: " + fault.getMessage(), fault);
    }
  }

  int needs(MemorySegment server, int player) {
    try {
      return checked((int) this.needs.invokeExact(server, player));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_needs: " + fault.getMessage(), fault);
    }
  }

  MemorySegment openWorld(MemorySegment server, MemorySegment name) {
    try {
      return ((MemorySegment) this.openWorld.invokeExact(server, name));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_open_world: " + fault.getMessage(), fault);
    }
  }

  void closeWorld(MemorySegment world) {
    try {
      this.closeWorld.invokeExact(world);
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_close_world: " + fault.getMessage(), fault);
    }
  }

  int lookUps(MemorySegment world, MemorySegment players, int count, MemorySegment areas) {
    try {
      return checked((int) this.lookUps.invokeExact(world, players, count, areas));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_look_ups: " + fault.getMessage(), fault);
    }
  }

  int offer(MemorySegment world, MemorySegment drops, int count) {
    try {
      return checked((int) this.offer.invokeExact(world, drops, count));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_offer: " + fault.getMessage(), fault);
    }
  }

  int nextAttempt(MemorySegment world, MemorySegment attempt) {
    try {
      return checked((int) this.nextAttempt.invokeExact(world, attempt));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_next_attempt: " + fault.getMessage(), fault);
    }
  }

  int inheritedMarks(MemorySegment survivor, MemorySegment absorbed) {
    try {
      return checked((int) this.inheritedMarks.invokeExact(survivor, absorbed));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_inherited_marks: " + fault.getMessage(), fault);
    }
  }

  int mayMerge(MemorySegment server, MemorySegment a, MemorySegment b, int state) {
    try {
      return checked((int) this.mayMerge.invokeExact(server, a, b, state));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_may_merge: " + fault.getMessage(), fault);
    }
  }

  int describePlayer(MemorySegment server, int player, int fact, MemorySegment value) {
    try {
      return checked((int) this.describePlayer.invokeExact(server, player, fact, value));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_describe_player: " + fault.getMessage(), fault);
    }
  }

  int greet(MemorySegment world, MemorySegment player) {
    try {
      return checked((int) this.greet.invokeExact(world, player));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_greet: " + fault.getMessage(), fault);
    }
  }

  int describeItem(MemorySegment server, MemorySegment kind, int fact, MemorySegment value, MemorySegment language) {
    try {
      return checked((int) this.describeItem.invokeExact(server, kind, fact, value, language));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_describe_item: " + fault.getMessage(), fault);
    }
  }

  int listCommands(MemorySegment world) {
    try {
      return checked((int) this.listCommands.invokeExact(world));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_list_commands: " + fault.getMessage(), fault);
    }
  }

  int listScreen(MemorySegment world, MemorySegment player) {
    try {
      return checked((int) this.listScreen.invokeExact(world, player));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_list_screen: " + fault.getMessage(), fault);
    }
  }

  int sign(MemorySegment world, int player) {
    try {
      return checked((int) this.sign.invokeExact(world, player));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_sign: " + fault.getMessage(), fault);
    }
  }

  int giveSettingsFile(MemorySegment world, MemorySegment path) {
    try {
      return checked((int) this.giveSettingsFile.invokeExact(world, path));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_settings_file: " + fault.getMessage(), fault);
    }
  }

  int listSettingsFile(MemorySegment world, MemorySegment path) {
    try {
      return checked((int) this.listSettingsFile.invokeExact(world, path));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_list_settings_file: " + fault.getMessage(), fault);
    }
  }

  int giveSettings(MemorySegment world, MemorySegment names, MemorySegment values, int count) {
    try {
      return checked((int) this.giveSettings.invokeExact(world, names, values, count));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_give_settings: " + fault.getMessage(), fault);
    }
  }

  MemorySegment cell(MemorySegment world, int row, int column) {
    try {
      return ((MemorySegment) this.cell.invokeExact(world, row, column));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_cell: " + fault.getMessage(), fault);
    }
  }

  int tick(MemorySegment world, long nowMs) {
    try {
      return checked((int) this.tick.invokeExact(world, nowMs));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_tick: " + fault.getMessage(), fault);
    }
  }

  int command(MemorySegment world, MemorySegment caller, MemorySegment line) {
    try {
      return checked((int) this.command.invokeExact(world, caller, line));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_command: " + fault.getMessage(), fault);
    }
  }

  int poll(MemorySegment world, MemorySegment task) {
    try {
      return checked((int) this.poll.invokeExact(world, task));
    } catch (Throwable fault) {
      throw new IllegalStateException("lootstone_poll: " + fault.getMessage(), fault);
    }
  }

  static String text(MemorySegment pointer) {
    return pointer.reinterpret(Long.MAX_VALUE).getString(0);
  }

  private static MemorySegment pack(Arena arena, long size, List<? extends Struct> values) {
    MemorySegment memory = arena.allocate(size * Math.max(1, values.size()), Long.BYTES);
    for (int index = 0; index < values.size(); index++) {
      values.get(index).write(memory, index * size);
    }
    return memory;
  }

  private static MethodHandle link(SymbolLookup library, String name, FunctionDescriptor type) {
    return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), type);
  }

  private int checked(int result) {
    if (result < 0) {
      throw new IllegalStateException(text(errorText(result)));
    }
    return result;
  }
}
