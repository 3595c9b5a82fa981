package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.inventory.InventoryComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** What a player has in their hand. */
@Extra("hand")
final class Hand {
  private Hand() {}

  /** Empty for an empty hand. */
  static String kind(Ref<EntityStore> body) {
    ItemStack stack = InventoryComponent.getItemInHand(body.getStore(), body);
    return ItemStack.isEmpty(stack) ? "" : stack.getItemId();
  }
}
