using RoR2;
using UnityEngine;

namespace Lootstone;

/// <summary>The connected players, as the core knows them.</summary>
internal sealed class Players(Core core)
{
    internal static readonly LootstonePlayer Console = new() { id = LOOTSTONE_NOBODY, flags = LOOTSTONE_PLAYER_OPERATOR | LOOTSTONE_PLAYER_AWAY };

    private readonly Dictionary<int, (uint Number, bool MagnetOn)> known = [];
    private readonly Dictionary<uint, NetworkUser> byNumber = [];

    /// <summary>To be called when a choice may have changed.</summary>
    internal void ForgetChoices() => known.Clear();

    internal bool HasMagnetOn(NetworkUser user) => Know(user).MagnetOn;

    /// <summary>A user who has left is a destroyed object, which tests as false.</summary>
    internal NetworkUser? User(uint number) => byNumber.GetValueOrDefault(number);

    internal uint Number(NetworkUser user) => Know(user).Number;

    /// <summary>The player whose body has this part, or nobody.</summary>
    internal uint Behind(Component? part)
    {
        var body = part ? part.GetComponent<CharacterBody>() : null;
        var user = body ? NetworkUser.readOnlyInstancesList.FirstOrDefault(user => user.master && ReferenceEquals(user.master.GetBody(), body)) : null;
        return user ? Number(user) : LOOTSTONE_NOBODY;
    }

    private (uint Number, bool MagnetOn) Know(NetworkUser user)
    {
        if (known.TryGetValue(user.GetInstanceID(), out var found)) return found;
        var id = user.id;
        var account = string.IsNullOrEmpty(id.strValue) ? id.value.ToString() : id.strValue;
        var number = core.Player(id.subId == 0 ? account : $"{account}/{id.subId}");
        byNumber[number] = user;
        return known[user.GetInstanceID()] = (number, core.HasMagnetOn(number));
    }
}
