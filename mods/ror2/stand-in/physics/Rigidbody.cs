namespace UnityEngine;

/// <summary>It sleeps where it was made, until it is moved or given a speed. Then it falls, and stops on the surface below.</summary>
public class Rigidbody : Component
{
    internal const float Radius = 0.25f;
    private const float Gravity = 30;

    private Vector3 sleepsAt;
    private Vector3? placed;

    public Vector3 velocity { get; set; }
    public Vector3 angularVelocity { get; set; }
    public bool useGravity => true;

    /// <summary>The transform follows at the next step.</summary>
    public Vector3 position
    {
        get => placed ?? transform.position;
        set => placed = value;
    }

    /// <summary>Where a body comes to rest if it is let go here.</summary>
    internal static Vector3 Below(Vector3 at) => at with { y = Physics.HeightBelow(at with { y = at.y + Radius }) + Radius };

    private void Awake() => sleepsAt = transform.position;

    private void FixedUpdate()
    {
        (transform.position, placed) = (position, null);
        var (at, step) = (transform.position, Engine.StepSeconds);
        if (at.Equals(sleepsAt) && velocity.Equals(default(Vector3))) return;
        velocity = velocity with { y = velocity.y - Gravity * step };
        var next = new Vector3(at.x + velocity.x * step, at.y, at.z + velocity.z * step);
        var floor = Below(next);
        next.y += velocity.y * step;
        if (next.y <= floor.y) (next, sleepsAt, velocity, angularVelocity) = (floor, floor, default, default);
        transform.position = next;
    }
}
