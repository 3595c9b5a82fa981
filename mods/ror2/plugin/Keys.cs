using BepInEx;
using BepInEx.Configuration;
using RoR2;
using UnityEngine;
using UnityEngine.Networking;

namespace Lootstone;

/// <summary>The host's keys. Each types a command for them. They have a file of their own, since they are no setting of the core.</summary>
internal sealed class Keys
{
    private readonly string path = Path.Combine(Paths.ConfigPath, Api.Guid + ".keys.cfg");
    private readonly ConfigFile config;
    private readonly (ConfigEntry<KeyboardShortcut> Key, string Command)[] bindings;
    private bool isReloading;

    internal Keys(Core core)
    {
        config = new(path, false) { SaveOnConfigSet = false };
        bindings = Bind(config);
        if (!File.Exists(path)) Save();
        config.SettingChanged += (_, change) =>
        {
            if (isReloading) return;
            if (!File.Exists(path) || core.ListSettingsFile(path)?.TrueForAll(line => Survives(line, change.ChangedSetting)) == true) Save();
            else Faults.WarnOnce($"The new key is not saved, since that would rewrite a faulty line in {path}.");
        };
    }

    internal IEnumerable<ConfigEntryBase> Entries => bindings.Select(binding => binding.Key);

    internal void Reload()
    {
        isReloading = true;
        if (File.Exists(path)) config.Reload();
        isReloading = false;
    }

    internal void Listen(Session session)
    {
        if (!NetworkServer.active) return;
        foreach (var (key, command) in bindings)
        {
            if (IsPressed(key.Value) && PlayingHost() is { } host) session.Hear(host, command);
        }
    }

    private static (ConfigEntry<KeyboardShortcut> Key, string Command)[] Bind(ConfigFile file) =>
    [
        (file.Bind("Keys", "Magnet", new KeyboardShortcut(KeyCode.F6), new ConfigDescription("Switches the host's magnet, as /magnet does.")), "/magnet"),
        (file.Bind("Keys", "Gather", new KeyboardShortcut(KeyCode.F7), new ConfigDescription("Brings the stage's drops to the host, as /gather does.")), "/gather"),
    ];

    private void Save() => Draft.Save(path, Entries, draft => Bind(draft).Select(binding => binding.Key));

    /// <summary>Whether a save would keep what this line says, or replace it on purpose.</summary>
    private bool Survives((string Name, string Value) line, ConfigEntryBase changed) => Entries.Any(entry =>
        line.Name == $"Keys.{entry.Definition.Key}" && (entry == changed || KeyNames(line.Value).SetEquals(KeyNames(entry.GetSerializedValue()))));

    private static HashSet<string> KeyNames(string text) => [.. text.Split([' ', '+', ',', ';', '|'], StringSplitOptions.RemoveEmptyEntries).Where(name => name != "None")];

    /// <summary>The shortcut's own test fails while any other key is held, such as the one for running.</summary>
    private static bool IsPressed(KeyboardShortcut key) =>
        key.MainKey != KeyCode.None && UnityInput.Current.GetKeyDown(key.MainKey) && key.Modifiers.All(UnityInput.Current.GetKey);

    /// <summary>Null while they type in the chat box or use a menu.</summary>
    private static NetworkUser? PlayingHost() =>
        NetworkUser.readOnlyInstancesList.FirstOrDefault(user => user.isLocalPlayer) is { localUser.isUIFocused: false } host ? host : null;
}
