using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

public interface IInteractable;

public class Interactor : NetworkBehaviour;

public class PurchaseInteraction : NetworkBehaviour, IInteractable
{
    public Interactor? lastActivator;
}

public class GlobalEventManager : MonoBehaviour
{
    /// <summary>For every interaction, a purchase or not.</summary>
    public static event Action<Interactor, IInteractable, GameObject>? OnInteractionsGlobal;

    internal static void Interact(Interactor player, GameObject thing)
    {
        if (thing.GetComponent<PurchaseInteraction>() is { } purchase) purchase.lastActivator = player;
        OnInteractionsGlobal?.Invoke(player, thing.GetComponent<IInteractable>(), thing);
    }
}
