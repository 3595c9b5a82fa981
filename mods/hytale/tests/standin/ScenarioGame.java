package standin;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.asset.type.item.config.ItemQuality;
import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.inventory.container.CombinedItemContainer;
import com.hypixel.hytale.server.core.modules.entity.DespawnComponent;
import com.hypixel.hytale.server.core.modules.entity.component.Interactable;
import com.hypixel.hytale.server.core.modules.entity.component.PropComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PickupItemComponent;
import com.hypixel.hytale.server.core.modules.entity.item.PreventPickup;
import com.hypixel.hytale.server.core.modules.physics.component.Velocity;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3d;

/** One scenario in Hytale's terms. It also plays the other plugins that mark, protect and veto. */
final class ScenarioGame {
  record Start(
      String folder, Config config, String ground, List<Person> players, List<Drop> drops) {}

  record Config(String text) {}

  record Person(
      String name,
      double[] pos,
      String world,
      boolean magnet,
      boolean op,
      int slots,
      Map<String, Integer> holds,
      String state) {}

  record Drop(
      long id,
      double[] pos,
      String world,
      String kind,
      int count,
      int value,
      Set<String> is,
      String thrownBy,
      String deathOf,
      JsonElement data) {
    Object metadata() {
      return data instanceof JsonNull ? null : data;
    }
  }

  record Lying(int count, double[] pos, Object data) {}

  record Snapshot(
      Map<String, Object> holds,
      Map<String, Boolean> magnet,
      Map<Long, Lying> ground,
      Map<String, List<String>> chat) {}

  private static final int TICK_MS = 50;

  /** In a scenario nothing falls, merges or is picked up by walking over it. */
  private static final World.Rules STILL =
      new World.Rules(TICK_MS / 1000f, World.Rules.NO_WALKING, 0, false);

  private static final String JAMMED = "this drop is jammed";

  final Server server;
  private final boolean hasGround;
  private final Map<String, PlayerRef> players = new LinkedHashMap<>();
  private final Map<Ref<EntityStore>, Drop> drops = new ConcurrentHashMap<>();
  private final List<double[]> inPlainSight;
  private final Map<String, Drop> firstOfKind = new HashMap<>();
  private long unspentMs;

  ScenarioGame(Start start) {
    server = new Server(Path.of(start.folder()));
    hasGround = !start.ground().equals("none");
    inPlainSight =
        start.drops().stream().filter(drop -> drop.is().isEmpty()).map(Drop::pos).toList();
    start.drops().forEach(drop -> firstOfKind.putIfAbsent(drop.kind(), drop));
  }

  void populate(Start start) {
    if (hasGround && !start.ground().equals("flat")) {
      throw new UnsupportedOperationException("Hytale has no navigation graphs");
    }
    start.players().forEach(this::change);
    Map<UUID, Object> saved = new HashMap<>();
    start.players().stream()
        .filter(Person::magnet)
        .forEach(person -> saved.put(players.get(person.name()).getUuid(), Map.of("magnet", true)));
    server.write(
        server.dataFolder.resolve("players.json"),
        new Gson().toJson(Map.of("version", 1, "players", saved)));
    configure(start.config());
    happen("restart");
    start.drops().forEach(this::spawn);
  }

  void configure(Config config) {
    Path file = server.dataFolder.resolve("config.json");
    if (config == null) {
      file.toFile().delete();
    } else {
      server.write(file, config.text());
    }
  }

  void happen(String event) {
    if (!event.equals("restart")) {
      throw new UnsupportedOperationException("Hytale has no teleporter event and no stages");
    }
    server.load();
    server.addVeto((_, drop) -> drops.get(drop).is().contains("vetoed"));
    server.addProtection((_, drop) -> drops.get(drop).is().contains("protected"));
    drops.forEach(this::mark);
  }

  void change(Person person) {
    PlayerRef player = players.computeIfAbsent(person.name(), PlayerRef::new);
    player.isAdmin = person.op();
    // A scenario's players have no language, and one that Lootstone lacks comes nearest to that.
    player.language = "ja-JP";
    CombinedItemContainer inventory = player.inventory.container;
    if (person.holds() != null) {
      inventory.stacks.clear();
      inventory.capacity = person.holds().values().stream().mapToInt(count -> count / 64 + 1).sum();
      person
          .holds()
          .forEach(
              (kind, count) -> {
                if (count > 0) {
                  inventory.addItemStack(held(kind, count));
                }
              });
    }
    inventory.capacity = person.slots();
    if (player.body != null) {
      worldOf(player.body).run(() -> Entities.leave(player));
    }
    if (!person.state().equals("offline")) {
      World world = world(person.world());
      world.run(
          () -> {
            Entities.join(world, player, vector(person.pos()));
            Entities.setState(player, person.state());
          });
    }
  }

