package checks;

import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SightTest extends OnServer {
  @BeforeEach
  void needSight() {
    load("{\"throughWalls\": false}");
  }

  @ParameterizedTest
  @CsvSource({"4, 0", "-4, 0", "0, 4", "0, -4", "4, 4", "-4, 4", "-4, -3", "3, -4"})
  void aWallHidesADropUntilItFalls(int x, int z) {
    buildRoom(BlockType.ROCK);
    PlayerRef player = magnet("a", 0.5, 0.5);
    drop("stone", 1, x + 0.5, z + 0.5);
    pass(1);
    assertContains("behind a wall", reply(player, "/magnet why"));
    buildRoom(BlockType.FIRE);
    pass(1.5);
    assertHolds(Map.of("stone", 1), player);
  }

  @Test
  void aMoveAsksTheClaimBeforeItLooks() {
    buildRoom(BlockType.ROCK);
    PlayerRef player = player("a", 20.5, 0, 0.5);
    player.permissions.add("lootstone.gather");
    server.addProtection((_, _) -> true);
    drop("gold", 1, 0.5, 0.5);
    assertContains("protected", reply(player, "/gather"));
  }

  @Test
  void aSweepTakesWhatIsBehindAWallOnlyForAnOperator() {
    buildRoom(BlockType.ROCK);
    PlayerRef player = player("a", 20.5, 0, 0.5);
    player.permissions.add("lootstone.gather");
    server.say(player, "/magnet on");
    drop("gold", 1, 0.5, 0.5);
    drop("stone", 1, 40, 0.5);
    assertContains("behind a wall", reply(player, "/gather"));
    assertHolds(Map.of("stone", 1), player);
    player.isAdmin = true;
    reply(player, "/gather");
    assertHolds(Map.of("stone", 1, "gold", 1), player);
  }

  @Test
  void aDropWithinASolidCellIsSeenAsOnASlab() {
    world = server.world("still", new World.Rules(0.05f, World.Rules.NO_WALKING, 0, false));
    world.run(() -> world.getChunkStore().setBlock(4, 0, 0, BlockType.ROCK));
    PlayerRef player = magnet("a", 0.5, 0.5);
    drop("stone", 1, 4.5, 0.5);
    pass(1);
    assertHolds(Map.of("stone", 1), player);
  }

  @Test
  void anUnloadedSectionBlocksTheView() {
    chunks.isLoaded = section -> section.get(0) < 0 == section.get(2) < 0;
    PlayerRef player = magnet("a", 2.5, 0.5);
    drop("stone", 1, -0.5, -2.5);
    pass(1);
    assertHolds(Map.of(), player);
    chunks.isLoaded = _ -> true;
    pass(1.5);
    assertHolds(Map.of("stone", 1), player);
  }

  private void buildRoom(BlockType wall) {
    world.run(
        () -> {
          for (int along = -2; along <= 2; along++) {
            for (int y = 0; y < 3; y++) {
              for (int side : new int[] {-2, 2}) {
                chunks.setBlock(along, y, side, wall);
                chunks.setBlock(side, y, along, wall);
              }
            }
          }
        });
  }
}
