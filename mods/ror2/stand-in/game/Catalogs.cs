using UnityEngine;

namespace RoR2;

public enum ItemIndex { None = -1 }

public enum EquipmentIndex { None = -1 }

public enum ArtifactIndex { None = -1 }

/// <summary>The values shift between versions of the game, so these are in no version's order.</summary>
public enum ItemTier { Boss, NoTier, Tier3, Lunar, Tier1, VoidTier1, Tier2, Hex, Page, Cursed, VoidBoss, FoodTier, VoidTier3, VoidTier2 }

public struct PickupIndex
{
    internal int Number;
}

public struct UniquePickup
{
    public PickupIndex pickupIndex;

    /// <summary>Stands for decay, upgrades, rental and whatever an update adds: fields that the plugin can't name.</summary>
    internal string? Rest;

    public bool isTempItem { get; internal set; }

    public override readonly string ToString() => $"{pickupIndex.Number}:{Rest}";
}

public class PickupDef
{
    public string internalName = "";
    public string? nameToken;
    public ItemIndex itemIndex = ItemIndex.None;
    public EquipmentIndex equipmentIndex = EquipmentIndex.None;
    public ArtifactIndex artifactIndex = ArtifactIndex.None;
    public uint coinValue;

    public PickupIndex pickupIndex { get; internal set; }
}

public class ItemDef : ScriptableObject
{
    public ItemTier tier { get; set; }
}

public class ItemTierDef : ScriptableObject
{
    public PickupRules pickupRules;

    public enum PickupRules { Default, ConfirmFirst, ConfirmAll }
}

public class EquipmentDef : ScriptableObject
{
    public bool isLunar;
}

public static class PickupCatalog
{
    internal static readonly List<PickupDef> Entries = [];

    public static IEnumerable<PickupDef> allPickups => Entries;

    public static PickupDef? GetPickupDef(PickupIndex pickupIndex) => Entries.ElementAtOrDefault(pickupIndex.Number);
}

public static class ItemCatalog
{
    internal static readonly List<ItemDef> Entries = [];

    public static ItemDef? GetItemDef(ItemIndex itemIndex) => Entries.ElementAtOrDefault((int)itemIndex);
}

public static class EquipmentCatalog
{
    internal static readonly List<EquipmentDef> Entries = [];

    public static EquipmentDef? GetEquipmentDef(EquipmentIndex equipmentIndex) => Entries.ElementAtOrDefault((int)equipmentIndex);
}

public static class ItemTierCatalog
{
    public static ItemTierDef? GetItemTierDef(ItemTier itemTier) => itemTier switch
    {
        ItemTier.NoTier => null,
        ItemTier.Lunar => new() { pickupRules = ItemTierDef.PickupRules.ConfirmAll },
        ItemTier.VoidTier1 => new() { pickupRules = ItemTierDef.PickupRules.ConfirmFirst },
        _ => new(),
    };
}
