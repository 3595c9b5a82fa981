package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.math.shape.Box;
import com.hypixel.hytale.protocol.BlockMaterial;
import com.hypixel.hytale.server.core.asset.type.blockhitbox.BlockBoundingBoxes;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.asset.type.fluid.Fluid;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.chunk.section.BlockSection;
import com.hypixel.hytale.server.core.universe.world.chunk.section.FluidSection;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import com.hypixel.hytale.server.core.util.FillerBlockUtil;
import java.util.Set;

/**
 * Reads a world's loaded blocks, and loads none. It remembers a section, so make one for each use.
 */
@Serves({Feature.GATHER, Feature.SIGHT})
final class Blocks {
  private static final int SECTION_BITS = 5;

  /** How far from its middle a block must be closed, to hold a drop. A fence post is narrower. */
  private static final double FOOTING = 0.3;

  private static final Set<String> WATER = Set.of("Water", "Water_Source", "Water_Finite");

  private final ChunkStore chunks;

  /** A cell of the section that is remembered, or null. */
  private int[] cell;

  private Ref<ChunkStore> ref;
  private BlockSection blocks;

  Blocks(World world) {
    chunks = world.getChunkStore();
  }

  static boolean isSolid(BlockType type) {
    return type.getMaterial() == BlockMaterial.Solid;
  }

  /**
   * Null in a section that is not loaded, or does not tick: an item there would be unloaded or
   * deleted.
   */
  BlockType type(int x, int y, int z) {
    enterSection(x, y, z);
    return blocks == null ? null : BlockType.getAssetMap().getAsset(blocks.get(x, y, z));
  }

  /** Whether a section within reach of a cell has one of these types anywhere. It reads no cell. */
  @Extra("palettes")
  boolean sectionsHold(int[] types, int[] at, int reach) {
    for (int y = at[1] - reach; y <= at[1] + reach; y = nextSection(y)) {
      for (int z = at[2] - reach; z <= at[2] + reach; z = nextSection(z)) {
        for (int x = at[0] - reach; x <= at[0] + reach; x = nextSection(x)) {
          enterSection(x, y, z);
          for (int type : types) {
            if (blocks != null && blocks.contains(type)) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  private static int nextSection(int coordinate) {
    return ((coordinate >> SECTION_BITS) + 1) << SECTION_BITS;
  }

  private void enterSection(int x, int y, int z) {
    if (cell == null || ((x ^ cell[0]) | (y ^ cell[1]) | (z ^ cell[2])) >> SECTION_BITS != 0) {
      cell = new int[] {x, y, z};
      blocks = null;
      Store<ChunkStore> store = chunks.getStore();
      ref = chunks.getChunkSectionReferenceAtBlock(x, y, z);
      if (ref != null
          && ref.isValid()
          && store.getComponent(ref, ChunkStore.REGISTRY.getNonTickingComponentType()) == null) {
        blocks = store.getComponent(ref, BlockSection.getComponentType());
      }
    }
  }

  /** Asks about the cell whose type was just read. */
  @Serves(Feature.GATHER)
  boolean hasFluid(int x, int y, int z) {
    FluidSection fluids = chunks.getStore().getComponent(ref, FluidSection.getComponentType());
    return fluids != null && fluids.getFluidId(x, y, z) != 0;
  }

  /**
   * Whether the fluid just found is a harmful one's source or falling column, which are at its top
   * level. An asset's script can do harm that no figure shows, so only water counts as harmless.
   */
  @Serves(Feature.GATHER)
  boolean spills(int x, int y, int z) {
    FluidSection fluids = chunks.getStore().getComponent(ref, FluidSection.getComponentType());
    Fluid fluid = Fluid.getAssetMap().getAsset(fluids.getFluidId(x, y, z));
    return fluid == null
        || (!WATER.contains(fluid.getId())
            && fluids.getFluidLevel(x, y, z) >= fluid.getMaxFluidLevel());
  }

  /**
   * Whether the solid block whose type was just read stops a drop that falls down its middle. These
   * are the boxes that the engine's item physics collides with.
   */
  @Serves(Feature.GATHER)
  boolean holdsADrop(BlockType type, int x, int y, int z) {
    BlockBoundingBoxes shape = BlockBoundingBoxes.getAssetMap().getAsset(type.getHitboxTypeIndex());
    if (shape == null) {
      return false;
    }
    Box[] boxes = shape.get(blocks.getRotationIndex(x, y, z)).getDetailBoxes();
    // A block that spans several cells has one shape, and each cell knows its place in it.
    int filler = blocks.getFiller(x, y, z);
    double middleX = FillerBlockUtil.unpackX(filler) + 0.5;
    double middleZ = FillerBlockUtil.unpackZ(filler) + 0.5;
    int level = FillerBlockUtil.unpackY(filler);
    return isClosed(boxes, middleX, level, middleZ)
        && isClosed(boxes, middleX - FOOTING, level, middleZ - FOOTING)
        && isClosed(boxes, middleX - FOOTING, level, middleZ + FOOTING)
        && isClosed(boxes, middleX + FOOTING, level, middleZ - FOOTING)
        && isClosed(boxes, middleX + FOOTING, level, middleZ + FOOTING);
  }

  @Serves(Feature.GATHER)
  private static boolean isClosed(Box[] boxes, double x, int level, double z) {
    for (Box box : boxes) {
      boolean isInCell = box.max.y > level && box.min.y < level + 1;
      if (isInCell && box.min.x <= x && x <= box.max.x && box.min.z <= z && z <= box.max.z) {
        return true;
      }
    }
    return false;
  }
}
