package lootstone.hytale;

import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.protocol.InteractionType;
import com.hypixel.hytale.server.core.asset.type.item.config.ItemQuality;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.component.Interactable;
import com.hypixel.hytale.server.core.modules.entity.component.PropComponent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PickupItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventItemMerging;
import com.hypixel.hytale.server.core.modules.entity.item.PreventPickup;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One world's drops, as the core sees them. */
final class Drops {
  /** A drop that the core knows. A stack never changes, so its kind is worked out once. */
  private static final class Known {
    private final long id;
    private Abi.Drop reading;
    private ItemStack stack;
    private int kind;
    private int data;
    private boolean hasPickupInteraction;
    private boolean isOutOfReach;

    /** The last pass that read it. */
    private long pass;

    Known(long id) {
      this.id = id;
    }
  }

  private static final int MIN_BEFORE_TIDYING = 256;
  private static final float LONGEST_DELAY_SECONDS = 60;

  private final Core core;
  private final Store<EntityStore> store;
  private final Origins origins;
  private final Map<Ref<EntityStore>, Known> known = new IdentityHashMap<>();
  private final Map<Long, Ref<EntityStore>> refs = new HashMap<>();
  private final Unindexed unindexed = new Unindexed();

  private long lastId;
  private long pass;
  private int tidyAt = MIN_BEFORE_TIDYING;

  Drops(Core core, Store<EntityStore> store, Origins origins) {
    this.core = core;
    this.store = store;
    this.origins = origins;
  }

  /** The stack that an entity offers, or null if it is gone, empty, taken or no item. */
  static ItemStack stackOf(Ref<EntityStore> entity) {
    ItemComponent item =
        entity.isValid()
            ? entity.getStore().getComponent(entity, ItemComponent.getComponentType())
            : null;
    return item == null || item.isRemovedByPlayerPickup() || ItemStack.isEmpty(item.getItemStack())
        ? null
        : item.getItemStack();
  }

  /** Whether it is the copy that shows a pickup, which is no loot. */
  static boolean isInFlight(Ref<EntityStore> drop) {
    return drop.getStore().getComponent(drop, PickupItemComponent.getComponentType()) != null;
  }

  /** Reads each drop once, however many of the areas hold it. */
  @Serves(Feature.MAGNET)
  List<Abi.Drop> indexedIn(List<Abi.Area> areas) {
    beginBatch();
    pass++;
    List<Ref<EntityStore>> found = ItemIndex.lookUp(store, areas);
    core.log.attempt(
        "find the drops that may not merge", () -> unindexed.lookUp(store, areas, found));
    // Most of the time goes to waiting for memory, and short loops let those waits overlap.
    Known[] entries = new Known[found.size()];
    for (int index = 0; index < entries.length; index++) {
      entries[index] = known(found.get(index));
    }
    ItemStack[] stacks = new ItemStack[entries.length];
    for (int index = 0; index < entries.length; index++) {
      try {
        if (entries[index].pass != pass) {
          entries[index].pass = pass;
          stacks[index] = stackOf(found.get(index));
        }
      } catch (Throwable fault) {
        core.log.fault("read a drop", fault);
      }
    }
    List<Abi.Drop> drops = new ArrayList<>(found.size());
    for (int index = 0; index < entries.length; index++) {
      try {
        if (stacks[index] != null) {
          drops.add(describe(found.get(index), entries[index], stacks[index], 0, 0));
        }
      } catch (Throwable fault) {
        core.log.fault("read a drop", fault);
      }
    }
    return drops;
  }

  /** Null if the drop is gone. */
  Ref<EntityStore> find(long id) {
    Ref<EntityStore> drop = refs.get(id);
    return drop == null || stackOf(drop) == null ? null : drop;
  }

  /** It spares the tidying, which is slower. */
  void forget(long id) {
    known.remove(refs.remove(id));
  }

  /** It will do until the checks have passed, and spares a drop that they refuse a second read. */
  Abi.Drop lastReading(Ref<EntityStore> drop) {
    return known.get(drop).reading;
  }

