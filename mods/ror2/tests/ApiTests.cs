namespace Lootstone.Tests;

internal sealed class ApiTests : HostedTest
{
    [Test]
    public void AnotherModStartsASweep()
    {
        Syringe(Far());
        Assert.That(Api.Sweep(new(-40, 0, 40)));
        Game.Wait(500);
        Assert.That(Loot.All().Single().transform.position.DistanceTo(new(-40, 1, 40)), Is.EqualTo(15).Within(0.5));
        Assert.That(Api.Sweep(new(float.NaN, 0, 0)), Is.False);
    }

    [Test]
    public void AVetoIsAskedForEachBody()
    {
        Game.Veto = (_, body) => body == Guest.Body;
        Owner.Body.transform.position = new(5, 0, 0);
        Owner.Say("/magnet on");
        Guest.Say("/magnet on");
        Syringe(new(1, 0, 0));
        Game.Wait(1000);
        Assert.That(Owner.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    [Test]
    public void BothFeaturesLeave([Values("marked", "marked prefab", "vetoed", "veto throws")] string how)
    {
        var drop = Loot.Pickup(Loot.Item("Syringe"), new(3, 0, 0), how == "marked prefab" ? Loot.Prefab(new GenericPickupController(), new NoMagnet()) : null);
        if (how == "marked") drop.Add(new NoMagnet());
        Game.Veto = (_, _) => how == "veto throws" ? throw new InvalidOperationException() : how == "vetoed";
        Guest.Say("/magnet on");
        Sweep();
        Assert.That(drop.transform.position, Is.EqualTo(new Vector3(3, 0, 0)));
        Assert.That(Host.Complaints.Count(), Is.EqualTo(how == "veto throws" ? 1 : 0));
    }

    [Test]
    public void AVetoThatGrantsThePickupDoesNotGetItPaidTwice([Values("pull", "move")] string act, [Values("touches", "destroys", "throws")] string how)
    {
        Syringe(act == "pull" ? new(3, 0, 0) : Far());
        Game.Wait(1000);
        var (asked, moves) = (0, 0);
        TeleportHelper.Before = _ => moves++;
        Game.Veto = (drop, _) =>
        {
            asked++;
            if (how == "touches") Guest.WalkOver(drop);
            else Guest.Body.inventory.Give(drop.GetComponent<GenericPickupController>().pickup);
            if (how == "destroys") Object.Destroy(drop);
            return how == "throws" ? throw new InvalidOperationException() : false;
        };
        Guest.Say("/magnet on");
        Sweep();
        Owner.Say("/gather");
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
        Assert.That((asked, moves, GenericPickupController.Touches), Is.EqualTo((1, 0, how == "touches" ? 1 : 0)));
        Assert.That(Host.Complaints.Count(), Is.EqualTo(how == "throws" ? 1 : 0));
    }

    [Test]
    public void AHookMayTypeACommandInTheMiddleOfAMove()
    {
        for (var i = 0; i < 3; i++) Syringe(Far(i));
        TeleportHelper.BeforeSending = _ => Owner.Say("/magnet");
        Sweep();
        Assert.That(Loot.All().Count(OnRing), Is.EqualTo(3));
        Assert.That(Owner.ReadChat().Count(line => line.StartsWith("Magnet")), Is.EqualTo(3));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [Test]
    public void AMarkMadeInTheMiddleOfASweepOrAPassIsHeeded([Values(true, false)] bool sweeping)
    {
        var drops = Enumerable.Range(0, 3).Select(i => Syringe(sweeping ? Far(i) : new(3, 0, i))).ToList();
        Game.Wait(1000);
        Game.Veto = (asked, _) =>
        {
            drops.FindAll(drop => drop != asked).ForEach(drop => drop.Add(new NoMagnet()));
            return false;
        };
        if (!sweeping) Guest.Say("/magnet on");
        Sweep();
        Assert.That(sweeping ? drops.Count(OnRing) : Guest.Holds.Count(), Is.EqualTo(1));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [Test]
    public void ThePublicSurfaceIsWhatTheManualLists() =>
        Assert.That(typeof(Api).Assembly.GetExportedTypes(), Is.EquivalentTo(new[] { typeof(Plugin), typeof(Api), typeof(NoMagnet) }));
}
