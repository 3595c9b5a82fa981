package standin;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.math.vector.Rotation3f;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.asset.type.item.config.ItemQuality;
import com.hypixel.hytale.server.core.entity.movement.MovementStatesComponent;
import com.hypixel.hytale.server.core.event.events.ecs.BreakBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.DropItemEvent;
import com.hypixel.hytale.server.core.inventory.InventoryComponent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.component.Spectating;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.entity.damage.Damage;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PickupItemComponent;
import com.hypixel.hytale.server.core.modules.i18n.I18nModule;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;

/** Makes players and drops as the engine does. Call it on the world's thread. */
public final class Entities {
  private Entities() {}

  public static ItemStack stack(String kind, int count) {
    return new ItemStack(new Item(kind, 64, ItemQuality.indexOf(0), Map.of()), count, null);
  }

  public static Holder<EntityStore> item(
      World world, ItemStack stack, Vector3d at, float pickupDelay) {
    Holder<EntityStore> drop =
        ItemComponent.generateItemDrop(
            world.getEntityStore().getStore(), stack, at, Rotation3f.ZERO, 0, 0, 0);
    drop.getComponent(ItemComponent.getComponentType()).setPickupDelay(pickupDelay);
    return drop;
  }

  public static Ref<EntityStore> spawn(World world, Holder<EntityStore> holder) {
    return world.getEntityStore().getStore().addEntity(holder, AddReason.SPAWN);
  }

  public static Ref<EntityStore> spawnThrown(PlayerRef thrower, Holder<EntityStore> holder) {
    thrower.body.getStore().invoke(thrower.body, new DropItemEvent.PlayerRequest());
    return spawnOverflow(thrower, holder);
  }

  /**
   * What the game had no room to hand over. The event comes just before the spawn, and shares only
   * the stack with the new entity.
   */
  public static Ref<EntityStore> spawnOverflow(PlayerRef thrower, Holder<EntityStore> holder) {
    Store<EntityStore> store = thrower.body.getStore();
    ItemComponent item = holder.getComponent(ItemComponent.getComponentType());
    DropItemEvent.Drop event = new DropItemEvent.Drop(item.getItemStack());
    store.invoke(thrower.body, event);
    item.setItemStack(event.getItemStack());
    return store.addEntity(holder, AddReason.SPAWN);
  }

  /**
   * No event tells of a death drop. The player has respawned by the time this returns, unless
   * already dead.
   */
  public static Ref<EntityStore> spawnLostOnDeath(PlayerRef dead, Holder<EntityStore> holder) {
    Store<EntityStore> store = dead.body.getStore();
    DeathComponent before = store.getComponent(dead.body, DeathComponent.getComponentType());
    DeathComponent death = new DeathComponent();
    death.itemsLost =
        new ItemStack[] {holder.getComponent(ItemComponent.getComponentType()).getItemStack()};
    store.putComponent(dead.body, DeathComponent.getComponentType(), death);
    Ref<EntityStore> drop = store.addEntity(holder, AddReason.SPAWN);
    store.putComponent(dead.body, DeathComponent.getComponentType(), before);
    return drop;
  }

  /** The event comes first, and the drop then appears at the foot of the block. */
  public static Ref<EntityStore> mine(PlayerRef miner, BreakBlockEvent event, String kind) {
    Store<EntityStore> store = miner.body.getStore();
    store.invoke(miner.body, event);
    Vector3i block = event.getTargetBlock();
    World world = store.getExternalData().getWorld();
    return spawn(
        world, item(world, stack(kind, 1), new Vector3d(block.x + 0.5, block.y, block.z + 0.5), 0));
  }

  public static Ref<EntityStore> mob(World world, Vector3d at) {
    return spawn(
        world,
        new Holder<EntityStore>()
            .with(TransformComponent.getComponentType(), new TransformComponent(at)));
  }

