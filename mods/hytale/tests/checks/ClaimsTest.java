package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.buuz135.simpleclaims.claim.ClaimManager;
import com.hyperfactions.protection.ProtectionChecker;
import com.hypixel.hytale.common.plugin.PluginIdentifier;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.logger.HytaleLogger;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import com.hypixel.hytale.server.core.plugin.PluginBase;
import com.hypixel.hytale.server.core.plugin.PluginManager;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import standin.Entities;
import standin.ItemSystem;
import standin.Land;
import standin.Server;

/** The owner has claimed the 32 blocks west of x = 0. */
class ClaimsTest extends OnServer {
  enum Guard {
    OrbisGuard("OrbisGuard", "OrbisGuard", "com.orbisguard.OrbisGuardPlugin"),
    HyperProtect("somebody", "Regions", "com.hyperprotect.GuardPlugin"),
    HyperFactions(
        "com.hyperfactions", "HyperFactions", "com.hyperfactions.platform.HyperFactionsPlugin"),
    SimpleClaims("Buuz135", "SimpleClaims", "com.buuz135.simpleclaims.Main");

    final PluginIdentifier identifier;
    final String main;

    Guard(String group, String name, String main) {
      identifier = new PluginIdentifier(group, name);
      this.main = main;
    }
  }

  private static final String OPEN_GATHER = "{\"gather\": {\"opOnly\": false}}";

  private static final String MIXINS = "orbisguard.mixins.loaded";

  private PlayerRef owner;
  private PlayerRef stranger;
  private Ref<EntityStore> claimed;

  @BeforeEach
  void claimLand() {
    owner = player("owner", -5.5, 0, 0.5);
    stranger = player("stranger", 2.5, 0, 0.5);
    Land.claim("main", -1, -1, owner.getUuid());
    Land.claim("main", -1, 0, owner.getUuid());
    claimed = drop("gem", 1, -0.75, 2);
  }

