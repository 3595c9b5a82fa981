using System.Reflection;

[assembly: AssemblyVersion("2.9.0.0")]

namespace HarmonyLib;

public class HarmonyMethod(MethodInfo method)
{
    internal readonly MethodInfo Method = method;
}

public class Harmony(string id)
{
    private static readonly List<(string Owner, MethodBase Original, MethodInfo Prefix)> Patches = [];

    public MethodInfo Patch(MethodBase original, HarmonyMethod? prefix = null, HarmonyMethod? postfix = null, HarmonyMethod? transpiler = null, HarmonyMethod? finalizer = null, HarmonyMethod? ilmanipulator = null)
    {
        if (prefix is not { Method.IsStatic: true } || (postfix ?? transpiler ?? finalizer ?? ilmanipulator) != null)
        {
            throw new NotSupportedException("The stand-in knows static prefixes only.");
        }
        Patches.Add((id, original, prefix.Method));
        return prefix.Method;
    }

    public void UnpatchSelf() => Patches.RemoveAll(patch => patch.Owner == id);

    /// <summary>Calls a method as patched. A prefix gets its arguments by name or by number, and skips the original by returning false.</summary>
    internal static void Call(MethodBase original, object? instance, params object[] arguments)
    {
        foreach (var (_, _, prefix) in Patches.FindAll(patch => patch.Original == original))
        {
            var wanted = prefix.GetParameters().Select(parameter => parameter.Name == "__instance" ? instance
                : arguments[original.GetParameters().Single(given => parameter.Name == given.Name || parameter.Name == $"__{given.Position}").Position]);
            if (prefix.Invoke(null, wanted.ToArray()) is false) return;
        }
        original.Invoke(instance, arguments);
    }
}
