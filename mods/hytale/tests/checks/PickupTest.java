package checks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.ComponentRegistryProxy;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.query.Query;
import com.hypixel.hytale.component.spatial.SpatialResource;
import com.hypixel.hytale.component.system.RefSystem;
import com.hypixel.hytale.protocol.InteractionType;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.entity.UUIDComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;
import standin.ItemSystem;
import standin.PluginLoader;

class PickupTest extends OnServer {
  @Test
  void aPullShowsTheNoticeAndAFlyingCopyThatIsNeverTaken() {
    load("{\"intervalMs\": 20}");
    PlayerRef player = magnet("a", 0, 0);
    ItemComponent item =
        world.call(
            () ->
                Entities.itemOf(
                    Entities.spawn(
                        world,
                        Entities.item(
                            world, Entities.stack("stone", 10), new Vector3d(4, 0, 0), 0))));
    pass(0.1);
    Ref<EntityStore> copy = world.call(() -> Entities.items(world, true)).getFirst();
    assertTrue(world.call(() -> ItemSystem.index(copy.getStore()).positions.containsKey(copy)));
    pass(1);
    assertHolds(Map.of("stone", 10), player);
    assertEquals(List.of("10 stone"), player.notices);
    assertTrue(item.isRemovedByPlayerPickup());
    assertEquals(Map.of(), onGround());
  }

  @Test
  void twoMagnetsGetOneDropOnce() {
    load("{\"intervalMs\": 20}");
    PlayerRef far = magnet("far", -4, 0);
    PlayerRef near = magnet("near", 3, 0);
    // A second kind of player makes the store lend its buffer twice.
    PlayerRef ghost = player("ghost", 90, 0, 0);
    world.run(() -> Entities.setState(ghost, "spectating"));
    drop("stone", 10, 0, 0);
    pass(1);
    assertHolds(Map.of("stone", 10), near);
    assertHolds(Map.of(), far);
  }

  @Test
  void theEnginesPickupComesFirst() {
    load("{\"intervalMs\": 20}");
    PlayerRef magnet = magnet("magnet", 4, 0);
    PlayerRef walker = player("walker", 1, 0, 0);
    pass(0.5);
    drop("stone", 10, 0, 0);
    pass(1);
    assertHolds(Map.of("stone", 10), walker);
    assertHolds(Map.of(), magnet);
  }

  @Test
  void aStackThatPartlyFitsKeepsItsRestAndLivesAfresh() {
    server.load();
    PlayerRef player = player("a", 0, 0, 0);
    player.inventory.container.capacity = 1;
    ItemStack worn = new ItemStack(Entities.stack("stone", 1).getItem(), 10, "worn");
    player.inventory.container.addItemStack(worn.withQuantity(60));
    Ref<EntityStore> drop =
        spawn(world.call(() -> Entities.item(world, worn, new Vector3d(4, 0, 0), 0)));
    pass(100);
    server.say(player, "/magnet");
    pass(100);
    assertEquals(Map.of("stone", 6), onGround());
    assertEquals("worn", world.call(() -> Entities.itemOf(drop).getItemStack().metadata));
    assertEquals(List.of("4 stone"), player.notices);
  }

  @Test
  void theGamesRefusalIsNotProvokedAgainUntilSomethingChanges() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    var container = player.inventory.container;
    container.capacity = 1;
    container.stacks.add(Entities.stack("soil", 64));
    drop("stone", 1, 4, 0);
    pass(20);
    assertEquals(1, container.offers);

    container.stacks.set(0, new ItemStack(container.stacks.getFirst().getItem(), 64, "worn"));
    pass(2);
    assertEquals(1, container.offers, "wear is no change");
    container.stacks.set(0, Entities.stack("soil", 63));
    pass(2);
    assertEquals(2, container.offers);

