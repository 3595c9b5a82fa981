using System.Reflection;
using BepInEx;
using BepInEx.Bootstrap;
using BepInEx.Logging;
using UnityEngine.SceneManagement;

namespace Lootstone.Tests;

/// <summary>A game being hosted, with the built plugin. The game's state is static, so there is one host at a time.</summary>
internal sealed class Host : IDisposable
{
    internal const int FrameMs = 50;

    private readonly List<GameObject> scenery = [];
    private BaseUnityPlugin? plugin;

    internal Host(string folder)
    {
        (Paths.BepInExRootPath, Paths.ConfigPath) = (folder, Directory.CreateDirectory(Path.Combine(folder, "config")).FullName);
        Engine.Call = HarmonyLib.Harmony.Call;
        NetworkServer.active = true;
        Engine.Milliseconds = 60_000;
        NetworkServer.AddClient();
        Loot.LoadPrefabs();
        Api.Veto += Vetoes;
    }

    internal static List<string> Log => ManualLogSource.Lines;
    internal static IEnumerable<string> Complaints => Log.Where(line => !line.StartsWith("Info"));
    internal static string SettingsPath => Path.Combine(Paths.ConfigPath, "lootstone.cfg");

    internal BepInEx.Configuration.ConfigFile Config => plugin!.Config;
    internal Func<GameObject, CharacterBody?, bool> Veto { get; set; } = (_, _) => false;

    public void Dispose()
    {
        Api.Veto -= Vetoes;
        (TeleportHelper.Before, TeleportHelper.BeforeSending, TeleportHelper.After) = (null, null, null);
        (GenericPickupController.Grant, GenericPickupController.Touches, PickupDropletController.AreTracked) = (null, 0, true);
        NetworkServer.Clients.Clear();
        NetworkServer.Connections.Clear();
        Engine.Scene.ForEach(Object.Destroy);
        Engine.EndFrame();
        Chainloader.PluginInfos.Clear();
        Loot.ClearCatalogs();
        UnityInput.Held.Clear();
        Physics.WalledIn.Clear();
        Engine.Uncaught.Clear();
        Faults.Reported.Clear();
        Log.Clear();
    }

    /// <summary>Starts the plugin, after ending it if it runs.</summary>
    internal void Boot()
    {
        if (plugin) Object.Destroy(plugin.gameObject);
        Engine.EndFrame();
        plugin = Chainloader.Load(Assembly.Load("Lootstone"));
        Frame(0);
    }

    internal void EnterStage(Terrain terrain, Vector3? teleporter, string name = "main")
    {
        foreach (var left in Loot.All().Concat(scenery)) Object.Destroy(left);
        Engine.EndFrame();
        scenery.Clear();
        Physics.WalledIn.Clear();
        Physics.Surfaces = terrain.Surfaces;
        SceneManager.Active = new() { handle = SceneManager.Active.handle + 1, name = name };
        scenery.Add(Engine.Activate(new GameObject(default, new SceneInfo { groundNodes = terrain.Graph })));
        if (teleporter is { } at) scenery.Add(Engine.Activate(new GameObject(at, new TeleporterInteraction(), new BossGroup())));
        Frame(0);
    }

    internal static void DefeatBoss() =>
        (TeleporterInteraction.instance?.gameObject ?? new GameObject(default, new BossGroup())).GetComponent<BossGroup>().Defeat();

    internal static void ChargeTeleporter() => TeleporterInteraction.instance?.Charge();

    /// <summary>Says a line, and runs the frame that brings its reply. No time passes.</summary>
    internal void Type(Survivor player, string line)
    {
        player.Say(line);
        Frame(0);
    }

    /// <summary>Holds these keys down for one frame.</summary>
    internal void Press(params KeyCode[] keys)
    {
        UnityInput.Held.UnionWith(keys);
        UnityInput.Struck.UnionWith(keys);
        Frame(0);
        UnityInput.Held.ExceptWith(keys);
        UnityInput.Struck.Clear();
    }

    internal void Wait(long milliseconds)
    {
        for (var left = milliseconds; left > 0; left -= FrameMs) Frame((int)Math.Min(left, FrameMs));
    }

    /// <summary><paramref name="around"/> wraps the plugin's share of the frame.</summary>
    internal void Frame(int milliseconds, Action<Action>? around = null)
    {
        Engine.BeginFrame(milliseconds);
        // Each client's copy has fallen as the host's has.
        foreach (var loot in Loot.All().Where(loot => loot.GetComponent<Rigidbody>()))
        {
            NetworkServer.SendToAll(Loot.NetId(loot), view => view with { Velocity = loot.GetComponent<Rigidbody>().velocity });
        }
        if (plugin) (around ?? (update => update()))(() => Engine.Send(plugin, "Update"));
        Engine.EndFrame();
        if (Engine.Uncaught is [var first, ..]) throw new InvalidOperationException($"A throw reached the game: {first}");
    }

    /// <summary>Where the first client was last told that a thing is. On the host it has fallen since.</summary>
    internal static Vector3 SentTo(GameObject loot) => NetworkServer.Clients[0][Loot.NetId(loot)].Position;

    /// <summary>Each client lets its own copy fall, so they must agree on where it comes to rest.</summary>
    internal static void RequireClientsAgree()
    {
        var hosted = Loot.All().Where(loot => Loot.NetId(loot) != 0)
            .Select(loot => $"{Loot.NetId(loot)} {Rigidbody.Below(loot.transform.position)} {loot.GetComponent<NetworkIdentity>().State}").OrderBy(line => line).ToList();
        foreach (var client in NetworkServer.Clients)
        {
            var seen = client.Select(view => $"{view.Key} {Rigidbody.Below(view.Value.Position)} {view.Value.State}{(view.Value.IsAstray ? " astray" : "")}").OrderBy(line => line);
            Assert.That(seen, Is.EqualTo(hosted), "What a client sees");
        }
    }

    private bool Vetoes(GameObject drop, CharacterBody? body) => Veto(drop, body);
}
