package standin;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.query.Query;
import com.hypixel.hytale.component.system.RefSystem;
import com.hypixel.hytale.server.core.entity.Dirty;
import com.hypixel.hytale.server.core.entity.UUIDComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.joml.Vector3d;

/**
 * A world's saved drops. As in the engine, only a dirty one is written. Use it on the world's
 * thread.
 */
public final class Disk {
  /** Deletes the saved copy of a drop that is removed for good. */
  static final class Removals extends RefSystem<EntityStore> {
    @Override
    public Query<EntityStore> getQuery() {
      return Dirty.getComponentType();
    }

    @Override
    public void onEntityAdded(
        Ref<EntityStore> ref,
        AddReason reason,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer) {}

    @Override
    public void onEntityRemove(
        Ref<EntityStore> ref,
        RemoveReason reason,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer) {
      Disk disk = store.getExternalData().getWorld().disk;
      if (reason == RemoveReason.UNLOAD) {
        disk.save(ref);
      } else {
        disk.saved.remove(uuid(ref));
      }
    }
  }

  private final Map<UUID, Holder<EntityStore>> saved = new LinkedHashMap<>();

  /** The engine saves the world's clock too. */
  private double seconds;

  /** For the engine's own pickup and merging. That they mark what they change is assumed. */
  public static void markDirty(Ref<EntityStore> drop) {
    drop.getStore().getComponent(drop, Dirty.getComponentType()).markDirty();
  }

  public void save(World world) {
    seconds = clock(world).seconds;
    drops(world).forEach(this::save);
  }

  /** Sets the clock of a world that has just started. */
  public void resume(World world) {
    clock(world).seconds = seconds;
    load(world);
  }

  public void unload(World world) {
    drops(world).forEach(drop -> drop.getStore().removeEntity(drop, RemoveReason.UNLOAD));
  }

  public void load(World world) {
    saved
        .values()
        .forEach(drop -> world.getEntityStore().getStore().addEntity(frozen(drop), AddReason.LOAD));
  }

  private void save(Ref<EntityStore> drop) {
    if (drop.getStore().getComponent(drop, Dirty.getComponentType()).consumeDirty()
        && !(Fault.SAVES_NO_CHANGE.isPlanted() && saved.containsKey(uuid(drop)))) {
      saved.put(uuid(drop), frozen(drop.getStore().copyEntity(drop)));
    }
  }

  /** A clean copy, which shares neither its stack nor its position with the drop. */
  private static Holder<EntityStore> frozen(Holder<EntityStore> drop) {
    Dirty clean = new Dirty();
    clean.consumeDirty();
    ItemComponent item = drop.getComponent(ItemComponent.getComponentType()).clone();
    if (item.getItemStack() instanceof ItemStack stack) {
      item.setItemStack(stack.withQuantity(stack.getQuantity()));
    }
    Vector3d at = drop.getComponent(TransformComponent.getComponentType()).getPosition();
    return drop.copy()
        .with(Dirty.getComponentType(), clean)
        .with(ItemComponent.getComponentType(), item)
        .with(TransformComponent.getComponentType(), new TransformComponent(at));
  }

  private static List<Ref<EntityStore>> drops(World world) {
    List<Ref<EntityStore>> drops = new ArrayList<>();
    world
        .getEntityStore()
        .getStore()
        .forEachChunk(Dirty.getComponentType(), (chunk, _) -> drops.addAll(chunk.refs()));
    return drops;
  }

  private static TimeResource clock(World world) {
    return world.getEntityStore().getStore().getResource(TimeResource.getResourceType());
  }

  private static UUID uuid(Ref<EntityStore> drop) {
    return drop.getStore().getComponent(drop, UUIDComponent.getComponentType()).getUuid();
  }
}