    container.stacks.clear();
    pass(1);
    assertHolds(Map.of("stone", 1), player);
  }

  @Test
  void theRestOfAStackGetsTheForcedMarkToo() {
    server.patch = PluginLoader.NO_PLAIN_MARK;
    server.load();
    magnet("a", 0, 0).inventory.container.capacity = 1;
    drop("stone", 40, 4, 0);
    drop("stone", 40, -4, 0);
    world.run(() -> world.disk.save(world));
    pass(0.3);
    reloadDrops();
    assertEquals(Map.of("stone", 16), onGround());
  }

  @Test
  void thePickupDelayAndPickupInteractionsHold() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    Item orb = new Item("orb", 1, Integer.MAX_VALUE, Map.of(InteractionType.Pickup, "Heal"));
    spawn(
        world.call(
            () -> Entities.item(world, new ItemStack(orb, 1, null), new Vector3d(4, 0, 0), 0)));
    spawn(
        world.call(
            () -> Entities.item(world, Entities.stack("stone", 1), new Vector3d(4, 0, 3), 1.5f)));
    pass(1.4);
    assertHolds(Map.of(), player);
    pass(0.4);
    assertHolds(Map.of("stone", 1), player);
    assertEquals(Map.of("orb", 1), onGround());
  }

  @Test
  void aPlayerWhoDisconnectsBetweenPlanAndActGetsNothing() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    drop("stone", 1, 4, 0);
    drop("wood", 1, -4, 0);
    server.addVeto(
        (who, _) -> {
          Entities.leave(who);
          return false;
        });
    pass(1);
    assertNull(player.body);
    assertHolds(Map.of(), player);
    assertEquals(Map.of("stone", 1, "wood", 1), onGround());
  }

  @Test
  void dropsThatMergeBetweenPlanAndActArriveOnce() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    drop("stone", 3, 4.5, 0);
    Ref<EntityStore> absorbed = drop("stone", 4, 3.5, 0);
    server.addVeto(
        (_, drop) -> {
          new ItemSystem.Merging().tick(2, 0, drop.getStore());
          return false;
        });
    pass(1);
    assertFalse(absorbed.isValid());
    assertEquals(List.of("7 stone"), player.notices);
    assertHolds(Map.of("stone", 7), player);
  }

  @Test
  void anErrorInAVetoKeepsThatDropAndIsLoggedOnce() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    Ref<EntityStore> cursed = drop("stone", 1, 3, 0);
    drop("wood", 1, -4, 0);
    server.addVeto(
        (_, drop) -> {
          if (drop == cursed) {
            throw new StackOverflowError("cursed");
          }
          return false;
        });
    pass(5);
    assertHolds(Map.of("wood", 1), player);
    assertEquals(Map.of("stone", 1), onGround());
    assertOneFault("cursed");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100})
  void aListenerThatThrowsAfterTheGrantDoublesNothing(int count) {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    player.inventory.container.capacity = 1;
    player.inventory.container.onChange =
        () -> {
          throw new NoSuchMethodError("listener");
        };
    drop("stone", count, 4, 0);
    pass(5);
    assertHolds(Map.of("stone", Math.min(count, 64)), player);
    assertEquals(Math.max(0, count - 64), onGround().getOrDefault("stone", 0));
    assertOneFault("listener");
  }

  @Test
  void aPluginThatStopsTheRemovalDoublesNothing() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    ComponentRegistryProxy<EntityStore> otherPlugin =
        new ComponentRegistryProxy<>(EntityStore.REGISTRY);
    otherPlugin.registerSystem(
        new RefSystem<>() {
          @Override
          public Query<EntityStore> getQuery() {
            return UUIDComponent.getComponentType();
          }

          @Override
          public void onEntityAdded(
              Ref<EntityStore> ref,
              AddReason reason,
              Store<EntityStore> store,
              CommandBuffer<EntityStore> buffer) {}

          @Override
          public void onEntityRemove(
              Ref<EntityStore> ref,
              RemoveReason reason,
              Store<EntityStore> store,
              CommandBuffer<EntityStore> buffer) {
            throw new IllegalStateException("quest");
          }
        });
    try {
      drop("stone", 10, 4, 0);
      pass(1);
    } finally {
      otherPlugin.shutdown();
    }
    PlayerRef walker = player("walker", 4, 0, 0);
    pass(2);
    assertHolds(Map.of("stone", 10), player);
    assertHolds(Map.of(), walker);
    drop("stone", 3, 5.8, 0);
    pass(4);
    PlayerRef neighbour = player("neighbour", 5.8, 0, 0);
    pass(1);
    assertHolds(Map.of("stone", 3), neighbour);
    assertEquals(Map.of(), onGround());
    assertOneFault("quest");
  }

  @Test
  void onlyAMagnetCostsLookUpsAndNativeCalls() {
    server.patch = PluginLoader.COUNT_NATIVE_CALLS;
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    player("b", 20, 0, 0);
    pass(1);
    int[] busy = costOf(() -> pass(10));
    assertEquals(100, busy[0], 1);
    assertTrue(busy[1] >= 300);

    server.say(player, "/magnet off");
    passUntil(() -> costOf(world::tick)[1] == 0);
    // The one look-up finds the drop into which the throw has merged.
    assertArrayEquals(
        new int[] {1, 0},
        costOf(
            () -> {
              drop("stone", 1, 4, 0);
              Holder<EntityStore> thrown = item("stone", 1, 4, 1);
              world.run(() -> Entities.spawnThrown(player, thrown));
              pass(10);
            }));
    assertEquals(1, world.call(() -> Entities.items(world, false)).size());
  }

  @Test
  void aHeapMakesOneSoundATickAndEveryKindIsNoticed() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    IntStream.range(0, 30).forEach(index -> drop("kind" + index % 3, 2, 4, 0));
    for (int tick = 0; tick < 15; tick++) {
      int before = player.notices.size();
      world.tick();
      assertTrue(player.notices.size() - before <= 1);
    }
    assertEquals(
        List.of("20 kind0", "20 kind1", "20 kind2"), player.notices.stream().sorted().toList());
  }

  @Test
  void onlyAKnownHopperHasTheFirstPickAndOnlyForFiveSeconds() {
    server.load();
    world.run(
        () -> {
          chunks.setBlock(4, -1, 0, BlockType.HOPPER);
          chunks.setBlock(-4, -1, 0, BlockType.CHEST);
          chunks.setBlock(0, -1, 4, BlockType.SORTER);
        });
    PlayerRef player = magnet("a", 0, 0);
    drop("wheat", 1, 4.5, 0.5);
    drop("stone", 1, -3.5, 0.5);
    drop("wood", 1, 0.5, 4.5);
    pass(4.5);
    assertHolds(Map.of("stone", 1, "wood", 1), player);
    pass(1.5);
    assertHolds(Map.of("stone", 1, "wood", 1, "wheat", 1), player);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"deathGraceMs\": 5000, \"ownerGraceMs\": 5000}"})
  void aPullDoesNotWalkThePlayers(String config) {
    load(config);
    PlayerRef player = magnet("a", 0, 0);
    player.inventory.container.capacity = 50;
    pass(1);
    world.playerListings = 0;
    pass(1);
    int withNoDrops = world.playerListings;
    IntStream.range(0, 50).forEach(index -> drop("kind" + index, 1, 4, 0));
    world.playerListings = 0;
    pass(1);
    assertEquals(50, Entities.holdings(player).size());
    assertEquals(withNoDrops, world.playerListings);
  }

  @Test
  void noRoomForOneStackSaysNothingOfAnotherWithOtherData() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    player.inventory.container.capacity = 1;
    player.inventory.container.addItemStack(Entities.stack("stone", 1));
    ItemStack worn = new ItemStack(Entities.stack("stone", 1).getItem(), 1, "worn");
    spawn(world.call(() -> Entities.item(world, worn, new Vector3d(3, 0, 0), 0)));
    pass(0.2);
    drop("stone", 5, -4, 0);
    pass(0.2);
    assertHolds(Map.of("stone", 6), player);
  }

  /** Look-ups, then native calls. */
  private int[] costOf(Runnable work) {
    SpatialResource<?, ?> index =
        world.call(() -> ItemSystem.index(world.getEntityStore().getStore()));
    index.lookUps = 0;
    PluginLoader.NATIVE_CALLS.set(0);
    work.run();
    return new int[] {index.lookUps, PluginLoader.NATIVE_CALLS.get()};
  }
}
