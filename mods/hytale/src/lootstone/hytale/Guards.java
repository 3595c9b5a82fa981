package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.List;
import java.util.function.BiPredicate;

/** Asks other plugins whether a player, who may be null, may take a drop. */
record Guards(Core core, Claims claims, String world) {
  /** Our own bit among the core's checks: a sweep asks, and not a magnet. */
  static final int FOR_SWEEP = 1 << 30;

  /** Whether the land where it now lies is closed to them. */
  boolean isProtected(int checks, PlayerRef player, Ref<EntityStore> drop) {
    if ((checks & Abi.CHECK_CLAIM) == 0) {
      return false;
    }
    ClaimPlugin.Visit visit = visit(player, Points.of(drop));
    if (forbids(Lootstone.protections, player, drop)) {
      return true;
    }
    ClaimPlugin.Access access = claims.access(visit);
    return access == ClaimPlugin.Access.VISITOR
        ? (checks & FOR_SWEEP) != 0 || !isInSight(player, drop)
        : access == ClaimPlugin.Access.CLOSED;
  }

  ClaimPlugin.Visit visit(PlayerRef player, Abi.Point at) {
    return new ClaimPlugin.Visit(
        player == null ? ClaimPlugin.Visit.STRANGER : player.getUuid(),
        node -> player != null && Players.hasPermission(player, node),
        world,
        at);
  }

  private boolean isInSight(PlayerRef player, Ref<EntityStore> drop) {
    return core.has(Feature.SIGHT)
        && drop.isValid()
        && Players.isIn(drop.getStore(), player.getReference())
        && Sight.sees(player.getReference(), drop);
  }

  static boolean isVetoed(PlayerRef player, Ref<EntityStore> drop) {
    return forbids(Lootstone.vetoes, player, drop);
  }

  private static boolean forbids(
      List<BiPredicate<PlayerRef, Ref<EntityStore>>> tests,
      PlayerRef player,
      Ref<EntityStore> drop) {
    for (BiPredicate<PlayerRef, Ref<EntityStore>> test : tests) {
      // One test may take the drop, and the next must not be offered it again.
      if (Drops.stackOf(drop) != null && test.test(player, drop)) {
        return true;
      }
    }
    return false;
  }
}
