package lootstone.hytale;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;

/**
 * The land-claim plugins, and how to ask each what a player may do at a place. They are called by
 * reflection, since any of them may be absent. The manifest lists the same ones.
 */
enum ClaimPlugin {
  ORBIS_GUARD("OrbisGuard", "OrbisGuard", "orbisguard.bridge") {
    @Override
    Rule bind(ClassLoader plugin) throws ReflectiveOperationException {
      Bridge bridge = new Bridge(property, 0, "check", CHECK);
      OrbisRegions regions = plugin == null ? null : new OrbisRegions(plugin);
      return visit -> {
        if (visit.holds().test("orbisguard.bypass")) {
          return Access.OPEN;
        }
        Abi.Point at = visit.at();
        MethodHandle hook = bridge.hook();
        boolean belongs = regions == null || regions.admit(visit);
        // Without its mixins there is no hook, and nothing tells what a region lets strangers take.
        return Access.of(
            hook == null
                ? belongs
                : (boolean)
                    hook.invoke(visit.player(), visit.world(), at.x(), at.y(), at.z(), "AUTO"),
            belongs);
      };
    }
  },

  /** It has no claims of its own, so an empty slot means that nobody guards that through it. */
  HYPER_PROTECT("com.hyperprotect", "HyperProtect-Mixin", "hyperprotect.bridge") {
    @Override
    Rule bind(ClassLoader plugin) {
      Bridge pickups = new Bridge(property, 4, "evaluate", EVALUATE);
      Bridge building = new Bridge(property, 18, "evaluateBlockPlace", EVALUATE_BLOCK);
      return visit -> {
        Abi.Point at = visit.at();
        int[] block = Points.cell(at);
        MethodHandle pickup = pickups.hook();
        MethodHandle build = building.hook();
        return Access.of(
            pickup == null
                || (int) pickup.invoke(visit.player(), visit.world(), at.x(), at.y(), at.z()) <= 0,
            build == null
                || (int) build.invoke(visit.player(), visit.world(), block[0], block[1], block[2])
                    <= 0);
      };
    }
  },

  HYPER_FACTIONS("com.hyperfactions", "HyperFactions", null) {
    @Override
    Rule bind(ClassLoader plugin) throws ReflectiveOperationException {
      if (plugin == null) {
        return null;
      }
      Class<?> api = plugin.loadClass("com.hyperfactions.api.HyperFactionsAPI");
      Class<?> checker = plugin.loadClass("com.hyperfactions.protection.ProtectionChecker");
      // It throws until the plugin is ready.
      MethodHandle getChecker =
          PUBLIC.findStatic(api, "getProtectionChecker", MethodType.methodType(checker));
      MethodHandle canPickUp = PUBLIC.findVirtual(checker, "canPickupItem", CAN_PICK_UP);
      MethodHandle canBuild = PUBLIC.findStatic(api, "canBuild", CAN_BUILD);
      return visit -> {
        Abi.Point at = visit.at();
        return Access.of(
            (boolean)
                canPickUp.invoke(
                    getChecker.invoke(), visit.player(), visit.world(), at.x(), at.y(), at.z()),
            (boolean) canBuild.invoke(visit.player(), visit.world(), at.x(), at.z()));
      };
    }
  },

