package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import standin.Entities;
import standin.Fault;
import standin.Server;

class SelfTestTest extends OnServer {
  @Test
  void itPassesLeavesNothingAndNamesNobody() throws IOException {
    PlayerRef caller = operator();
    server.load();
    server.write(
        mods.resolve("de.glymera_GlymeraMagnet/players.json"),
        "{\"enabledPlayers\": [\"%s\"], \"Kweebec\": {\"radius\": 7, \"on\": true}}"
            .formatted(caller.getUuid()));
    caller.inventory.container.addItemStack(Entities.stack("Rock_Stone", 70));
    world.run(() -> chunks.setBlock(18, 0, 18, BlockType.CHEST));
    world.run(() -> chunks.setBlock(14, 0, 14, BlockType.HOPPER));
    magnet("bystander", 18, 16);
    server.say(caller, "/magnet on");
    String report = selfTest(caller, "");
    assertContains("/magnet selftest: 9 PASS, 0 FAIL, 0 SKIP", report);
    assertContains("Lootstone " + Server.manifest("Version") + ", Hytale", report);
    assertContains("Block CHEST: floor (1)", report);
    assertContains("Block HOPPER: floor, may take drops (1)", report);
    assertContains(
        "{\"enabledPlayers\":[\"<uuid>\"],\"<text>\":{\"radius\":<number>,\"on\":true}}", report);
    assertHolds(Map.of("Rock_Stone", 70), caller);
    assertContains("SKIP restart", selfTest(caller, " verify"));

    restart();
    report = selfTest(operator(), " verify");
    assertContains("PASS whole pull", report);
    assertContains("PASS restart: 3 pulled, 5 moved", report);
    assertFalse(report.contains("Kweebec") || report.contains(caller.getUuid().toString()));
    assertEquals(Map.of(), onGround());
  }

  @ParameterizedTest
  @CsvSource({
    "HIDES_THE_REMAINDER, 'partial pull: 2 due, 2 gained, 5 taken'",
    "HIDES_THE_GRANT, 'partial pull: 2 due, 2 gained, 0 taken'",
    "IGNORES_THE_MARK, mark after a pull",
    "SAVES_NO_CHANGE, 'restart: 5 pulled'",
    "DELETES_AT_A_BORDER, 'move: 0 of 5'",
    "IGNORES_THE_ORDER, 'order: Lootstone, PlayerItemEntityPickupSystem'"
  })
  void itNamesAFaultOfTheGame(Fault fault, String named) throws IOException {
    Fault.planted = fault;
    server.load();
    PlayerRef caller = operator();
    selfTest(caller, "");
    assertHolds(Map.of(), caller);
    restart();
    assertContains("FAIL " + named, selfTest(operator(), " verify"));
    assertEquals(Map.of(), onGround());
  }

  @Test
  void itIsForOperatorsAndSaysWhatItCouldNotTry() throws IOException {
    server.load();
    assertContains("Only operators", reply(player("guest", 0, 0, 0), "/magnet selftest"));
    assertFalse(Files.exists(server.dataFolder.resolve("selftest.txt")));
    assertEquals(Map.of(), onGround());
    PlayerRef caller = operator();
    caller.inventory.container.capacity = 0;
    assertContains("SKIP pulls: the inventory needs a free slot", selfTest(caller, ""));

    server.say(caller, "/magnet selftest");
    world.run(() -> Entities.leave(caller));
    pass(1);
    assertEquals(Map.of(), onGround());
    assertContains("SKIP the world", selfTest(caller, ""));
  }

  private PlayerRef operator() {
    PlayerRef operator = player("Kweebec", 16.5, 0, 16.5);
    operator.isAdmin = true;
    return operator;
  }
}
