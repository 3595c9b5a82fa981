package standin;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.RemoveReason;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.component.spatial.SpatialResource;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * The benchmark's scene: players who walk among drops. Each drop that is taken appears again
 * elsewhere. Only the magnet's work is timed, with the changes that it queues.
 */
final class Field {
  static final int PLAYERS = 200;
  static final int DROPS = 10_000;

  private static final int KINDS = 20;
  private static final double BLOCKS_PER_TICK = 4.0 / 30;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  int taken;

  private final World world;
  private final Store<EntityStore> store;
  private final double side;
  private final boolean isFull;
  private final Consumer<Store<EntityStore>> magnet;
  private final Random random = new Random(1);
  private final double[] headings = random.doubles(PLAYERS, 0, 2 * Math.PI).toArray();
  private final List<PlayerRef> players = new ArrayList<>();
  private final List<Ref<EntityStore>> drops = new ArrayList<>();
  private final List<ItemStack> stacks =
      IntStream.range(0, KINDS).mapToObj(kind -> Entities.stack("Ore_" + kind, 1)).toList();

  Field(World world, double side, boolean isFull, Consumer<Store<EntityStore>> magnet) {
    this.world = world;
    this.side = side;
    this.isFull = isFull;
    this.magnet = magnet;
    store = world.getEntityStore().getStore();
    world.run(this::populate);
  }

  /** Returns the CPU time of each tick, in microseconds. */
  double[] play(int count) {
    return world.call(() -> IntStream.range(0, count).mapToDouble(_ -> tick()).toArray());
  }

  private void populate() {
    for (int index = 0; index < PLAYERS; index++) {
      PlayerRef player = new PlayerRef(world.getName() + index);
      Entities.join(world, player, anywhere());
      players.add(player);
      for (int slot = 0; isFull && slot < player.inventory.container.capacity; slot++) {
        player.inventory.container.stacks.add(Entities.stack("Soil_" + slot, 64));
      }
    }
    while (drops.size() < DROPS) {
      drops.add(newDrop());
    }
  }

  private double tick() {
    IntStream.range(0, PLAYERS).forEach(this::walk);
    replaceAndIndex();
    long start = THREADS.getCurrentThreadCpuTime();
    magnet.accept(store);
    return (THREADS.getCurrentThreadCpuTime() - start) / 1000.0;
  }

  private void walk(int index) {
    Vector3d at = ItemSystem.position(players.get(index).body);
    at.x = (at.x + side + BLOCKS_PER_TICK * Math.cos(headings[index])) % side;
    at.z = (at.z + side + BLOCKS_PER_TICK * Math.sin(headings[index])) % side;
  }

  /** The engine rebuilds its index on every tick. */
  private void replaceAndIndex() {
    Entities.items(world, true).forEach(copy -> store.removeEntity(copy, RemoveReason.REMOVE));
    for (PlayerRef player : players) {
      player.notices.clear();
      if (!isFull) {
        player.inventory.container.stacks.clear();
      }
    }
    taken += (int) drops.stream().filter(drop -> !drop.isValid()).count();
    drops.replaceAll(drop -> drop.isValid() ? drop : newDrop());
    SpatialResource<Ref<EntityStore>, EntityStore> index = ItemSystem.index(store);
    index.positions.clear();
    drops.forEach(drop -> index.positions.put(drop, ItemSystem.position(drop)));
    index.rebuild();
  }

  private Ref<EntityStore> newDrop() {
    ItemStack stack = stacks.get(random.nextInt(KINDS)).withQuantity(1);
    return Entities.spawn(world, Entities.item(world, stack, anywhere(), 0));
  }

  private Vector3d anywhere() {
    return new Vector3d(random.nextDouble(side), 0, random.nextDouble(side));
  }
}
