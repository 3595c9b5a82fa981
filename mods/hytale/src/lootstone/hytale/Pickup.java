package lootstone.hytale;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.entity.entities.Player;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Hands a drop to a player in the steps of the engine's own pickup. */
@Serves(Feature.MAGNET)
final class Pickup {
  private final Core core;
  private final CoreWorld coreWorld;
  private final Log log;
  private final Store<EntityStore> store;

  /** Null while its feature is off. */
  private final Notices notices;

  Pickup(Core core, Store<EntityStore> store, Notices notices, CoreWorld coreWorld) {
    this.coreWorld = coreWorld;
    this.notices = notices;
    this.core = core;
    this.store = store;
    log = core.log;
  }

  /**
   * The store lends a command buffer only to a walk over its chunks, and applies it afterwards. So
   * each pickup is whole before the next begins.
   */
  int give(Ref<EntityStore> drop, Ref<EntityStore> body) {
    List<Integer> outcome = new ArrayList<>(1);
    BiConsumer<ArchetypeChunk<EntityStore>, CommandBuffer<EntityStore>> once =
        (_, buffer) -> {
          if (outcome.isEmpty()) {
            // A throw from here would discard the queued removal.
            outcome.add(log.outcome("give a drop", () -> give(drop, body, buffer)));
          }
        };
    try {
      store.forEachChunk(PlayerRef.getComponentType(), once);
    } finally {
      emptyIfSpent(drop);
    }
    return outcome.getFirst();
  }

  /** Another plugin's throw can stop a removal. Merging passes over an empty drop. */
  private void emptyIfSpent(Ref<EntityStore> drop) {
    if (drop.isValid()
        && store.getComponent(drop, ItemComponent.getComponentType()) instanceof ItemComponent item
        && item.isRemovedByPlayerPickup()) {
      item.setItemStack(null);
    }
  }

  private int give(
      Ref<EntityStore> drop, Ref<EntityStore> body, CommandBuffer<EntityStore> buffer) {
    ItemComponent item = store.getComponent(drop, ItemComponent.getComponentType());
    ItemStack stack = item.getItemStack();
    int taken = transfer(stack, body, buffer);
    if (taken == 0) {
      return Abi.OUTCOME_NO_ROOM;
    }
    boolean isWhole = taken >= stack.getQuantity();
    if (isWhole) {
      item.setRemovedByPlayerPickup(true);
      // The engine's pickup ignores that flag, should the drop outlive its removal.
      item.setPickupDelay(Float.MAX_VALUE);
      buffer.tryRemoveEntity(drop, RemoveReason.REMOVE);
    } else {
      item.setItemStack(stack.withQuantity(stack.getQuantity() - taken));
    }
    Saving.markChanged(log, drop);
    if (!isWhole) {
      log.attempt("restart a drop's lifetime", () -> restartLifetime(drop, item));
    }
    if (notices != null) {
      notices.add(body, stack, taken);
      log.guard(
          "show a pickup", () -> show(stack.withQuantity(taken), Points.of(drop), body, buffer));
    }
    return isWhole ? Abi.OUTCOME_DONE : coreWorld.partly(taken);
  }

  /** Returns how many went into the inventory, even if a listener threw after they did. */
  private int transfer(ItemStack stack, Ref<EntityStore> body, CommandBuffer<EntityStore> buffer) {
    boolean canCount = core.has(Feature.HELD);
    int before = canCount ? Held.count(body, stack.getItemId()) : 0;
    try {
      ItemStack rest = Player.giveItem(stack, body, buffer).getRemainder();
      return stack.getQuantity() - (ItemStack.isEmpty(rest) ? 0 : rest.getQuantity());
    } catch (Throwable fault) {
      if (!canCount) {
        // Every further pull might leave behind a drop that has been handed out.
        core.turnOff(Feature.MAGNET, "a pickup failed, and nothing shows whether it arrived");
        throw fault;
      }
      int gained = Held.count(body, stack.getItemId()) - before;
      if (gained <= 0) {
        throw fault;
      }
      log.fault("give a drop", fault);
      return gained;
    }
  }

  @Extra("lifetime")
  private void restartLifetime(Ref<EntityStore> drop, ItemComponent item) {
    Lifetime.extendTo(drop, Math.round(item.computeLifetimeSeconds(store) * 1000.0));
  }

  @Serves(Feature.EFFECTS)
  @SuppressWarnings("unchecked")
  private static void show(
      ItemStack taken, Abi.Point at, Ref<EntityStore> body, CommandBuffer<EntityStore> buffer) {
    Object flyingCopy =
        VectorCall.GENERATE_PICKED_UP_ITEM.call(taken, Points.vector(at), buffer, body);
    if (flyingCopy != null) {
      buffer.addEntity((Holder<EntityStore>) flyingCopy, AddReason.SPAWN);
    }
  }
}
