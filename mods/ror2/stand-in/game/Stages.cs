using RoR2.Navigation;
using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

public class BossGroup : MonoBehaviour
{
    public static event Action<BossGroup>? onBossGroupDefeatedServer;

    internal void Defeat() => onBossGroupDefeatedServer?.Invoke(this);
}

public class TeleporterInteraction : NetworkBehaviour, IInteractable
{
    /// <summary>Fires on clients too.</summary>
    public static event Action<TeleporterInteraction>? onTeleporterChargedGlobal;

    public static TeleporterInteraction? instance { get; private set; }

    internal void Charge() => onTeleporterChargedGlobal?.Invoke(this);

    private void OnEnable() => instance = this;

    private void OnDisable() => instance = null;
}

public class SceneInfo : MonoBehaviour
{
    public static SceneInfo? instance { get; private set; }
    public NodeGraph? groundNodes { get; internal set; }

    private void OnEnable() => instance = this;

    private void OnDisable() => instance = null;
}

public struct LayerIndex
{
    public static readonly LayerIndex world;

    public readonly LayerMask mask => new() { value = Physics.WorldMask };
}

[Flags]
public enum HullMask { None = 0, Human = 1, Golem = 2, BeetleQueen = 4 }
