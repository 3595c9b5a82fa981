package standin;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** One plugin's class loader. It can change the plugin's code as it loads. */
public final class PluginLoader extends URLClassLoader {
  public static final AtomicInteger NATIVE_CALLS = new AtomicInteger();

  public static final CodeTransform COUNT_NATIVE_CALLS =
      (code, element) -> {
        if (element instanceof InvokeInstruction call && call.name().equalsString("invokeExact")) {
          code.invokestatic(
              ClassDesc.of(PluginLoader.class.getName()),
              "countNativeCall",
              ConstantDescs.MTD_void);
        }
        code.with(element);
      };

  public static final CodeTransform NEVER_MARK_DIRTY = withoutCall("markChanged", 2);
  public static final CodeTransform NO_PLAIN_MARK = withoutCall("markDirty", 1);

  private final CodeTransform patch;

  PluginLoader(Path jar, CodeTransform patch) throws IOException {
    super(new URL[] {jar.toUri().toURL()}, PluginLoader.class.getClassLoader());
    this.patch = patch;
  }

  /** The library then seems to have this version of the ABI. */
  public static CodeTransform withVersion(int version) {
    return (code, element) -> {
      code.with(element);
      if (element instanceof InvokeInstruction call && call.name().equalsString("abiVersion")) {
        code.pop().loadConstant(version);
      }
    };
  }

  private static CodeTransform withoutCall(String method, int operands) {
    return (code, element) -> {
      if (element instanceof InvokeInstruction call && call.name().equalsString(method)) {
        for (int left = operands; left > 0; left--) {
          code.pop();
        }
      } else {
        code.with(element);
      }
    };
  }

  public static void countNativeCall() {
    NATIVE_CALLS.incrementAndGet();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (patch == null
        || !name.matches("lootstone.hytale.(Abi|Moves|NativeLibrary|Pickup|Saving)")) {
      return super.findClass(name);
    }
    try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] patched =
          ClassFile.of()
              .transformClass(
                  ClassFile.of().parse(original.readAllBytes()),
                  ClassTransform.transformingMethodBodies(patch));
      return defineClass(name, patched, 0, patched.length);
    } catch (IOException cause) {
      throw new ClassNotFoundException(name, cause);
    }
  }
}
