using BepInEx.Bootstrap;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Answers what a sweep asks.</summary>
internal sealed class Gather
{
    internal const string OrbGatherGuid = "com.majai.orbgather";

    private readonly Core core;
    private readonly Players players;
    private readonly Pickups pickups;
    private readonly Ground ground = new();
    private readonly Batch<LootstoneArea> areas = new();
    private readonly Batch<LootstoneDrop> drops = new();
    private readonly Batch<LootstonePlayer> present = new();
    /// <summary>The reading that is under way. Each step says how much it has read, and the last gives the answer.</summary>
    private IEnumerator<(uint Work, int Count)>? reading;

    internal Gather(Core core, Players players, Pickups pickups, Move move)
    {
        if (Chainloader.PluginInfos.ContainsKey(OrbGatherGuid))
        {
            throw new NotSupportedException("OrbGather is still installed. Remove it, and Lootstone will sweep instead.");
        }
        (this.core, this.players, this.pickups, Move) = (core, players, pickups, move);
    }

    internal Move Move { get; }

    internal bool Sweep(Vector3 centre) => NetworkServer.active && core.Sweep(centre.ToPoint());

    /// <summary>The stage has ended, and its sweep with it.</summary>
    internal void Forget() => reading = null;

    /// <summary>Uses the frames in which a sweep waits. With none waiting, the next one reads the graph afresh.</summary>
    internal void ReadAhead()
    {
        if (!core.Busy) ground.Forget();
        else if (reading == null) ground.Copy(Ground.FrameShare);
    }

    internal void ListPlayers()
    {
        present.Clear();
        var users = NetworkUser.readOnlyInstancesList;
        for (var i = 0; i < users.Count; i++) present.Add(players.Describe(users[i]));
        core.GivePlayers(present);
    }

    /// <summary>A throw costs only this sweep.</summary>
    internal void Answer(int kind, LootstoneTask task)
    {
        try
        {
            if (kind == LOOTSTONE_TASK_FIND_DROPS) reading = ReadDrops(task.area);
            if (kind == LOOTSTONE_TASK_READ_GROUND) reading = ReadGround();
            ReadOn();
        }
        catch (Exception fault)
        {
            Faults.WarnOnce("A sweep could not read the stage", fault);
            reading = null;
            core.FailTask(Faults.Cause(fault));
        }
    }

    private void ReadOn()
    {
        while (reading != null && reading.MoveNext())
        {
            if (!core.CountWork(reading.Current.Work, reading.Current.Count)) return;
        }
        reading = null;
    }

    private IEnumerator<(uint, int)> ReadDrops(LootstoneArea area)
    {
        areas.Clear();
        areas.Add(area);
        drops.Clear();
        // In the frame in which the pickups are listed, so that a reward which lands meanwhile is one or the other.
        foreach (var droplet in InstanceTracker.GetInstancesList<PickupDropletController>())
        {
            if (droplet && areas.Contains(droplet.transform.position)) drops.Add(droplet.Place(new() { count = 1, flags = LOOTSTONE_DROP_LANDING }));
        }
        foreach (var controller in pickups.List())
        {
            pickups.Read(controller, areas, drops);
            yield return (LOOTSTONE_WORK_DROPS, 1);
        }
        core.GiveDrops(drops);
    }

    private IEnumerator<(uint, int)> ReadGround()
    {
        while (ground.Copy(Ground.Piece) is > 0 and var copied) yield return (LOOTSTONE_WORK_GRAPH, copied);
        // The core takes the graph in at one go. Counting it first gives a large one a frame of its own.
        yield return (LOOTSTONE_WORK_GRAPH, ground.Size);
        ground.GiveTo(core);
    }
}
