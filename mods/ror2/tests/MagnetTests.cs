namespace Lootstone.Tests;

internal sealed class MagnetTests : HostedTest
{
    private static readonly Vector3 Near = new(3, 0, 0);

    [SetUp]
    public void SwitchOn()
    {
        Game.Type(Guest, "/magnet on");
        Guest.ReadChat();
    }

    [Test]
    public void ADeadPlayersDronePullsNothing()
    {
        Guest.Body.isRemoteOp = true;
        Syringe(Near);
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.Empty);
        Guest.Body.isRemoteOp = false;
        Game.Wait(200);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    [Test]
    public void ANewPickupIsTouchedOnceJustAfterItsWait([Values(0, 50)] int phase)
    {
        Game.Wait(1000 + phase);
        // Made by another script's Update, so its Start has not run when the magnet first sees it.
        Game.Frame(Host.FrameMs, update =>
        {
            Syringe(Near);
            update();
        });
        Game.Wait(500);
        Assert.That(GenericPickupController.Touches, Is.EqualTo(0));
        Game.Wait(150);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That(GenericPickupController.Touches, Is.EqualTo(1));
    }

    [Test]
    public void EquipmentIsTakenOnlyIfAskedForAndNeverSwapped()
    {
        Loot.Pickup(Loot.Equipment("Fruit"), Near);
        Loot.Pickup(Loot.Equipment("Blackhole"), Near with { x = 4 });
        Game.Wait(2000);
        Assert.That(Guest.Holds, Is.Empty);
        Assert.That(Why(), Is.StringContaining("\"only\""));
        Game.Type(Guest, "/magnet only *");
        Game.Wait(5000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Fruit" }));
        Assert.That(Why(), Is.StringContaining("Blackhole").And.StringContaining("no room"));
    }

    [Test]
    public void WhatTheTouchRefusesIsNotTouchedAgainUntilTheInventoryChanges()
    {
        GenericPickupController.Grant = (_, _) => false;
        Syringe(Near);
        Loot.Pickup(Loot.Item("BearVoid", ItemTier.VoidTier1), Near);
        Game.Wait(10_000);
        Assert.That(GenericPickupController.Touches, Is.EqualTo(1));
        GenericPickupController.Grant = null;
        Guest.Body.inventory.Give(Loot.Item("Hoof"));
        Game.Wait(1000);
        Assert.That((string.Join(" ", Guest.Holds), GenericPickupController.Touches), Is.EqualTo(("Hoof Syringe", 2)));
    }

    [Test]
    public void CommandsThatMustWaitTheirTurnAreAllAnswered()
    {
        for (var i = 0; i < 3000; i++) Loot.Item($"Item{i}");
        for (var i = 0; i < 20; i++) Guest.Say("/magnet ignore nonesuch");
        Game.Frame(0);
        var atOnce = Guest.ReadChat().Count;
        Game.Wait(2000);
        Assert.That(atOnce, Is.LessThan(20));
        Assert.That(atOnce + Guest.ReadChat().Count, Is.EqualTo(20));
    }

    [Test]
    public void WhatNeedsAKeyPressStays()
    {
        Guest.Body.inventory.Give(Loot.Item("BearVoid", ItemTier.VoidTier1));
        UniquePickup[] staying = [Loot.Item("LunarDagger", ItemTier.Lunar), Loot.Equipment("Meteor", lunar: true), Loot.LunarCoin(), Loot.Item("CritGlassesVoid", ItemTier.VoidTier1)];
        var left = staying.Select(pickup => Loot.Pickup(pickup, Near)).Append(Loot.Picker(Loot.Item("Syringe"), Near)).ToList();
        Loot.Pickup(Loot.Item("BearVoid", ItemTier.VoidTier1), Near);
        Game.Wait(3000);
        Assert.That(Loot.All(), Is.EquivalentTo(left));
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "BearVoid", "BearVoid" }));
        Assert.That(Why(), Is.StringContaining("LunarCoin").And.StringContaining("key press").And.StringContaining("Command cube"));
    }

    [Test]
    public void AHookThatThrowsAfterTheGrantGivesOneCopy()
    {
        BootWith("[General]\nLateDrops = true");
        GenericPickupController.Grant = (pickup, body) =>
        {
            body.inventory.Give(pickup.pickup);
            throw new InvalidOperationException("Another mod's fault");
        };
        Owner.Body.transform.position = Near with { x = 7 };
        Owner.Say("/magnet on");
        var drop = Syringe(Near);
        Game.Wait(1000);
        Sweep();
        Game.Wait(100 * Host.FrameMs);
        Assert.That(Guest.Holds.Concat(Owner.Holds), Is.EqualTo(new[] { "Syringe" }));
        Assert.That(Loot.All(), Is.EqualTo(new[] { drop }));
        Assert.That(Host.Complaints.Single(), Is.StringContaining("Another mod's fault"));
    }

    [Test]
    public void APickupThatTheGameJustGaveAwayIsNotTouched()
    {
        BootWith("[Magnet]\nIntervalMs = 20\nRadius = 1");
        var drop = Syringe(Near);
        Game.Wait(1000);
        Game.Frame(Host.FrameMs, update =>
        {
            Owner.WalkOver(drop);
            Guest.Body.transform.position = Near;
            update();
        });
        Assert.That(Owner.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That(GenericPickupController.Touches, Is.EqualTo(1));
    }

    [Test]
    public void AWallStopsThePullOnlyIfTheHostSaysSo([Values(true, false)] bool throughWalls)
    {
        BootWith($"[Magnet]\nThroughWalls = {throughWalls}");
        Physics.WalledIn.Add(Near);
        Loot.Pickup(Loot.Item("Bear"), Near);
        Syringe(Near with { z = 2 });
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EquivalentTo(throughWalls ? ["Bear", "Syringe"] : new[] { "Syringe" }));
        Assert.That(Why().Contains("wall"), Is.EqualTo(!throughWalls));
    }

    [Test]
    public void AZoneCanNameAStage()
    {
        BootWith("""
            [Magnet]
            NoMagnetZones = [{"world": "bazaar", "from": [-9, -9, -9], "to": [9, 9, 9]}]
            """);
        // The file is now as BepInEx wrote it back.
        Game.Boot();
        foreach (var (stage, held) in new[] { ("bazaar", 0), ("golemplains", 1) })
        {
            Game.EnterStage(Flat, null, stage);
            Syringe(Near);
            Game.Wait(1000);
            Assert.That(Guest.Holds.Count(), Is.EqualTo(held), stage);
        }
    }

    [Test]
    public void AChoiceFollowsTheAccountAndItsSplitScreenSeat()
    {
        Survivor Join(ulong account, byte seat) => new(new NetworkUserId { value = account, subId = seat }, at: new(40 * seat, 0, 40 * (account % 10)));
        var first = Join(76561198000000001, 0);
        first.Say("/magnet on");
        first.Leave();
        Game.Boot();
        Survivor[] players = [Join(76561198000000001, 0), Join(76561198000000001, 1), Join(76561198000000002, 0)];
        foreach (var player in players) Syringe(player.Body.footPosition);
        Game.Wait(1000);
        Assert.That(players.Select(player => player.Holds.Count()), Is.EqualTo(new[] { 1, 0, 0 }));
    }

    [Test]
    public void APlayerWhoRejoinsIsFoundAgain()
    {
        Guest.Leave();
        Syringe(Near);
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.Empty);
        Guest.Join(isHost: false);
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    [Test]
    public void OneBrokenPickupOrPlayerCostsOnlyItself()
    {
        Owner.Say("/magnet on");
        Owner.User!.master!.Body = () => throw new InvalidOperationException("A broken body");
        Vector3[] places = [Near, Far(9)];
        var broken = places.Select(at => Loot.Picker(Loot.Item("Bear"), at)).ToList();
        broken.ForEach(cube => cube.Components.RemoveAll(part => part is NetworkUIPromptController));
        Syringe(Near);
        var far = Syringe(Far());
        Sweep();
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That(OnRing(far));
        Assert.That(broken.Select(cube => cube.transform.position), Is.EqualTo(places));
        Assert.That(Host.Complaints.Select(line => line.Split(',')[0]),
            Is.EquivalentTo(new[] { "Warning: A player's body could not be read", "Warning: A pickup could not be pulled", "Warning: A drop could not be moved" }));
    }

    private string Why()
    {
        Guest.Say("/magnet why");
        Game.Wait(200);
        return string.Join("\n", Guest.ReadChat());
    }
}
