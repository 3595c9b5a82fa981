namespace Lootstone.Tests;

internal sealed class SettingsTests : HostedTest
{
    private const string OrbGathers = """
        ## Settings file was created by plugin OrbGather

        [General]
        Trigger = TeleporterCharged
        Delay = 1,5
        Sparkles = true

        [Placement]
        # Setting type: Single
        Distance = 8
        """;

    [Test]
    public void TheFirstStartWritesOrbGathersNamesAndDefaultsForModManagers()
    {
        var settings = string.Join(", ", File.ReadAllLines(Host.SettingsPath).Where(line => line != "" && !line.StartsWith('#')));
        Assert.That(settings, Is.StringContaining("Trigger = Either, Delay = 3, GatherCommandCubes = true, Announce = true, MaxDrops = 60, OpOnly = true, LateDrops = false, ExportStages = false")
            .And.StringContaining("[Magnet], Radius = 5, OpOnly = false, IntervalMs = 100, ThroughWalls = true, NoMagnetZones = [], Ignore = , MaxPickupsPerTick = 64")
            .And.StringContaining("[Placement], Distance = 15, Spacing = 3, RingSpacing = 4, HeightOffset = 1, MaxSnapDistance = 6"));
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("# Setting type: Boolean\n# Default value: true\nAnnounce")
            .And.StringContaining("# Setting type: Single\n# Default value: 15\n# Acceptable value range: From 2 to 100\nDistance")
            .And.StringContaining("# Setting type: Int32\n# Default value: 60\n# Acceptable value range: From 1 to 1000\nMaxDrops")
            .And.StringContaining("# Acceptable values: BossDefeated, TeleporterCharged, Either\nTrigger")
            .And.Not.StringContaining("permission"));
        Game.Boot();
        Assert.That(Host.Log, Is.Empty);
    }

    [Test]
    public void TheFirstStartTakesOverOrbGathersFileAndLeavesIt()
    {
        var old = Path.Combine(ConfigFolder, "com.majai.orbgather.cfg");
        File.Delete(Host.SettingsPath);
        File.WriteAllText(old, OrbGathers);
        Game.Boot();
        Assert.That(File.ReadAllText(old), Is.EqualTo(OrbGathers));
        Assert.That(Host.Complaints.Single(), Is.StringContaining("Sparkles"));

        File.WriteAllText(old, "[Placement]\nDistance = 25");
        Game.Boot();
        var drop = Syringe(Far());
        Sweep();
        Host.ChargeTeleporter();
        Game.Wait(1400);
        Assert.That(OnRing(drop), Is.False);
        Game.Wait(400);
        Assert.That(RingRadius(), Is.EqualTo(8).Within(0.5));
    }

    [TestCase("[Placement]\nDistance = 8,5")]
    [TestCase("\uFEFF[Placement]\r\nDistance=8.5\r\n")]
    [TestCase("[Placement]\nDistance = \"8.5\"")]
    [TestCase("[placement]\ndistance = 8.5")]
    [TestCase("; mine\n[Placement] # the ring\n// tighter\nDistance = 8.5 # was 15")]
    public void AFileAsPeopleTypeItReadsAsACleanOne(string text)
    {
        BootWith(text);
        Game.Boot();
        Syringe(Far());
        Sweep();
        Assert.That(RingRadius(), Is.EqualTo(8.5).Within(0.3));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [TestCase("[Placement]\nDistanse = 8", "Placement.Distance")]
    [TestCase("[Placement]\nDistance = 800", "2 to 100")]
    [TestCase("[Placement]\nDistance = far", "\"far\"")]
    [TestCase("[Placement]\n\n[Magnet", "line 3")]
    [TestCase("[Magnet]\nNoMagnetZones = [{\"from\": 1} ; mine]", "NoMagnetZones")]
    [TestCase("[Magnet]\nThrowGraceMs = 1", "no effect")]
    [TestCase("[Magnet]\nThrowsStay = true", "no effect")]
    [TestCase("[Magnet]\nThrowGraceMs = 1", "no effect")]
    [TestCase("[General]\nLanguage = xx", "no language")]
    public void AFaultIsNamedAndKeptForTheOwnerToMend(string text, string cause)
    {
        BootWith(text);
        Game.Type(Owner, "/magnet reload");
        Assert.That(Host.Complaints.Count(line => line.Contains(cause)), Is.EqualTo(2));
        Assert.That(Owner.ReadChat()[0], Is.StringContaining(cause));
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.EqualTo(text));
    }

    [Test]
    public void ASettingThatIsDeletedReturnsToItsDefault()
    {
        BootWith("[Placement]\nDistance = 8");
        File.WriteAllText(Host.SettingsPath, "[Placement]");
        Game.Type(Owner, "/magnet reload");
        Syringe(Far());
        Sweep();
        Assert.That(RingRadius(), Is.EqualTo(15).Within(0.5));
    }

    [Test]
    public void AFileThatIsMissingOnAReloadKeepsTheRunningSettings()
    {
        BootWith("[Placement]\nDistance = 8");
        File.Delete(Host.SettingsPath);
        Game.Type(Owner, "/magnet reload");
        Assert.That(Owner.ReadChat().Single(), Is.StringContaining("lootstone.cfg is missing"));
        AssertRing(8);
    }

    [Test]
    public void AFileOfTheFirstReleaseOpensWhole()
    {
        (string Section, string Key, string Text, object Value)[] settings =
        [
            ("General", "Trigger", "bossdefeated", Trigger.BossDefeated),
            ("General", "Delay", "1,5", 1.5f),
            ("General", "GatherCommandCubes", "false", false),
            ("General", "Announce", "False", false),
            ("General", "MaxDrops", "70", 70),
            ("General", "OpOnly", "false", false),
            ("General", "LateDrops", "true", true),
            ("General", "ExportStages", "true", true),
            ("Magnet", "Radius", "7,25", 7.25f),
            ("Magnet", "OpOnly", "true", true),
            ("Magnet", "IntervalMs", "200.0", 200),
            ("Magnet", "ThroughWalls", "false", false),
            ("Magnet", "NoMagnetZones", """[{\"world\": \"bazaar\", \"from\": [0, 0, 0], \"to\": [9, 9, 9]}]""", """[{"world": "bazaar", "from": [0, 0, 0], "to": [9, 9, 9]}]"""),
            ("Magnet", "MaxPickupsPerTick", "32", 32),
            ("Placement", "Distance", "8,5", 8.5f),
            ("Placement", "Spacing", "2", 2f),
            ("Placement", "RingSpacing", "3", 3f),
            ("Placement", "HeightOffset", "1,0", 1f),
            ("Placement", "MaxSnapDistance", "5", 5f),
        ];
        BootWith(string.Concat(settings.Select(setting => $"[{setting.Section}]\n## About it.\n# Setting type: String\n{setting.Key} = {setting.Text}\n")));
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("\nDelay = 1.5\n").And.StringContaining("\nStartsOn = false\n"));
        Game.Boot();
        Assert.That(settings.Select(setting => Game.Config[setting.Section, setting.Key].BoxedValue), Is.EqualTo(settings.Select(setting => setting.Value)));
        AssertRing(8.5);
        Assert.That(Host.Complaints, Is.Empty);
    }

    [TestCase("[Placement]\nSpacing = 1,5")]
    [TestCase("[placement] # the ring\nspacing = 1,5")]
    public void AChangeInAMenuAppliesAtOnceAndIsSavedBesideAnEditByHand(string edit)
    {
        File.WriteAllText(Host.SettingsPath, edit);
        Game.Config["Placement", "Distance"].BoxedValue = 8f;
        AssertRing(8);
        Game.Boot();
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("\nDistance = 8\n").And.StringContaining("\nSpacing = 1.5\n"));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [TestCase("Announce = yes")]
    [TestCase("Anounce = false")]
    [TestCase("Delay = -1")]
    public void AChangeInAMenuAppliesButSpoilsNoLine(string line)
    {
        BootWith($"[General]\n{line}");
        Game.Config["Placement", "Distance"].BoxedValue = 8f;
        Game.Frame(0);
        Game.Config["Placement", "Spacing"].BoxedValue = 2f;
        AssertRing(8);
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.EqualTo($"[General]\n{line}"));
        Assert.That(Host.Complaints.Count(complaint => complaint.Contains("not saved") && complaint.Contains(line)), Is.EqualTo(1));
    }

    [Test]
    public void AChangeInAMenuReachesMagnetsThatWereNeverSwitched()
    {
        Syringe(new(3, 0, 0));
        Game.Wait(1000);
        Game.Config["Magnet", "StartsOn"].BoxedValue = true;
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    [Test]
    public void BepInExsOwnReadingOfACommaNeverHolds()
    {
        File.WriteAllText(Host.SettingsPath, "[Placement]\nDistance = 8,5");
        Game.Type(Owner, "/magnet reload");
        Game.Config.Reload();
        Assert.That(Game.Config["Placement", "Distance"].BoxedValue, Is.EqualTo(8.5f));
        AssertRing(8.5);
    }

    [Test]
    public void AFileThatCannotBeWrittenStopsNothing()
    {
        File.Delete(Host.SettingsPath);
        Directory.CreateDirectory(Host.SettingsPath + ".tmp");
        Game.Boot();
        Syringe(Far());
        Sweep();
        Assert.That(Host.Complaints.First(), Is.StringContaining("was not written"));
        Assert.That(RingRadius(), Is.EqualTo(15).Within(0.5));
    }

    [Test]
    public void ASaveNeverWritesIntoTheOwnersFile()
    {
        const string Text = "[Placement]\nDistance = 8";
        var link = Path.Combine(Folder, "link");
        File.WriteAllText(Host.SettingsPath, Text);
        Assert.That(Run("ln", Host.SettingsPath, link).Status, Is.EqualTo(0));
        Game.Boot();
        Assert.That(File.ReadAllText(link), Is.EqualTo(Text));
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.StringContaining("\nDistance = 8\n").And.StringContaining("Spacing"));
    }

    [TestCase("")]
    [TestCase("[Magnet]\nThroughWalls = never")]
    public void AGuardThatCannotBeReadLeavesTheMagnetToTheHostUntilItIsMended(string text)
    {
        BootWith(text);
        Syringe(new(3, 0, 0));
        Game.Type(Guest, "/magnet on");
        Game.Wait(1000);
        Assert.That(Owner.ReadChat().Single(), Is.StringContaining("Can't read the settings"));
        Assert.That(Guest.ReadChat().Single(), Is.StringContaining("a file to mend"));
        Assert.That(Guest.Holds, Is.Empty);
        Assert.That(File.ReadAllText(Host.SettingsPath), Is.EqualTo(text));

        File.WriteAllText(Host.SettingsPath, "[Magnet]\nStartsOn = true");
        Game.Type(Owner, "/magnet reload");
        Game.Wait(1000);
        Assert.That(Guest.Holds, Is.EqualTo(new[] { "Syringe" }));
    }

    private void AssertRing(double radius)
    {
        Syringe(Far());
        Sweep();
        Assert.That(RingRadius(), Is.EqualTo(radius).Within(0.3));
    }

    private static float RingRadius() => Host.SentTo(Loot.All().Single()).DistanceTo(new(0, 1, 0));
}
