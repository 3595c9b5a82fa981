package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.modules.i18n.I18nModule;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import standin.Entities;
import standin.Fault;
import standin.ItemSystem;
import standin.Misuse;
import standin.Server;

/**
 * A server with one world under the game's default rules. No test may misuse the engine, or log a
 * fault that it does not expect.
 */
abstract class OnServer {
  @TempDir Path mods;
  Server server;
  World world;
  ChunkStore chunks;

  @BeforeEach
  void startServer() {
    server = new Server(mods);
    world = server.world("main", World.Rules.DEFAULT);
    chunks = world.getChunkStore();
  }

  @AfterEach
  void stopServer() {
    server.close();
    Item.LOADED.clear();
    Item.PICKUP_RADII.clear();
    Fault.planted = null;
    I18nModule.TEXTS.clear();
    assertEquals(List.of(), Misuse.take());
    assertEquals(List.of(), server.takeFaults());
  }

  void load(String config) {
    configure(config);
    server.load();
  }

  void configure(String config) {
    server.write(server.dataFolder.resolve("config.json"), config);
  }

  PlayerRef player(String name, double x, double y, double z) {
    PlayerRef player = new PlayerRef(name);
    world.run(() -> Entities.join(world, player, new Vector3d(x, y, z)));
    return player;
  }

  PlayerRef magnet(String name, double x, double z) {
    PlayerRef player = player(name, x, 0, z);
    server.say(player, "/magnet on");
    return player;
  }

  Holder<EntityStore> item(String kind, int count, double x, double z) {
    return world.call(
        () -> Entities.item(world, Entities.stack(kind, count), new Vector3d(x, 0, z), 0));
  }

  Ref<EntityStore> spawn(Holder<EntityStore> item) {
    return world.call(() -> Entities.spawn(world, item));
  }

  Ref<EntityStore> drop(String kind, int count, double x, double z) {
    return spawn(item(kind, count, x, z));
  }

  void pass(double seconds) {
    world.tick(Math.round(seconds / world.rules.tickSeconds()));
  }

  /** Ticks in real time, for what the core's saving thread does. */
  void passUntil(BooleanSupplier isDone) {
    for (int ticks = 0; !isDone.getAsBoolean(); ticks++) {
      assertTrue(ticks < 2000, "still not done after a minute");
      LockSupport.parkNanos(30_000_000);
      world.tick();
    }
  }

  /** Whatever was changed and not marked is undone. */
  void reloadDrops() {
    world.run(
        () -> {
          world.disk.unload(world);
          world.disk.load(world);
        });
  }

  void restart() {
    server.restart();
    world = server.world(world.getName(), world.rules);
    chunks = world.getChunkStore();
  }

  Map<String, Integer> onGround() {
    return world.call(() -> Entities.onGround(world));
  }

  Vector3d position(Ref<EntityStore> entity) {
    return world.call(() -> new Vector3d(ItemSystem.position(entity)));
  }

  /** What a player is told in the half second after typing a line. */
  String reply(PlayerRef player, String line) {
    player.chat.clear();
    server.say(player, line);
    pass(0.5);
    return String.join("\n", player.chat);
  }

  /** Returns the whole report. The game saves every half second. */
  String selfTest(PlayerRef caller, String more) throws IOException {
    caller.chat.clear();
    server.say(caller, "/magnet selftest" + more);
    for (int step = 0;
        caller.chat.stream().noneMatch(line -> line.startsWith("selftest.txt"));
        step++) {
      assertTrue(step < 60, caller.chat::toString);
      pass(0.5);
      world.run(() -> world.disk.save(world));
    }
    return Files.readString(server.dataFolder.resolve("selftest.txt"));
  }

  void assertOneFault(String text) {
    List<String> faults = server.takeFaults();
    assertEquals(1, faults.size(), faults::toString);
    assertContains(text, faults.getFirst());
  }

  static void assertContains(String part, String text) {
    assertTrue(text.contains(part), () -> "no \"" + part + "\" in: " + text);
  }

  static void assertHolds(Map<String, Integer> expected, PlayerRef player) {
    assertEquals(expected, Entities.holdings(player));
  }
}
