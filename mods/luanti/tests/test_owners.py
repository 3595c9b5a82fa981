"""The owners' recipes, privileges, what a player earns, and piling."""

import pytest
import recipes
from server import DEBIAN_MODS, TEST_MODS

# Bob mines, kills, throws and dies, each in a place of its own. Two more drops lie in a claim and in a zone.
SPILL = """
    local b = player("bob")
    remote.sites = { at(12, 0, 0), at(-12, 0, 0), at(12, 0, 12), at(0, 0, 12), at(-14, 0, 14), at(0, 0, -12) }
    fill("bob", "default:gravel 99")
    core.set_node(at(12, 0.5, 0), { name = "default:dirt" })
    core.registered_nodes["default:dirt"].on_dig(at(12, 0.5, 0), { name = "default:dirt", param2 = 0 }, b)
    b:get_inventory():set_list("main", {})

    local sheep = core.add_entity(sites[2], "sheep:sheep")
    wait(0.3)
    sheep:punch(b, 2, { full_punch_interval = 1, damage_groups = { fleshy = 10 } }, vector.zero())

    core.item_drop(ItemStack("default:apple 4"), b, sites[3])

    place("bob", sites[4])
    b:get_inventory():add_item("main", "default:diamond 5")
    b:set_hp(0)
    -- Merging must not make the stranger an owner of the stack.
    core.item_drop(ItemStack("default:diamond"), player("alice"), sites[4])
    for _, entity in ipairs(drops()) do entity.object:set_velocity(vector.zero()) end

    core.set_node(at(-15, 0.5, 15), { name = "protector:protect" })
    core.get_meta(at(-15, 0.5, 15)):set_string("owner", "bob")
    core.add_item(at(-14, 0.3, 14), "default:mese_crystal 6")
    core.add_item(at(0, 0.3, -12), "default:book")
    wait(1.5)
    return lying()
"""
VISIT_EACH_SITE = """
    local name = ...
    for _, site in ipairs(sites) do place(name, vector.offset(site, 2, 0, 0)) wait(0.4) end
    place(name, at(0, 0, 0))
    return held(name)
"""
BOBS = {
    "default:dirt": 1,
    "wool:white": 3,
    "default:apple": 4,
    "default:diamond": 5,
    "bones:bones": 1,
    "default:mese_crystal": 6,
    "default:book": 1,
}


def answer(server, name, line):
    server.chat()
    server.bots[name].say(line)
    server.serve(lambda: server.bots[name].chat)
    return server.chat()[name][0]


def test_with_the_public_recipe_a_stranger_gets_nothing_and_the_rightful_player_all(start):
    settings = {**recipes.settings("Public server"), "bones_mode": "drop"}
    mods = [DEBIAN_MODS / "mobs_redo", DEBIAN_MODS / "protector", TEST_MODS / "sheep"]
    server = start("op", "alice", "bob", settings=settings, mods=mods)
    set_up, undo = recipes.blocks("Public server", "text")
    server.lua("grant('op', 'privs') place('op', at(0, 0, -12), 48)")
    assert "Only operators" in answer(server, "alice", "/gather")
    assert [answer(server, "op", line) for line in set_up][-1].startswith("market: from")
    server.say("op", "/magnet off")
    server.say("bob", "/magnet off")
    assert server.lua(SPILL) == {**BOBS, "default:diamond": 6}

    # She gets back the one diamond that she threw.
    assert server.lua(VISIT_EACH_SITE, "alice") == {"default:diamond": 1}
    told = answer(server, "alice", "/gather")
    assert told.startswith("alice's /gather: Gathered 0 drops. 7 stayed"), told
    assert "You can gather again in" in answer(server, "alice", "/gather")
    assert server.lua("return lying()") == BOBS

    for line in undo:
        server.say("op", line)
    assert "Only operators" in answer(server, "alice", "/gather")
    assert server.lua("place('alice', at(2, 0, -12)) wait(0.5) return held('alice')") == {
        "default:diamond": 1
    }
    server.lua("player('bob'):set_hp(20) place('bob', at(0, 0, 0))")
    server.say("bob", "/magnet on")
    assert server.lua(VISIT_EACH_SITE, "bob") == BOBS


