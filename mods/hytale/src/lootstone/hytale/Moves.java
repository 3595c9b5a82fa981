package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.modules.physics.component.Velocity;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.function.Supplier;
import org.joml.Vector3d;

/** Carries out a sweep's moves, with the checks that the core asks for. */
@Serves(Feature.GATHER)
final class Moves implements Errand<Abi.Task> {
  private final CoreWorld coreWorld;
  private final Players players;
  private final Drops drops;
  private final Guards guards;
  private final Supplier<Ground> ground;

  Moves(CoreWorld coreWorld, Players players, Drops drops, Guards guards, Supplier<Ground> ground) {
    this.coreWorld = coreWorld;
    this.players = players;
    this.drops = drops;
    this.guards = guards;
    this.ground = ground;
  }

  @Override
  public Abi.Drop read(Ref<EntityStore> drop) {
    return drops.readForSweep(drop);
  }

  @Override
  public int confirm(Abi.Drop now) {
    return coreWorld.confirmMove(now);
  }

  @Override
  public boolean isProtected(Abi.Task move, Ref<EntityStore> drop) {
    return guards.isProtected(move.checks() | Guards.FOR_SWEEP, players.find(move.player()), drop);
  }

  @Override
  public int check(Abi.Task move, Ref<EntityStore> drop) {
    PlayerRef player = players.find(move.player());
    if ((move.checks() & Abi.CHECK_SIGHT) != 0 && !isSeen(player, drop)) {
      return Abi.OUTCOME_BEHIND_WALL;
    }
    if (Guards.isVetoed(player, drop)) {
      return Abi.OUTCOME_VETOED;
    }
    return drop.isValid() && isSpotProtected(move, player, drop)
        ? Abi.OUTCOME_SPOT_PROTECTED
        : PASSED;
  }

  /** The game merges the like stacks of a pile by itself. */
  @Override
  public int act(Abi.Task move, Ref<EntityStore> drop) {
    if (!ground.get().canLand(move.to(), move.ground())) {
      return Abi.OUTCOME_BAD_SPOT;
    }
    put(guards.core().log, drop, move.to());
    return Abi.OUTCOME_DONE;
  }

  static void put(Log log, Ref<EntityStore> drop, Abi.Point at) {
    if (drop.getStore().getComponent(drop, Velocity.getComponentType())
        instanceof Velocity velocity) {
      velocity.setZero();
    }
    Lifetime.extendTo(drop, Abi.MOVED_LIFE_MS);
    Saving.markChanged(log, drop);
    place(Points.live(drop), at);
  }

  @Override
  public void report(int outcome) {
    coreWorld.reportMove(outcome);
  }

  private boolean isSeen(PlayerRef player, Ref<EntityStore> drop) {
    return players.activeBody(player) instanceof Ref<EntityStore> body && Sight.sees(body, drop);
  }

  /**
   * A plugin's protection is given only the drop, so the drop lies at its spot for the question.
   */
  private boolean isSpotProtected(Abi.Task move, PlayerRef player, Ref<EntityStore> drop) {
    Vector3d position = Points.live(drop);
    Abi.Point home = Points.of(position);
    place(position, move.ground());
    try {
      return guards.isProtected(move.checks() | Guards.FOR_SWEEP, player, drop);
    } finally {
      place(position, home);
    }
  }

  private static void place(Vector3d position, Abi.Point at) {
    position.x = at.x();
    position.y = at.y();
    position.z = at.z();
  }
}
