package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.entity.UUIDComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;
import standin.ItemSystem;

/** Who threw or lost a drop is still known after unloading, rejoining and restarts. */
class SavedMarksTest extends OnServer {
  @Test
  void aThrowStaysUntilItsThrowerHasBeenOutOfReach() {
    server.load();
    PlayerRef thrower = magnet("thrower", 0, 0);
    throwJunk(thrower);
    pass(20);
    world.run(() -> Entities.leave(thrower));
    pass(1);
    reloadDrops();
    join(thrower, 0);
    reloadDrops();
    pass(1);
    restart();
    join(thrower, 0);
    assertHolds(Map.of(), thrower);

    walk(thrower, -20);
    walk(thrower, 0);
    assertHolds(Map.of("junk", 1), thrower);
    server.unload();
    assertFalse(Files.exists(file()));
  }

  @Test
  void byDefaultADeathDropIsKeptThroughAMergeInAnIdleWorldAndARestart() {
    server.load();
    PlayerRef owner = player("owner", 50, 0, 0);
    drop("gem", 5, 4, 1);
    Holder<EntityStore> lost = item("gem", 1, 4, 0);
    Ref<EntityStore> absorbed = world.call(() -> Entities.spawnLostOnDeath(owner, lost));
    pass(2);
    assertFalse(absorbed.isValid());
    restart();
    PlayerRef operator = magnet("operator", 0, 0);
    operator.isAdmin = true;
    assertContains("died", reply(operator, "/gather"));
    assertHolds(Map.of(), operator);
    join(owner, 8.5);
    reply(owner, "/magnet on");
    assertHolds(Map.of("gem", 6), owner);
  }

  @Test
  void aFileOfVersion1OpensAndItsGraceRunsOn() {
    Holder<EntityStore> gem = item("gem", 1, 4, 0);
    UUID drop = gem.getComponent(UUIDComponent.getComponentType()).getUuid();
    spawn(gem);
    server.write(file(), "version 1\n%s - %s@-298000 - 2.0 gem\n".formatted(drop, new UUID(1, 2)));
    server.load();
    PlayerRef stranger = magnet("stranger", 0, 0);
    pass(1.5);
    assertHolds(Map.of(), stranger);
    pass(1);
    assertHolds(Map.of("gem", 1), stranger);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "version 2\n", "version 1\ntorn", "version 1\n1-2-3-4-5 x - - 2 a"})
  void aFileThatCannotBeReadIsLeftAsItIsAndStopsWhatAGraceGuards(String text) throws IOException {
    server.write(file(), text);
    drop("gem", 1, -4, 0);
    server.load();
    PlayerRef thrower = magnet("thrower", 0, 0);
    thrower.isAdmin = true;
    throwJunk(thrower);
    assertContains("main.txt can't be read", reply(thrower, "/magnet status"));
    reply(thrower, "/gather");
    pass(3);
    assertHolds(Map.of(), thrower);

    configure("{\"deathGraceMs\": 0}");
    server.say(thrower, "/magnet reload");
    pass(3);
    server.unload();
    assertHolds(Map.of("gem", 1), thrower);
    assertContains("main.txt can't be read", server.logger.lines.toString());
    assertEquals(text, Files.readString(file()));
  }

  @ParameterizedTest
  @CsvSource({"10000, 10000", "10001, 9000"})
  void pastTheCapTheOldestUnloadedDropsLoseTheirMarks(int unloaded, int kept) throws IOException {
    Holder<EntityStore> gem = item("gem", 1, 4, 0);
    UUID loaded = gem.getComponent(UUIDComponent.getComponentType()).getUuid();
    List<String> lines = new ArrayList<>(List.of("version 1"));
    for (int age = 0; age <= unloaded; age++) {
      UUID drop = age == unloaded ? loaded : new UUID(0, age);
      lines.add("%s - %s@%d - 2.0 gem".formatted(drop, new UUID(1, 2), -age));
    }
    server.write(file(), String.join("\n", lines));
    server.load();
    spawn(gem);
    pass(11);
    server.unload();
    lines.subList(1 + kept, 1 + unloaded).clear();
    assertEquals(new HashSet<>(lines), new HashSet<>(Files.readAllLines(file())));
  }

  private Path file() {
    return server.dataFolder.resolve("marks/main.txt");
  }

  private void throwJunk(PlayerRef thrower) {
    Holder<EntityStore> junk = item("junk", 1, 4, 0);
    world.run(() -> Entities.spawnThrown(thrower, junk));
  }

  private void join(PlayerRef player, double x) {
    world.run(() -> Entities.join(world, player, new Vector3d(x, 0, 0)));
    pass(3);
  }

  private void walk(PlayerRef player, double x) {
    world.run(() -> ItemSystem.position(player.body).x = x);
    pass(1);
  }
}
