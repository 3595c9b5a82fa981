package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.entity.UUIDComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import lootstone.hytale.Origin.Loss;

/**
 * Who threw, lost or earned each drop, and which are marked no-magnet. The game records none of it,
 * and nothing here changes how it merges or saves.
 */
@Serves(Feature.GRACE)
final class Origins {
  private record Merge(Origin absorbed, Abi.Point at) {}

  private static final int TICKS_BETWEEN_COUNTS = 30;
  private static final int TICKS_BETWEEN_TIDYING = 300;

  /** It bounds the file and the memory. */
  private static final int MOST_UNLOADED = 10_000;

  private final Core core;
  private final Store<EntityStore> store;
  private final GameRules rules;
  private final MarksFile file;
  private final Map<UUID, Origin> origins;
  private final Deque<Merge> merges = new ArrayDeque<>();

  /** How many items each marked drop held when it was last looked at. */
  private final Map<Ref<EntityStore>, Integer> counts = new IdentityHashMap<>();

  private boolean hasCounted;
  private int ticks;

  Origins(Core core, Store<EntityStore> store, GameRules rules, MarksFile file) {
    this.core = core;
    this.store = store;
    this.rules = rules;
    this.file = file;
    origins = file.origins;
  }

  Origin of(Ref<EntityStore> drop) {
    return !origins.isEmpty()
            && uuid(drop) instanceof UUID uuid
            && origins.get(uuid) instanceof Origin origin
        ? origin
        : Origin.PLAIN;
  }

  /** The clock by which drops despawn. The game saves it, and it stands still with the world. */
  @Serves({Feature.MAGNET, Feature.GATHER, Feature.GRACE})
  long nowMs() {
    return store.getResource(TimeResource.getResourceType()).getNow().toEpochMilli();
  }

  /** A drop with these marks, in the core's form. */
  Abi.Drop describe(
      Origin origin,
      long id,
      Abi.Point at,
      int kind,
      int count,
      int flags,
      int value,
      int stackLimit,
      int data) {
    return new Abi.Drop(
        id,
        at,
        kind,
        count,
        flags | (origin.noMagnet() ? Abi.DROP_NO_MAGNET : 0),
        value,
        player(origin.thrown()),
        msSince(origin.thrown()),
        player(origin.died()),
        msSince(origin.died()),
        player(origin.earned()),
        msSince(origin.earned()),
        stackLimit,
        data);
  }

  private int player(Loss loss) {
    return loss == null ? Abi.NOBODY : core.player(loss.player());
  }

  private int msSince(Loss loss) {
    return loss == null ? 0 : Math.clamp(nowMs() - loss.atMs(), 0, Integer.MAX_VALUE);
  }

  void tick() {
    hasCounted = false;
    if (++ticks % TICKS_BETWEEN_COUNTS == 0) {
      followTopUps();
    }
    followMerges();
    if (ticks % TICKS_BETWEEN_TIDYING == 0 && origins.size() - counts.size() > MOST_UNLOADED) {
      forgetOldestUnloaded();
    }
  }

  /** Call it for a drop that has been loaded. */
  void watchIfMarked(Ref<EntityStore> drop) {
    if (!of(drop).isPlain() && Drops.stackOf(drop) instanceof ItemStack stack) {
      counts.putIfAbsent(drop, stack.getQuantity());
    }
  }

  void markNoMagnet(Ref<EntityStore> drop) {
    if (Drops.stackOf(drop) == null || uuid(drop) == null) {
      throw new IllegalArgumentException("this entity is not a dropped item");
    }
    mark(drop, true, null, null, null);
  }

  /** Either player may be null. */
  void markLost(Ref<EntityStore> drop, UUID thrower, UUID dead) {
    if (thrower != null || dead != null) {
      mark(drop, false, lossBy(thrower), lossBy(dead), null);
    }
  }

  void markEarned(Ref<EntityStore> drop, UUID player) {
    mark(drop, false, null, null, lossBy(player));
  }

