package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.hypixel.hytale.component.NonTicking;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.math.util.ChunkUtil;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.asset.type.fluid.Fluid;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.asset.type.item.config.ItemQuality;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.item.PreventItemMerging;
import com.hypixel.hytale.server.core.modules.physics.component.Velocity;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import com.hypixel.hytale.server.core.util.FillerBlockUtil;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;
import standin.ItemSystem;

class GatherTest extends OnServer {
  record Move(List<Double> to) {}

  record Plan(List<Move> moves) {}

  private static final int DROPS = 40;
  private PlayerRef owner;
  private List<Ref<EntityStore>> drops;

  @BeforeEach
  void scatterDrops() {
    server.load();
    owner = player("owner", 0.5, 0, 0.5);
    owner.isAdmin = true;
    drops =
        IntStream.range(0, DROPS)
            .mapToObj(index -> drop("stone", 1, 40 + index % 5 * 3, index / 5 * 3))
            .toList();
  }

  @Test
  void theSameEntitiesLandInARingAndDoNotMerge() {
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    for (Vector3d at : landed()) {
      assertEquals(9, at.distance(new Vector3d(0.5, 0, 0.5)), 4);
    }
    assertTrue(
        world.call(
            () ->
                drops.stream()
                    .allMatch(
                        drop ->
                            drop.getStore()
                                .getComponent(drop, Velocity.getComponentType())
                                .isZero)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lava",
        "fire",
        "cactus",
        "portal",
        "void",
        "unknown block",
        "unknown shape",
        "fence",
        "unloaded",
        "not ticking"
      })
  void noDropLandsOnOrBeyondBadGround(String danger) {
    // It lies across the ring, and parts the world in two.
    world.run(() -> IntStream.rangeClosed(-100, 100).forEach(z -> spoil(danger, -3, z)));
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    for (Vector3d at : landed()) {
      assertTrue(at.x > -2 && at.y == 0, () -> at.x + ", " + at.y);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SLAB, 0, 0, -0.5",
    "TRAPDOOR, 0, 0, 0",
    "TRAPDOOR, 1, 0,",
    "FENCE, 0, 0,",
    "LEDGE, 0, 0, 0",
    "LEDGE, 0, 1,"
  })
  void onlyAShapeThatHoldsADropIsAFloor(BlockType type, int rotation, int offset, Double rest) {
    // Every other row of the floor is of this block, with a pit below.
    fill(-2, BlockType.AIR);
    int filler = FillerBlockUtil.pack(offset, 0, 0);
    world.run(
        () -> {
          for (int x = -29; x <= 29; x += 2) {
            for (int z = -30; z <= 30; z++) {
              if (z != 0) {
                chunks.setBlock(x, -1, z, type, rotation, filler);
              }
            }
          }
        });
    assertContains("Gathered", reply(owner, "/gather"));
    Set<Double> heightsOnIt =
        landed().stream()
            .filter(at -> at.x < 30 && Math.floor(at.x) % 2 != 0 && Math.floor(at.z) != 0)
            .map(at -> at.y)
            .collect(Collectors.toSet());
    assertEquals(rest == null ? Set.of() : Set.of(rest), heightsOnIt);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, -2, -3})
  void noDropLandsNearAMachine(int y) {
    world.run(
        () ->
            IntStream.rangeClosed(-20, 20)
                .forEach(z -> chunks.setBlock(6, y, z, BlockType.SORTER)));
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    landed().forEach(at -> assertTrue(at.x < 4 || at.x >= 9, () -> "at x = " + at.x));
  }

  @ParameterizedTest
  @CsvSource({"LAVA_SOURCE, 1, true", "LAVA, 8, true", "LAVA, 1, false", "WATER_SOURCE, 1, false"})
  void noDropLandsWhereAHarmfulFluidCanStillFlow(Fluid fluid, int level, boolean spills) {
    // It has yet to fall, and to spread.
    world.run(() -> chunks.pour(8, 2, 0, fluid, level));
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    assertEquals(
        spills, landed().stream().allMatch(at -> Math.abs(at.x - 8.5) + Math.abs(at.z - 0.5) > 7));
  }

  @Test
  void aSweepFillsItsCallersInventoryWithTheBestAndLaysOutTheRest() {
    owner.inventory.container.capacity = 2;
    Item gem = new Item("gem", 1, ItemQuality.indexOf(500), Map.of());
    for (int z : new int[] {20, 30}) {
      Vector3d at = new Vector3d(-50, 0, z);
      world.run(
          () -> Entities.spawn(world, Entities.item(world, new ItemStack(gem, 1, null), at, 0)));
    }
    server.say(owner, "/magnet on");
    String summary = reply(owner, "/gather");
    assertHolds(Map.of("gem", 2), owner);
    assertTrue(summary.matches("(?s)(?=.*\\b2\\b).*\\b40\\b.*"), summary);
    landed().forEach(at -> assertTrue(at.x < 30));
  }

