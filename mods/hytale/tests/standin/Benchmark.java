package standin;

import com.hypixel.hytale.component.system.ISystem;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Times the jar's ticks beside a plain magnet's, and fails if a target is clearly missed. */
final class Benchmark {
  private record Case(String name, double side, boolean isFull, double target) {}

  /** On a smaller field, walkers would meet more drops than the default budget lets them pull. */
  private static final List<Case> CASES =
      List.of(
          new Case("empty inventories, 300 by 300 blocks", 300, false, 1.3),
          new Case("full inventories, 300 by 300 blocks", 300, true, 0.5),
          new Case("full inventories, 60 by 60 blocks", 60, true, 0.5));

  private static final int WARM_UP_TICKS = 600;
  private static final int ROUNDS = 9;
  private static final int TICKS_PER_ROUND = 30;

  /** Takes an empty folder. */
  void main(String[] arguments) {
    System.out.printf(
        "%d players among %d drops. Mean and longest tick in microseconds of CPU time.%n",
        Field.PLAYERS, Field.DROPS);
    boolean meetsAll = true;
    try (Server server = new Server(Path.of(arguments[0]))) {
      server.write(server.dataFolder.resolve("config.json"), "{\"startsOn\": true}");
      server.load();
      for (Case scene : CASES) {
        meetsAll &= measure(server, scene);
      }
      require(server.takeFaults().isEmpty() && Misuse.take().isEmpty(), "a fault was logged");
    }
    System.exit(meetsAll ? 0 : 1);
  }

  private static boolean measure(Server server, Case scene) {
    World ourWorld = server.world("ours " + scene.name(), World.Rules.DEFAULT);
    World plainWorld = server.world("plain " + scene.name(), World.Rules.DEFAULT);
    ourWorld.getEntityStore().getStore().runs = Benchmark::isLootstones;
    plainWorld.getEntityStore().getStore().runs = _ -> false;
    float seconds = ourWorld.rules.tickSeconds();
    Field ours = new Field(ourWorld, scene.side(), scene.isFull(), store -> store.tick(seconds));
    Field plain = new Field(plainWorld, scene.side(), scene.isFull(), new PlainMagnet()::tick);
    ours.play(WARM_UP_TICKS);
    plain.play(WARM_UP_TICKS);
    ours.taken = 0;
    plain.taken = 0;

    DoubleSummaryStatistics ourTicks = new DoubleSummaryStatistics();
    DoubleSummaryStatistics plainTicks = new DoubleSummaryStatistics();
    double[] ratios = new double[ROUNDS];
    Arrays.setAll(ratios, _ -> round(ours, ourTicks) / round(plain, plainTicks));
    Arrays.sort(ratios);
    double ratio = ratios[ROUNDS / 2];
    double noise = (ratios[ROUNDS * 3 / 4] - ratios[ROUNDS / 4]) / 2;
    boolean isMet = ratio - noise <= scene.target();
    System.out.printf(
        Locale.ROOT,
        "%s: Lootstone %.0f and %.0f, plain %.0f and %.0f, drops taken %d and %d;"
            + " ratio %.2f, noise %.2f, target %.1f: %s%n",
        scene.name(),
        ourTicks.getAverage(),
        ourTicks.getMax(),
        plainTicks.getAverage(),
        plainTicks.getMax(),
        ours.taken,
        plain.taken,
        ratio,
        noise,
        scene.target(),
        isMet ? "met" : "MISSED");
    if (scene.isFull()) {
      require(
          ourWorld.players.stream().allMatch(Benchmark::wasToldOfNoRoom), "a magnet did not try");
    } else {
      require(ours.taken > plain.taken * 0.95, "Lootstone took fewer drops");
    }
    return isMet;
  }

  private static double round(Field field, DoubleSummaryStatistics all) {
    return DoubleStream.of(field.play(TICKS_PER_ROUND)).peek(all).reduce(0, Double::sum);
  }

  private static boolean wasToldOfNoRoom(PlayerRef player) {
    return player.chat.toString().contains("full");
  }

  private static boolean isLootstones(ISystem<EntityStore> system) {
    return system.getClass().getClassLoader() instanceof PluginLoader;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException("the comparison is void: " + otherwise);
    }
  }
}
