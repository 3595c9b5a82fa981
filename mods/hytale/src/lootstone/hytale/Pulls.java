package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;

/** Carries out the pulls of magnets and of sweeps, with the checks that the core asks for. */
@Serves(Feature.MAGNET)
final class Pulls implements Errand<Abi.Attempt> {
  private final World world;
  private final CoreWorld coreWorld;
  private final Players players;
  private final Drops drops;
  private final Guards guards;
  private final Pickup pickup;
  private Machines machines;

  Pulls(
      World world,
      CoreWorld coreWorld,
      Players players,
      Drops drops,
      Guards guards,
      Pickup pickup) {
    this.world = world;
    this.coreWorld = coreWorld;
    this.players = players;
    this.drops = drops;
    this.guards = guards;
    this.pickup = pickup;
  }

  @Override
  public Abi.Drop read(Ref<EntityStore> drop) {
    return drops.readAfresh(drop);
  }

  @Override
  public int confirm(Abi.Drop now) {
    return coreWorld.confirmAttempt(now);
  }

  @Override
  public boolean isProtected(Abi.Attempt attempt, Ref<EntityStore> drop) {
    return guards.isProtected(attempt.checks(), players.find(attempt.player()), drop);
  }

  @Override
  public int check(Abi.Attempt attempt, Ref<EntityStore> drop) {
    PlayerRef player = players.find(attempt.player());
    if (!(players.activeBody(player) instanceof Ref<EntityStore> body)) {
      return Abi.OUTCOME_REFUSED;
    }
    if ((attempt.checks() & Abi.CHECK_HELD) != 0
        && Held.count(body, Drops.stackOf(drop).getItemId()) == 0) {
      return Abi.OUTCOME_NOT_HELD;
    }
    if ((attempt.checks() & Abi.CHECK_SIGHT) != 0 && !Sight.sees(body, drop)) {
      return Abi.OUTCOME_BEHIND_WALL;
    }
    if ((attempt.checks() & Abi.CHECK_MACHINE) != 0 && isAtMachine(drop)) {
      return Abi.OUTCOME_AT_MACHINE;
    }
    return Guards.isVetoed(player, drop) ? Abi.OUTCOME_VETOED : PASSED;
  }

  /** A game whose blocks can't be read costs a magnet only this courtesy. */
  private boolean isAtMachine(Ref<EntityStore> drop) {
    try {
      if (machines == null) {
        machines = new Machines(world);
      }
      return machines.haveFirstPick(Points.of(drop));
    } catch (LinkageError lacking) {
      return false;
    }
  }

  /** Only the game's pickup knows whether there is room, and it runs other plugins' filters. */
  @Override
  public int act(Abi.Attempt attempt, Ref<EntityStore> drop) {
    Ref<EntityStore> body = players.activeBody(players.find(attempt.player()));
    int outcome = body == null ? Abi.OUTCOME_REFUSED : pickup.give(drop, body);
    if (outcome == Abi.OUTCOME_DONE) {
      drops.forget(attempt.drop());
    }
    return outcome;
  }

  @Override
  public void report(int outcome) {
    coreWorld.reportAttempt(outcome);
  }
}
