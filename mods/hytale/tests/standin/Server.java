package standin;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.hypixel.hytale.common.plugin.PluginIdentifier;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.logger.HytaleLogger;
import com.hypixel.hytale.server.core.command.system.CommandSender;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import com.hypixel.hytale.server.core.plugin.PluginBase;
import com.hypixel.hytale.server.core.plugin.PluginManager;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.CodeTransform;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * A server with the built jar in its mods folder. The property {@code lootstone.jar} names that
 * jar.
 */
public final class Server implements AutoCloseable {
  public static final Path BUILT_JAR = Path.of(System.getProperty("lootstone.jar"));

  public final HytaleLogger logger = new HytaleLogger();
  public final Path dataFolder;

  /** A change to the plugin's code for the next load, or null. */
  public CodeTransform patch;

  private final PluginIdentifier identifier =
      new PluginIdentifier(manifest("Group"), manifest("Name"));
  private final Map<String, World> worlds = new LinkedHashMap<>();
  private PluginLoader loader;
  private volatile PluginBase plugin;

  public Server(Path mods) {
    dataFolder = mods.resolve(identifier.group() + "_" + identifier.name());
  }

  public static String manifest(String key) {
    return manifest().get(key).getAsString();
  }

  public static JsonObject manifest() {
    try (ZipFile built = new ZipFile(BUILT_JAR.toFile())) {
      String text =
          new String(
              built.getInputStream(built.getEntry("manifest.json")).readAllBytes(),
              StandardCharsets.UTF_8);
      return JsonParser.parseString(text).getAsJsonObject();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  public World world(String name, World.Rules rules) {
    return worlds.computeIfAbsent(name, _ -> new World(name, rules, new Disk()));
  }

  public Collection<World> worlds() {
    return worlds.values();
  }

  /** Loads the plugin through a new class loader, after unloading it if it runs. */
  public void load() {
    unload();
    try {
      loader = new PluginLoader(BUILT_JAR, patch);
      PluginBase loaded =
          (PluginBase)
              loader
                  .loadClass(manifest("Main"))
                  .getConstructor(JavaPluginInit.class)
                  .newInstance(new JavaPluginInit(dataFolder, logger));
      PluginManager.get().load(identifier, loaded);
      plugin = loaded;
    } catch (IOException | ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }

  /** Each world is replaced by a new one, which has its saved drops and no players. */
  public void restart() {
    unload();
    worlds.replaceAll(
        (name, old) -> {
          old.run(() -> old.disk.save(old));
          old.stop();
          return new World(name, old.rules, old.disk);
        });
    load();
    worlds.values().forEach(world -> world.run(() -> world.disk.resume(world)));
  }

  public void unload() {
    if (PluginManager.get().getPlugin(identifier) != null) {
      PluginManager.get().unload(identifier);
    }
  }

  /** Types a line, and waits for what it queues in the sender's world. */
  public void say(CommandSender sender, String line) {
    if (line.startsWith("/")) {
      plugin.getCommandRegistry().handle(sender, line.substring(1));
    }
    if (sender instanceof PlayerRef player && player.body instanceof Ref<EntityStore> body) {
      body.getStore().getExternalData().getWorld().run(() -> {});
    }
  }

  public List<String> completions(String command) {
    return plugin.getCommandRegistry().completions(command);
  }

  /** Calls a method of Lootstone's public API, as another plugin would. */
  public Object api(String name, Object... arguments) {
    try {
      Method method =
          Stream.of(loader.loadClass("lootstone.hytale.Lootstone").getMethods())
              .filter(one -> one.getName().equals(name))
              .findFirst()
              .orElseThrow();
      return method.invoke(null, arguments);
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }

  public Runnable addVeto(BiPredicate<PlayerRef, Ref<EntityStore>> forbids) {
    return (Runnable) api("addVeto", forbids);
  }

  public Runnable addProtection(BiPredicate<PlayerRef, Ref<EntityStore>> forbids) {
    return (Runnable) api("addProtection", forbids);
  }

  /** Takes the severe lines out of the log. */
  public List<String> takeFaults() {
    List<String> faults = logger.lines.stream().filter(line -> line.startsWith("SEVERE")).toList();
    logger.lines.removeAll(faults);
    return faults;
  }

  public void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  @Override
  public void close() {
    unload();
    worlds.values().forEach(World::stop);
  }
}
