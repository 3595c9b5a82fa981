package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.system.EcsEvent;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.event.events.ecs.BreakBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.DamageBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.UseBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.UseEntityEvent;
import com.hypixel.hytale.server.core.modules.entity.damage.Damage;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import standin.Entities;

/** Permissions, the grace for what was earned, piling and zones. */
class OwnersTest extends OnServer {
  private static final String PUBLIC = "{\"ownerGraceMs\": 5000, \"gather\": {\"opOnly\": false}}";

  @Test
  void eachPermissionOpensOnlyItsFeatureAndIsReadAfresh() {
    load("{\"opOnly\": true}");
    PlayerRef player = player("a", 0, 0, 0);
    assertContains("Only operators", reply(player, "/magnet on"));
    player.permissions.add("lootstone.magnet");
    assertEquals("Magnet on.", reply(player, "/magnet on"));
    drop("stone", 1, 4, 0);
    assertContains("Only operators", reply(player, "/gather"));
    assertHolds(Map.of("stone", 1), player);

    player.permissions.clear();
    player.permissions.add("lootstone.gather");
    drop("wood", 1, 4, 0);
    assertContains("Only operators", reply(player, "/magnet reload"));
    assertHolds(Map.of("stone", 1), player);
    assertContains("Gathered 1 drop", reply(player, "/gather"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mined", "killed", "thrown", "chipped", "hit", "used block", "used mob"})
  void aStrangerGetsNothingThatIsAnothersAndItsOwnerGetsIt(String how) {
    load(PUBLIC);
    PlayerRef stranger = magnet("stranger", 7, 0);
    PlayerRef owner = player("owner", 0, 0, 0);
    Ref<EntityStore> drop = earn(owner, how);
    reply(stranger, "/gather");
    pass(2);
    assertEquals(4.5, position(drop).x);
    if (how.equals("thrown")) {
      pass(3);
      assertHolds(Map.of("gem", 1), stranger);
    } else {
      reply(owner, "/magnet on");
      assertHolds(Map.of("gem", 1), owner);
    }
  }

  @Test
  void theManualsPublicServerWorksAsWritten() throws IOException {
    load(Files.readString(Path.of("docs/hytale.md")).split("```json")[1].split("```")[0]);
    assertFalse(server.logger.lines.toString().contains("WARNING"), server.logger.lines::toString);
    PlayerRef guest = player("guest", 100, 0, 0);
    PlayerRef stranger = player("stranger", 7, 0, 0);
    stranger.permissions.addAll(List.of("lootstone.magnet", "lootstone.gather"));
    PlayerRef owner = player("owner", 0, 0, 0);
    earn(owner, "mined");
    Holder<EntityStore> armour = item("armour", 1, 4, 2);
    world.run(() -> Entities.spawnLostOnDeath(owner, armour));
    drop("wood", 1, 104, 0);
    assertContains("2 stayed", reply(stranger, "/gather"));
    drop("soil", 1, 11, 0);
    assertContains("again in", reply(stranger, "/gather"));
    owner.permissions.add("lootstone.magnet");
    pass(0.5);
    assertHolds(Map.of(), guest);
    assertHolds(Map.of("soil", 1), stranger);
    assertHolds(Map.of("gem", 1, "armour", 1), owner);
  }

  @Test
  void theGraceEnds() {
    load(PUBLIC);
    PlayerRef stranger = magnet("stranger", 7, 0);
    earn(player("owner", 0, 0, 0), "mined");
    pass(4.5);
    assertHolds(Map.of(), stranger);
    pass(1);
    assertHolds(Map.of("gem", 1), stranger);
  }

  @Test
  void byDefaultWhatWasMinedIsAnybodys() {
    server.load();
    PlayerRef stranger = magnet("stranger", 7, 0);
    earn(player("owner", 0, 0, 0), "mined");
    pass(0.5);
    assertHolds(Map.of("gem", 1), stranger);
  }

  @Test
  void nobodyEarnsByACancelledBreakOrByBreakingNearby() {
    load(PUBLIC);
    PlayerRef stranger = magnet("stranger", 7, 0);
    PlayerRef miner = player("miner", 0, 0, 0);
    BreakBlockEvent forbidden = new BreakBlockEvent(new Vector3i(4, 0, 0));
    world.run(
        () -> {
          Entities.mine(miner, forbidden, "soil");
          forbidden.setCancelled(true);
          Entities.mine(miner, new BreakBlockEvent(new Vector3i(3, 0, 0)), "gem");
        });
    pass(0.5);
    assertHolds(Map.of("soil", 1), stranger);
  }

  @Test
  void nobodyEarnsByAnOldOrCancelledHit() {
    load(PUBLIC);
    PlayerRef stranger = magnet("stranger", 7, 0);
    Damage.Source hunter = new Damage.EntitySource(player("hunter", 0, 0, 0).body);
    Ref<EntityStore> mob = world.call(() -> Entities.mob(world, new Vector3d(4.5, 0, 0.5)));
    raise(mob, new Damage(hunter), 1.2);
    Damage forbidden = new Damage(hunter);
    raise(mob, forbidden, 0);
    forbidden.setCancelled(true);
    drop("egg", 1, 4.5, 0.5);
    pass(0.5);
    assertHolds(Map.of("egg", 1), stranger);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hut", "tunnel"})
  void aSweepBringsAllThirtyStacksIntoANarrowPlace(String place) {
    server.load();
    // Without the game's own pickup, the pile stays to be looked at.
    world = server.world("narrow", new World.Rules(1f / 30, World.Rules.NO_WALKING, 2, true));
    chunks = world.getChunkStore();
    world.run(() -> build(place));
    PlayerRef caller = player("a", 0.5, 0, 0.5);
    caller.isAdmin = true;
    var drops = IntStream.range(0, 30).mapToObj(i -> drop("kind" + i, 1, 40, i)).toList();
    reply(caller, "/gather");
    pass(2);
    assertEquals("a's /gather: Gathered 30 drops.", String.join("\n", caller.chat));
    for (Ref<EntityStore> drop : drops) {
      Vector3d at = position(drop);
      double width = place.equals("hut") ? 2.5 : 0.5;
      // A chest's lid is a floor too.
      double top = place.equals("hut") ? 1 : 0;
      assertTrue(
          at.y >= 0 && at.y <= top && Math.abs(at.z - 0.5) <= width, () -> at.y + " " + at.z);
    }
  }

  @Test
  void onATowerLikeStacksMergeAndThePileStaysSmall() {
    server.load();
    world = server.world("narrow", new World.Rules(1f / 30, World.Rules.NO_WALKING, 2, true));
    chunks = world.getChunkStore();
    world.run(() -> build("tower"));
    PlayerRef caller = player("a", 0.5, 12, 0.5);
    caller.isAdmin = true;
    IntStream.range(0, 20).forEach(i -> drop("stone", 3, 40, 3 * i));
    assertEquals("a's /gather: Gathered 20 drops.", reply(caller, "/gather"));
    pass(4);
    List<Ref<EntityStore>> left = world.call(() -> Entities.items(world, false));
    assertEquals(List.of(12.0), left.stream().map(drop -> position(drop).y).toList());
    assertEquals(Map.of("stone", 60), onGround());

    IntStream.range(0, 20).forEach(i -> drop("kind" + i, 1, 40, 3 * i));
    assertContains("Gathered 15 drops. 5 stayed", reply(caller, "/gather"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mined", "killed", "thrown"})
  void byDefaultTheLogNamesWhoTookAnothersDropLongAfter(String how) {
    server.load();
    earn(player("owner", 0, 0, 0), how);
    pass(40);
    magnet("stranger", 7, 0);
    pass(0.5);
    String log = server.logger.lines.toString();
    assertContains("stranger pulled 1 gem from (4.5, ", log);
    assertContains("which owner " + (how.equals("thrown") ? "threw" : "earned"), log);
  }

  @Test
  void aZoneMadeByCommandHoldsOnlyInItsWorld() {
    server.load();
    PlayerRef owner = player("owner", 8, 0, 0);
    owner.isAdmin = true;
    assertContains("Added", reply(owner, "/magnet zone add shop 4"));
    server.load();
    for (String name : new String[] {"main", "other"}) {
      world = server.world(name, World.Rules.DEFAULT);
      magnet(name, 0, 0);
      Ref<EntityStore> drop = drop("stone", 1, 4.5, 0);
      pass(0.5);
      assertEquals(name.equals("main"), drop.isValid());
    }
    assertFalse(reply(owner, "/magnet zone list").contains("other"));
  }

  private void build(String place) {
    if (place.equals("hut")) {
      chunks.setBlock(2, 0, 0, BlockType.CHEST);
      chunks.setBlock(-2, 0, 0, BlockType.CHEST);
      chunks.setBlock(0, 0, 2, BlockType.FURNACE);
    }
    for (int x = -30; x <= 30; x++) {
      for (int y = 0; y < 12; y++) {
        for (int z = -3; z <= 3; z++) {
          boolean isSolid =
              switch (place) {
                case "hut" ->
                    Math.abs(x) <= 3 && y <= 3 && (Math.abs(x) == 3 || Math.abs(z) == 3 || y == 3);
                case "tunnel" -> z != 0 || y > 1 || Math.abs(x) > 8;
                default -> x == 0 && z == 0;
              };
          if (isSolid) {
            chunks.setBlock(x, y, z, BlockType.ROCK);
          }
        }
      }
    }
  }

  /** A gem comes to lie at x = 4.5. */
  private Ref<EntityStore> earn(PlayerRef owner, String how) {
    if (how.equals("killed")) {
      Ref<EntityStore> corpse = world.call(() -> Entities.kill(owner, new Vector3d(4.5, 0, 0.5)));
      pass(1.5);
      return world.call(() -> Entities.decay(corpse, "gem"));
    }
    Holder<EntityStore> gem = item("gem", 1, 4.5, 0.5);
    Vector3i block = new Vector3i(4, 0, 0);
    Ref<EntityStore> mob = world.call(() -> Entities.mob(world, new Vector3d(5.5, 0, 0.5)));
    switch (how) {
      case "thrown" -> {
        return world.call(() -> Entities.spawnThrown(owner, gem));
      }
      case "mined" -> {
        return world.call(() -> Entities.mine(owner, new BreakBlockEvent(block), "gem"));
      }
      case "chipped" -> raise(owner.body, new DamageBlockEvent(block), 0);
      case "used block" -> raise(owner.body, new UseBlockEvent.Post(block), 0.5);
      case "used mob" -> raise(owner.body, new UseEntityEvent.Post(mob), 0.5);
      default -> raise(mob, new Damage(new Damage.EntitySource(owner.body)), 0.5);
    }
    return spawn(gem);
  }

  private void raise(Ref<EntityStore> on, EcsEvent event, double secondsUntilTheDrop) {
    world.run(() -> on.getStore().invoke(on, event));
    pass(secondsUntilTheDrop);
  }
}
