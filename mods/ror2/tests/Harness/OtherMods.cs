namespace Lootstone.Tests;

/// <summary>Small models of other mods, written from how they behave. Each hooks the game's grant, and returns its own extra drops.</summary>
internal static class OtherMods
{
    internal static GameObject[] Install(string name, Survivor[] party, GameObject[] drops) => name switch
    {
        "no mod" => [],
        "ItemShare" or "EveryoneGetsOne" => ShareByInstanceId(party),
        "InstancedLoot" => GiveEachDropAnOwner(party, drops),
        "JustDropItems" or "Yeet" => MarkThrownItems(party),
        "InstanceBasedLoot" => [Loot.Picker(Loot.Item("Private"), new(70, 0, 30), spawned: false)],
        "ShareSuite" => ShareAndDestroy(party),
        _ => throw new ArgumentException(name),
    };

    /// <summary>Everyone may take a drop once, and it goes when all have. Both mods keep the claims by the controller's instance id.</summary>
    private static GameObject[] ShareByInstanceId(Survivor[] party)
    {
        var claims = new HashSet<(int Drop, CharacterBody Body)>();
        GenericPickupController.Grant = (pickup, body) =>
        {
            if (claims.Add((pickup.GetInstanceID(), body))) body.inventory.Give(pickup.pickup);
            return party.All(player => claims.Contains((pickup.GetInstanceID(), player.Body)));
        };
        return [];
    }

    /// <summary>A component says who may take a drop. Without it, anyone may.</summary>
    private static GameObject[] GiveEachDropAnOwner(Survivor[] party, GameObject[] drops)
    {
        for (var i = 0; i < drops.Length; i++) drops[i].Add(new Owned { Body = party[i % party.Length].Body });
        GenericPickupController.Grant = (pickup, body) =>
        {
            if (pickup.GetComponent<Owned>() is { } owned && owned.Body != body) return false;
            body.inventory.Give(pickup.pickup);
            return true;
        };
        return [];
    }

    /// <summary>A component says that an item was thrown, so that it is not shared out a second time as new loot is.</summary>
    private static GameObject[] MarkThrownItems(Survivor[] party)
    {
        GenericPickupController.Grant = (pickup, body) =>
        {
            Share(pickup, pickup.GetComponent<Thrown>() ? [body] : [.. party.Select(player => player.Body)], body);
            return true;
        };
        return [Throw(Loot.Item("Thrown"), thrower: new(70, 0, 30))];
    }

    /// <summary>Its grant destroys the pickup itself, and never marks it consumed.</summary>
    private static GameObject[] ShareAndDestroy(Survivor[] party)
    {
        GenericPickupController.Grant = (pickup, body) =>
        {
            Share(pickup, [.. party.Select(player => player.Body)], body);
            Object.Destroy(pickup.gameObject);
            return false;
        };
        return [];
    }

    /// <summary>A thrown item lands a few metres away.</summary>
    internal static GameObject Throw(UniquePickup item, Vector3 thrower)
    {
        var drop = Loot.Pickup(item, thrower with { x = thrower.x + 4 });
        drop.Add(new Thrown());
        return drop;
    }

    /// <summary>Items go to all the takers, and equipment only to whoever touched it.</summary>
    private static void Share(GenericPickupController pickup, CharacterBody[] takers, CharacterBody toucher)
    {
        var isItem = PickupCatalog.GetPickupDef(pickup.pickup.pickupIndex)!.itemIndex != ItemIndex.None;
        foreach (var body in isItem ? takers : [toucher]) body.inventory.Give(pickup.pickup);
    }

    private sealed class Owned : MonoBehaviour
    {
        internal CharacterBody? Body;

        public override string ToString() => $"Owned by {Body?.GetInstanceID()}";
    }

    private sealed class Thrown : MonoBehaviour;
}
