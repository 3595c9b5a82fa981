"""A drop stays where a sweep puts it: out of every machine's reach, and off other people's land."""

import pytest
from server import DEBIAN_MODS, TEST_MODS, engines

# `east` lays a layer over the eastern half of the ring. Its height is that of the nodes' middles.
HELPERS = """
    place("op", at(0, 0, 0), 32)
    function remote.east(y, name, param2)
        assert(core.registered_nodes[name], name)
        for x = 3, 9 do
            for z = -9, 9 do core.set_node(at(x, y, z), { name = name, param2 = param2 }) end
        end
    end
    function remote.scatter(count)
        for i = 1, count do core.add_item(at(-24 - i % 4 * 2, 0.4, math.floor(i / 4) * 2), "things:gem 64") end
    end
    function remote.count_drops(holds)
        local count = 0
        for _, entity in ipairs(drops()) do
            count = count + (holds(entity.object:get_pos()) and 1 or 0)
        end
        return count
    end
    function remote.is_on_the_ring(pos)
        return math.hypot(pos.x, pos.z) < 15 and pos.y > 8
    end
"""
# Each lays a trap, and says how a drop that is put at (5, 0) by hand shows that the trap works.
IS_GONE, IS_PRESSED = "not bait:get_pos()", "core.get_node(at(5, 0.5, 0)).name ~= names.plate"
TRAPS = {
    "open trapdoors": ("east(-1.5, 'air') east(-0.5, names.trapdoor)", "bait:get_pos().y < 8"),
    "hoppers": ("east(-0.5, names.hopper)", IS_GONE),
    "hoppers under slabs": ("east(-1.5, names.other_hopper) east(-0.5, names.slab)", IS_GONE),
    "a hopper minecart under the floor": (
        "east(-1.5, names.rail) core.add_entity(at(5, -1.5, 0), 'mcl_minecarts:hopper_minecart')",
        IS_GONE,
    ),
    "plates": ("east(0.5, names.plate)", IS_PRESSED),
}
BLOCK_GAME = {
    "trapdoor": "mcl_doors:trapdoor_open",
    "hopper": "mcl_hoppers:hopper",
    "other_hopper": "mcl_hoppers:hopper_side",
    "slab": "mcl_stairs:slab_cobble",
}
NAMES = {
    "minetest_game": {
        "trapdoor": "doors:trapdoor_open",
        "hopper": "hazards:hopper",
        "other_hopper": "hazards:timed_hopper",
        "slab": "stairs:slab_wood",
        "rail": "hazards:rail",
        "plate": "hazards:plate",
    },
    "voxelibre": {
        **BLOCK_GAME,
        "rail": "mcl_minecarts:rail_v2",
        "plate": "mesecons_pressureplates:pressure_plate_wood_off",
    },
    "mineclonia": {
        **BLOCK_GAME,
        "trapdoor": "mcl_doors:trapdoor_oak_open",
        "rail": "mcl_minecarts:rail",
        "plate": "mcl_pressureplates:pressure_plate_oak_off",
    },
}
CLEAR = """
    for _, entity in pairs(core.luaentities) do entity.object:remove() end
    east(0.5, "air") east(-0.5, "mapgen_stone") east(-1.5, "mapgen_stone")
"""
COUNT_IN_THE_EAST = """
    return count_drops(function(pos) return pos.x > 2.5 and pos.x < 9.5 and math.abs(pos.z) < 9.5 end)
"""


@pytest.fixture
def field(start):
    def make(*names, mods=(), **options):
        server = start("op", *names, mods=[TEST_MODS / "things", *mods], **options)
        server.lua(HELPERS)
        return server

    return make


def gather(server, count=20):
    """Returns the announcement, and how many drops lie on the ring once machines have had their turn."""
    server.lua("scatter(...) wait(0.3)", count)
    server.say("op", "/gather")
    server.serve(lambda: server.bots["op"].chat)
    return server.chat()["op"], server.lua("wait(2.5) return count_drops(is_on_the_ring)")


def spring(server, has_sprung):
    server.lua(f"""
        local bait = core.add_item(at(5, 0.9, 0), "things:coal")
        bait:get_luaentity().random_velocity = 0
        await(function() return {has_sprung} end)
    """)


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia")
def test_the_ring_bends_round_trapdoors_hoppers_carts_and_plates(field, version):
    is_stood_in = version in engines()
    server = field(mods=[TEST_MODS / "hazards"] if is_stood_in else [])
    server.lua("remote.names = ...", NAMES["minetest_game" if is_stood_in else version])
    for trap, (lay, has_sprung) in TRAPS.items():
        server.lua(CLEAR + lay)
        assert gather(server) == (["op's /gather: Gathered 20 drops."], 20), trap
        assert server.lua(COUNT_IN_THE_EAST) == 0, trap
        spring(server, has_sprung)


