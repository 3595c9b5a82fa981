package com.orbisguard;

import com.hypixel.hytale.server.core.plugin.JavaPlugin;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import standin.Land;

/**
 * Its API and bridge are known only from the public code that calls them. By default it has no
 * mixins, and so no bridge. With them its default is not known, so here strangers may pick up.
 */
public class OrbisGuardPlugin extends JavaPlugin {
  public static final class PickupHook {
    public boolean check(UUID player, String world, double x, double y, double z, String mode) {
      return !mode.equals("AUTO")
          || Land.admits(player, world, x, z)
          || Land.letsStrangersPickUp(true);
    }
  }

  private static final String BRIDGE = "orbisguard.bridge";

  public OrbisGuardPlugin(JavaPluginInit init) {
    super(init);
  }

  @Override
  protected void start() {
    if (Boolean.getBoolean("orbisguard.mixins.loaded")) {
      System.getProperties()
          .put(BRIDGE, new AtomicReferenceArray<>(new Object[] {new PickupHook()}));
    }
  }

  @Override
  protected void shutdown() {
    System.getProperties().remove(BRIDGE);
  }
}
