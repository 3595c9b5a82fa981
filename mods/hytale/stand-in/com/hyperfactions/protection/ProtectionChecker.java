package com.hyperfactions.protection;

import java.util.UUID;
import standin.Land;

public class ProtectionChecker {
  /** Its setting {@code outsiderPickupAllowed} is on by default. */
  public boolean canPickupItem(UUID player, String world, double x, double y, double z) {
    return Land.admits(player, world, x, z) || Land.letsStrangersPickUp(true);
  }
}
