package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.hypixel.hytale.math.util.ChunkUtil;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.command.system.AbstractCommand;
import com.hypixel.hytale.server.core.entity.Dirty;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.plugin.JavaPlugin;
import com.hypixel.hytale.server.core.plugin.JavaPluginInit;
import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodModel;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import standin.Server;

/** Each change that an update could make turns off the features that game-api.tsv names for it. */
class UpdateTest {
  /** A row of game-api.tsv. The member is empty for a class. */
  private record Link(String owner, String member, List<String> features) {
    static Link parse(String row) {
      String[] columns = row.split("\t");
      List<String> features = List.of(columns[1].split(", "));
      if (!columns[0].contains(" ")) {
        return new Link(columns[0], "", features);
      }
      String[] name = columns[0].replaceFirst("^static ", "").split("[.( ]");
      return new Link(name[0], name[1], features);
    }
  }

  /** No plugin can load without these. */
  private static final Set<String> BASE =
      Set.of(JavaPlugin.class.getName(), JavaPluginInit.class.getName(), "JavaPlugin.<init>");

  private static final ClassTransform WITHOUT_IS_TRIGGER =
      ClassTransform.dropping(
          part -> part instanceof MethodModel one && one.methodName().equalsString("isTrigger"));

  @TempDir Path mods;

  static Stream<String> classes() throws IOException {
    return links().filter(link -> link.member().isEmpty()).map(Link::owner);
  }

  static Stream<String> members() throws IOException {
    int shares = Integer.getInteger("shares", 1);
    int share = Integer.getInteger("share", 0);
    return links()
        .filter(link -> !link.member().isEmpty())
        .map(link -> link.owner() + "." + link.member())
        .filter(name -> Math.floorMod(name.hashCode(), shares) == share)
        .distinct();
  }

  @Test
  void withNothingMissingEverythingWorks() throws Exception {
    play(Change.NONE, Set.of(), "");
  }

  @Tag("classes")
  @ParameterizedTest
  @MethodSource("classes")
  void aMissingClassTurnsOffOnlyWhatNeedsIt(String name) throws Exception {
    playWithout(
        name, Change.withoutClass(name), link -> (link.owner() + "$").startsWith(name + "$"));
  }

  @Tag("members")
  @ParameterizedTest
  @MethodSource("members")
  void aMissingMemberTurnsOffOnlyWhatNeedsIt(String name) throws Exception {
    String[] parts = name.split("\\.");
    WithoutMember change = new WithoutMember(type(parts[0], parts[1]), parts[1]);
    playWithout(
        name,
        change,
        link ->
            link.member().equals(parts[1]) && change.hits(type(link.owner(), parts[1]), parts[1]));
  }

  @Test
  void whatOnlySomeVersionsOfferTurnsNothingOff() throws Exception {
    play(new WithoutMember(Dirty.class, "forceMarkDirty"), Set.of(), "");
    play(new WithoutMember(ItemComponent.class, "getMergeRadius"), Set.of(), "");
    play(Change.withoutClass(ChunkUtil.class.getName()), Set.of(), "");
  }

  @Test
  void onlyWhatTellsAndFollowsADeathDropStopsMagnetsOnItsAccount() throws IOException {
    assertEquals(
        List.of(
            "DeathComponent.getItemsLostOnDeath",
            "RefSystem.<init>",
            "RefSystem.getQuery",
            "RefSystem.onEntityAdded",
            "RefSystem.onEntityRemove",
            "UUIDComponent.getUuid",
            "RemoveReason.UNLOAD",
            "UUIDComponent.getComponentType"),
        links()
            .filter(
                link -> link.features().contains("grace") && !link.features().contains("magnet"))
            .filter(link -> !link.member().isEmpty())
            .map(link -> link.owner() + "." + link.member())
            .toList());
  }

  @Test
  void aMethodThatTurnsStaticIsMissed() throws Exception {
    ClassTransform edit =
        WITHOUT_IS_TRIGGER.andThen(with("isTrigger", ClassFile.ACC_STATIC | ClassFile.ACC_NATIVE));
    play(Change.in(BlockType.class, edit), Set.of("gather"), "BlockType.isTrigger() boolean");
  }

