package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.ComponentRegistryProxy;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.query.Query;
import com.hypixel.hytale.component.system.EntityEventSystem;
import com.hypixel.hytale.server.core.event.events.ecs.DropItemEvent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;
import standin.ItemSystem;

class OwnershipTest extends OnServer {
  @Test
  void aThrowIsKnownEvenIfAnotherPluginReplacesItsStack() {
    ComponentRegistryProxy<EntityStore> otherPlugin =
        new ComponentRegistryProxy<>(EntityStore.REGISTRY);
    otherPlugin.registerSystem(
        new EntityEventSystem<EntityStore, DropItemEvent.Drop>(DropItemEvent.Drop.class) {
          @Override
          public Query<EntityStore> getQuery() {
            return PlayerRef.getComponentType();
          }

          @Override
          public void handle(
              int index,
              ArchetypeChunk<EntityStore> chunk,
              Store<EntityStore> store,
              CommandBuffer<EntityStore> buffer,
              DropItemEvent.Drop event) {
            event.setItemStack(event.getItemStack().withQuantity(2));
          }
        });
    load("{\"throwsStay\": false}");
    PlayerRef player = magnet("a", 0, 0);
    throwStone(player, 4, 0);
    otherPlugin.shutdown();
    pass(1.8);
    assertHolds(Map.of(), player);
    pass(0.5);
    assertHolds(Map.of("stone", 2), player);
  }

  @Test
  void aThrowThatMergesStaysAThrow() {
    load("{\"throwGraceMs\": 10000, \"throwsStay\": false}");
    PlayerRef player = player("a", 0, 0, 0);
    drop("stone", 5, 4, 1);
    drop("wood", 1, 4, -1);
    Ref<EntityStore> thrown = throwStone(player, 4, 0);
    pass(2);
    assertFalse(thrown.isValid());
    server.say(player, "/magnet on");
    pass(7);
    assertHolds(Map.of("wood", 1), player);
    pass(2);
    assertHolds(Map.of("wood", 1, "stone", 6), player);
  }

  @Test
  void aDeathDropIsKeptThroughMergingAndUnloading() {
    load("{\"deathGraceMs\": 60000}");
    PlayerRef owner = magnet("owner", 50, 0);
    Ref<EntityStore> heir = drop("stone", 5, 4, 1);
    Holder<EntityStore> lost = item("stone", 1, 4, 0);
    world.run(() -> Entities.spawnLostOnDeath(owner, lost));
    pass(2);
    world.run(
        () ->
            heir.getStore()
                .addEntity(
                    heir.getStore().removeEntity(heir, RemoveReason.UNLOAD), AddReason.LOAD));
    PlayerRef stranger = magnet("stranger", 0, 0);
    pass(2);
    assertContains("died", reply(stranger, "/magnet why"));
    world.run(() -> ItemSystem.position(owner.body).x = 8.5);
    pass(1);
    assertHolds(Map.of(), stranger);
    assertHolds(Map.of("stone", 6), owner);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeathDropThatTopsUpANeighbourIsStillKept(boolean isReloaded) {
    server.load();
    PlayerRef owner = player("owner", 50, 0, 0);
    drop("gem", 40, 4, 1);
    Holder<EntityStore> lost = item("gem", 40, 4, 0);
    world.run(() -> Entities.spawnLostOnDeath(owner, lost));
    if (isReloaded) {
      reloadDrops();
    }
    pass(2);
    magnet("stranger", 0, 0);
    pass(1);
    assertEquals(Map.of("gem", 80), onGround());
  }

  @Test
  void aMarkSurvivesMerging() {
    server.load();
    drop("stone", 5, 4, 1);
    Ref<EntityStore> display = drop("stone", 1, 4, 0);
    assertEquals(true, world.call(() -> server.api("markNoMagnet", display)));
    pass(2);
    assertEquals(false, world.call(() -> server.api("markNoMagnet", display)));
    PlayerRef player = magnet("a", 0, 0);
    assertContains("no-magnet", reply(player, "/magnet why"));
    assertEquals(Map.of("stone", 6), onGround());
  }

  @Test
  void aMarkFollowsAMergeAsFarAsTheGameMerges() {
    world = server.world("wide", new World.Rules(1f / 30, 1.75, 5, true));
    server.load();
    drop("stone", 5, 4, 2);
    Ref<EntityStore> display = drop("stone", 1, 4, -2);
    world.run(() -> server.api("markNoMagnet", display));
    pass(2);
    assertFalse(display.isValid());
    magnet("a", 0, 0);
    pass(1);
    assertEquals(Map.of("stone", 6), onGround());
  }

  @Test
  void aDropThatIsMarkedBetweenPlanAndActStays() {
    server.load();
    magnet("a", 0, 0);
    drop("stone", 1, 4, 0);
    server.addVeto((_, drop) -> server.api("markNoMagnet", drop).equals(false));
    pass(1);
    assertEquals(Map.of("stone", 1), onGround());
  }

  @Test
  void aZoneOrAHookGuardsLandThatAClaimPluginGuardsOnlyFromTheEngine() {
    load("{\"noMagnetZones\": [{\"world\": \"main\", \"from\": [2, -1, -1], \"to\": [5, 1, 1]}]}");
    PlayerRef stranger = magnet("stranger", 0, 0);
    PlayerRef owner = player("owner", -8.5, 0, 0);
    drop("zoned", 1, 4, 0);
    Ref<EntityStore> claimed = drop("claimed", 1, -4, 0);
    Ref<EntityStore> vetoed = drop("vetoed", 1, 0, 4);
    server.addProtection((who, drop) -> drop == claimed && who != owner);
    Runnable removeVeto = server.addVeto((_, drop) -> drop == vetoed);
    pass(2);
    assertContains("protected land): claimed", reply(stranger, "/magnet why"));
    assertHolds(Map.of(), stranger);
    server.say(owner, "/magnet");
    removeVeto.run();
    pass(2);
    assertHolds(Map.of("claimed", 1), owner);
    assertHolds(Map.of("vetoed", 1), stranger);
  }

  private Ref<EntityStore> throwStone(PlayerRef thrower, double x, double z) {
    Holder<EntityStore> stone = item("stone", 1, x, z);
    return world.call(() -> Entities.spawnThrown(thrower, stone));
  }
}
