package com.hyperfactions.api;

import com.hyperfactions.protection.ProtectionChecker;
import java.util.UUID;
import standin.Land;

public final class HyperFactionsAPI {
  private static volatile ProtectionChecker checker;

  private HyperFactionsAPI() {}

  public static void offer(ProtectionChecker ready) {
    checker = ready;
  }

  public static boolean canBuild(UUID player, String world, double x, double z) {
    getProtectionChecker();
    return Land.admits(player, world, x, z);
  }

  public static ProtectionChecker getProtectionChecker() {
    if (checker == null) {
      throw new IllegalStateException("not ready");
    }
    return checker;
  }
}
