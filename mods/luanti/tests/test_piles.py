"""What finds no spot on the ring is piled at the caller's feet, where it merges and does no harm."""

import pytest
from server import TEST_MODS

# A closed hut with a floor of 3 by 3, which leaves no room for a ring. The caller has no room for loot.
HUT = """
    place("op", at(8, 0, 8), 32)
    fill("op", "things:filler 64", "things:filler 64")
    core.bulk_set_node(core.find_nodes_in_area(at(6, 0.5, 6), at(10, 3.5, 10), "air"), { name = "mapgen_stone" })
    for x = 7, 9 do for y = 0.5, 2.5 do for z = 7, 9 do core.remove_node(at(x, y, z)) end end end
    function remote.scatter(count, stack_of)
        for i = 1, count do core.add_item(at(-4 - i % 8 * 3, 0.4, math.floor(i / 8) * 3), stack_of(i)) end
    end
    function remote.in_the_hut()
        local stacks = {}
        for _, entity in ipairs(drops()) do
            local off = entity.object:get_pos() - at(8, 0, 8)
            stacks[#stacks + 1] = math.max(math.abs(off.x), math.abs(off.z)) < 1.5 and entity.itemstring or nil
        end
        table.sort(stacks)
        return stacks
    end
"""


@pytest.fixture
def hut(start):
    def make(*names, **settings):
        settings["lootstone.gather.max_snap_distance"] = "1"
        server = start("op", *names, mods=[TEST_MODS / "things"], settings=settings)
        server.lua(HUT)
        return server

    return make


def gather(server):
    server.say("op", "/gather")
    server.serve(lambda: server.bots["op"].chat)
    server.chat()
    return server.lua("wait(1) return in_the_hut()") or []


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_like_stacks_merge_beside_the_games_own_chests_and_lit_furnace(hut, version):
    server = hut()
    mod = {"voxelibre": "mcl", "mineclonia": "mcl", "repixture": "rp"}.get(version, "default")
    chest, furnace, ore, fuel = {
        "default": ("default:chest", "default:furnace", "default:cobble", "default:coal_lump"),
        "mcl": ("mcl_chests:chest", "mcl_furnaces:furnace", "mcl_core:cobble", "mcl_core:coal_lump"),
        "rp": ("rp_default:chest", "rp_default:furnace", "rp_default:sand", "rp_default:lump_coal"),
    }[mod]
    server.lua(
        """
        local chest, furnace, ore, fuel = ...
        for _, pos in ipairs({ at(7, 0.5, 7), at(9, 0.5, 7), at(7, 0.5, 9), at(9, 0.5, 9) }) do
            core.set_node(pos, { name = chest })
        end
        -- Every free place is beside a furnace.
        for _, pos in ipairs({ at(8, 0.5, 7), at(8, 0.5, 9) }) do
            core.set_node(pos, { name = furnace })
            local inventory = core.get_meta(pos):get_inventory()
            inventory:set_stack("src", 1, ore .. " 50")
            inventory:set_stack("fuel", 1, fuel .. " 50")
            core.get_node_timer(pos):start(0.1)
            await(function() return core.get_node(pos).name == furnace .. "_active" end)
        end
        local named = ItemStack("things:gem 2")
        named:get_meta():set_string("name", "Koh-i-Noor")
        -- All are of one age, and games never merge such drops by themselves.
        scatter(48, function(i) return i <= 40 and "things:gem 3" or i <= 44 and named or "things:coal 20" end)
        """,
        *(chest, furnace, ore, fuel),
    )
    named = 'things:gem 8 0 "\\u0001name\\u0002Koh-i-Noor\\u0003"'
    assert gather(server) == ["things:coal 20", "things:coal 60", "things:gem 57", "things:gem 63", named]
    assert server.lua("return #drops()") == 5


def test_a_merged_stack_keeps_a_dead_players_claim(hut):
    server = hut("stranger", enable_damage="true", bones_mode="drop")
    server.lua("""
        core.add_item(at(8, 0.4, 12), "things:gem 4")
        place("op", at(-10, 0, 8))
        player("op"):get_inventory():set_list("main", { "things:gem 7" })
        player("op"):set_hp(0)
        player("op"):set_hp(20)
        place("op", at(8, 0, 8))
    """)
    assert gather(server) == ["bones:bones", "things:gem 11"]
    server.lua("place('stranger', at(11, 0, 8)) core.add_item(at(14, 0.4, 8), 'things:coal')")
    server.say("stranger", "/magnet on")
    server.lua("await(function() return held('stranger')['things:coal'] end) wait(0.5)")
    assert server.lua("return in_the_hut()") == ["bones:bones", "things:gem 11"]


def test_a_half_full_map_block_takes_only_what_merges(hut):
    server = hut()
    server.lua("""
        core.register_entity(":test:frame", { initial_properties = {} })
        for _ = 1, 126 do core.add_entity(at(2, 1, 2), "test:frame") end
        scatter(10, function() return "things:gem 6" end)
    """)
    assert gather(server) == ["things:gem 60"]
    server.lua("core.add_item(at(-8, 0.4, 8), 'things:coal')")
    assert gather(server) == ["things:gem 60"]
    assert server.lua("return lying()") == {"things:gem": 60, "things:coal": 1}
    assert server.lua("return #core.get_objects_in_area(vector.new(0, 0, 0), vector.new(15, 15, 15))") == 128
