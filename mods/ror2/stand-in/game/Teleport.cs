using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

public static class TeleportHelper
{
    /// <summary>Other mods' code: a prefix, the object's teleport handlers, and a postfix.</summary>
    internal static Action<GameObject>? Before, BeforeSending, After;

    /// <summary>Moves the object on the host, and then sends message 68 to every client. It leaves a rigidbody's speed as it is.</summary>
    public static void TeleportGameObject(GameObject gameObject, Vector3 newPosition)
    {
        Before?.Invoke(gameObject);
        gameObject.transform.position = newPosition;
        BeforeSending?.Invoke(gameObject);
        if (NetworkServer.active)
        {
            NetworkServer.SendToAll(gameObject.GetComponent<NetworkIdentity>().NetId, view => view with { Position = newPosition, IsAstray = view.Velocity.DistanceTo(default) > 1 });
        }
        After?.Invoke(gameObject);
    }
}
