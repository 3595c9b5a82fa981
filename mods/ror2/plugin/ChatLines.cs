using System.Text.RegularExpressions;
using RoR2;
using RoR2.Networking;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Chat in the game's own messages, which players without the mod can read.</summary>
internal sealed class ChatLines
{
    private const short ChatMessageType = 59;

    /// <summary>A message must fit one network packet. This breaks a long line at spaces where it can.</summary>
    private static readonly Regex Pieces = new(@"\S.{0,199}(?=\s|$)|\S.{0,199}");

    /// <summary>Only this could end the span in which text is shown as it is.</summary>
    private static readonly Regex ClosingTag = new("<(?=/noparse)", RegexOptions.IgnoreCase);

    /// <summary>Who has been sent each of this frame's lines.</summary>
    private readonly Dictionary<string, List<NetworkUser>> told = [];

    /// <summary>The first match compiles the matcher, which would be the longest frame of the first sweep.</summary>
    internal ChatLines() => Send("Ready to chat.", _ => { });

    internal void Forget() => told.Clear();

    /// <summary>Without a user, the line goes to the log, which is the server's console.</summary>
    internal void Tell(NetworkUser? user, string text)
    {
        if (!user) Plugin.Log.LogInfo(text);
        else if (IsNewToTheirScreen(user, text)) Send(text, message => SendTo(user.connectionToClient, message));
    }

    /// <summary>Players who share a screen share one connection and one chat box.</summary>
    private bool IsNewToTheirScreen(NetworkUser user, string text)
    {
        if (!told.TryGetValue(text, out var readers)) told[text] = readers = [];
        if (readers.Exists(other => !ReferenceEquals(other, user) && other.connectionToClient == user.connectionToClient)) return false;
        readers.Add(user);
        return true;
    }

    private static void SendTo(NetworkConnection connection, ChatMessageBase message)
    {
        var writer = new NetworkWriter();
        writer.StartMessage(ChatMessageType);
        writer.Write(message.GetTypeIndex());
        writer.Write(message);
        writer.FinishMessage();
        connection.SendWriter(writer, QosChannelIndex.chat.intVal);
    }

    private static void Send(string text, Action<ChatMessageBase> send)
    {
        try
        {
            foreach (Match piece in Pieces.Matches(text))
            {
                // As a parameter, braces stay text.
                var plain = ClosingTag.Replace(piece.Value, "<</noparse><noparse>");
                send(new Chat.SimpleChatMessage { baseToken = "<color=#8fd8ff><noparse>{0}</noparse></color>", paramTokens = [plain] });
            }
        }
        catch (Exception fault)
        {
            Faults.WarnOnce("A chat line could not be sent", fault);
        }
    }
}
