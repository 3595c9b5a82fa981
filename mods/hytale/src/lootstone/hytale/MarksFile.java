package lootstone.hytale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import lootstone.hytale.Origin.Loss;

/**
 * One world's marks. They are kept in a file of ours, since whatever the game saved with a drop
 * would stay in the world after the mod is removed.
 */
final class MarksFile {
  private static final String HEADING = "version 1";
  private static final String NONE = "-";
  private static final int COLUMNS = 6;

  /** By the entity's UUID, which outlasts unloading and restarts. */
  final Map<UUID, Origin> origins = new ConcurrentHashMap<>();

  private final Path path;
  private final Log log;
  private final boolean mayWrite;
  private volatile boolean hasChanged;

  MarksFile(Path path, Core core) {
    this.path = path;
    log = core.log;
    mayWrite = read(core);
  }

  /** Call it after a change to {@link #origins}. */
  void changed() {
    hasChanged = true;
  }

  boolean isUnsaved() {
    return hasChanged && mayWrite;
  }

  synchronized void saveIfChanged() {
    if (isUnsaved()) {
      hasChanged = false;
      try {
        write();
      } catch (IOException | RuntimeException fault) {
        hasChanged = true;
        log.fault("save " + path, fault);
      }
    }
  }

  /** Returns false if there is a file that could not be read whole. */
  private boolean read(Core core) {
    try {
      List<String> lines = Files.readAllLines(path);
      if (lines.isEmpty() || !lines.getFirst().equals(HEADING)) {
        throw new IOException("its first line is not \"" + HEADING + "\"");
      }
      lines.stream().skip(1).filter(line -> !line.isBlank()).forEach(this::parse);
      return true;
    } catch (NoSuchFileException noMarksYet) {
      return true;
    } catch (IOException | IllegalArgumentException fault) {
      // Any drop may be one that a lost mark guarded.
      core.distrust(
          Feature.GRACE,
          "%s can't be read (%s). Mend or delete it, and restart".formatted(path, fault));
      return false;
    }
  }

  private void parse(String line) {
    String[] cells = line.split(" ", COLUMNS);
    if (cells.length < COLUMNS) {
      throw new IllegalArgumentException("a line is too short");
    }
    double radius = Double.parseDouble(cells[4]);
    origins.put(
        UUID.fromString(cells[0]),
        new Origin(cells[5], radius, false, loss(cells[1]), loss(cells[2]), loss(cells[3])));
  }

  private void write() throws IOException {
    List<String> lines = new ArrayList<>(List.of(HEADING));
    origins.forEach(
        (drop, origin) -> {
          if (origin.hasLoss()) {
            lines.add(line(drop, origin));
          }
        });
    if (lines.size() == 1) {
      Files.deleteIfExists(path);
      return;
    }
    Path draft = path.resolveSibling(path.getFileName() + ".tmp");
    Files.createDirectories(path.getParent());
    Files.writeString(
        draft,
        String.join("\n", lines) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
  }

  private static String line(UUID drop, Origin origin) {
    return String.join(
        " ",
        drop.toString(),
        text(origin.thrown()),
        text(origin.died()),
        text(origin.earned()),
        Double.toString(origin.mergeRadius()),
        origin.kind().replaceAll("[\\r\\n\\p{Cs}]", "?"));
  }

  private static String text(Loss loss) {
    return loss == null ? NONE : loss.player() + "@" + loss.atMs();
  }

  private static Loss loss(String text) {
    if (text.equals(NONE)) {
      return null;
    }
    int at = text.indexOf('@');
    return new Loss(
        UUID.fromString(text.substring(0, Math.max(at, 0))),
        Long.parseLong(text.substring(at + 1)));
  }
}
