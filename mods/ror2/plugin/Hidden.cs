using System.Reflection;
using RoR2;
using RoR2.Artifacts;
using RoR2.Navigation;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>
/// Every game member that is reached by reflection. Each property throws if its member is missing, and
/// <c>cargo xtask check-game</c> reads them all.
/// </summary>
internal static class Hidden
{
    internal static FieldInfo Consumed => Field<bool>(typeof(GenericPickupController), "consumed");
    internal static MethodInfo Touch => Method(typeof(GenericPickupController), "OnTriggerStay", typeof(Collider));
    internal static MethodInfo Say => Method(typeof(Chat), "CCSay", typeof(ConCommandArgs));
    internal static FieldInfo Nodes => Field<NodeGraph.Node[]>(typeof(NodeGraph), "nodes");
    internal static FieldInfo Links => Field<NodeGraph.Link[]>(typeof(NodeGraph), "links");
    internal static FieldInfo OpenGates => Field<bool[]>(typeof(NodeGraph), "openGates");
    internal static FieldInfo CubePrefab => Field<GameObject>(typeof(CommandArtifactManager), "commandCubePrefab");
    internal static MethodInfo Choose => Method(typeof(PickupPickerController), "HandlePickupSelected", typeof(int));
    internal static MethodInfo DropletStart => Method(typeof(PickupDropletController), "Start");
    internal static MethodInfo DropletLand => Method(typeof(PickupDropletController), "CreatePickup");
    internal static FieldInfo SafeWard => Field<InfiniteTowerSafeWardController>(typeof(InfiniteTowerRun), "safeWardController");
    internal static FieldInfo RequiredPillars => Field<int>(typeof(MoonBatteryMissionController), "_numRequiredBatteries");
    internal static MethodInfo PillarCharged => Method(typeof(MoonBatteryMissionController), "OnBatteryCharged", typeof(HoldoutZoneController));
    internal static MethodInfo BeginExit => Method(typeof(SceneExitController), "Begin");
    internal static MethodInfo BeginColossusExit => Method(typeof(SceneExitControllerColossusPortal), "Begin");
    internal static MethodInfo Hide => Method(typeof(NetworkServer), "HideForConnection", typeof(NetworkIdentity), typeof(NetworkConnection));
    internal static MethodInfo Show => Method(typeof(NetworkServer), "ShowForConnection", typeof(NetworkIdentity), typeof(NetworkConnection));

    private static FieldInfo Field<TValue>(Type owner, string name) =>
        owner.GetField(name, Linker.Any) is { } field && field.FieldType == typeof(TValue) ? field : throw Missing(owner, name);

    private static MethodInfo Method(Type owner, string name, params Type[] arguments) =>
        owner.GetMethod(name, Linker.Any, null, arguments, null) ?? throw Missing(owner, name);

    private static MissingMemberException Missing(Type owner, string name) => new($"this version of the game has no {owner}.{name}");
}
