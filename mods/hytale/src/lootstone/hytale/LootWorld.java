package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** Lootstone in one world: it asks the core what to do, and has it done. */
final class LootWorld {
  final Origins origins;
  final Losses losses;

  /** Null while its feature is off. */
  final Earnings earnings;

  /** Takes each tick's seconds. It is null unless a self-test is under way. */
  DoubleConsumer selfTest;

  private final Worlds worlds;
  private final Core core;
  private final Store<EntityStore> store;
  private final World world;
  private final CoreWorld coreWorld;
  private final Players players;
  private final Drops drops;

  // Each is null while its feature is off, since its class may not load then.
  private final Pulls pulls;
  private final Moves moves;
  private final Notices notices;

  /** Null unless an answer is half read. */
  private Reading reading;

  private double nowMs;
  private int changesSeen;
  private boolean hasTasks;
  private boolean hasCommands;

  LootWorld(Worlds worlds, Store<EntityStore> store) {
    this.worlds = worlds;
    this.store = store;
    core = worlds.core;
    world = store.getExternalData().getWorld();
    coreWorld = core.openWorld(world.getName());
    players = new Players(core, store);
    origins = new Origins(core, store, worlds.rules, worlds.marks.of(world.getName()));
    losses = new Losses(store, origins);
    earnings = core.has(Feature.EARNINGS) ? new Earnings(store, origins) : null;
    drops = new Drops(core, store, origins);
    Guards guards = new Guards(core, worlds.claims, world.getName());
    notices = core.has(Feature.EFFECTS) ? new Notices(core.log, store) : null;
    pulls =
        core.has(Feature.MAGNET)
            ? new Pulls(
                world,
                coreWorld,
                players,
                drops,
                guards,
                new Pickup(core, store, notices, coreWorld))
            : null;
    moves =
        core.has(Feature.GATHER)
            ? new Moves(coreWorld, players, drops, guards, this::ground)
            : null;
    catchUp();
  }

  void tick(float seconds) {
    nowMs += seconds * 1000.0;
    coreWorld.tick((long) nowMs);
    players.beginTurn();
    losses.forgetThrowsUnderWay();
    if (core.changes.get() != changesSeen) {
      catchUp();
    }
    hasTasks |= players.greetArrivals(coreWorld);
    core.log.guard("follow the drops' marks", origins::tick);
    markEarnings();
    if (core.has(Feature.MAGNET)) {
      core.log.guard("run the magnets", this::magnetPass);
    }
    if (hasTasks) {
      doTasks();
    }
    if (notices != null) {
      notices.showNext();
    }
    if (selfTest != null) {
      selfTest.accept(seconds);
    }
  }

  void command(PlayerRef player, String line) {
    players.beginTurn();
    giveLine(player, line);
    markEarnings();
    core.log.guard("answer a command", this::doTasks);
  }

  private void giveLine(PlayerRef player, String line) {
    coreWorld.command(players.caller(player), line);
    hasCommands = true;
    hasTasks = true;
    core.changes.incrementAndGet();
  }

  void sweep(Abi.Point centre, PlayerRef player) {
    hasTasks = true;
    if (player != null) {
      core.account(player.getUuid()).introduce(player);
    }
    if (!coreWorld.sweep(centre, player == null ? Abi.NOBODY : core.player(player.getUuid()))) {
      core.log.warn("A plugin's sweep was dropped, because too many are waiting.");
    }
  }

  /** Without marks, only stopping altogether keeps the drop where the plugin wants it. */
  void markNoMagnet(Ref<EntityStore> drop) {
    if (core.has(Feature.GRACE)) {
      origins.markNoMagnet(drop);
    } else {
      String cause = "a plugin marks drops no-magnet, which this version of Hytale does not allow";
      core.turnOff(Feature.MAGNET, cause);
      core.turnOff(Feature.GATHER, cause);
    }
  }

  private void catchUp() {
    changesSeen = core.changes.get();
    players.forgetNeeds();
    hasTasks = true;
  }

  /** It comes before anything that may take a drop. */
  private void markEarnings() {
    if (earnings != null) {
      core.log.guard("tell who earned a drop", earnings::settle);
    }
  }

  private void magnetPass() {
    List<Abi.Player> magnets = players.withMagnet();
    List<Abi.Area> areas = magnets.isEmpty() ? List.of() : coreWorld.lookUps(magnets);
    if (areas.isEmpty()) {
      return;
    }
    hasTasks = true;
    coreWorld.offer(drops.indexedIn(areas));
    while (core.has(Feature.MAGNET) && coreWorld.nextAttempt() instanceof Abi.Attempt attempt) {
      pull(attempt);
    }
  }

  private void pull(Abi.Attempt attempt) {
    if (core.has(Feature.MAGNET)) {
      pulls.run(attempt, attempt.drop(), drops, core.log);
    } else {
      coreWorld.reportAttempt(Abi.OUTCOME_REFUSED);
    }
  }

  private void doTasks() {
    CoreWorld.Task task = coreWorld.poll();
    for (; !task.isLast(); task = coreWorld.poll()) {
      doTask(task);
    }
    hasTasks = task.kind() == Abi.TASK_WAIT;
    if (hasCommands) {
      hasCommands = false;
      // A reload takes effect among the tasks, so other worlds hear of it only now.
      core.changes.incrementAndGet();
    }
  }

  private void doTask(CoreWorld.Task task) {
    Abi.Task details = task.details();
    switch (task.kind()) {
      case Abi.TASK_TELL -> players.tell(details.player(), task.text());
      case Abi.TASK_LOG -> core.log.info(task.text());
      case Abi.TASK_WARN -> core.log.warn(task.text());
      case Abi.TASK_FIND_DROPS ->
          read(() -> new DropReading(core.log, store, drops, details.area()));
      case Abi.TASK_READ_GROUND -> read(() -> new GroundReading(this::ground, details.area()));
      case Abi.TASK_READ_ON -> read(() -> reading);
      case Abi.TASK_MOVE -> moves.run(details, details.drop(), drops, core.log);
      case Abi.TASK_PULL ->
          pull(
              new Abi.Attempt(
                  details.drop(), details.player(), details.checks() | Guards.FOR_SWEEP));
      case Abi.TASK_LIST_PLAYERS -> coreWorld.givePlayers(players.all());
      case Abi.TASK_READ_INVENTORY ->
          core.log.guard("read an inventory", () -> readInventory(details.player()));
      case Abi.TASK_COMMAND -> {
        if (players.find(details.player()) instanceof PlayerRef player) {
          core.log.guard("run a command", () -> giveLine(player, task.text()));
        }
      }
      case Abi.TASK_SELF_TEST -> {
        if (players.find(details.player()) instanceof PlayerRef player) {
          core.log.guard(
              "run the self-test",
              () ->
                  worlds.report.start(
                      worlds, player, task.text(), text -> players.send(player, text)));
        }
      }
      default -> {}
    }
  }

  /** Without an answer, the core tries a refused pickup again each second. */
  private void readInventory(int player) {
    if (core.has(Feature.HELD)
        && players.activeBody(players.find(player)) instanceof Ref<EntityStore> body) {
      coreWorld.giveInventory(player, Held.hash(body));
    }
  }

  private Ground ground() {
    return new Ground(core, world, worlds.rules);
  }

  private void read(Supplier<Reading> which) {
    try {
      Reading current = which.get();
      reading = current.goOn(coreWorld) ? null : current;
    } catch (Throwable fault) {
      reading = null;
      core.log.fault("read for a sweep", fault);
      coreWorld.failTask(fault.toString());
    }
  }
}
