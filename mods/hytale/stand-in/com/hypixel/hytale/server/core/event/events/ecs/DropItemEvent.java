package com.hypixel.hytale.server.core.event.events.ecs;

import com.hypixel.hytale.component.system.CancellableEcsEvent;
import com.hypixel.hytale.server.core.inventory.ItemStack;

public class DropItemEvent extends CancellableEcsEvent {
  /** Only a throw that the player chose has this before its {@link Drop}. */
  public static final class PlayerRequest extends DropItemEvent {}

  public static final class Drop extends DropItemEvent {
    private ItemStack stack;

    public Drop(ItemStack stack) {
      this.stack = stack;
    }

    public ItemStack getItemStack() {
      return stack;
    }

    public void setItemStack(ItemStack stack) {
      this.stack = stack;
    }
  }
}