  /** The engine wipes the stack of a drop that merges into another, but does not say into which. */
  void removed(Ref<EntityStore> drop, RemoveReason reason) {
    if (counts.remove(drop) instanceof Integer before
        && store.getComponent(drop, ItemComponent.getComponentType()).getItemStack()
            instanceof ItemStack stack) {
      noteTopUp(drop, before, stack);
    }
    if (reason != RemoveReason.UNLOAD
        && uuid(drop) instanceof UUID uuid
        && origins.remove(uuid) instanceof Origin origin) {
      file.changed();
      if (store.getComponent(drop, ItemComponent.getComponentType()).getItemStack() == null) {
        merges.addLast(new Merge(origin, Points.of(drop)));
      }
    }
  }

  /** Passes the origins of absorbed drops on to the like stacks nearby. */
  void followMerges() {
    while (merges.pollFirst() instanceof Merge(Origin absorbed, Abi.Point at)) {
      for (Ref<EntityStore> heir :
          ItemIndex.lookUp(store, List.of(Points.around(at, absorbed.mergeRadius())))) {
        if (Drops.stackOf(heir) instanceof ItemStack stack
            && stack.getItemId().equals(absorbed.kind())) {
          add(heir, absorbed);
        }
      }
    }
  }

  /**
   * Call it before reading a stack that is new or has changed. Drops that lie still need no call.
   */
  void followTopUps() {
    if (!hasCounted) {
      hasCounted = true;
      counts.keySet().removeIf(drop -> Drops.stackOf(drop) == null);
      counts.replaceAll((drop, before) -> noteTopUp(drop, before, Drops.stackOf(drop)));
      followMerges();
    }
  }

  /**
   * A drop that has shrunk may have topped up a neighbour, and no event tells of that. Returns its
   * count.
   */
  private int noteTopUp(Ref<EntityStore> drop, int before, ItemStack now) {
    if (now.getQuantity() < before && of(drop) instanceof Origin origin && !origin.isPlain()) {
      merges.addLast(new Merge(origin, Points.of(drop)));
    }
    return now.getQuantity();
  }

  /** No event tells of a drop that is never loaded again. */
  private void forgetOldestUnloaded() {
    Set<UUID> loaded =
        counts.keySet().stream()
            .filter(drop -> Drops.stackOf(drop) != null)
            .map(this::uuid)
            .collect(Collectors.toSet());
    origins.keySet().stream()
        .filter(drop -> !loaded.contains(drop))
        .sorted(Comparator.comparingLong((UUID drop) -> origins.get(drop).latestMs()).reversed())
        .skip(MOST_UNLOADED * 9 / 10)
        .toList()
        .forEach(origins::remove);
    file.changed();
  }

  private Loss lossBy(UUID player) {
    return player == null ? null : new Loss(player, nowMs());
  }

  private void mark(Ref<EntityStore> drop, boolean noMagnet, Loss thrown, Loss died, Loss earned) {
    String kind = Drops.stackOf(drop).getItemId();
    add(drop, new Origin(kind, rules.mergeRadius(drop), noMagnet, thrown, died, earned));
  }

  private void add(Ref<EntityStore> drop, Origin origin) {
    if (uuid(drop) instanceof UUID uuid) {
      origins.merge(uuid, origin, this::inherit);
      file.changed();
      watchIfMarked(drop);
    }
  }

  private Origin inherit(Origin survivor, Origin absorbed) {
    return survivor.with(absorbed, core.inheritedMarks(marksOnly(survivor), marksOnly(absorbed)));
  }

  private Abi.Drop marksOnly(Origin origin) {
    return describe(origin, 0, Points.ORIGIN, 0, 1, 0, 0, 0, 0);
  }

  private UUID uuid(Ref<EntityStore> drop) {
    UUIDComponent component = store.getComponent(drop, UUIDComponent.getComponentType());
    return component == null ? null : component.getUuid();
  }
}
