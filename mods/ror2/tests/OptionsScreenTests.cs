using BepInEx;
using BepInEx.Bootstrap;
using RiskOfOptions;

namespace Lootstone.Tests;

internal sealed class OptionsScreenTests : HostedTest
{
    [Test]
    public void EverySwitchNumberChoiceAndKeyGetsTheControlThatSuitsIt()
    {
        ModSettingsManager.Added.Clear();
        var info = Chainloader.PluginInfos[OptionsScreen.Guid] = new PluginInfo();
        info.Instance = new OptionsPlugin();
        BootWith("[General]\nDelay = 1,5");
        var shown = ModSettingsManager.Added.Select(added => added.Option.ToString()).ToList();
        string[] samples =
        [
            "General.Delay: StepSliderOption at 1.5 from 0 to 120 by 0.5",
            "General.MaxDrops: IntSliderOption at 60 from 1 to 1000",
            "General.Announce: CheckBoxOption at True",
            "General.ShareRing: CheckBoxOption at True",
            "General.Trigger: ChoiceOption at Either",
            "Keys.Magnet: KeyBindOption at F6",
            "Keys.Gather: KeyBindOption at F7",
        ];
        Assert.That(samples, Is.SubsetOf(shown));
        Assert.That(shown, Has.Count.EqualTo(File.ReadAllLines(Host.SettingsPath).Count(line => line.StartsWith("# Setting type") && !line.EndsWith("String")) + 2));
        Assert.That(ModSettingsManager.Added.Select(added => added.Mod), Is.All.EqualTo("lootstone Lootstone"));
        Assert.That(Host.Complaints, Is.Empty);
    }

    [Test]
    public void AVersionWithOtherMembersCostsOnlyThePage()
    {
        Chainloader.PluginInfos[OptionsScreen.Guid] = new PluginInfo { Instance = Chainloader.PluginInfos[Api.Guid].Instance };
        Game.Boot();
        var drop = Syringe(Far());
        Sweep();
        Assert.That(OnRing(drop));
        Assert.That(Host.Complaints.Single(), Is.StringStarting("Error: The page in Risk of Options is off"));
    }
}
