package standin;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The claims that each land-claim plugin's stand-in answers from. */
public final class Land {
  private record Chunk(String world, int x, int z) {}

  private static final int CHUNK_BITS = 5;
  private static final Map<Chunk, UUID> OWNERS = new ConcurrentHashMap<>();

  /** While it is set, a question about claimed land throws. */
  public static volatile boolean isBroken;

  /** The plugin's setting for strangers' pickups, or null while it has its default. */
  public static volatile Boolean strangersPickUp;

  private Land() {}

  public static boolean letsStrangersPickUp(boolean byDefault) {
    return strangersPickUp == null ? byDefault : strangersPickUp;
  }

  public static void claim(String world, int chunkX, int chunkZ, UUID owner) {
    OWNERS.put(new Chunk(world, chunkX, chunkZ), owner);
  }

  public static void clear() {
    OWNERS.clear();
    isBroken = false;
    strangersPickUp = null;
  }

  public static boolean admits(UUID player, String world, double x, double z) {
    UUID owner =
        OWNERS.get(
            new Chunk(world, (int) Math.floor(x) >> CHUNK_BITS, (int) Math.floor(z) >> CHUNK_BITS));
    if (owner != null && isBroken) {
      throw new NoClassDefFoundError("the claims' database");
    }
    return owner == null || owner.equals(player);
  }
}
