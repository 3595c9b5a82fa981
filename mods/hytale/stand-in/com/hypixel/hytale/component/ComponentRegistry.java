package com.hypixel.hytale.component;

import com.hypixel.hytale.component.dependency.Dependency;
import com.hypixel.hytale.component.system.ISystem;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import standin.Fault;
import standin.Misuse;

public class ComponentRegistry<E> {
  final List<ISystem<E>> systems = new CopyOnWriteArrayList<>();
  private final ComponentType<E, NonTicking<E>> nonTicking = new ComponentType<>();

  public ComponentType<E, NonTicking<E>> getNonTickingComponentType() {
    return nonTicking;
  }

  /**
   * A system runs first, which is the worst place for a plugin's, unless it asks to follow another.
   */
  public synchronized void registerSystem(ISystem<E> system) {
    List<Class<?>> classes = systems.stream().<Class<?>>map(Object::getClass).toList();
    Misuse.unless(!classes.contains(system.getClass()), "a system class registers only once");
    int place = 0;
    for (Dependency<E> dependency : system.getDependencies()) {
      place = Math.max(place, classes.indexOf(dependency.follows) + 1);
    }
    systems.add(Fault.IGNORES_THE_ORDER.isPlanted() ? 0 : place, system);
  }

  public Data<E> getData() {
    return new Data<>(List.copyOf(systems));
  }

  /** The systems, in the order in which they run. */
  public static class Data<E> {
    private final List<ISystem<E>> systems;

    Data(List<ISystem<E>> systems) {
      this.systems = systems;
    }

    public int getSystemSize() {
      return systems.size();
    }

    public ISystem<E> getSystem(int index) {
      return systems.get(index);
    }
  }
}
