using RoR2;

namespace Lootstone;

/// <summary>Tells the core the names and tiers by which players know the game's pickups.</summary>
internal sealed class ItemNames(Core core)
{
    /// <summary>The game keeps it loaded beside the host's own language.</summary>
    private const string English = "en";

    /// <summary>The logbook's word for a tier, and the colour that players call it by.</summary>
    private static readonly Dictionary<string, string[]> TierWords = new()
    {
        ["Tier1"] = ["common", "white"],
        ["Tier2"] = ["uncommon", "green"],
        ["Tier3"] = ["legendary", "red"],
        ["Boss"] = ["yellow"],
        ["Lunar"] = ["blue"],
        ["VoidTier1"] = ["void"],
        ["VoidTier2"] = ["void"],
        ["VoidTier3"] = ["void"],
        ["VoidBoss"] = ["void"],
        ["FoodTier"] = ["food", "meal"],
        ["Cursed"] = ["hallowed"],
    };

    private (int Count, string Language) described;

    /// <summary>Does nothing unless the catalog or the language has changed. The game loads both after the plugin.</summary>
    internal void Refresh()
    {
        var (all, language) = (PickupCatalog.allPickups ?? [], Language.currentLanguageName ?? English);
        if (described == (all.Count(), language)) return;
        described = (all.Count(), language);
        // The core covers every temporary drop with this word.
        if (all.Any()) core.DescribeItem("temporary", LOOTSTONE_ITEM_GROUP, "");
        // A whole tier has an entry too, for menus. As a kind, it would hide the tier of that name.
        foreach (var def in all.Where(def => def?.internalName?.StartsWith("ItemTier.", StringComparison.Ordinal) == false)) Describe(def, language);
    }

    private void Describe(PickupDef def, string language)
    {
        var (kind, tier) = (Kinds.Name(def), Kinds.Tier(def));
        foreach (var group in TierWords.GetValueOrDefault(tier, []).Append(tier)) core.DescribeItem(kind, LOOTSTONE_ITEM_GROUP, group);
        if (string.IsNullOrEmpty(def.nameToken)) return;
        foreach (var code in new[] { English, language }.Distinct())
        {
            // The game answers a token that it does not know with the token.
            if (Language.GetString(def.nameToken, code) is { } name && name != def.nameToken) core.DescribeItem(kind, LOOTSTONE_ITEM_NAME, name, code);
        }
    }
}
