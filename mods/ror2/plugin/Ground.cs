using System.Reflection;
using RoR2;
using RoR2.Navigation;
using UnityEngine;

namespace Lootstone;

/// <summary>The stage's ground: its navigation graph, and its true surface.</summary>
internal sealed class Ground
{
    /// <summary>How many nodes and links to copy in one frame of a sweep's delay.</summary>
    internal const int FrameShare = 2048;
    /// <summary>How many to copy between two counts of the work, once the sweep has started.</summary>
    internal const int Piece = 512;

    // Metres. The surface bulges and sags between two nodes, but a ray from higher up would hit roofs.
    private const float Above = 1.5f, Below = 2.5f, Highest = 30;

    private readonly FieldInfo nodesField = Hidden.Nodes, linksField = Hidden.Links, gatesField = Hidden.OpenGates;
    private readonly Batch<LootstoneNode> nodes = new();
    private readonly Batch<LootstoneLink> links = new();
    private readonly Batch<uint> openGates = new();
    private (NodeGraph.Node[], NodeGraph.Link[]) source;

    /// <summary>How many nodes and links have been copied.</summary>
    internal int Size => (int)(nodes.Count + links.Count);

    private static NodeGraph? Graph => SceneInfo.instance ? SceneInfo.instance.groundNodes : null;

    /// <summary>Where a drop goes: as far above the true surface as <paramref name="to"/> is above the graph's. Null if there is none.</summary>
    internal static Vector3? Confirm(LootstonePoint ground, LootstonePoint to)
    {
        var start = new Vector3((float)ground.x, (float)ground.y + Above, (float)ground.z);
        return Cast(start, Above + Below) is { } hit ? new Vector3((float)to.x, hit.point.y + (float)(to.y - ground.y), (float)to.z) : null;
    }

    /// <summary>The surface under a place that may be in the air. If there is none, the place itself.</summary>
    internal static Vector3 Under(Vector3 place) => Cast(place with { y = place.y + Above }, Highest)?.point ?? place;

    internal static RaycastHit? Cast(Vector3 start, float depth) =>
        Physics.Raycast(start, new Vector3(0, -1, 0), out var hit, depth, LayerIndex.world.mask.value, QueryTriggerInteraction.Ignore) ? hit : null;

    internal void Forget() => source = default;

    /// <summary>Copies the next nodes and links, and starts again if the game has replaced them. Returns how many it copied.</summary>
    internal int Copy(int most)
    {
        var graph = Graph;
        if (!graph || nodesField.GetValue(graph) is not NodeGraph.Node[] gameNodes || linksField.GetValue(graph) is not NodeGraph.Link[] gameLinks)
        {
            Forget();
            return 0;
        }
        if (source != (gameNodes, gameLinks))
        {
            source = (gameNodes, gameLinks);
            nodes.Clear(room: gameNodes.Length);
            links.Clear(room: gameLinks.Length);
        }
        var before = Size;
        for (; most > 0 && nodes.Count < gameNodes.Length; most--)
        {
            ref var node = ref gameNodes[nodes.Count];
            nodes.Add(new() { pos = node.position.ToPoint(), forbidden_hulls = (int)node.forbiddenHulls, gate = node.gateIndex });
        }
        for (; most > 0 && links.Count < gameLinks.Length; most--)
        {
            ref var link = ref gameLinks[links.Count];
            links.Add(new()
            {
                from = (uint)link.nodeIndexA.nodeIndex,
                to = (uint)link.nodeIndexB.nodeIndex,
                hull_mask = link.hullMask,
                jump_hull_mask = link.jumpHullMask,
                min_jump_height = link.minJumpHeight,
                gate = link.gateIndex,
            });
        }
        return Size - before;
    }

    /// <summary>Gates open and close during a stage, so they are read only now.</summary>
    internal void GiveTo(Core core)
    {
        Copy(int.MaxValue);
        if (source == default) return;
        var gates = (bool[])gatesField.GetValue(Graph);
        openGates.Clear();
        for (var gate = 0u; gate < gates.Length; gate++)
        {
            if (gates[gate]) openGates.Add(gate);
        }
        core.GiveGraph(nodes, links, openGates);
    }
}