def test_the_hopper_mod_gets_nothing(field, real):
    server = field(mods=[real("hopper")])
    server.lua("east(-0.5, 'hopper:hopper')")
    assert gather(server) == (["op's /gather: Gathered 20 drops."], 20)
    spring(server, IS_GONE)


@pytest.mark.parametrize(("tube", "x", "radius"), [("sand_tube_1", 6, 2), ("mese_sand_tube_1", 12, 8)])
def test_a_buried_vacuum_tube_gets_nothing(field, tube, x, radius):
    server = field(mods=[DEBIAN_MODS / "basic_materials", DEBIAN_MODS / "pipeworks"])
    server.lua(f"""
        core.set_node(at({x}, -1.5, 0), {{ name = "pipeworks:{tube}" }})
        core.get_meta(at({x}, -1.5, 0)):set_int("dist", {radius if radius > 2 else 0})
    """)
    assert gather(server) == (["op's /gather: Gathered 20 drops."], 20)
    spring(server, IS_GONE)


def test_another_mods_block_that_ticks_and_stores_items_gets_nothing(field):
    server = field(mods=[TEST_MODS / "hazards"])
    for block, x, radius in [("vacuum_chest", 13, 9), ("collector", 7, 0), ("slow_collector", 7, 0)]:
        server.lua(f"""{CLEAR}
            core.remove_node(at(13, 1.5, 0))
            core.set_node(at({x}, 1.5, 0), {{ name = "hazards:{block}" }})
            core.get_meta(at({x}, 1.5, 0)):set_int("pickup_radius", {radius})
        """)
        assert gather(server) == (["op's /gather: Gathered 20 drops."], 20), block
        spring(server, IS_GONE)


@pytest.mark.games("stelluasuna")
def test_a_vacuum_chest_that_is_part_of_the_game_gets_nothing(field):
    server = field()
    server.lua("""
        -- This game's own map generator leaves the map empty.
        core.bulk_set_node(core.find_nodes_in_area(at(-32, -0.5, -16), at(16, -0.5, 16), "air"), { name = "mapgen_stone" })
        local pos, chest = at(7, 0.5, 0), "logistica:vaccuum_chest"
        core.set_node(pos, { name = chest })
        core.registered_nodes[chest].after_place_node(pos, player("op"), ItemStack(chest))
        if not logistica.is_machine_on(pos) then logistica.toggle_machine_on_off(pos) end
    """)
    # The game has chat lines of its own.
    _, on_the_ring = gather(server)
    assert on_the_ring == 20
    spring(server, IS_GONE)


def test_only_a_block_that_is_known_to_take_drops_has_the_first_pick(field):
    server = field(mods=[TEST_MODS / "hazards"], magnets=["op"])
    for block in ["default:furnace", "hazards:hopper", "hazards:vacuum_chest"]:
        server.lua(
            """
            core.set_node(at(3, -0.5, 0), { name = ... })
            local drop = core.add_item(at(3, 0.25, 0), "things:gem")
            await(function() return not drop:get_pos() end)
            """,
            block,
        )
        assert server.lua("return held('op')") == {"things:gem": 1}, block


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia")
def test_no_drop_lands_where_lava_has_yet_to_flow(field, version):
    # Minetest Game's lava flows as far as the Nether's.
    lava = "default:lava_source" if version in engines() else "mcl_nether:nether_lava_source"
    server = field(settings={"liquid_update": "0.3"})
    server.lua("scatter(20)")
    server.lua(
        """
        core.set_node(at(13, 0.5, 0), { name = ... })
        core.set_node(at(0, 6.5, -11), { name = ... })
        lootstone.gather(at(0, 0, 0))
        await(function() return count_drops(is_on_the_ring) == 20 end)
        local function has_lava(pos) return core.get_item_group(core.get_node(pos).name, "lava") > 0 end
        await(function() return has_lava(at(6, 0.5, 0)) and has_lava(at(0, 0.5, -5)) end)
        wait(3)
        for _, entity in ipairs(drops()) do assert(not has_lava(entity.object:get_pos())) end
        """,
        lava,
    )
    assert server.lua("return count_drops(is_on_the_ring)") == 20


