"""Whose a drop is that appears from a player's act or death."""

import pytest
from server import TEST_MODS

GRACE = {"lootstone.owner_grace_ms": "600000"}
# Each act drops one coin. mods/farm has the things that they act on.
ACT = """
    local a, site = player("a"), at(3, 0.5, 0)
    local function add(name) return core.add_entity(site, "farm:" .. name) end
    local function shoot(name, field, shooter) add(name):get_luaentity()[field] = shooter end
    local tool, bush = core.registered_items["farm:sickle"], core.registered_nodes["farm:bush"]
    local pointed = { type = "node", under = site, above = site }
    core.set_node(site, { name = "farm:bush" })
    local acts = {
        function() add("sheep"):right_click(a) end,
        function() add("sheep"):punch(a, 1, {}) end,
        function() tool.on_use(ItemStack(), a, pointed) end,
        function() tool.on_place(ItemStack(), a, pointed) end,
        function() tool.on_secondary_use(ItemStack(), a, pointed) end,
        function() bush.on_punch(site, core.get_node(site), a, pointed) end,
        function() bush.on_rightclick(site, core.get_node(site), a, ItemStack(), pointed) end,
        function() shoot("arrow", "_archer", a) end,
        function() shoot("arrow", "shooter_name", "a") end,
        function() player("stranger"):punch(a, 1, {}) end,
    }
    for _, act in ipairs(acts) do act() end
    -- Nobody's: a shot with no shooter, and one that only happens to hold a player's name.
    shoot("arrow", "_archer", nil)
    shoot("arrow", "state", "a")
    await(function() return farm.dropped == #acts + 2 end)
    wait(0.5)
    return held("stranger")
"""


def test_whatever_a_players_act_drops_is_theirs(start):
    server = start("op", "a", "stranger", magnets=["stranger"], mods=[TEST_MODS / "farm"])
    server.configure(GRACE)
    server.say("op", "/magnet reload")
    assert server.lua(ACT) == {"farm:coin": 2}
    server.say("a", "/magnet on")
    assert server.lua("await_drops(0) return held('a')") == {"farm:coin": 10}

    later = server.lua("""
        place("a", at(-12, 0, 0))
        local step, sheep = take_lootstone_step(), core.add_entity(at(3, 0.5, 0), "farm:sheep")
        sheep:punch(player("a"), 1, {})
        step(16)
        await(function() step(0.1) return farm.dropped == 13 end)
        step(0.1)
        return held("stranger")
    """)
    assert later == {"farm:coin": 3}


@pytest.mark.games("voxelibre", "mineclonia")
def test_the_loot_of_a_cow_that_was_shot_is_the_archers(start):
    server = start("a", "stranger", settings={**GRACE, "enable_damage": "true"})
    server.lua("place('a', at(-2, 0, 0)) place('stranger', at(3, 0, 4))")
    server.say("stranger", "/magnet on")
    result = server.lua("""
        local cow, from = core.add_entity(at(3, 0.1, 0), "mobs_mc:cow"), at(0.8, 1.2, 0)
        wait(0.3)
        cow:get_luaentity().health = 1
        local way = vector.direction(from, vector.offset(cow:get_pos(), 0, 0.9, 0))
        mcl_bows.shoot_arrow("mcl_bows:arrow", from, way, 0, player("a"), nil, 9)
        await(function() return lying()["mcl_mobitems:beef"] end)
        for _, entity in ipairs(drops()) do
            entity.random_velocity = 0
            entity.object:set_pos(at(3, 0.3, 0))
            entity.object:set_velocity(vector.zero())
        end
        wait(2)
        return { stolen = held("stranger"), beef = lying()["mcl_mobitems:beef"] }
    """)
    assert result["stolen"] is None and result["beef"] > 0


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "stelluasuna")
def test_by_default_a_strangers_magnet_and_sweep_leave_all_that_a_death_drops(start):
    server = start("op", "dead", settings={"bones_mode": "drop", "enable_damage": "true"})
    server.lua("place('op', at(4.5, 0, 0)) player('op'):get_inventory():set_list('main', {})")
    server.say("op", "/magnet on")
    dropped = server.lua("""
        local stone = core.registered_aliases.mapgen_stone
        player("dead"):get_inventory():set_list("main", { stone .. " 9", stone .. " 8" })
        player("dead"):set_hp(0)
        for _, entity in ipairs(drops()) do
            entity.random_velocity = 0
            -- This age ends the game's pickup delay. Nothing else may move or take the drop.
            entity.on_step, entity.age = function() end, 2
            entity.object:set_acceleration(vector.zero())
            entity.object:set_pos(at(1, 0.3, 3))
            entity.object:set_velocity(vector.zero())
        end
        return lying()
    """)
    assert 17 in dropped.values()
    # The wood shows that the magnet works here.
    server.lua("""
        local wood = core.add_item(at(8, 0.3, 0), core.registered_aliases.mapgen_tree or "mcl_core:wood")
        wood:get_luaentity().random_velocity = 0
        wait(2.5)
    """)
    server.chat()
    server.gather("op")
    held, lying = server.lua("wait(1) return { held('op'), lying() }")
    told = server.chat()["op"]
    assert dropped.items() <= lying.items() and sum(held.values()) == 1
    assert any("kept for a player who died" in line for line in told)
