package com.hypixel.hytale.server.core.modules.entity.player;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.protocol.InteractionType;
import com.hypixel.hytale.server.core.entity.entities.Player;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.component.Interactable;
import com.hypixel.hytale.server.core.modules.entity.component.PropComponent;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PickupItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventPickup;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import standin.Disk;
import standin.ItemSystem;

/** The engine's walk-over pickup. It sets the picked-up flag, and never reads it. */
public class PlayerItemEntityPickupSystem extends ItemSystem {
  @Override
  protected void tick(
      float seconds, Ref<EntityStore> drop, ItemComponent item, CommandBuffer<EntityStore> buffer) {
    Store<EntityStore> store = drop.getStore();
    if (Stream.of(
                Interactable.getComponentType(),
                PreventPickup.getComponentType(),
                PropComponent.getComponentType(),
                PickupItemComponent.getComponentType())
            .anyMatch(store.getArchetype(drop)::contains)
        || !item.pollPickup(seconds)
        || item.getItemStack().getItem().getInteractions().containsKey(InteractionType.Pickup)) {
      return;
    }
    World world = store.getExternalData().getWorld();
    Vector3d at = position(drop);
    float radius = item.getPickupRadius(store);
    List<Ref<EntityStore>> near =
        world.players.stream()
            .map(PlayerRef::getReference)
            .filter(
                body ->
                    body != null
                        && Math.max(position(body).distance(at), World.Rules.NO_WALKING) < radius)
            .filter(body -> !store.getArchetype(body).contains(DeathComponent.getComponentType()))
            .sorted(Comparator.comparingDouble(body -> position(body).distance(at)))
            .toList();
    for (Ref<EntityStore> body : near) {
      ItemStack stack = item.getItemStack();
      ItemStack rest = Player.giveItem(stack, body, buffer).getRemainder();
      ItemStack taken =
          rest == null ? stack : stack.withQuantity(stack.getQuantity() - rest.getQuantity());
      if (taken != null) {
        Disk.markDirty(drop);
        Player.notifyPickupItem(body, taken, at, buffer);
        buffer.addEntity(
            ItemComponent.generatePickedUpItem(taken, at, buffer, body), AddReason.SPAWN);
      }
      if (rest == null) {
        item.setRemovedByPlayerPickup(true);
        buffer.removeEntity(drop, RemoveReason.REMOVE);
        return;
      }
      item.setItemStack(rest);
    }
  }
}
