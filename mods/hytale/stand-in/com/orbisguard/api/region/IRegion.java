package com.orbisguard.api.region;

import java.util.UUID;

public interface IRegion {
  String getId();

  boolean isOwner(UUID player);

  boolean isMember(UUID player);
}
