using BepInEx;
using BepInEx.Bootstrap;

namespace Lootstone.Tests;

internal sealed class GatherTests : HostedTest
{
    [Test]
    public void APickupKeepsEveryFieldAndItsLook()
    {
        var original = GenericPickupController.CreatePickup(new()
        {
            pickup = Loot.Item("Syringe") with { Rest = "decay 0.4, rented, and a field from a later version" },
            position = Far(),
            rotation = new() { y = 0.7f },
            prefabOverride = Loot.Prefab(new GenericPickupController()),
            chest = new ChestBehavior(),
            recycled = true,
            duplicated = true,
        });
        original.waitDuration = 2;
        AssertComesWhole(original.gameObject);
    }

    [Test]
    public void ACubeOffersTheSameOptionsInTheSameOrder() => AssertComesWhole(Loot.Picker(Loot.Item("Syringe"), Far()));

    [Test]
    public void ARollingDropIsStoppedAndFallsOntoItsSpot()
    {
        var drop = Syringe(Far());
        var body = drop.GetComponent<Rigidbody>();
        Game.Veto = (_, _) =>
        {
            body.velocity = body.angularVelocity = new(9, 9, 9);
            return false;
        };
        Vector3? spin = null;
        TeleportHelper.Before = _ => spin = body.angularVelocity;
        Sweep();
        Assert.That(OnRing(drop));
        Assert.That(drop.transform.position, Is.EqualTo(Host.SentTo(drop) with { y = Rigidbody.Radius }));
        Assert.That(spin, Is.EqualTo(default(Vector3)));
    }

