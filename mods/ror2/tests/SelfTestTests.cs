namespace Lootstone.Tests;

internal sealed class SelfTestTests : HostedTest
{
    private const string Id = "76561198000000001";

    private Survivor host = null!;

    [SetUp]
    public void StandBesideASlope()
    {
        BootWith("[Magnet]\nStartsOn = true\nRadius = 64");
        Game.EnterStage(new(Flat.Graph, (x, _) => [Math.Max(0, (x - 15) / 3)]), null);
        Loot.Tier(ItemTier.Tier1);
        host = new(new NetworkUserId { value = ulong.Parse(Id) }, isHost: true);
        host.User!.userName = "Ada";
    }

    [Test]
    public void ItPassesAndLeavesTheRunAsItWas()
    {
        var (lunar, seen) = (Loot.Pickup(Loot.Item("Glass", ItemTier.Lunar), Far()), new HashSet<GameObject>());
        Game.Type(Guest, "/magnet selftest");
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("Only operators"));
        var report = Report(() =>
        {
            seen.UnionWith(Loot.All());
            Loot.All().Where(loot => loot.GetComponent<GenericPickupController>()).ToList().ForEach(host.WalkOver);
            Host.RequireClientsAgree();
        });
        Assert.That(report, Is.StringStarting("Lootstone's self-test is done. Faults: 0. Parts not run: 0."), report);
        string[] facts = [$"Lootstone {Release.Version}", "ABI version", "Lunar: ConfirmAll", "Rigidbody(useGravity=True)", "The cube on 18 degrees", "The pickup on 0 degrees", "0.25 m above", "A guest should see"];
        Assert.That(facts.Where(fact => !report.Contains(fact)), Is.Empty, report);
        Assert.That(new[] { Id, "Ada", "guest:", Folder }.Where(report.Contains), Is.Empty);
        Assert.That((seen.Count, Loot.All().Single()), Is.EqualTo((5, lunar)));
        Assert.That(host.Holds.Concat(Guest.Holds), Is.Empty);
        Assert.That(host.ReadChat().Single(), Is.StringContaining("BepInEx/lootstone-selftest.txt"));
    }

    [TestCase("the move threw: It fails on pickups.")]
    [TestCase("the move left it where it was")]
    [TestCase("it fell through the ground")]
    [TestCase("it slid away")]
    [TestCase("it vanished")]
    [TestCase("has no rigidbody")]
    public void ItNamesAPlantedFault(string fault)
    {
        var moved = new List<GameObject>();
        TeleportHelper.After = moved.Add;
        if (fault.Contains("threw")) TeleportHelper.Before = _ => throw new InvalidOperationException("It fails on pickups.");
        if (fault.Contains("left it")) TeleportHelper.BeforeSending = drop => drop.transform.position = default;
        if (fault.Contains("slid")) TeleportHelper.After = drop => drop.GetComponent<Rigidbody>().velocity = new(0, 10, 10);
        if (fault.Contains("vanished")) TeleportHelper.After = Object.Destroy;
        if (fault.Contains("rigidbody")) GenericPickupController.StandardPrefab = Loot.Prefab(new GenericPickupController());
        var report = Report(() => Physics.Surfaces = fault.Contains("fell") && moved.Count > 0 ? (_, _) => [] : Physics.Surfaces);
        Assert.That(report, Is.StringMatching($"FAULT: .*{fault}"));
        Assert.That(Loot.All(), Is.Empty);
    }

    private string Report(Action eachFrame)
    {
        host.Say("/magnet selftest");
        for (var ms = 0; ms < 5000; ms += Host.FrameMs)
        {
            Game.Frame(Host.FrameMs);
            eachFrame();
        }
        return File.ReadAllText(SelfTest.Location);
    }
}
