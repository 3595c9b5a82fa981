package com.hypixel.hytale.server.core.asset.type.item.config;

import com.hypixel.hytale.assetstore.map.DefaultAssetMap;
import com.hypixel.hytale.protocol.InteractionType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public record Item(
    String id,
    int maxStack,
    int qualityIndex,
    Map<InteractionType, String> interactions,
    String... categories) {
  /** A test that wants the game to list its items puts them here. */
  public static final Map<String, Item> LOADED = new ConcurrentHashMap<>();

  /** By id, for the items whose asset sets one. */
  public static final Map<String, Float> PICKUP_RADII = new ConcurrentHashMap<>();

  public static DefaultAssetMap<String, Item> getAssetMap() {
    return new DefaultAssetMap<>(LOADED);
  }

  public Map<InteractionType, String> getInteractions() {
    return interactions;
  }

  public String getTranslationKey() {
    return "server.items." + id + ".name";
  }

  public int getMaxStack() {
    return maxStack;
  }

  public int getQualityIndex() {
    return qualityIndex;
  }

  /** Null if the asset names none. */
  public String[] getCategories() {
    return categories.length == 0 ? null : categories;
  }
}
