package com.hypixel.hytale.server.core.universe.world.storage;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ComponentRegistry;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.protocol.BlockMaterial;
import com.hypixel.hytale.server.core.asset.type.blockhitbox.BlockBoundingBoxes;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.asset.type.fluid.Fluid;
import com.hypixel.hytale.server.core.universe.world.chunk.section.BlockSection;
import com.hypixel.hytale.server.core.universe.world.chunk.section.FluidSection;
import com.hypixel.hytale.server.core.util.FillerBlockUtil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Flat ground: rock below y = 0, and air above. It is loaded everywhere, until a test says
 * otherwise.
 */
public final class ChunkStore extends ChunkGrid {
  public static final ComponentRegistry<ChunkStore> REGISTRY = new ComponentRegistry<>();
  private final Store<ChunkStore> store = new Store<>(REGISTRY, this);
  private final Map<List<Integer>, Ref<ChunkStore>> sections = new HashMap<>();

  /** Takes a section's coordinates. */
  public Predicate<List<Integer>> isLoaded = _ -> true;

  @Override
  public Store<ChunkStore> getStore() {
    return store;
  }

  @Override
  public Ref<ChunkStore> getChunkSectionReferenceAtBlock(int x, int y, int z) {
    List<Integer> section = List.of(x >> 5, y >> 5, z >> 5);
    if (!isLoaded.test(section)) {
      return null;
    }
    return sections.computeIfAbsent(
        section,
        _ -> {
          BlockSection blocks = new BlockSection(y < 0 ? BlockType.ROCK : BlockType.AIR);
          return store.addEntity(
              new Holder<ChunkStore>().with(BlockSection.getComponentType(), blocks),
              AddReason.LOAD);
        });
  }

  public BlockType block(int x, int y, int z) {
    return BlockType.getAssetMap().getAsset(blocks(x, y, z).get(x, y, z));
  }

  public void setBlock(int x, int y, int z, BlockType type) {
    blocks(x, y, z).set(x, y, z, type);
  }

  /** The filler is the cell's place within a block that spans several. */
  public void setBlock(int x, int y, int z, BlockType type, int rotation, int filler) {
    setBlock(x, y, z, type);
    blocks(x, y, z).place(x, y, z, rotation, filler);
  }

  /** The height of the highest box under a point in that point's cell, or NaN if there is none. */
  public double surface(double atX, int y, double atZ) {
    int x = (int) Math.floor(atX);
    int z = (int) Math.floor(atZ);
    BlockType type = block(x, y, z);
    if (type.getMaterial() != BlockMaterial.Solid) {
      return Double.NaN;
    }
    int filler = blocks(x, y, z).getFiller(x, y, z);
    double inX = atX - x + FillerBlockUtil.unpackX(filler);
    double inZ = atZ - z + FillerBlockUtil.unpackZ(filler);
    BlockBoundingBoxes shape = BlockBoundingBoxes.getAssetMap().getAsset(type.getHitboxTypeIndex());
    return Stream.of(shape.get(blocks(x, y, z).getRotationIndex(x, y, z)).getDetailBoxes())
        .filter(box -> box.min.x <= inX && inX <= box.max.x && box.min.z <= inZ && inZ <= box.max.z)
        .mapToDouble(box -> y - FillerBlockUtil.unpackY(filler) + box.max.y)
        .max()
        .orElse(Double.NaN);
  }

  public void pour(int x, int y, int z, Fluid fluid, int level) {
    Ref<ChunkStore> section = getChunkSectionReferenceAtBlock(x, y, z);
    if (store.getComponent(section, FluidSection.getComponentType()) == null) {
      store.putComponent(section, FluidSection.getComponentType(), new FluidSection());
    }
    store.getComponent(section, FluidSection.getComponentType()).pour(x, y, z, fluid, level);
  }

  private BlockSection blocks(int x, int y, int z) {
    return store.getComponent(
        getChunkSectionReferenceAtBlock(x, y, z), BlockSection.getComponentType());
  }
}
