package lootstone.hytale;

import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.inventory.InventoryComponent;
import com.hypixel.hytale.server.core.inventory.container.CombinedItemContainer;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** What a player carries. */
@Serves(Feature.HELD)
final class Held {
  /** Large, so that no small change of one count makes up for that of another. */
  private static final int MIX = 0x9E3779B1;

  private Held() {}

  static int count(Ref<EntityStore> body, String kind) {
    return InventoryComponent.getCombined(body.getStore(), body, InventoryComponent.EVERYTHING)
        .countItemStacks(stack -> kind.equals(stack.getItemId()));
  }

  /**
   * A hash of the sizes, names and counts. Each section is hashed apart, since a stack that is put
   * in the backpack frees a slot.
   */
  static int hash(Ref<EntityStore> body) {
    int[] hash = {0};
    for (ComponentType<?, ?> section : InventoryComponent.EVERYTHING) {
      CombinedItemContainer slots = InventoryComponent.getCombined(body.getStore(), body, section);
      hash[0] = MIX * hash[0] + 1 + capacity(slots);
      slots.countItemStacks(
          stack -> {
            hash[0] = MIX * (MIX * hash[0] + stack.getItemId().hashCode()) + stack.getQuantity();
            return false;
          });
    }
    return hash[0];
  }

  /** Without it, a bigger backpack is noticed only when a refusal runs out. */
  @Extra("capacity")
  private static int capacity(CombinedItemContainer slots) {
    try {
      return slots.getCapacity();
    } catch (LinkageError lacking) {
      return 0;
    }
  }
}
