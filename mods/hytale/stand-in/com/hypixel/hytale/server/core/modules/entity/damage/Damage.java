package com.hypixel.hytale.server.core.modules.entity.damage;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.system.CancellableEcsEvent;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** It is raised on the victim. */
public class Damage extends CancellableEcsEvent {
  public interface Source {}

  /** For a projectile, the entity is its shooter. */
  public static class EntitySource implements Source {
    private final Ref<EntityStore> ref;

    public EntitySource(Ref<EntityStore> ref) {
      this.ref = ref;
    }

    public Ref<EntityStore> getRef() {
      return ref;
    }
  }

  private final Source source;

  public Damage(Source source) {
    this.source = source;
  }

  public Source getSource() {
    return source;
  }
}
