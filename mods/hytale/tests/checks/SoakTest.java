package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.DespawnComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import standin.Entities;
import standin.PluginLoader;

/**
 * Four worlds tick at once, through toggles, sweeps, saves, unloading, restarts, and reloads of the
 * settings and of the plugin.
 */
@Tag("soak")
class SoakTest extends OnServer {
  private static final int TICKS = 10_000;
  private static final int TICKS_PER_PLUGIN_RELOAD = 2_000;
  private static final int MAX_TICKS_TO_RESTART = 1_500;
  private static final List<String> KINDS = List.of("stone", "wood", "gem", "soil");
  private static final List<String> LINES =
      List.of(
          "/magnet",
          "/magnet on",
          "/magnet on",
          "/magnet reload",
          "/magnet why",
          "/magnet radius 3",
          "/magnet radius default");

  @Test
  void everyItemIsAccountedFor() {
    soak();
  }

  @Test
  void itemsAreDoubledIfTheChangedDropsAreNotMarked() {
    server.patch = PluginLoader.NEVER_MARK_DIRTY;
    assertContains("items doubled", assertThrows(Throwable.class, this::soak).getMessage());
  }

  private void soak() {
    server.load();
    List<Run> runs = IntStream.range(0, 4).mapToObj(Run::new).toList();
    Random restarts = new Random(0);
    try (ExecutorService drivers = Executors.newCachedThreadPool()) {
      for (int tick = 0; tick < TICKS; ) {
        int end = Math.min(TICKS, tick + restarts.nextInt(1, MAX_TICKS_TO_RESTART));
        runs.stream()
            .map(run -> CompletableFuture.runAsync(() -> run.playUntil(end), drivers))
            .toList()
            .forEach(CompletableFuture::join);
        server.restart();
        runs.forEach(Run::join);
        tick = end;
      }
    }
    load("{\"radius\": 64}");
    runs.forEach(Run::finish);
  }

  private final class Run {
    private final Random random;
    private final List<PlayerRef> players;
    private final Map<String, Integer> spawned = new HashMap<>();
    private final Map<String, Integer> stored = new HashMap<>();

    private final String name;
    private World place;
    private int tick;

    Run(int seed) {
      random = new Random(seed);
      name = "world" + seed;
      players = IntStream.range(0, 3).mapToObj(index -> new PlayerRef(seed + "-" + index)).toList();
      for (PlayerRef player : players) {
        player.isAdmin = true;
        player.inventory.container.capacity = 3;
      }
      join();
    }

    void join() {
      place = server.world(name, World.Rules.DEFAULT);
      players.forEach(player -> place.run(() -> Entities.join(place, player, anywhere())));
      place.run(this::audit);
    }

    void playUntil(int end) {
      while (tick < end) {
        tick++;
        PlayerRef player = players.get(random.nextInt(players.size()));
        if (random.nextInt(20) == 0) {
          server.say(
              player,
              random.nextInt(40) == 0 ? "/gather" : LINES.get(random.nextInt(LINES.size())));
        }
        if (tick % TICKS_PER_PLUGIN_RELOAD == 0) {
          synchronized (server) {
            load(
                "{\"radius\": "
                    + random.nextInt(4, 12)
                    + ", \"throughWalls\": "
                    + random.nextBoolean()
                    + "}");
          }
        }
        place.tickBetween(() -> act(player), this::audit);
      }
    }

    /** Once the turmoil stops, everything arrives. */
    void finish() {
      for (PlayerRef player : players) {
        player.inventory.container.capacity = 10_000;
        server.say(player, "/magnet radius default");
        server.say(player, "/magnet on");
      }
      place.tick(150);
      place.run(this::audit);
      assertEquals(Map.of(), place.call(() -> Entities.onGround(place)));
      assertEquals(KINDS.size(), spawned.size());
    }

    private void act(PlayerRef player) {
      int dice = random.nextInt(100);
      if (dice < 15) {
        ItemStack stack =
            Entities.stack(KINDS.get(random.nextInt(KINDS.size())), random.nextInt(1, 40));
        spawned.merge(stack.getItemId(), stack.getQuantity(), Integer::sum);
        Holder<EntityStore> item =
            Entities.item(place, stack, anywhere(), 0.5f)
                .with(DespawnComponent.getComponentType(), null);
        if (dice < 3) {
          Entities.spawnThrown(player, item);
        } else {
          Entities.spawn(place, item);
        }
      } else if (dice < 20) {
        Entities.holdings(player).forEach((kind, count) -> stored.merge(kind, count, Integer::sum));
        player.inventory.container.stacks.clear();
      } else if (dice < 24) {
        Entities.leave(player);
        Entities.join(place, player, anywhere());
      } else if (dice < 27) {
        place.disk.save(place);
      } else if (dice < 28) {
        place.disk.unload(place);
        place.disk.load(place);
      }
    }

    private void audit() {
      Map<String, Integer> found = new HashMap<>(stored);
      Stream.concat(players.stream().map(Entities::holdings), Stream.of(Entities.onGround(place)))
          .forEach(part -> part.forEach((kind, count) -> found.merge(kind, count, Integer::sum)));
      assertEquals(
          spawned, found, () -> total(found) > total(spawned) ? "items doubled" : "items lost");
    }

    private static int total(Map<String, Integer> counts) {
      return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    private Vector3d anywhere() {
      return new Vector3d(random.nextDouble(-10, 10), 0, random.nextDouble(-10, 10));
    }
  }
}
