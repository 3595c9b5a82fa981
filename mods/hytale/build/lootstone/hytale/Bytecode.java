package lootstone.hytale;

import java.io.IOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodHandleDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jar's own classes: what each method uses, and which features and extras it serves. */
final class Bytecode {
  private static final Set<String> UNMARKED = Set.of("magnet", "gather");
  private static final Set<String> MARKS =
      Set.of(Serves.class.descriptorString(), Extra.class.descriptorString());

  final Map<ClassDesc, ClassModel> classes = new LinkedHashMap<>();

  Bytecode(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".class")).sorted().toList()) {
        ClassModel model = ClassFile.of().parse(file);
        classes.put(model.thisClass().asSymbol(), model);
      }
    }
  }

  Set<String> features(ClassModel model) {
    String name = model.thisClass().asInternalName();
    int nested = name.lastIndexOf('$');
    return marked(model)
        .orElseGet(
            () ->
                nested < 0
                    ? UNMARKED
                    : features(classes.get(ClassDesc.ofInternalName(name.substring(0, nested)))));
  }

  Set<String> features(ClassModel model, MethodModel method) {
    String name = method.methodName().stringValue();
    Optional<MethodModel> source =
        name.startsWith("lambda$") ? declared(model, name.split("\\$")[1]) : Optional.of(method);
    return source.flatMap(Bytecode::marked).orElseGet(() -> features(model));
  }

  static Optional<MethodModel> declared(ClassModel model, String name) {
    return model.methods().stream().filter(one -> one.methodName().equalsString(name)).findFirst();
  }

  /** The members, classes and method types that running a method would resolve. */
  static List<ConstantDesc> uses(MethodModel method) {
    return method.code().stream()
        .flatMap(CodeModel::elementStream)
        .<ConstantDesc>mapMulti(Bytecode::uses)
        .toList();
  }

  private static void uses(CodeElement element, Consumer<ConstantDesc> use) {
    switch (element) {
      case InvokeInstruction call when !call.owner().asSymbol().isArray() ->
          use.accept(member(kind(call), call.method()));
      case FieldInstruction access -> use.accept(member(kind(access), access.field()));
      case TypeCheckInstruction cast -> use.accept(cast.type().asSymbol());
      case NewReferenceArrayInstruction array -> use.accept(array.componentType().asSymbol());
      case ConstantInstruction constant -> use.accept(constant.constantValue());
      case InvokeDynamicInstruction lambda -> {
        use.accept(lambda.typeSymbol());
        lambda.bootstrapArgs().forEach(use);
      }
      default -> {}
    }
  }

  private static Optional<Set<String>> marked(AttributedElement element) {
    return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(mark -> MARKS.contains(mark.className().stringValue()))
        .findFirst()
        .map(
            mark ->
                ((AnnotationValue.OfArray) mark.elements().getFirst().value())
                    .values().stream().map(Bytecode::word).collect(Collectors.toSet()));
  }

  private static String word(AnnotationValue value) {
    return value instanceof AnnotationValue.OfEnum feature
        ? Feature.valueOf(feature.constantName().stringValue()).toString()
        : ((AnnotationValue.OfString) value).stringValue();
  }

  private static DirectMethodHandleDesc member(Kind kind, MemberRefEntry member) {
    return MethodHandleDesc.of(
        kind, member.owner().asSymbol(), member.name().stringValue(), member.type().stringValue());
  }

  private static Kind kind(InvokeInstruction call) {
    if (call.opcode() == Opcode.INVOKESTATIC) {
      return call.isInterface() ? Kind.INTERFACE_STATIC : Kind.STATIC;
    }
    if (call.name().equalsString(ConstantDescs.INIT_NAME)) {
      return Kind.CONSTRUCTOR;
    }
    return call.isInterface() ? Kind.INTERFACE_VIRTUAL : Kind.VIRTUAL;
  }

  private static Kind kind(FieldInstruction access) {
    return switch (access.opcode()) {
      case GETSTATIC -> Kind.STATIC_GETTER;
      case PUTSTATIC -> Kind.STATIC_SETTER;
      case GETFIELD -> Kind.GETTER;
      default -> Kind.SETTER;
    };
  }
}
