using System.Text.RegularExpressions;
using Mono.Cecil;

namespace Lootstone.Tests;

/// <summary>Runs the plugin, and the checker of the game's files, against changed copies of the stand-in.</summary>
internal sealed class GameUpdateTests : HostedTest
{
    private string Updated => Path.Combine(Folder, "Managed");

    [TestCase("GenericPickupController", "OnTriggerStay", "The magnet", "touch gather cubes commands")]
    [TestCase("Inventory", "EquipmentSetFull", "The magnet", "touch gather cubes commands")]
    [TestCase("ItemTierDef", "pickupRules", "The magnet", "touch gather cubes commands")]
    [TestCase("Inventory", "GetItemCountEffective", "Watching inventories, Held mode", "touch magnet gather cubes commands")]
    [TestCase("Physics", "Linecast", "The line of sight", "touch magnet gather cubes commands")]
    [TestCase("TeleportHelper", "TeleportGameObject", "Gather", "touch magnet commands")]
    [TestCase("NodeGraph", "openGates", "Gather", "touch magnet commands")]
    [TestCase("NetworkUIPromptController", "get_inUse", "Gathering Command cubes", "touch magnet gather commands")]
    [TestCase("PickupPickerController", "get_available", "Gathering Command cubes", "touch magnet gather commands")]
    [TestCase("PickupIndexNetworker", "get_NetworkpickupState", "Gathering Command cubes", "touch magnet gather commands")]
    [TestCase("BossGroup", "add_onBossGroupDefeatedServer", "The teleporter's sweep", "touch magnet commands")]
    [TestCase("Chat", "CCSay", "The command hook", "touch magnet gather cubes")]
    [TestCase("ChatMessageBase", "GetTypeIndex", "Chat", "touch magnet gather cubes")]
    [TestCase("GenericPickupController", "consumed", "Lootstone", "touch")]
    [TestCase("GenericPickupController", "get_pickup", "Lootstone", "touch")]
    [TestCase("UniquePickup", "pickupIndex", "Lootstone", "touch")]
    [TestCase("CharacterBody", "get_isRemoteOp", "The command hook, Greeting players, Listening for keys, The magnet, Gather", "touch")]
    [TestCase("NetworkUserId", "subId", "The command hook, Naming players, The host's language, Greeting players, Listening for keys, The magnet, Gather", "touch")]
    [TestCase("PickupCatalog", "get_allPickups", "The self-test's trial, Naming items", "touch magnet gather cubes commands")]
    [TestCase("Language", "get_currentLanguageName", "Naming items, The host's language", "touch magnet gather cubes commands")]
    [TestCase("NetworkUser", "userName", "Naming players", "touch magnet gather cubes commands")]
    [TestCase("LocalUser", "get_isUIFocused", "Listening for keys", "touch magnet gather cubes commands")]
    [TestCase("PickupDropletController", "CreatePickup", "Following droplets", "touch magnet gather cubes commands")]
    [TestCase("NetworkServer", "HideForConnection", "Resending drops", "touch magnet gather cubes commands")]
    public void AMissingMemberTurnsItsFeatureOffWithOneLine(string type, string member, string features, string stillWorking)
    {
        Rewrite.CopyAll(Updated, module => Rewrite.Rename(module, type, member));
        var check = Task.Run(Check);
        AssertRuns(stillWorking, [.. features.Split(", ").Select(feature => $"(Error|Warning): {feature} is off: .*{member}.*")]);
        Assert.That(check.Result, Is.StringStarting("1 ").And.StringContaining(member));
    }

    [Test]
    public void EachHookGoesOffAloneAndTheSelfTestSaysWhatTheGameHasInstead()
    {
        (string Type, string Member, string Feature)[] changes =
        [
            ("UniquePickup", "get_isTempItem", "Telling temporary items"),
            ("PurchaseInteraction", "lastActivator", "Telling who opened a chest"),
            ("GlobalEventManager", "add_OnInteractionsGlobal", "Telling who paid"),
            ("PickupPickerController", "HandlePickupSelected", "Telling who chose"),
            ("InfiniteTowerRun", "IsStageTransitionWave", "The Simulacrum's sweep"),
            ("ArenaMissionController", "rewardSpawnPosition", "The Void Fields' sweep"),
            ("MoonBatteryMissionController", "OnBatteryCharged", "The Moon's sweep"),
            ("SceneExitController", "Begin", "The hand-out at an exit"),
            ("SceneExitControllerColossusPortal", "Begin", "The hand-out at a green portal"),
            ("PickupDef", "get_pickupIndex", "The self-test's trial"),
        ];
        Rewrite.CopyAll(Updated, module => Array.ForEach(changes, change => Rewrite.Rename(module, change.Type, change.Member)));
        AssertRuns("touch magnet gather cubes commands", [.. changes.Select(change => $"Error: {change.Feature} is off: .*{change.Member}.*")]);
        var report = File.ReadAllText(SelfTest.Location);
        Assert.That(changes.Where(change => !Regex.IsMatch(report, $"The game has the .* {change.Member}Renamed")), Is.Empty, report);
    }

    [Test]
    public void AMissingTypeTurnsOffOnlyItsHook()
    {
        Rewrite.CopyAll(Updated, module =>
        {
            var types = module.GetTypes().Concat(module.GetTypeReferences());
            foreach (var type in types.Where(type => type.Name is "InfiniteTowerSafeWardController" or "SceneExitControllerColossusPortal")) type.Name += "Renamed";
        });
        AssertRuns("touch magnet gather cubes commands", "Error: The Simulacrum's sweep is off: .*", "Error: The hand-out at a green portal is off: .*");
    }

