package com.hypixel.hytale.assetstore.map;

import java.util.List;
import java.util.Map;

public record BlockTypeAssetMap<K, T extends JsonAssetWithMap<K, BlockTypeAssetMap<K, T>>>(
    List<T> assets, Map<K, T> byKey, Map<K, String> modsPacks) {
  public T getAsset(int index) {
    return index < assets.size() ? assets.get(index) : null;
  }

  public int getIndex(K key) {
    return byKey.containsKey(key) ? assets.indexOf(byKey.get(key)) : Integer.MIN_VALUE;
  }

  public Map<K, T> getAssetMap() {
    return byKey;
  }

  public String getAssetPack(K key) {
    return modsPacks.getOrDefault(key, "Hytale:Hytale");
  }
}
