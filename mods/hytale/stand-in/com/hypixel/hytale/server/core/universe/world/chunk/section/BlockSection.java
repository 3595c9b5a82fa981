package com.hypixel.hytale.server.core.universe.world.chunk.section;

import com.hypixel.hytale.component.Component;
import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

public class BlockSection implements Component<ChunkStore> {
  public static final AtomicInteger READS = new AtomicInteger();

  private static final ComponentType<ChunkStore, BlockSection> TYPE = new ComponentType<>();
  private final byte[] blocks = new byte[32 * 32 * 32];
  private final Map<Integer, Integer> rotations = new HashMap<>();
  private final Map<Integer, Integer> fillers = new HashMap<>();

  /** The palette: how many cells hold each type. */
  private final Map<Integer, Integer> counts = new HashMap<>();

  public BlockSection(BlockType filling) {
    counts.put(filling.ordinal(), blocks.length);
    Arrays.fill(blocks, (byte) filling.ordinal());
  }

  public static ComponentType<ChunkStore, BlockSection> getComponentType() {
    return TYPE;
  }

  public int get(int x, int y, int z) {
    READS.incrementAndGet();
    return blocks[index(x, y, z)];
  }

  public boolean contains(int id) {
    return counts.getOrDefault(id, 0) > 0;
  }

  public void set(int x, int y, int z, BlockType type) {
    counts.merge((int) blocks[index(x, y, z)], -1, Integer::sum);
    counts.merge(type.ordinal(), 1, Integer::sum);
    blocks[index(x, y, z)] = (byte) type.ordinal();
  }

  public int getRotationIndex(int x, int y, int z) {
    return rotations.getOrDefault(index(x, y, z), 0);
  }

  public int getFiller(int x, int y, int z) {
    return fillers.getOrDefault(index(x, y, z), 0);
  }

  public void place(int x, int y, int z, int rotation, int filler) {
    rotations.put(index(x, y, z), rotation);
    fillers.put(index(x, y, z), filler);
  }

  static int index(int x, int y, int z) {
    return (y & 31) << 10 | (z & 31) << 5 | x & 31;
  }
}
