using System.Reflection;
using RoR2;
using UnityEngine;

namespace Lootstone;

// What tells the core that a stage is won, or being left. Each is a type of its own, so that a missing member turns off only that.

internal sealed class Teleporter : Hook<Teleporter>
{
    private readonly Core core;

    internal Teleporter(Core core)
    {
        this.core = core;
        BossGroup.onBossGroupDefeatedServer += OnBossDefeated;
        TeleporterInteraction.onTeleporterChargedGlobal += OnCharged;
    }

    public override void Dispose()
    {
        BossGroup.onBossGroupDefeatedServer -= OnBossDefeated;
        TeleporterInteraction.onTeleporterChargedGlobal -= OnCharged;
    }

    private void OnBossDefeated(BossGroup group) => Run(_ =>
    {
        var teleporter = TeleporterInteraction.instance;
        if (teleporter && group && ReferenceEquals(group.gameObject, teleporter.gameObject)) core.Trigger(LOOTSTONE_EVENT_BOSS_DEFEATED, teleporter.transform.position);
    });

    private void OnCharged(TeleporterInteraction teleporter) => Run(_ => core.Trigger(LOOTSTONE_EVENT_TELEPORTER_CHARGED, teleporter.transform.position));
}

internal sealed class Simulacrum : Hook<Simulacrum>
{
    private readonly FieldInfo wardField = Hidden.SafeWard;
    private readonly Core core;
    private Func<Vector3, bool>? isOutside;

    internal Simulacrum(Core core)
    {
        this.core = core;
        InfiniteTowerRun.onAllEnemiesDefeatedServer += OnWaveWon;
    }

    public override void Dispose() => InfiniteTowerRun.onAllEnemiesDefeatedServer -= OnWaveWon;

    /// <summary>Whether this place lies outside the safe zone of a stage that has been won.</summary>
    internal static bool IsInFog(Vector3 place)
    {
        var isInFog = false;
        Run(self => isInFog = self.isOutside?.Invoke(place) == true);
        return isInFog;
    }

    private void OnWaveWon(InfiniteTowerWaveController wave) => Run(_ =>
    {
        if (RoR2.Run.instance is not InfiniteTowerRun run || !run.IsStageTransitionWave()) return;
        if (wardField.GetValue(run) is not InfiniteTowerSafeWardController ward || !ward) return;
        isOutside = place => ward && !ward.safeZone.IsInBounds(place);
        core.Trigger(LOOTSTONE_EVENT_STAGE_CLEARED, Ground.Under(ward.transform.position));
    });
}

internal sealed class VoidFields : Hook<VoidFields>
{
    private readonly Core core;

    internal VoidFields(Core core)
    {
        this.core = core;
        ArenaMissionController.onBeatArena += OnWon;
    }

    public override void Dispose() => ArenaMissionController.onBeatArena -= OnWon;

    private void OnWon() => Run(_ =>
    {
        var arena = ArenaMissionController.instance;
        if (arena && arena.rewardSpawnPosition) core.Trigger(LOOTSTONE_EVENT_STAGE_CLEARED, Ground.Under(arena.rewardSpawnPosition.transform.position));
    });
}

internal sealed class Pillars : Hook<Pillars>
{
    private readonly FieldInfo required = Hidden.RequiredPillars;
    private readonly Core core;

    internal Pillars(Core core)
    {
        this.core = core;
        Before(Hidden.PillarCharged, nameof(OnCharged));
    }

    /// <summary>The game has not counted this pillar yet.</summary>
    private static void OnCharged(MoonBatteryMissionController __instance, HoldoutZoneController __0) => Run(self =>
    {
        var isLast = __instance.numChargedBatteries + 1 >= (int)self.required.GetValue(__instance);
        if (isLast) self.core.Trigger(LOOTSTONE_EVENT_STAGE_CLEARED, Ground.Under(__0.transform.position));
    });
}

/// <summary>The game's event for this is skipped when the rules keep money between stages.</summary>
internal sealed class Exit : Hook<Exit>
{
    private readonly Action leave;

    internal Exit(Action leave)
    {
        this.leave = leave;
        Before(Hidden.BeginExit, nameof(OnBegin));
    }

    private static void OnBegin() => Run(self => self.leave());
}

internal sealed class ColossusExit : Hook<ColossusExit>
{
    private readonly Action leave;

    internal ColossusExit(Action leave)
    {
        this.leave = leave;
        Before(Hidden.BeginColossusExit, nameof(OnBegin));
    }

    private static void OnBegin() => Run(self => self.leave());
}
