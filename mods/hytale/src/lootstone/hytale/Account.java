package lootstone.hytale;

import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.lang.ref.WeakReference;
import java.util.Objects;

/** What the core has been told of one player. Every thread uses it. */
final class Account {
  final int number;

  private final Core core;
  private volatile String language = "";
  private volatile WeakReference<PlayerRef> connection = new WeakReference<>(null);

  Account(Core core, int number) {
    this.core = core;
    this.number = number;
  }

  /** Empty if the game has not told it. */
  String language() {
    return language;
  }

  /** True once for each time that they join. The game makes a new reference each time. */
  boolean arrives(PlayerRef player) {
    boolean isNew = !connection.refersTo(player);
    if (isNew) {
      connection = new WeakReference<>(player);
    }
    return isNew;
  }

  void introduce(PlayerRef player) {
    followLanguage(player);
    tellName(player);
  }

  /** No event tells of a change, so this comes before anything that may speak to them. */
  @Extra("languages")
  void followLanguage(PlayerRef player) {
    core.log.attempt(
        "read a language",
        () -> {
          String now = Objects.requireNonNullElse(player.getLanguage(), "");
          if (!now.equals(language)) {
            changeLanguage(now);
          }
        });
  }

  void holds(String kind) {
    core.describePlayer(number, Abi.FACT_HAND, kind);
  }

  private synchronized void changeLanguage(String now) {
    language = now;
    core.describePlayer(number, Abi.FACT_LANGUAGE, now);
  }

  @Extra("callers")
  private void tellName(PlayerRef player) {
    core.log.attempt(
        "read a name", () -> core.describePlayer(number, Abi.FACT_NAME, player.getUsername()));
  }
}
