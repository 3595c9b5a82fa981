package com.hypixel.hytale.server.core.entity;

import com.hypixel.hytale.component.Component;
import com.hypixel.hytale.component.ComponentType;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import standin.Fault;

/** Whether an entity has changed since it was saved. Changing another component does not set it. */
public class Dirty implements Component<EntityStore> {
  private static final ComponentType<EntityStore, Dirty> TYPE = new ComponentType<>();

  private boolean isDirty = true;

  public static ComponentType<EntityStore, Dirty> getComponentType() {
    return TYPE;
  }

  public void markDirty() {
    isDirty |= !Fault.IGNORES_THE_MARK.isPlanted();
  }

  /** How the game's differs from the plain mark is not known. */
  public void forceMarkDirty() {
    isDirty |= !Fault.IGNORES_THE_MARK.isPlanted();
  }

  public boolean consumeDirty() {
    boolean wasDirty = isDirty;
    isDirty = false;
    return wasDirty;
  }
}
