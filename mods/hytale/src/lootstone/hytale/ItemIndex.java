package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.spatial.SpatialStructure;
import com.hypixel.hytale.server.core.modules.entity.EntityModule;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;

/** The engine's own index of a world's items. */
@Serves({Feature.MAGNET, Feature.GRACE})
final class ItemIndex {
  private ItemIndex() {}

  /** The index is as old as the tick, so some of these may be gone. Some may be repeats. */
  static List<Ref<EntityStore>> lookUp(Store<EntityStore> store, List<Abi.Area> areas) {
    SpatialStructure<Ref<EntityStore>> index =
        store.getResource(EntityModule.get().getItemSpatialResourceType()).getSpatialStructure();
    List<Ref<EntityStore>> found = new ArrayList<>();
    for (Abi.Area area : areas) {
      VectorCall.COLLECT_BOX.call(
          index, Points.vector(area.low()), Points.vector(area.high()), found);
    }
    return found;
  }
}
