using RoR2;

namespace Lootstone;

/// <summary>What the game's catalogs say of each kind of pickup.</summary>
internal sealed class Kinds(Core core, Feature<Decay> decay)
{
    private const string AnyOtherTier = "*";

    /// <summary>The least valuable first. Tiers go by name, since their numbers shift between versions.</summary>
    private static readonly string[] Tiers =
        ["NoTier", "Tier1", "VoidTier1", AnyOtherTier, "Equipment", "FoodTier", "Page", "Hex", "Lunar", "Tier2", "VoidTier2", "Cursed", "Boss", "VoidBoss", "Tier3", "VoidTier3"];

    private readonly Dictionary<PickupDef, LootstoneDrop> known = [];

    /// <summary>"ItemIndex.Syringe" is "Syringe".</summary>
    internal static string Name(PickupDef def) => def.internalName is { } name ? name[(name.LastIndexOf('.') + 1)..] : "Unknown";

    internal static string Tier(PickupDef def)
    {
        var item = ItemCatalog.GetItemDef(def.itemIndex);
        return item ? item.tier.ToString() : def.equipmentIndex != EquipmentIndex.None ? "Equipment" : "NoTier";
    }

    /// <summary>A drop of this kind, without its id and position.</summary>
    internal LootstoneDrop Describe(UniquePickup pickup)
    {
        if (PickupCatalog.GetPickupDef(pickup.pickupIndex) is not { } def) return new() { count = 1, flags = LOOTSTONE_DROP_FIXTURE };
        if (!known.TryGetValue(def, out var drop)) known[def] = drop = Describe(def);
        return decay.Part?.IsTemporary(pickup) == true ? drop with { flags = drop.flags | LOOTSTONE_DROP_TEMPORARY } : drop;
    }

    private LootstoneDrop Describe(PickupDef def)
    {
        var tier = Tier(def);
        return new()
        {
            kind = core.Kind(Name(def)),
            count = 1,
            value = Array.IndexOf(Tiers, Array.IndexOf(Tiers, tier) >= 0 ? tier : AnyOtherTier),
            flags = (def.artifactIndex == ArtifactIndex.None ? 0 : LOOTSTONE_DROP_FIXTURE) | (def.equipmentIndex == EquipmentIndex.None ? 0 : LOOTSTONE_DROP_OPT_IN),
        };
    }
}

internal sealed class Decay
{
    internal bool IsTemporary(UniquePickup pickup) => pickup.isTempItem;
}
