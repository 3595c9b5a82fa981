using RoR2.Artifacts;

namespace Lootstone.Tests;

/// <summary>Makes the things that lie about a stage, the way the game does.</summary>
internal static class Loot
{
    private static readonly Dictionary<string, PickupIndex> Catalog = [];
    private static int lastAsset;

    internal static List<GameObject> All() => Engine.Scene.FindAll(found => found.GetComponent<NetworkIdentity>() != null);

    internal static uint NetId(GameObject loot) => loot.GetComponent<NetworkIdentity>().NetId;

    internal static void LoadPrefabs()
    {
        GenericPickupController.StandardPrefab = Prefab(new GenericPickupController(), new Rigidbody());
        CommandArtifactManager.commandCubePrefab = PickerPrefab();
    }

    internal static GameObject Prefab(params Component[] parts) => new(default, [new NetworkIdentity { assetId = new() { Number = ++lastAsset } }, .. parts]);

    internal static GameObject PickerPrefab(string name = "")
    {
        var prefab = Prefab(new PickupIndexNetworker(), new PickupPickerController(), new NetworkUIPromptController(), new Rigidbody());
        prefab.name = name;
        return prefab;
    }

    internal static UniquePickup Item(string name, ItemTier tier = ItemTier.Tier1) => Entry($"ItemIndex.{name}", tier, def =>
    {
        def.itemIndex = (ItemIndex)ItemCatalog.Entries.Count;
        ItemCatalog.Entries.Add(new() { tier = tier });
    });

    internal static UniquePickup Equipment(string name, bool lunar = false) => Entry($"EquipmentIndex.{name}", lunar, def =>
    {
        def.equipmentIndex = (EquipmentIndex)EquipmentCatalog.Entries.Count;
        EquipmentCatalog.Entries.Add(new() { isLunar = lunar });
    });

    internal static UniquePickup LunarCoin() => Entry("MiscPickupIndex.LunarCoin", "", def => def.coinValue = 1);

    internal static UniquePickup Artifact() => Entry("ArtifactIndex.Command", "", def => def.artifactIndex = 0);

    /// <summary>The catalog's entry for a whole tier.</summary>
    internal static UniquePickup Tier(ItemTier tier) => Entry($"ItemTier.{tier}", "", _ => { });

    /// <summary>Games share a process in the tests, so each starts its catalogs afresh.</summary>
    internal static void ClearCatalogs()
    {
        Catalog.Clear();
        PickupCatalog.Entries.Clear();
        ItemCatalog.Entries.Clear();
        EquipmentCatalog.Entries.Clear();
        Language.Strings.Clear();
        Language.currentLanguageName = "en";
    }

    internal static string NameToken(string name) => $"ITEM_{name.ToUpperInvariant()}_NAME";

    internal static string Name(UniquePickup pickup) => PickupCatalog.GetPickupDef(pickup.pickupIndex)!.internalName.Split('.', 2)[1];

    internal static GameObject Pickup(UniquePickup pickup, Vector3 at, GameObject? look = null) =>
        GenericPickupController.CreatePickup(new() { pickup = pickup, position = at, prefabOverride = look }).gameObject;

    /// <summary>A Command cube, or with another prefab a machine or a Void Potential.</summary>
    internal static GameObject Picker(UniquePickup pickup, Vector3 at, GameObject? prefab = null, bool spawned = true)
    {
        var made = Object.Instantiate(prefab ?? CommandArtifactManager.commandCubePrefab!, at, default);
        made.GetComponent<PickupIndexNetworker>().NetworkpickupState = pickup;
        var picker = made.GetComponent<PickupPickerController>();
        (picker.pickupThatGeneratedOptions, picker.chestGeneratedFrom) = (pickup, new ChestBehavior());
        picker.SetOptionsServer([.. new[] { "Hoof", "Bear", "Crowbar" }.Select((name, i) =>
            new PickupPickerController.Option { pickup = Item(name) with { Rest = pickup.Rest }, available = i != 1 })]);
        if (spawned) NetworkServer.Spawn(made);
        return made;
    }

    internal static GameObject Networked(Vector3 at, params Component[] parts)
    {
        var made = Object.Instantiate(Prefab(parts), at, default);
        NetworkServer.Spawn(made);
        return made;
    }

    internal static GameObject Droplet(UniquePickup pickup, Vector3 at, int flightMs, Vector3? from = null, ChestBehavior? chest = null) =>
        Networked(from ?? at, new PickupDropletController { LandsAt = Engine.Milliseconds + flightMs, Info = new() { pickup = pickup, position = at, chest = chest } });

    /// <summary>A part of the stage that is no loot.</summary>
    internal static GameObject Fixture(Vector3 at, params Component[] parts) => Engine.Activate(new GameObject(at, parts));

    /// <summary>All that the game knows of a thing, but for its position.</summary>
    internal static string Identity(GameObject loot)
    {
        var (pickup, picker) = (loot.GetComponent<GenericPickupController>(), loot.GetComponent<PickupPickerController>());
        return string.Join(" | ", loot.GetInstanceID(), NetId(loot), loot.GetComponent<NetworkIdentity>().State, loot.transform.rotation.y,
            string.Join(" ", loot.Components.Select(part => $"{part}#{part.GetInstanceID()}")),
            pickup?.waitDuration, (pickup?.chestGeneratedFrom ?? picker?.chestGeneratedFrom)?.GetInstanceID(), picker?.pickupThatGeneratedOptions);
    }

    private static UniquePickup Entry(string name, object variant, Action<PickupDef> fill)
    {
        if (Catalog.TryAdd($"{name} {variant}", new PickupIndex { Number = PickupCatalog.Entries.Count }))
        {
            PickupCatalog.Entries.Add(new PickupDef { pickupIndex = Catalog[$"{name} {variant}"], internalName = name, nameToken = NameToken(name.Split('.', 2)[1]) });
            fill(PickupCatalog.Entries[^1]);
        }
        return new UniquePickup { pickupIndex = Catalog[$"{name} {variant}"] };
    }
}
