package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** A pull or a move, in the steps that the core calls for. */
interface Errand<Order> {
  /** What {@link #check} returns in place of an outcome, if nothing refuses. */
  int PASSED = -1;

  Abi.Drop read(Ref<EntityStore> drop);

  /** Shows the core the drop, which is null if it is gone. Returns an {@code Abi.VERDICT_*}. */
  int confirm(Abi.Drop now);

  /** Whether the land where the drop lies is closed. Other plugins' code runs here too. */
  boolean isProtected(Order order, Ref<EntityStore> drop);

  /** The other checks. Other plugins' code runs here, and may change anything. */
  int check(Order order, Ref<EntityStore> drop);

  /** Returns the outcome. */
  int act(Order order, Ref<EntityStore> drop);

  void report(int outcome);

  default void run(Order order, long id, Drops drops, Log log) {
    int outcome = PASSED;
    try {
      for (boolean isChecked = false; outcome == PASSED; isChecked = true) {
        Ref<EntityStore> drop = drops.find(id);
        Abi.Drop now = drop == null ? null : isChecked ? read(drop) : drops.lastReading(drop);
        switch (confirm(now)) {
          case Abi.VERDICT_CHECK -> outcome = checkClaimFirst(order, drop);
          case Abi.VERDICT_ACT -> outcome = act(order, drop);
          default -> {
            return;
          }
        }
      }
    } catch (Throwable fault) {
      log.fault("pull or move a drop", fault);
      outcome = Abi.OUTCOME_FAILED;
    }
    report(outcome);
  }

  /** The core counts a claim's refusal as cheap, so no other check may come before it. */
  private int checkClaimFirst(Order order, Ref<EntityStore> drop) {
    if (isProtected(order, drop)) {
      return Abi.OUTCOME_PROTECTED;
    }
    // If a plugin took the drop when it was asked, the next reading says so.
    return Drops.stackOf(drop) == null ? PASSED : check(order, drop);
  }
}
