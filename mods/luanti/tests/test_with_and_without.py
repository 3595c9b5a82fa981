"""One seeded script of throws, deaths, digging, unloading and restarts, with Lootstone idle and with it absent."""

import random
import shutil
from collections import Counter

import pytest
from server import TEST_MODS, Server, engines

PLAYERS = ["ann", "bob", "lootstone"]
KINDS = ["things:coal", "things:gem", "things:log"]
# Out of reach of a game's own pickup, and of each other.
HEAPS = [(7, 7), (-7, 7), (7, -7), (-7, -7)]
ROUNDS = 12
PAUSES = {3: "unload", 6: "restart", 9: "unload", 11: "restart"}
# With these graces every mark is still alive, so that any say it had in merging would show.
SETTINGS = {
    "lootstone.throw_grace_ms": "3600000",
    "lootstone.death_grace_ms": "3600000",
    "bones_mode": "drop",
}

# Games scatter drops at random, so each new one is put over its heap.
PLAY_ROUND = """
    local deeds = {}
    function deeds.throw(who, pos, stacks) core.item_drop(ItemStack(stacks[1]), who, pos) end
    function deeds.die(who, _, stacks)
        who:get_inventory():set_list("main", stacks)
        who:set_hp(0)
        who:set_hp(20)
    end
    function deeds.dig(who, pos)
        fill(who:get_player_name(), "things:filler 64", "things:filler 64")
        core.set_node(pos, { name = "things:block" })
        core.node_dig(pos, core.get_node(pos), who)
        who:get_inventory():set_list("main", {})
    end
    for _, turn in ipairs({...}) do
        local is_old, x, z = {}, unpack(turn.heap)
        for _, entity in ipairs(drops()) do is_old[entity] = true end
        deeds[turn.deed](player(turn.name), at(x, 3.5, z), turn.stacks)
        for _, entity in ipairs(drops()) do
            if not is_old[entity] then
                entity.random_velocity = 0
                entity.object:set_pos(at(x, 0.5, z))
                entity.object:set_velocity(vector.zero())
            end
        end
    end
"""
STACKS_AT_REST = """
    local calm_steps, stacks = 0, {}
    await(function()
        calm_steps = calm_steps + 1
        for _, entity in ipairs(drops()) do
            local is_still = entity.object:get_pos().y < at(0, 0.5, 0).y and entity.object:get_velocity().y == 0
            calm_steps = is_still and calm_steps or 0
        end
        return calm_steps > 3
    end)
    for index, entity in ipairs(drops()) do
        local pos, stack = vector.round(entity.object:get_pos()), ItemStack(entity.itemstring)
        stacks[index] = { pos.x, pos.z, stack:get_name(), stack:get_count() }
    end
    return stacks
"""


def script(seed):
    """No heap outgrows a stack, since which drop is then left over is the engine's to choose."""
    dice = random.Random(seed)

    def turn(heap):
        deed = dice.choice(["throw", "throw", "die", "dig"])
        kinds = dice.sample(KINDS, {"throw": 1, "die": 2, "dig": 0}[deed])
        stacks = [f"{kind} {dice.randint(1, 5)}" for kind in kinds]
        # Two dead players' drops are meant to stay apart, so each heap has its own.
        name = PLAYERS[HEAPS.index(heap) % len(PLAYERS)] if deed == "die" else dice.choice(PLAYERS)
        return {"heap": heap, "deed": deed, "name": name, "stacks": stacks}

    return [[turn(heap) for heap in HEAPS] for _ in range(ROUNDS)]


def play(server, rounds):
    """Returns the stacks that lie after each round, and after each pause."""
    seen = []
    try:
        server.start()
        server.join(*PLAYERS)
        server.lua("for _, name in ipairs({...}) do place(name, at(0, 0, 0)) end", *PLAYERS)
        for number, turns in enumerate(rounds):
            server.lua(PLAY_ROUND, *turns)
            seen.append(sorted(server.lua(STACKS_AT_REST)))
            if number not in PAUSES:
                continue
            if PAUSES[number] == "restart":
                server.restart()
            else:
                server.leave(*PLAYERS)
                server.lua("await_drops(0)")
                server.join(*PLAYERS)
            for x, z in HEAPS:
                server.lua("local x, z = ... await(core.compare_block_status, at(x, 0.5, z), 'active')", x, z)
            seen.append(sorted(server.lua(STACKS_AT_REST)))
    finally:
        server.stop()
    assert server.faults == []
    return seen


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_totals_and_stacks_agree(version, core, real, tmp_path):
    if version not in engines():
        real(version)
    rounds = script(seed=1)
    mods = [TEST_MODS / "things", TEST_MODS / "no_hops"]
    idle, absent = (Server(version, tmp_path / home, SETTINGS, mods, core) for home in "ab")
    shutil.rmtree(absent.mod)
    seen = play(idle, rounds)
    assert "Lootstone is off" not in idle.log
    for moment, (ours, theirs) in enumerate(zip(seen, play(absent, rounds), strict=True)):
        assert ours == theirs, f"at moment {moment}, with Lootstone {ours}, and without it {theirs}"

    turns = [turn for turns in rounds for turn in turns]
    dropped, lying = Counter(), Counter()
    for kind, count in (stack.split() for turn in turns for stack in turn["stacks"]):
        dropped[kind] += int(count)
    for _, _, kind, count in seen[-1]:
        lying[kind] += count
    dropped["things:block"] = sum(turn["deed"] == "dig" for turn in turns)
    assert {kind: lying[kind] for kind in dropped} == dropped
    print(f"{version}: {lying.total():.0f} items in {len(seen[-1])} stacks, with Lootstone and without")
