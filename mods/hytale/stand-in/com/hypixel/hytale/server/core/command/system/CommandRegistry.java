package com.hypixel.hytale.server.core.command.system;

import com.hypixel.hytale.server.core.Message;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class CommandRegistry {
  private final Map<String, AbstractCommand> commands = new ConcurrentHashMap<>();

  public CommandRegistration registerCommand(AbstractCommand command) {
    command.names.forEach(name -> commands.put(name, command));
    return new CommandRegistration();
  }

  /** What a client offers after a command's name. */
  public List<String> completions(String name) {
    return commands.containsKey(name)
        ? List.copyOf(commands.get(name).subCommands.keySet())
        : List.of();
  }

  /** Runs a line, given without its slash, on the caller's thread: the engine uses a pool's. */
  public void handle(CommandSender sender, String line) {
    String[] tokens = line.replace(",", " , ").strip().split(" +");
    AbstractCommand command = commands.get(tokens[0].toLowerCase(Locale.ROOT));
    int depth = 1;
    // A subcommand has its own permission, and is given the whole line.
    while (command != null
        && depth < tokens.length
        && command.subCommands.get(tokens[depth].toLowerCase(Locale.ROOT))
            instanceof AbstractCommand subCommand) {
      command = subCommand;
      depth++;
    }
    if (command == null) {
      sender.sendMessage(Message.raw("Command not found"));
    } else if (line.replaceAll("\"[^\"]*\"|'[^']*'", "").matches(".*['\"].*")) {
      sender.sendMessage(Message.raw("Unbalanced quotes"));
    } else if (!command.isOpen && !sender.hasPermission("command." + tokens[0])) {
      sender.sendMessage(Message.raw("No permission"));
    } else if (tokens.length > depth && !command.allowsExtraArguments) {
      sender.sendMessage(Message.raw("Wrong number of arguments"));
    } else {
      command.execute(new CommandContext(sender, String.join(" ", tokens)));
    }
  }
}
