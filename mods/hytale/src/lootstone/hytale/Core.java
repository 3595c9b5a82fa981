package lootstone.hytale;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/** The core's state for the whole server. Every world's thread uses it. */
final class Core {
  private static final int UNKNOWN_KIND = 0;
  private static final int ERROR_BYTES = 512;

  final Abi abi;
  final Log log;
  final ItemList items = new ItemList(this);

  /** Counts commands and lost features, so that each world can tell when to read its settings. */
  final AtomicInteger changes = new AtomicInteger();

  private final MemorySegment handle;
  private final Map<UUID, Account> accounts = new ConcurrentHashMap<>();
  private final Map<String, Integer> kinds = new ConcurrentHashMap<>();
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();
  private volatile boolean closed;

  /** It is replaced and never changed, since each pass reads it many times. */
  private volatile EnumSet<Feature> off = EnumSet.noneOf(Feature.class);

  Core(Abi abi, Log log, Path folder) throws IOException {
    this.abi = abi;
    this.log = log;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment profile = arena.allocateFrom(OwnJar.text("lootstone/profile.json"));
      MemorySegment error = arena.allocate(ERROR_BYTES);
      handle = abi.openProfile(profile, arena.allocateFrom(folder.toString()), error, ERROR_BYTES);
      if (handle.address() == 0) {
        throw new IOException("the core could not start in " + folder + ": " + error.getString(0));
      }
    }
    log.operators = this::noteTrouble;
  }

  /**
   * The way in for everything that the game calls. Returns false if the work threw, or came too
   * late.
   */
  boolean run(String what, Runnable work) {
    if (closed || !inUse.readLock().tryLock()) {
      return false;
    }
    try {
      return !closed && log.guard(what, work);
    } finally {
      inUse.readLock().unlock();
    }
  }

  /** Waits for the work under way on other threads, and for the last save. */
  void close() {
    closed = true;
    inUse.writeLock().lock();
    if (abi.close(handle) == 0) {
      log.warn("The players' latest choices could not be saved to players.json.");
    }
  }

  Account account(UUID id) {
    return accounts.computeIfAbsent(
        id, _ -> new Account(this, withText(id.toString(), text -> abi.player(handle, text))));
  }

  int player(UUID id) {
    return account(id).number;
  }

  /** A text that the core refuses costs only that fact. */
  void describePlayer(int player, int fact, String value) {
    log.guard(
        "describe a player",
        () -> withText(value, text -> abi.describePlayer(handle, player, fact, text)));
  }

  void describeItem(String kind, int fact, String value, String language) {
    try (Arena arena = Arena.ofConfined()) {
      abi.describeItem(
          handle,
          arena.allocateFrom(kind),
          fact,
          arena.allocateFrom(value),
          arena.allocateFrom(language));
    }
  }

  int kind(String name) {
    return kinds.computeIfAbsent(name, this::newKind);
  }

  private int newKind(String name) {
    try {
      return withText(name, text -> abi.kind(handle, text));
    } catch (IllegalStateException pastALimit) {
      return UNKNOWN_KIND;
    }
  }

  boolean has(Feature feature) {
    return !off.contains(feature);
  }

  /** It stays off until the plugin is loaded again. The core logs its own, when next polled. */
  synchronized void turnOff(Feature feature, String cause) {
    EnumSet<Feature> more = off.clone();
    if (!more.add(feature)) {
      return;
    }
    off = more;
    if (feature.number == null) {
      log.warn("Every command and chat line is off: " + cause + ".");
    } else {
      distrust(feature, cause);
    }
  }

  /** The core stops all that relies on the feature, while the mod's code for it runs on. */
  void distrust(Feature feature, String cause) {
    withText(cause, text -> abi.featureOff(handle, feature.number, text));
    changes.incrementAndGet();
  }

  /** Operators see it in their status from now on. */
  void noteTrouble(String line) {
    run("tell operators of a fault", () -> withText(line, text -> abi.noteTrouble(handle, text)));
  }

  /** The {@code Abi.MARK_*} bits that a drop takes over from one that it has absorbed. */
  int inheritedMarks(Abi.Drop survivor, Abi.Drop absorbed) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment both = Abi.Drop.pack(arena, List.of(survivor, absorbed));
      return abi.inheritedMarks(both, both.asSlice(Abi.Drop.SIZE));
    }
  }

  int needs(int player) {
    return abi.needs(handle, player);
  }

  /** The garbage collector closes it, since no event comes after a world's last tick. */
  @SuppressWarnings("restricted")
  CoreWorld openWorld(String name) {
    MemorySegment world = withText(name, text -> abi.openWorld(handle, text));
    return new CoreWorld(abi, world.reinterpret(Arena.ofAuto(), abi::closeWorld));
  }

  private static <T> T withText(String text, Function<MemorySegment, T> call) {
    try (Arena arena = Arena.ofConfined()) {
      return call.apply(arena.allocateFrom(text));
    }
  }
}
