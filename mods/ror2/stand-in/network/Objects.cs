using System.Collections.ObjectModel;

namespace UnityEngine.Networking;

public struct NetworkHash128
{
    internal int Number;

    public readonly bool IsValid() => Number != 0;

    public readonly bool Equals(NetworkHash128 other) => Number == other.Number;
}

public struct NetworkSceneId
{
    public uint Value { get; internal set; }
}

public sealed class NetworkIdentity : MonoBehaviour
{
    /// <summary>Zero until the server spawns the object.</summary>
    internal uint NetId;

    public NetworkHash128 assetId { get; internal set; }
    public NetworkSceneId sceneId { get; internal set; }
    public bool isServer => NetId != 0 && NetworkServer.active;
    public ReadOnlyCollection<NetworkConnection>? observers => isServer ? new([.. NetworkServer.Connections]) : null;

    /// <summary>All that the object sends to clients, but for its position.</summary>
    internal string State => $"{assetId.Number} {string.Concat(gameObject.Components.OfType<NetworkBehaviour>().Select(part => part.Synced))}";

    private void OnDestroy() => NetworkServer.Unspawn(this);
}

public class NetworkBehaviour : MonoBehaviour
{
    public bool isLocalPlayer { get; internal set; }
    public NetworkConnection connectionToClient { get; internal set; } = null!;

    /// <summary>What the component sends to clients.</summary>
    internal virtual string Synced => "";

    internal void MarkDirty()
    {
        var identity = GetComponent<NetworkIdentity>();
        NetworkServer.SendToAll(identity.NetId, view => view with { State = identity.State });
    }
}
