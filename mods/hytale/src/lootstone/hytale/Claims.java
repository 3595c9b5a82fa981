package lootstone.hytale;

import com.hypixel.hytale.common.plugin.PluginIdentifier;
import com.hypixel.hytale.server.core.plugin.PluginBase;
import com.hypixel.hytale.server.core.plugin.PluginManager;
import java.lang.reflect.InvocationTargetException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import lootstone.hytale.ClaimPlugin.Access;

/** Finds the land-claim plugins, and asks them. Where one gives no answer, the drop stays. */
@Serves(Feature.CLAIMS)
final class Claims {
  private static final String REMEDY = "Set respectClaims to false to do without it.";

  /** The plugins that were there at the start, with their versions. */
  final Map<ClaimPlugin, String> found = new ConcurrentSkipListMap<>();

  private final Core core;
  private final Set<ClaimPlugin> complainedOf = ConcurrentHashMap.newKeySet();

  /** Null until the plugins have been looked for. */
  private volatile Map<ClaimPlugin, ClaimPlugin.Rule> rules;

  Claims(Core core) {
    this.core = core;
  }

  /** Null if it is not installed. It takes the plugin manager's lock, so no world may call it. */
  static PluginBase installed(String group, String name) {
    return PluginManager.get().getPlugin(new PluginIdentifier(group, name));
  }

  void find() {
    Map<ClaimPlugin, ClaimPlugin.Rule> bound = new EnumMap<>(ClaimPlugin.class);
    for (ClaimPlugin kind : ClaimPlugin.values()) {
      PluginBase plugin = installed(kind.group, kind.title);
      if (plugin != null || kind.hasBridge()) {
        found.put(kind, plugin == null ? "bridge only" : version(plugin));
      }
      try {
        bound.put(kind, plugin == null ? kind.bind(null) : whileRunning(kind, plugin));
      } catch (ReflectiveOperationException | RuntimeException | LinkageError changed) {
        core.turnOff(
            Feature.CLAIMS,
            "this version of " + kind.title + " can't be asked (" + changed + "). " + REMEDY);
      }
    }
    bound.values().removeIf(Objects::isNull);
    rules = bound;
    List<String> titles = found.keySet().stream().map(kind -> kind.title).toList();
    core.log.info(
        "Land-claim plugins found: "
            + (titles.isEmpty() ? "none" : String.join(", ", titles))
            + ".");
  }

  /** Only the self-test shows it, so it is no member that a feature needs. */
  private static String version(Object plugin) {
    try {
      Object manifest = plugin.getClass().getMethod("getManifest").invoke(plugin);
      return String.valueOf(manifest.getClass().getMethod("getVersion").invoke(manifest));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError changed) {
      return "version unknown";
    }
  }

  /** The strictest of the plugins' answers. */
  Access access(ClaimPlugin.Visit visit) {
    if (rules == null) {
      return Access.CLOSED;
    }
    Access strictest = Access.OPEN;
    for (ClaimPlugin kind : rules.keySet()) {
      Access its = Objects.requireNonNullElse(ask(kind, visit), Access.CLOSED);
      strictest = its.compareTo(strictest) > 0 ? its : strictest;
    }
    return strictest;
  }

  /** Null if it gives no answer. */
  Access ask(ClaimPlugin kind, ClaimPlugin.Visit visit) {
    try {
      return rules.get(kind).ask(visit);
    } catch (Throwable fault) {
      if (complainedOf.add(kind)) {
        core.log.severe(
            "%s could not be asked (%s). Land counts as protected wherever it gives no answer. %s"
                .formatted(
                    kind.title,
                    fault instanceof InvocationTargetException ? fault.getCause() : fault,
                    REMEDY));
      }
      return null;
    }
  }

  /** A plugin that is reloaded gets new classes, and the old ones would answer from old claims. */
  private static ClaimPlugin.Rule whileRunning(ClaimPlugin kind, PluginBase plugin)
      throws ReflectiveOperationException {
    ClaimPlugin.Rule rule = kind.bind(plugin.getClass().getClassLoader());
    return visit -> {
      if (!plugin.isEnabled()) {
        throw new IllegalStateException("it was stopped or reloaded, so reload Lootstone too");
      }
      return rule.ask(visit);
    };
  }
}
