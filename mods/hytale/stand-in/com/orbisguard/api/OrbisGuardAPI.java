package com.orbisguard.api;

import com.orbisguard.api.region.IRegion;
import com.orbisguard.api.region.IRegionContainer;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import standin.Land;

public class OrbisGuardAPI {
  private record Region(String getId, Predicate<UUID> owners) implements IRegion {
    @Override
    public boolean isOwner(UUID player) {
      return owners.test(player);
    }

    @Override
    public boolean isMember(UUID player) {
      return false;
    }
  }

  private static final IRegion GLOBAL = new Region("__global__", _ -> false);

  public static OrbisGuardAPI getInstance() {
    return new OrbisGuardAPI();
  }

  public IRegionContainer getRegionContainer() {
    return (world, x, _, z) ->
        Land.admits(null, world, x, z)
            ? Set.of(GLOBAL)
            : Set.of(GLOBAL, new Region("home", player -> Land.admits(player, world, x, z)));
  }
}
