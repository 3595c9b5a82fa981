package com.hypixel.hytale.server.core.event.events.ecs;

import com.hypixel.hytale.component.system.EcsEvent;
import org.joml.Vector3i;

/** It is raised on the user. */
public abstract class UseBlockEvent extends EcsEvent {
  public static final class Post extends UseBlockEvent {
    public Post(Vector3i block) {
      super(block);
    }
  }

  private final Vector3i block;

  UseBlockEvent(Vector3i block) {
    this.block = block;
  }

  public Vector3i getTargetBlock() {
    return block;
  }
}
