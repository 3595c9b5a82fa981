using System.Diagnostics;

namespace Lootstone.Tests;

/// <summary>Each test gets level ground with a teleporter at the origin, a host and a guest. Each must end with the clients in step.</summary>
internal abstract class HostedTest
{
    protected static readonly Terrain Flat = Terrain.Flat();

    protected string Folder { get; private set; } = "";
    protected static string ConfigFolder => BepInEx.Paths.ConfigPath;
    protected Host Game { get; private set; } = null!;
    protected Survivor Owner { get; private set; } = null!;
    protected Survivor Guest { get; private set; } = null!;

    [SetUp]
    public void StartGame()
    {
        Folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"lootstone-{Guid.NewGuid()}")).FullName;
        Game = new Host(Folder);
        Game.EnterStage(Flat, new Vector3(0, 0, 0));
        (Owner, Guest) = (new Survivor("owner", isHost: true, new(-90, 0, 0)), new Survivor("guest"));
        Game.Boot();
    }

    [TearDown]
    public void EndGame()
    {
        try
        {
            Host.RequireClientsAgree();
        }
        finally
        {
            Game.Dispose();
            Directory.Delete(Folder, recursive: true);
        }
    }

    protected static Vector3 Far(int index = 0) => new(80, 0, index);

    protected static bool OnRing(GameObject loot) => loot.transform.position.DistanceTo(default) < 30;

    protected static GameObject Syringe(Vector3 at) => Loot.Pickup(Loot.Item("Syringe"), at);

    internal static (int Status, string Output) Run(string program, params string[] arguments)
    {
        using var child = Process.Start(new ProcessStartInfo(program, string.Join(" ", arguments.Select(word => $"\"{word}\"")))
        {
            UseShellExecute = false,
            RedirectStandardOutput = true,
        });
        var output = child.StandardOutput.ReadToEnd();
        child.WaitForExit();
        return (child.ExitCode, output);
    }

    protected void BootWith(string settings)
    {
        File.WriteAllText(Host.SettingsPath, settings);
        Game.Boot();
    }

    protected void Sweep()
    {
        Host.DefeatBoss();
        Game.Wait(4500);
    }
}
