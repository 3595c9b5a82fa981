package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import standin.Entities;
import standin.ItemSystem;

/** Guards fail closed, people are told, and the log says who took what. */
class GuardsTest extends OnServer {
  @Test
  void aGuardThatCannotBeReadLeavesBothFeaturesToOperatorsUntilAReload() {
    load("{\"startsOn\": true, \"throughWalls\": \"never\"}");
    PlayerRef operator = player("operator", 50, 0, 0);
    operator.isAdmin = true;
    PlayerRef player = player("player", 0, 0, 0);
    player.permissions.add("lootstone.magnet");
    drop("stone", 1, 4, 0);
    drop("wood", 1, 54, 0);
    pass(1);
    assertEquals(1, operator.chat.size(), operator.chat::toString);
    assertContains("throughWalls", operator.chat.toString());
    assertContains("a file to mend", player.chat.toString());
    assertHolds(Map.of("wood", 1), operator);
    assertHolds(Map.of(), player);

    configure("{\"startsOn\": true, \"opOnly\": true}");
    reply(operator, "/magnet reload");
    assertHolds(Map.of("stone", 1), player);
  }

  @Test
  void theLogCountsOnlyThePartThatWasTaken() {
    server.load();
    PlayerRef thrower = player("thrower", 50, 0, 0);
    PlayerRef taker = magnet("taker", 0, 0);
    Holder<EntityStore> gems = item("gem", 100_000, 4, 0);
    world.run(() -> Entities.spawnThrown(thrower, gems));
    pass(3);
    int taken = Entities.holdings(taker).get("gem");
    assertEquals(Map.of("gem", 100_000 - taken), onGround());
    assertContains("taker pulled " + taken + " gem", server.logger.lines.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "/magnet on, removed",
    "/magnet on, emptied",
    "/magnet on, flagged",
    "/gather, removed",
    "/gather, emptied",
    "/gather, flagged"
  })
  void aVetoThatTakesTheDropItselfDoesNotGetItPaidTwice(String line, String how) {
    server.load();
    PlayerRef player = player("a", 0, 0, 0);
    player.isAdmin = true;
    boolean isMove = line.equals("/gather");
    Ref<EntityStore> gems = drop("gem", 5, isMove ? 40 : 4, 0);
    Vector3d place = world.call(() -> ItemSystem.position(gems));
    ItemStack stack = world.call(() -> Entities.itemOf(gems).getItemStack());
    BiPredicate<PlayerRef, Ref<EntityStore>> takes =
        (_, drop) -> {
          player.inventory.container.addItemStack(stack);
          switch (how) {
            case "removed" -> remove(drop);
            case "emptied" -> {
              Entities.itemOf(drop).setItemStack(null);
              Entities.itemOf(drop).setPickupDelay(Float.MAX_VALUE);
            }
            default -> Entities.itemOf(drop).setRemovedByPlayerPickup(true);
          }
          return false;
        };
    server.addVeto(takes);
    server.addVeto(takes);
    assertContains(isMove ? "nothing to gather" : "Magnet on", reply(player, line));
    assertHolds(Map.of("gem", 5), player);
    assertEquals(isMove ? 40 : 4, place.x);
  }

  private static void remove(Ref<EntityStore> drop) {
    BiConsumer<ArchetypeChunk<EntityStore>, CommandBuffer<EntityStore>> removal =
        (_, buffer) -> buffer.tryRemoveEntity(drop, RemoveReason.REMOVE);
    drop.getStore().forEachChunk(PlayerRef.getComponentType(), removal);
  }

  @Test
  void aZoneNeedsABodyAndIsMarkedUntilItsWorldIsSeen() {
    server.load();
    PlayerRef operator = player("operator", 0, 0, 0);
    operator.isAdmin = true;
    assertContains("Added", reply(operator, "/magnet zone add shop 4"));
    world.run(
        () ->
            operator
                .body
                .getStore()
                .putComponent(
                    operator.body, DeathComponent.getComponentType(), new DeathComponent()));
    assertFalse(reply(operator, "/magnet zone add grave 4").contains("Added"));
    server.load();
    World main = world;
    world = server.world("other", World.Rules.DEFAULT);
    PlayerRef visitor = player("visitor", 0, 0, 0);
    visitor.isAdmin = true;
    assertContains("has not been seen", reply(visitor, "/magnet zone list"));
    main.tick();
    String zones = reply(visitor, "/magnet zone list");
    assertTrue(
        zones.contains("shop") && !zones.contains("seen") && !zones.contains("grave"), zones);
  }

  @Test
  void aSaveThatHangsHoldsUpNoOtherWorldsMarksAndNoShutdown() throws Exception {
    Path marks = Files.createDirectories(server.dataFolder.resolve("marks"));
    Path pipe = marks.resolve("main.txt.tmp");
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    server.load();
    for (String name : new String[] {"main", "other"}) {
      world = server.world(name, World.Rules.DEFAULT);
      PlayerRef thrower = player(name, 0, 0, 0);
      Holder<EntityStore> junk = item("junk", 1, 4, 0);
      world.run(() -> Entities.spawnThrown(thrower, junk));
    }
    server.unload();
    assertContains("The disk does not answer", server.logger.lines.toString());
    assertContains("junk", Files.readString(marks.resolve("other.txt")));
  }
}
