package lootstone.hytale;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * In place of {@link Serves}, it marks code that no feature needs. That code is always tried, and
 * its {@link LinkageError} is caught. The words name it in the log.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@interface Extra {
  String[] value();
}
