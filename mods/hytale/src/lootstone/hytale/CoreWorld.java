package lootstone.hytale;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The core's state for one world, in Java's types. One thread uses it. */
final class CoreWorld {
  /** A task: one of {@code Abi.TASK_*}, and what goes with it. */
  record Task(int kind, Abi.Task details, String text) {
    boolean isLast() {
      return kind == Abi.TASK_IDLE || kind == Abi.TASK_WAIT;
    }
  }

  /** A box of {@code Abi.BLOCK_*}, in which x varies fastest, then y, then z. */
  record Cells(Abi.Point origin, int sizeX, int sizeY, int sizeZ, byte[] blocks) {}

  /** What may follow a command. The word is empty for the command alone. */
  record Verb(String word, String about) {}

  private final Abi abi;
  private final MemorySegment handle;
  private final MemorySegment answer =
      Arena.ofAuto().allocate(Math.max(Abi.Task.SIZE, Abi.Attempt.SIZE), Long.BYTES);

  /** The arguments of a pass, which are too frequent to allocate each time. */
  private MemorySegment scratch = MemorySegment.NULL;

  private int partTaken;
  private long nowMs;
  private boolean isTickDue = true;

  CoreWorld(Abi abi, MemorySegment handle) {
    this.abi = abi;
    this.handle = handle;
  }

  /** The core hears of it with the first call that needs it, so an idle world makes no call. */
  void tick(long nowMs) {
    this.nowMs = nowMs;
    isTickDue = true;
  }

  private MemorySegment inThisTick() {
    if (isTickDue) {
      isTickDue = false;
      abi.tick(handle, nowMs);
    }
    return handle;
  }

  Map<String, List<Verb>> commands() {
    Map<String, List<Verb>> commands = new LinkedHashMap<>();
    for (int row = 0, rows = abi.listCommands(handle); row < rows; row++) {
      commands
          .computeIfAbsent(text(abi.cell(handle, row, 0)), _ -> new ArrayList<>())
          .add(new Verb(text(abi.cell(handle, row, 1)), text(abi.cell(handle, row, 3))));
    }
    return commands;
  }

  void command(Abi.Player caller, String line) {
    try (Arena arena = Arena.ofConfined()) {
      abi.command(inThisTick(), Abi.Player.pack(arena, List.of(caller)), arena.allocateFrom(line));
    }
  }

  void greet(Abi.Player player) {
    player.write(reserve(Abi.Player.SIZE), 0);
    abi.greet(inThisTick(), scratch);
  }

  boolean sweep(Abi.Point centre, int player) {
    try (Arena arena = Arena.ofConfined()) {
      return abi.sweep(inThisTick(), Abi.Point.pack(arena, List.of(centre)), player) == 1;
    }
  }

  List<Abi.Area> lookUps(List<Abi.Player> players) {
    long areasAt = Abi.Player.SIZE * players.size();
    MemorySegment areas = reserve(areasAt + Abi.Area.SIZE * players.size()).asSlice(areasAt);
    for (int index = 0; index < players.size(); index++) {
      players.get(index).write(scratch, index * Abi.Player.SIZE);
    }
    int count = abi.lookUps(inThisTick(), scratch, players.size(), areas);
    List<Abi.Area> found = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      found.add(Abi.Area.read(areas, index * Abi.Area.SIZE));
    }
    return found;
  }

  void offer(List<Abi.Drop> drops) {
    abi.offer(handle, pack(drops), drops.size());
  }

  /** Null when the pass is over. */
  Abi.Attempt nextAttempt() {
    return abi.nextAttempt(handle, answer) == 1 ? Abi.Attempt.read(answer, 0) : null;
  }

  /** Takes null for a drop that is gone, and returns an {@code Abi.VERDICT_*}. */
  int confirmAttempt(Abi.Drop now) {
    return abi.confirmAttempt(handle, orNull(now));
  }

  /** Returns the outcome of a pull that took only so many items, which its report will tell. */
  int partly(int taken) {
    partTaken = taken;
    return Abi.OUTCOME_PARTLY;
  }

  void reportAttempt(int outcome) {
    if (outcome == Abi.OUTCOME_PARTLY) {
      abi.reportPart(handle, partTaken);
    } else {
      abi.reportAttempt(handle, outcome);
    }
  }

  void giveInventory(int player, int hash) {
    abi.giveInventory(handle, player, hash);
  }

  Task poll() {
    int kind = abi.poll(inThisTick(), answer);
    Abi.Task details = Abi.Task.read(answer, 0);
    boolean hasText =
        (kind >= Abi.TASK_TELL && kind <= Abi.TASK_WARN)
            || kind == Abi.TASK_COMMAND
            || kind == Abi.TASK_SELF_TEST;
    return new Task(kind, details, hasText ? text(details.text()) : "");
  }

  /** Returns false if the reading must stop for this tick. */
  boolean countWork(int work, int count) {
    return abi.countWork(handle, work, count) == 1;
  }

  void giveDrops(List<Abi.Drop> drops) {
    abi.giveDrops(handle, pack(drops), drops.size());
  }

  void givePlayers(List<Abi.Player> players) {
    try (Arena arena = Arena.ofConfined()) {
      abi.givePlayers(handle, Abi.Player.pack(arena, players), players.size());
    }
  }

  void giveBlocks(Cells box) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment origin = Abi.Point.pack(arena, List.of(box.origin()));
      MemorySegment blocks = arena.allocateFrom(ValueLayout.JAVA_BYTE, box.blocks());
      abi.giveBlocks(handle, origin, box.sizeX(), box.sizeY(), box.sizeZ(), blocks);
    }
  }

  void failTask(String cause) {
    try (Arena arena = Arena.ofConfined()) {
      abi.failTask(handle, arena.allocateFrom(cause));
    }
  }

  int confirmMove(Abi.Drop now) {
    return abi.confirmMove(handle, orNull(now));
  }

  void reportMove(int outcome) {
    abi.reportMove(handle, outcome);
  }

  private MemorySegment orNull(Abi.Drop drop) {
    return drop == null ? MemorySegment.NULL : pack(List.of(drop));
  }

  private MemorySegment pack(List<Abi.Drop> drops) {
    MemorySegment memory = reserve(Abi.Drop.SIZE * Math.max(1, drops.size()));
    for (int index = 0; index < drops.size(); index++) {
      drops.get(index).write(memory, index * Abi.Drop.SIZE);
    }
    return memory;
  }

  private MemorySegment reserve(long bytes) {
    if (scratch.byteSize() < bytes) {
      scratch = Arena.ofAuto().allocate(2 * bytes, Long.BYTES);
    }
    return scratch;
  }

  private String text(MemorySegment pointer) {
    String text = Abi.text(pointer);
    // The text lay in memory that is freed once the handle is unreachable.
    Reference.reachabilityFence(handle);
    return text;
  }
}