    [Test]
    public void MachinesOpenCubesAndStagedPickupsAreUntouched()
    {
        foreach (var machine in new[] { "Scrapper", "Printer", "MealPrep", "Hoard", "SolusVendor", "LemurianEgg" })
        {
            Loot.Picker(Loot.Item(machine), Far(), Loot.PickerPrefab(machine));
        }
        var withoutAsset = Loot.PickerPrefab();
        withoutAsset.GetComponent<NetworkIdentity>().assetId = default;
        Loot.Picker(Loot.Item("Syringe"), Far(), withoutAsset);
        var (open, chosen) = (Loot.Picker(Loot.Item("Syringe"), Far()), Loot.Picker(Loot.Item("Syringe"), Far()));
        open.GetComponent<NetworkUIPromptController>().inUse = true;
        chosen.GetComponent<PickupPickerController>().available = false;
        var (inPod, inScene) = (Syringe(Far()), Syringe(Far()));
        inPod.transform.parent = new GameObject().transform;
        inScene.GetComponent<NetworkIdentity>().sceneId = new() { Value = 7 };
        Loot.Pickup(Loot.Artifact(), Far());
        Loot.Pickup(new() { pickupIndex = new() { Number = -1 } }, Far());
        var untouchable = Loot.All();
        Syringe(Far());

        Sweep();
        Assert.That(Loot.All().Where(loot => !OnRing(loot)), Is.EqualTo(untouchable));
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(1));
    }

    [Test]
    public void ACubeOpenedOrAPickupTakenInTheMiddleOfASweepIsNotMoved()
    {
        var (taken, cube, first) = (Syringe(new(50, 0, 0)), Loot.Picker(Loot.Item("Syringe"), new(50, 0, 5)), Syringe(Far()));
        var moved = new List<GameObject>();
        TeleportHelper.After = drop =>
        {
            moved.Add(drop);
            Guest.WalkOver(taken);
            cube.GetComponent<NetworkUIPromptController>().inUse = true;
        };
        Sweep();
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That(moved, Is.EqualTo(new[] { first }));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("open"));
    }

    [Test]
    public void ADropIsNotPulledInTheFrameOfItsMove()
    {
        BootWith("[Magnet]\nIntervalMs = 20\nRadius = 20\n[General]\nShareRing = false");
        Guest.Say("/magnet on");
        Syringe(Far());
        Game.Wait(1000);
        long movedAt = 0, pulledAt = 0;
        TeleportHelper.After = _ => movedAt = Engine.Milliseconds;
        GenericPickupController.Grant = (_, _) => (pulledAt = Engine.Milliseconds) > 0;
        Sweep();
        Assert.That(pulledAt - movedAt, Is.EqualTo(Host.FrameMs));
    }

    [Test]
    public void AThrowInAMoveLeavesThatDropWhereItWasForEveryone([Values("before", "before sending", "after")] string when, [Values(false, true)] bool cubes)
    {
        var drops = Enumerable.Range(0, 10).Select(i => cubes ? Loot.Picker(Loot.Item($"Item{i}"), Far(i)) : Loot.Pickup(Loot.Item($"Item{i}"), Far(i))).ToList();
        var identities = drops.Select(Loot.Identity).ToList();
        Action<GameObject> FailAt(string now) => drop => _ = now == when && drops.IndexOf(drop) < 4 ? throw new InvalidOperationException("Another mod's fault") : 0;
        (TeleportHelper.Before, TeleportHelper.BeforeSending, TeleportHelper.After) = (FailAt("before"), FailAt("before sending"), FailAt("after"));

        Sweep();
        Assert.That(Loot.All().Select(Loot.Identity), Is.EqualTo(identities));
        Assert.That(drops.Take(4).Select(drop => drop.transform.position), Is.EqualTo(Enumerable.Range(0, 4).Select(Far)));
        Assert.That(drops.Skip(4).All(OnRing));
        Assert.That(Host.Complaints.Single(), Is.StringContaining("Another mod's fault"));
    }

    [Test]
    public void AFaultInReadingTheStageIsNamedAndCostsOnlyThatSweep()
    {
        var terrain = Terrain.Flat();
        Game.EnterStage(terrain, null);
        var drop = Syringe(Far());
        Owner.Body.transform.position = default;
        var gates = Hidden.OpenGates.GetValue(terrain.Graph);
        Hidden.OpenGates.SetValue(terrain.Graph, null);
        Owner.Say("/gather");
        Game.Wait(500);
        Assert.That(Owner.ReadChat().Single(), Is.StringStarting("Nothing moved: Object reference"));
        Assert.That(Host.Complaints.Single(), Is.StringContaining("Ground.GiveTo"));

        Hidden.OpenGates.SetValue(terrain.Graph, gates);
        Owner.Say("/gather");
        Game.Wait(500);
        Assert.That(OnRing(drop));
    }

    [Test]
    public void ASecondSweepLeavesTheRingAsItHasFallen()
    {
        Owner.Body.transform.position = default;
        for (var i = 0; i < 8; i++) Syringe(Far(i));
        Sweep();
        var moves = 0;
        TeleportHelper.After = _ => moves++;
        Syringe(Far());
        Owner.Say("/gather");
        Game.Wait(1000);
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(9));
        Assert.That(moves, Is.EqualTo(1));
    }

    [Test]
    public void WhereDropletsAreNotListedTheSweepDoesNotWait()
    {
        PickupDropletController.AreTracked = false;
        Loot.Droplet(Loot.Item("Syringe"), Far(), flightMs: 2000);
        Loot.Droplet(Loot.Item("Bear"), Far(5), flightMs: 4000);
        Sweep();
        Assert.That(Loot.All().Select(OnRing), Is.EqualTo(new[] { true, false }));
    }

    [Test]
    public void RewardsInTheAirAreWaitedFor()
    {
        Loot.Droplet(Loot.Item("Syringe"), Far(), flightMs: 4000, from: new(0, 27, 6));
        Host.DefeatBoss();
        Game.Wait(5000);
        Assert.That(OnRing(Loot.All().Single()));
    }

    [Test]
    public void ADropletThatNeverLandsHoldsTheSweepOnlyBrieflyAndNearTheCentre([Values(false, true)] bool isOffTheMap)
    {
        var droplet = Loot.Droplet(Loot.Item("Syringe"), new(0, isOffTheMap ? -300 : 35, 0), flightMs: int.MaxValue);
        Syringe(Far(1));
        Host.DefeatBoss();
        Game.Wait(isOffTheMap ? 3500 : 9000);
        Assert.That(Loot.All().Where(loot => !OnRing(loot)), Is.EqualTo(new[] { droplet }));
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(1));
    }

    [Test]
    public void AChestOpenedAfterTheSweepFollowsItOnce()
    {
        BootWith("[General]\nLateDrops = true");
        Syringe(Far());
        Sweep();
        Loot.Droplet(Loot.Item("Bear"), Far(), flightMs: 1000);
        Game.Wait(4000);
        var ring = Loot.All().Select(Host.SentTo).ToList();
        Game.Wait(4000);
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(2));
        Assert.That(Loot.All().Select(Host.SentTo), Is.EqualTo(ring));
    }

    [Test]
    public void ACappedSweepRanksByTheTiersName()
    {
        const string FromAnotherMod = "99";
        string[] best =
            ["VoidTier3", "Tier3", "VoidBoss", "Boss", "Cursed", "VoidTier2", "Tier2", "Lunar", "Hex", "Page", "FoodTier", "Equipment", FromAnotherMod, "VoidTier1", "Tier1", "NoTier"];
        BootWith("[General]\nMaxDrops = 1");
        Owner.Body.transform.position = default;
        // The farthest would win a tie, and those are the worst.
        var drops = best.Select((tier, i) => Loot.Pickup(tier == "Equipment" ? Loot.Equipment(tier) : Loot.Item(tier, Enum.Parse<ItemTier>(tier)), Far(i))).ToList();
        var moved = new List<GameObject>();
        TeleportHelper.After = moved.Add;
        foreach (var _ in best)
        {
            Owner.Say("/gather");
            Game.Wait(500);
        }
        Assert.That(moved.Select(drop => best[drops.IndexOf(drop)]), Is.EqualTo(best));
    }

    [Test]
    public void SpotsFollowTheTrueGroundUnderRoofsAndAvoidItsHoles()
    {
        Physics.Surfaces = (x, _) => x < 0 ? [4] : [0.75f, 4];
        for (var i = 0; i < 12; i++) Syringe(Far(i));
        Sweep();
        var spots = Loot.All().Where(OnRing).Select(Host.SentTo).ToList();
        Assert.That(spots, Has.Count.EqualTo(12));
        Assert.That(spots.Where(spot => spot.x < 0 || spot.y != 1.75f), Is.Empty);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void GatesAreReadAtSweepTime(bool opensDuringTheDelay)
    {
        var terrain = Terrain.Flat(gateAt: at => (byte)(at.x < 0 ? 200 : 0));
        Game.EnterStage(terrain, new Vector3(0, 0, 0));
        for (var i = 0; i < 8; i++) Syringe(Far(i));
        Host.DefeatBoss();
        Game.Wait(2000);
        terrain.Graph!.SetGate(200, opensDuringTheDelay);
        Game.Wait(2000);
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(8));
        Assert.That(Loot.All().Any(loot => loot.transform.position.x < -1), Is.EqualTo(opensDuringTheDelay));
    }

    [Test]
    public void AGraphThatIsReplacedDuringTheDelayIsReadAgain([Values(50, 2000)] int afterMs)
    {
        for (var i = 0; i < 8; i++) Syringe(Far(i));
        Host.DefeatBoss();
        Game.Wait(afterMs);
        SceneInfo.instance!.groundNodes = Terrain.Flat(gateAt: at => (byte)(at.x < 0 ? 200 : 0)).Graph;
        Game.Wait(4000);
        Assert.That(Loot.All().Count(loot => OnRing(loot) && loot.transform.position.x > -1), Is.EqualTo(8));
    }

    [Test]
    public void ManyDropsAreReadOverSeveralFramesAndThoseTakenMeanwhileAreNotCounted()
    {
        BootWith("[General]\nMaxDrops = 1");
        Owner.Body.transform.position = default;
        var drops = Enumerable.Range(0, 300).Select(_ => Syringe(Far())).ToList();
        Game.Wait(1000);
        Game.Type(Owner, "/gather");
        Game.Frame(0);
        // By now the first drops have been read, and the last have not.
        drops[^1].Add(new NoMagnet());
        drops.Skip(200).Take(99).ToList().ForEach(Guest.WalkOver);
        Game.Wait(2000);
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(1));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("199"));
    }

    [Test]
    public void ADefaultSweepMovesAFewDropsAFrameAndEndsWithinSixtyFrames()
    {
        Owner.Body.transform.position = default;
        var drops = Enumerable.Range(0, 60).Select(i => Syringe(Far(i))).ToList();
        Owner.Say("/gather");
        var arrived = Enumerable.Range(0, 60).Select(_ =>
        {
            Game.Frame(16);
            return drops.Count(drop => drop.transform.position.x < 60);
        }).ToList();
        Assert.That(arrived.Zip(arrived.Prepend(0), (now, before) => now - before).Max(), Is.LessThanOrEqualTo(6));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("Gathered 60 drops."));
    }

    [Test]
    public void WhereNoRingFitsTheDropsArePiledAtTheCallersFeetIfTheSettingsSaySo([Values(false, true)] bool piles)
    {
        BootWith($"[Placement]\nPileRest = {piles}");
        Game.EnterStage(Terrain.Flat(gateAt: at => (byte)(at.DistanceTo(default) < 8 ? 0 : 200)), teleporter: null);
        (Owner.Body.transform.position, Guest.Body.transform.position) = (default, new(0, 0, 60));
        for (var i = 0; i < 5; i++) Syringe(Far(i));
        Owner.Say("/gather");
        Game.Wait(1000);
        Assert.That(Loot.All().Count(loot => loot.transform.position.DistanceTo(default) < 2), Is.EqualTo(piles ? 5 : 0));
    }

    [Test]
    public void NoDropLandsBesideAPlayerWhoWalksOntoTheRingMeanwhile()
    {
        var drops = Enumerable.Range(0, 60).Select(i => Syringe(Far(i))).ToList();
        Host.DefeatBoss();
        while (!drops.Any(OnRing)) Game.Frame(Host.FrameMs);
        Guest.Body.transform.position = new(-19, 0, 0);
        // The core hears of it with its next list of the players.
        Game.Frame(250, _ => { });
        var later = drops.Where(drop => !OnRing(drop)).ToList();
        Game.Wait(3000);
        Assert.That(later.Count(OnRing), Is.GreaterThan(50));
        Assert.That(later.Min(drop => drop.transform.position.DistanceTo(Guest.Body.footPosition)), Is.GreaterThanOrEqualTo(3));
    }

    [Test]
    public void AnotherBossGroupStartsNothing()
    {
        var drop = Syringe(Far());
        new GameObject(default, new BossGroup()).GetComponent<BossGroup>().Defeat();
        Game.Wait(5000);
        Assert.That(OnRing(drop), Is.False);
    }

    [Test]
    public void AClientWithTheModDoesNothing()
    {
        Guest.Say("/magnet on");
        var drop = Syringe(new(3, 0, 0));
        NetworkServer.active = false;
        Host.ChargeTeleporter();
        Game.Wait(5000);
        Assert.That(Api.Sweep(default), Is.False);
        Assert.That(drop.transform.position, Is.EqualTo(new Vector3(3, 0, 0)));
        Assert.That(GenericPickupController.Touches, Is.EqualTo(0));
        Assert.That(Host.Log, Is.Empty);
    }

    [Test]
    public void OnlyTheHostsGatherReachesAWholeStageThatHasNoTeleporter()
    {
        Game.EnterStage(Flat, teleporter: null);
        var drop = Syringe(new(900, 300, 0));
        Guest.Say("/gather");
        Game.Wait(500);
        Assert.That(drop.transform.position, Is.EqualTo(new Vector3(900, 300, 0)));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("operators"));

        Owner.Body.transform.position = default;
        Owner.Say("/gather");
        Game.Wait(500);
        Assert.That(Loot.All().Single().transform.position.DistanceTo(new(0, 1, 0)), Is.EqualTo(15).Within(0.5));
    }

    [Test]
    public void WithOrbGatherInstalledOnlyTheMagnetWorks()
    {
        Chainloader.PluginInfos["com.majai.orbgather"] = new PluginInfo();
        Game.Boot();
        Syringe(Far());
        Syringe(new(3, 0, 0));
        Guest.Say("/magnet");
        Owner.Say("/Gather");
        Sweep();
        Assert.That(Loot.All().Select(loot => loot.transform.position), Is.EqualTo(new[] { Far() }));
        Assert.That(Host.Complaints.Single(), Is.StringContaining("OrbGather is still installed"));
        Assert.That(Owner.ReadChat().Single(), Is.StringContaining("OrbGather is still installed"));
    }

    private void AssertComesWhole(GameObject original)
    {
        var identity = Loot.Identity(original);
        Sweep();
        Assert.That(OnRing(Loot.All().Single()));
        Assert.That(Loot.Identity(Loot.All().Single()), Is.EqualTo(identity));
    }
}