  /** Returns the mob's corpse. */
  public static Ref<EntityStore> kill(PlayerRef killer, Vector3d at) {
    DeathComponent death = new DeathComponent();
    death.blow = new Damage(new Damage.EntitySource(killer.body));
    return killer
        .body
        .getStore()
        .addEntity(
            new Holder<EntityStore>()
                .with(DeathComponent.getComponentType(), death)
                .with(TransformComponent.getComponentType(), new TransformComponent(at)),
            AddReason.SPAWN);
  }

  /** The loot appears one block above a corpse, which goes in the same tick. */
  public static Ref<EntityStore> decay(Ref<EntityStore> corpse, String kind) {
    World world = corpse.getStore().getExternalData().getWorld();
    Vector3d at = ItemSystem.position(corpse);
    corpse.getStore().removeEntity(corpse, RemoveReason.REMOVE);
    return spawn(world, item(world, stack(kind, 1), new Vector3d(at.x, at.y + 1, at.z), 0));
  }

  /** Adds an item to the game's list, with its English name or null. */
  public static Item define(String id, int quality, String name, String... categories) {
    Item item = new Item(id, 64, ItemQuality.indexOf(quality), Map.of(), categories);
    Item.LOADED.put(id, item);
    if (name != null) {
      I18nModule.TEXTS.put(List.of("en-US", item.getTranslationKey()), name);
    }
    return item;
  }

  public static void join(World world, PlayerRef player, Vector3d at) {
    Holder<EntityStore> body =
        new Holder<EntityStore>()
            .with(PlayerRef.getComponentType(), player)
            .with(InventoryComponent.TYPE, player.inventory)
            .with(MovementStatesComponent.getComponentType(), new MovementStatesComponent())
            .with(TransformComponent.getComponentType(), new TransformComponent(at));
    player.body = world.getEntityStore().getStore().addEntity(body, AddReason.LOAD);
    world.getPlayerRefs().add(player);
  }

  /** Takes a scenario's word for it. */
  public static void setState(PlayerRef player, String state) {
    Store<EntityStore> store = player.body.getStore();
    store.putComponent(
        player.body,
        DeathComponent.getComponentType(),
        state.equals("dead") ? new DeathComponent() : null);
    store.putComponent(
        player.body,
        Spectating.getComponentType(),
        state.equals("spectating") ? new Spectating() : null);
    store
            .getComponent(player.body, MovementStatesComponent.getComponentType())
            .getMovementStates()
            .crouching =
        state.equals("sneaking");
  }

  /** It works from inside a system, too. */
  public static void leave(PlayerRef player) {
    Ref<EntityStore> body = player.body;
    player.body = null;
    body.getStore().getExternalData().getWorld().getPlayerRefs().remove(player);
    body.getStore()
        .forEachChunk(
            PlayerRef.getComponentType(),
            (_, buffer) -> buffer.tryRemoveEntity(body, RemoveReason.UNLOAD));
  }

  public static Map<String, Integer> holdings(PlayerRef player) {
    return total(player.inventory.container.stacks.stream());
  }

  /** Every item entity that is, or is not, a flying copy. */
  public static List<Ref<EntityStore>> items(World world, boolean flying) {
    List<Ref<EntityStore>> found = new ArrayList<>();
    world
        .getEntityStore()
        .getStore()
        .forEachChunk(
            parts ->
                parts.contains(ItemComponent.getComponentType())
                    && parts.contains(PickupItemComponent.getComponentType()) == flying,
            (chunk, _) -> found.addAll(chunk.refs()));
    return found;
  }

  public static ItemComponent itemOf(Ref<EntityStore> drop) {
    return drop.getStore().getComponent(drop, ItemComponent.getComponentType());
  }

  public static Map<String, Integer> onGround(World world) {
    return total(items(world, false).stream().map(drop -> itemOf(drop).getItemStack()));
  }

  private static Map<String, Integer> total(Stream<ItemStack> stacks) {
    return stacks
        .filter(stack -> !ItemStack.isEmpty(stack))
        .collect(Collectors.toMap(ItemStack::getItemId, ItemStack::getQuantity, Integer::sum));
  }
}
