namespace Lootstone.Tests;

internal sealed class OtherModTests : HostedTest
{
    private Survivor[] Party => [Owner, Guest];

    private string Holdings => string.Join(" / ", Party.Select(player => string.Join(" ", player.Holds.OrderBy(name => name))));

    [TestCase("no mod", "Bear Fruit Hoof Syringe / ")]
    [TestCase("ItemShare", "Bear Fruit Hoof Syringe / Bear Fruit Hoof Syringe")]
    [TestCase("InstancedLoot", "Hoof Syringe / Bear Fruit")]
    [TestCase("JustDropItems", "Bear Fruit Hoof Syringe Thrown / Bear Hoof Syringe")]
    [TestCase("InstanceBasedLoot", "Bear Fruit Hoof Syringe / ")]
    [TestCase("ShareSuite", "Bear Fruit Hoof Syringe / Bear Hoof Syringe")]
    public void SweepsAndMagnetsGiveWhatWalkingWould(string mod, string expected)
    {
        foreach (var drop in EnterStageWith(mod))
        {
            foreach (var player in Party) WalkOver(player, drop);
        }
        Assert.That(Holdings, Is.EqualTo(expected), "By walking");

        BootWith("[Magnet]\nRadius = 64\n[General]\nShareRing = false");
        var drops = EnterStageWith(mod);
        var shared = drops[0];
        WalkOver(Owner, shared);
        drops.RemoveAll(drop => !drop);
        var before = drops.Select(drop => (Identity: Loot.Identity(drop), At: drop.transform.position)).ToList();
        void AssertCameWhole(Vector3 centre)
        {
            WalkOver(Owner, shared);
            Assert.That(Loot.All().Select(Loot.Identity), Is.EqualTo(before.Select(drop => drop.Identity)));
            Assert.That(drops.Where(drop => Loot.NetId(drop) != 0).Select(drop => Host.SentTo(drop).DistanceTo(centre)), Is.All.InRange(14f, 16f));
            Assert.That(drops.Where((drop, i) => Loot.NetId(drop) == 0 && !drop.transform.position.Equals(before[i].At)), Is.Empty);
            // This one joins late, and must then follow the next sweeps too.
            NetworkServer.AddClient();
            Host.RequireClientsAgree();
        }

        // A sweep would leave what lay beside the guest.
        Guest.Body.transform.position = new(0, 0, 90);
        Sweep();
        AssertCameWhole(default);
        for (var i = 0; i < 5; i++)
        {
            Owner.Body.transform.position = new(i % 2 == 0 ? -40 : 0, 0, -40 + 10 * i);
            Owner.Say("/gather");
            Game.Wait(1000);
            AssertCameWhole(Owner.Body.footPosition);
        }

        // The owner is the nearer to every drop, as they were the first to walk.
        Guest.Body.transform.position = Owner.Body.footPosition with { y = 20 };
        foreach (var player in Party) player.Say("/magnet only *");
        foreach (var player in Party) player.Say("/magnet on");
        Game.Wait(10_000);
        Assert.That(Holdings, Is.EqualTo(expected));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [TestCase(100)]
    [TestCase(1000)]
    public void EachMagnetGetsItsShareWithoutHammeringTheDrop(int intervalMs)
    {
        BootWith($"[Magnet]\nIntervalMs = {intervalMs}");
        Survivor[] party = [Owner, Guest, new("third"), new("fourth")];
        OtherMods.Install("ItemShare", party, []);
        foreach (var player in party.Skip(1)) player.Say("/magnet on");
        Syringe(new(3, 0, 0));
        Game.Wait(5000);
        Assert.That(party.Select(player => player.Holds.Count()), Is.EqualTo(new[] { 0, 1, 1, 1 }));
        Assert.That(GenericPickupController.Touches, Is.LessThanOrEqualTo(3 * 5));
    }

    [Test]
    public void AMagnetTakesBackWhatItsPlayerThrows()
    {
        OtherMods.Install("Yeet", Party, []);
        Guest.Say("/magnet on");
        OtherMods.Throw(Loot.Item("Bear"), Guest.Body.footPosition);
        Game.Wait(1000);
        Assert.That(Holdings, Is.EqualTo(" / Bear"));
    }

    [Test]
    public void APickupThatWasNeverSpawnedIsLeftAlone()
    {
        var at = new Vector3(3, 0, 0);
        var drop = Object.Instantiate(GenericPickupController.StandardPrefab, at, default);
        drop.GetComponent<GenericPickupController>().pickup = Loot.Item("Syringe");
        Guest.Say("/magnet on");
        Sweep();
        Assert.That(GenericPickupController.Touches, Is.EqualTo(0));
        Assert.That(drop.transform.position, Is.EqualTo(at));
    }

    private List<GameObject> EnterStageWith(string mod)
    {
        Game.EnterStage(Flat, new Vector3(0, 0, 0));
        foreach (var player in Party) player.Body.inventory.Held.Clear();
        UniquePickup[] contents = [Loot.Item("Syringe"), Loot.Item("Bear"), Loot.Item("Hoof"), Loot.Equipment("Fruit")];
        GameObject[] drops = [.. contents.Select((pickup, i) => Loot.Pickup(pickup, Far(i))), Loot.Picker(Loot.Item("Crowbar"), Far(9))];
        var own = OtherMods.Install(mod, Party, drops);
        Game.Wait(1000);
        return [.. drops, .. own];
    }

    private void WalkOver(Survivor player, GameObject drop)
    {
        if (drop && drop.GetComponent<GenericPickupController>()) player.WalkOver(drop);
        Game.Wait(Host.FrameMs);
    }
}
