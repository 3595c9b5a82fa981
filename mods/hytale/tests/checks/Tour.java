package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.event.events.ecs.BreakBlockEvent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.joml.Vector3i;
import standin.Entities;

/**
 * Starts a server and tries each feature. It takes those that must be off, and a line of the log.
 */
public final class Tour extends OnServer implements BiConsumer<Set<String>, String> {
  static final String STAYS_OFF = "Lootstone stays off";

  private static final Set<String> IN_STATUS =
      Set.of(
          "magnet", "gather", "sight", "claims", "grace", "sneak", "held", "effects", "earnings");

  private Set<String> off;
  private PlayerRef operator;
  private PlayerRef careful;

  public Tour(Path mods) {
    this.mods = mods;
  }

  @Override
  public void accept(Set<String> off, String logged) {
    this.off = off;
    startServer();
    try {
      operator = player("operator", 0, 0, 0);
      operator.isAdmin = true;
      careful = player("careful", 200, 0, 0);
      server.write(
          server.dataFolder.resolve("players.json"),
          """
          {"version": 1, "players": {"%s": {"magnet": true},
            "%s": {"magnet": true, "mode": "held", "sneak": true}}}\
          """
              .formatted(operator.getUuid(), careful.getUuid()));
      Entities.define("stone", 0, "Cobblestone", "Rocks");
      load("{\"respectClaims\": false, \"deathGraceMs\": 0, \"gather\": {\"opOnly\": false}}");
      assertContains(logged, server.logger.lines.toString());
      if (logged.equals(STAYS_OFF)) {
        assertOneFault(STAYS_OFF);
      }
      pull();
      gather();
      if (has("commands", "permissions")) {
        readStatus();
        pullWithEveryProtection();
        speak();
        die();
        earn();
        testItself();
      }
    } finally {
      stopServer();
    }
  }

  private void pull() {
    PlayerRef walker = player("walker", 100, 0, 0);
    drop("soil", 1, 101, 0);
    operator.inventory.container.capacity = 1;
    drop("stone", 40, 4, 0);
    drop("stone", 40, -4, 0);
    world.run(() -> world.disk.save(world));
    pass(0.3);
    reloadDrops();
    assertHolds(Map.of("soil", 1), walker);
    assertHolds(has("magnet") ? Map.of("stone", 64) : Map.of(), operator);
    assertEquals(Map.of("stone", has("magnet") ? 16 : 80), onGround());
    assertEquals(has("magnet", "effects") ? List.of("64 stone") : List.of(), operator.notices);

    operator.inventory.container.capacity = 2;
    Holder<EntityStore> wood = item("wood", 1, 0, 4);
    Ref<EntityStore> thrown = world.call(() -> Entities.spawnThrown(operator, wood));
    pass(0.3);
    assertEquals(has("magnet") && !has("grace", "throws"), !thrown.isValid(), "a throw came back");
  }

  private void gather() {
    Ref<EntityStore> far = drop("gem", 1, 40, 0);
    String summary = reply(operator, "/gather");
    if (has("gather", "commands")) {
      assertEquals(has("callers"), summary.contains("operator's"), summary);
    }
    assertEquals(has("gather", "commands"), !far.isValid() || position(far).x != 40, "gathered");
  }

  private void readStatus() {
    String status = reply(operator, "/magnet status");
    assertEquals(
        off.stream()
            .map(one -> one.replace("throws", "earnings"))
            .distinct()
            .filter(IN_STATUS::contains)
            .count(),
        status
            .lines()
            .filter(line -> line.matches("[^.]* is off: this version of Hytale.*"))
            .count(),
        status);
  }

  private void pullWithEveryProtection() {
    configure("{\"throughWalls\": false, \"respectClaims\": true, \"deathGraceMs\": 1000}");
    server.say(operator, "/magnet reload");
    careful.inventory.container.addItemStack(Entities.stack("stone", 1));
    boolean pulls = has("magnet", "sight", "claims", "grace", "held");
    world.run(() -> Entities.setState(careful, "sneaking"));
    Ref<EntityStore> held = drop("stone", 1, 204, 0);
    pass(0.3);
    assertEquals(pulls && !has("sneak"), !held.isValid(), "pulled while sneaking");
    world.run(() -> Entities.setState(careful, "walking"));
    pass(0.3);
    assertEquals(pulls, !held.isValid(), "pulled with every protection");
  }

  private void speak() {
    assertEquals(has("completion"), server.completions("magnet").contains("status"));
    assertEquals(has("names"), reply(operator, "/magnet only stone").contains("Cobblestone"));
    assertEquals(has("groups"), reply(operator, "/magnet only rocks").contains("group:rocks"));
    if (has("magnet") || has("gather")) {
      String hand = reply(careful, "/magnet only hand");
      assertEquals(has("hand"), hand.contains("pulls only"), hand);
    }
    careful.language = "de-DE";
    assertContains(has("languages") ? "Magnet an." : "Magnet on.", reply(careful, "/magnet on"));
  }

  /** By default, whatever is missing, a stranger never gets what another has died with. */
  private void die() {
    configure("{\"respectClaims\": false}");
    server.say(operator, "/magnet reload");
    pass(0.1);
    PlayerRef dead = player("dead", 450, 0, 0);
    magnet("looter", 400, 0);
    Holder<EntityStore> sword = item("sword", 1, 404, 0);
    Ref<EntityStore> lost = world.call(() -> Entities.spawnLostOnDeath(dead, sword));
    Ref<EntityStore> plain = drop("soil", 1, 396, 0);
    pass(0.3);
    assertEquals(true, lost.isValid(), "a stranger took a death drop");
    assertEquals(has("magnet", "grace"), !plain.isValid(), "pulled under the death grace");
  }

  /** Whatever is missing, a stranger never gets what another has mined. */
  private void earn() {
    configure("{\"ownerGraceMs\": 5000, \"respectClaims\": false}");
    server.say(operator, "/magnet reload");
    pass(0.1);
    PlayerRef miner = player("miner", 300, 0, 0);
    magnet("stranger", 307, 0);
    Ref<EntityStore> mined =
        world.call(() -> Entities.mine(miner, new BreakBlockEvent(new Vector3i(304, 0, 0)), "gem"));
    pass(0.3);
    assertEquals(true, mined.isValid(), "a stranger took what was mined");
    reply(miner, "/magnet on");
    assertEquals(
        has("magnet", "grace", "earnings", "throws"), !mined.isValid(), "the miner got it");
  }

  /** A part of it may throw for want of a member, but its report must still come, and say so. */
  private void testItself() {
    operator.inventory.container.capacity = 9;
    try {
      assertContains((off.isEmpty() ? "PASS" : "FAIL") + " members", selfTest(operator, ""));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
    if (!off.isEmpty()) {
      server.logger.lines.removeIf(line -> line.startsWith("SEVERE Lootstone failed to test "));
    }
    assertEquals(
        List.of(),
        operator.inventory.container.stacks.stream()
            .filter(stack -> stack.metadata != null)
            .toList());
  }

  private boolean has(String... features) {
    return Stream.of(features).noneMatch(off::contains);
  }
}