    [Test]
    public void NothingNeedsTheMemberThatOnlyVersion15Has()
    {
        Rewrite.CopyAll(Updated, module => Rewrite.Rename(module, "PickupPickerController", "pickupThatGeneratedOptions"));
        AssertRuns("touch magnet gather cubes commands");
        Assert.That(Check(), Is.StringStarting("0 "));
    }

    [Test]
    public void AMissingLibraryTurnsAllOffWithOneLine()
    {
        Rewrite.CopyAll(Updated, _ => { });
        File.Delete(Path.Combine(Updated, "liblootstone_native.so"));
        AssertRuns("touch", "Error: Lootstone is off: lootstone_native is not beside Lootstone.dll.*");
        Assert.That(File.ReadAllText(SelfTest.Location), Is.StringContaining("[Native library]\nFAULT"));
    }

    [Test]
    public void ALibraryOfAnEarlierVersionTurnsAllOffWithOneLine()
    {
        Rewrite.CopyAll(Updated, _ => { });
        var source = Path.Combine(Folder, "earlier.c");
        File.WriteAllText(source, "int lootstone_abi_version(void) { return 1; }");
        Assert.That(Run("cc", "-shared", "-o", Path.Combine(Updated, "liblootstone_native.so"), source).Status, Is.EqualTo(0));
        AssertRuns("touch", "Error: Lootstone is off: lootstone_native is from another version.*");
    }

    [Test]
    public void TheCheckerPassesTheUnchangedGame()
    {
        Rewrite.CopyAll(Updated, _ => { });
        Assert.That(Check(), Is.StringStarting("0 ").And.StringContaining(": 0 faults").And.Not.StringContaining("NOT CHECKED"));
    }

    [Test]
    public void TheCheckerSeesMoreThanNames()
    {
        Rewrite.CopyAll(Updated, module =>
        {
            if (module.Name != "RoR2.dll") return;
            FieldDefinition Field(string type, string name) => module.GetType(type).Fields.Single(field => field.Name == name);
            Field("RoR2.PickupDef", "internalName").IsPrivate = true;
            Field("RoR2.PickupDef", "coinValue").IsStatic = true;
            Field("RoR2.ItemTier", "value__").FieldType = module.TypeSystem.Byte;
            Field("RoR2.GenericPickupController", "consumed").FieldType = module.TypeSystem.Int32;
            module.GetType("RoR2.BossGroup").Name = "Bosses";
        });
        File.Delete(Path.Combine(Updated, "UnityEngine.PhysicsModule.dll"));
        File.Delete(Path.Combine(Updated, "0Harmony.dll"));
        File.WriteAllText(Path.Combine(Updated, "BepInEx.dll"), "half a download");
        var report = Check();
        string[] faults = ["internalName is not public", "coinValue differs", "ItemTier is no longer", "consumed", "BossGroup is missing", "PhysicsModule.dll is missing", "NOT CHECKED: 0Harmony", "BepInEx.dll, or one"];
        Assert.That(faults.Where(fault => !report.Contains(fault)), Is.Empty, report);
    }

    /// <summary>In a process of its own: prints what works, then what the log complains of.</summary>
    internal static void TryFeatures(string folder)
    {
        using var game = new Host(folder);
        game.EnterStage(Flat, new Vector3(0, 0, 0));
        var guest = new Survivor("guest");
        game.Boot();
        var (walkedOver, near, far, cube) = (Syringe(Far(9)), Syringe(new(3, 0, 0)), Syringe(Far()), Loot.Picker(Loot.Item("Bear"), Far(5)));
        game.Wait(1000);
        guest.WalkOver(walkedOver);
        game.Type(guest, "/magnet status");
        var answered = guest.ReadChat() is [not "/magnet status", ..];
        Host.DefeatBoss();
        game.Wait(4000);
        // The catalog has no tier's entry here, so it makes no drop.
        if (answered) Survivor.SayAs(null, "/magnet selftest");
        game.Frame(0);
        (string Name, bool Works)[] features = [("touch", !walkedOver), ("magnet", !near), ("gather", OnRing(far)), ("cubes", OnRing(cube)), ("commands", answered)];
        Console.WriteLine(string.Join(" ", features.Where(feature => feature.Works).Select(feature => feature.Name)));
        Console.WriteLine($"{guest.Holds.Count() + Loot.All().Count} items");
        Host.Complaints.ToList().ForEach(Console.WriteLine);
    }

    private void AssertRuns(string working, params string[] complaints)
    {
        Guest.Say("/magnet on");
        Game.Boot();
        var lines = Run("mono", Path.Combine(Updated, "Lootstone.Tests.dll"), "try-features", Folder).Output.TrimEnd().Split('\n');
        Assert.That(lines.Take(2), Is.EqualTo(new[] { working, "4 items" }), string.Join("\n", lines));
        Assert.That(string.Join("\n", lines.Skip(2)), Is.StringMatching($"^{string.Join("\n", complaints)}$"));
    }

    private string Check()
    {
        // Alone in its folder, as xtask runs it.
        var checker = Path.Combine(Folder, "CheckGame.dll");
        foreach (var name in new[] { "CheckGame.dll", "Mono.Cecil.dll" }) File.Copy(Path.Combine(Rewrite.Built, name), Path.Combine(Folder, name));
        var (status, output) = Run("mono", checker, Path.Combine(Rewrite.Built, "Lootstone.dll"), Updated);
        return $"{status} {output}";
    }
}
