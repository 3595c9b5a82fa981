using RoR2;
using UnityEngine;

namespace Lootstone;

/// <summary>For other mods. Use it on the host, on the main thread.</summary>
public static class Api
{
    /// <summary>For a <c>BepInDependency</c>.</summary>
    public const string Guid = "lootstone";

    /// <summary>
    /// Asked just before a drop is pulled to a body, or moved by a sweep, when the body is null.
    /// A handler that returns true, or throws, leaves the drop where it is. After a throw, it is left for good.
    /// </summary>
    public static event Func<GameObject, CharacterBody?, bool>? Veto;

    /// <summary>Starts a sweep into a ring round a point on the ground. False if gather is off, or too many sweeps wait.</summary>
    public static bool Sweep(Vector3 centre)
    {
        var queued = false;
        Plugin.Running.Run(session => session.Gather.Run(gather => queued = gather.Sweep(centre)));
        return queued;
    }

    internal static bool Forbids(GameObject drop, CharacterBody? body) =>
        Veto?.GetInvocationList().Cast<Func<GameObject, CharacterBody?, bool>>().Any(veto => veto(drop, body)) ?? false;
}

/// <summary>Add this to a pickup, a Command cube or their prefab, and both the magnet and gather leave it alone.</summary>
public sealed class NoMagnet : MonoBehaviour;
