using System.Reflection;
using System.Text.RegularExpressions;
using HarmonyLib;
using RoR2.Networking;

namespace Lootstone.Tests;

/// <summary>A player, whose client has no mod.</summary>
internal sealed class Survivor
{
    private const int PacketBytes = 1100;

    private readonly NetworkConnection connection = new();
    private readonly CharacterMaster master = new();
    private readonly NetworkUserId id;

    internal Survivor(NetworkUserId id, bool isHost = false, Vector3 at = default)
    {
        this.id = id;
        master.Body = () => Body;
        Engine.Activate(new GameObject(at, Body, new Collider(), new Interactor()));
        Join(isHost);
    }

    internal Survivor(string name, bool isHost = false, Vector3 at = default) : this(new NetworkUserId { strValue = name }, isHost, at)
    {
    }

    internal CharacterBody Body { get; } = new();
    internal NetworkUser? User { get; private set; }

    internal IEnumerable<string> Holds => Body.inventory.Held.Select(Loot.Name);

    internal static void SayAs(NetworkUser? sender, params string[] words) =>
        Harmony.Call(typeof(Chat).GetMethod("CCSay", BindingFlags.Static | BindingFlags.NonPublic), null, new ConCommandArgs { sender = sender, userArgs = [.. words] });

    internal void Join(bool isHost)
    {
        User ??= Engine.Activate(new GameObject(default, new NetworkUser { id = id, master = master, connectionToClient = connection, userName = id.strValue ?? "" })).GetComponent<NetworkUser>();
        User.isLocalPlayer = isHost;
        User.localUser = isHost ? new() : null;
        if (isHost) NetworkServer.Connections.Add(connection);
        else NetworkServer.Connections.Remove(connection);
    }

    /// <summary>The body stays behind, as in the game.</summary>
    internal void Leave()
    {
        if (User) Object.Destroy(User.gameObject);
        Engine.EndFrame();
        NetworkServer.Connections.Remove(connection);
        User = null;
    }

    internal void Spectate(bool spectating) => master.Body = () => spectating ? null : Body;

    internal void Say(string line) => SayAs(User ?? throw new InvalidOperationException("An offline player can't type."), line);

    internal void Use(GameObject thing) => GlobalEventManager.Interact(Body.GetComponent<Interactor>(), thing);

    internal void Choose(GameObject picker, int option)
    {
        picker.GetComponent<NetworkUIPromptController>().currentParticipantMaster = master;
        Engine.Send(picker.GetComponent<PickupPickerController>(), "HandlePickupSelected", option);
    }

    internal void WalkOver(GameObject pickup) => Engine.Send(pickup.GetComponent<GenericPickupController>(), "OnTriggerStay", Body.GetComponent<Collider>());

    /// <summary>The lines since the last call, as the chat box shows them.</summary>
    internal List<string> ReadChat()
    {
        var lines = connection.Received.Select(received => Show(received.Message, received.Channel)).ToList();
        connection.Received.Clear();
        return lines;
    }

    private static string Show(NetworkWriter writer, int channel)
    {
        if (writer is not { Finished: true, Parts: [(short)59, byte type, Chat.SimpleChatMessage message] }
            || type != message.GetTypeIndex() || channel != QosChannelIndex.chat.intVal)
        {
            throw new InvalidOperationException("A client can't read this message.");
        }
        var rich = string.Format(message.baseToken, message.paramTokens);
        Assert.That(System.Text.Encoding.UTF8.GetByteCount(rich), Is.LessThan(PacketBytes));
        return Regex.Replace(rich, "<noparse>(.*?)</noparse>|<[^<>]*>", "$1", RegexOptions.IgnoreCase);
    }
}
