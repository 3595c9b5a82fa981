namespace Lootstone.Tests;

/// <summary>Items by the names that players know, and chat in their language.</summary>
internal sealed class NameTests : HostedTest
{
    [SetUp]
    public void LoadTheCatalog()
    {
        Language.Strings[(Loot.NameToken("Syringe"), "en")] = "Soldier's Syringe";
        Language.Strings[(Loot.NameToken("Syringe"), "de")] = "Spritze des Soldaten";
        Loot.Tier(ItemTier.Boss);
        Syringe(new(3, 0, 0));
        Loot.Pickup(Loot.Item("Knurl", ItemTier.Boss), new(3, 0, 1));
        Loot.Pickup(Loot.Equipment("Fruit"), new(3, 0, 2));
    }

    [TestCase("soldier's syringe", "Soldier's Syringe", "Syringe")]
    [TestCase("syringe", "Soldier's Syringe", "Syringe")]
    [TestCase("white", "Soldier's Syringe", "Syringe")]
    [TestCase("tier1, equipment", "Fruit", "Syringe Fruit")]
    [TestCase("boss", "Knurl", "Knurl")]
    [TestCase("soldiers siringe", "Soldier's Syringe", "")]
    public void AFilterTakesShownNamesIdsAndTiers(string words, string named, string left)
    {
        Game.Type(Guest, $"/magnet ignore {words}");
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining(named));
        Game.Type(Guest, "/magnet only *");
        Game.Type(Guest, "/magnet on");
        Game.Wait(1000);
        Assert.That(string.Join(" ", Loot.All().Select(loot => Loot.Name(loot.GetComponent<GenericPickupController>().pickup))), Is.EqualTo(left));
    }

    [TestCase("ignore hallowed", "Stew Hoof Hoof")]
    [TestCase("only meal", "Stew")]
    [TestCase("ignore temporary", "Relic Stew Hoof")]
    [TestCase("only Temporary", "Hoof")]
    [TestCase("only hoof", "Hoof Hoof")]
    public void AFilterKnowsTheNewTiersAndTemporaryItems(string filter, string taken)
    {
        Loot.All().ForEach(Object.Destroy);
        UniquePickup[] contents = [Loot.Item("Relic", ItemTier.Cursed), Loot.Item("Stew", ItemTier.FoodTier), Loot.Item("Hoof"), Loot.Item("Hoof") with { isTempItem = true }];
        foreach (var pickup in contents) Loot.Pickup(pickup, new(3, 0, 0));
        Game.Type(Guest, $"/magnet {filter}");
        Game.Type(Guest, "/magnet on");
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EquivalentTo(taken.Split(' ')));
    }

    [Test]
    public void TheHostReadsTheGamesLanguageAndGuestsThatOfTheSettings()
    {
        BootWith("[General]\nLanguage = fr");
        Language.currentLanguageName = "de";
        Game.Type(Owner, "/magnet ignore Soldier's Syringe");
        Assert.That(Owner.ReadChat().Single(), Is.StringContaining("Spritze des Soldaten"));

        SweepThreeDrops();
        Assert.That(Owner.ReadChat().Single(), Is.StringContaining("3 Gegenstände"));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("3 objets"));
    }

    [Test]
    public void PlayersWhoShareAScreenGetOneAnnouncement()
    {
        Language.currentLanguageName = "de";
        new Survivor("second", isHost: true).User!.connectionToClient = Owner.User!.connectionToClient;
        SweepThreeDrops();
        Assert.That(Owner.ReadChat(), Has.Count.EqualTo(1));
    }

    [Test]
    public void AFullEquipmentSlotIsMentionedOnce()
    {
        Guest.Body.inventory.Give(Loot.Equipment("Blackhole"));
        Game.Type(Guest, "/magnet only equipment");
        Game.Type(Guest, "/magnet on");
        Game.Wait(5000);
        Assert.That(Guest.ReadChat().Count(line => line.Contains("full")), Is.EqualTo(1));
    }

    private void SweepThreeDrops()
    {
        for (var i = 0; i < 3; i++) Syringe(Far(i));
        Sweep();
    }
}
