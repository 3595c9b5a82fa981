package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.chunk.section.BlockSection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import standin.Entities;
import standin.ItemSystem;

/** A tick's work is bounded. It is counted here, and not timed. */
class SlicesTest extends OnServer {
  /** Lootstone asks a stack for its count once each time it reads the drop. */
  private final AtomicInteger reads = new AtomicInteger();

  @BeforeEach
  void stillTheWorld() {
    world = server.world("still", new World.Rules(1f / 30, World.Rules.NO_WALKING, 0, false));
    chunks = world.getChunkStore();
    // Merging would read the stacks too.
    world.getEntityStore().getStore().runs = system -> !(system instanceof ItemSystem.Merging);
  }

  @Test
  void aCrowdReadsEachDropOnceInAPass() {
    load("{\"intervalMs\": 20, \"startsOn\": true}");
    // Their reaches overlap at the drop, but too little to be searched as one.
    player("a", 4, 4, 4);
    player("b", -4, -4, -4);
    server.addVeto((_, _) -> true);
    countedDrop(0, 0);
    pass(1);
    reads.set(0);
    int before = lookUps();
    world.tick();
    assertTrue(lookUps() - before > 1);
    assertEquals(1, reads.get());
  }

  @Test
  void aCrowdAtAHeapSharesItsLookUpsAndStopsNoOtherMagnet() {
    load("{\"startsOn\": true}");
    IntStream.range(0, 50)
        .forEach(index -> player("p" + index, 0, 0, 0).inventory.container.capacity = 0);
    PlayerRef far = player("far", 300, 0, 0);
    IntStream.range(0, 5000)
        .forEach(index -> drop("stone", 1, index % 80 / 10.0 - 4, index / 1250));
    drop("gem", 1, 304, 0);
    int before = lookUps();
    pass(0.5);
    assertHolds(Map.of("gem", 1), far);
    assertTrue(lookUps() - before <= 2 * 15, lookUps() - before + " look-ups in 15 ticks");
  }

  @Test
  void aSmallBudgetIsSharedEquallyOverASecond() {
    load("{\"startsOn\": true, \"maxPickupsPerTick\": 4}");
    List<PlayerRef> players =
        IntStream.range(0, 3).mapToObj(index -> player("p" + index, 100 * index, 0, 0)).toList();
    IntStream.range(0, 900).forEach(index -> drop("stone", 1, 100 * (index % 3) + 3, 0));
    pass(2);
    var pulls =
        players.stream()
            .mapToInt(player -> Entities.holdings(player).get("stone"))
            .summaryStatistics();
    assertTrue(pulls.getMin() >= 40 && pulls.getMax() - pulls.getMin() <= 8, pulls::toString);
  }

  @Test
  void tenSpammersGetOneBudgetATick() {
    load("{\"gather\": {\"distance\": 60}}");
    List<PlayerRef> callers =
        IntStream.range(0, 10).mapToObj(index -> player("p" + index, index, 0, 0)).toList();
    callers.forEach(caller -> caller.isAdmin = true);
    IntStream.range(0, 3000).forEach(index -> countedDrop(index % 50, index / 50));
    int allBlocks = 0;
    for (int tick = 0; callers.getFirst().chat.stream().noneMatch(SlicesTest::isSummary); tick++) {
      assertTrue(tick < 600, "the first sweep never ended");
      reads.set(0);
      BlockSection.READS.set(0);
      callers.forEach(caller -> server.say(caller, "/gather"));
      if (tick > 0) {
        world.tick();
      }
      assertTrue(reads.get() <= 700, reads + " drops");
      assertTrue(BlockSection.READS.get() <= 67_000, BlockSection.READS + " blocks");
      allBlocks += BlockSection.READS.get();
    }
    assertTrue(allBlocks > 3 * 67_000, allBlocks + " blocks need no slices");
  }

  @Test
  void dropsAndGroundMayGoBetweenTwoSlices() {
    load("{\"gather\": {\"distance\": 60, \"pileRest\": false}}");
    PlayerRef caller = player("a", 0, 0, 0);
    caller.isAdmin = true;
    IntStream.range(0, 2000).forEach(index -> countedDrop(index % 50, index / 50));
    server.say(caller, "/gather");
    world.run(() -> world.disk.unload(world));
    BlockSection.READS.set(0);
    passUntil(() -> BlockSection.READS.get() > 0);
    chunks.isLoaded = _ -> false;
    passUntil(() -> !caller.chat.isEmpty());
    assertContains("Gathered 0 drops", caller.chat.getFirst());
  }

  @Test
  void aDefaultSweepOfSixtyDropsEndsWithinASecond() {
    server.load();
    PlayerRef caller = player("a", 0, 0, 0);
    caller.isAdmin = true;
    IntStream.range(0, 60).forEach(index -> drop("stone", 1, 40, index));
    server.say(caller, "/gather");
    pass(1);
    assertEquals(List.of("a's /gather: Gathered 60 drops."), caller.chat);
  }

  private static boolean isSummary(String line) {
    return line.contains("Gathered");
  }

  private int lookUps() {
    return world.call(() -> ItemSystem.index(world.getEntityStore().getStore()).lookUps);
  }

  private void countedDrop(double x, double z) {
    ItemStack stack =
        new ItemStack(new Item("stone", 64, 0, Map.of()), 1, null) {
          @Override
          public int getQuantity() {
            reads.incrementAndGet();
            return super.getQuantity();
          }
        };
    spawn(world.call(() -> Entities.item(world, stack, new Vector3d(x, 0, z), 0)));
  }
}
