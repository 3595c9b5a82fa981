namespace UnityEngine;

public struct Vector3(float x, float y, float z)
{
    public float x = x, y = y, z = z;

    public static float Distance(Vector3 a, Vector3 b) => a.DistanceTo(b);

    public override readonly string ToString() => FormattableString.Invariant($"({x:R}, {y:R}, {z:R})");

    internal readonly float DistanceTo(Vector3 to) =>
        MathF.Sqrt((x - to.x) * (x - to.x) + (y - to.y) * (y - to.y) + (z - to.z) * (z - to.z));
}

public struct Quaternion
{
    public float x, y, z, w;
}

public struct LayerMask
{
    public int value { get; set; }
}

public class Time
{
    public static float time => Engine.Milliseconds / 1000f;
}

public class Application
{
    public static string version => "stand-in";
    public static string unityVersion => "stand-in";
}
