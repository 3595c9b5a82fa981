package lootstone.hytale;

import java.util.Locale;

/** What is switched off when the game lacks something that it needs. See also {@link Extra}. */
enum Feature {
  MAGNET(Abi.FEATURE_MAGNET),
  GATHER(Abi.FEATURE_GATHER),
  SIGHT(Abi.FEATURE_SIGHT),
  CLAIMS(Abi.FEATURE_CLAIMS),
  GRACE(Abi.FEATURE_GRACE),
  SNEAK(Abi.FEATURE_SNEAK),
  HELD(Abi.FEATURE_HELD),
  EFFECTS(Abi.FEATURE_EFFECTS),
  EARNINGS(Abi.FEATURE_EARNINGS),

  /** To the core it is part of earnings, since only the owner's grace can't do without it. */
  THROWS(Abi.FEATURE_EARNINGS),

  COMMANDS(null);

  /** The core's number for it, or null if the core has no part in it. */
  final Integer number;

  Feature(Integer number) {
    this.number = number;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
