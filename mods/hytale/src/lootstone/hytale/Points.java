package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import org.joml.Vector3d;

/** Positions, between the game's form and the core's. */
final class Points {
  static final Abi.Point ORIGIN = new Abi.Point(0, 0, 0);

  private Points() {}

  /** The vector that the engine itself reads and writes. */
  static Vector3d live(Ref<EntityStore> entity) {
    return entity
        .getStore()
        .getComponent(entity, TransformComponent.getComponentType())
        .getPosition();
  }

  static Abi.Point of(Ref<EntityStore> entity) {
    return of(live(entity));
  }

  static Abi.Point of(Vector3d vector) {
    return new Abi.Point(vector.x, vector.y, vector.z);
  }

  static Abi.Point above(Ref<EntityStore> entity, double height) {
    Abi.Point point = of(entity);
    return new Abi.Point(point.x(), point.y() + height, point.z());
  }

  @Serves({Feature.MAGNET, Feature.GRACE})
  static Vector3d vector(Abi.Point point) {
    return new Vector3d(point.x(), point.y(), point.z());
  }

  static int[] cell(Abi.Point point) {
    return new int[] {
      (int) Math.floor(point.x()), (int) Math.floor(point.y()), (int) Math.floor(point.z())
    };
  }

  static Abi.Area around(Abi.Point centre, double reach) {
    return new Abi.Area(
        new Abi.Point(centre.x() - reach, centre.y() - reach, centre.z() - reach),
        new Abi.Point(centre.x() + reach, centre.y() + reach, centre.z() + reach));
  }

  static double distance(Abi.Point one, Abi.Point other) {
    return Math.hypot(Math.hypot(one.x() - other.x(), one.y() - other.y()), one.z() - other.z());
  }

  static boolean isIn(Abi.Point point, Abi.Area area) {
    return isBelow(area.low(), point) && isBelow(point, area.high());
  }

  private static boolean isBelow(Abi.Point low, Abi.Point high) {
    return low.x() <= high.x() && low.y() <= high.y() && low.z() <= high.z();
  }
}
