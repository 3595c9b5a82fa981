using RoR2;
using UnityEngine;

namespace Lootstone;

// The optional checks of a pull or a move. Each is a type of its own, so that a missing member turns off only that check.

internal sealed class Sight
{
    internal bool IsClear(CharacterBody body, Vector3 to) =>
        !Physics.Linecast(body.corePosition, to, out _, LayerIndex.world.mask.value, QueryTriggerInteraction.Ignore);
}

internal sealed class Held
{
    internal bool Has(CharacterBody body, PickupDef def) => def.itemIndex != ItemIndex.None && body.inventory.GetItemCountEffective(def.itemIndex) > 0;
}