def test_with_the_recipe_for_friends_all_may_pull_and_gather_but_not_the_deads_things(start):
    server = start("a", "b", settings={**recipes.settings("Friends"), "bones_mode": "drop"})
    held = server.lua("""
        core.item_drop(ItemStack("default:apple"), player("b"), at(0, 0, -2))
        await_drops(0)
        player("b"):get_inventory():add_item("main", "default:diamond")
        player("b"):set_hp(0)
        pin(at(14, 0.3, 0), "default:dirt")
        wait(1)
        return held("a")
    """)
    assert held == {"default:apple": 1}
    told = answer(server, "a", "/gather")
    assert told.startswith("a's /gather: Gathered 1 drop: 1 into the inventory, 0 to the ring. 2 stayed")


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_what_a_player_mined_is_theirs_through_a_restart_and_until_the_grace_ends(start):
    settings = {"lootstone.owner_grace_ms": "600000"}
    server = start("op", "miner", magnets=["op"], settings=settings)
    server.lua("""
        place("miner", at(-8, 0, 0))
        local stone = core.registered_aliases.mapgen_stone
        local name = stone:gsub(":.*", ":dirt")
        fill("miner", stone .. " 999", stone .. " 999")
        core.set_node(at(4, 0.5, 0), { name = name })
        core.registered_nodes[name].on_dig(at(4, 0.5, 0), core.get_node(at(4, 0.5, 0)), player("miner"))
        drops()[1].object:set_velocity(vector.zero())
        wait(2)
    """)
    server.restart()
    server.lua("await_drops(1) wait(1.5)")
    assert "kept for the player who earned it" in answer(server, "op", "/magnet why")
    server.configure({"lootstone.owner_grace_ms": "1000"})
    server.say("op", "/magnet reload")
    assert sum(server.lua("await_drops(0) return held('op')").values()) == 1


def test_a_grace_ends_on_time_for_a_drop_that_lies_still(start):
    server = start("a", "b", magnets=["a"], settings={"lootstone.owner_grace_ms": "4000"})
    steps, reads = server.lua("""
        local step, steps, reads = take_lootstone_step(), 0, 0
        core.item_drop(ItemStack("default:dirt"), player("b"), at(0, 0, -2))
        local object = drops()[1].object
        local methods = getmetatable(object)
        local get_pos = methods.get_pos
        function methods.get_pos(self)
            reads = reads + (self == object and steps < 30 and 1 or 0)
            return get_pos(self)
        end
        while not held("a")["default:dirt"] and steps < 100 do step(0.125) steps = steps + 1 end
        return { steps, reads }
    """)
    assert steps == 32
    assert 0 < reads <= 3


BUILD = """
    function remote.build(low, high, name)
        for x = low[1], high[1] do for y = low[2], high[2] do for z = low[3], high[3] do
            core.set_node(at(x, y + 0.5, z), { name = name })
        end end end
    end
    place("op", at(0, 0, 0), 32)
"""
# How each is built, and the height of its floor.
CRAMPED = {
    "hut": ("build({ -3, 0, -3 }, { 3, 3, 3 }, 'default:wood') build({ -2, 0, -2 }, { 2, 2, 2 }, 'air')", 0),
    "tunnel": ("build({ -6, -8, 0 }, { 6, -7, 0 }, 'air')", -8),
    "tower": ("build({ 0, 0, 0 }, { 0, 11, 0 }, 'default:cobble')", 12),
}
SCATTER = """
    for i = 1, ... do core.add_item(at(15 + i % 6, 0.4, i % 10 * 2 - 9), "default:pick_wood 1 " .. i) end
"""
COUNT_NEAR = """
    wait(1.5)
    return #core.get_objects_in_area(at(-6.5, ... - 0.1, -2.5), at(6.5, ... + 0.6, 2.5)) - 1
"""


def test_all_30_stacks_come_in_a_hut_and_in_a_tunnel_and_16_on_a_tower(start):
    server = start("op")
    server.lua(BUILD)
    for site, (building, floor) in CRAMPED.items():
        server.lua(f"{building} place('op', at(0, {floor}, 0))")
        server.lua(SCATTER, 30)
        count = 16 if site == "tower" else 30
        assert answer(server, "op", "/gather").startswith(f"op's /gather: Gathered {count} drops."), site
        assert server.lua(COUNT_NEAR, floor) == count, site
        server.lua("for _, entity in ipairs(drops()) do entity.object:remove() end")


def test_a_sweep_of_60_drops_ends_in_good_time_and_commands_buy_it_no_more(start, core):
    server = start("op")
    server.lua(BUILD + "place('op', at(0, 0, 0), 64) wait(1)")
    server.lua(SCATTER, 60)
    steps = server.lua("""
        local step, steps, read = take_lootstone_step(), 0, core.get_objects_in_area
        local searches = 0
        function core.get_objects_in_area(...) searches = searches + 1 return read(...) end
        for _ = 1, 20 do core.registered_chatcommands.gather.func("op", "") end
        core.get_objects_in_area = read
        assert(searches == 1 and #read(at(14, -1, -12), at(22, 2, 12)) == 60, "they shared no budget")
        while #read(at(14, -1, -12), at(22, 2, 12)) > 0 and steps < 100 do step(0.09) steps = steps + 1 end
        return steps
    """)
    print(f"Luanti {server.version}: a sweep of 60 drops took {steps:.0f} steps")
    assert steps * 0.09 <= {"native": 1, "lua": 2}[core]