  Abi.Drop readAfresh(Ref<EntityStore> drop) {
    origins.followMerges();
    return describe(drop, known(drop), stackOf(drop), 0, 0);
  }

  /** Only a sweep asks what a drop is worth, and how it piles. */
  @Serves(Feature.GATHER)
  Abi.Drop readForSweep(Ref<EntityStore> drop) {
    origins.followMerges();
    ItemStack stack = stackOf(drop);
    return describe(drop, known(drop), stack, value(stack), stackLimit(drop, stack));
  }

  /** Call it before reading many drops. */
  void beginBatch() {
    if (refs.size() >= tidyAt) {
      known.keySet().removeIf(drop -> !drop.isValid());
      refs.values().removeIf(drop -> !drop.isValid());
      tidyAt = Math.max(MIN_BEFORE_TIDYING, refs.size() * 2);
    }
    origins.followMerges();
  }

  private Known known(Ref<EntityStore> drop) {
    Known entry = known.get(drop);
    if (entry == null) {
      entry = new Known(++lastId);
      known.put(drop, entry);
      refs.put(entry.id, drop);
    }
    return entry;
  }

  private Abi.Drop describe(
      Ref<EntityStore> drop, Known entry, ItemStack stack, int value, int stackLimit) {
    if (entry.stack != stack) {
      origins.followTopUps();
      entry.kind = core.kind(stack.getItemId());
      // A stack of one item holds all that decides what stacks: id, wear and metadata.
      entry.data = Objects.hashCode(stack.withQuantity(1));
      entry.hasPickupInteraction =
          stack.getItem().getInteractions().containsKey(InteractionType.Pickup);
      entry.isOutOfReach =
          store.getComponent(drop, ItemComponent.getComponentType()).getPickupRadius(store) <= 0;
      entry.stack = stack;
    }
    entry.reading =
        origins.describe(
            origins.of(drop),
            entry.id,
            Points.of(drop),
            entry.kind,
            stack.getQuantity(),
            flags(drop, entry),
            value,
            stackLimit,
            entry.data);
    return entry.reading;
  }

  @Serves(Feature.GATHER)
  private static int value(ItemStack stack) {
    ItemQuality quality = ItemQuality.getAssetMap().getAsset(stack.getQualityIndex());
    return quality == null ? 0 : quality.getQualityValue();
  }

  @Serves(Feature.GATHER)
  private int stackLimit(Ref<EntityStore> drop, ItemStack stack) {
    boolean neverMerges =
        has(drop, PreventItemMerging.getComponentType())
            || has(drop, Interactable.getComponentType());
    return neverMerges ? 0 : stack.getItem().getMaxStack();
  }

  private int flags(Ref<EntityStore> drop, Known entry) {
    boolean needsInteraction =
        has(drop, Interactable.getComponentType()) || entry.hasPickupInteraction;
    ItemComponent item = store.getComponent(drop, ItemComponent.getComponentType());
    boolean isForNobody =
        has(drop, PreventPickup.getComponentType())
            || (entry.isOutOfReach && !has(drop, Interactable.getComponentType()))
            || (!item.canPickUp() && isOnDisplay(item));
    return (isForNobody ? Abi.DROP_NOT_COLLECTABLE : 0)
        | (has(drop, PropComponent.getComponentType()) ? Abi.DROP_PROP : 0)
        | (isInFlight(drop) ? Abi.DROP_IN_FLIGHT : 0)
        | (needsInteraction ? Abi.DROP_INTERACTABLE : 0)
        | (item.canPickUp() ? 0 : Abi.DROP_PICKUP_DELAY);
  }

  /** The delay has no getter, so a copy is counted down. Without that, any delay may be endless. */
  @Extra("delays")
  private static boolean isOnDisplay(ItemComponent item) {
    try {
      return !item.clone().pollPickupDelay(LONGEST_DELAY_SECONDS);
    } catch (LinkageError lacking) {
      return true;
    }
  }

  private boolean has(Ref<EntityStore> drop, ComponentType<EntityStore, ?> part) {
    return store.getComponent(drop, part) != null;
  }
}
