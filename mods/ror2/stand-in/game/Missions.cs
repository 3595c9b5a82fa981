using UnityEngine;
using UnityEngine.Networking;

namespace RoR2;

// The stages that have no teleporter, and the ways out of any stage.

public class Run : NetworkBehaviour
{
    public static Run? instance { get; internal set; }
}

public class InfiniteTowerWaveController : NetworkBehaviour;

public class InfiniteTowerRun : Run
{
    private readonly InfiniteTowerSafeWardController safeWardController;
    private int waveIndex;

    internal InfiniteTowerRun(InfiniteTowerSafeWardController ward) => safeWardController = ward;

    /// <summary>After every wave.</summary>
    public static event Action<InfiniteTowerWaveController>? onAllEnemiesDefeatedServer;

    public bool IsStageTransitionWave() => waveIndex % 10 == 0;

    internal void WinWave()
    {
        waveIndex++;
        onAllEnemiesDefeatedServer?.Invoke(new());
    }
}

public interface IZone
{
    bool IsInBounds(Vector3 position);
}

public class InfiniteTowerSafeWardController : MonoBehaviour
{
    internal float Radius;

    public IZone safeZone => new Tube(transform.position, Radius);

    private sealed class Tube(Vector3 centre, float radius) : IZone
    {
        public bool IsInBounds(Vector3 position) => centre.DistanceTo(position with { y = centre.y }) <= radius;
    }
}

public class ArenaMissionController : NetworkBehaviour
{
    public GameObject? rewardSpawnPosition;

    public static event Action? onBeatArena;

    public static ArenaMissionController? instance { get; private set; }

    internal void Win()
    {
        instance = this;
        onBeatArena?.Invoke();
    }
}

public class HoldoutZoneController : MonoBehaviour;

public class MoonBatteryMissionController : NetworkBehaviour
{
    private readonly int _numRequiredBatteries = 4;

    public int numChargedBatteries { get; private set; }

    private void OnBatteryCharged(HoldoutZoneController holdoutZone) => numChargedBatteries++;
}

public class SceneExitController : MonoBehaviour
{
    public void Begin()
    {
    }
}

public class SceneExitControllerColossusPortal : MonoBehaviour
{
    public void Begin()
    {
    }
}
