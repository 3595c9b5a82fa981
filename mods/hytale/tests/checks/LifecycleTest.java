package checks;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.common.plugin.PluginIdentifier;
import com.hypixel.hytale.logger.HytaleLogger;
import com.hypixel.hytale.server.core.plugin.JavaPlugin;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import com.hypixel.hytale.server.core.plugin.PluginManager;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import standin.PluginLoader;
import standin.Server;

class LifecycleTest extends OnServer {
  @Test
  void theFirstStartWritesTheSettings() throws IOException {
    server.load();
    assertContains("\"radius\": 5", Files.readString(server.dataFolder.resolve("config.json")));
  }

  @Test
  void aBrokenSettingsFileIsNamedAtStartAndKept() throws IOException {
    load("{\n\"radius\": oops}");
    assertContains("line 2", server.logger.lines.toString());
    assertEquals(
        "{\n\"radius\": oops}", Files.readString(server.dataFolder.resolve("config.json")));
  }

  @Test
  void aSettingsFileThatIsMissingOnAReloadKeepsTheRunningSettings() throws IOException {
    load("{\"_info\": \"a note\", \"opOnly\": true}");
    assertFalse(server.logger.lines.toString().contains("Did you mean"));
    Files.delete(server.dataFolder.resolve("config.json"));
    PlayerRef owner = player("owner", 0, 0, 0);
    owner.isAdmin = true;
    assertContains("config.json", reply(owner, "/magnet reload"));
    assertContains("Only operators", reply(player("a", 0, 0, 0), "/magnet on"));
  }

  @Test
  void choicesFromANewerReleaseHoldAndAreKept() throws IOException {
    PlayerRef player = player("a", 0, 0, 0);
    Path file = server.dataFolder.resolve("players.json");
    server.write(
        file,
        "{\"version\": 1, \"players\": {\"%s\": {\"magnet\": true, \"colour\": \"teal\"}}}"
            .formatted(player.getUuid()));
    server.load();
    drop("stone", 1, 4, 0);
    reply(player, "/magnet radius 4.5");
    server.unload();
    assertHolds(Map.of("stone", 1), player);
    assertContains("teal", Files.readString(file));
    assertContains("4.5", Files.readString(file));
  }

  @Test
  void glymeraMagnetsFilesAreTakenOverAndLeftAsTheyAre() throws IOException {
    PlayerRef player = player("a", 0, 0, 0);
    Path old = mods.resolve("de.glymera_GlymeraMagnet");
    String players = "[\"" + player.getUuid() + "\"]";
    server.write(
        old.resolve("config.json"), "{\"radius\": 9.0, \"opOnly\": false, \"intervalMs\": 100}");
    server.write(old.resolve("players.json"), players);
    server.load();
    drop("stone", 1, 8, 0);
    pass(1);
    assertHolds(Map.of("stone", 1), player);
    assertEquals(players, Files.readString(old.resolve("players.json")));
    assertFalse(server.logger.lines.toString().contains("still installed"));
  }

  @Test
  void glymeraMagnetStillInstalledIsLoggedAndShownToOperators() {
    PluginIdentifier glymera = new PluginIdentifier("de.glymera", "GlymeraMagnet");
    PluginManager.get()
        .load(glymera, new JavaPlugin(new JavaPluginInit(mods, new HytaleLogger())) {});
    server.load();
    PluginManager.get().unload(glymera);
    assertContains("WARNING GlymeraMagnet is still installed", server.logger.lines.toString());
    PlayerRef player = player("a", 0, 0, 0);
    assertEquals(1, reply(player, "/magnet status").lines().count());
    player.isAdmin = true;
    assertContains("GlymeraMagnet is still installed", reply(player, "/magnet status"));
    configure("{\"opOnly\": true}");
    reply(player, "/magnet reload");
    assertContains("Only operators may use the magnet", reply(player, "/magnet status"));
  }

  @Test
  void aReloadInTheMiddleOfASaveKeepsEveryChoice() {
    server.load();
    for (int round = 0; round < 10; round++) {
      List<PlayerRef> players =
          IntStream.range(0, 20).mapToObj(index -> new PlayerRef("player" + index)).toList();
      for (PlayerRef player : players) {
        server.say(player, "/magnet");
      }
      server.load();
      for (PlayerRef player : players) {
        server.say(player, "/magnet status");
        assertContains(round % 2 == 0 ? "Magnet on" : "Magnet off", player.chat.get(1));
      }
    }
  }

