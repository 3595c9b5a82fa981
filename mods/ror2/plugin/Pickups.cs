using System.Reflection;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Finds and reads this stage's pickups and cubes, and remembers what the game does not.</summary>
internal sealed class Pickups(Kinds kinds, Feature<Cubes> cubes, Owners owners, Feature<Chests> chests)
{
    private readonly FieldInfo consumed = Hidden.Consumed;
    private readonly Dictionary<ulong, (Component Controller, float Since, uint Earner)> seen = [];
    private readonly Batch<LootstoneDrop> found = new();

    /// <summary>Flags that only one feature cares about.</summary>
    internal delegate uint MoreFlags(GenericPickupController pickup);

    /// <summary>
    /// What was touched or moved in this frame. A mod's grant may destroy a pickup without marking it consumed. It then
    /// lasts until the frame's end, and a second touch would grant it again.
    /// </summary>
    internal HashSet<ulong> Handled { get; } = [];

    private static List<GenericPickupController> Live => InstanceTracker.GetInstancesList<GenericPickupController>();

    internal void Forget()
    {
        seen.Clear();
        owners.Forget();
        cubes.Part?.Forget();
    }

    /// <summary>Only a drop that is seen in its first frame has a known owner, and a well-timed pickup delay.</summary>
    internal void NoteArrivals()
    {
        NoteNewest(Live);
        if (cubes.Part != null) NoteNewest(cubes.Part.Pickers);
        owners.EndFrame();
    }

    internal float SecondsKnown(Component controller) => Time.time - seen[controller.DropId()].Since;

    /// <summary>A copy of the game's lists, which change from frame to frame.</summary>
    internal List<Component> List()
    {
        var all = new List<Component>(Live);
        if (cubes.Part != null) all.AddRange(cubes.Part.Pickers);
        return all;
    }

    /// <summary>The batch is good until the next call.</summary>
    internal Batch<LootstoneDrop> Find(Batch<LootstoneArea> areas, MoreFlags more)
    {
        found.Clear();
        Add(Live, areas, more);
        if (cubes.Part != null) Add(cubes.Part.Pickers, areas, more);
        return found;
    }

    /// <summary>A drop that was found, as it is now. Null if it has gone since, or may have. Destroying one disables it at once.</summary>
    internal (Component Controller, LootstoneDrop Now)? Get(ulong id, MoreFlags? more = null)
    {
        var controller = seen.TryGetValue(id, out var known) ? known.Controller : null;
        return controller && controller is Behaviour { enabled: true } && !Handled.Contains(id) && Describe(controller, more) is { } now ? (controller, now) : null;
    }

    internal bool IsConsumed(GenericPickupController pickup) => (bool)consumed.GetValue(pickup);

    /// <summary>Whether it was touched in this frame, and not used up.</summary>
    internal bool IsLeftLying(ulong id) => Handled.Contains(id) && seen[id].Controller is GenericPickupController pickup && !IsConsumed(pickup);

    /// <summary>Adds a pickup or picker to <paramref name="drops"/>, if it is a drop and lies in one of the boxes.</summary>
    internal void Read(Component controller, Batch<LootstoneArea> areas, Batch<LootstoneDrop> drops, MoreFlags? more = null)
    {
        if (!controller || !areas.Contains(controller.transform.position)) return;
        Note(controller);
        try
        {
            if (Describe(controller, more) is { } drop) drops.Add(drop);
        }
        catch (Exception)
        {
            // It is read again before it is touched or moved. That fails too, and is reported as this drop's own fault.
            drops.Add(controller.Place(new() { count = 1 }));
        }
    }

    private void Add(IReadOnlyList<Component> live, Batch<LootstoneArea> areas, MoreFlags more)
    {
        for (var i = 0; i < live.Count; i++) Read(live[i], areas, found, more);
    }

    private LootstoneDrop? Describe(Component controller, MoreFlags? more)
    {
        var pickup = controller as GenericPickupController;
        if ((!pickup ? cubes.Part?.Describe(controller) : IsConsumed(pickup) ? null : kinds.Describe(pickup.pickup)) is not { } drop) return null;
        drop.flags |= (pickup && more != null ? more(pickup) : 0)
            | (IsLoose(controller) ? 0 : LOOTSTONE_DROP_FIXTURE)
            | (controller.GetComponent<NoMagnet>() ? LOOTSTONE_DROP_NO_MAGNET : 0);
        (drop.earner, drop.earned_ms_ago) = (seen[controller.DropId()].Earner, (uint)(SecondsKnown(controller) * 1000));
        return controller.Place(drop);
    }

    /// <summary>Not part of the scene or of another object, like the pod's Fuel Array, nor a mod's private copy that was never spawned.</summary>
    private static bool IsLoose(Component controller)
    {
        var identity = controller.GetComponent<NetworkIdentity>();
        return identity && identity.isServer && identity.sceneId.Value == 0 && !controller.transform.parent;
    }

    /// <summary>New objects join the end of the game's list.</summary>
    private void NoteNewest(IReadOnlyList<Component> live)
    {
        for (var i = live.Count - 1; i >= 0 && live[i] && !seen.ContainsKey(live[i].DropId()); i--) Note(live[i]);
    }

    private void Note(Component controller)
    {
        if (!seen.ContainsKey(controller.DropId())) seen[controller.DropId()] = (controller, Time.time, Earner(controller));
    }

    private uint Earner(Component drop)
    {
        // A cube's item may name the cube's chest, and yet belongs to whoever chose it.
        var earner = owners.Of(drop);
        if (earner == LOOTSTONE_NOBODY) chests.Run(opened => earner = opened.Opener(drop));
        return earner;
    }
}
