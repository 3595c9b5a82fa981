namespace Lootstone.Tests;

/// <summary>Whose an item is, in a lobby of four whose magnets all reach everything that is bought.</summary>
internal sealed class OwnerTests : HostedTest
{
    private static readonly Vector3 Shop = new(0, 0, 60);

    private Survivor[] party = [];

    private string Holdings => string.Join(" / ", party.Select(player => string.Join(" ", player.Holds.OrderBy(name => name))));

    [SetUp]
    public void Gather()
    {
        BootWith("[Magnet]\nStartsOn = true\nRadius = 20");
        party = [Owner, Guest, new("third"), new("fourth")];
        for (var i = 0; i < party.Length; i++) party[i].Body.transform.position = Shop with { x = 3 * i };
    }

    [Test]
    public void EachGetsWhatTheyBoughtAndTheRingIsLeftToBeShared()
    {
        // Each item comes down at the feet of the next player.
        Vector3 Beside(int buyer) => party[(buyer + 1) % 4].Body.footPosition;
        var chest = Loot.Fixture(Shop with { z = 50 }, new PurchaseInteraction(), new ChestBehavior());
        var printer = Loot.Fixture(Shop with { z = 66 }, new PurchaseInteraction());
        var scrapper = Loot.Fixture(Shop with { x = 4, z = 66 }, new NetworkUIPromptController(), new PickupPickerController { options = [default] });
        scrapper.GetComponent<PickupPickerController>().Selected = _ => { };
        var cube = Loot.Picker(Loot.Item("Syringe"), Beside(3));

        party[0].Use(chest);
        party[1].Use(printer);
        party[2].Choose(scrapper, 0);
        party[3].Choose(cube, 0);
        Game.Wait(1500);
        Loot.Droplet(Loot.Item("FromChest"), Beside(0), 1500, from: Shop with { y = 9, z = 50 }, chest.GetComponent<ChestBehavior>());
        Loot.Droplet(Loot.Item("Printed"), Beside(1), 1500, from: printer.transform.position with { y = 2 });
        Loot.Droplet(Loot.Item("Scrap"), Beside(2), 1500, from: scrapper.transform.position with { y = 2 });
        Game.Wait(500);
        // The next in line pays while the first item is still in the air.
        party[2].Use(printer);
        Game.Wait(1500);
        Loot.Droplet(Loot.Item("PrintedNext"), Beside(2), 1500, from: printer.transform.position with { y = 2 });
        Game.Wait(3000);
        const string Bought = "FromChest / Printed / PrintedNext Scrap / Hoof";
        Assert.That(Holdings, Is.EqualTo(Bought));

        var ring = Enumerable.Range(0, 40).Select(i => Syringe(Far(i))).ToList();
        Vector3[] places = [new(15, 0, 0), new(-15, 0, 0), new(0, 0, 14), new(10, 0, -11)];
        for (var i = 0; i < party.Length; i++) party[i].Body.transform.position = places[i];
        Sweep();
        Game.Wait(20_000);
        Assert.That(Holdings, Is.EqualTo(Bought));
        Assert.That(ring.All(OnRing));
        Assert.That(ring.Min(drop => places.Min(place => place.DistanceTo(drop.transform.position))), Is.GreaterThanOrEqualTo(3));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [Test]
    public void TheGraceLastsFifteenSecondsEvenWithAReleasedFile()
    {
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("\nOwnerGraceMs = 15000").And.StringContaining("\nRadius = 20"));
        Owner.Choose(Loot.Picker(Loot.Item("Syringe"), Guest.Body.footPosition), 0);
        Owner.Body.transform.position = Far();
        Game.Wait(14_500);
        Assert.That(Guest.Holds, Is.Empty);
        Game.Wait(2000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Hoof" }));
    }

    [Test]
    public void WhoeverStartsTheTeleporterDoesNotOwnItsRewards()
    {
        Owner.Use(TeleporterInteraction.instance!.gameObject);
        Loot.Droplet(Loot.Item("Reward"), Guest.Body.footPosition, 1000, from: new(0, 2, 0));
        Game.Wait(2000);
        Assert.That(Holdings, Is.EqualTo(" / Reward /  / "));
    }
}
