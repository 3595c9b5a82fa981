package lootstone.hytale;

import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.world.World;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The blocks that may take drops. None of the game's own does, and only one with a block entity can
 * act by itself or store items.
 */
@Serves(Feature.GATHER)
final class Machines {
  /** No block tells how far it reaches. The hoppers whose source we have read reach one block. */
  static final int REACH = 2;

  private static final String GAMES_OWN_PACK = "Hytale:Hytale";
  private static final Pattern COLLECTOR = Pattern.compile("(?i)(?<!grass|c)hopper|vacuum");

  private final World world;

  /** Null until first needed, by when the game has loaded its blocks. */
  private Set<String> collectors;

  private int[] indexes;

  Machines(World world) {
    this.world = world;
  }

  /**
   * Whether a sweep must keep clear of it. A mod's crop has a block entity too, but is no solid.
   */
  static boolean mayTakeDrops(BlockType type) {
    return isCollector(type) || (isAModsMachine(type) && Blocks.isSolid(type));
  }

  /** Whether a hopper or a vacuum is near. It reads no block on a server that has none. */
  boolean haveFirstPick(Abi.Point drop) {
    if (collectors == null) {
      collectors =
          BlockType.getAssetMap().getAssetMap().values().stream()
              .filter(Machines::isCollector)
              .map(type -> type.getId())
              .collect(Collectors.toSet());
    }
    int[] cell = Points.cell(drop);
    return !collectors.isEmpty() && mayHaveACollector(cell) && isCollectorNear(cell);
  }

  /** Most sections have none, which their palettes tell at once. */
  @Extra("palettes")
  private boolean mayHaveACollector(int[] cell) {
    try {
      if (indexes == null) {
        indexes =
            collectors.stream().mapToInt(id -> BlockType.getAssetMap().getIndex(id)).toArray();
      }
      return new Blocks(world).sectionsHold(indexes, cell, REACH);
    } catch (LinkageError lacking) {
      return true;
    }
  }

  private boolean isCollectorNear(int[] cell) {
    Blocks blocks = new Blocks(world);
    for (int y = cell[1] - REACH; y <= cell[1] + REACH; y++) {
      for (int z = cell[2] - REACH; z <= cell[2] + REACH; z++) {
        for (int x = cell[0] - REACH; x <= cell[0] + REACH; x++) {
          if (blocks.type(x, y, z) instanceof BlockType type
              && type.getBlockEntity() != null
              && collectors.contains(type.getId())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isCollector(BlockType type) {
    return isAModsMachine(type) && COLLECTOR.matcher(type.getId()).find();
  }

  static boolean isAModsMachine(BlockType type) {
    return type.getBlockEntity() != null
        && !GAMES_OWN_PACK.equals(BlockType.getAssetMap().getAssetPack(type.getId()));
  }
}
