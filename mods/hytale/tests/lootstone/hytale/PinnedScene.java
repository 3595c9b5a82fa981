package lootstone.hytale;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The probe's scene, played through the jar's own binding. It prints the hash of the core's
 * answers.
 */
final class PinnedScene {
  private static final int GRAPH_TICK = 20;
  private static final int BLOCKS_TICK = 60;

  private final Arena arena = Arena.global();
  private final List<Abi.Player> players = new ArrayList<>();
  private final List<Abi.Drop> drops = new ArrayList<>();
  private Abi abi;
  private MemorySegment handle;
  private CoreWorld world;
  private long hash;
  private int attempts;
  private int moves;

  /** Takes an empty folder, and the profile. */
  void main(String[] arguments) throws IOException {
    abi = NativeLibrary.load(Path.of(arguments[0], "native"));
    MemorySegment server =
        abi.openProfile(
            arena.allocateFrom(arguments[1]),
            arena.allocateFrom(arguments[0]),
            MemorySegment.NULL,
            0);
    handle = abi.openWorld(server, arena.allocateFrom("main"));
    world = new CoreWorld(abi, handle);
    for (int i = 0; i < 4; i++) {
      players.add(
          new Abi.Player(
              thirds(i * 17 - 25, 0, i), abi.player(server, arena.allocateFrom("player" + i)), 0));
      world.command(players.getLast(), "/magnet on");
    }
    for (int i = 0; i < 64; i++) {
      int kind = abi.kind(server, arena.allocateFrom("kind" + i % 3));
      drops.add(
          new Abi.Drop(
              i + 1,
              thirds(i * 37 % 97 - 48, i % 4, i * 53 % 89 - 44),
              kind,
              1,
              0,
              i % 7,
              0,
              0,
              0,
              0,
              0,
              0,
              0,
              0));
    }
    for (int tick = 0; tick < 100; tick++) {
      world.tick(tick * 50);
      magnetPass();
      if (tick == GRAPH_TICK || tick == BLOCKS_TICK) {
        world.sweep(thirds(1, 0, 2), Abi.NOBODY);
      }
      doTasks(tick);
    }
    abi.close(server);
    System.out.println(HexFormat.of().toHexDigits(hash));
  }

  private void magnetPass() {
    List<Abi.Area> areas = world.lookUps(players);
    word(areas.size());
    if (areas.isEmpty()) {
      return;
    }
    world.offer(drops);
    while (world.nextAttempt() instanceof Abi.Attempt attempt) {
      word(attempt.drop());
      word(attempt.player());
      int outcome = attempts++ % 10;
      if (outcome == Abi.OUTCOME_DONE || outcome == Abi.OUTCOME_GONE) {
        Abi.Drop was = drops.get((int) attempt.drop() - 1);
        drops.set(
            (int) was.id() - 1,
            new Abi.Drop(
                was.id(),
                was.pos(),
                was.kind(),
                1,
                Abi.DROP_NOT_COLLECTABLE,
                was.value(),
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0));
      }
      world.reportAttempt(outcome);
    }
  }

  private void doTasks(int tick) {
    for (CoreWorld.Task task = world.poll(); !task.isLast(); task = world.poll()) {
      switch (task.kind()) {
        case Abi.TASK_FIND_DROPS -> world.giveDrops(drops);
        case Abi.TASK_READ_GROUND -> {
          if (tick < BLOCKS_TICK) {
            giveGraph();
          } else {
            giveBlocks();
          }
        }
        case Abi.TASK_MOVE -> {
          word(task.details().drop());
          point(task.details().ground());
          point(task.details().to());
          world.reportMove(++moves % 7 == 0 ? Abi.OUTCOME_BAD_SPOT : Abi.OUTCOME_DONE);
        }
        default -> {}
      }
    }
  }

  private void giveGraph() {
    List<Abi.Node> nodes = new ArrayList<>();
    List<Abi.Link> links = new ArrayList<>();
    for (int i = 0; i < 144; i++) {
      nodes.add(
          new Abi.Node(
              thirds(i % 12 * 21 - 115 + i % 5, i % 3, i / 12 * 21 - 115 + i % 7),
              i % 13 == 4 ? 1 : 0,
              0));
      for (int j = 0; j < 144; j++) {
        if (Math.abs(i % 12 - j % 12) + Math.abs(i / 12 - j / 12) == 1) {
          links.add(new Abi.Link(i, j, 1, 0, 0, 0));
        }
      }
    }
    abi.giveGraph(
        handle,
        Abi.Node.pack(arena, nodes),
        nodes.size(),
        Abi.Link.pack(arena, links),
        links.size(),
        arena.allocate(ValueLayout.JAVA_INT),
        0);
  }

  private void giveBlocks() {
    byte[] blocks = new byte[48 * 6 * 48];
    for (int cell = 0; cell < blocks.length; cell++) {
      int x = cell % 48;
      int y = cell / 48 % 6;
      int z = cell / 48 / 6;
      int ground = (x * 5 + z * 3) % 17 == 9 ? Abi.BLOCK_HAZARD : Abi.BLOCK_SOLID;
      blocks[cell] = (byte) (y > 1 + (x / 9 + z / 7) % 2 ? Abi.BLOCK_AIR : ground);
    }
    world.giveBlocks(new CoreWorld.Cells(thirds(-72, -6, -72), 48, 6, 48, blocks));
  }

  private void word(long word) {
    hash = (Long.rotateLeft(hash, 5) ^ word) * 0x517cc1b727220a95L;
  }

  private void point(Abi.Point point) {
    for (double part : new double[] {point.x(), point.y(), point.z()}) {
      word(Double.doubleToLongBits(part));
    }
  }

  private static Abi.Point thirds(int x, int y, int z) {
    return new Abi.Point(x / 3.0, y / 3.0, z / 3.0);
  }
}