  @Test
  void aShutdownWaitsForThePassUnderWay() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    drop("stone", 1, 4, 0);
    Thread unloading = new Thread(server::unload);
    server.addVeto(
        (_, _) -> {
          unloading.start();
          while (unloading.getState() == Thread.State.RUNNABLE) {
            Thread.yield();
          }
          assertNotNull(LockSupport.getBlocker(unloading));
          return false;
        });
    pass(1);
    assertDoesNotThrow(() -> unloading.join());
    assertHolds(Map.of("stone", 1), player);
    drop("wood", 1, 4, 0);
    pass(1);
    assertEquals(Map.of("wood", 1), onGround());
  }

  @Test
  void anUnwritablePlayersFileIsWarnedOfAndTheMagnetWorks() throws IOException {
    server.load();
    world.tick();
    Files.move(server.dataFolder, mods.resolve("moved away"));
    Files.writeString(server.dataFolder, "in the way");
    PlayerRef player = magnet("a", 0, 0);
    drop("stone", 1, 4, 0);
    pass(1);
    server.unload();
    assertHolds(Map.of("stone", 1), player);
    assertContains("could not be saved", server.logger.lines.toString());
  }

  @Test
  void aDamagedOrOlderLibraryIsReplaced() throws IOException {
    server.load();
    server.unload();
    Path library = libraries().getFirst();
    Files.delete(library);
    Files.writeString(library, "cut short");
    Files.writeString(library.resolveSibling("older.so"), "");
    server.load();
    assertEquals(List.of(library), libraries());
    assertTrue(Files.size(library) > 100_000);
  }

  @Test
  void aLibraryOfAnotherVersionIsRefused() {
    server.patch = PluginLoader.withVersion(1);
    server.load();
    assertOneFault("belongs to another version of Lootstone");
    assertEquals("Command not found", reply(player("a", 0, 0, 0), "/magnet"));
  }

  @Test
  void onAnUnknownPlatformItSaysSoAndStaysOff() {
    String processor = System.setProperty("os.arch", "riscv64");
    try {
      server.load();
    } finally {
      System.setProperty("os.arch", processor);
    }
    assertOneFault("there is no native library for linux-riscv64");
    assertEquals("Command not found", reply(player("a", 0, 0, 0), "/magnet"));
  }

  @Test
  void aJavaThatDeniesNativeAccessIsToldWhichFlagToAdd() throws Exception {
    Process java =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "--illegal-native-access=deny",
                "-Dlootstone.jar=" + Server.BUILT_JAR,
                "--class-path=" + System.getProperty("java.class.path"),
                StartOnce.class.getName(),
                mods.toString())
            .redirectErrorStream(true)
            .start();
    String log = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, java.waitFor(), log);
    assertEquals(
        "SEVERE Lootstone stays off: start Java with --enable-native-access=ALL-UNNAMED",
        log.strip());
  }

  /** Starts and stops a server in the given folder, and prints its log. */
  static final class StartOnce {
    void main(String[] arguments) {
      try (Server server = new Server(Path.of(arguments[0]))) {
        server.load();
        server.logger.lines.forEach(System.out::println);
      }
    }
  }

  @Test
  void theJarHoldsOnlyOurClassesWithLicencesAndTheVersion() throws IOException {
    try (ZipFile jar = new ZipFile(Server.BUILT_JAR.toFile())) {
      List<String> names = jar.stream().map(ZipEntry::getName).toList();
      assertEquals(
          List.of(),
          names.stream()
              .filter(name -> name.endsWith(".class") && !name.startsWith("lootstone/hytale/"))
              .toList());
      // A jar for this machine alone is never given away, and needs no licences.
      boolean isShipped = Server.BUILT_JAR.getParent().endsWith("dist");
      assertEquals(
          isShipped ? 4 : 1,
          names.stream().filter(name -> name.startsWith("lootstone/native/")).count());
      assertEquals(
          isShipped, names.containsAll(List.of("META-INF/LICENSE-MIT", "META-INF/LICENSE-APACHE")));
    }
    assertEquals(
        "lootstone-hytale-" + Server.manifest("Version") + ".jar",
        Server.BUILT_JAR.getFileName().toString());
  }

  private List<Path> libraries() throws IOException {
    try (Stream<Path> files = Files.list(server.dataFolder.resolve("native"))) {
      return files.toList();
    }
  }
}
