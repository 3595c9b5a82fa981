package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.entity.Dirty;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lootstone.hytale.SelfTestReport.Run;

/**
 * The self-test's pulls and its move, done by the code that does real ones. Two stacks are first
 * left for the game to save, so that a restart shows whether it saved their change too.
 */
@Extra("selftest")
final class Trial {
  private static final int COUNT = 5;
  private static final int ROOM = 2;
  private static final int SECTION = 32;
  private static final int MOST_HEIGHT = 16;
  private static final double SAVE_SECONDS = 20;
  private static final double SETTLE_SECONDS = 2;

  boolean isOver;

  private final Worlds worlds;
  private final Ref<EntityStore> body;
  private final SelfTestReport report;
  private final Run run;
  private final TestItems pulled;
  private final TestItems moved;

  /** Holds what {@link #state} was at the end of the last test. */
  private final Path expected;

  private Ref<EntityStore> toPull;
  private Ref<EntityStore> toMove;
  private Map<String, Object> freshFlags;
  private Abi.Point spot;
  private double seconds;
  private boolean hasActed;

  Trial(Worlds worlds, Ref<EntityStore> body, SelfTestReport report, Run run) {
    this.worlds = worlds;
    this.body = body;
    this.report = report;
    this.run = run;
    pulled = new TestItems(body, "pulled");
    moved = new TestItems(body, "moved");
    expected = report.folder.resolve("selftest-expected.txt");
  }

  void layOut() throws IOException, ReflectiveOperationException {
    removeAll();
    report.hasLaidItems = true;
    toPull = pulled.lay(COUNT, Points.of(body));
    toMove = moved.lay(COUNT, Points.of(body));
    freshFlags = flags(toMove);
  }

  void step(double passed) throws IOException, ReflectiveOperationException {
    seconds += passed;
    if (hasActed) {
      if (seconds >= SETTLE_SECONDS) {
        conclude();
      }
    } else if (!body.isValid() || !toPull.isValid() || !toMove.isValid()) {
      run.check("items", false, "the caller or a test item has gone");
      removeAll();
      isOver = true;
    } else if (seconds >= SAVE_SECONDS || (isSaved(toPull) && isSaved(toMove))) {
      run.note("Waited " + seconds + " s for the game to save the test items.");
      run.part("pulls", this::pull);
      run.part("move", this::move);
      hasActed = true;
      seconds = 0;
    }
  }

  void verify() throws IOException {
    if (report.hasLaidItems || !Files.exists(expected)) {
      run.skip("restart", "run /magnet selftest, restart the server, and then verify");
    } else if (pulled.lying().isEmpty() && moved.lying().isEmpty()) {
      run.check("restart", false, "no test item is loaded. Stand where you ran the test");
    } else {
      String before = Files.readString(expected);
      run.check("restart", state().equals(before), state() + "; before it: " + before);
      removeAll();
    }
  }

  void removeAll() throws IOException {
    pulled.removeLying();
    moved.removeLying();
    Files.deleteIfExists(expected);
  }

  /** It all happens at once, so the game never saves an inventory with test items. */
  private void pull() throws ReflectiveOperationException {
    List<ItemStack> before = pulled.holdings();
    Ref<EntityStore> whole = pulled.lay(COUNT, Points.of(body));
    try {
      pulled.fillInventory();
      if (pulled.countHeld() < COUNT + ROOM) {
        run.skip("pulls", "the inventory needs a free slot");
      } else {
        pulled.removeHeld(COUNT + ROOM);
        pull("whole pull", whole, Abi.OUTCOME_DONE, COUNT);
        Map<String, Object> flags = flags(toPull);
        pull("partial pull", toPull, Abi.OUTCOME_PARTLY, ROOM);
        checkMark("mark after a pull", toPull, flags);
        pull("refused pull", toPull, Abi.OUTCOME_NO_ROOM, 0);
      }
    } finally {
      pulled.removeHeld(pulled.countHeld());
      if (whole.isValid()) {
        TestItems.remove(whole);
      }
    }
    boolean isSame = pulled.holdings().equals(before);
    run.check("inventory", isSame, isSame ? "as it was" : "changed");
  }

