package com.hypixel.hytale.server.core.event.events.ecs;

import com.hypixel.hytale.component.system.CancellableEcsEvent;
import org.joml.Vector3i;

public class DamageBlockEvent extends CancellableEcsEvent {
  private final Vector3i block;

  public DamageBlockEvent(Vector3i block) {
    this.block = block;
  }

  public Vector3i getTargetBlock() {
    return block;
  }
}
