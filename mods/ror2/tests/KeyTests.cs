using BepInEx.Bootstrap;
using BepInEx.Configuration;
using RiskOfOptions;

namespace Lootstone.Tests;

internal sealed class KeyTests : HostedTest
{
    [Test]
    public void TheHostsKeysSwitchTheMagnetAndGatherEvenOnTheRun()
    {
        Game.Press(KeyCode.W, KeyCode.F6);
        Game.Wait(200);
        Game.Press(KeyCode.F6);
        Assert.That(Owner.ReadChat(), Is.EqualTo(new[] { "Magnet on.", "Magnet off." }));

        var drop = Syringe(Far());
        Owner.Body.transform.position = default;
        Game.Press(KeyCode.F7);
        Game.Wait(1000);
        Assert.That(OnRing(drop));
    }

    [Test]
    public void AKeyDoesNothingInTheChatBoxOrInAnothersGame()
    {
        Owner.User!.localUser!.isUIFocused = true;
        Game.Press(KeyCode.F6);
        (Owner.User.localUser.isUIFocused, NetworkServer.active) = (false, false);
        Game.Press(KeyCode.F6);
        Assert.That(Owner.ReadChat(), Is.Empty);
    }

    [Test]
    public void AKeyCanBeChangedOrUnbound()
    {
        File.WriteAllText(Path.Combine(ConfigFolder, "lootstone.keys.cfg"), "[Keys]\nMagnet = M + LeftControl\nGather =");
        Game.Type(Owner, "/magnet reload");
        Owner.ReadChat();
        Game.Press(KeyCode.F6, KeyCode.F7, KeyCode.M);
        Game.Wait(500);
        Assert.That(Owner.ReadChat(), Is.Empty);
        Game.Press(KeyCode.LeftControl, KeyCode.M);
        Assert.That(Owner.ReadChat(), Is.EqualTo(new[] { "Magnet on." }));
    }

    [TestCase("Gather = M + LeftControl", true)]
    [TestCase("Gather = Control G", false)]
    [TestCase("Gahter = G", false)]
    [TestCase("Gather G", false)]
    public void AKeyFromTheMenuWorksAtOnceAndIsSavedUnlessALineIsFaulty(string line, bool isSound)
    {
        var (path, typed) = (Path.Combine(ConfigFolder, "lootstone.keys.cfg"), $"[Keys]\nMagnet = F6\n{line}\n");
        File.WriteAllText(path, typed);
        var info = Chainloader.PluginInfos[OptionsScreen.Guid] = new();
        info.Instance = new OptionsPlugin();
        Game.Boot();
        Assert.That(File.ReadAllText(path), Is.EqualTo(typed));

        ModSettingsManager.Added.Last(added => added.Option.Entry.Definition.Key == "Magnet").Option.Entry.BoxedValue = new KeyboardShortcut(KeyCode.M);
        Game.Press(KeyCode.M);
        Assert.That(Owner.ReadChat(), Is.EqualTo(new[] { "Magnet on." }));
        if (isSound) Assert.That(File.ReadAllLines(path), Has.Member("Magnet = M").And.Member(line));
        else Assert.That(File.ReadAllText(path), Is.EqualTo(typed));
        Assert.That(Host.Complaints.Count(complaint => complaint.Contains("not saved")), Is.EqualTo(isSound ? 0 : 1));
    }
}
