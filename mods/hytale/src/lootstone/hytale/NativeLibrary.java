package lootstone.hytale;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Unpacks and loads the core for this platform. */
final class NativeLibrary {
  private NativeLibrary() {}

  /**
   * The library is never unloaded, since the game's threads outlive the plugin and may hold its
   * thread-local destructors. A file is named by its checksum, so an update is loaded afresh and a
   * reload is not.
   */
  @SuppressWarnings("restricted")
  static Abi load(Path folder) throws IOException {
    String name = System.mapLibraryName("lootstone_native");
    Path file;
    try (ZipFile jar = OwnJar.open()) {
      ZipEntry entry = jar.getEntry("lootstone/native/" + platform() + "/" + name);
      if (entry == null) {
        throw new IOException("there is no native library for " + platform());
      }
      file = folder.resolve(Long.toHexString(entry.getCrc()) + "-" + name);
      unpack(jar.getInputStream(entry).readAllBytes(), file);
    }
    Abi abi = new Abi(SymbolLookup.libraryLookup(file, Arena.global()));
    if (abi.abiVersion() != Abi.ABI_VERSION) {
      throw new IOException(file + " belongs to another version of Lootstone");
    }
    return abi;
  }

  private static void unpack(byte[] library, Path file) throws IOException {
    if (Files.exists(file) && Arrays.equals(library, Files.readAllBytes(file))) {
      return;
    }
    Path folder = Files.createDirectories(file.getParent());
    try (Stream<Path> older = Files.list(folder)) {
      // Windows keeps one that is still loaded, until the next update.
      older.forEach(old -> old.toFile().delete());
    }
    Files.write(file, library);
  }

  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String processor = System.getProperty("os.arch");
    return (system.equals("mac") ? "macos" : system)
        + "-"
        + switch (processor) {
          case "amd64", "x86_64" -> "x64";
          case "aarch64" -> "arm64";
          default -> processor;
        };
  }
}
