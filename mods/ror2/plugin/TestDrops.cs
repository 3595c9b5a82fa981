using RoR2;
using UnityEngine;
using UnityEngine.Networking;
using static Lootstone.SelfTest;

namespace Lootstone;

/// <summary>The self-test's trial: it makes drops that nobody can collect, moves them as a sweep does, watches them and removes them.</summary>
internal sealed class TestDrops(Carrier carrier) : IDisposable
{
    private const float ShownSeconds = 1, WatchedSeconds = 3;
    // Metres.
    private const float Lift = 1, Apart = 2, MostSlide = 3, MostSink = 1;
    // The height of the ground's normal: from about 8 to 37 degrees.
    private const float Gentlest = 0.99f, Steepest = 0.8f;

    private readonly List<(string Name, GameObject Drop, Vector3 To, bool IsResent)> probes = [];
    private readonly List<string> lines = [];
    private IEnumerator<float>? steps;
    private float resumeAt;

    public void Dispose()
    {
        foreach (var probe in probes.Where(probe => probe.Drop)) Object.Destroy(probe.Drop);
        probes.Clear();
    }

    /// <summary>Does nothing while a trial is under way.</summary>
    internal void Start(NetworkUser? host) => steps ??= Steps(host).GetEnumerator();

    internal void Advance()
    {
        if (steps == null || Time.time < resumeAt) return;
        try
        {
            if (steps.MoveNext())
            {
                resumeAt = Time.time + steps.Current;
                return;
            }
        }
        catch (Exception fault)
        {
            lines.Add($"FAULT: the trial stopped: {Faults.Cause(fault)}");
        }
        steps = null;
        Dispose();
        Write(lines);
        lines.Clear();
    }

    /// <summary>Each step says how many seconds to wait.</summary>
    private IEnumerable<float> Steps(NetworkUser? host)
    {
        var body = Bodies.Living(host) ?? NetworkUser.readOnlyInstancesList.Select(Bodies.Living).FirstOrDefault(living => living);
        if (!body || Surfaces(body.footPosition) is not [var flat, _, ..] surfaces)
        {
            lines.Add("NOT RUN: it needs a living player who stands on open ground.");
            yield break;
        }
        var slopes = surfaces.Skip(1).Where(hit => hit.normal.y <= Gentlest).ToList();
        if (slopes.Count == 0) lines.Add("NOT RUN: the slope, since there is none nearby. The second pair goes to flat ground too.");
        Make(body.footPosition, flat, isResent: false);
        Make(body.footPosition, slopes.Count > 0 ? slopes[^1] : surfaces[^1], isResent: true);
        foreach (var (name, drop, _, _) in probes.Take(2))
        {
            lines.Add($"{name}: {DescribePhysics(drop)}");
            lines.AddRange(FaultIf(!drop.GetComponent<Rigidbody>(), $"{name} has no rigidbody."));
        }
        yield return ShownSeconds;
        probes.RemoveAll(probe => !Moves(probe.Name, probe.Drop, probe.To, probe.IsResent));
        yield return WatchedSeconds;
        foreach (var (name, drop, to, _) in probes) Judge(name, drop, to);
        var pickup = probes.Where(probe => probe.Drop).Select(probe => probe.Drop.GetComponent<GenericPickupController>()).FirstOrDefault(found => found);
        Dispose();
        lines.AddRange(FaultIf(pickup && pickup.enabled, "a destroyed pickup stays enabled until the frame's end."));
        lines.Add("A guest should see two pickups and two cubes appear by the host, jump to two places after a second, rest there for three, and vanish.");
        lines.Add("If only the second pair jumps for them, set General.ResendDrops to true. Please add what they saw to your report.");
    }

    /// <summary>The ground round a place, the flattest first, and of those the nearest.</summary>
    private static List<RaycastHit> Surfaces(Vector3 centre) =>
    [
        .. from x in Enumerable.Range(-4, 9)
           from z in Enumerable.Range(-4, 9)
           let hit = x == 0 && z == 0 ? null : Ground.Cast(new(centre.x + 6 * x, centre.y + 6, centre.z + 6 * z), 15)
           where hit?.normal.y >= Steepest
           orderby Math.Min(hit!.Value.normal.y, 0.999f) descending, x * x + z * z
           select hit!.Value,
    ];

    private void Make(Vector3 host, RaycastHit ground, bool isResent)
    {
        var how = $"on {Math.Acos(Math.Min(ground.normal.y, 1)) * 180 / Math.PI:F0} degrees, by {(isResent ? "a fresh copy" : "the teleport message")}";
        var (start, to) = (new Vector3(host.x + Apart, host.y + Lift, host.z + (isResent ? Apart : -Apart)), ground.point with { y = ground.point.y + Lift });
        // A whole tier's entry holds no item, and the cube gets no options.
        var nothing = new UniquePickup { pickupIndex = PickupCatalog.allPickups.First(def => def.internalName == "ItemTier.Tier1").pickupIndex };
        var upright = new Quaternion { w = 1 };

        var pickup = GenericPickupController.CreatePickup(new() { pickup = nothing, position = start, rotation = upright });
        Keep($"The pickup {how}", pickup.gameObject, to, isResent);
        pickup.waitDuration = float.MaxValue;

        var cube = Object.Instantiate((GameObject)Hidden.CubePrefab.GetValue(null), start with { x = host.x - Apart }, upright);
        var beside = Ground.Under(to with { x = to.x + Apart });
        Keep($"The cube {how}", cube, beside with { y = beside.y + Lift }, isResent);
        cube.GetComponent<PickupIndexNetworker>().NetworkpickupState = nothing;
        NetworkServer.Spawn(cube);
    }

    private void Keep(string name, GameObject drop, Vector3 to, bool isResent)
    {
        probes.Add((name, drop, to, isResent));
        drop.AddComponent<NoMagnet>();
    }

    /// <summary>One that does not is removed at once.</summary>
    private bool Moves(string name, GameObject drop, Vector3 to, bool isResent)
    {
        try
        {
            carrier.Put(drop, to, isResent);
            lines.AddRange(FaultIf(Vector3.Distance(drop.transform.position, to) > Lift, $"{name}: the move left it where it was."));
            return true;
        }
        catch (Exception fault)
        {
            lines.Add($"FAULT: {name}: the move threw: {Faults.Cause(fault)}");
            if (drop) Object.Destroy(drop);
            return false;
        }
    }

    private void Judge(string name, GameObject drop, Vector3 to)
    {
        if (!drop)
        {
            lines.Add($"FAULT: {name}: it vanished.");
            return;
        }
        var at = drop.transform.position;
        var (slide, height) = (Vector3.Distance(at with { y = to.y }, to), at.y - (to.y - Lift));
        lines.Add(FormattableString.Invariant($"{name}: after {WatchedSeconds} s it is {slide:F2} m to the side of its spot, and {height:F2} m above it."));
        lines.AddRange(FaultIf(slide > MostSlide, $"{name}: it slid away."));
        lines.AddRange(FaultIf(height < -MostSink - slide, $"{name}: it fell through the ground."));
    }
}
