package lootstone.hytale;

import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.asset.type.item.config.ItemQuality;
import com.hypixel.hytale.server.core.modules.i18n.I18nModule;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Tells the core the game's items, with the names and groups that players know them by. */
@Extra({"names", "groups"})
final class ItemList {
  static final String ENGLISH = "en-US";

  /** A client may name any language, and each costs a walk over the items. */
  private static final int MAX_LANGUAGES = 64;

  /** A world's tick may itself be waiting for the command that brought the language. */
  private static final long PATIENCE_NANOS = 2_000_000_000;

  private static final long NAP_NANOS = 1_000_000;

  private final Core core;
  private final Set<String> languages = new HashSet<>();
  private final AtomicInteger ticksUnderWay = new AtomicInteger();
  private Set<String> described = Set.of();
  private long patientUntil;

  ItemList(Core core) {
    this.core = core;
  }

  /**
   * No item is described during a world's tick. The core would copy its whole list for each one,
   * since the world is reading it, and the world would wait for every copy.
   */
  void standStillFor(Runnable tick) {
    ticksUnderWay.incrementAndGet();
    try {
      tick.run();
    } finally {
      ticksUnderWay.decrementAndGet();
    }
  }

  private void tell(String id, int fact, String value, String language) {
    while (ticksUnderWay.get() > 0 && System.nanoTime() - patientUntil < 0) {
      LockSupport.parkNanos(NAP_NANOS);
    }
    core.describeItem(id, fact, value, language);
  }

  /** Describes what is new since the last call: a language, or the items of an asset pack. */
  synchronized void describeIn(String language) {
    patientUntil = System.nanoTime() + PATIENCE_NANOS;
    core.log.attempt("list the items", () -> catchUp(language));
  }

  private void catchUp(String language) {
    Map<String, Item> items = Map.copyOf(Item.getAssetMap().getAssetMap());
    if (!described.containsAll(items.keySet())) {
      items.forEach((id, item) -> core.log.attempt("describe an item", () -> describe(id, item)));
      described = items.keySet();
      languages.clear();
    }
    nameAll(items, ENGLISH);
    nameAll(items, language);
  }

  private void describe(String id, Item item) {
    // Filters refuse an item that was left out, so one with no name or group is listed too.
    tell(id, Abi.ITEM_ALIAS, "", "");
    group(id, item);
  }

  /** A category is a path in the creative library, such as "Items.Weapons". */
  @Extra("groups")
  private void group(String id, Item item) {
    if (ItemQuality.getAssetMap().getAsset(item.getQualityIndex()) instanceof ItemQuality quality) {
      tell(id, Abi.ITEM_GROUP, quality.getId(), "");
    }
    if (item.getCategories() instanceof String[] categories) {
      for (String category : categories) {
        for (String part : category.split("\\.")) {
          tell(id, Abi.ITEM_GROUP, part, "");
        }
      }
    }
  }

  private void nameAll(Map<String, Item> items, String language) {
    if (!language.isEmpty() && languages.size() < MAX_LANGUAGES && languages.add(language)) {
      items.forEach((id, item) -> core.log.attempt("name an item", () -> name(id, item, language)));
    }
  }

  /** The game answers in English where it has no translation, and so does the core. */
  @Extra("names")
  private void name(String id, Item item, String language) {
    I18nModule texts = I18nModule.get();
    String key = item.getTranslationKey();
    if (texts.getMessage(language, key) instanceof String name
        && (language.equals(ENGLISH) || !name.equals(texts.getMessage(ENGLISH, key)))) {
      tell(id, Abi.ITEM_NAME, name, language);
    }
  }
}
