using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Lootstone;

/// <summary>The native library's handles, and the only place with pointers. The current stage is the world.</summary>
internal sealed unsafe class Core : IDisposable
{
    private LootstoneServer* server;
    private LootstoneWorld* world;

    internal Core(string libraryFolder, string dataFolder, string playersFile)
    {
        var library = Path.Combine(libraryFolder, "lootstone_native.dll");
        if (Environment.OSVersion.Platform == PlatformID.Win32NT && LoadLibraryW(library) == IntPtr.Zero)
        {
            throw new DllNotFoundException($"{library} could not be loaded: {new Win32Exception().Message}");
        }
        if (!LibraryFits()) throw new NotSupportedException("lootstone_native is from another version. Install Lootstone again.");
        Linker.Link(typeof(Native));
        using var profile = new StreamReader(typeof(Core).Assembly.GetManifestResourceStream("profile.json"));
        var cause = new byte[512];
        fixed (byte* json = Utf8(With(profile.ReadToEnd(), "playersFile", playersFile)), folder = Utf8(dataFolder), error = cause)
        {
            server = lootstone_open_profile(json, folder, error, (uint)cause.Length);
            if (server == null) throw new IOException(Text(error));
        }
        // The settings are read before there is a stage.
        EnterStage("");
    }

    /// <summary>Set by whatever may give the core a task, and cleared when it has none.</summary>
    internal bool Busy { get; private set; }

    public void Dispose()
    {
        lootstone_close_world(world);
        if (lootstone_close(server) != 1) Plugin.Log.LogWarning("The players' choices could not be saved.");
        // A caller further up the stack may not know yet. The library refuses null, but can't tell a freed handle.
        world = null;
        server = null;
    }

    /// <summary>Drops the last stage's sweeps with its world.</summary>
    internal void EnterStage(string name)
    {
        lootstone_close_world(world);
        fixed (byte* text = Utf8(name)) world = lootstone_open_world(server, text);
        Busy = true;
    }

    internal void Tick() => Checked(lootstone_tick(world, (ulong)Math.Round(Time.time * 1000.0)));

    internal uint Player(string id)
    {
        fixed (byte* text = Utf8(id)) return Checked(lootstone_player(server, text));
    }

    internal uint Kind(string name)
    {
        fixed (byte* text = Utf8(name)) return Checked(lootstone_kind(server, text));
    }

    internal void DescribePlayer(uint player, uint fact, string value)
    {
        fixed (byte* text = Utf8(value)) Checked(lootstone_describe_player(server, player, fact, text));
    }

    internal void DescribeItem(string kind, uint fact, string value, string language = "")
    {
        fixed (byte* name = Utf8(kind), text = Utf8(value), code = Utf8(language)) Checked(lootstone_describe_item(server, name, fact, text, code));
    }

    /// <summary>The core logs it, stops what depends on it, and tells whoever asks for it.</summary>
    internal Feature<T> Feature<T>(uint feature) where T : class => new(cause =>
    {
        fixed (byte* text = Utf8(cause)) Started(lootstone_feature_off(server, feature, text));
    });

    internal bool HasMagnetOn(uint player) => (Checked(lootstone_needs(server, player)) & LOOTSTONE_NEEDS_PASS) != 0;

    internal void Greet(LootstonePlayer player) => Started(lootstone_greet(world, &player));

    internal bool Command(LootstonePlayer caller, string line)
    {
        fixed (byte* text = Utf8(line)) return Started(lootstone_command(world, &caller, text));
    }

    internal void Trigger(uint trigger, Vector3 centre)
    {
        var point = centre.ToPoint();
        Started(lootstone_event(world, trigger, &point));
    }

    internal bool Sweep(LootstonePoint centre) => Started(lootstone_sweep(world, &centre, LOOTSTONE_NOBODY));

    internal bool LookUps(Batch<LootstonePlayer> players, Batch<LootstoneArea> areas)
    {
        areas.Resize(players.Count);
        fixed (LootstonePlayer* first = players)
        fixed (LootstoneArea* room = areas)
        {
            areas.Resize(Checked(lootstone_look_ups(world, first, players.Count, room)));
        }
        return areas.Count > 0;
    }

    internal void Offer(Batch<LootstoneDrop> drops)
    {
        fixed (LootstoneDrop* first = drops) Started(lootstone_offer(world, first, drops.Count));
    }

    internal LootstoneAttempt? NextAttempt()
    {
        LootstoneAttempt attempt;
        return Checked(lootstone_next_attempt(world, &attempt)) == 1 ? attempt : null;
    }

