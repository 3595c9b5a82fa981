using System.Reflection;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Pulls a pickup by telling it that the player touches it, so the game's rules, hooks and notice all apply.</summary>
internal sealed class Magnet(Core core, Players players, Pickups pickups, Sight? sight, Held? held) : Act("A pickup could not be pulled, so it stays")
{
    private readonly MethodInfo touch = Hidden.Touch;
    private readonly Batch<LootstonePlayer> magnets = new();
    private readonly Batch<LootstoneArea> areas = new();
    private Pickups.MoreFlags? touchFlags;

    internal void Pass()
    {
        if (!NetworkServer.active) return;
        magnets.Clear();
        var users = NetworkUser.readOnlyInstancesList;
        for (var i = 0; i < users.Count; i++)
        {
            if (players.HasMagnetOn(users[i])) magnets.Add(players.Describe(users[i]));
        }
        if (magnets.Count == 0) return;

        if (!core.LookUps(magnets, areas)) return;
        core.Offer(pickups.Find(areas, touchFlags ??= TouchFlags));
        while (core.NextAttempt() is { } attempt) Try(new() { drop = attempt.drop, player = attempt.player, checks = attempt.checks });
    }

    protected override (Component, LootstoneDrop)? Read(ulong id) =>
        pickups.Get(id, touchFlags ??= TouchFlags) is (GenericPickupController pickup, var now) ? (pickup, now) : null;

    protected override uint Confirm(LootstoneDrop? now) => core.ConfirmAttempt(now);

    protected override uint? Refusal(LootstoneTask task, Component drop)
    {
        if (Parties(task, drop) is not var (body, _, def)) return LOOTSTONE_OUTCOME_REFUSED;
        if ((task.checks & LOOTSTONE_CHECK_HELD) != 0 && held?.Has(body, def) != true) return LOOTSTONE_OUTCOME_NOT_HELD;
        if ((task.checks & LOOTSTONE_CHECK_SIGHT) != 0 && sight?.IsClear(body, drop.transform.position) != true) return LOOTSTONE_OUTCOME_BEHIND_WALL;
        // The touch would refuse these too, before any other mod's grant is asked.
        if (def.equipmentIndex != EquipmentIndex.None && body.inventory.EquipmentSetFull()) return LOOTSTONE_OUTCOME_NO_ROOM;
        if (Rules(def) == ItemTierDef.PickupRules.ConfirmFirst && held?.Has(body, def) == false) return LOOTSTONE_OUTCOME_REFUSED;
        return Api.Forbids(drop.gameObject, body) ? LOOTSTONE_OUTCOME_VETOED : null;
    }

    protected override uint Perform(LootstoneTask task, Component drop)
    {
        if (Parties(task, drop) is not var (_, collider, _)) return LOOTSTONE_OUTCOME_REFUSED;
        pickups.Handled.Add(task.drop);
        touch.Invoke(drop, [collider]);
        return pickups.IsConsumed((GenericPickupController)drop) ? LOOTSTONE_OUTCOME_DONE : LOOTSTONE_OUTCOME_REFUSED;
    }

    protected override void Report(uint outcome) => core.ReportAttempt(outcome);

    /// <summary>Who touches, and what. Null if the player can't pick anything up just now.</summary>
    private (CharacterBody, Collider, PickupDef)? Parties(LootstoneTask task, Component drop)
    {
        var body = Bodies.Living(players.User(task.player));
        var collider = body ? body.GetComponent<Collider>() : null;
        var def = PickupCatalog.GetPickupDef(((GenericPickupController)drop).pickup.pickupIndex);
        return body && collider && body.inventory && def != null ? (body, collider, def) : null;
    }

    private static ItemTierDef.PickupRules Rules(PickupDef def)
    {
        var item = ItemCatalog.GetItemDef(def.itemIndex);
        var tier = item ? ItemTierCatalog.GetItemTierDef(item.tier) : null;
        return tier ? tier.pickupRules : ItemTierDef.PickupRules.Default;
    }

    private uint TouchFlags(GenericPickupController pickup)
    {
        if (PickupCatalog.GetPickupDef(pickup.pickup.pickupIndex) is not { } def) return 0;
        var equipment = EquipmentCatalog.GetEquipmentDef(def.equipmentIndex);
        var needsKey = def.coinValue > 0 || Rules(def) == ItemTierDef.PickupRules.ConfirmAll || (equipment && equipment.isLunar);
        return (needsKey ? LOOTSTONE_DROP_INTERACTABLE : 0)
            // A pickup skips its own wait until its Start, so none is touched in the frame in which it is first seen.
            | (pickups.SecondsKnown(pickup) <= pickup.waitDuration ? LOOTSTONE_DROP_PICKUP_DELAY : 0);
    }
}
