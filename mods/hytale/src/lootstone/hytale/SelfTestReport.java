package lootstone.hytale;

import com.hypixel.hytale.server.core.universe.PlayerRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file of {@code /magnet selftest}, and those of its parts that need no world. */
@Extra("selftest")
final class SelfTestReport {
  /** What one run has found. One thread at a time adds to it. */
  final class Run {
    private final List<String> lines = new ArrayList<>();
    private final boolean isVerifying;
    private final Consumer<String> reply;

    private Run(boolean isVerifying, Consumer<String> reply) {
      this.isVerifying = isVerifying;
      this.reply = reply;
    }

    void note(String text) {
      lines.add("     " + text);
    }

    void check(String name, boolean isRight, String seen) {
      lines.add((isRight ? "PASS " : "FAIL ") + name + ": " + seen);
    }

    void skip(String name, String cause) {
      lines.add("SKIP " + name + ": " + cause);
    }

    /** A part that throws has failed, and the others go on. */
    boolean part(String name, Part part) {
      try {
        part.run();
        return true;
      } catch (Throwable fault) {
        core.log.fault("test " + name, fault);
        // Another plugin's message may name a player.
        check(
            name,
            false,
            fault instanceof LinkageError
                ? fault.toString()
                : fault.getClass().getName() + ", see the log");
        return false;
      }
    }

    void finish() {
      String summary =
          "%d PASS, %d FAIL, %d SKIP".formatted(count("PASS"), count("FAIL"), count("SKIP"));
      String text =
          "/magnet selftest%s: %s\n%s\n\n"
              .formatted(isVerifying ? " verify" : "", summary, String.join("\n", lines));
      try {
        Files.writeString(
            folder.resolve(FILE),
            text.replaceAll(UUID, "<uuid>"),
            StandardOpenOption.CREATE,
            isVerifying ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
      } catch (IOException cause) {
        reply.accept(FILE + ": " + cause);
        throw new UncheckedIOException(cause);
      }
      reply.accept(FILE + ": " + summary);
    }

    private long count(String word) {
      return lines.stream().filter(line -> line.startsWith(word)).count();
    }
  }

  interface Part {
    void run() throws IOException, ReflectiveOperationException;
  }

  private static final String FILE = "selftest.txt";
  private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final int LONGEST_SHAPE = 400;
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[^\"{}\\[\\]:,\\s]+");

  /** Any other word of another plugin's file may be a player's name. */
  private static final String PLAIN_WORD =
      "(?i)true|false|null|\"(_info|version|(magnet|enabled|active|on|players?|uuids?|radius|mode|_)+)\"";

  final Path folder;

  /** Whether test items have been laid out since the plugin was loaded. */
  volatile boolean hasLaidItems;

  private final Core core;
  private final LinkCheck links;

  SelfTestReport(Core core, LinkCheck links, Path folder) {
    this.core = core;
    this.links = links;
    this.folder = folder;
  }

  /** Takes the text of the core's task. The worlds and the player are null outside a world. */
  void start(Worlds worlds, PlayerRef player, String word, Consumer<String> reply) {
    boolean isVerifying = !word.isEmpty();
    Run run = new Run(isVerifying, reply);
    run.part("versions", () -> versions(run));
    if (!isVerifying) {
      run.check("members", links.missing().isEmpty(), "missing " + links.missing());
      run.part("GlymeraMagnet", () -> run.note("GlymeraMagnet's players.json: " + shape()));
    }
    if (player == null || player.getReference() == null) {
      run.skip(
          "the world", "it takes a player in a world, and a magnet or a sweep that is not off");
      run.finish();
    } else if (!run.part(
        "the world", () -> SelfTest.queue(worlds, player, this, run, isVerifying))) {
      run.finish();
    }
  }

  /** Otherwise a test item might be given or laid out, and never taken back. */
  boolean canTryItems() {
    return links.isWhole("selftest") && core.has(Feature.MAGNET) && core.has(Feature.GATHER);
  }

  private static void versions(Run run) throws IOException {
    Matcher own = Pattern.compile("\"Version\": \"(.*)\"").matcher(OwnJar.text("manifest.json"));
    run.note(
        "Lootstone %s, Hytale %s, Java %s, %s %s"
            .formatted(
                own.find() ? own.group(1) : null,
                LootstonePlugin.class.getSuperclass().getPackage().getImplementationVersion(),
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch")));
  }

  private String shape() throws IOException {
    Path file = folder.resolveSibling("de.glymera_GlymeraMagnet").resolve("players.json");
    if (!Files.exists(file)) {
      return "none";
    }
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    String shape =
        TOKEN.matcher(text).replaceAll(token -> mask(token.group())).replaceAll("\\s", "");
    return shape.substring(0, Math.min(shape.length(), LONGEST_SHAPE));
  }

  private static String mask(String token) {
    if (token.matches(PLAIN_WORD)) {
      return token;
    }
    if (!token.startsWith("\"")) {
      return token.matches("[-.\\d]+") ? "<number>" : "<word>";
    }
    return token.matches("\"" + UUID + "\"") ? "\"<uuid>\"" : "\"<text>\"";
  }
}
