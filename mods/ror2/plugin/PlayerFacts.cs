using RoR2;

namespace Lootstone;

// What the core is told of players. Each is a type of its own, so that a missing member turns off only that fact.

internal sealed class PlayerNames(Core core, Players players)
{
    private readonly Dictionary<int, string> described = [];

    /// <summary>The game may learn a name some time after its player has joined.</summary>
    internal void Refresh()
    {
        var users = NetworkUser.readOnlyInstancesList;
        for (var i = 0; i < users.Count; i++)
        {
            var (user, name) = (users[i].GetInstanceID(), users[i].userName ?? "");
            if (described.GetValueOrDefault(user, "") != name) core.DescribePlayer(players.Number(users[i]), LOOTSTONE_FACT_NAME, described[user] = name);
        }
    }
}

internal sealed class Arrivals(Core core, Players players)
{
    private readonly HashSet<int> greeted = [];

    internal void Greet()
    {
        var users = NetworkUser.readOnlyInstancesList;
        for (var i = 0; i < users.Count; i++)
        {
            if (greeted.Add(users[i].GetInstanceID())) core.Greet(players.Describe(users[i]));
        }
    }
}

/// <summary>The game does not tell the host a guest's language, so guests get that of the settings.</summary>
internal sealed class HostLanguage(Core core, Players players)
{
    private readonly Dictionary<int, string> described = [];

    internal void Refresh()
    {
        var users = NetworkUser.readOnlyInstancesList;
        for (var i = 0; i < users.Count; i++)
        {
            if (!users[i].isLocalPlayer) continue;
            var (user, code) = (users[i].GetInstanceID(), Language.currentLanguageName ?? "");
            if (described.GetValueOrDefault(user) != code) core.DescribePlayer(players.Number(users[i]), LOOTSTONE_FACT_LANGUAGE, described[user] = code);
        }
    }
}

internal sealed class Inventories(Core core, Players players)
{
    /// <summary>Gives a number that changes with the player's items and equipment.</summary>
    internal void Read(uint player)
    {
        if (Bodies.Living(players.User(player))?.inventory is not { } inventory || !inventory) return;
        var hash = (int)inventory.currentEquipmentIndex;
        foreach (var item in inventory.itemAcquisitionOrder) hash = (hash * 8191 + (int)item) * 8191 + inventory.GetItemCountEffective(item);
        core.GiveInventory(player, (uint)hash);
    }
}
