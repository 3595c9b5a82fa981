package com.hypixel.hytale.server.core.universe.world;

import com.hypixel.hytale.server.core.modules.time.TimeResource;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.ChunkStore;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import standin.Disk;
import standin.Misuse;

/** A world on a thread of its own, which ticks when it is told to. */
public final class World {
  /** What the game's assets and gameplay settings decide. */
  public record Rules(
      float tickSeconds, double pickupRadius, double mergeRadius, boolean itemsFall) {
    /** A pickup radius within which nobody ever comes. At 0, nobody may take an item at all. */
    public static final float NO_WALKING = 0.001f;

    public static final Rules DEFAULT = new Rules(1f / 30, 1.75, 2, true);
  }

  public final Rules rules;
  public final Disk disk;
  public final Collection<PlayerRef> players = new CopyOnWriteArrayList<>();

  /** Calls of {@link #getPlayerRefs}, which the engine's own pickup does not make. */
  public int playerListings;

  private final String name;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final EntityStore entities;
  private final ChunkStore chunks;

  public World(String name, Rules rules, Disk disk) {
    this.disk = disk;
    this.name = name;
    this.rules = rules;
    entities = call(() -> new EntityStore(this));
    chunks = call(ChunkStore::new);
  }

  public String getName() {
    return name;
  }

  public Collection<PlayerRef> getPlayerRefs() {
    playerListings++;
    return players;
  }

  public EntityStore getEntityStore() {
    return entities;
  }

  public ChunkStore getChunkStore() {
    return chunks;
  }

  public void execute(Runnable task) {
    thread.execute(
        () -> {
          try {
            task.run();
          } catch (Throwable fault) {
            Misuse.record("a queued task threw " + fault);
          }
        });
  }

  /** Does work on this world's thread, after what is queued, and waits for it. */
  public <T> T call(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, thread).join();
  }

  public void run(Runnable work) {
    CompletableFuture.runAsync(work, thread).join();
  }

  /** A throw from a system, which would end the real world's thread, is passed on. */
  public void tick() {
    tick(1);
  }

  /** Each tick queues the next, since waking the caller in between takes longer than a tick. */
  public void tick(long count) {
    CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    for (long left = count; left > 0; left--) {
      last = last.thenRunAsync(this::step, thread);
    }
    last.join();
  }

  public void tickBetween(Runnable before, Runnable after) {
    CompletableFuture.runAsync(before, thread)
        .thenRunAsync(this::step, thread)
        .thenRunAsync(after, thread)
        .join();
  }

  private void step() {
    entities.getStore().getResource(TimeResource.getResourceType()).seconds += rules.tickSeconds();
    entities.getStore().tick(rules.tickSeconds());
  }

  public void stop() {
    thread.close();
  }
}
