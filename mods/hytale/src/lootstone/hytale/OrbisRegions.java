package lootstone.hytale;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.UUID;

/** OrbisGuard's own API, which needs no mixins. */
final class OrbisRegions {
  /** It covers a whole world, and is nobody's claim. */
  private static final String GLOBAL = "__global__";

  private final Method getInstance;
  private final Method getContainer;
  private final Method getRegionsAt;
  private final Method getId;
  private final Method isOwner;
  private final Method isMember;

  OrbisRegions(ClassLoader plugin) throws ReflectiveOperationException {
    Class<?> api = plugin.loadClass("com.orbisguard.api.OrbisGuardAPI");
    Class<?> container = plugin.loadClass("com.orbisguard.api.region.IRegionContainer");
    Class<?> region = plugin.loadClass("com.orbisguard.api.region.IRegion");
    getInstance = api.getMethod("getInstance");
    getContainer = api.getMethod("getRegionContainer");
    getRegionsAt =
        container.getMethod("getRegionsAt", String.class, int.class, int.class, int.class);
    getId = region.getMethod("getId");
    isOwner = region.getMethod("isOwner", UUID.class);
    isMember = region.getMethod("isMember", UUID.class);
  }

  /** Whether the player belongs to every region at that place. */
  boolean admit(ClaimPlugin.Visit visit) throws ReflectiveOperationException {
    int[] block = Points.cell(visit.at());
    Object container = getContainer.invoke(getInstance.invoke(null));
    for (Object region :
        (Collection<?>)
            getRegionsAt.invoke(container, visit.world(), block[0], block[1], block[2])) {
      if (!GLOBAL.equalsIgnoreCase((String) getId.invoke(region))
          && !(boolean) isOwner.invoke(region, visit.player())
          && !(boolean) isMember.invoke(region, visit.player())) {
        return false;
      }
    }
    return true;
  }
}
