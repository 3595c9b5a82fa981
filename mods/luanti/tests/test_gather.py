"""Sweeps, and the ways in which the engine loses moved drops."""

import json
import math
import os
import re
import shlex
import subprocess
from collections import Counter
from itertools import combinations

import pytest
from server import TEST_MODS

PLACES = """
    local places = {}
    for i, entity in ipairs(drops()) do
        local pos = entity.object:get_pos() - at(0, 0, 0)
        places[i] = { pos.x, pos.y, pos.z }
    end
    return places
"""
SCATTER = """
    place("op", at(0, 0, 0), 48)
    for i = 1, ... do
        core.add_item(at(20 + i % 20, 0.4, math.floor(i / 20) * 3 - 20), "default:pick_wood 1 " .. i)
    end
"""


def leave_and_return(server):
    server.leave("op")
    server.lua("await_drops(0)")
    server.restart()
    server.join("op")
    server.lua("place('op', at(0, 0, 0), 48) wait(1)")


def test_a_ring_forms_and_its_export_replays(start, tmp_path):
    server = start("op", "a", settings={"lootstone.gather.export_stages": "true"})
    server.lua(SCATTER, 12)
    server.gather("op")
    server.lua("wait(1)")
    places = server.lua(PLACES)
    assert len(places) == 12
    assert all(abs(math.hypot(x, z) - 5) < 0.75 and 0 < y < 0.4 for x, y, z in places)
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 1.5
    assert "12" in server.chat()["a"][0]

    server.serve(lambda: "lootstone gather" in server.log)
    words = shlex.split(re.search(r"lootstone (gather .*)", server.log)[1])
    command = [os.environ["LOOTSTONE_COMMAND"], *words, "--json"]
    replay = json.loads(subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout)
    replayed = sorted((move["to"][0], move["to"][2]) for move in replay["moves"])
    assert replayed == sorted((round(x, 2), round(z, 2)) for x, _, z in places)
    assert len(list(tmp_path.rglob("*.svg"))) == 1