  @Test
  void aNewAbstractMethodIsMissed() throws Exception {
    Change change = Change.in(AbstractCommand.class, with("isNew", ClassFile.ACC_ABSTRACT));
    play(change, Set.of("commands"), "the CommandBase that ChatCommand builds on");
  }

  @Test
  void theCheckWithoutAServerReportsByFeatureAndRunsNoneOfTheGame() throws Exception {
    replace(BlockType.class, WITHOUT_IS_TRIGGER);
    replace(
        AbstractCommand.class,
        ClassTransform.endHandler(
            type ->
                type.withMethodBody(
                    ConstantDescs.CLASS_INIT_NAME,
                    ConstantDescs.MTD_void,
                    ClassFile.ACC_STATIC,
                    code -> code.aconst_null().athrow())));
    String classPath =
        String.join(
            File.pathSeparator,
            mods.toString(),
            System.getProperty("java.class.path"),
            Server.BUILT_JAR.toString());
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process check =
        new ProcessBuilder(java, "-cp", classPath, "lootstone.hytale.LinkCheck")
            .redirectErrorStream(true)
            .start();
    String report = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(1, check.waitFor(), report);
    assertEquals(
        List.of(
            "MISSING BlockType.isTrigger() boolean\tgather",
            "gather: OFF, this version of Hytale lacks BlockType.isTrigger() boolean"),
        report.lines().filter(line -> line.matches(".*(MISSING|OFF).*")).toList());
    OnServer.assertContains("magnet: on", report);
  }

  private void playWithout(String name, Change change, Predicate<Link> isGone) throws Exception {
    Set<String> off =
        links()
            .filter(isGone)
            .flatMap(link -> link.features().stream())
            .collect(Collectors.toSet());
    if (BASE.contains(name)) {
      Throwable fault = assertThrows(Throwable.class, () -> play(change, off, ""));
      OnServer.assertContains("JavaPlugin", fault + " " + rootOf(fault));
    } else if (name.equals("JavaPlugin.getDataDirectory")) {
      play(change, off, Tour.STAYS_OFF);
    } else {
      // Without its setup() the plugin can't even say so, and without the logger it prints instead.
      boolean isLogged = !name.equals("JavaPlugin.setup") && !off.contains("log");
      play(change, off, isLogged ? "this version of Hytale lacks " : "");
    }
  }

  @SuppressWarnings("unchecked")
  private void play(Change change, Set<String> off, String logged) throws Exception {
    Class<?> tour = new FreshClasses(FreshClasses.GAME, change).loadClass(Tour.class.getName());
    Object fresh = tour.getConstructor(Path.class).newInstance(mods);
    ((BiConsumer<Set<String>, String>) fresh).accept(off, logged);
  }

  private void replace(Class<?> type, ClassTransform edit) throws IOException {
    String name = type.getName().replace('.', '/');
    Path file = mods.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, Change.in(type, edit).read(name));
  }

  private static Throwable rootOf(Throwable fault) {
    return fault.getCause() == null ? fault : rootOf(fault.getCause());
  }

  private static Stream<Link> links() throws IOException {
    return Files.readAllLines(Path.of("mods/hytale/game-api.tsv")).stream()
        .filter(row -> !row.startsWith("#"))
        .map(Link::parse);
  }

  /** Two classes may share a simple name, and then the member tells them apart. */
  private static Class<?> type(String simpleName, String member) {
    try {
      Class<?> found = null;
      for (String name : classes().filter(one -> one.matches(".*[.$]" + simpleName)).toList()) {
        Class<?> type = Class.forName(name);
        if (found == null
            || Stream.of(type.getMethods()).anyMatch(one -> one.getName().equals(member))) {
          found = type;
        }
      }
      return found;
    } catch (IOException | ClassNotFoundException cause) {
      throw new IllegalStateException(cause);
    }
  }

  private static ClassTransform with(String name, int flags) {
    MethodTypeDesc type = MethodTypeDesc.of(ConstantDescs.CD_boolean);
    return ClassTransform.endHandler(
        owner -> owner.withMethod(name, type, ClassFile.ACC_PUBLIC | flags, _ -> {}));
  }
}
