package com.hypixel.hytale.server.core.event.events.ecs;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.system.EcsEvent;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** It is raised on the user. */
public abstract class UseEntityEvent extends EcsEvent {
  public static final class Post extends UseEntityEvent {
    public Post(Ref<EntityStore> target) {
      super(target);
    }
  }

  private final Ref<EntityStore> target;

  UseEntityEvent(Ref<EntityStore> target) {
    this.target = target;
  }

  public Ref<EntityStore> getTargetEntity() {
    return target;
  }
}
