package lootstone.hytale;

import com.hypixel.hytale.component.AddReason;
import com.hypixel.hytale.component.ArchetypeChunk;
import com.hypixel.hytale.component.CommandBuffer;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.modules.entity.damage.Damage;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.joml.Vector3i;

/**
 * Tells whose act brought a new drop forth. The game links no drop to a player, so it goes by the
 * place and the time at which the drop appears.
 */
@Serves(Feature.EARNINGS)
final class Earnings {
  /** The place is read late, and is null if the act was cancelled or its target has gone. */
  private record Deed(UUID player, Supplier<Abi.Point> place, double reach, long untilMs) {}

  private record Spawn(Ref<EntityStore> drop, Abi.Point at) {}

  /** The game puts a block's or a corpse's loot at one known point, by the next tick. */
  private static final double EXACT_REACH = 1;

  private static final int BY_NEXT_TICK_MS = 1;

  /** What is hit or used may answer a little later, and throws its loot out in front of it. */
  private static final double ANSWER_REACH = 2;

  private static final int ANSWER_MS = 1000;
  private static final double ABOVE_A_MOB = 1;

  private final Store<EntityStore> store;
  private final Origins origins;
  private final List<Deed> deeds = new ArrayList<>();
  private final List<Spawn> spawns = new ArrayList<>();

  Earnings(Store<EntityStore> store, Origins origins) {
    this.store = store;
    this.origins = origins;
  }

  /** The block is null if a later handler has cancelled the blow. */
  void struckBlock(Ref<EntityStore> body, Supplier<Vector3i> block) {
    note(playerOf(body), () -> footOf(block.get()), EXACT_REACH, BY_NEXT_TICK_MS);
  }

  void usedBlock(Ref<EntityStore> body, Vector3i block) {
    Abi.Point at = footOf(block);
    note(playerOf(body), () -> at, ANSWER_REACH, ANSWER_MS);
  }

  void usedEntity(Ref<EntityStore> body, Ref<EntityStore> target) {
    note(playerOf(body), () -> middleOf(target), ANSWER_REACH, ANSWER_MS);
  }

  void hit(Ref<EntityStore> target, Damage blow) {
    note(
        striker(blow), () -> blow.isCancelled() ? null : middleOf(target), ANSWER_REACH, ANSWER_MS);
  }

  void added(Ref<EntityStore> drop, AddReason reason) {
    if (reason == AddReason.SPAWN) {
      spawns.add(new Spawn(drop, Points.of(drop)));
    }
  }

  /** Marks the drops that have appeared since the last call. */
  void settle() {
    try {
      noteKills();
      for (Spawn spawn : spawns) {
        if (nearest(spawn.at()) instanceof Deed deed && Drops.stackOf(spawn.drop()) != null) {
          origins.markEarned(spawn.drop(), deed.player());
        }
      }
    } finally {
      deeds.removeIf(deed -> deed.untilMs() <= origins.nowMs());
      spawns.clear();
    }
  }

  private void note(PlayerRef player, Supplier<Abi.Point> place, double reach, int ms) {
    if (player != null) {
      deeds.add(new Deed(player.getUuid(), place, reach, origins.nowMs() + ms));
    }
  }

  private void noteKills() {
    BiConsumer<ArchetypeChunk<EntityStore>, CommandBuffer<EntityStore>> noteEach =
        (chunk, _) -> {
          for (int entity = 0; entity < chunk.size(); entity++) {
            Ref<EntityStore> corpse = chunk.getReferenceTo(entity);
            if (middleOf(corpse) instanceof Abi.Point at) {
              Damage blow =
                  store.getComponent(corpse, DeathComponent.getComponentType()).getDeathInfo();
              note(striker(blow), () -> at, EXACT_REACH, BY_NEXT_TICK_MS);
            }
          }
        };
    store.forEachChunk(DeathComponent.getComponentType(), noteEach);
  }

  /** For a projectile, it is the shooter. */
  private PlayerRef striker(Damage blow) {
    return blow != null && blow.getSource() instanceof Damage.EntitySource source
        ? playerOf(source.getRef())
        : null;
  }

  /** Null if it has gone, or is a player: nobody earns what a player drops. */
  private Abi.Point middleOf(Ref<EntityStore> mob) {
    return Players.isIn(store, mob) && playerOf(mob) == null
        ? Points.above(mob, ABOVE_A_MOB)
        : null;
  }

  private static Abi.Point footOf(Vector3i block) {
    return block == null ? null : new Abi.Point(block.x + 0.5, block.y, block.z + 0.5);
  }

  private PlayerRef playerOf(Ref<EntityStore> body) {
    return Players.isIn(store, body)
        ? store.getComponent(body, PlayerRef.getComponentType())
        : null;
  }

  /** Of deeds that are equally near, the last counts. So a kill counts for more than a hit. */
  private Deed nearest(Abi.Point at) {
    Deed nearest = null;
    double least = Double.POSITIVE_INFINITY;
    for (Deed deed : deeds) {
      if (deed.place().get() instanceof Abi.Point place) {
        double distance = Points.distance(place, at);
        if (distance < deed.reach() && distance <= least) {
          nearest = deed;
          least = distance;
        }
      }
    }
    return nearest;
  }
}
