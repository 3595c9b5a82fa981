package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Tells players what they have pulled. The game plays a sound with each notice, so like stacks are
 * added up, and a player gets one notice a tick.
 */
@Serves(Feature.EFFECTS)
final class Notices {
  private final Log log;
  private final Store<EntityStore> store;

  /** For each body, the counts by a stack of one item. */
  private final Map<Ref<EntityStore>, SequencedMap<ItemStack, Integer>> waiting =
      new IdentityHashMap<>();

  Notices(Log log, Store<EntityStore> store) {
    this.log = log;
    this.store = store;
  }

  void add(Ref<EntityStore> body, ItemStack stack, int count) {
    waiting
        .computeIfAbsent(body, _ -> new LinkedHashMap<>())
        .merge(stack.withQuantity(1), count, Integer::sum);
  }

  void showNext() {
    if (!waiting.isEmpty()) {
      waiting.keySet().removeIf(body -> !Players.isIn(store, body));
      waiting.forEach((body, counts) -> log.guard("show a pickup", () -> showFirst(body, counts)));
      waiting.values().removeIf(Map::isEmpty);
    }
  }

  /** The sound plays at the player, since a sweep's drop may have lain out of earshot. */
  private void showFirst(Ref<EntityStore> body, SequencedMap<ItemStack, Integer> counts) {
    Map.Entry<ItemStack, Integer> first = counts.pollFirstEntry();
    ItemStack taken = first.getKey().withQuantity(first.getValue());
    VectorCall.NOTIFY_PICKUP_ITEM.call(body, taken, Points.vector(Points.of(body)), store);
  }
}
