using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Lootstone.Tests;

/// <summary>One scenario, told in this game's terms.</summary>
internal sealed class Story(string folder) : IDisposable
{
    private const string WholeStage = "/gather reaches the whole stage";
    private const float DefaultReach = 64;
    private const int FullStack = 64;

    private static readonly Dictionary<string, Terrain> Terrains = new() { ["flat"] = Terrain.Flat(), ["none"] = Terrain.None() };

    private readonly Host host = new(folder);
    private readonly Dictionary<string, Survivor> players = [];
    private StoryDrops drops = null!;
    private Action enterStage = null!;
    /// <summary>Only the equipment slot can be full. So where every player's one slot is full, every kind is equipment.</summary>
    private bool isAboutEquipment;

    public void Dispose() => host.Dispose();

    internal static void Require(bool expressible, string lack)
    {
        if (!expressible) throw new UnsupportedException(lack);
    }

    internal JObject? Answer(string request, JToken body)
    {
        switch (request, request == "event" ? (string)body : null)
        {
            case ("start", _): Start(body); break;
            case ("player", _): Change(body); break;
            case ("drop", _): drops.Add(body); break;
            case ("config", _): WriteSettings(body); break;
            case ("say", _): Say(players[(string)body[0]], (string)body[1]); break;
            case ("wait", _): host.Wait((long)body); break;
            case ("snapshot", _): return Snapshot();
            case (_, "restart"): host.Boot(); break;
            case (_, "boss_defeated"): Host.DefeatBoss(); break;
            case (_, "teleporter_charged"): Host.ChargeTeleporter(); break;
            case (_, "next_stage"): enterStage(); break;
            default: throw new ArgumentException($"Unknown request {request} {body}");
        }
        return null;
    }

    private void Start(JToken start)
    {
        var ground = (string)start["ground"];
        if (!Terrains.ContainsKey(ground)) Terrains[ground] = Terrain.Load(ground);
        enterStage = () => host.EnterStage(Terrains[ground], start["teleporter"].HasValues ? Terrain.Point(start["teleporter"]) : null);
        enterStage();
        isAboutEquipment = start["players"].Any() && start["players"].All(HasOneFullSlot);

        // An earlier session, in which players made their choices.
        host.Boot();
        foreach (var player in start["players"])
        {
            var survivor = players[(string)player["name"]] = new Survivor((string)player["name"]);
            if (isAboutEquipment) host.Type(survivor, "/magnet only *");
            if ((bool)player["magnet"]) host.Type(survivor, "/magnet on");
            survivor.ReadChat();
            Change(player);
        }
        WriteSettings(start["config"]);
        host.Boot();
        drops = new StoryDrops(host, Entry, start["drops"].Select(drop => (long)drop["value"]));
        foreach (var drop in start["drops"]) drops.Add(drop);
    }

    private void Say(Survivor player, string line)
    {
        Require(line != "/gather" || Loot.All().All(loot => loot.transform.position.DistanceTo(player.Body.footPosition) <= DefaultReach), WholeStage);
        // The game's catalog has whatever item a story names, even before one drops.
        if (line.Split(' ', 3) is [_, "ignore" or "only", var kinds])
        {
            foreach (var kind in kinds.Split(',')) Entry(kind.Trim().Replace('*', 'x'));
        }
        host.Type(player, line);
    }

    private UniquePickup Entry(string kind, ItemTier tier = ItemTier.Tier1) =>
        isAboutEquipment ? Loot.Equipment(kind, lunar: tier == ItemTier.Lunar) : Loot.Item(kind, tier);

    private static bool HasOneFullSlot(JToken player) =>
        (int)player["slots"] == 1 && player["holds"] is JObject holds && holds.PropertyValues().Sum(count => (int)count) == FullStack;

    private void Change(JToken player)
    {
        var (survivor, state) = (players[(string)player["name"]], (string)player["state"]);
        Require(isAboutEquipment ? HasOneFullSlot(player) : (int)player["slots"] >= 36, "an inventory has room for any number of items");
        Require((string)player["world"] == "main", "all players are on one stage");
        Require(state != "sneaking", "nobody can sneak");
        Require(player["pos"].All(along => Math.Abs((double)along) < 10_000), "a stage is small, and its positions are floats");
        if (state == "offline") survivor.Leave();
        else survivor.Join(isHost: (bool)player["op"]);
        survivor.Spectate(state == "spectating");
        survivor.Body.healthComponent.alive = state != "dead";
        survivor.Body.transform.position = Terrain.Point(player["pos"]);
        if (player["holds"] is not JObject holds) return;
        survivor.Body.inventory.Held.Clear();
        foreach (var (kind, count) in holds) survivor.Body.inventory.Held.AddRange(Enumerable.Repeat(Entry(kind), (int)count));
    }

    private static void WriteSettings(JToken config)
    {
        File.Delete(Host.SettingsPath);
        if (!config.HasValues) return;
        Require((config["flat"] as JObject)?["General.Reach"] == null, WholeStage);
        File.WriteAllText(Host.SettingsPath, config["flat"] is JObject flat
            ? "[Magnet]\n" + string.Concat(flat.Properties().Select(setting => (Name: setting.Name.Split('.', 2), Text: ((string)setting.Value).Replace("\n", "")))
                .Select(setting => $"[{setting.Name[0]}]\n{setting.Name[^1]} = {setting.Text}\n"))
            : new string('\n', BrokenLine((string)config["text"]) - 1) + "[Magnet\n");
    }

    /// <summary>A broken JSON file becomes a .cfg that is broken on the same line.</summary>
    private static int BrokenLine(string json)
    {
        var reader = new JsonTextReader(new StringReader(json));
        try
        {
            JToken.ReadFrom(reader);
        }
        catch (JsonException)
        {
            return reader.LineNumber;
        }
        throw new UnsupportedException("a .cfg has no such fault");
    }

    private JObject Snapshot()
    {
        Host.RequireClientsAgree();
        Assert.That(Host.Log.Where(line => line.StartsWith("Error") || line.Contains(" is off: ")), Is.Empty);
        var core = Plugin.Running.Part!.Core;
        JObject Each(Func<string, Survivor, object> read) => JObject.FromObject(players.ToDictionary(player => player.Key, player => read(player.Key, player.Value)));
        return new JObject
        {
            ["holds"] = Each((_, player) => player.Holds.GroupBy(kind => kind).ToDictionary(stack => stack.Key, stack => stack.Count())),
            ["magnet"] = Each((name, _) => core.HasMagnetOn(core.Player(name))),
            ["ground"] = drops.Ground(),
            ["chat"] = Each((_, player) => player.ReadChat()),
        };
    }

    internal sealed class UnsupportedException(string lack) : Exception(lack);
}
