using RoR2;
using UnityEngine;

namespace Lootstone;

// What the game says of who earned an item. Each is a type of its own, so that a missing member turns off only that.

/// <summary>Printers, shops, shrines and whatever else has a price.</summary>
internal sealed class Purchases : Hook<Purchases>
{
    private readonly Players players;
    private readonly Owners owners;

    internal Purchases(Players players, Owners owners)
    {
        (this.players, this.owners) = (players, owners);
        GlobalEventManager.OnInteractionsGlobal += OnInteraction;
    }

    public override void Dispose() => GlobalEventManager.OnInteractionsGlobal -= OnInteraction;

    private void OnInteraction(Interactor buyer, IInteractable part, GameObject machine) => Run(_ =>
    {
        if (part is PurchaseInteraction) owners.NoteUse(machine, players.Behind(buyer));
    });
}

/// <summary>A cube turns into its item, and the Scrapper throws its scrap.</summary>
internal sealed class Choices : Hook<Choices>
{
    private readonly Players players;
    private readonly Owners owners;

    internal Choices(Players players, Owners owners)
    {
        (this.players, this.owners) = (players, owners);
        Before(Hidden.Choose, nameof(OnChoice));
    }

    private static void OnChoice(PickupPickerController __instance) => Run(self =>
    {
        var prompt = __instance.GetComponent<NetworkUIPromptController>();
        var master = prompt ? prompt.currentParticipantMaster : null;
        var player = self.players.Behind(master ? master.GetBody() : null);
        self.owners.NoteUse(__instance.gameObject, player);
        self.owners.Expect(__instance.transform.position, player);
    });
}

internal sealed class Droplets : Hook<Droplets>
{
    private readonly Owners owners;

    internal Droplets(Owners owners)
    {
        this.owners = owners;
        var (start, land) = (Hidden.DropletStart, Hidden.DropletLand);
        Before(start, nameof(OnStart));
        Before(land, nameof(OnLanding));
    }

    private static void OnStart(PickupDropletController __instance) => Run(self => self.owners.NoteThrow(__instance));

    private static void OnLanding(PickupDropletController __instance) => Run(self => self.owners.NoteLanding(__instance));
}

/// <summary>A chest's item names its chest, however long it took and wherever it was thrown from.</summary>
internal sealed class Chests(Players players)
{
    internal uint Opener(Component drop)
    {
        var chest = (drop as GenericPickupController)?.chestGeneratedFrom;
        var purchase = chest ? chest.GetComponent<PurchaseInteraction>() : null;
        return purchase ? players.Behind(purchase.lastActivator) : LOOTSTONE_NOBODY;
    }
}