  @ParameterizedTest
  @CsvSource({"walking, 2", "spectating, 0", "dead, 0"})
  void aSweepLeavesWhatLiesBesideALivingPlayer(String state, long left) {
    // Two drops are within 6 of them, and none is within their own pickup's reach.
    PlayerRef other = player("other", 35, 0, 4.5);
    world.run(() -> Entities.setState(other, state));
    reply(owner, "/gather");
    assertEquals(left, landed().stream().filter(at -> at.x > 30).count());
  }

  @Test
  void aPluginsProtectionIsAskedAboutTheSpotToo() {
    server.addProtection((_, drop) -> ItemSystem.position(drop).x < 0);
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    landed().forEach(at -> assertTrue(at.x >= 0 && at.x < 30, () -> "at x = " + at.x));
  }

  @Test
  void aDropThatIsMarkedBetweenPlanAndActStays() {
    server.addVeto(
        (_, drop) -> drop == drops.getFirst() && server.api("markNoMagnet", drop).equals(false));
    assertContains("Gathered 39 drops. 1 stayed: marked no-magnet", reply(owner, "/gather"));
    assertEquals(40, landed().getFirst().x);
  }

  @Test
  void oneDropThatCannotBeReadCostsOnlyItself() {
    Item broken = new Item("broken", 1, 0, null);
    Ref<EntityStore> bad =
        spawn(
            world.call(
                () ->
                    Entities.item(
                        world, new ItemStack(broken, 1, null), new Vector3d(-40, 0, 0), 9)));
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    assertEquals(-40, position(bad).x);
    assertOneFault("read a drop");
  }

  @Test
  void cappedSweepsMakeProgress() {
    configure("{\"gather\": {\"maxDrops\": 25}}");
    server.say(owner, "/magnet reload");
    assertContains("Gathered 25 drops. 15 stayed", reply(owner, "/gather"));
    pass(1);
    assertEquals("owner's /gather: Gathered 15 drops.", reply(owner, "/gather"));
    landed().forEach(at -> assertTrue(at.x < 30));
  }

  @Test
  void aMovedDropHasAMinuteLeftAndLosesNoTime() {
    pass(115);
    Ref<EntityStore> fresh = drop("gem", 1, -40, 0);
    assertEquals("owner's /gather: Gathered 41 drops.", reply(owner, "/gather"));
    pass(59);
    assertEquals(Map.of("stone", DROPS, "gem", 1), onGround());
    pass(59);
    assertEquals(Map.of("gem", 1), onGround());
    assertTrue(fresh.isValid());
  }

  @Test
  void aMovedDropIsSavedWhereItLands() {
    world.run(() -> world.disk.save(world));
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    restart();
    drops = world.call(() -> Entities.items(world, false));
    assertEquals(DROPS, landed().stream().filter(at -> at.x < 30).count());
  }

  @Test
  void inACaveNoDropLandsOnTheRoof() {
    configure("{\"gather\": {\"heightOffset\": 4}}");
    server.say(owner, "/magnet reload");
    fill(2, BlockType.ROCK);
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    landed().forEach(at -> assertEquals(0, at.y));
  }

  @Test
  void dropsLandOnStepsButNotOnACliff() {
    // Stairs rise to the east, and a cliff two blocks high stands to the north.
    world.run(
        () -> {
          for (int x = -30; x <= 30; x++) {
            for (int z = -30; z <= 30; z++) {
              for (int y = 0; y < height(x, z); y++) {
                chunks.setBlock(x, y, z, BlockType.ROCK);
              }
            }
          }
        });
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    List<Vector3d> landed = landed();
    assertTrue(landed.stream().anyMatch(at -> at.y >= 2));
    for (Vector3d at : landed) {
      assertTrue(at.z >= -3, () -> "on the cliff at " + at.x + ", " + at.z);
      assertEquals(height((int) Math.floor(at.x), (int) Math.floor(at.z)), at.y);
    }
  }

  private static int height(int x, int z) {
    return Math.clamp(x / 3, 0, 3) + (z < -3 ? 2 : 0);
  }

  @Test
  void noDropIsMovedToWhereTheEngineWouldDeleteIt() {
    IntStream.rangeClosed(-40, -37).forEach(y -> fill(y, BlockType.AIR));
    world.run(() -> ItemSystem.position(owner.body).y = -40);
    assertFalse(reply(owner, "/gather").contains("Gathered 40"));
    landed().forEach(at -> assertTrue(at.x >= 40));
  }

  @Test
  void theWorldsFloorComesFromTheGame() {
    int usual = ChunkUtil.MIN_ENTITY_Y;
    ChunkUtil.MIN_ENTITY_Y = -64;
    try {
      server.load();
      IntStream.rangeClosed(-40, -37).forEach(y -> fill(y, BlockType.AIR));
      world.run(() -> ItemSystem.position(owner.body).y = -40);
      assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
      landed().forEach(at -> assertEquals(-40, at.y));
    } finally {
      ChunkUtil.MIN_ENTITY_Y = usual;
    }
  }

