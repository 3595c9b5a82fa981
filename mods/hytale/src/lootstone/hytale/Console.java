package lootstone.hytale;

import com.hypixel.hytale.server.core.command.system.CommandSender;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.util.function.Consumer;

/**
 * Talks with somebody who is in no world: the server's console, or a player between worlds. While
 * nothing can run in a world, it answers every player.
 */
@Serves(Feature.COMMANDS)
final class Console {
  private final Core core;
  private final SelfTestReport report;
  private final CoreWorld nowhere;
  private final Consumer<String> reply;

  Console(Core core, SelfTestReport report, Consumer<String> reply) {
    this.core = core;
    this.report = report;
    this.nowhere = core.openWorld("");
    this.reply = reply;
  }

  void command(CommandSender sender, String line) {
    int number = sender instanceof PlayerRef player ? core.player(player.getUuid()) : Abi.NOBODY;
    int flags = Abi.PLAYER_AWAY | Rights.all(node -> hasPermission(sender, node));
    nowhere.command(new Abi.Player(new Abi.Point(0, 0, 0), number, flags), line);
    core.log.guard("answer a command", this::deliver);
    core.changes.incrementAndGet();
  }

  @Extra("permissions")
  static boolean hasPermission(CommandSender sender, String node) {
    try {
      return sender.hasPermission(node);
    } catch (LinkageError lacking) {
      return false;
    }
  }

  void deliver() {
    for (CoreWorld.Task task = nowhere.poll(); !task.isLast(); task = nowhere.poll()) {
      switch (task.kind()) {
        case Abi.TASK_TELL -> reply.accept(task.text());
        case Abi.TASK_LOG -> core.log.info(task.text());
        case Abi.TASK_WARN -> core.log.warn(task.text());
        case Abi.TASK_SELF_TEST -> report.start(null, null, task.text(), reply);
        default -> {}
      }
    }
  }
}