  /** It does not guard walking over a drop, so this is its rule for picking up by hand. */
  SIMPLE_CLAIMS("Buuz135", "SimpleClaims", null) {
    @Override
    Rule bind(ClassLoader plugin) throws ReflectiveOperationException {
      if (plugin == null) {
        return null;
      }
      Class<?> manager = plugin.loadClass("com.buuz135.simpleclaims.claim.ClaimManager");
      Class<?> party = plugin.loadClass("com.buuz135.simpleclaims.claim.party.PartyInfo");
      MethodHandle getManager =
          PUBLIC.findStatic(manager, "getInstance", MethodType.methodType(manager));
      MethodHandle isAllowed = PUBLIC.findVirtual(manager, "isAllowedToInteract", IS_ALLOWED);
      Predicate<?> strangersUse = getter(party, "isBlockInteractEnabled");
      Predicate<?> strangersBuild = getter(party, "isBlockPlaceEnabled");
      return visit -> {
        int[] block = Points.cell(visit.at());
        Object claims = getManager.invoke();
        return Access.of(
            (boolean)
                isAllowed.invoke(
                    claims,
                    visit.player(),
                    visit.world(),
                    block[0],
                    block[2],
                    strangersUse,
                    "simpleclaims.party.protection.interact"),
            (boolean)
                isAllowed.invoke(
                    claims,
                    visit.player(),
                    visit.world(),
                    block[0],
                    block[2],
                    strangersBuild,
                    "simpleclaims.party.protection.place_blocks"));
      };
    }

    private static Predicate<?> getter(Class<?> party, String name)
        throws ReflectiveOperationException {
      return MethodHandleProxies.asInterfaceInstance(
          Predicate.class, PUBLIC.findVirtual(party, name, MethodType.methodType(boolean.class)));
    }
  };

  /** What a player may do at a place. */
  enum Access {
    OPEN,
    /** They may pick items up, but not build. So they can't get past a wall. */
    VISITOR,
    CLOSED;

    static Access of(boolean mayPickUp, boolean mayBuild) {
      return !mayPickUp ? CLOSED : mayBuild ? OPEN : VISITOR;
    }
  }

  /** Who wants a drop, which permissions they hold, and where it lies. */
  record Visit(UUID player, Predicate<String> holds, String world, Abi.Point at) {
    /** Stands in for nobody, and for a player who has left. */
    static final UUID STRANGER = new UUID(0, 0);
  }

  interface Rule {
    Access ask(Visit visit) throws Throwable;
  }

  /** An array among the system's properties, in whose slots plugins put and replace their hooks. */
  private record Bridge(String property, int slot, String method, MethodType type) {
    /** Null if the slot is empty. */
    MethodHandle hook() throws ReflectiveOperationException {
      Object slots = System.getProperties().get(property);
      Object hook = slots == null ? null : ((AtomicReferenceArray<?>) slots).get(slot);
      return hook == null ? null : PUBLIC.findVirtual(hook.getClass(), method, type).bindTo(hook);
    }
  }

  private static final MethodHandles.Lookup PUBLIC = MethodHandles.publicLookup();
  private static final MethodType CAN_PICK_UP =
      MethodType.methodType(
          boolean.class, UUID.class, String.class, double.class, double.class, double.class);
  private static final MethodType CAN_BUILD = CAN_PICK_UP.dropParameterTypes(4, 5);
  private static final MethodType CHECK = CAN_PICK_UP.appendParameterTypes(String.class);
  private static final MethodType EVALUATE = CAN_PICK_UP.changeReturnType(int.class);
  private static final MethodType EVALUATE_BLOCK =
      MethodType.methodType(int.class, UUID.class, String.class, int.class, int.class, int.class);
  private static final MethodType IS_ALLOWED =
      MethodType.methodType(
          boolean.class,
          UUID.class,
          String.class,
          int.class,
          int.class,
          Predicate.class,
          String.class);

  final String group;
  final String title;

  /** The system property that holds its bridge, or null if it has none. */
  final String property;

  ClaimPlugin(String group, String title, String property) {
    this.group = group;
    this.title = title;
    this.property = property;
  }

  /** A plugin that loads before the server does may show itself only by its bridge. */
  boolean hasBridge() {
    return property != null && System.getProperties().containsKey(property);
  }

  /**
   * Takes the plugin's class loader, or null if it is not installed. Returns null if there is then
   * nothing to ask. A bridge is asked all the same, since any plugin may fill it.
   */
  abstract Rule bind(ClassLoader plugin) throws ReflectiveOperationException;
}
