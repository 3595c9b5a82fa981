using BepInEx;
using BepInEx.Configuration;

namespace Lootstone;

/// <summary>
/// Keeps the .cfg and the typed entries that menus show in step. The core reads the file, since BepInEx would take 1,5
/// for 15 and say nothing of a misspelt name. BepInEx writes it, but only when no line would be spoilt.
/// </summary>
internal sealed class SettingsFile
{
    private readonly Core core;
    /// <summary>The entries that a menu has changed, and that the file does not hold yet.</summary>
    private readonly HashSet<ConfigEntryBase> unsaved = [];
    private readonly ConfigEntry<bool> resendDrops;
    private bool hasChanged, isSaveDue;

    internal SettingsFile(Core core, ConfigFile config)
    {
        (this.core, config.SaveOnConfigSet) = (core, false);
        Entries = new(config);
        resendDrops = (ConfigEntry<bool>)Entries.Find("General.ResendDrops")!;
        if (!File.Exists(Location))
        {
            TakeOver();
            Save();
        }
        else
        {
            Revert();
            // Saving adds the settings that are new in this release.
            isSaveDue = true;
        }

        config.SettingChanged += (_, change) =>
        {
            unsaved.Add(change.ChangedSetting);
            hasChanged = true;
        };
        // Another mod has made BepInEx read the file, so the entries hold its reading and not a player's wish.
        config.ConfigReloaded += (_, _) => Revert();
    }

    internal static string Location => Path.Combine(Paths.ConfigPath, Api.Guid + ".cfg");

    internal Entries Entries { get; }

    internal bool ResendsDrops => resendDrops.Value;

    /// <summary>Makes the menus show what the file holds.</summary>
    internal void Revert()
    {
        unsaved.Clear();
        if (core.ListSettingsFile(Location) is { } lines) Show(lines);
        hasChanged = false;
    }

    /// <summary>Applies what a menu has changed. False if nothing has.</summary>
    internal bool ApplyChanges()
    {
        if (!hasChanged) return false;
        // If the file can't be read, the core says why.
        if (Lines() is { } lines) core.GiveSettings([.. lines.Where(line => !IsUnsaved(line.Name)), .. Entries.Lines(unsaved)]);
        else core.GiveSettingsFile(Location);
        (hasChanged, isSaveDue) = (false, true);
        return true;
    }

    /// <summary>To be called once the core has judged the settings, since only it can tell a faulty list or zone.</summary>
    internal void SaveIfDue(bool hasCoreWarned)
    {
        if (!isSaveDue) return;
        isSaveDue = false;
        if (Lines() is not { } lines) return;
        var obstacle = Show(lines) ?? (hasCoreWarned ? "a faulty line" : null);
        hasChanged = false;
        if (obstacle == null) Save();
        else if (unsaved.Count > 0) Faults.WarnOnce($"Changes from the menu are not saved, since that would rewrite {obstacle} in {Location}.");
    }

    private List<(string Name, string Value)>? Lines() => File.Exists(Location) ? core.ListSettingsFile(Location) : Entries.Lines(Entries.All);

    private bool IsUnsaved(string name) => Entries.Find(name) is { } entry && unsaved.Contains(entry);

    /// <summary>Puts the file's lines in the entries. Returns a line that saving the entries would spoil, if there is one.</summary>
    private string? Show(List<(string Name, string Value)> lines)
    {
        var changed = unsaved.ToList();
        foreach (var entry in Entries.All.Except(changed)) entry.BoxedValue = entry.DefaultValue;
        string? obstacle = null;
        foreach (var (name, value) in lines)
        {
            var entry = Entries.Find(name);
            if (entry == null || !(changed.Contains(entry) || Entries.Set(entry, value))) obstacle ??= $"\"{name} = {value}\"";
        }
        // Setting an entry raises the same event as a menu does.
        unsaved.IntersectWith(changed);
        return obstacle;
    }

    private void Save()
    {
        if (Draft.Save(Location, Entries.All, draft => new Entries(draft).All)) unsaved.Clear();
    }

    private void TakeOver()
    {
        var old = Path.Combine(Paths.ConfigPath, Gather.OrbGatherGuid + ".cfg");
        if (!File.Exists(old)) return;
        if (core.ListSettingsFile(old) is not { } lines)
        {
            Plugin.Log.LogWarning($"{old} can't be read, so its settings were not taken over.");
            return;
        }
        foreach (var (name, value) in lines)
        {
            // By the key alone, so that it does not matter in which section OrbGather kept it.
            var ours = Entries.All.Where(entry => entry.Definition.Key.Equals(name[(name.LastIndexOf('.') + 1)..], StringComparison.OrdinalIgnoreCase)).ToArray();
            if (ours is not [var only] || !Entries.Set(only, value)) Plugin.Log.LogWarning($"OrbGather's setting {name} = {value} was not taken over as it is.");
        }
        Plugin.Log.LogInfo($"Took over the settings in {old}.");
    }
}
