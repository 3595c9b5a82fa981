package lootstone.hytale;

import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A drop's marks. Each loss may be null. The kind and its radius are kept because a merge wipes the
 * stack.
 */
record Origin(
    String kind, double mergeRadius, boolean noMagnet, Loss thrown, Loss died, Loss earned) {
  /** The moment, by the world's clock, at which a player threw, lost or earned a stack. */
  record Loss(UUID player, long atMs) {}

  static final Origin PLAIN = new Origin("", 0, false, null, null, null);

  /** Takes over those of another's marks that the {@code Abi.MARK_*} bits name. */
  Origin with(Origin other, int marks) {
    return new Origin(
        kind,
        mergeRadius,
        ((marks & Abi.MARK_NO_MAGNET) != 0 ? other : this).noMagnet,
        ((marks & Abi.MARK_THROW) != 0 ? other : this).thrown,
        ((marks & Abi.MARK_DEATH) != 0 ? other : this).died,
        ((marks & Abi.MARK_EARN) != 0 ? other : this).earned);
  }

  long latestMs() {
    return Stream.of(thrown, died, earned)
        .filter(Objects::nonNull)
        .mapToLong(Loss::atMs)
        .max()
        .orElse(Long.MAX_VALUE);
  }

  boolean hasLoss() {
    return thrown != null || died != null || earned != null;
  }

  boolean isPlain() {
    return !noMagnet && !hasLoss();
  }
}
