namespace Lootstone.Tests;

/// <summary>A sweep among other players, and alone.</summary>
internal sealed class LobbyTests : HostedTest
{
    [Test]
    public void AloneAGatherHandsOverWhatAMagnetWouldTakeAndLaysOutTheRest()
    {
        Guest.Leave();
        Owner.Body.transform.position = default;
        Owner.Say("/magnet on");
        UniquePickup[] contents = [Loot.Item("Syringe"), Loot.Item("Clover", ItemTier.Tier3), Loot.Equipment("Fruit"), Loot.Equipment("Saw"), Loot.Item("Glass", ItemTier.Lunar)];
        foreach (var pickup in contents) Loot.Pickup(pickup, Far());
        Owner.Say("/magnet only *");
        Loot.Picker(Loot.Item("Bear"), Far());
        Game.Wait(1000);
        Gather(Owner);
        Assert.That(Owner.Holds.First(), Is.EqualTo("Clover"));
        Assert.That(Owner.Holds.Count(), Is.EqualTo(3));
        Assert.That(Loot.All().Select(OnRing), Is.EqualTo(new[] { true, true, true }));
    }

    [Test]
    public void WithCompanyEveryDropGoesToTheRingAndMagnetsLeaveItThere([Values(false, true)] bool byCommand)
    {
        BootWith("[Magnet]\nRadius = 20\nStartsOn = true");
        Owner.Body.transform.position = new(1, 0, 0);
        var drops = Enumerable.Range(0, 4).Select(i => Syringe(Far(i))).ToList();
        Game.Wait(1000);
        if (byCommand) Gather(Owner);
        else Sweep();
        Game.Wait(5000);
        Assert.That(GenericPickupController.Touches, Is.EqualTo(0));
        Assert.That(drops.All(OnRing));

        Guest.WalkOver(drops[0]);
        Guest.Leave();
        Game.Wait(2000);
        Assert.That((Guest.Holds.Count(), Owner.Holds.Count()), Is.EqualTo((1, 3)));
    }

    [Test]
    public void WithoutShareRingTheCallerGetsTheDropsInALobbyToo()
    {
        BootWith("[General]\nShareRing = false");
        Owner.Say("/magnet on");
        Syringe(Far());
        Game.Wait(1000);
        Gather(Owner);
        Assert.That(Owner.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    [Test]
    public void ADropThatATouchLeavesLyingGoesToTheRing()
    {
        BootWith("[General]\nShareRing = false");
        OtherMods.Install("ItemShare", [Owner, Guest], []);
        Owner.Body.transform.position = default;
        Owner.Say("/magnet on");
        var drop = Syringe(Far());
        Game.Wait(1000);
        Gather(Owner);
        Assert.That(Owner.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That(OnRing(drop));
    }

    [Test]
    public void TheStagesSweepLeavesTheBossRewardsAndWhatLiesBesideALivingPlayer([Values(false, true)] bool isAlive)
    {
        Guest.Body.transform.position = new(0, 0, 60);
        Guest.Body.healthComponent.alive = isAlive;
        Vector3 rewardAt = new(13, 0, 0), besideAt = new(5, 0, 60);
        var (reward, beside, far) = (Syringe(rewardAt), Syringe(besideAt), Syringe(Far()));
        Sweep();
        Assert.That(reward.transform.position, Is.EqualTo(rewardAt));
        Assert.That(beside.transform.position.Equals(besideAt), Is.EqualTo(isAlive));
        Assert.That(OnRing(far));
        Assert.That(Owner.ReadChat().Single(), Is.StringStarting(isAlive ? "Gathered 1 drop" : "Gathered 2 drops"));
    }

    [Test]
    public void WhereWallsCountAGuestGathersOnlyWhatTheySee()
    {
        BootWith("[Magnet]\nThroughWalls = false\n[General]\nOpOnly = false");
        var (seen, hidden) = (Syringe(Far()), Syringe(Far(9)));
        Physics.WalledIn.Add(Far(9));
        Gather(Guest);
        Assert.That((OnRing(seen), OnRing(hidden)), Is.EqualTo((true, false)));
    }

    [Test]
    public void BothFeaturesLeaveWhatTheHostIgnores()
    {
        Loot.Item("Syringe");
        Language.Strings[(Loot.NameToken("Syringe"), "en")] = "Soldier's Syringe";
        BootWith("[Magnet]\nIgnore = Soldier's Syringe\nStartsOn = true");
        // The first start has rewritten the file, as BepInEx spells it.
        Game.Boot();
        var (near, far) = (Syringe(new(3, 0, 0)), Syringe(Far()));
        Sweep();
        Assert.That(near && !OnRing(far));
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("\nIgnore = Soldier\\'s Syringe").And.StringContaining("\nShareRing = true"));
        Assert.That(Host.Complaints, Is.Empty);
    }

    private void Gather(Survivor caller)
    {
        caller.Say("/gather");
        Game.Wait(2000);
    }
}
