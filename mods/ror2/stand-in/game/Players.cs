using System.Collections.ObjectModel;
using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

public struct NetworkUserId
{
    public ulong value;
    public string? strValue;
    public byte subId;
}

public class LocalUser
{
    public bool isUIFocused { get; internal set; }
}

public class NetworkUser : NetworkBehaviour
{
    private static readonly List<NetworkUser> Instances = [];

    public static readonly ReadOnlyCollection<NetworkUser> readOnlyInstancesList = new(Instances);

    public string userName = "";
    public LocalUser? localUser;

    public NetworkUserId id { get; set; }
    public CharacterMaster? master { get; internal set; }

    private void OnEnable() => Instances.Add(this);

    private void OnDisable() => Instances.Remove(this);
}

public class CharacterMaster : NetworkBehaviour
{
    internal Func<CharacterBody?> Body = () => null;

    public CharacterBody? GetBody() => Body();
}

public class CharacterBody : NetworkBehaviour
{
    public Vector3 footPosition => transform.position;
    public Vector3 corePosition => footPosition with { y = footPosition.y + 1 };
    public bool isRemoteOp { get; internal set; }
    public HealthComponent healthComponent { get; } = new();
    public Inventory inventory { get; } = new();
}

public class HealthComponent : NetworkBehaviour
{
    public bool alive { get; internal set; } = true;
}

public class Inventory : NetworkBehaviour
{
    internal readonly List<UniquePickup> Held = [];

    public readonly List<ItemIndex> itemAcquisitionOrder = [];

    public EquipmentIndex currentEquipmentIndex => Defs.LastOrDefault(def => def.equipmentIndex != EquipmentIndex.None)?.equipmentIndex ?? EquipmentIndex.None;

    private IEnumerable<PickupDef> Defs => Held.Select(held => PickupCatalog.GetPickupDef(held.pickupIndex)!);

    internal void Give(UniquePickup pickup)
    {
        Held.Add(pickup);
        var item = PickupCatalog.GetPickupDef(pickup.pickupIndex)!.itemIndex;
        if (item != ItemIndex.None && !itemAcquisitionOrder.Contains(item)) itemAcquisitionOrder.Add(item);
    }

    public int GetItemCountEffective(ItemIndex itemIndex) => Defs.Count(def => itemIndex != ItemIndex.None && def.itemIndex == itemIndex);

    public bool EquipmentSetFull() => Defs.Any(def => def.equipmentIndex != EquipmentIndex.None);
}