  void spawn(Drop drop) {
    if (drop.is().contains("command_cube") || drop.is().contains("open")) {
      throw new UnsupportedOperationException("Hytale has no Command cubes");
    }
    World world = world(drop.world());
    Ref<EntityStore> ref =
        world.call(
            () -> {
              if (drop.is().contains("behind_wall")) {
                Walls.hide(world, drop.pos(), inPlainSight);
              }
              Holder<EntityStore> holder = entity(world, drop);
              if (drop.thrownBy() != null) {
                return Entities.spawnThrown(players.get(drop.thrownBy()), holder);
              }
              return drop.deathOf() == null
                  ? Entities.spawn(world, holder)
                  : Entities.spawnLostOnDeath(players.get(drop.deathOf()), holder);
            });
    drops.put(ref, drop);
    mark(ref, drop);
  }

  void say(String name, String line) {
    server.say(players.get(name), line);
  }

  void pass(long ms) {
    for (unspentMs += ms; unspentMs >= TICK_MS; unspentMs -= TICK_MS) {
      server.worlds().forEach(World::tick);
    }
  }

  Snapshot snapshot() {
    Snapshot snapshot =
        new Snapshot(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    players.forEach(
        (name, player) -> {
          snapshot.holds().put(name, Entities.holdings(player));
          snapshot.chat().put(name, player.body == null ? List.of() : List.copyOf(player.chat));
          player.chat.clear();
          // Between worlds a player is answered at once, even during a sweep.
          Ref<EntityStore> body = player.body;
          player.body = null;
          server.say(player, "/magnet status");
          player.body = body;
          snapshot.magnet().put(name, player.chat.getFirst().matches("Magnet (on|an)\\..*"));
          player.chat.clear();
        });
    drops.keySet().removeIf(ref -> !ref.isValid());
    drops.forEach(
        (ref, drop) ->
            worldOf(ref)
                .run(
                    () -> {
                      ItemStack stack = Entities.itemOf(ref).getItemStack();
                      Vector3d at = ItemSystem.position(ref);
                      snapshot
                          .ground()
                          .put(
                              drop.id(),
                              new Lying(
                                  stack.getQuantity(),
                                  new double[] {at.x, at.y, at.z},
                                  stack.metadata));
                    }));
    return snapshot;
  }

  /** Misuse of the engine, and faults in the log that the scenario did not cause. */
  List<String> takeFaults() {
    List<String> faults = new ArrayList<>(Misuse.take());
    server.takeFaults().stream().filter(line -> !line.contains(JAMMED)).forEach(faults::add);
    return faults;
  }

  /** A scenario's drops top up what is held, and in Hytale only stacks with the same data do. */
  private ItemStack held(String kind, int count) {
    Object metadata = firstOfKind.get(kind) instanceof Drop drop ? drop.metadata() : null;
    return new ItemStack(Entities.stack(kind, count).getItem(), count, metadata);
  }

  private static Holder<EntityStore> entity(World world, Drop drop) {
    Item item = new Item(drop.kind(), 64, ItemQuality.indexOf(drop.value()), Map.of());
    Holder<EntityStore> holder =
        Entities.item(
                world, new ItemStack(item, drop.count(), drop.metadata()), vector(drop.pos()), 0)
            .with(DespawnComponent.getComponentType(), null);
    for (String mark : drop.is()) {
      switch (mark) {
        case "not_collectable" ->
            holder.with(PreventPickup.getComponentType(), new PreventPickup());
        case "prop", "fixture" ->
            holder.with(PropComponent.getComponentType(), new PropComponent());
        case "interactable" -> holder.with(Interactable.getComponentType(), new Interactable());
        case "in_flight" ->
            holder.with(PickupItemComponent.getComponentType(), new PickupItemComponent());
        case "immovable" ->
            holder.with(
                Velocity.getComponentType(),
                new Velocity() {
                  @Override
                  public void setZero() {
                    throw new IllegalStateException(JAMMED);
                  }
                });
        default -> {}
      }
    }
    return holder;
  }

  private void mark(Ref<EntityStore> ref, Drop drop) {
    if (drop.is().contains("no_magnet")) {
      worldOf(ref).run(() -> server.api("markNoMagnet", ref));
    }
  }

  private World world(String name) {
    World world = server.world(name, STILL);
    world.getChunkStore().isLoaded = _ -> hasGround;
    return world;
  }

  private static World worldOf(Ref<EntityStore> entity) {
    return entity.getStore().getExternalData().getWorld();
  }

  private static Vector3d vector(double[] pos) {
    return new Vector3d(pos[0], pos[1], pos[2]);
  }
}
