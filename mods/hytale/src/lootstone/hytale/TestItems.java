package lootstone.hytale;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.entity.entities.Player;
import com.hypixel.hytale.server.core.inventory.InventoryComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.inventory.container.CombinedItemContainer;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** Stone with a mark, which stacks with nobody's own. On the ground, nobody can pick it up. */
@Extra("selftest")
record TestItems(Ref<EntityStore> body, String mark) {
  /** If nobody verifies them, the game deletes them. */
  private static final long LIFE_MS = 3_600_000;

  private static final int MOST_SLOTS = 1000;

  ItemStack stack(int count) {
    return new ItemStack(
        "Rock_Stone", count, BsonDocument.parse("{\"LootstoneSelfTest\": \"" + mark + "\"}"));
  }

  /** The types of the place and the rotation differ between versions. */
  @SuppressWarnings("unchecked")
  Ref<EntityStore> lay(int count, Abi.Point at) throws ReflectiveOperationException {
    Store<EntityStore> store = body.getStore();
    Method generate =
        Stream.of(ItemComponent.class.getMethods())
            .filter(one -> one.getName().equals("generateItemDrop") && one.getParameterCount() == 7)
            .findFirst()
            .orElseThrow(() -> new NoSuchMethodError("ItemComponent.generateItemDrop"));
    Object upright =
        Class.forName("com.hypixel.hytale.math.vector.Rotation3f").getField("ZERO").get(null);
    Object holder =
        generate.invoke(null, store, stack(count), Points.vector(at), upright, 0f, 0f, 0f);
    Ref<EntityStore> drop = store.addEntity((Holder<EntityStore>) holder, AddReason.SPAWN);
    store.getComponent(drop, ItemComponent.getComponentType()).setPickupDelay(Float.MAX_VALUE);
    Lifetime.extendTo(drop, LIFE_MS);
    return drop;
  }

  List<Ref<EntityStore>> lying() {
    ItemStack sample = stack(1);
    List<Ref<EntityStore>> found = new ArrayList<>();
    BiConsumer<ArchetypeChunk<EntityStore>, CommandBuffer<EntityStore>> find =
        (chunk, _) -> {
          for (int entity = 0; entity < chunk.size(); entity++) {
            if (sample.isStackableWith(Drops.stackOf(chunk.getReferenceTo(entity)))) {
              found.add(chunk.getReferenceTo(entity));
            }
          }
        };
    body.getStore().forEachChunk(ItemComponent.getComponentType(), find);
    return found;
  }

  int countLying() {
    return lying().stream().mapToInt(drop -> Drops.stackOf(drop).getQuantity()).sum();
  }

  void removeLying() {
    lying().forEach(TestItems::remove);
  }

  static void remove(Ref<EntityStore> drop) {
    drop.getStore().removeEntity(drop, RemoveReason.REMOVE);
  }

  int countHeld() {
    return inventory().countItemStacks(stack(1)::isStackableWith);
  }

  /** Takes up all the room that a pickup could use. */
  void fillInventory() {
    ItemStack full = stack(stack(1).getItem().getMaxStack());
    for (int slots = 0; slots < MOST_SLOTS; slots++) {
      if (!ItemStack.isEmpty(Player.giveItem(full, body, body.getStore()).getRemainder())) {
        return;
      }
    }
  }

  void removeHeld(int count) {
    if (count > 0) {
      inventory().removeItemStack(stack(count));
    }
  }

  /** All that the player holds, in the order of its slots. */
  List<ItemStack> holdings() {
    List<ItemStack> stacks = new ArrayList<>();
    inventory().countItemStacks(stacks::add);
    return stacks;
  }

  private CombinedItemContainer inventory() {
    return InventoryComponent.getCombined(body.getStore(), body, InventoryComponent.EVERYTHING);
  }
}
