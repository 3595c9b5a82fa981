package lootstone.hytale;

import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.ComponentRegistryProxy;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.query.Query;
import com.hypixel.hytale.component.system.EcsEvent;
import com.hypixel.hytale.component.system.EntityEventSystem;
import com.hypixel.hytale.server.core.event.events.ecs.BreakBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.DamageBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.UseBlockEvent;
import com.hypixel.hytale.server.core.event.events.ecs.UseEntityEvent;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.entity.damage.Damage;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/**
 * Hears of the acts from which a drop may come. The engine takes one system of each class, so each
 * event has its own.
 */
@Serves(Feature.EARNINGS)
final class Acts {
  private Acts() {}

  static void register(ComponentRegistryProxy<EntityStore> registry, Worlds worlds) {
    registry.registerSystem(new Breaks(worlds));
    registry.registerSystem(new Blows(worlds));
    registry.registerSystem(new BlockUses(worlds));
    registry.registerSystem(new EntityUses(worlds));
    registry.registerSystem(new Hits(worlds));
  }

  private abstract static class Act<E extends EcsEvent> extends EntityEventSystem<EntityStore, E> {
    private final Worlds worlds;

    Act(Class<E> event, Worlds worlds) {
      super(event);
      this.worlds = worlds;
    }

    /** Takes the entity on which the event was raised. */
    abstract void note(Earnings earnings, Ref<EntityStore> entity, E event);

    @Override
    public Query<EntityStore> getQuery() {
      return TransformComponent.getComponentType();
    }

    @Override
    public void handle(
        int index,
        ArchetypeChunk<EntityStore> chunk,
        Store<EntityStore> store,
        CommandBuffer<EntityStore> buffer,
        E event) {
      worlds.enter(
          store, "note an act", loot -> note(loot.earnings, chunk.getReferenceTo(index), event));
    }
  }

  private static final class Breaks extends Act<BreakBlockEvent> {
    Breaks(Worlds worlds) {
      super(BreakBlockEvent.class, worlds);
    }

    @Override
    void note(Earnings earnings, Ref<EntityStore> body, BreakBlockEvent event) {
      earnings.struckBlock(body, () -> event.isCancelled() ? null : event.getTargetBlock());
    }
  }

  private static final class Blows extends Act<DamageBlockEvent> {
    Blows(Worlds worlds) {
      super(DamageBlockEvent.class, worlds);
    }

    @Override
    void note(Earnings earnings, Ref<EntityStore> body, DamageBlockEvent event) {
      earnings.struckBlock(body, () -> event.isCancelled() ? null : event.getTargetBlock());
    }
  }

  private static final class BlockUses extends Act<UseBlockEvent.Post> {
    BlockUses(Worlds worlds) {
      super(UseBlockEvent.Post.class, worlds);
    }

    @Override
    void note(Earnings earnings, Ref<EntityStore> body, UseBlockEvent.Post event) {
      earnings.usedBlock(body, event.getTargetBlock());
    }
  }

  private static final class EntityUses extends Act<UseEntityEvent.Post> {
    EntityUses(Worlds worlds) {
      super(UseEntityEvent.Post.class, worlds);
    }

    @Override
    void note(Earnings earnings, Ref<EntityStore> body, UseEntityEvent.Post event) {
      earnings.usedEntity(body, event.getTargetEntity());
    }
  }

  private static final class Hits extends Act<Damage> {
    Hits(Worlds worlds) {
      super(Damage.class, worlds);
    }

    @Override
    void note(Earnings earnings, Ref<EntityStore> target, Damage event) {
      earnings.hit(target, event);
    }
  }
}
