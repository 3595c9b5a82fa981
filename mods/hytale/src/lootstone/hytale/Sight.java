package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.Arrays;

/** Lines of sight. Any solid block counts as a whole cube, so a fence hides what lies behind it. */
@Serves(Feature.SIGHT)
final class Sight {
  private static final double EYE_HEIGHT = 1.6;
  private static final double DROP_HEIGHT = 0.25;

  private Sight() {}

  static boolean sees(Ref<EntityStore> body, Ref<EntityStore> drop) {
    World world = drop.getStore().getExternalData().getWorld();
    return isClear(world, Points.above(body, EYE_HEIGHT), Points.above(drop, DROP_HEIGHT));
  }

  /**
   * Whether no solid or unknown block lies between two points. The cells at both ends don't count:
   * a solid block need not fill its cell, so a drop on a slab lies within one.
   */
  private static boolean isClear(World world, Abi.Point from, Abi.Point to) {
    Blocks blocks = new Blocks(world);
    double[] start = {from.x(), from.y(), from.z()};
    double[] way = {to.x() - from.x(), to.y() - from.y(), to.z() - from.z()};
    int[] at = Points.cell(from);
    int[] end = Points.cell(to);
    while (step(at, end, start, way) && !Arrays.equals(at, end)) {
      BlockType type = blocks.type(at[0], at[1], at[2]);
      if (type == null || Blocks.isSolid(type)) {
        return false;
      }
    }
    return true;
  }

  /** Moves a cell across the face through which a line leaves it, unless it is at the end. */
  private static boolean step(int[] at, int[] end, double[] start, double[] way) {
    int first = -1;
    double soonest = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < at.length; axis++) {
      double when = (at[axis] + (way[axis] > 0 ? 1 : 0) - start[axis]) / way[axis];
      if (at[axis] != end[axis] && when < soonest) {
        first = axis;
        soonest = when;
      }
    }
    if (first >= 0) {
      at[first] += way[first] > 0 ? 1 : -1;
    }
    return first >= 0;
  }
}
