package lootstone.hytale;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lootstone.hytale.Need.Sort;

/**
 * Writes the jar's list of what it needs of the game. It reads the bytecode, so the list can't fall
 * behind the source.
 */
final class NeedsList {
  private static final Pattern CLASS = Pattern.compile("L([^;]+);");

  /** The users of each need, which is a key without them. */
  private final Map<Need, Set<String>> needs = new HashMap<>();

  private Bytecode own;

  /** Takes the folder of the plugin's classes, which are on the class path with the game's. */
  void main(String[] arguments) throws IOException, ClassNotFoundException {
    Path folder = Path.of(arguments[0]);
    own = new Bytecode(folder);
    for (ClassModel model : own.classes.values()) {
      addClass(model);
    }
    for (VectorCall call : VectorCall.values()) {
      Set<String> users = call.features.stream().map(Feature::toString).collect(Collectors.toSet());
      ClassDesc owner = call.method.owner();
      addTypes(owner.descriptorString() + call.method.lookupDescriptor(), users);
      add(name(owner, call.method), users, Sort.VECTOR_CALL, owner, call.name());
    }
    List<Need> list = new ArrayList<>();
    needs.forEach(
        (need, users) ->
            list.add(
                new Need(
                    need.name(), List.copyOf(users), need.sort(), need.owner(), need.detail())));
    list.sort(Comparator.comparing(Need::sort).thenComparing(Need::line));
    Files.writeString(
        folder.resolve(Need.LIST),
        list.stream().map(need -> need.line() + "\n").collect(Collectors.joining()));
  }

  private void addClass(ClassModel model) throws ClassNotFoundException {
    ClassDesc self = model.thisClass().asSymbol();
    Set<String> classUsers = own.features(model);
    model
        .superclass()
        .ifPresent(parent -> addTypes(parent.asSymbol().descriptorString(), classUsers));
    model
        .interfaces()
        .forEach(parent -> addTypes(parent.asSymbol().descriptorString(), classUsers));
    ClassDesc base =
        Need.gameAncestors(Class.forName(binaryName(self), false, getClass().getClassLoader()))
            .findFirst()
            .flatMap(Class::describeConstable)
            .orElse(null);
    for (MethodModel method : model.methods()) {
      Set<String> users = own.features(model, method);
      for (ConstantDesc use : Bytecode.uses(method)) {
        switch (use) {
          case DirectMethodHandleDesc member -> addMember(member, users);
          case MethodTypeDesc type -> addTypes(type.descriptorString(), users);
          case ClassDesc type -> addTypes(type.descriptorString(), users);
          default -> {}
        }
      }
      if (base != null && isMeantToOverride(model, method)) {
        String type = method.methodType().stringValue();
        addTypes(type, users);
        add(
            name(base, method.methodName().stringValue(), type),
            users,
            Sort.OVERRIDE,
            self,
            signature(method));
      }
    }
    String name =
        base == null
            ? "what " + self.displayName() + " builds on"
            : "the " + base.displayName() + " that " + self.displayName() + " builds on";
    add(name, classUsers, Sort.OWN_CLASS, self, base == null ? "" : bodies(model));
  }

  /** The methods of a class and of its ancestors among ours. */
  private String bodies(ClassModel model) {
    String its =
        model.methods().stream().map(NeedsList::signature).collect(Collectors.joining(" "));
    ClassModel parent = own.classes.get(model.superclass().orElseThrow().asSymbol());
    return parent == null ? its : its + " " + bodies(parent);
  }

  private void addTypes(String descriptor, Set<String> users) {
    for (Matcher found = CLASS.matcher(descriptor); found.find(); ) {
      ClassDesc type = ClassDesc.ofDescriptor(found.group());
      if (Need.isGame(binaryName(type))) {
        add(binaryName(type), users, Sort.CLASS, type, "");
      }
    }
  }

  private void addMember(DirectMethodHandleDesc member, Set<String> users) {
    ClassModel ours = own.classes.get(member.owner());
    boolean isInherited =
        ours != null
            && member.lookupDescriptor().startsWith("(")
            && Bytecode.declared(ours, member.methodName()).isEmpty();
    ClassDesc owner = isInherited ? ours.superclass().orElseThrow().asSymbol() : member.owner();
    if (Need.isGame(binaryName(owner))) {
      addTypes(owner.descriptorString() + member.lookupDescriptor(), users);
      String detail = member.kind() + " " + member.methodName() + " " + member.lookupDescriptor();
      add(name(owner, member), users, Sort.MEMBER, member.owner(), detail);
    }
  }

  private void add(String name, Set<String> users, Sort sort, ClassDesc owner, String detail) {
    needs
        .computeIfAbsent(
            new Need(name, List.of(), sort, binaryName(owner), detail), _ -> new TreeSet<>())
        .addAll(users);
  }

  /** The compiler keeps no trace of the annotation, and the game calls a bridge if there is one. */
  private static boolean isMeantToOverride(ClassModel model, MethodModel method) {
    return (method.flags().flagsMask() & (ClassFile.ACC_PUBLIC | ClassFile.ACC_PROTECTED)) != 0
        && !method.methodName().equalsString(ConstantDescs.INIT_NAME)
        && (isBridge(method)
            || model.methods().stream()
                .noneMatch(
                    other -> isBridge(other) && other.methodName().equals(method.methodName())));
  }

  private static boolean isBridge(MethodModel method) {
    return (method.flags().flagsMask() & ClassFile.ACC_BRIDGE) != 0;
  }

  private static String signature(MethodModel method) {
    return method.methodName().stringValue() + method.methodType().stringValue();
  }

  private static String binaryName(ClassDesc type) {
    return type.packageName() + "." + type.displayName();
  }

  /** Such as "static Message.raw(String) Message". */
  private static String name(ClassDesc owner, DirectMethodHandleDesc member) {
    return (member.kind().name().contains("STATIC") ? "static " : "")
        + name(owner, member.methodName(), member.lookupDescriptor());
  }

  private static String name(ClassDesc owner, String member, String descriptor) {
    String type =
        descriptor.startsWith("(")
            ? MethodTypeDesc.ofDescriptor(descriptor).displayDescriptor().replace(")", ") ")
            : " " + ClassDesc.ofDescriptor(descriptor).displayName();
    String ownerName = owner.displayName();
    return ownerName.substring(ownerName.lastIndexOf('$') + 1) + "." + member + type;
  }
}
