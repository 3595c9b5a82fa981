package lootstone.hytale;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Every world's marks, and the threads that save them, so that no tick waits for the disk. */
final class MarksFolder {
  private static final int SAVE_EVERY_SECONDS = 5;
  private static final int LAST_SAVE_SECONDS = 3;
  private static final ThreadFactory THREADS =
      Thread.ofPlatform().name("Lootstone marks").daemon().factory();

  private final Path folder;
  private final Core core;
  private final Log log;
  private final Map<String, MarksFile> files = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(THREADS);

  /**
   * Each file has one save at a time, on a thread of its own, so one that hangs holds up no other.
   */
  private final ExecutorService savers = Executors.newCachedThreadPool(THREADS);

  private final Map<String, Future<?>> saves = new ConcurrentHashMap<>();
  private boolean hasWarned;

  MarksFolder(Path folder, Core core) {
    this.folder = folder;
    this.core = core;
    log = core.log;
    timer.scheduleWithFixedDelay(
        this::save, SAVE_EVERY_SECONDS, SAVE_EVERY_SECONDS, TimeUnit.SECONDS);
  }

  MarksFile of(String world) {
    return files.computeIfAbsent(
        URLEncoder.encode(world, StandardCharsets.UTF_8).replace("*", "%2A") + ".txt",
        name -> new MarksFile(folder.resolve(name), core));
  }

  void close() {
    timer.close();
    if (savers.isShutdown()) {
      return;
    }
    files.values().forEach(file -> savers.execute(file::saveIfChanged));
    savers.shutdown();
    try {
      if (!savers.awaitTermination(LAST_SAVE_SECONDS, TimeUnit.SECONDS)) {
        log.warn("The disk does not answer, so the latest marks in " + folder + " are not saved.");
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void save() {
    saves.values().removeIf(Future::isDone);
    if (saves.isEmpty()) {
      hasWarned = false;
    } else if (!hasWarned) {
      hasWarned = true;
      log.warn("Saving " + saves.keySet() + " in " + folder + " takes too long. Check the disk.");
    }
    files.forEach(
        (name, file) -> {
          if (file.isUnsaved()) {
            saves.computeIfAbsent(name, _ -> savers.submit(file::saveIfChanged));
          }
        });
  }
}
