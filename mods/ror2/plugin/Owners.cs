using UnityEngine;

namespace Lootstone;

/// <summary>
/// Follows an item from the player who paid for it or chose it to the drop that it becomes. The game keeps no such link, but
/// a droplet starts at its machine, and a drop appears just where its droplet or its cube was.
/// </summary>
internal sealed class Owners
{
    /// <summary>The Scrapper takes the longest, with ten items.</summary>
    private const float WorkSeconds = 15;
    // Metres: from a machine's foot to where it throws from, and how far a new drop can be pushed before it is seen.
    private const float MachineSize = 6, Drift = 2;

    private readonly List<(GameObject Machine, uint Player, float Since)> working = [];
    private readonly Dictionary<ulong, uint> droplets = [];
    private readonly List<(Vector3 Place, uint Player)> appearing = [];

    internal void Forget()
    {
        working.Clear();
        droplets.Clear();
    }

    /// <summary>To be called once a frame's new drops have been seen.</summary>
    internal void EndFrame() => appearing.Clear();

    internal void NoteUse(GameObject machine, uint player)
    {
        working.RemoveAll(use => ReferenceEquals(use.Machine, machine) || Time.time > use.Since + WorkSeconds);
        working.Add((machine, player, Time.time));
    }

    internal void NoteThrow(Component droplet)
    {
        var machines = working.Where(use => use.Machine && Time.time <= use.Since + WorkSeconds).Select(use => (use.Machine.transform.position, use.Player));
        droplets[droplet.DropId()] = Nearest(machines, droplet.transform.position, MachineSize);
    }

    internal void NoteLanding(Component droplet) => Expect(droplet.transform.position, droplets.Remove(droplet.DropId(), out var player) ? player : LOOTSTONE_NOBODY);

    internal void Expect(Vector3 place, uint player) => appearing.Add((place, player));

    /// <summary>Whose a drop is that has just appeared.</summary>
    internal uint Of(Component drop) => appearing.Count == 0 ? LOOTSTONE_NOBODY : Nearest(appearing, drop.transform.position, Drift);

    private static uint Nearest(IEnumerable<(Vector3, uint)> claims, Vector3 to, float within)
    {
        var nearest = LOOTSTONE_NOBODY;
        foreach (var (place, player) in claims)
        {
            if (Vector3.Distance(place, to) is var distance && distance <= within) (nearest, within) = (player, distance);
        }
        return nearest;
    }
}
