package com.orbisguard.api.region;

import java.util.Set;

public interface IRegionContainer {
  Set<IRegion> getRegionsAt(String world, int x, int y, int z);
}
