package standin;

/** Ways in which a real game may differ from this one. A test plants one at a time. */
public enum Fault {
  /** What did not fit is said to have fitted. */
  HIDES_THE_REMAINDER,
  /** If only a part fitted, it says that nothing did. */
  HIDES_THE_GRANT,
  IGNORES_THE_MARK,
  /** It clears the mark, and writes an entity only once. */
  SAVES_NO_CHANGE,
  /** An item that leaves the sections at x = 0 and z = 0 is deleted. */
  DELETES_AT_A_BORDER,
  IGNORES_THE_ORDER;

  /** Null for none. */
  public static volatile Fault planted;

  public boolean isPlanted() {
    return planted == this;
  }
}
