package lootstone.hytale;

import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.world.World;
import java.util.stream.IntStream;

/** Tells the core what each block is to a drop and to a walking player. Make one for each use. */
@Serves(Feature.GATHER)
final class Ground {
  private final Core core;
  private final Blocks blocks;
  private final int lowestY;

  /** Whether the block that {@link #classify} last read may take drops. */
  private boolean metMachine;

  Ground(Core core, World world, GameRules rules) {
    this.core = core;
    blocks = new Blocks(world);
    lowestY = rules.lowestItemY;
  }

  /** Reads up to this many more blocks of a box. Returns how many it read. */
  int fill(BlockBox box, int most) {
    int count = 0;
    for (; count < most && !box.isFull(); count++) {
      int block = classify(box.nextX(), box.nextY(), box.nextZ());
      box.add(block, metMachine);
    }
    return count;
  }

  /** Whether a drop let go at a point falls through harmless air onto this ground, and stays. */
  boolean canLand(Abi.Point from, Abi.Point ground) {
    int[] spot = Points.cell(ground);
    Abi.Point floor = new Abi.Point(spot[0], spot[1] - 1, spot[2]);
    BlockBox box = new BlockBox(Points.around(floor, Machines.REACH));
    fill(box, Integer.MAX_VALUE);
    byte[] around = box.cells().blocks();
    return around[around.length / 2] == Abi.BLOCK_SOLID
        && IntStream.rangeClosed(spot[1], Points.cell(from)[1])
            .allMatch(y -> classify(spot[0], y, spot[2]) == Abi.BLOCK_AIR);
  }

  int classify(int x, int y, int z) {
    metMachine = false;
    try {
      BlockType type = y < lowestY ? null : blocks.type(x, y, z);
      return type == null ? Abi.BLOCK_UNKNOWN : classify(type, x, y, z);
    } catch (RuntimeException fault) {
      core.log.fault("read a block", fault);
      return Abi.BLOCK_UNKNOWN;
    }
  }

  private int classify(BlockType type, int x, int y, int z) {
    boolean isSolid = Blocks.isSolid(type);
    metMachine = Machines.mayTakeDrops(type);
    if (blocks.hasFluid(x, y, z)) {
      return blocks.spills(x, y, z) ? Abi.BLOCK_SPILL : Abi.BLOCK_HAZARD;
    }
    // A trigger acts on whoever touches it, as a portal or a pressure plate does.
    if (type.getDamageToEntities() > 0 || type.isTrigger()) {
      return Abi.BLOCK_HAZARD;
    }
    if (!isSolid) {
      // The game's own crops have block entities too, and a field is good ground.
      return Machines.isAModsMachine(type) ? Abi.BLOCK_PASSAGE : Abi.BLOCK_AIR;
    }
    return blocks.holdsADrop(type, x, y, z) ? Abi.BLOCK_SOLID : Abi.BLOCK_OBSTACLE;
  }
}
