namespace UnityEngine.Networking;

/// <summary>What a client without the mod knows of an object. Only the spawn and teleport messages carry a position.</summary>
internal struct View
{
    internal Vector3 Position;
    internal string State;
    /// <summary>That of the client's own copy. No message carries one.</summary>
    internal Vector3 Velocity;
    /// <summary>The copy was teleported in flight, and has flown on.</summary>
    internal bool IsAstray;
}

public sealed class NetworkServer
{
    private static readonly List<NetworkIdentity> Spawned = [];
    private static uint lastNetId;

    /// <summary>Each client's view of the stage, by net id.</summary>
    internal static readonly List<Dictionary<uint, View>> Clients = [];

    /// <summary>Those of the clients, and the host's own.</summary>
    internal static readonly HashSet<NetworkConnection> Connections = [];

    public static bool active { get; internal set; }

    public static void Spawn(GameObject obj)
    {
        if (!active) throw new InvalidOperationException("NetworkServer is not active.");
        var identity = obj.GetComponent<NetworkIdentity>();
        identity.NetId = ++lastNetId;
        Spawned.Add(identity);
        foreach (var client in Clients) client.Add(identity.NetId, SpawnMessage(identity));
    }

    /// <summary>A client that joins is sent every spawned object as it is now.</summary>
    internal static void AddClient()
    {
        Clients.Add(Spawned.ToDictionary(identity => identity.NetId, SpawnMessage));
        Connections.Add(new() { Seen = Clients[^1] });
    }

    internal static void HideForConnection(NetworkIdentity uv, NetworkConnection conn) =>
        (conn.Seen ?? throw new InvalidOperationException("The host would lose sight of the object.")).Remove(uv.NetId);

    /// <summary>A client that still has the object keeps its copy.</summary>
    internal static void ShowForConnection(NetworkIdentity uv, NetworkConnection conn) => conn.Seen!.TryAdd(uv.NetId, SpawnMessage(uv));

    /// <summary>A client ignores a message about an object that it does not know.</summary>
    internal static void SendToAll(uint netId, Func<View, View> message)
    {
        foreach (var client in Clients.Where(client => client.ContainsKey(netId))) client[netId] = message(client[netId]);
    }

    internal static void Unspawn(NetworkIdentity identity)
    {
        Spawned.Remove(identity);
        foreach (var client in Clients) client.Remove(identity.NetId);
    }

    private static View SpawnMessage(NetworkIdentity identity) => new() { Position = identity.transform.position, State = identity.State };
}
