package lootstone.hytale;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipFile;

/** Lootstone's jar, read directly: the game's class loader would look in other jars first. */
final class OwnJar {
  private OwnJar() {}

  static String text(String name) throws IOException {
    try (ZipFile jar = open()) {
      return new String(
          jar.getInputStream(jar.getEntry(name)).readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static ZipFile open() throws IOException {
    try {
      return new ZipFile(
          new File(OwnJar.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (URISyntaxException cause) {
      throw new IOException(cause);
    }
  }
}
