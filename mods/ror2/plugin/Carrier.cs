using System.Reflection;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>Puts a drop in a new place, for the host and for every guest. The host's object stays the same.</summary>
internal sealed class Carrier(Feature<FreshCopies> copies)
{
    /// <summary>Metres a second.</summary>
    private const float Resting = 0.1f;

    /// <summary>With <paramref name="isResent"/>, guests get a fresh copy in place of the game's teleport message.</summary>
    internal void Put(GameObject drop, Vector3 to, bool isResent)
    {
        var body = drop.GetComponent<Rigidbody>();
        // The message carries no velocity, so a guest's copy would fly on.
        var isFlying = body && Vector3.Distance(body.velocity, default) > Resting;
        if (body) body.velocity = body.angularVelocity = default;
        if (isResent && copies.Part != null) drop.transform.position = to;
        else Teleport(drop, to);
        if (body) body.position = to;
        if (isResent || isFlying) Resend(drop);
    }

    private void Resend(GameObject drop) => copies.Run(fresh => fresh.Send(drop));

    private static void Teleport(GameObject drop, Vector3 to)
    {
        var from = drop.transform.position;
        try
        {
            TeleportHelper.TeleportGameObject(drop, to);
        }
        catch (Exception)
        {
            // Another mod may have thrown after the host moved it and before the clients heard. The way back goes just as far.
            TeleportHelper.TeleportGameObject(drop, from);
            throw;
        }
    }
}

/// <summary>Makes guests forget a drop and spawn it again, as it is now.</summary>
internal sealed class FreshCopies
{
    private readonly MethodInfo hide = Hidden.Hide, show = Hidden.Show;

    internal void Send(GameObject drop)
    {
        var identity = drop.GetComponent<NetworkIdentity>();
        var hosts = NetworkUser.readOnlyInstancesList.Where(user => user.isLocalPlayer).Select(user => user.connectionToClient);
        foreach (var guest in identity.observers?.Except(hosts).ToList() ?? [])
        {
            hide.Invoke(null, [identity, guest]);
            show.Invoke(null, [identity, guest]);
        }
    }
}