    internal uint ConfirmAttempt(LootstoneDrop? now) => Checked(lootstone_confirm_attempt(world, now is { } drop ? &drop : null));

    internal void ReportAttempt(uint outcome) => Checked(lootstone_report_attempt(world, outcome));

    internal void GiveInventory(uint player, uint hash) => Checked(lootstone_give_inventory(world, player, hash));

    internal (int Kind, LootstoneTask Task, string Text) Poll()
    {
        LootstoneTask task = default;
        var kind = (int)Checked(lootstone_poll(world, &task));
        Busy = kind != LOOTSTONE_TASK_IDLE;
        var hasText = kind is LOOTSTONE_TASK_TELL or LOOTSTONE_TASK_LOG or LOOTSTONE_TASK_WARN or LOOTSTONE_TASK_COMMAND;
        return (kind, task, hasText ? Text(task.text) : "");
    }

    internal void GiveSettings(List<(string Name, string Value)> settings)
    {
        var texts = settings.Select(setting => setting.Name).Concat(settings.Select(setting => setting.Value))
            .Select(Marshal.StringToCoTaskMemUTF8).Append(IntPtr.Zero).ToArray();
        fixed (IntPtr* names = texts) Started(lootstone_give_settings(world, (byte**)names, (byte**)names + settings.Count, (uint)settings.Count));
        Array.ForEach(texts, Marshal.FreeCoTaskMem);
    }

    internal void GiveSettingsFile(string path)
    {
        fixed (byte* text = Utf8(path)) Started(lootstone_give_settings_file(world, text));
    }

    /// <summary>A file's settings as they were typed. Null if it can't be read.</summary>
    internal List<(string Name, string Value)>? ListSettingsFile(string path)
    {
        int rows;
        fixed (byte* text = Utf8(path)) rows = lootstone_list_settings_file(world, text);
        return rows < 0 ? null : [.. Enumerable.Range(0, rows).Select(row => (Cell(row, 0), Cell(row, 1)))];
    }

    internal void GiveDrops(Batch<LootstoneDrop> drops)
    {
        fixed (LootstoneDrop* first = drops) Checked(lootstone_give_drops(world, first, drops.Count));
    }

    internal void GivePlayers(Batch<LootstonePlayer> players)
    {
        fixed (LootstonePlayer* first = players) Checked(lootstone_give_players(world, first, players.Count));
    }

    internal void GiveGraph(Batch<LootstoneNode> nodes, Batch<LootstoneLink> links, Batch<uint> openGates)
    {
        fixed (LootstoneNode* firstNode = nodes)
        fixed (LootstoneLink* firstLink = links)
        fixed (uint* firstGate = openGates)
        {
            Checked(lootstone_give_graph(world, firstNode, nodes.Count, firstLink, links.Count, firstGate, openGates.Count));
        }
    }

    /// <summary>False if this frame's share of the sweep is used up.</summary>
    internal bool CountWork(uint work, int count) => Checked(lootstone_count_work(world, work, (uint)count)) == 1;

    internal void FailTask(string cause)
    {
        fixed (byte* text = Utf8(cause)) Checked(lootstone_fail_task(world, text));
    }

    internal uint ConfirmMove(LootstoneDrop? now) => Checked(lootstone_confirm_move(world, now is { } drop ? &drop : null));

    internal void ReportMove(uint outcome) => Checked(lootstone_report_move(world, outcome));

    private bool Started(int result)
    {
        Busy = true;
        return Checked(result) == 1;
    }

    /// <summary>The core works on after an error, and zero always means "nothing to do".</summary>
    private static uint Checked(int result)
    {
        if (result >= 0) return (uint)result;
        var error = Text(lootstone_error_text(result));
        Faults.WarnOnce(error, new InvalidOperationException(Environment.StackTrace));
        return 0;
    }

    private string Cell(int row, uint column) => Text(lootstone_cell(world, (uint)row, column));

    private static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    /// <summary>Adds a text to the end of a JSON object.</summary>
    private static string With(string json, string key, string text) =>
        $"{json[..json.LastIndexOf('}')]}, \"{key}\": \"{string.Concat(text.Select(letter => $"\\u{(int)letter:x4}"))}\"}}";

    private static bool LibraryFits()
    {
        try
        {
            return lootstone_abi_version() == LOOTSTONE_ABI_VERSION;
        }
        catch (DllNotFoundException)
        {
            throw new DllNotFoundException("lootstone_native is not beside Lootstone.dll. Install Lootstone again.");
        }
    }

    internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + '\0');

    [DllImport("kernel32", CharSet = CharSet.Unicode, SetLastError = true)]
    private static extern IntPtr LoadLibraryW(string path);
}