CLAIMS = {
    "protector": """
        core.set_node(at(8, 0.5, 0), { name = "protector:protect" })
        core.get_meta(at(8, 0.5, 0)):set_string("owner", "neighbour")
    """,
    # This claim starts above the ground.
    "areas": "areas:add('neighbour', 'garden', at(3, 0.5, -5), at(13, 5.5, 5))",
}
COUNT_ON_THE_CLAIM = "return count_drops(function(pos) return pos.x > 2.5 and math.abs(pos.z) < 5.5 end)"


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia")
@pytest.mark.parametrize("mod", CLAIMS)
def test_no_drop_lands_on_a_claim_unless_it_is_the_callers_or_claims_do_not_count(field, real, mod):
    folder = real(mod) if mod == "areas" else DEBIAN_MODS / mod
    server = field("neighbour", mods=[folder], settings={"lootstone.gather.op_only": "false"})
    server.lua(CLAIMS[mod])
    assert gather(server) == (["op's /gather: Gathered 20 drops."], 20)
    assert server.lua(COUNT_ON_THE_CLAIM) == 0

    server.lua("for _, entity in ipairs(drops()) do entity.object:remove() end scatter(20)")
    server.gather("neighbour")
    assert server.lua("wait(1) " + COUNT_ON_THE_CLAIM) > 0

    server.lua("for _, entity in ipairs(drops()) do entity.object:remove() end")
    server.lua("core.settings:set('lootstone.respect_claims', 'false')")
    server.say("op", "/magnet reload")
    server.chat()
    gather(server)
    assert server.lua(COUNT_ON_THE_CLAIM) > 0


def test_where_every_spot_is_claimed_the_drops_stay_and_chat_says_why(field):
    server = field()
    server.lua("function core.is_protected(pos) return pos.x > -22 end")
    [announcement], moved = gather(server)
    assert moved == 0
    assert "20 stayed" in announcement and "protected" in announcement


def test_an_odd_shape_or_a_floor_that_may_give_way_gets_no_drop_and_is_no_fault(field):
    server = field(mods=[TEST_MODS / "hazards"])
    odd = [f"hazards:{name}" for name in ["sloped_rail", "opaque_slab", "shoot", "attached"]]
    for floor in [*odd, "default:leaves", "default:sand"]:
        server.lua(CLEAR + "east(-1.5, 'air') east(-0.5, ...)", floor)
        assert gather(server) == (["op's /gather: Gathered 20 drops."], 20), floor
        assert server.lua(COUNT_IN_THE_EAST) == 0, floor


def test_no_drop_lands_beside_a_block_that_may_melt_or_push(field):
    server = field(mods=[TEST_MODS / "hazards"])
    pillars = "for x = 3, 9, 3 do for z = -9, 9, 3 do core.set_node(at(x, 0.5, z), { name = ... }) end end"
    for pillar in ["default:stone", "hazards:frosted_ice", "hazards:piston"]:
        server.lua(CLEAR + pillars, pillar)
        assert gather(server) == (["op's /gather: Gathered 20 drops."], 20), pillar
        assert (server.lua(COUNT_IN_THE_EAST) > 0) == (pillar == "default:stone"), pillar


def test_a_spot_that_has_become_unsafe_since_the_map_was_read_is_not_used(field):
    server = field(mods=[TEST_MODS / "hazards"])
    server.lua("""
        local is_laid
        lootstone.register_veto(function()
            if not is_laid then east(-0.5, "hazards:hopper") end
            is_laid = true
        end)
    """)
    assert gather(server) == (["op's /gather: Gathered 20 drops."], 20)


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_a_drop_that_rested_swam_or_was_walled_in_falls_straight_onto_its_spot(field):
    server = field(settings={"lootstone.gather.height_offset": "3", "liquid_update": "0.1"})
    slips = server.lua("""
        core.set_node(at(-24, 0.5, 12), { name = "mapgen_water_source" })
        wait(2)
        local starts = { at(-24, 0.4, -8), at(-23, 0.4, 12), at(-24, 0.4, 14), at(-24, -3.5, -12) }
        local loot, spots, slips = {}, {}, {}
        for i, pos in ipairs(starts) do
            loot[i] = core.add_item(pos, "things:gem 64")
            wait(i == 1 and 3 or 0.3)
        end
        loot[5] = core.add_item(at(-24, 2, -4), "things:gem 64")
        loot[5]:set_velocity(vector.new(3, 2, 0))
        local step = take_lootstone_step()
        lootstone.gather(at(0, 0, 0))
        await(function()
            step(0.1)
            for i, drop in ipairs(loot) do
                spots[i] = spots[i] or is_on_the_ring(drop:get_pos()) and drop:get_pos() or nil
            end
            return spots[1] and spots[2] and spots[3] and spots[4] and spots[5]
        end)
        wait(3)
        for i, drop in ipairs(loot) do
            local off = drop:get_pos() - spots[i]
            slips[i] = { math.hypot(off.x, off.z), drop:get_pos().y - at(0, 0, 0).y }
        end
        return slips
    """)
    assert all(aside < 0.05 and 0 < height < 0.6 for aside, height in slips), slips
