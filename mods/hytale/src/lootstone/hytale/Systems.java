package lootstone.hytale;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.ComponentRegistryProxy;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.dependency.Dependency;
import com.hypixel.hytale.component.dependency.Order;
import com.hypixel.hytale.component.dependency.SystemDependency;
import com.hypixel.hytale.component.query.Query;
import com.hypixel.hytale.component.system.EntityEventSystem;
import com.hypixel.hytale.component.system.RefSystem;
import com.hypixel.hytale.component.system.tick.TickingSystem;
import com.hypixel.hytale.server.core.event.events.ecs.DropItemEvent;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.entity.player.PlayerItemEntityPickupSystem;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.Set;

/**
 * What the engine calls. One object of each serves all worlds, so they keep no state. Each
 * registers itself, so that one that can't load takes no other with it.
 */
final class Systems {
  private Systems() {}

  static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
    Ticks.register(registry, worlds);
    if (worlds.core.has(Feature.GRACE)) {
      Items.register(registry, worlds);
    }
    if (worlds.core.has(Feature.THROWS)) {
      Throws.register(registry, worlds);
      Requests.register(registry, worlds);
    }
    if (worlds.core.has(Feature.EARNINGS)) {
      Acts.register(registry, worlds);
    }
  }

  private static final class Ticks extends TickingSystem<EntityStore> {
    private final Worlds worlds;

    Ticks(Worlds worlds) {
      this.worlds = worlds;
    }

    static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
      registry.registerSystem(new Ticks(worlds));
    }

    @Override
    @Extra("order")
    public Set<Dependency<EntityStore>> getDependencies() {
      try {
        return Set.of(new SystemDependency<>(Order.AFTER, PlayerItemEntityPickupSystem.class));
      } catch (LinkageError lacking) {
        return Set.of();
      }
    }

    @Override
    public void tick(float seconds, int systemIndex, Store<EntityStore> store) {
      worlds.core.items.standStillFor(
          () -> worlds.enter(store, "tick a world", loot -> loot.tick(seconds)));
    }
  }

  @Serves(Feature.THROWS)
  private static final class Throws extends EntityEventSystem<EntityStore, DropItemEvent.Drop> {
    private final Worlds worlds;

    Throws(Worlds worlds) {
      super(DropItemEvent.Drop.class);
      this.worlds = worlds;
    }

    static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
      registry.registerSystem(new Throws(worlds));
    }

    @Override
    public Query<EntityStore> getQuery() {
      return PlayerRef.getComponentType();
    }

    @Override
    public void handle(
        int index,
        ArchetypeChunk<EntityStore> chunk,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer,
        DropItemEvent.Drop event) {
      worlds.enter(
          store,
          "note a throw",
          loot ->
              loot.losses.throwing(chunk.getComponent(index, PlayerRef.getComponentType()), event));
    }
  }

  @Serves(Feature.THROWS)
  private static final class Requests
      extends EntityEventSystem<EntityStore, DropItemEvent.PlayerRequest> {
    private final Worlds worlds;

    Requests(Worlds worlds) {
      super(DropItemEvent.PlayerRequest.class);
      this.worlds = worlds;
    }

    static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
      registry.registerSystem(new Requests(worlds));
    }

    @Override
    public Query<EntityStore> getQuery() {
      return PlayerRef.getComponentType();
    }

    @Override
    public void handle(
        int index,
        ArchetypeChunk<EntityStore> chunk,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer,
        DropItemEvent.PlayerRequest event) {
      worlds.enter(
          store,
          "note a throw",
          loot ->
              loot.losses.requesting(
                  chunk.getComponent(index, PlayerRef.getComponentType()), event));
    }
  }

  @Serves(Feature.GRACE)
  private static final class Items extends RefSystem<EntityStore> {
    private final Worlds worlds;

    Items(Worlds worlds) {
      this.worlds = worlds;
    }

    static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
      registry.registerSystem(new Items(worlds));
    }

    @Override
    public Query<EntityStore> getQuery() {
      return ItemComponent.getComponentType();
    }

    @Override
    public void onEntityAdded(
        Ref<EntityStore> ref,
        AddReason reason,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer) {
      worlds.enter(
          store,
          "note a new drop",
          loot -> {
            loot.origins.watchIfMarked(ref);
            if (loot.losses.added(ref) && loot.earnings != null) {
              loot.earnings.added(ref, reason);
            }
          });
    }

    @Override
    public void onEntityRemove(
        Ref<EntityStore> ref,
        RemoveReason reason,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer) {
      worlds.enter(store, "forget a drop", loot -> loot.origins.removed(ref, reason));
    }
  }
}
