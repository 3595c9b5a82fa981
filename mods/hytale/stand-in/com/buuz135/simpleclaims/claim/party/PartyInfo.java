package com.buuz135.simpleclaims.claim.party;

import standin.Land;

/** By default a party allows strangers nothing. */
public class PartyInfo {
  public boolean isBlockInteractEnabled() {
    return Land.letsStrangersPickUp(false);
  }

  public boolean isBlockPlaceEnabled() {
    return false;
  }
}