  private void pull(String name, Ref<EntityStore> drop, int due, int count) {
    if (Drops.stackOf(drop) == null) {
      run.check(name, false, "its stack has gone");
      return;
    }
    int held = pulled.countHeld();
    int lying = pulled.countLying();
    Core core = worlds.core;
    int outcome = new Pickup(core, body.getStore(), null, core.openWorld("")).give(drop, body);
    int gained = pulled.countHeld() - held;
    int taken = lying - pulled.countLying();
    run.check(
        name,
        outcome == due && gained == count && taken == count && drop.isValid() == (count < COUNT),
        "%d due, %d gained, %d taken, outcome %d".formatted(count, gained, taken, outcome));
  }

  private void move() throws ReflectiveOperationException {
    spot = groundInAnotherSection(Points.cell(Points.of(toMove)));
    if (spot == null) {
      run.skip("move", "no free ground was found in another section. Try it in the open");
    } else {
      Map<String, Object> flags = flags(toMove);
      Moves.put(worlds.core.log, toMove, spot);
      checkMark("mark after a move", toMove, flags);
    }
  }

  private Abi.Point groundInAnotherSection(int[] from) {
    Ground ground =
        new Ground(worlds.core, body.getStore().getExternalData().getWorld(), worlds.rules);
    for (int far = 1; far <= SECTION; far++) {
      for (int[] way : new int[][] {{far, 0}, {-far, 0}, {0, far}, {0, -far}}) {
        int x = from[0] + way[0];
        int z = from[2] + way[1];
        boolean isAcross = !section(x, z).equals(section(from[0], from[2]));
        for (int y = from[1] + MOST_HEIGHT; isAcross && y >= from[1] - MOST_HEIGHT; y--) {
          Abi.Point foot = new Abi.Point(x + 0.5, y + 0.5, z + 0.5);
          if (ground.classify(x, y - 1, z) == Abi.BLOCK_SOLID && ground.canLand(foot, foot)) {
            return foot;
          }
        }
      }
    }
    return null;
  }

  private void conclude() throws IOException {
    if (spot != null) {
      boolean isThere = toMove.isValid() && Points.distance(Points.of(toMove), spot) < 2;
      run.check(
          "move",
          isThere && moved.countLying() == COUNT,
          moved.countLying()
              + " of "
              + COUNT
              + " lie, "
              + (isThere ? "at" : "not at")
              + " their spot");
    }
    Files.writeString(expected, state());
    run.note("Now restart the server, come back here, and type /magnet selftest verify.");
    isOver = true;
  }

  private String state() {
    return "%d pulled, %d moved, in section %s"
        .formatted(
            pulled.countLying(),
            moved.countLying(),
            moved.lying().stream()
                .map(drop -> Points.cell(Points.of(drop)))
                .map(at -> section(at[0], at[2]))
                .toList());
  }

  private static String section(int x, int z) {
    return Math.floorDiv(x, SECTION) + " " + Math.floorDiv(z, SECTION);
  }

  private void checkMark(String name, Ref<EntityStore> drop, Map<String, Object> before)
      throws ReflectiveOperationException {
    Map<String, Object> after = flags(drop);
    if (after.equals(before) && before.containsValue(true)) {
      run.skip(name, "the game had not cleared it: " + before);
    } else {
      run.check(name, !after.equals(before), before + ", then " + after);
    }
  }

  private boolean isSaved(Ref<EntityStore> drop) throws ReflectiveOperationException {
    return !flags(drop).equals(freshFlags) && !flags(drop).containsValue(true);
  }

  /** No getter of the mark for saving is known, so this reads all of its flags. */
  private static Map<String, Object> flags(Ref<EntityStore> drop)
      throws ReflectiveOperationException {
    Map<String, Object> flags = new TreeMap<>();
    if (drop.isValid()
        && drop.getStore().getComponent(drop, Dirty.getComponentType()) instanceof Dirty dirty) {
      for (Field field : Dirty.class.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.getType().isPrimitive()) {
          field.setAccessible(true);
          flags.put(field.getName(), field.get(dirty));
        }
      }
    }
    return flags;
  }
}
