package com.hypixel.hytale.server.core.universe.world.chunk.section;

import com.hypixel.hytale.component.Component;
import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.server.core.asset.type.fluid.Fluid;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import java.util.HashMap;
import java.util.Map;

public class FluidSection implements Component<ChunkStore> {
  private static final ComponentType<ChunkStore, FluidSection> TYPE = new ComponentType<>();
  private final Map<Integer, Fluid> fluids = new HashMap<>();
  private final Map<Integer, Integer> levels = new HashMap<>();

  public static ComponentType<ChunkStore, FluidSection> getComponentType() {
    return TYPE;
  }

  public int getFluidId(int x, int y, int z) {
    return fluids.getOrDefault(BlockSection.index(x, y, z), Fluid.EMPTY).ordinal();
  }

  public byte getFluidLevel(int x, int y, int z) {
    return levels.getOrDefault(BlockSection.index(x, y, z), 0).byteValue();
  }

  public void pour(int x, int y, int z, Fluid fluid, int level) {
    fluids.put(BlockSection.index(x, y, z), fluid);
    levels.put(BlockSection.index(x, y, z), level);
  }
}
