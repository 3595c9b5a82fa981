package lootstone.hytale;

import com.hypixel.hytale.server.core.plugin.JavaPlugin;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import java.nio.file.Path;

/**
 * The plugin's life cycle. Other plugins use {@link Lootstone}. The server stops if this class
 * fails to link, so it passes none of the game's objects around.
 */
public final class LootstonePlugin extends JavaPlugin {
  private static final String REPLACED_GROUP = "de.glymera";
  private static final String REPLACED_NAME = "GlymeraMagnet";

  private final Log log = new Log(this);
  private volatile Core core;
  private volatile Claims claims;
  private volatile MarksFolder marks;
  private volatile SelfTestReport report;

  public LootstonePlugin(JavaPluginInit init) {
    super(init);
  }

  @Override
  @Serves({Feature.MAGNET, Feature.GATHER, Feature.COMMANDS})
  protected void setup() {
    try {
      Path folder = getDataDirectory().toAbsolutePath();
      core = new Core(NativeLibrary.load(folder.resolve("native")), log, folder);
      marks = new MarksFolder(folder.resolve("marks"), core);
      LinkCheck links = new LinkCheck();
      links.turnOffWhatIsBroken(core);
      report = new SelfTestReport(core, links, folder);
      switchOn();
    } catch (IllegalCallerException denied) {
      log.severe("Lootstone stays off: start Java with --enable-native-access=ALL-UNNAMED");
    } catch (Throwable fault) {
      shutdown();
      log.severe("Lootstone stays off: " + fault);
    }
  }

  private void switchOn() {
    new Console(core, report, log::info).deliver();
    claims = new Claims(core);
    Worlds worlds =
        core.has(Feature.MAGNET) || core.has(Feature.GATHER)
            ? new Worlds(this, core, claims, marks, report)
            : null;
    if (core.has(Feature.COMMANDS)) {
      ChatCommand.register(this, core, worlds, report);
    }
    Lootstone.worlds = worlds;
  }

  @Override
  @Serves(Feature.CLAIMS)
  protected void start() {
    // The game loads its items between setup and start. Saved filters may name their groups.
    if (core != null) {
      core.run("list the items", () -> core.items.describeIn(ItemList.ENGLISH));
    }
    if (core != null
        && core.has(Feature.CLAIMS)
        && !core.run("look for other plugins", this::lookForPlugins)) {
      core.turnOff(Feature.CLAIMS, "looking for land-claim plugins failed, as the log shows");
    }
  }

  private void lookForPlugins() {
    claims.find();
    new Console(core, report, log::info).deliver();
    if (Claims.installed(REPLACED_GROUP, REPLACED_NAME) != null) {
      String line =
          "GlymeraMagnet is still installed. Remove its jar from mods/: it competes for /magnet,"
              + " and its pulls ignore Lootstone's settings.";
      log.warn(line);
      core.noteTrouble(line);
    }
  }

  @Override
  @Extra("shutdown")
  protected void shutdown() {
    if (core != null) {
      Lootstone.worlds = null;
      log.guard("shut down", core::close);
      core = null;
    }
    if (marks != null) {
      log.guard("save the drops' marks", marks::close);
    }
  }
}
