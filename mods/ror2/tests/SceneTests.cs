using static Lootstone.Native;

namespace Lootstone.Tests;

/// <summary>The scene of testing/probe/src/scene.rs, through the plugin's own binding.</summary>
internal sealed unsafe class SceneTests : HostedTest
{
    private const string Profile = """{"name": "this game", "checks": ["held", "claim", "sight", "machine"], "sneaking": true}""";

    private ulong hash;
    private LootstoneWorld* world;
    private LootstoneDrop[] drops = [];

    [Test]
    public void TheSceneGivesThePinnedHash()
    {
        LootstoneServer* server;
        fixed (byte* profile = Core.Utf8(Profile), folder = Core.Utf8(Path.Combine(Folder, "scene"))) server = lootstone_open_profile(profile, folder, null, 0);
        fixed (byte* name = Core.Utf8("main")) world = lootstone_open_world(server, name);
        var players = stackalloc LootstonePlayer[4];
        for (var i = 0; i < 4; i++)
        {
            fixed (byte* id = Core.Utf8($"player{i}")) players[i] = new() { pos = Thirds(i * 17 - 25, 0, i), id = (uint)lootstone_player(server, id) };
            fixed (byte* line = Core.Utf8("/magnet on")) lootstone_command(world, players + i, line);
        }
        drops = new LootstoneDrop[64];
        for (var i = 0; i < drops.Length; i++)
        {
            drops[i] = new() { id = (ulong)i + 1, pos = Thirds(i * 37 % 97 - 48, i % 4, i * 53 % 89 - 44), count = 1, value = i % 7 };
            fixed (byte* name = Core.Utf8($"kind{i % 3}")) drops[i].kind = (uint)lootstone_kind(server, name);
        }

        var (attempts, moves) = (0u, 0u);
        var centre = Thirds(1, 0, 2);
        for (var tick = 0ul; tick < 100; tick++)
        {
            lootstone_tick(world, tick * 50);
            Pass(players, ref attempts);
            if (tick is 20 or 60) lootstone_sweep(world, &centre, LOOTSTONE_NOBODY);
            DoTasks(onGraph: tick < 60, ref moves);
        }
        lootstone_close_world(world);
        lootstone_close(server);
        Assert.That($"{hash:x16}", Is.EqualTo(Environment.GetEnvironmentVariable("SCENE_HASH")));
    }

    private void Pass(LootstonePlayer* players, ref uint attempts)
    {
        var areas = stackalloc LootstoneArea[4];
        var due = lootstone_look_ups(world, players, 4, areas);
        Mix((ulong)due);
        if (due == 0) return;
        fixed (LootstoneDrop* first = drops) lootstone_offer(world, first, (uint)drops.Length);
        for (LootstoneAttempt attempt; lootstone_next_attempt(world, &attempt) == 1;)
        {
            Mix(attempt.drop);
            Mix(attempt.player);
            var outcome = attempts++ % 10;
            if (outcome is LOOTSTONE_OUTCOME_DONE or LOOTSTONE_OUTCOME_GONE) drops[attempt.drop - 1].flags = LOOTSTONE_DROP_NOT_COLLECTABLE;
            lootstone_report_attempt(world, outcome);
        }
    }

    private void DoTasks(bool onGraph, ref uint moves)
    {
        LootstoneTask task;
        for (int kind; (kind = lootstone_poll(world, &task)) > LOOTSTONE_TASK_WAIT;)
        {
            switch (kind)
            {
                case LOOTSTONE_TASK_FIND_DROPS:
                    fixed (LootstoneDrop* first = drops) lootstone_give_drops(world, first, (uint)drops.Length);
                    break;
                case LOOTSTONE_TASK_READ_GROUND when onGraph:
                    GiveGraph();
                    break;
                case LOOTSTONE_TASK_READ_GROUND:
                    GiveBlocks();
                    break;
                case LOOTSTONE_TASK_MOVE:
                    Mix(task.drop);
                    foreach (var part in new[] { task.ground, task.to }.SelectMany(at => new[] { at.x, at.y, at.z })) Mix((ulong)BitConverter.DoubleToInt64Bits(part));
                    lootstone_report_move(world, ++moves % 7 == 0 ? LOOTSTONE_OUTCOME_BAD_SPOT : LOOTSTONE_OUTCOME_DONE);
                    break;
            }
        }
    }

    private void GiveGraph()
    {
        var all = Enumerable.Range(0, 144);
        var nodes = all.Select(i => new LootstoneNode
        {
            pos = Thirds(i % 12 * 21 - 115 + i % 5, i % 3, i / 12 * 21 - 115 + i % 7),
            forbidden_hulls = i % 13 == 4 ? 1 : 0,
        }).ToArray();
        var links = (
            from i in all
            from j in all
            where Math.Abs(i % 12 - j % 12) + Math.Abs(i / 12 - j / 12) == 1
            select new LootstoneLink { @from = (uint)i, to = (uint)j, hull_mask = 1 }).ToArray();
        var gate = 0u;
        fixed (LootstoneNode* firstNode = nodes)
        fixed (LootstoneLink* firstLink = links)
        {
            lootstone_give_graph(world, firstNode, (uint)nodes.Length, firstLink, (uint)links.Length, &gate, 1);
        }
    }

    private void GiveBlocks()
    {
        var blocks = (
            from z in Enumerable.Range(0, 48)
            from y in Enumerable.Range(0, 6)
            from x in Enumerable.Range(0, 48)
            select (byte)(y > 1 + (x / 9 + z / 7) % 2 ? LOOTSTONE_BLOCK_AIR : (x * 5 + z * 3) % 17 == 9 ? LOOTSTONE_BLOCK_HAZARD : LOOTSTONE_BLOCK_SOLID)).ToArray();
        var origin = Thirds(-72, -6, -72);
        fixed (byte* first = blocks) lootstone_give_blocks(world, &origin, 48, 6, 48, first);
    }

    private void Mix(ulong word) => hash = (((hash << 5) | (hash >> 59)) ^ word) * 0x517c_c1b7_2722_0a95;

    private static LootstonePoint Thirds(int x, int y, int z) => new() { x = x / 3.0, y = y / 3.0, z = z / 3.0 };
}
