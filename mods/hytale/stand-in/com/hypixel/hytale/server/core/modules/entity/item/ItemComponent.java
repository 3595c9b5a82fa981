package com.hypixel.hytale.server.core.modules.entity.item;

import com.hypixel.hytale.component.Component;
import com.hypixel.hytale.component.ComponentAccessor;
import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.math.vector.Rotation3f;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.entity.Dirty;
import com.hypixel.hytale.server.core.entity.UUIDComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.DespawnComponent;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.physics.component.Velocity;
import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import org.joml.Vector3d;

public class ItemComponent implements Component<EntityStore> {
  private static final ComponentType<EntityStore, ItemComponent> TYPE = new ComponentType<>();
  private static final float FLIGHT_SECONDS = 0.15f;
  private static final float PICKUP_SECONDS = 0.25f;
  private static final float MERGE_SECONDS = 1.5f;
  private ItemStack stack;
  private boolean isRemovedByPlayerPickup;
  private float pickupDelay = 0.5f;
  private float untilPickup;
  private float untilMerge = MERGE_SECONDS;

  public ItemComponent(ItemStack stack) {
    this.stack = stack;
  }

  public static ComponentType<EntityStore, ItemComponent> getComponentType() {
    return TYPE;
  }

  /** The flying copy, which is an item but no loot. */
  public static Holder<EntityStore> generatePickedUpItem(
      ItemStack stack,
      Vector3d /* or Vector3dc */ from,
      ComponentAccessor<EntityStore> accessor,
      Ref<EntityStore> target) {
    TimeResource time = target.getStore().getResource(TimeResource.getResourceType());
    ItemComponent copy = new ItemComponent(stack);
    copy.setPickupDelay(0);
    return new Holder<EntityStore>()
        .with(TYPE, copy)
        .with(TransformComponent.getComponentType(), new TransformComponent(from))
        .with(PickupItemComponent.getComponentType(), new PickupItemComponent())
        .with(PreventItemMerging.getComponentType(), new PreventItemMerging())
        .with(
            DespawnComponent.getComponentType(),
            DespawnComponent.despawnInSeconds(time, FLIGHT_SECONDS));
  }

  public static Holder<EntityStore> generateItemDrop(
      ComponentAccessor<EntityStore> accessor,
      ItemStack stack,
      Vector3d at,
      Rotation3f rotation,
      float speedX,
      float speedY,
      float speedZ) {
    ItemComponent item = new ItemComponent(stack);
    TimeResource time =
        accessor.getExternalData().getStore().getResource(TimeResource.getResourceType());
    return new Holder<EntityStore>()
        .with(TYPE, item)
        .with(TransformComponent.getComponentType(), new TransformComponent(at))
        .with(UUIDComponent.getComponentType(), new UUIDComponent())
        .with(Dirty.getComponentType(), new Dirty())
        .with(Velocity.getComponentType(), new Velocity())
        .with(
            DespawnComponent.getComponentType(),
            DespawnComponent.despawnInSeconds(time, item.computeLifetimeSeconds(accessor)));
  }

  @Override
  public ItemComponent clone() {
    ItemComponent copy = new ItemComponent(stack);
    copy.pickupDelay = pickupDelay;
    return copy;
  }

  /** The item's asset sets it, or else the world. */
  public float getPickupRadius(ComponentAccessor<EntityStore> accessor) {
    double worlds = accessor.getExternalData().getWorld().rules.pickupRadius();
    return Item.PICKUP_RADII.getOrDefault(stack.getItemId(), (float) worlds);
  }

  public boolean pollPickupDelay(float seconds) {
    pickupDelay -= seconds;
    return canPickUp();
  }

  public ItemStack getItemStack() {
    return stack;
  }

  public void setItemStack(ItemStack stack) {
    this.stack = stack;
  }

  public boolean isRemovedByPlayerPickup() {
    return isRemovedByPlayerPickup;
  }

  public void setRemovedByPlayerPickup(boolean isRemoved) {
    isRemovedByPlayerPickup = isRemoved;
  }

  public boolean canPickUp() {
    return pickupDelay <= 0;
  }

  public void setPickupDelay(float seconds) {
    pickupDelay = seconds;
  }

  public float computeLifetimeSeconds(ComponentAccessor<EntityStore> accessor) {
    return 120;
  }

  public float getMergeRadius(ComponentAccessor<EntityStore> accessor) {
    return (float) accessor.getExternalData().getWorld().rules.mergeRadius();
  }

  public boolean pollPickup(float seconds) {
    untilPickup -= seconds;
    if (!pollPickupDelay(seconds) || untilPickup > 0) {
      return false;
    }
    untilPickup = PICKUP_SECONDS;
    return true;
  }

  public boolean pollMerge(float seconds) {
    untilMerge -= seconds;
    if (untilMerge > 0) {
      return false;
    }
    untilMerge = MERGE_SECONDS;
    return true;
  }
}
