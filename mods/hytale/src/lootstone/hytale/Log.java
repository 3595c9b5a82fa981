package lootstone.hytale;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.logging.Level;

/** The server's log, and the place where faults end: a throw would stop a world's thread. */
final class Log {
  /** Hears of each fault, since any may be what stops a player. */
  volatile Consumer<String> operators = _ -> {};

  private final LootstonePlugin plugin;
  private final Set<String> faultsSeen = ConcurrentHashMap.newKeySet();

  Log(LootstonePlugin plugin) {
    this.plugin = plugin;
  }

  void info(String text) {
    write(Level.INFO, text, null);
  }

  void warn(String text) {
    write(Level.WARNING, text, null);
  }

  void severe(String text) {
    write(Level.SEVERE, text, null);
    operators.accept(text);
  }

  /** Returns false if the work threw. */
  boolean guard(String what, Runnable work) {
    try {
      work.run();
      return true;
    } catch (Throwable fault) {
      fault(what, fault);
      return false;
    }
  }

  /** Guards an {@link Extra}. The log has said at the start what the game lacks. */
  void attempt(String what, Runnable work) {
    try {
      work.run();
    } catch (LinkageError lacking) {
      return;
    } catch (Throwable fault) {
      fault(what, fault);
    }
  }

  /** Returns the act's outcome, which is a failure if it threw. */
  int outcome(String what, IntSupplier act) {
    try {
      return act.getAsInt();
    } catch (Throwable fault) {
      fault(what, fault);
      return Abi.OUTCOME_FAILED;
    }
  }

  /** Logs each kind of fault once, since it may come again on every tick. */
  void fault(String what, Throwable fault) {
    if (faultsSeen.add(what + fault.getClass().getName())) {
      write(
          Level.SEVERE,
          "Lootstone failed to " + what + ", and carries on. Repeats are not logged.",
          fault);
      operators.accept("It failed to " + what + " at least once. The log has the cause.");
    }
  }

  @Extra("log")
  private void write(Level level, String text, Throwable cause) {
    try {
      plugin.getLogger().at(level).withCause(cause).log(text);
    } catch (LinkageError loggerChanged) {
      System.err.println(text);
    }
  }
}