# The dense ring lies almost wholly in one map block, and stops when that is half full.
@pytest.mark.parametrize(("spacing", "least"), [("1.5", 200), ("0.5", 127)])
def test_300_unstackable_drops_remain_after_everyone_leaves(start, spacing, least):
    ring = {"max_drops": "1000", "spacing": spacing, "ring_spacing": spacing, "distance": "2"}
    server = start("op", settings={f"lootstone.gather.{name}": value for name, value in ring.items()})
    server.lua(SCATTER, 300)
    server.lua("place('op', at(-8, 0, 8))")
    server.gather("op")
    server.lua("wait(1)")
    moved = [(x, z) for x, _, z in server.lua(PLACES) if x < 19]
    assert len(moved) >= least
    assert max(Counter(((x + 0.5) // 16, (z + 0.5) // 16) for x, z in moved).values()) < 128
    leave_and_return(server)
    wears = server.lua("""
        local wears = {}
        for i, entity in ipairs(drops()) do wears[i] = ItemStack(entity.itemstring):get_wear() end
        return wears
    """)
    assert sorted(wears) == list(range(1, 301))


def test_no_drop_goes_into_a_map_block_that_is_full_or_inactive(start):
    server = start("op", settings={"active_block_range": "1", "lootstone.gather.distance": "20"})
    server.lua("""
        place("op", at(8, 0, 8), 48)
        core.register_entity(":test:frame", { initial_properties = {} })
        for _ = 1, 255 do core.add_entity(at(30, 1, 8), "test:frame") end
        for i = 1, 40 do core.add_item(at(8 + i / 10, 0.4, 8), "default:pick_wood") end
    """)
    server.gather("op")
    server.lua("wait(1)")
    moved = [(x, z) for x, _, z in server.lua(PLACES) if math.dist((x, z), (8, 8)) > 10]
    assert len(moved) >= 20
    assert not [(x, z) for x, z in moved if x > 15.5 and -0.5 < z < 15.5]
    server.leave("op")
    server.lua("await_drops(0)")
    server.join("op")
    assert server.lua("await_drops(40) return #entities('test:frame')") == 255


def test_other_mods_start_a_sweep_veto_and_mark(start):
    server = start("op")
    result = server.lua("""
        place("op", at(0, 0, 0), 32)
        local asked_for
        lootstone.register_veto(function(drop, name)
            asked_for = name
            return drop:get_luaentity().itemstring == "default:apple"
        end)
        local vetoed, marked = pin(at(20, 1, 0), "default:apple"), pin(at(21, 1, 0), "default:dirt")
        local free = pin(at(22, 1, 0), "default:stick")
        lootstone.set_no_magnet(marked, true)
        assert(lootstone.gather(at(0, 0, 0)))
        await(function() return free:get_pos().x < 6 end)
        return { vetoed:get_pos().x, marked:get_pos().x, asked_for, lootstone.set_no_magnet(player("op"), true) }
    """)
    assert result == [20, 21, "", False]
    with pytest.raises(RuntimeError, match="pos must be a position"):
        server.lua("lootstone.gather('op')")


def test_no_drop_lands_on_lava_a_portal_a_pit_a_fence_or_a_low_roof(start):
    settings = {"lootstone.gather.height_offset": "3", "liquid_update": "1000"}
    server = start("op", settings=settings, mods=[TEST_MODS / "hazards"])
    server.lua(SCATTER, 12)
    server.lua("""
        for a = -12, 12 do
            for b = 3, 12 do
                core.set_node(at(b, -0.5, a), { name = "default:lava_source" })
                core.set_node(at(-b, 2.5, a), { name = "default:stone" })
            end
        end
        local portal = core.find_nodes_in_area(at(-2, 0.5, -12), at(0, 0.5, -3), "air")
        core.bulk_set_node(portal, { name = "hazards:portal" })
        local pit = core.find_nodes_in_area(at(1, -2.5, -12), at(2, -0.5, -3), "default:stone")
        core.bulk_set_node(pit, { name = "air" })
        for x = -40, 12 do core.set_node(at(x, 0.5, 3), { name = "default:fence_wood" }) end
    """)
    server.gather("op")
    server.lua("wait(1)")
    moved = [place for place in server.lua(PLACES) if place[0] < 19]
    assert len(moved) == 12
    assert [(x, y, z) for x, y, z in moved if y > 0.4 or x > 2.5 or z > 2.5] == []
    assert [(x, z) for x, _, z in moved if x > -2.5 and -12.5 < z < -2.5] == []
    assert any(x < -2.5 for x, _, _ in moved)


LAND = {
    "mg_name": "v7",
    "mg_flags": "caves,dungeons,light,decorations,biomes,ores",
    "mgv7_large_cave_num_min": "2",
    "mgv7_large_cave_num_max": "3",
    "mgv7_large_cave_flooded": "0.8",
    "enable_damage": "false",
    "item_entity_ttl": "-1",
    "abm_interval": "100000",
}


def test_on_generated_terrain_every_drop_can_be_walked_to_and_none_is_lost(unstarted):
    server = unstarted(settings={**LAND, "liquid_update": "0.05"}, mods=[TEST_MODS / "terrain"])
    server.start()
    server.lua("terrain.load() wait(4)")
    # New land's liquids flow for minutes. They stop here, so that the walk sees what the sweep saw.
    server.configure({**LAND, "liquid_update": "100000"})
    server.restart()
    server.join("op")
    server.lua("grant('op', 'server')")
    centres = server.lua("return terrain.centres()")
    assert len(centres) >= 30
    assert {centre["sort"] for centre in centres} == {"surface", "shore", "cave", "lava"}

    sweeps = []
    for centre in centres:
        server.lua("terrain.prepare(...)", centre)
        server.gather("op")
        sweeps.append(server.lua("return terrain.judge(...)", centre))
    assert [fault for sweep in sweeps for fault in sweep["faults"] or []] == []

    server.leave("op")
    server.lua("await_drops(0)")
    server.restart()
    server.join("op")
    assert [server.lua("return terrain.count(...)", centre) for centre in centres] == [30] * len(centres)

    placed = sum(sweep["placed"] for sweep in sweeps)
    fitting = sum(min(sweep["room"], 30) for sweep in sweeps)
    roomy = [sweep["placed"] for sweep in sweeps if sweep["room"] >= 30]
    print(
        f"Luanti {server.version}: {sum(roomy):.0f} of {30 * len(roomy)} placed at the {len(roomy)} centres",
        f"with room; {placed:.0f} of {30 * len(sweeps)} at all {len(sweeps)}, where {fitting:.0f} fit",
    )
    assert len(roomy) >= 12
    assert sum(roomy) >= 0.99 * 30 * len(roomy)
