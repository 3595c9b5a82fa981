package lootstone.hytale;

import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodHandleDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Set;

/**
 * The game's methods that take a {@code Vector3d} in some versions, and a {@code Vector3dc} in
 * others. They are given as text, so that this class loads whatever the game lacks.
 */
enum VectorCall {
  COLLECT_BOX(
      Set.of(Feature.MAGNET, Feature.GRACE),
      Kind.INTERFACE_VIRTUAL,
      "com/hypixel/hytale/component/spatial/SpatialStructure",
      "collectBox",
      "(" + Types.VECTOR + Types.VECTOR + "Ljava/util/List;)V"),
  NOTIFY_PICKUP_ITEM(
      Set.of(Feature.EFFECTS),
      Kind.STATIC,
      "com/hypixel/hytale/server/core/entity/entities/Player",
      "notifyPickupItem",
      "(" + Types.REF + Types.STACK + Types.VECTOR + Types.ACCESSOR + ")V"),
  GENERATE_PICKED_UP_ITEM(
      Set.of(Feature.EFFECTS),
      Kind.STATIC,
      "com/hypixel/hytale/server/core/modules/entity/item/ItemComponent",
      "generatePickedUpItem",
      "(" + Types.STACK + Types.VECTOR + Types.ACCESSOR + Types.REF + ")" + Types.HOLDER);

  private interface Types {
    String VECTOR = "Lorg/joml/Vector3d;";
    String READ_ONLY_VECTOR = "Lorg/joml/Vector3dc;";
    String REF = "Lcom/hypixel/hytale/component/Ref;";
    String HOLDER = "Lcom/hypixel/hytale/component/Holder;";
    String ACCESSOR = "Lcom/hypixel/hytale/component/ComponentAccessor;";
    String STACK = "Lcom/hypixel/hytale/server/core/inventory/ItemStack;";
  }

  final Set<Feature> features;

  /** The form that takes a {@code Vector3d}. */
  final DirectMethodHandleDesc method;

  /** The link check binds it, before any world's thread can call it. */
  private volatile MethodHandle handle;

  VectorCall(Set<Feature> features, Kind kind, String owner, String name, String type) {
    this.features = features;
    method = MethodHandleDesc.of(kind, ClassDesc.ofInternalName(owner), name, type);
  }

  void bind() throws ReflectiveOperationException {
    try {
      handle = method.resolveConstantDesc(MethodHandles.lookup());
    } catch (NoSuchMethodException notThisForm) {
      String type = method.lookupDescriptor().replace(Types.VECTOR, Types.READ_ONLY_VECTOR);
      handle =
          MethodHandleDesc.of(method.kind(), method.owner(), method.methodName(), type)
              .resolveConstantDesc(MethodHandles.lookup());
    }
  }

  Object call(Object first, Object second, Object third, Object fourth) {
    try {
      return handle.invoke(first, second, third, fourth);
    } catch (Throwable fault) {
      throw new IllegalStateException(fault);
    }
  }
}
