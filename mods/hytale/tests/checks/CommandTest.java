package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.hypixel.hytale.server.core.Message;
import com.hypixel.hytale.server.core.command.system.CommandSender;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import standin.Entities;

class CommandTest extends OnServer {
  @Test
  void theConsoleReloadsForEveryWorldAndHasNoMagnet() {
    load("{\"opOnly\": true}");
    PlayerRef player = player("a", 0, 0, 0);
    player.isAdmin = true;
    server.say(player, "/magnet");
    player.isAdmin = false;
    drop("stone", 1, 4, 0);
    pass(1);
    assertHolds(Map.of(), player);

    configure("{\"opOnly\": false, \"radios\": 3}");
    assertContains("radios", console("/gmagnet reload"));
    pass(1);
    assertHolds(Map.of("stone", 1), player);
    assertContains("Only players", console("/magnet"));
    assertContains("player", console("/gather"));
  }

  @Test
  void theSelfTestRunsOnlyWhenTheCoreAsksForIt() throws IOException {
    server.load();
    Path report = server.dataFolder.resolve("selftest.txt");
    console("/magnet selftest nonsense");
    assertFalse(Files.exists(report));
    assertContains("selftest.txt: 1 PASS, 0 FAIL, 1 SKIP", console("/gmagnet SelfTest"));
    assertContains("selftest.txt: 0 PASS, 0 FAIL, 1 SKIP", console("/magnet selftest VERIFY"));
    assertContains("/magnet selftest verify: ", Files.readString(report));
  }

  @Test
  void aReloadInOneWorldReachesAnother() {
    server.load();
    PlayerRef player = magnet("a", 0, 0);
    PlayerRef owner = new PlayerRef("owner");
    owner.isAdmin = true;
    World other = server.world("other", World.Rules.DEFAULT);
    other.run(() -> Entities.join(other, owner, new Vector3d(0, 0, 0)));
    player.isAdmin = true;
    pass(1);
    configure("{\"opOnly\": true, \"radius\": 9}");
    server.say(owner, "/magnet reload");
    drop("stone", 1, 8, 0);
    pass(1);
    assertHolds(Map.of("stone", 1), player);
  }

  @Test
  void aPlayerBetweenWorldsIsAnswered() {
    server.load();
    PlayerRef traveller = new PlayerRef("a");
    assertEquals("Magnet on.", reply(traveller, "/magnet"));
    assertContains("operators", reply(traveller, "/magnet reload"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/MAGNET  On | Magnet on",
        "/gmagnet off | Magnet off",
        "/magnet radius 2,5 | 2.5",
        "/magnet ignore Soil_* | Soil_*",
        "/magnet unignore Gr\u00fcn | Gr\u00fcn",
        "/magnet mode held | held",
        "/magnet sneak on | pause on",
        "/magnet status | Radius 5",
        "/magnet help | /gather",
        "/magnet why | off",
        "/magnet frobnicate | Usage",
        "/magnet reload | operators",
        "/gather | operators"
      })
  void aPlayerWithNoPermissionsGetsTheCoresAnswer(String line, String answer) {
    server.load();
    assertContains(answer, reply(player("a", 0, 0, 0), line));
  }

  private String console(String line) {
    List<String> lines = new ArrayList<>();
    server.say(
        new CommandSender() {
          @Override
          public boolean hasPermission(String node) {
            return true;
          }

          @Override
          public void sendMessage(Message message) {
            lines.add(message.text());
          }
        },
        line);
    return String.join("\n", lines);
  }
}
