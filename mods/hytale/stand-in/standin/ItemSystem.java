package standin;

import com.hypixel.hytale.component.Archetype;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.ComponentRegistry;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.spatial.SpatialResource;
import com.hypixel.hytale.component.system.ISystem;
import com.hypixel.hytale.component.system.tick.TickingSystem;
import com.hypixel.hytale.math.util.ChunkUtil;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.DespawnComponent;
import com.hypixel.hytale.server.core.modules.entity.EntityModule;
import com.hypixel.hytale.server.core.modules.entity.component.Interactable;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PickupItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventItemMerging;
import com.hypixel.hytale.server.core.modules.entity.player.PlayerItemEntityPickupSystem;
import com.hypixel.hytale.server.core.modules.physics.component.Velocity;
import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.time.Instant;
import java.util.List;
import org.joml.Vector3d;

/** One of the engine's systems, which visits every item. */
public abstract class ItemSystem extends TickingSystem<EntityStore> {
  public static ComponentRegistry<EntityStore> registerAll(
      ComponentRegistry<EntityStore> registry) {
    List.<ISystem<EntityStore>>of(
            new Disk.Removals(),
            new Falling(),
            new PlayerItemEntityPickupSystem(),
            // So a system that only follows the pickup reads the index of the tick before.
            new Indexing(),
            new Merging(),
            new Despawning())
        .reversed()
        .forEach(registry::registerSystem);
    return registry;
  }

  public static Vector3d position(Ref<EntityStore> entity) {
    return entity
        .getStore()
        .getComponent(entity, TransformComponent.getComponentType())
        .getPosition();
  }

  public static SpatialResource<Ref<EntityStore>, EntityStore> index(Store<EntityStore> store) {
    return store.getResource(EntityModule.get().getItemSpatialResourceType());
  }

  protected abstract void tick(
      float seconds, Ref<EntityStore> drop, ItemComponent item, CommandBuffer<EntityStore> buffer);

  @Override
  public void tick(float seconds, int systemIndex, Store<EntityStore> store) {
    store.forEachChunk(
        ItemComponent.getComponentType(),
        (chunk, buffer) ->
            chunk
                .refs()
                .forEach(
                    drop ->
                        tick(
                            seconds,
                            drop,
                            store.getComponent(drop, ItemComponent.getComponentType()),
                            buffer)));
  }

  /** Accounts differ on whether flying copies are in the index, so here they are. */
  private static final class Indexing extends ItemSystem {
    @Override
    public void tick(float seconds, int systemIndex, Store<EntityStore> store) {
      index(store).positions.clear();
      super.tick(seconds, systemIndex, store);
      index(store).rebuild();
    }

    @Override
    protected void tick(
        float seconds,
        Ref<EntityStore> drop,
        ItemComponent item,
        CommandBuffer<EntityStore> buffer) {
      Archetype<EntityStore> parts = drop.getStore().getArchetype(drop);
      if (!parts.contains(PreventItemMerging.getComponentType())
          || parts.contains(PickupItemComponent.getComponentType())) {
        index(drop.getStore()).positions.put(drop, new Vector3d(position(drop)));
      }
    }
  }

  /**
   * An item is deleted where the ground is not loaded or too low, and unloaded where it does not
   * tick.
   */
  private static final class Falling extends ItemSystem {
    private static final double SPEED = 10;

    @Override
    protected void tick(
        float seconds,
        Ref<EntityStore> drop,
        ItemComponent item,
        CommandBuffer<EntityStore> buffer) {
      World world = drop.getStore().getExternalData().getWorld();
      if (!world.rules.itemsFall()
          || buffer.getComponent(drop, Velocity.getComponentType()) == null) {
        return;
      }
      Vector3d at = position(drop);
      int x = (int) Math.floor(at.x);
      int y = (int) Math.floor(at.y - SPEED * seconds);
      int z = (int) Math.floor(at.z);
      ChunkStore chunks = world.getChunkStore();
      Ref<ChunkStore> section = chunks.getChunkSectionReferenceAtBlock(x, y, z);
      boolean hasCrossed = Fault.DELETES_AT_A_BORDER.isPlanted() && (x >> 5 != 0 || z >> 5 != 0);
      if (section == null || at.y < ChunkUtil.MIN_ENTITY_Y || hasCrossed) {
        buffer.removeEntity(drop, RemoveReason.REMOVE);
      } else if (chunks
          .getStore()
          .getArchetype(section)
          .contains(ChunkStore.REGISTRY.getNonTickingComponentType())) {
        buffer.removeEntity(drop, RemoveReason.UNLOAD);
      } else {
        double surface = chunks.surface(at.x, y, at.z);
        at.y = surface > at.y - SPEED * seconds ? surface : at.y - SPEED * seconds;
      }
    }
  }

  /**
   * An absorbed item's stack is wiped, and its removal queued. What does not fit stays in it, and a
   * full stack is left alone.
   */
  public static final class Merging extends ItemSystem {
    @Override
    protected void tick(
        float seconds,
        Ref<EntityStore> drop,
        ItemComponent item,
        CommandBuffer<EntityStore> buffer) {
      if (item.getItemStack() == null || !mayMerge(drop) || !item.pollMerge(seconds)) {
        return;
      }
      double radius = drop.getStore().getExternalData().getWorld().rules.mergeRadius();
      for (Ref<EntityStore> other : index(drop.getStore()).positions.keySet()) {
        if (other != drop
            && other.isValid()
            && position(other).distance(position(drop)) < radius
            && mayMerge(other)) {
          absorb(drop, other, buffer);
        }
      }
    }

    private static void absorb(
        Ref<EntityStore> drop, Ref<EntityStore> other, CommandBuffer<EntityStore> buffer) {
      ItemComponent item = buffer.getComponent(drop, ItemComponent.getComponentType());
      ItemComponent otherItem = buffer.getComponent(other, ItemComponent.getComponentType());
      ItemStack stack = item.getItemStack();
      ItemStack otherStack = otherItem.getItemStack();
      if (stack.isStackableWith(otherStack)
          && otherStack.getQuantity() < stack.getItem().maxStack()) {
        int moved =
            Math.min(otherStack.getQuantity(), stack.getItem().maxStack() - stack.getQuantity());
        item.setItemStack(stack.withQuantity(stack.getQuantity() + moved));
        otherItem.setItemStack(otherStack.withQuantity(otherStack.getQuantity() - moved));
        if (moved > 0) {
          Disk.markDirty(drop);
          Disk.markDirty(other);
        }
        if (otherItem.getItemStack() == null) {
          buffer.removeEntity(other, RemoveReason.REMOVE);
        }
      }
    }

    private static boolean mayMerge(Ref<EntityStore> drop) {
      Archetype<EntityStore> parts = drop.getStore().getArchetype(drop);
      return !parts.contains(PreventItemMerging.getComponentType())
          && !parts.contains(Interactable.getComponentType());
    }
  }

  private static final class Despawning extends ItemSystem {
    @Override
    protected void tick(
        float seconds,
        Ref<EntityStore> drop,
        ItemComponent item,
        CommandBuffer<EntityStore> buffer) {
      Instant now = drop.getStore().getResource(TimeResource.getResourceType()).getNow();
      if (buffer.getComponent(drop, DespawnComponent.getComponentType())
              instanceof DespawnComponent despawn
          && !now.isBefore(despawn.getDespawn())) {
        buffer.removeEntity(drop, RemoveReason.REMOVE);
      }
    }
  }
}
