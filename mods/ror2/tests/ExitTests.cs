namespace Lootstone.Tests;

/// <summary>The hand-out when three players leave a stage. Their magnets are off.</summary>
internal sealed class ExitTests : HostedTest
{
    private Survivor[] party = [];

    [SetUp]
    public void SwitchOn()
    {
        BootWith("[General]\nOnExit = true");
        party = [Owner, Guest, new("third")];
    }

    [Test]
    public void ByDefaultNothingIsHandedOut()
    {
        BootWith("[General]\nDelay = 3");
        Syringe(Far());
        Leave(new SceneExitController());
        Assert.That(GenericPickupController.Touches, Is.EqualTo(0));
    }

    [TestCase("no mod", 20)]
    [TestCase("ItemShare", 60)]
    [TestCase("InstancedLoot", 20)]
    [TestCase("InstanceBasedLoot", 20)]
    [TestCase("JustDropItems", 60)]
    [TestCase("ShareSuite", 60)]
    public void NobodyGetsASecondCopyOrLosesATurn(string mod, int each)
    {
        var drops = Enumerable.Range(0, 60).Select(i => Loot.Pickup(Loot.Item($"Item{i}"), Far(i))).ToArray();
        OtherMods.Install(mod, party, drops);
        Game.Wait(1000);
        // Under a sharing mod, one player has had their share of a drop already.
        if (each == drops.Length) Owner.WalkOver(drops[0]);
        Leave(new SceneExitController());
        Assert.That(party.Select(player => player.Holds.Count(name => name != "Thrown")), Is.All.EqualTo(each));
        Assert.That(party.Select(player => player.Holds), Is.All.Unique);
        Assert.That(Loot.All().Where(loot => loot.GetComponent<GenericPickupController>()), Is.Empty);
        Assert.That(Host.Complaints, Is.Empty);
    }

    [Test]
    public void TheEarnerGetsTheirsAndTheGamesRulesHold()
    {
        Guest.Choose(Loot.Picker(Loot.Item("Syringe"), Far()), 0);
        Game.Wait(20_000);
        foreach (var player in party.Skip(1)) player.Body.inventory.Give(Loot.Equipment("Saw"));
        Loot.Pickup(Loot.Equipment("Fruit"), Far());
        var staying = new[] { Loot.Pickup(Loot.Item("Glass", ItemTier.Lunar), Far()), Loot.Picker(Loot.Item("Bear"), Far()), Loot.Pickup(Loot.Item("Kept"), Far()) };
        staying[^1].Add(new NoMagnet());
        Leave(new SceneExitControllerColossusPortal());
        Assert.That(party.Select(player => string.Join(" ", player.Holds)), Is.EqualTo(new[] { "Fruit", "Saw Hoof", "Saw" }));
        Assert.That(Loot.All(), Is.EqualTo(staying));
    }

    [Test]
    public void NeitherAnEarnedDropNorARefusalCostsATurn([Values(0, 1, 2)] int phase)
    {
        Game.Wait(phase);
        Guest.Choose(Loot.Picker(Loot.Item("Syringe"), Far(20)), 0);
        for (var i = 0; i < 3; i++) Syringe(Far(i));
        Loot.Pickup(Loot.Item("Private", ItemTier.Tier3), Far(30));
        Game.Veto = (drop, body) => drop.transform.position.z == 30 && body != party[2].Body;
        Game.Wait(1000);
        Leave(new SceneExitController());
        Assert.That(party.Select(player => player.Holds.Count(name => name == "Syringe")), Is.All.EqualTo(1));
    }

    [Test]
    public void TheDeadAndThoseWhoIgnoreAnItemArePassedOverAndWhatLandsMeanwhileCounts()
    {
        Owner.Body.healthComponent.alive = false;
        Loot.Item("Syringe");
        Guest.Say("/magnet ignore Syringe");
        Syringe(Far());
        Loot.Droplet(Loot.Item("Syringe"), Far(), flightMs: 1500);
        Leave(new SceneExitController());
        Assert.That(party.Select(player => player.Holds.Count()), Is.EqualTo(new[] { 0, 0, 2 }));
    }

    /// <summary>The game ends the stage four seconds later, at the soonest.</summary>
    private void Leave(Component exit)
    {
        Engine.Send(exit, "Begin");
        for (var frame = 0; frame < 4000 / 16; frame++) Game.Frame(16);
    }
}
