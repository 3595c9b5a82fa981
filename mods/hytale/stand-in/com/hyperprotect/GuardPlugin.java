package com.hyperprotect;

import com.hypixel.hytale.server.core.plugin.JavaPlugin;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import standin.Land;

/**
 * Any plugin that guards land through HyperProtect's bridge, with the defaults of HyperFactions,
 * which does so. HyperProtect itself loads before the server, and need not be among its plugins.
 */
public class GuardPlugin extends JavaPlugin {
  public static final class ItemPickupHook {
    public int evaluate(UUID player, String world, double x, double y, double z) {
      return Land.admits(player, world, x, z) || Land.letsStrangersPickUp(true)
          ? ALLOW
          : DENY_SILENTLY;
    }
  }

  public static final class BlockPlaceHook {
    public int evaluateBlockPlace(UUID player, String world, int x, int y, int z) {
      return Land.admits(player, world, x, z) ? ALLOW : DENY_WITH_MESSAGE;
    }
  }

  private static final int ALLOW = 0;
  private static final int DENY_WITH_MESSAGE = 1;
  private static final int DENY_SILENTLY = 2;
  private static final String BRIDGE = "hyperprotect.bridge";
  private static final int SLOTS = 30;
  private static final int PICKUP_SLOT = 4;
  private static final int PLACE_SLOT = 18;

  public GuardPlugin(JavaPluginInit init) {
    super(init);
  }

  @Override
  protected void start() {
    AtomicReferenceArray<Object> hooks = new AtomicReferenceArray<>(SLOTS);
    hooks.set(PICKUP_SLOT, new ItemPickupHook());
    hooks.set(PLACE_SLOT, new BlockPlaceHook());
    System.getProperties().put(BRIDGE, hooks);
  }

  @Override
  protected void shutdown() {
    System.getProperties().remove(BRIDGE);
  }
}
