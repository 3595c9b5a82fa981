package lootstone.hytale;

import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.component.Store;
import com.hypixel.hytale.server.core.Message;
import com.hypixel.hytale.server.core.entity.movement.MovementStatesComponent;
import com.hypixel.hytale.server.core.modules.entity.component.Spectating;
import com.hypixel.hytale.server.core.modules.entity.damage.DeathComponent;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One world's players, as the core sees them. */
final class Players {
  /** A player, with the {@code Abi.NEEDS_*} of their magnet. */
  private record Seat(PlayerRef player, Account account, int needs) {}

  private final Core core;
  private final Store<EntityStore> store;
  private final World world;

  /** In the order in which the game listed them at the start of this tick. */
  private final List<Seat> seats = new ArrayList<>();

  /** Filled afresh if it lacks a player or holds one who has left, but only once in a turn. */
  private final Map<Integer, PlayerRef> byNumber = new HashMap<>();

  private boolean isFresh;

  Players(Core core, Store<EntityStore> store) {
    this.core = core;
    this.store = store;
    world = store.getExternalData().getWorld();
  }

  @Extra("permissions")
  static boolean hasPermission(PlayerRef player, String node) {
    try {
      return player.hasPermission(node);
    } catch (LinkageError lacking) {
      return false;
    }
  }

  /** Players may have come or gone since Lootstone last ran in this world. */
  void beginTurn() {
    isFresh = false;
  }

  void forgetNeeds() {
    seats.clear();
  }

  /** Seats those who are here now, and returns whether anyone has joined the server. */
  boolean greetArrivals(CoreWorld coreWorld) {
    boolean hasGreeted = false;
    int place = 0;
    for (PlayerRef player : world.getPlayerRefs()) {
      try {
        if (place == seats.size() || seats.get(place).player() != player) {
          seats.subList(place, seats.size()).clear();
          Seat seat = seat(player);
          seats.add(seat);
          hasGreeted |= greetIfNew(seat, coreWorld);
        }
        place++;
      } catch (Throwable fault) {
        core.log.fault("read a player", fault);
      }
    }
    seats.subList(place, seats.size()).clear();
    return hasGreeted;
  }

  private boolean greetIfNew(Seat seat, CoreWorld coreWorld) {
    PlayerRef player = seat.player();
    boolean isNew = seat.account().arrives(player);
    if (isNew) {
      seat.account().introduce(player);
      coreWorld.greet(describe(player, seat, Rights.all(node -> hasPermission(player, node))));
    }
    return isNew;
  }

  List<Abi.Player> withMagnet() {
    List<Abi.Player> found = new ArrayList<>(seats.size());
    for (Seat seat : seats) {
      try {
        if ((seat.needs() & Abi.NEEDS_PASS) != 0) {
          PlayerRef player = seat.player();
          seat.account().followLanguage(player);
          int rights =
              (seat.needs() & Abi.NEEDS_OPERATOR) == 0
                  ? 0
                  : Rights.forMagnet(node -> hasPermission(player, node));
          found.add(describe(player, seat, rights));
        }
      } catch (Throwable fault) {
        core.log.fault("read a player", fault);
      }
    }
    return found;
  }

  /** All who are in this world, the dead and spectators too. */
  List<Abi.Player> all() {
    List<Abi.Player> found = new ArrayList<>();
    for (PlayerRef player : world.getPlayerRefs()) {
      core.log.guard(
          "read a player",
          () -> {
            Seat seat = seat(player);
            seat.account().followLanguage(player);
            found.add(describe(player, seat, Rights.all(node -> hasPermission(player, node))));
          });
    }
    return found;
  }

  /** Reads afresh all that a command may turn on. */
  Abi.Player caller(PlayerRef player) {
    Seat seat = seat(player);
    seat.account().holds("");
    if (isIn(store, player.getReference())) {
      core.log.attempt("read a hand", () -> seat.account().holds(Hand.kind(player.getReference())));
    }
    return describe(player, seat, Rights.all(node -> hasPermission(player, node)));
  }

  private Seat seat(PlayerRef player) {
    Account account = core.account(player.getUuid());
    return new Seat(player, account, core.needs(account.number));
  }

  private Abi.Player describe(PlayerRef player, Seat seat, int rights) {
    int number = seat.account().number;
    int flags = rights;
    Ref<EntityStore> body = player.getReference();
    if (!isIn(store, body)) {
      return new Abi.Player(Points.ORIGIN, number, flags | Abi.PLAYER_AWAY);
    }
    if (!isActive(body)) {
      flags |= Abi.PLAYER_AWAY;
    }
    if ((seat.needs() & Abi.NEEDS_SNEAKING) != 0 && core.has(Feature.SNEAK) && isCrouching(body)) {
      flags |= Abi.PLAYER_SNEAKING;
    }
    return new Abi.Player(Points.of(body), number, flags);
  }

  /** Null if that player has left this world, or is nobody. */
  PlayerRef find(int number) {
    PlayerRef known = byNumber.get(number);
    if (!isFresh && number != Abi.NOBODY && (known == null || !isIn(store, known.getReference()))) {
      isFresh = true;
      byNumber.clear();
      world.getPlayerRefs().forEach(player -> byNumber.put(core.player(player.getUuid()), player));
    }
    return byNumber.get(number);
  }

  /** Null unless this player, who may be null, can take drops here. */
  Ref<EntityStore> activeBody(PlayerRef player) {
    return player != null && isActive(player.getReference()) ? player.getReference() : null;
  }

  /** Whether this body, which may be null, is in this world, alive and not a spectator's. */
  private boolean isActive(Ref<EntityStore> body) {
    return isIn(store, body)
        && store.getComponent(body, DeathComponent.getComponentType()) == null
        && store.getComponent(body, Spectating.getComponentType()) == null;
  }

  void tell(int number, String text) {
    if (find(number) instanceof PlayerRef player) {
      send(player, text);
    }
  }

  @Serves(Feature.COMMANDS)
  void send(PlayerRef player, String text) {
    if (core.has(Feature.COMMANDS)) {
      core.log.guard("send a chat line", () -> player.sendMessage(Message.raw(text)));
    }
  }

  static boolean isIn(Store<EntityStore> store, Ref<EntityStore> body) {
    return body != null && body.isValid() && body.getStore() == store;
  }

  @Serves(Feature.SNEAK)
  private boolean isCrouching(Ref<EntityStore> body) {
    MovementStatesComponent movement =
        store.getComponent(body, MovementStatesComponent.getComponentType());
    return movement != null && movement.getMovementStates().crouching;
  }
}
