package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.event.events.ecs.DropItemEvent;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Tells whether a new drop was thrown, or lost on death, by the very stack object that it holds.
 */
@Serves(Feature.GRACE)
final class Losses {
  /** The game also throws what it has no room to hand over. That is earned, and not chosen. */
  private record Throw(UUID player, boolean isChosen, Supplier<ItemStack> stack) {}

  private final Store<EntityStore> store;
  private final Origins origins;
  private final List<Throw> throwsUnderWay = new ArrayList<>();

  /** Who has just asked to throw something, and whether that still stands. */
  private final Map<UUID, BooleanSupplier> requests = new HashMap<>();

  Losses(Store<EntityStore> store, Origins origins) {
    this.store = store;
    this.origins = origins;
  }

  @Serves(Feature.THROWS)
  void requesting(PlayerRef player, DropItemEvent.PlayerRequest event) {
    requests.put(player.getUuid(), () -> !event.isCancelled());
  }

  /** The event is kept, not its stack, since a later handler may replace that. */
  @Serves(Feature.THROWS)
  void throwing(PlayerRef player, DropItemEvent.Drop event) {
    BooleanSupplier request = requests.remove(player.getUuid());
    boolean isChosen = request != null && request.getAsBoolean();
    throwsUnderWay.add(new Throw(player.getUuid(), isChosen, () -> event.getItemStack()));
  }

  void forgetThrowsUnderWay() {
    throwsUnderWay.clear();
    requests.clear();
  }

  /** Returns whether the drop came from no player. One that is loaded has a stack of its own. */
  boolean added(Ref<EntityStore> drop) {
    if (!(Drops.stackOf(drop) instanceof ItemStack stack) || Drops.isInFlight(drop)) {
      return false;
    }
    Throw thrown = throwOf(stack);
    UUID dead = deadOwner(stack);
    origins.markLost(drop, thrown != null && thrown.isChosen() ? thrown.player() : null, dead);
    if (thrown != null && !thrown.isChosen()) {
      origins.markEarned(drop, thrown.player());
    }
    return thrown == null && dead == null;
  }

  private Throw throwOf(ItemStack stack) {
    for (Throw thrown : throwsUnderWay) {
      if (thrown.stack().get() == stack) {
        return thrown;
      }
    }
    return null;
  }

  private UUID deadOwner(ItemStack stack) {
    for (PlayerRef player : store.getExternalData().getWorld().getPlayerRefs()) {
      if (diedWith(player.getReference(), stack)) {
        return player.getUuid();
      }
    }
    return null;
  }

  private boolean diedWith(Ref<EntityStore> body, ItemStack stack) {
    DeathComponent death =
        Players.isIn(store, body)
            ? store.getComponent(body, DeathComponent.getComponentType())
            : null;
    ItemStack[] lost = death == null ? null : death.getItemsLostOnDeath();
    return lost != null && Arrays.stream(lost).anyMatch(one -> one == stack);
  }
}
