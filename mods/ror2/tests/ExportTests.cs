using Newtonsoft.Json.Linq;

namespace Lootstone.Tests;

internal sealed class ExportTests : HostedTest
{
    [Test]
    public void TheLoggedCommandReplaysTheRingAndDrawsIt()
    {
        BootWith("[General]\nExportStages = true\n[Placement]\nDistance = 11");
        var terrain = Terrain.Flat(gateAt: at => (byte)(at.x < -10 ? 1 : at.z < 0 ? 2 : 0));
        terrain.Graph!.SetGate(2, true);
        Game.EnterStage(terrain, new Vector3(-2.5f, 0, 1));
        for (var i = 0; i < 30; i++) Syringe(Far(i));
        Sweep();
        // The library's own thread writes the files.
        while (Plugin.Running.Part!.Core.Busy)
        {
            Thread.Sleep(10);
            Game.Wait(Host.FrameMs);
        }

        const string Command = "lootstone gather";
        var line = Host.Log.Single(logged => logged.Contains(Command));
        var script = Path.Combine(Folder, "replay.sh");
        File.WriteAllText(script, $"\"$LOOTSTONE\" gather{line.Split(Command)[1]} --json");
        var (status, output) = Run("sh", script);
        Assert.That(status, Is.EqualTo(0));
        Assert.That(JObject.Parse(output)["moves"].Select(move => Terrain.Point(move["to"])), Is.EquivalentTo(Loot.All().Select(Host.SentTo)));
        Assert.That(Directory.GetFiles(Path.Combine(ConfigFolder, "lootstone", "exports"), "*.svg"), Has.Length.EqualTo(1));
    }
}
