using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Moves a drop as it is, so whatever other mods know of it stays true.</summary>
internal sealed class Move(Core core, Players players, Pickups pickups, Sight? sight, Carrier carrier, Func<bool> resendsAll)
    : Act("A drop could not be moved, so it stays")
{
    protected override (Component, LootstoneDrop)? Read(ulong id) => NetworkServer.active ? pickups.Get(id) : null;

    protected override uint Confirm(LootstoneDrop? now) => core.ConfirmMove(now);

    protected override uint? Refusal(LootstoneTask task, Component drop)
    {
        if ((task.checks & LOOTSTONE_CHECK_SIGHT) != 0 && !Sees(task.player, drop)) return LOOTSTONE_OUTCOME_BEHIND_WALL;
        return Api.Forbids(drop.gameObject, null) ? LOOTSTONE_OUTCOME_VETOED : null;
    }

    protected override uint Perform(LootstoneTask task, Component drop)
    {
        if (Ground.Confirm(task.ground, task.to) is not { } spot) return LOOTSTONE_OUTCOME_BAD_SPOT;
        if (task.player == LOOTSTONE_NOBODY && Simulacrum.IsInFog(spot)) return LOOTSTONE_OUTCOME_BAD_SPOT;
        pickups.Handled.Add(task.drop);
        carrier.Put(drop.gameObject, spot, resendsAll());
        return LOOTSTONE_OUTCOME_DONE;
    }

    protected override void Report(uint outcome) => core.ReportMove(outcome);

    private bool Sees(uint player, Component drop) =>
        Bodies.Living(players.User(player)) is { } body && sight?.IsClear(body, drop.transform.position) == true;
}
