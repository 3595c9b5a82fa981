package com.buuz135.simpleclaims.claim;

import com.buuz135.simpleclaims.claim.party.PartyInfo;
import java.util.UUID;
import java.util.function.Predicate;
import standin.Land;
import standin.Misuse;

public class ClaimManager {
  private static final ClaimManager INSTANCE = new ClaimManager();

  public static ClaimManager getInstance() {
    return INSTANCE;
  }

  /** It takes a block's coordinates. The party's own setting decides for a stranger. */
  public boolean isAllowedToInteract(
      UUID player, String world, int x, int z, Predicate<PartyInfo> isOpen, String permission) {
    Misuse.unless(
        permission.matches("simpleclaims.party.protection.(interact|place_blocks)"),
        "another right");
    return Land.admits(player, world, x, z) || isOpen.test(new PartyInfo());
  }
}
