package lootstone.hytale;

import java.util.ArrayList;
import java.util.List;

/** A box of {@code Abi.BLOCK_*} that is filled in order: x varies fastest, then y, then z. */
@Serves(Feature.GATHER)
final class BlockBox {
  private final int[] low;
  private final int sizeX;
  private final int sizeY;
  private final int sizeZ;
  private final byte[] blocks;
  private final List<int[]> machines = new ArrayList<>();

  // The next cell, counted from the low corner.
  private int x;
  private int y;
  private int z;

  BlockBox(Abi.Area area) {
    low = Points.cell(area.low());
    int[] high = Points.cell(area.high());
    sizeX = high[0] - low[0] + 1;
    sizeY = high[1] - low[1] + 1;
    sizeZ = high[2] - low[2] + 1;
    blocks = new byte[sizeX * sizeY * sizeZ];
  }

  boolean isFull() {
    return z == sizeZ;
  }

  int nextX() {
    return low[0] + x;
  }

  int nextY() {
    return low[1] + y;
  }

  int nextZ() {
    return low[2] + z;
  }

  void add(int block, boolean isMachine) {
    blocks[index(x, y, z)] = (byte) block;
    if (isMachine) {
      machines.add(new int[] {x, y, z});
    }
    if (++x == sizeX) {
      x = 0;
      if (++y == sizeY) {
        y = 0;
        z++;
      }
    }
  }

  /** The full box, in which no floor near a machine takes a drop. */
  CoreWorld.Cells cells() {
    machines.forEach(machine -> closeFloorsRound(machine[0], machine[1], machine[2]));
    return new CoreWorld.Cells(new Abi.Point(low[0], low[1], low[2]), sizeX, sizeY, sizeZ, blocks);
  }

  private void closeFloorsRound(int machineX, int machineY, int machineZ) {
    for (int k = first(machineZ); k <= last(machineZ, sizeZ); k++) {
      for (int j = first(machineY); j <= last(machineY, sizeY); j++) {
        for (int i = first(machineX); i <= last(machineX, sizeX); i++) {
          if (blocks[index(i, j, k)] == Abi.BLOCK_SOLID) {
            blocks[index(i, j, k)] = Abi.BLOCK_WALKWAY;
          }
        }
      }
    }
  }

  private static int first(int machine) {
    return Math.max(machine - Machines.REACH, 0);
  }

  private static int last(int machine, int size) {
    return Math.min(machine + Machines.REACH, size - 1);
  }

  private int index(int i, int j, int k) {
    return i + sizeX * (j + sizeY * k);
  }
}
