using System.Reflection;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Command cubes, and the rewards that work like them. Machines have the same controller, so only the prefab tells these.</summary>
internal sealed class Cubes(Kinds kinds)
{
    /// <summary>Void Potentials and Aurelionite fragments. The game keeps their prefabs in no field that is always there.</summary>
    private static readonly string[] Rewards = ["OptionPickup(Clone)", "FragmentPotentialPickup(Clone)"];

    private readonly FieldInfo prefabField = Hidden.CubePrefab;
    private readonly Dictionary<ulong, bool> isReward = [];

    internal IReadOnlyList<Component> Pickers => InstanceTracker.GetInstancesList<PickupPickerController>();

    internal void Forget() => isReward.Clear();

    /// <summary>Null for a machine, and for a cube whose choice has been made.</summary>
    internal LootstoneDrop? Describe(Component controller)
    {
        var prefab = (GameObject?)prefabField.GetValue(null);
        var identity = controller is PickupPickerController { available: true } ? controller.GetComponent<NetworkIdentity>() : null;
        if (!identity || !identity.assetId.IsValid()) return null;
        if (!(prefab && identity.assetId.Equals(prefab.GetComponent<NetworkIdentity>().assetId)) && !IsReward(controller)) return null;

        var drop = kinds.Describe(controller.GetComponent<PickupIndexNetworker>().NetworkpickupState);
        drop.flags |= LOOTSTONE_DROP_COMMAND_CUBE | (controller.GetComponent<NetworkUIPromptController>().inUse ? LOOTSTONE_DROP_OPEN : 0);
        return drop;
    }

    /// <summary>Each reading of a name makes garbage.</summary>
    private bool IsReward(Component controller) =>
        isReward.TryGetValue(controller.DropId(), out var known) ? known : isReward[controller.DropId()] = Rewards.Contains(controller.gameObject.name);
}
