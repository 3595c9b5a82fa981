package checks;

import java.io.IOException;
import java.io.InputStream;

/** Defines the classes of some packages anew, with a change such as an update might make. */
final class FreshClasses extends ClassLoader {
  /** The game, and all that is compiled against it but for the plugin. */
  static final String GAME =
      "(com.hypixel|com.google.common|org.joml|org.bson|standin|checks)\\..*";

  private final String names;
  private final Change change;

  FreshClasses(String names, Change change) {
    super(FreshClasses.class.getClassLoader());
    this.names = names;
    this.change = change;
  }

  /** Takes a name with slashes. */
  static byte[] original(String name) throws IOException {
    try (InputStream file = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return file.readAllBytes();
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.matches(names)) {
      return super.loadClass(name, resolve);
    }
    if (findLoadedClass(name) instanceof Class<?> loaded) {
      return loaded;
    }
    try {
      byte[] bytes = change.read(name.replace('.', '/'));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException cause) {
      throw new ClassNotFoundException(name, cause);
    }
  }
}
