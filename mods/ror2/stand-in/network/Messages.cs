namespace UnityEngine.Networking;

public abstract class MessageBase;

public class NetworkWriter
{
    internal readonly List<object> Parts = [];
    internal bool Finished;

    public void StartMessage(short msgType) => Parts.Add(msgType);

    public void Write(byte value) => Parts.Add(value);

    public void Write(MessageBase msg) => Parts.Add(msg);

    public void FinishMessage() => Finished = true;
}

public class NetworkConnection
{
    internal readonly List<(NetworkWriter Message, int Channel)> Received = [];

    /// <summary>The client's view of the stage. The host's own connection has none.</summary>
    internal Dictionary<uint, View>? Seen;

    public virtual bool SendWriter(NetworkWriter writer, int channelId)
    {
        Received.Add((writer, channelId));
        return true;
    }
}
