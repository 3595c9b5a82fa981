package com.hypixel.hytale.server.core.asset.type.blocktype.config;

import com.hypixel.hytale.assetstore.map.BlockTypeAssetMap;
import com.hypixel.hytale.assetstore.map.JsonAssetWithMap;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.protocol.BlockMaterial;
import com.hypixel.hytale.server.core.asset.type.blockhitbox.BlockBoundingBoxes;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

public enum BlockType implements JsonAssetWithMap<String, BlockTypeAssetMap<String, BlockType>> {
  AIR,
  ROCK,
  FIRE,
  CACTUS,
  PORTAL,
  SLAB,
  FENCE,
  TRAPDOOR,
  LEDGE,
  CHEST,
  FURNACE,
  TILLED_SOIL,
  CROP,
  /** A plugin's block that takes drops. */
  HOPPER,
  /** The same, but its name does not say so. */
  SORTER,
  /** The asset of its shape is gone. */
  SHAPELESS,
  /** Its asset is gone, so a look-up gives null. */
  REMOVED;

  private static final List<BlockType> LOADED = List.of(values()).subList(0, REMOVED.ordinal());
  private static final BlockTypeAssetMap<String, BlockType> ASSETS =
      new BlockTypeAssetMap<>(
          LOADED,
          LOADED.stream().collect(Collectors.toMap(BlockType::name, type -> type)),
          Map.of(HOPPER.name(), "Other:Pipes", SORTER.name(), "Other:Pipes"));

  public static BlockTypeAssetMap<String, BlockType> getAssetMap() {
    return ASSETS;
  }

  public String getId() {
    return name();
  }

  public BlockMaterial getMaterial() {
    return this == AIR || this == FIRE || this == PORTAL || this == CROP
        ? BlockMaterial.Empty
        : BlockMaterial.Solid;
  }

  public int getDamageToEntities() {
    return this == FIRE || this == CACTUS ? 1 : 0;
  }

  public boolean isTrigger() {
    return this == PORTAL;
  }

  public int getHitboxTypeIndex() {
    return switch (this) {
      case SLAB -> BlockBoundingBoxes.SLAB.ordinal();
      case FENCE -> BlockBoundingBoxes.POST.ordinal();
      case TRAPDOOR -> BlockBoundingBoxes.PANEL.ordinal();
      case LEDGE -> BlockBoundingBoxes.LEDGE.ordinal();
      case SHAPELESS -> Integer.MAX_VALUE;
      default -> BlockBoundingBoxes.FULL.ordinal();
    };
  }

  public Holder<ChunkStore> getBlockEntity() {
    return switch (this) {
      case CHEST, FURNACE, TILLED_SOIL, CROP, HOPPER, SORTER -> new Holder<>();
      default -> null;
    };
  }
}
