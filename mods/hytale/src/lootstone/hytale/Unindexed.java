package lootstone.hytale;

import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.modules.entity.component.TransformComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventItemMerging;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * One world's items that may not merge, which the engine's index leaves out. They are sorted into
 * columns, only so many in a pass, so that a server full of displays costs a tick little.
 */
@Extra("unmerged")
final class Unindexed {
  private record Column(int x, int z) {}

  private static final int COLUMN_BITS = 3;
  private static final int SORTED_IN_A_PASS = 128;

  private final List<Ref<EntityStore>> unsorted = new ArrayList<>();
  private Map<Column, List<Ref<EntityStore>>> columns = new HashMap<>();
  private Map<Column, List<Ref<EntityStore>>> next = new HashMap<>();

  /** Adds those that lie in the areas. */
  void lookUp(Store<EntityStore> store, List<Abi.Area> areas, List<Ref<EntityStore>> found) {
    if (unsorted.isEmpty()) {
      list(store);
    }
    sortSome();
    if (!columns.isEmpty()) {
      areas.forEach(area -> collect(area, found));
    }
  }

  /** The entities of a chunk have the same components, so its first speaks for all. */
  private void list(Store<EntityStore> store) {
    BiConsumer<ArchetypeChunk<EntityStore>, CommandBuffer<EntityStore>> listLoot =
        (chunk, _) -> {
          if (chunk.size() > 0 && !Drops.isInFlight(chunk.getReferenceTo(0))) {
            for (int entity = 0; entity < chunk.size(); entity++) {
              unsorted.add(chunk.getReferenceTo(entity));
            }
          }
        };
    store.forEachChunk(PreventItemMerging.getComponentType(), listLoot);
  }

  private void sortSome() {
    for (int left = SORTED_IN_A_PASS; left > 0 && !unsorted.isEmpty(); left--) {
      Ref<EntityStore> drop = unsorted.removeLast();
      if (placeOf(drop) instanceof Abi.Point at) {
        next.computeIfAbsent(column(at), _ -> new ArrayList<>()).add(drop);
      }
    }
    if (unsorted.isEmpty()) {
      columns = next;
      next = new HashMap<>();
    }
  }

  private void collect(Abi.Area area, List<Ref<EntityStore>> found) {
    Column low = column(area.low());
    Column high = column(area.high());
    for (int x = low.x(); x <= high.x(); x++) {
      for (int z = low.z(); z <= high.z(); z++) {
        for (Ref<EntityStore> drop : columns.getOrDefault(new Column(x, z), List.of())) {
          if (placeOf(drop) instanceof Abi.Point at && Points.isIn(at, area)) {
            found.add(drop);
          }
        }
      }
    }
  }

  /** Null if it is gone, or is no drop. */
  private static Abi.Point placeOf(Ref<EntityStore> drop) {
    return Drops.stackOf(drop) != null
            && drop.getStore().getComponent(drop, TransformComponent.getComponentType()) != null
        ? Points.of(drop)
        : null;
  }

  private static Column column(Abi.Point at) {
    int[] cell = Points.cell(at);
    return new Column(cell[0] >> COLUMN_BITS, cell[2] >> COLUMN_BITS);
  }
}