  @AfterEach
  void removePlugins() {
    List.of(Guard.values()).forEach(ClaimsTest::remove);
    Land.clear();
    System.clearProperty(MIXINS);
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheOwnersMagnetTakesFromAClaim(Guard guard) throws Exception {
    install(guard, Change.NONE);
    Land.strangersPickUp = false;
    server.load();
    assertContains("Land-claim plugins found: " + guard, server.logger.lines.toString());
    drop("stone", 1, 0.25, -2);
    server.say(stranger, "/magnet on");
    pass(2);
    assertHolds(Map.of("stone", 1), stranger);
    assertContains("protected land): gem", reply(stranger, "/magnet why"));
    server.say(owner, "/magnet on");
    pass(2);
    assertHolds(Map.of("gem", 1), owner);
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheOwnersSweepTakesFromAClaimOrPutsIntoIt(Guard guard) throws Exception {
    install(guard, Change.NONE);
    load(OPEN_GATHER);
    List<Ref<EntityStore>> free = scatter();
    assertEquals(
        "stranger's /gather: Gathered 12 drops. 1 stayed: on protected land.",
        reply(stranger, "/gather"));
    assertEquals(-0.75, position(claimed).x);
    free.forEach(drop -> assertTrue(position(drop).x >= 0 && position(drop).x < 30));

    world.run(() -> Entities.leave(stranger));
    assertEquals("owner's /gather: Gathered 13 drops.", reply(owner, "/gather"));
    assertTrue(position(claimed).x < -1);
    free.forEach(drop -> assertTrue(position(drop).x < 0));
  }

  @ParameterizedTest
  @EnumSource
  void aSweepForNobodyIsAStrangers(Guard guard) throws Exception {
    install(guard, Change.NONE);
    server.load();
    List<Ref<EntityStore>> free = scatter();
    server.api("sweep", world, new Vector3d(2.5, 0, 0.5), null);
    pass(1);
    assertEquals(-0.75, position(claimed).x);
    free.forEach(drop -> assertTrue(position(drop).x >= 0 && position(drop).x < 30));
  }

  @ParameterizedTest
  @EnumSource
  void aPluginThatThrowsIsNamedOnceAndThoseDropsStay(Guard guard) throws Exception {
    install(guard, Change.NONE);
    load(OPEN_GATHER);
    Land.isBroken = true;
    drop("stone", 1, 0.25, -2);
    server.say(stranger, "/magnet on");
    server.say(owner, "/magnet on");
    pass(3);
    assertHolds(Map.of("stone", 1), stranger);
    assertHolds(Map.of(), owner);
    server.say(stranger, "/magnet off");
    server.say(owner, "/magnet off");
    List<Ref<EntityStore>> free = scatter();
    assertEquals(
        "stranger's /gather: Gathered 12 drops. 1 stayed: on protected land.",
        reply(stranger, "/gather"));
    assertEquals(-0.75, position(claimed).x);
    free.forEach(drop -> assertTrue(position(drop).x >= 0));
    assertOneFault(guard.toString());
    assertContains(" could not be asked", operatorsStatus());
    Land.isBroken = false;
    world.run(() -> ItemSystem.position(owner.body).x = -5.5);
    server.say(owner, "/magnet on");
    pass(2);
    assertHolds(Map.of("gem", 1), owner);
  }

  @ParameterizedTest
  @EnumSource
  void respectClaimsCanBeSwitchedOff(Guard guard) throws Exception {
    install(guard, Change.NONE);
    load("{\"respectClaims\": false}");
    server.say(stranger, "/magnet on");
    pass(1);
    assertHolds(Map.of("gem", 1), stranger);
  }

  @ParameterizedTest
  @EnumSource(names = {"HyperFactions", "SimpleClaims"})
  void aVersionThatCannotBeAskedStopsEverythingAndSaysWhy(Guard guard) throws Exception {
    install(
        guard,
        guard == Guard.SimpleClaims
            ? new WithoutMember(ClaimManager.class, "isAllowedToInteract")
            : new WithoutMember(ProtectionChecker.class, "canPickupItem"));
    load(OPEN_GATHER);
    String cause = "Land protection is off: this version of " + guard + " can't be asked";
    assertEquals(1, server.logger.lines.stream().filter(line -> line.contains(cause)).count());
    assertContains(cause, reply(stranger, "/magnet on"));
    assertContains(cause, reply(stranger, "/gather"));
    owner.isAdmin = true;
    assertContains(cause, reply(owner, "/magnet status"));
    assertEquals(-0.75, position(claimed).x);

    configure("{\"respectClaims\": false}");
    reply(owner, "/magnet reload");
    assertHolds(Map.of("gem", 1), stranger);
  }

  @ParameterizedTest
  @EnumSource(names = {"OrbisGuard", "HyperFactions", "SimpleClaims"})
  void aReloadedPluginIsAskedAgainOnceLootstoneIsReloaded(Guard guard) throws Exception {
    install(guard, Change.NONE);
    server.load();
    remove(guard);
    install(guard, Change.NONE);
    server.say(owner, "/magnet on");
    pass(2);
    assertHolds(Map.of(), owner);
    assertOneFault("reload Lootstone too");
    assertContains("reload Lootstone too", operatorsStatus());
    server.load();
    pass(1);
    assertHolds(Map.of("gem", 1), owner);
  }

  @Test
  void aBridgeThatIsFilledLaterIsAsked() throws Exception {
    server.load();
    assertContains("Land-claim plugins found: none.", server.logger.lines.toString());
    install(Guard.HyperProtect, Change.NONE);
    wallIn(BlockType.ROCK);
    server.say(stranger, "/magnet on");
    pass(1);
    assertHolds(Map.of(), stranger);
  }

  @Test
  void orbisGuardsBypassHolds() throws Exception {
    install(Guard.OrbisGuard, Change.NONE);
    server.load();
    stranger.permissions.add("orbisguard.bypass");
    server.say(stranger, "/magnet on");
    pass(1);
    assertHolds(Map.of("gem", 1), stranger);
  }

  @ParameterizedTest
  @EnumSource
  void whoMayPickUpButNotBuildPullsWhatTheySeeAndSweepsNothing(Guard guard) throws Exception {
    System.setProperty(MIXINS, "true");
    Land.strangersPickUp = guard == Guard.SimpleClaims ? true : null;
    install(guard, Change.NONE);
    load(OPEN_GATHER);
    scatter();
    Ref<EntityStore> inTheOpen = drop("gold", 1, -7, 8);
    wallIn(BlockType.ROCK);
    server.say(stranger, "/magnet on");
    pass(2);
    assertHolds(Map.of(), stranger);
    assertContains("protected land): gem", reply(stranger, "/magnet why"));
    assertContains("2 stayed: on protected land.", reply(stranger, "/gather"));
    assertHolds(Map.of("wood", 12), stranger);
    assertEquals(-7, position(inTheOpen).x);

    wallIn(BlockType.AIR);
    pass(2);
    assertHolds(Map.of("wood", 12, "gem", 1), stranger);
    server.say(stranger, "/magnet off");
    pass(10);
    List<Ref<EntityStore>> free = scatter();
    assertContains("Gathered 12 drops. 1 stayed: on protected land.", reply(stranger, "/gather"));
    free.forEach(drop -> assertTrue(position(drop).x >= 0));
  }

  @ParameterizedTest
  @EnumSource
  void byDefaultAClosedBaseKeepsItsDropsAndOpenLandIsFree(Guard guard) throws Exception {
    install(guard, Change.NONE);
    server.load();
    wallIn(BlockType.ROCK);
    drop("stone", 1, 6, 0);
    server.say(stranger, "/magnet on");
    pass(2);
    assertHolds(Map.of("stone", 1), stranger);
    assertEquals(1, operatorsStatus().lines().count());
  }

  @Test
  void orbisGuardsHookCanStillForbidWhatIsInSight() throws Exception {
    System.setProperty(MIXINS, "true");
    Land.strangersPickUp = false;
    install(Guard.OrbisGuard, Change.NONE);
    server.load();
    server.say(stranger, "/magnet on");
    pass(1);
    assertHolds(Map.of(), stranger);
  }

  @Test
  void theSelfTestGivesEachPluginsAnswers() throws Exception {
    install(Guard.HyperFactions, Change.NONE);
    install(Guard.SimpleClaims, Change.NONE);
    server.load();
    owner.isAdmin = true;
    String report = selfTest(owner, "");
    assertContains("PASS HyperFactions: version unknown, caller OPEN, stranger VISITOR", report);
    assertContains("PASS SimpleClaims: version unknown, caller OPEN, stranger CLOSED", report);
    Land.isBroken = true;
    assertContains("FAIL SimpleClaims: version unknown, caller unanswered", selfTest(owner, ""));
    assertEquals(2, server.takeFaults().size());
  }

  @ParameterizedTest
  @EnumSource(names = {"OrbisGuard", "HyperFactions", "SimpleClaims"})
  void theManifestHasThePluginStartFirst(Guard guard) {
    String name = guard.identifier.group() + ":" + guard.identifier.name();
    assertTrue(Server.manifest().getAsJsonObject("OptionalDependencies").has(name));
  }

  private void wallIn(BlockType type) {
    world.run(
        () -> IntStream.range(0, 15).forEach(cell -> chunks.setBlock(0, cell % 3, cell / 3, type)));
  }

  private String operatorsStatus() {
    PlayerRef operator = player("operator", 500, 0, 0);
    operator.isAdmin = true;
    return reply(operator, "/magnet status");
  }

  private List<Ref<EntityStore>> scatter() {
    // Beside its owner, a sweep would leave the claimed drop without asking.
    world.run(() -> ItemSystem.position(owner.body).x = -16.5);
    return IntStream.range(0, 12).mapToObj(index -> drop("wood", 1, 35, index * 3 - 18)).toList();
  }

  /** As in the game, the plugin has a class loader of its own. */
  private void install(Guard guard, Change change) throws ReflectiveOperationException {
    Object plugin =
        new FreshClasses("com\\.(orbisguard|hyper|buuz135).*", change)
            .loadClass(guard.main)
            .getConstructor(JavaPluginInit.class)
            .newInstance(new JavaPluginInit(mods, new HytaleLogger()));
    PluginManager.get().load(guard.identifier, (PluginBase) plugin);
  }

  private static void remove(Guard guard) {
    if (PluginManager.get().getPlugin(guard.identifier) != null) {
      PluginManager.get().unload(guard.identifier);
    }
  }
}
