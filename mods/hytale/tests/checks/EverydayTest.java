package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.event.events.ecs.DropItemEvent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventItemMerging;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;

/** Homes, fields and odd loot, under the default settings. */
class EverydayTest extends OnServer {
  private PlayerRef player;

  @BeforeEach
  void join() {
    Entities.define("Tool_Pick", 0, "Miner's Pick");
    server.load();
    player = player("a", 0.5, 0, 0.5);
    player.isAdmin = true;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aSweepBringsEverythingIntoAHut(int chests) {
    world.run(
        () -> {
          for (int x = -3; x <= 3; x++) {
            for (int z = -3; z <= 3; z++) {
              for (int y = Math.abs(x) == 3 || Math.abs(z) == 3 ? 0 : 3; y <= 3; y++) {
                chunks.setBlock(x, y, z, BlockType.ROCK);
              }
            }
          }
          IntStream.range(0, chests)
              .forEach(index -> chunks.setBlock(index * 4 - 2, 0, 0, BlockType.CHEST));
        });
    List<Ref<EntityStore>> drops =
        IntStream.range(0, 30).mapToObj(index -> drop("kind" + index, 1, 20, index)).toList();
    assertContains("Gathered 30 drops.", reply(player, "/gather"));
    drops.stream()
        .filter(Ref::isValid)
        .map(this::position)
        .forEach(at -> assertTrue(at.x < 3 && at.y < 3));
    assertEquals(30, onGround().size() + Entities.holdings(player).size());
  }

  @Test
  void aFieldIsGoodGround() {
    world.run(
        () -> {
          for (int x = -30; x <= 30; x++) {
            for (int z = -30; z <= 30; z++) {
              chunks.setBlock(x, -1, z, BlockType.TILLED_SOIL);
              chunks.setBlock(x, 0, z, BlockType.CROP);
            }
          }
        });
    Ref<EntityStore> wheat = drop("wheat", 1, 25, 0);
    assertEquals("a's /gather: Gathered 1 drop.", reply(player, "/gather"));
    assertEquals(6, position(wheat).distance(position(player.body)), 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"emptied slots", "a bigger backpack"})
  void aHarvestThatDidNotFitIsTheHarvestersAndNoThrow(String room) {
    configure("{\"ownerGraceMs\": 60000}");
    reply(player, "/magnet reload");
    PlayerRef stranger = magnet("stranger", 6, 0);
    PlayerRef farmer = magnet("farmer", 3, 4);
    farmer.inventory.container.capacity = 2;
    farmer.inventory.container.addItemStack(Entities.stack("stone", 1));
    farmer.inventory.container.addItemStack(Entities.stack("dirt", 1));
    Holder<EntityStore> junk = item("junk", 1, 3, 0);
    Holder<EntityStore> wheat = item("wheat", 3, 3, 0);
    Holder<EntityStore> corn = item("corn", 2, 3, 0);
    world.run(
        () -> {
          Entities.spawnThrown(farmer, junk);
          Entities.spawnOverflow(farmer, wheat);
          DropItemEvent.PlayerRequest forbidden = new DropItemEvent.PlayerRequest();
          farmer.body.getStore().invoke(farmer.body, forbidden);
          forbidden.setCancelled(true);
          Entities.spawnOverflow(farmer, corn);
        });
    pass(3);
    if (room.equals("emptied slots")) {
      farmer.inventory.container.stacks.clear();
    } else {
      farmer.inventory.container.capacity = 9;
    }
    pass(1.2);
    assertEquals(Map.of("junk", 1), onGround());
    assertEquals(3, Entities.holdings(farmer).get("wheat"));
    assertEquals(2, Entities.holdings(farmer).get("corn"));
    assertHolds(Map.of(), stranger);
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void whatNobodyMayTakeStays(String magnet) {
    Item.PICKUP_RADII.put("trophy", 0f);
    Ref<EntityStore> trophy = drop("trophy", 1, 3, 0);
    Ref<EntityStore> display = delayed("ring", Float.MAX_VALUE);
    Ref<EntityStore> fresh = delayed("ore", 10);
    reply(player, "/magnet " + magnet);
    assertContains("Gathered 1 drop.", reply(player, "/gather"));
    assertEquals(List.of(3.0, 30.0), List.of(position(trophy).x, position(display).x));
    assertTrue(position(fresh).x < 10);
    assertHolds(Map.of(), player);
  }

  @Test
  void lootThatMayNotMergeIsExplainedAndPulledEvenAmongManyDisplays() {
    unmergeable("gem", -3);
    reply(player, "/magnet ignore Tool_Pick");
    unmergeable("Tool_Pick", 4);
    reply(player, "/magnet on");
    assertHolds(Map.of("gem", 1), player);
    assertContains("ignore list): Miner's Pick", reply(player, "/magnet why"));
    IntStream.range(0, 500).forEach(index -> unmergeable("ring", 20 + index));
    unmergeable("gem", 4);
    pass(1);
    assertHolds(Map.of("gem", 2), player);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"Miner's Pick\"", "miners pick", "\"miner's pick\", Tool_Pick"})
  void aNameWithAnApostropheCanBeTyped(String name) {
    assertEquals("Your magnet now ignores Miner's Pick", reply(player, "/magnet ignore " + name));
  }

  @Test
  void anOperatorSeesThatAnotherPluginsFaultStopsOrdinaryPlayers() {
    server.addProtection(
        (who, _) -> {
          throw new IllegalStateException(who.getUsername());
        });
    magnet("guest", 100, 0);
    drop("gem", 1, 104, 0);
    pass(1);
    assertOneFault("failed to pull");
    assertContains("Lootstone: It failed to pull", reply(player, "/magnet status"));
  }

  private Ref<EntityStore> delayed(String kind, float seconds) {
    Holder<EntityStore> item = item(kind, 1, 30, 0);
    item.getComponent(ItemComponent.getComponentType()).setPickupDelay(seconds);
    return spawn(item);
  }

  private void unmergeable(String kind, double x) {
    spawn(
        item(kind, 1, x, 0).with(PreventItemMerging.getComponentType(), new PreventItemMerging()));
  }
}
