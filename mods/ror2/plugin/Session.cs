using BepInEx.Configuration;
using RoR2;
using UnityEngine.Networking;
using UnityEngine.SceneManagement;

namespace Lootstone;

/// <summary>Runs the features frame by frame, and carries out the core's tasks.</summary>
internal sealed class Session : IDisposable
{
    private readonly Players players;
    private readonly Pickups pickups;
    private readonly Feature<Magnet> magnet;
    private readonly Feature<Cubes> cubes = new("Gathering Command cubes");
    private readonly Feature<TestDrops> testDrops = new("The self-test's trial");
    private readonly List<Action> unhook = [];
    private readonly Feature<ChatCommands> commands = new("The command hook");
    private readonly Feature<ChatLines> chat = new("Chat");
    private readonly Feature<SettingsFile> settings = new("Saving the settings");
    private readonly Feature<Keys> keys = new("Listening for keys");
    private readonly Feature<ItemNames> itemNames = new("Naming items");
    private readonly Feature<PlayerNames> playerNames = new("Naming players");
    private readonly Feature<HostLanguage> language = new("The host's language");
    private readonly Feature<Arrivals> arrivals = new("Greeting players");
    private readonly Feature<Inventories> inventories = new("Watching inventories");
    private int? scene;
    private bool hasCoreWarned, isLeaving;
    // Kept, so that a frame makes no garbage.
    private Action<SettingsFile>? applyChanges, save;
    private Action<Keys>? listen;

    internal Session(Core core, ConfigFile config)
    {
        var (decay, chests, copies) = (new Feature<Decay>("Telling temporary items"), new Feature<Chests>("Telling who opened a chest"), new Feature<FreshCopies>("Resending drops"));
        var (kinds, owners, carrier) = (new Kinds(core, decay), new Owners(), new Carrier(copies));
        (Core, players, pickups) = (core, new(core), new(kinds, cubes, owners, chests));
        (magnet, Gather) = (core.Feature<Magnet>(LOOTSTONE_FEATURE_MAGNET), core.Feature<Gather>(LOOTSTONE_FEATURE_GATHER));
        var (sight, held) = (core.Feature<Sight>(LOOTSTONE_FEATURE_SIGHT), core.Feature<Held>(LOOTSTONE_FEATURE_HELD));
        sight.Start(() => new());
        held.Start(() => new());
        magnet.Start(() => new(core, players, pickups, sight.Part, held.Part), typeof(Act), typeof(Players), typeof(Bodies));
        Gather.Start(() => new(core, players, pickups, new(core, players, pickups, sight.Part, carrier, ResendsDrops)),
            typeof(Act), typeof(Move), typeof(Carrier), typeof(Ground), typeof(Players), typeof(Bodies));
        cubes.Start(() => new(kinds));
        decay.Start(() => new());
        chests.Start(() => new(players));
        Hook<Purchases>("Telling who paid", () => new(players, owners));
        Hook<Choices>("Telling who chose", () => new(players, owners));
        Hook<Droplets>("Following droplets", () => new(owners));
        if (Gather.Part != null)
        {
            copies.Start(() => new());
            Hook<Teleporter>("The teleporter's sweep", () => new(core));
            Hook<Simulacrum>("The Simulacrum's sweep", () => new(core));
            Hook<VoidFields>("The Void Fields' sweep", () => new(core));
            Hook<Pillars>("The Moon's sweep", () => new(core));
            Hook<Exit>("The hand-out at an exit", () => new(Leave));
            Hook<ColossusExit>("The hand-out at a green portal", () => new(Leave));
            testDrops.Start(() => new(carrier));
        }
        commands.Start(() => new(), typeof(Players), typeof(Bodies));
        chat.Start(() => new());
        itemNames.Start(() => new(core));
        playerNames.Start(() => new(core, players), typeof(Players));
        language.Start(() => new(core, players), typeof(Players));
        arrivals.Start(() => new(core, players), typeof(Players), typeof(Bodies));
        inventories.Start(() => new(core, players));
        keys.Start(() => new(core), typeof(Players), typeof(Bodies));
        settings.Start(() => new(core, config), typeof(Entries));
        new Feature<OptionsScreen>("The page in Risk of Options").Start(() => new([.. settings.Part?.Entries.All ?? [], .. keys.Part?.Entries ?? []]));
    }

    internal Core Core { get; }
    internal Feature<Gather> Gather { get; }

    public void Dispose()
    {
        commands.Stop();
        unhook.ForEach(stop => stop());
        testDrops.Stop();
        Core.Dispose();
    }

