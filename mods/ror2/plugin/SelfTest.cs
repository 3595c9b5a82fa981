using System.Reflection;
using System.Text.RegularExpressions;
using BepInEx;
using BepInEx.Bootstrap;
using RoR2;
using UnityEngine;

namespace Lootstone;

/// <summary>The file that <c>/magnet selftest</c> writes. It names no player, and a part that throws costs only its own lines.</summary>
internal static class SelfTest
{
    private static readonly string[] PhysicsFacts =
        ["mass", "drag", "angularDrag", "useGravity", "isKinematic", "constraints", "interpolation", "collisionDetectionMode", "isTrigger", "radius"];

    /// <summary>The game's member in a message of Mono's, or of <see cref="Hidden"/>.</summary>
    private static readonly Regex Member = new(@"((?:RoR2|UnityEngine)[\w.]*)\.(?:get_|set_|add_)?(\w+)(?=\(|$| Due to|' not)");

    internal static string Location => Path.Combine(Paths.BepInExRootPath, "lootstone-selftest.txt");

    /// <summary>Empty unless it is a fault.</summary>
    internal static IEnumerable<string> FaultIf(bool isFault, string what) => isFault ? [$"FAULT: {what}"] : [];

    internal static string DescribePhysics(GameObject drop) => string.Join(", ", drop.GetComponents<Component>().Where(part => part).Select(part =>
    {
        var facts = PhysicsFacts.Select(name => part.GetType().GetProperty(name)).OfType<PropertyInfo>().Select(fact => $"{fact.Name}={fact.GetValue(part)}");
        return $"{part.GetType().Name}({string.Join(" ", facts)})";
    }));

    internal static void Write(IEnumerable<string> trial)
    {
        List<string> lines =
        [
            .. Section("Versions", () => Versions()),
            .. Section("Native library", () => [Library()]),
            .. Section("Members", () => Members()),
            .. Section("Pickup rules", () => PickupRules()),
            .. Section("Test drops", () => trial),
        ];
        var (faults, skipped) = (lines.Count(line => line.StartsWith("FAULT")), lines.Count(line => line.StartsWith("NOT RUN")));
        var verdict = $"Lootstone's self-test is done. Faults: {faults}. Parts not run: {skipped}.";
        // A folder's name may be that of its user.
        var text = string.Join("\n", [verdict, .. lines, ""]).Replace(Paths.BepInExRootPath, "BepInEx");
        try
        {
            File.WriteAllText(Location, text);
            Plugin.Log.LogInfo($"{verdict} See {Location}.");
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            Plugin.Log.LogWarning($"{Location} was not written: {Faults.Cause(fault)}\n{text}");
        }
    }

    private static List<string> Section(string title, Func<IEnumerable<string>> read)
    {
        List<string> lines = ["", $"[{title}]"];
        try
        {
            foreach (var line in read()) lines.Add(line);
        }
        catch (Exception fault)
        {
            lines.Add($"FAULT: {Faults.Cause(fault)}");
        }
        return lines;
    }

    private static IEnumerable<string> Versions() =>
    [
        $"Lootstone {Release.Version}, game {Application.version}, Unity {Application.unityVersion}, BepInEx {typeof(Paths).Assembly.GetName().Version}",
        $"{Environment.OSVersion}, runtime {Environment.Version}",
        $"Plugins: {string.Join(", ", Chainloader.PluginInfos.Keys)}",
    ];

    private static string Library() => lootstone_abi_version() is var version && version == LOOTSTONE_ABI_VERSION
        ? $"It is loaded, with ABI version {version}."
        : $"FAULT: it has ABI version {version}, and the plugin needs {LOOTSTONE_ABI_VERSION}.";

    private static IEnumerable<string> Members()
    {
        var causes = Faults.Outages.Concat(typeof(Hidden).GetProperties(Linker.Any).Select(Missing).OfType<string>()).Distinct().ToList();
        return causes.Count == 0 ? ["No member is missing, and no feature is off."] : causes.SelectMany(cause => Namesakes(cause).Prepend($"FAULT: {cause}"));
    }

    private static string? Missing(PropertyInfo lookUp)
    {
        try
        {
            lookUp.GetValue(null);
            return null;
        }
        catch (Exception fault)
        {
            return Faults.Cause(fault);
        }
    }

    /// <summary>What the game has in place of a missing member.</summary>
    private static IEnumerable<string> Namesakes(string cause) =>
        from Match missing in Member.Matches(cause)
        from assembly in AppDomain.CurrentDomain.GetAssemblies()
        from member in assembly.GetType(missing.Groups[1].Value)?.GetMembers(Linker.Any) ?? []
        where member.Name.Contains(missing.Groups[2].Value, StringComparison.OrdinalIgnoreCase)
        select $"  The game has the {member.MemberType.ToString().ToLowerInvariant()} {member}";

    private static IEnumerable<string> PickupRules() =>
        from ItemTier tier in Enum.GetValues(typeof(ItemTier))
        let def = ItemTierCatalog.GetItemTierDef(tier)
        select $"{tier}: {(def ? def.pickupRules.ToString() : "none")}";
}
