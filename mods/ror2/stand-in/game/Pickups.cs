using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

public static class InstanceTracker
{
    /// <summary>The live list: it changes as objects come and go.</summary>
    public static List<T> GetInstancesList<T>() where T : MonoBehaviour => Of<T>.List;

    private static class Of<T>
    {
        internal static readonly List<T> List = [];
    }
}

public class ChestBehavior : NetworkBehaviour;

public sealed class GenericPickupController : NetworkBehaviour
{
    /// <summary>Another mod's hook, which replaces the grant. True marks the pickup consumed and destroys it.</summary>
    internal static Func<GenericPickupController, CharacterBody, bool>? Grant;
    internal static GameObject StandardPrefab = null!;
    internal static int Touches;

    public ChestBehavior? chestGeneratedFrom;
    public bool Recycled, Duplicated;
    public float waitDuration = 0.5f;

    private UniquePickup state;
    private float waitStartTime;
    private bool consumed;

    public UniquePickup pickup
    {
        get => state;
        set
        {
            state = value;
            MarkDirty();
        }
    }

    internal override string Synced => $"{state} recycled={Recycled} duplicated={Duplicated}";

    public static GenericPickupController CreatePickup(in CreatePickupInfo createPickupInfo)
    {
        var created = Instantiate(createPickupInfo.prefabOverride ?? StandardPrefab, createPickupInfo.position, createPickupInfo.rotation);
        var controller = created.GetComponent<GenericPickupController>();
        if (controller)
        {
            controller.pickup = createPickupInfo.pickup;
            controller.chestGeneratedFrom = createPickupInfo.chest;
        }
        if (createPickupInfo.duplicated) controller!.Duplicated = true;
        if (createPickupInfo.recycled) controller!.Recycled = true;
        NetworkServer.Spawn(created);
        return controller!;
    }

    private void OnEnable() => InstanceTracker.GetInstancesList<GenericPickupController>().Add(this);

    private void OnDisable() => InstanceTracker.GetInstancesList<GenericPickupController>().Remove(this);

    private void Start() => (waitStartTime, consumed) = (Time.time, false);

    /// <summary>Checks neither distance nor death, and lets a pickup go at once before its <c>Start</c>.</summary>
    private void OnTriggerStay(Collider other)
    {
        Touches++;
        var body = other.GetComponent<CharacterBody>();
        var def = PickupCatalog.GetPickupDef(state.pickupIndex);
        if (!NetworkServer.active || consumed || Time.time - waitStartTime < waitDuration || !body || def is not { coinValue: 0 }) return;
        var rules = ItemCatalog.GetItemDef(def.itemIndex) is { } item ? ItemTierCatalog.GetItemTierDef(item.tier)?.pickupRules : null;
        if (rules == ItemTierDef.PickupRules.ConfirmAll) return;
        if (rules == ItemTierDef.PickupRules.ConfirmFirst && body.inventory.GetItemCountEffective(def.itemIndex) == 0) return;
        if (EquipmentCatalog.GetEquipmentDef(def.equipmentIndex) is { } equipment && (equipment.isLunar || body.inventory.EquipmentSetFull())) return;

        if (Grant == null) body.inventory.Give(state);
        consumed = Grant?.Invoke(this, body) ?? true;
        if (consumed) Destroy(gameObject);
    }

    public struct CreatePickupInfo
    {
        public Vector3 position;
        public Quaternion rotation;
        public GameObject? prefabOverride;
        public ChestBehavior? chest;
        public bool duplicated, recycled;

        public UniquePickup pickup { get; set; }
    }
}

public class PickupDropletController : NetworkBehaviour
{
    /// <summary>Before 1.5, droplets were in no list.</summary>
    internal static bool AreTracked = true;

    internal long LandsAt;
    internal GenericPickupController.CreatePickupInfo Info;

    private void OnEnable()
    {
        if (AreTracked) InstanceTracker.GetInstancesList<PickupDropletController>().Add(this);
    }

    private void OnDisable() => InstanceTracker.GetInstancesList<PickupDropletController>().Remove(this);

    private void FixedUpdate()
    {
        if (Engine.Milliseconds < LandsAt) return;
        transform.position = Info.position;
        Engine.Send(this, nameof(CreatePickup));
        Destroy(gameObject);
    }

    private void Start()
    {
    }

    private void CreatePickup() => GenericPickupController.CreatePickup(Info);
}
