package com.hypixel.hytale.server.core.asset.type.fluid;

import com.hypixel.hytale.assetstore.map.IndexedLookupTableAssetMap;
import com.hypixel.hytale.assetstore.map.JsonAssetWithMap;
import java.util.List;

/** A source is a fluid of its own, with one level. What falls is at the top level. */
public enum Fluid implements JsonAssetWithMap<String, IndexedLookupTableAssetMap<String, Fluid>> {
  EMPTY("Empty", 0),
  WATER_SOURCE("Water_Source", 1),
  LAVA_SOURCE("Lava_Source", 1),
  LAVA("Lava", 8);

  private static final IndexedLookupTableAssetMap<String, Fluid> ASSETS =
      new IndexedLookupTableAssetMap<>(List.of(values()));

  private final String id;
  private final int maxLevel;

  Fluid(String id, int maxLevel) {
    this.id = id;
    this.maxLevel = maxLevel;
  }

  public static IndexedLookupTableAssetMap<String, Fluid> getAssetMap() {
    return ASSETS;
  }

  public String getId() {
    return id;
  }

  public int getMaxFluidLevel() {
    return maxLevel;
  }
}