    internal void Tick()
    {
        var active = SceneManager.GetActiveScene();
        if (active.handle != scene)
        {
            (scene, isLeaving) = (active.handle, false);
            pickups.Forget();
            Gather.Part?.Forget();
            players.ForgetChoices();
            Core.EnterStage(active.name);
        }
        Core.Tick();
        pickups.Handled.Clear();
        if (NetworkServer.active) pickups.NoteArrivals();
        chat.Part?.Forget();
        settings.Run(applyChanges ??= file =>
        {
            if (file.ApplyChanges()) players.ForgetChoices();
        });
        DescribeNames();
        keys.Run(listen ??= bound => bound.Listen(this));
        hasCoreWarned = false;
        // Moves come first: a magnet can try again in its next pass, but a sweep asks only once.
        var mayPollOn = DoTasks();
        settings.Run(save ??= file => file.SaveIfDue(hasCoreWarned));
        // The first frame has read the settings by now.
        if (NetworkServer.active) arrivals.Run(joined => joined.Greet());
        Gather.Run(gather => gather.ReadAhead());
        testDrops.Run(trial => trial.Advance());
        magnet.Run(running => running.Pass());
        // After a refused touch, the core asks for the inventory as it is now.
        if (mayPollOn && pickups.Handled.Count > 0) DoTasks();
    }

    /// <summary>True if the line was a command of ours. A null sender is the server's console. The reply comes with the next tick.</summary>
    internal bool Hear(NetworkUser? sender, string line)
    {
        DescribeNames();
        if (!Core.Command(sender ? players.Describe(sender) : Players.Console, line)) return false;
        players.ForgetChoices();
        return true;
    }

    private void Hook<T>(string name, Func<T> create) where T : Hook<T>
    {
        var feature = Lootstone.Hook<T>.Guard = new(name);
        feature.Start(create);
        unhook.Add(feature.Stop);
    }

    private void Leave()
    {
        isLeaving = true;
        Core.Trigger(LOOTSTONE_EVENT_LEAVING, default);
    }

    private bool ResendsDrops() => settings.Part?.ResendsDrops == true;

    private void DescribeNames()
    {
        if (!NetworkServer.active) return;
        itemNames.Run(names => names.Refresh());
        playerNames.Run(names => names.Refresh());
        language.Run(host => host.Refresh());
    }

    private void ReadInventory(uint player) => inventories.Run(watched => watched.Read(player));

    /// <summary>False if the rest must wait for the next frame.</summary>
    private bool DoTasks()
    {
        while (Core.Busy && Core.Poll() is (not (LOOTSTONE_TASK_IDLE or LOOTSTONE_TASK_WAIT) and var kind, var task, var text))
        {
            Do(kind, task, text);
            // A pickup that a touch has left lying can be moved only in the next frame. The hand-out moves none, and is in a hurry.
            if (kind == LOOTSTONE_TASK_PULL && !isLeaving && pickups.IsLeftLying(task.drop)) return false;
        }
        return true;
    }

    private void Do(int kind, LootstoneTask task, string text)
    {
        switch (kind)
        {
            case LOOTSTONE_TASK_TELL:
                chat.Run(lines => lines.Tell(players.User(task.player), text));
                break;
            case LOOTSTONE_TASK_LOG:
                Plugin.Log.LogInfo(text);
                break;
            case LOOTSTONE_TASK_WARN:
                hasCoreWarned = true;
                Plugin.Log.LogWarning(text);
                break;
            case LOOTSTONE_TASK_READ_SETTINGS:
                Core.GiveSettingsFile(SettingsFile.Location);
                settings.Run(file => file.Revert());
                keys.Run(bound => bound.Reload());
                players.ForgetChoices();
                break;
            case LOOTSTONE_TASK_LIST_PLAYERS:
                Gather.Run(gather => gather.ListPlayers());
                break;
            case LOOTSTONE_TASK_READ_INVENTORY:
                ReadInventory(task.player);
                break;
            // The line of somebody who has left must not pass for the console's.
            case LOOTSTONE_TASK_COMMAND when task.player == LOOTSTONE_NOBODY || players.User(task.player):
                Hear(players.User(task.player), text);
                break;
            case LOOTSTONE_TASK_SELF_TEST:
                if (testDrops.Part is { } trial) trial.Start(players.User(task.player));
                else SelfTest.Write(["NOT RUN: it needs a member that is missing."]);
                break;
            case LOOTSTONE_TASK_PULL:
                magnet.Part?.Try(task);
                break;
            case LOOTSTONE_TASK_MOVE:
                Gather.Part?.Move.Try(task);
                break;
            case LOOTSTONE_TASK_FIND_DROPS or LOOTSTONE_TASK_READ_GROUND or LOOTSTONE_TASK_READ_ON:
                Gather.Part?.Answer(kind, task);
                break;
        }
    }
}
