using System.Reflection;
using HarmonyLib;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>A feature that the game calls, by an event or through a patch. It runs only on the host, and a throw turns it off.</summary>
internal abstract class Hook<T> : IDisposable where T : Hook<T>
{
    private readonly Harmony harmony = new($"{Api.Guid}.{typeof(T).Name}");

    /// <summary>Static, since a patch must be.</summary>
    internal static Feature<T>? Guard { get; set; }

    public virtual void Dispose() => harmony.UnpatchSelf();

    protected static void Run(Action<T> work)
    {
        if (NetworkServer.active) Guard?.Run(work);
    }

    /// <summary><paramref name="prefix"/> names a static method of <typeparamref name="T"/>.</summary>
    protected void Before(MethodInfo original, string prefix) => harmony.Patch(original, new HarmonyMethod(typeof(T).GetMethod(prefix, Linker.Any)));
}
