package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Resource;
import com.hypixel.hytale.component.ResourceType;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.function.Consumer;

/**
 * Finds Lootstone's state for a world. It is a resource of that world's store: never saved, and
 * gone with it.
 */
final class Worlds {
  private static final class Slot implements Resource<EntityStore> {
    private LootWorld loot;

    @Override
    public Slot clone() {
      return new Slot();
    }
  }

  final Core core;
  final Claims claims;
  final GameRules rules = new GameRules();
  final MarksFolder marks;
  final SelfTestReport report;

  private final ResourceType<EntityStore, Slot> slotType;

  Worlds(
      LootstonePlugin plugin, Core core, Claims claims, MarksFolder marks, SelfTestReport report) {
    this.report = report;
    this.marks = marks;
    this.core = core;
    this.claims = claims;
    slotType = plugin.getEntityStoreRegistry().registerResource(Slot.class, Slot::new);
    Systems.register(plugin.getEntityStoreRegistry(), this);
  }

  /**
   * Does work now, on the store's own thread. Returns false if it threw, or Lootstone has stopped.
   */
  boolean enter(Store<EntityStore> store, String what, Consumer<LootWorld> work) {
    return core.run(
        what,
        () -> {
          Slot slot = store.getResource(slotType);
          if (slot.loot == null) {
            slot.loot = new LootWorld(this, store);
          }
          work.accept(slot.loot);
        });
  }

  /** Sends a typed line to its player's world. Returns false if they are in none. */
  boolean command(PlayerRef player, String line) {
    if (!(player.getReference() instanceof Ref<EntityStore> body)) {
      return false;
    }
    World world = body.getStore().getExternalData().getWorld();
    queue(world, "run a command", loot -> loot.command(player, line));
    return true;
  }

  /** Sends work to a world's thread. */
  @Serves({Feature.GATHER, Feature.COMMANDS})
  boolean queue(World world, String what, Consumer<LootWorld> work) {
    return core.run(
        what,
        () -> {
          Store<EntityStore> store = world.getEntityStore().getStore();
          world.execute(() -> enter(store, what, work));
        });
  }
}
