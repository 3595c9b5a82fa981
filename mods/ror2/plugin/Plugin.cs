using System.Reflection;
using System.Runtime.CompilerServices;
using BepInEx;
using BepInEx.Logging;

[assembly: AssemblyMetadata("AI_Assisted_Creation", "Lootstone's code, text and icon were made by AI models.")]
[assembly: InternalsVisibleTo("Lootstone.Tests")]

namespace Lootstone;

/// <summary>What BepInEx loads. Other mods use <see cref="Api"/>.</summary>
[BepInPlugin(Api.Guid, "Lootstone", Release.Version)]
[BepInDependency(Gather.OrbGatherGuid, BepInDependency.DependencyFlags.SoftDependency)]
[BepInDependency(OptionsScreen.Guid, BepInDependency.DependencyFlags.SoftDependency)]
public sealed class Plugin : BaseUnityPlugin
{
    internal static ManualLogSource Log { get; private set; } = null!;
    internal static Feature<Session> Running { get; private set; } = new("Lootstone");

    private void Awake()
    {
        Log = Logger;
        Running = new("Lootstone");
        Faults.Outages.Clear();
        // It holds account ids, and a mod manager exports all of the config folder and every .json with a profile.
        var playersFile = Path.GetFullPath(Path.Combine(Paths.BepInExRootPath, Api.Guid, "players.dat"));
        Running.Start(
            () => new Session(new Core(Path.GetDirectoryName(Info.Location), Path.Combine(Paths.ConfigPath, Api.Guid), playersFile), Config),
            typeof(Core), typeof(Api), typeof(Pickups), typeof(Kinds), typeof(Convert), typeof(Owners));
        // Nobody could type the command.
        if (Running.Part == null) SelfTest.Write(["NOT RUN: Lootstone is off."]);
    }

    // No physics step comes between Update and the frame's end, so nobody can walk into a pickup that a pull has doomed.
    private void Update() => Running.Run(session => session.Tick());

    private void OnDestroy() => Running.Stop();
}
