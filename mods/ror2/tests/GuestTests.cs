using BepInEx;

namespace Lootstone.Tests;

/// <summary>What guests see of a move, and where their account ids are kept.</summary>
internal sealed class GuestTests : HostedTest
{
    [Test]
    public void AGuestGetsAFreshCopyOfAFallingDrop()
    {
        var drop = Syringe(new(80, -20, 0));
        drop.GetComponent<Rigidbody>().velocity = new(0, -1, 0);
        var identity = Loot.Identity(drop);
        Sweep();
        Assert.That(OnRing(drop));
        Assert.That(Loot.Identity(drop), Is.EqualTo(identity));
        Assert.That(Host.Complaints, Is.Empty);
        Host.RequireClientsAgree();
    }

    [Test]
    public void OneSettingDoesWithoutTheTeleportMessage()
    {
        BootWith("[General]\nResendDrops = true");
        TeleportHelper.Before = _ => throw new InvalidOperationException("It fails in this version.");
        var drop = Syringe(Far());
        Sweep();
        Assert.That(OnRing(drop));
        Host.RequireClientsAgree();
    }

    [Test]
    public void ChoicesMoveWholeOutOfWhatAProfileExports([Values(false, true)] bool hasNewerFile)
    {
        const string Id = "76561198000000001", Released = $$"""{"version": 1, "players": {"{{Id}}": {"magnet": true, "radius": 2, "fromLater": [1]} } }""";
        var player = new Survivor(new NetworkUserId { value = ulong.Parse(Id) });
        if (hasNewerFile) Game.Type(player, "/magnet radius 4");
        Game.Boot();
        var old = Directory.CreateDirectory(Path.Combine(ConfigFolder, "lootstone")).FullName;
        foreach (var name in new[] { "players.json", "players.json.tmp", "players.unreadable-1.json" }) File.WriteAllText(Path.Combine(old, name), Released);
        Game.Boot();
        var kept = Directory.GetFiles(Path.Combine(Folder, "lootstone"));
        Assert.That(kept.Count(file => File.ReadAllText(file) == Released), Is.EqualTo(3));
        Syringe(new(1, 0, 0));
        Game.Wait(1000);
        Assert.That(player.Holds.Count(), Is.EqualTo(hasNewerFile ? 0 : 1));

        // A spoilt file is set aside, and the next choice is saved.
        File.WriteAllText(Path.Combine(Folder, "lootstone", "players.dat"), Id + " spoilt");
        Game.Type(player, "/magnet radius 3");
        Game.Boot();
        var exported = Directory.GetFiles(Paths.BepInExRootPath, "*", SearchOption.AllDirectories)
            .Where(file => file.StartsWith(ConfigFolder) || Path.GetExtension(file) is ".cfg" or ".txt" or ".json" or ".yml" or ".yaml" or ".ini");
        Assert.That(exported.Where(file => File.ReadAllText(file).Contains(Id)), Is.Empty);
        Assert.That(File.ReadAllText(Path.Combine(Folder, "lootstone", "players.dat")), Is.StringContaining(Id).And.StringContaining("radius"));
    }
}
