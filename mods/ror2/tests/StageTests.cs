namespace Lootstone.Tests;

/// <summary>The stages that have no teleporter. Each is won at the origin.</summary>
internal sealed class StageTests : HostedTest
{
    private List<GameObject> drops = [];
    private GameObject open = null!;

    [SetUp]
    public void Scatter()
    {
        // No teleporter will ever be charged here.
        BootWith("[General]\nTrigger = TeleporterCharged");
        Game.EnterStage(Flat, null);
        GameObject Reward(string prefab, int index) => Loot.Picker(Loot.Item("Syringe"), Far(index), Loot.PickerPrefab(prefab));
        drops = [.. Enumerable.Range(0, 40).Select(i => Syringe(Far(i))), Reward("OptionPickup", 50), Reward("FragmentPotentialPickup", 51)];
        open = Reward("OptionPickup", 52);
        open.GetComponent<NetworkUIPromptController>().inUse = true;
    }

    [Test]
    public void TheSimulacrumIsSweptAfterItsLastWaveIntoTheSafeZone()
    {
        var ward = Loot.Fixture(default, new InfiniteTowerSafeWardController { Radius = 20 }).GetComponent<InfiniteTowerSafeWardController>();
        var run = new InfiniteTowerRun(ward);
        RoR2.Run.instance = run;
        // More than the two rings in the zone can hold.
        var extra = Enumerable.Range(0, 40).Select(i => Syringe(new(-60, 0, i))).ToList();
        BootWith("[General]\nMaxDrops = 200");
        AssertSweptOnlyAfter(10, run.WinWave);
        Assert.That(extra.Where(OnRing).Concat(drops).Select(drop => drop.transform.position).Where(at => !ward.safeZone.IsInBounds(at)), Is.Empty);
    }

    [Test]
    public void TheVoidFieldsAreSweptToTheGroundUnderTheirRewards() =>
        AssertSweptOnlyAfter(1, new ArenaMissionController { rewardSpawnPosition = Loot.Fixture(new(0, 9, 0)) }.Win);

    [Test]
    public void TheMoonIsSweptToItsLastPillar()
    {
        var (mission, charged) = (new MoonBatteryMissionController(), 0);
        AssertSweptOnlyAfter(4, () =>
        {
            var pillar = Loot.Fixture(new(0, 0, 30 * (4 - ++charged)), new HoldoutZoneController());
            Engine.Send(mission, "OnBatteryCharged", pillar.GetComponent<HoldoutZoneController>());
        });
    }

    private void AssertSweptOnlyAfter(int steps, Action step)
    {
        var before = drops.Select(Loot.Identity).ToList();
        for (var i = 1; i < steps; i++) step();
        Game.Wait(5000);
        Assert.That(drops.Select(drop => drop.transform.position.x), Is.All.EqualTo(Far().x));
        step();
        Game.Wait(8000);
        Assert.That(drops.All(OnRing) && !OnRing(open));
        Assert.That(drops.Select(Loot.Identity), Is.EqualTo(before));
        Assert.That(Host.Complaints, Is.Empty);
    }
}
