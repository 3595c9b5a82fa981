package lootstone.hytale;

import com.hypixel.hytale.server.core.Message;
import com.hypixel.hytale.server.core.command.system.CommandContext;
import com.hypixel.hytale.server.core.command.system.basecommands.CommandBase;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands a typed line to the core, which parses it, checks the caller's rights and answers. */
@Serves(Feature.COMMANDS)
final class ChatCommand extends CommandBase {
  private final Core core;

  /** Null if nothing can run in a world. */
  private final Worlds worlds;

  private final SelfTestReport report;

  private ChatCommand(
      Core core, Worlds worlds, SelfTestReport report, String name, String description) {
    super(name, description);
    this.core = core;
    this.worlds = worlds;
    this.report = report;
    requireNoPermission();
    setAllowsExtraArguments(true);
  }

  static void register(LootstonePlugin plugin, Core core, Worlds worlds, SelfTestReport report) {
    // Commands with the same verbs are one command and its aliases.
    Map<List<CoreWorld.Verb>, List<String>> names = new LinkedHashMap<>();
    core.openWorld("")
        .commands()
        .forEach((name, verbs) -> names.computeIfAbsent(verbs, _ -> new ArrayList<>()).add(name));
    names.forEach(
        (verbs, aliases) -> {
          ChatCommand command =
              new ChatCommand(
                  core, worlds, report, aliases.removeFirst(), verbs.getFirst().about());
          command.addAliases(aliases.toArray(String[]::new));
          core.log.attempt("declare the subcommands", () -> command.declare(verbs));
          plugin.getCommandRegistry().registerCommand(command);
        });
  }

  /** The client completes only declared subcommands. Each is still given the whole line. */
  @Extra("completion")
  private void declare(List<CoreWorld.Verb> verbs) {
    for (CoreWorld.Verb verb : verbs) {
      if (verb.word().matches("[a-z]+")) {
        addSubCommand(new ChatCommand(core, worlds, report, verb.word(), verb.about()));
      }
    }
  }

  @Override
  protected void executeSync(CommandContext context) {
    core.run("take a command", () -> route(context));
  }

  private void route(CommandContext context) {
    // The game sets each comma apart, even the one in "2,5".
    String line = "/" + context.getInputString().replace(" , ", ",");
    if (context.sender() instanceof PlayerRef player) {
      Account account = core.account(player.getUuid());
      account.introduce(player);
      // It reads every item, which is better done here than on a world's thread.
      core.items.describeIn(account.language());
      if (worlds != null && worlds.command(player, line)) {
        return;
      }
      account.holds("");
    }
    new Console(core, report, text -> context.sendMessage(Message.raw(text)))
        .command(context.sender(), line);
  }
}
