package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.modules.entity.DespawnComponent;
import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.time.Instant;

/** How long a drop lies before the game deletes it. */
@Serves(Feature.GATHER)
final class Lifetime {
  private Lifetime() {}

  /** A drop that has longer left, or never despawns, stays as it is. */
  static void extendTo(Ref<EntityStore> drop, long ms) {
    Store<EntityStore> store = drop.getStore();
    Instant end = store.getResource(TimeResource.getResourceType()).getNow().plusMillis(ms);
    if (store.getComponent(drop, DespawnComponent.getComponentType())
            instanceof DespawnComponent despawn
        && despawn.getDespawn() instanceof Instant planned
        && planned.isBefore(end)) {
      despawn.setDespawn(end);
    }
  }
}
