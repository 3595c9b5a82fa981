namespace UnityEngine;

public class Collider : Component;

public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

public struct RaycastHit
{
    public Vector3 point { get; internal set; }
    public readonly Vector3 normal => Physics.NormalAt(point);
}

public class Physics
{
    internal const int WorldMask = 1 << 11;

    /// <summary>The heights of the surfaces at an x and a z.</summary>
    internal static Func<float, float, IEnumerable<float>> Surfaces = (_, _) => [];

    /// <summary>Points that stand inside walls of their own.</summary>
    internal static readonly List<Vector3> WalledIn = [];

    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
    {
        RequireWorld(layerMask, queryTriggerInteraction);
        if (!direction.Equals(new Vector3(0, -1, 0))) throw new NotSupportedException("The stand-in casts rays straight down only.");
        var top = HeightBelow(origin);
        hitInfo = new RaycastHit { point = new Vector3(origin.x, top, origin.z) };
        return origin.y - top <= maxDistance;
    }

    public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
    {
        RequireWorld(layerMask, queryTriggerInteraction);
        hitInfo = new RaycastHit { point = end };
        return WalledIn.Contains(end);
    }

    internal static float HeightBelow(Vector3 origin)
    {
        var top = float.NegativeInfinity;
        foreach (var height in Surfaces(origin.x, origin.z))
        {
            if (height < origin.y && height > top) top = height;
        }
        return top;
    }

    internal static Vector3 NormalAt(Vector3 at)
    {
        const float Step = 0.1f;
        float Rise(float x, float z) => (HeightBelow(new(at.x + x, at.y + 1, at.z + z)) - at.y) / Step;
        var up = new Vector3(-Rise(Step, 0), 1, -Rise(0, Step));
        var length = up.DistanceTo(default);
        return new(up.x / length, up.y / length, up.z / length);
    }

    private static void RequireWorld(int layerMask, QueryTriggerInteraction triggers)
    {
        if (layerMask != WorldMask || triggers != QueryTriggerInteraction.Ignore) throw new NotSupportedException("This ray would hit more than the world.");
    }
}
