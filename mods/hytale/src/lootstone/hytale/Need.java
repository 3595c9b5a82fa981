package lootstone.hytale;

import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One thing that the game must have, as the build has listed it.
 *
 * @param users the features and extras that need it
 * @param owner a class's binary name
 */
record Need(String name, List<String> users, Sort sort, String owner, String detail) {
  enum Sort {
    CLASS,
    /** The detail is a method handle's kind, name and descriptor. */
    MEMBER,
    /** The detail names a {@link VectorCall}. */
    VECTOR_CALL,
    /** The game must still call this method of ours. */
    OVERRIDE,
    /** A class of ours must link, and its listed methods must be all that its parents demand. */
    OWN_CLASS
  }

  static final String LIST = "lootstone/needs.tsv";

  static Need parse(String line) {
    String[] cells = line.split("\t", -1);
    return new Need(
        cells[0], List.of(cells[1].split(" ")), Sort.valueOf(cells[2]), cells[3], cells[4]);
  }

  String line() {
    return String.join("\t", name, String.join(" ", users), sort.name(), owner, detail);
  }

  /** It initialises no class, since that would run the game's code. */
  boolean isMet() {
    try {
      Class<?> type = Class.forName(owner, false, Need.class.getClassLoader());
      return switch (sort) {
        case CLASS -> true;
        case MEMBER -> hasMember(type);
        case VECTOR_CALL -> {
          VectorCall.valueOf(detail).bind();
          yield true;
        }
        case OVERRIDE -> inherited(type).map(Need::signature).anyMatch(detail::equals);
        case OWN_CLASS -> isWhole(type);
      };
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException lacking) {
      return false;
    }
  }

  private boolean hasMember(Class<?> type) throws ReflectiveOperationException {
    String[] parts = detail.split(" ");
    DirectMethodHandleDesc member =
        MethodHandleDesc.of(
            DirectMethodHandleDesc.Kind.valueOf(parts[0]), ClassDesc.of(owner), parts[1], parts[2]);
    MethodHandles.Lookup access = MethodHandles.lookup();
    if (member.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      // A handle can't stand for a call to a protected super constructor.
      Class<?>[] parameters = member.invocationType().resolveConstantDesc(access).parameterArray();
      int modifiers = type.getDeclaredConstructor(parameters).getModifiers();
      return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
    boolean isOurs = type.getPackageName().equals(Need.class.getPackageName());
    member.resolveConstantDesc(isOurs ? MethodHandles.privateLookupIn(type, access) : access);
    return !parts[2].startsWith("(") || type.isInterface() == member.isOwnerInterface();
  }

  private boolean isWhole(Class<?> type) {
    // This links it. The JVM refuses a whole class if one method passes a missing class for
    // another.
    type.getConstructors();
    Set<String> bodies = new HashSet<>(List.of(detail.split(" ")));
    Set<String> demanded = new HashSet<>();
    inherited(type)
        .forEach(
            one ->
                (Modifier.isAbstract(one.getModifiers()) ? demanded : bodies).add(signature(one)));
    return bodies.containsAll(demanded);
  }

  /** The methods of the ancestors that are the game's, and of Object. */
  private static Stream<Method> inherited(Class<?> type) {
    return Stream.concat(gameAncestors(type), Stream.of(Object.class))
        .flatMap(parent -> Arrays.stream(parent.getDeclaredMethods()));
  }

  static Stream<Class<?>> gameAncestors(Class<?> type) {
    return Stream.concat(
            Stream.<Class<?>>ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .flatMap(parent -> Stream.concat(Stream.of(parent), gameAncestors(parent)))
        .filter(parent -> isGame(parent.getName()));
  }

  static boolean isGame(String className) {
    return !className.startsWith("java.") && !className.startsWith("lootstone.");
  }

  private static String signature(Method method) {
    return method.getName()
        + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
            .descriptorString();
  }
}