  @Test
  void groundThatGoesBadBetweenPlanAndActIsNotUsed() {
    server.addVeto(
        (_, _) -> {
          IntStream.rangeClosed(-20, 20).forEach(z -> spoil("lava", 6, z));
          return false;
        });
    assertEquals("owner's /gather: Gathered 40 drops.", reply(owner, "/gather"));
    landed().forEach(at -> assertNotEquals(6, Math.floor(at.x)));
  }

  @Test
  void aCappedSweepTakesTheBestQualityEvenIfTheIndexOmitsIt() {
    configure("{\"gather\": {\"maxDrops\": 1}}");
    server.say(owner, "/magnet reload");
    ItemStack sword =
        new ItemStack(new Item("sword", 1, ItemQuality.indexOf(500), Map.of()), 1, null);
    ItemStack stick =
        new ItemStack(new Item("stick", 1, ItemQuality.indexOf(499), Map.of()), 1, null);
    Ref<EntityStore> best =
        spawn(
            world.call(
                () ->
                    Entities.item(world, sword, new Vector3d(30, 0, 0), 0)
                        .with(PreventItemMerging.getComponentType(), new PreventItemMerging())));
    spawn(world.call(() -> Entities.item(world, stick, new Vector3d(-50, 0, 0), 0)));
    assertContains("Gathered 1 drop. 41 stayed", reply(owner, "/gather"));
    assertEquals(6, position(best).distance(position(owner.body)), 1);
  }

  @Test
  void anotherPluginSweepsFromAnyThread() {
    Vector3d boss = new Vector3d(20.5, 0, 30.5);
    server.addVeto((who, drop) -> who == null && drop == drops.getFirst());
    assertEquals(true, server.api("sweep", world, boss, null));
    List<Vector3d> landed = landed();
    assertEquals(List.of("Gathered 39 drops. 1 stayed: vetoed by another mod."), owner.chat);
    landed.subList(1, DROPS).forEach(at -> assertEquals(9, at.distance(boss), 4));
    server.unload();
    assertEquals(false, server.api("sweep", world, boss, null));
  }

  @Test
  void anExportedSweepReplaysWithTheSameSpotsAndAPicture() throws Exception {
    configure("{\"gather\": {\"exportStages\": true}}");
    server.say(owner, "/magnet reload");
    world.run(() -> IntStream.rangeClosed(-4, 9).forEach(z -> spoil("lava", 5, z)));
    // The spots are read before the drops can fall.
    world.getEntityStore().getStore().runs = system -> !(system instanceof ItemSystem);
    reply(owner, "/gather");
    Set<List<Double>> spots =
        drops.stream()
            .map(this::position)
            .map(at -> List.of(at.x, at.y, at.z))
            .collect(Collectors.toSet());
    passUntil(() -> server.logger.lines.toString().contains("Replay it with: "));

    String log = String.join("\n", server.logger.lines);
    String arguments = log.split("Replay it with: lootstone ")[1].split("\n")[0];
    Process replay =
        new ProcessBuilder("sh", "-c", "\"$LOOTSTONE\" " + arguments + " --json")
            .redirectErrorStream(true)
            .start();
    String output = new String(replay.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, replay.waitFor(), output);
    assertEquals(
        spots,
        new Gson()
            .fromJson(output, Plan.class).moves().stream()
                .map(Move::to)
                .collect(Collectors.toSet()));
    assertContains("<svg", Files.readString(server.dataFolder.resolve("exports/sweep-1.svg")));
  }

  /** Where the drops lie once they have fallen. Each must still be there. */
  private List<Vector3d> landed() {
    pass(3);
    assertTrue(drops.stream().allMatch(Ref::isValid));
    return drops.stream().map(this::position).toList();
  }

  private void fill(int y, BlockType type) {
    world.run(
        () ->
            IntStream.range(0, 61 * 61)
                .forEach(cell -> chunks.setBlock(cell % 61 - 30, y, cell / 61 - 30, type)));
  }

  private void spoil(String danger, int x, int z) {
    switch (danger) {
      case "lava" -> chunks.pour(x, 0, z, Fluid.LAVA, 1);
      case "fire" -> chunks.setBlock(x, 0, z, BlockType.FIRE);
      case "cactus" -> chunks.setBlock(x, -1, z, BlockType.CACTUS);
      case "portal" -> chunks.setBlock(x, 0, z, BlockType.PORTAL);
      case "void" -> IntStream.range(-64, 0).forEach(y -> chunks.setBlock(x, y, z, BlockType.AIR));
      case "unknown block" -> chunks.setBlock(x, -1, z, BlockType.REMOVED);
      case "unknown shape" -> chunks.setBlock(x, -1, z, BlockType.SHAPELESS);
      case "fence" -> chunks.setBlock(x, 0, z, BlockType.FENCE);
      case "unloaded" -> chunks.isLoaded = section -> section.getFirst() >= 0;
      default ->
          chunks
              .getStore()
              .putComponent(
                  chunks.getChunkSectionReferenceAtBlock(x, -1, z),
                  ChunkStore.REGISTRY.getNonTickingComponentType(),
                  new NonTicking<>());
    }
  }
}
