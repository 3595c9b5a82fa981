using UnityEngine.Networking;

namespace RoR2;

/// <summary>On Command cubes, and on machines too.</summary>
public class PickupPickerController : NetworkBehaviour
{
    public Option[] options = [];
    public ChestBehavior? chestGeneratedFrom;
    public UniquePickup? pickupThatGeneratedOptions;

    public bool available { get; internal set; } = true;

    internal override string Synced => string.Join(" ", options.Select(option => $"{option.pickup}/{option.available}"));

    public void SetOptionsServer(Option[] newOptions)
    {
        options = [.. newOptions];
        MarkDirty();
    }

    /// <summary>What the prefab does with a choice.</summary>
    internal Action<UniquePickup>? Selected;

    private void HandlePickupSelected(int choiceIndex)
    {
        if (Selected != null) Selected(options[choiceIndex].pickup);
        else
        {
            GenericPickupController.CreatePickup(new() { pickup = options[choiceIndex].pickup, position = transform.position });
            Destroy(gameObject);
        }
    }

    private void OnEnable() => InstanceTracker.GetInstancesList<PickupPickerController>().Add(this);

    private void OnDisable() => InstanceTracker.GetInstancesList<PickupPickerController>().Remove(this);

    public struct Option
    {
        public UniquePickup pickup;
        public bool available;
    }
}

public class PickupIndexNetworker : NetworkBehaviour
{
    public UniquePickup NetworkpickupState { get; set; }

    internal override string Synced => $"{NetworkpickupState} ";
}

public class NetworkUIPromptController : NetworkBehaviour
{
    public bool inUse { get; internal set; }
    public CharacterMaster? currentParticipantMaster { get; internal set; }
}
