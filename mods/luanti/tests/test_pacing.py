"""Nobody can make the others wait, and no refusal nags."""

import pytest
from server import TEST_MODS
from viewer import Viewer

# Counts the game's own pickups, as a mod that talks in them would be heard. It refuses what is bound.
TALKING_PICKUP = """
    remote.step, remote.pickups = take_lootstone_step(), 0
    local drop = core.registered_entities["__builtin:item"]
    local punch = drop.on_punch
    function drop.on_punch(entity, ...)
        remote.pickups = pickups + 1
        return entity.is_bound or punch(entity, ...)
    end
    function remote.pickups_in(steps)
        remote.pickups = 0
        for _ = 1, steps do step(0.1) end
        return pickups
    end
"""
HEARING = """
    remote.step, remote.heard = take_lootstone_step(), {}
    function core.chat_send_player(name, line) table.insert(heard, name .. ": " .. line) end
    function remote.type_in(name, command, words) core.registered_chatcommands[command].func(name, words) end
"""


def test_the_games_own_refusal_is_provoked_again_only_after_a_change(start):
    server = start("a", magnets=["a"])
    server.lua(TALKING_PICKUP)
    counts = server.lua("""
        local inventory = player("a"):get_inventory()
        fill("a", "default:pick_steel")
        pin(at(2, 0.3, 0), "default:dirt 5")
        pin(at(3, 0.3, 0), "default:gravel"):get_luaentity().is_bound = true
        inventory:set_stack("main", 2, "default:gravel 98")
        local counts = { pickups_in(100) }
        inventory:set_stack("main", 1, "default:pick_steel 1 500")
        counts[2] = pickups_in(100)
        inventory:set_stack("main", 1, "")
        counts[3] = pickups_in(10)
        return counts
    """)
    assert counts == [2, 0, 2]
    assert server.lua("return lying()") == {"default:gravel": 1}


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_a_freed_slot_is_filled_within_a_second(start):
    server = start("a", magnets=["a"], mods=[TEST_MODS / "things"])
    steps = server.lua("""
        local step, inventory, steps = take_lootstone_step(), player("a"):get_inventory(), {}
        fill("a", "things:filler 64", "things:filler 64")
        for slot = 1, 4 do
            local stack = ItemStack(core.registered_aliases.mapgen_stone)
            stack:get_meta():set_int("stacks_with", slot)
            core.add_item(at(4, 0.5, slot * 2 - 5), stack)
        end
        wait(2)
        for slot = 1, 4 do
            for _ = 1, 20 + slot do step(0.1) end
            inventory:set_stack("main", slot, "")
            steps[slot] = 0
            while inventory:get_stack("main", slot):is_empty() and steps[slot] < 50 do
                step(0.1)
                steps[slot] = steps[slot] + 1
            end
        end
        return steps
    """)
    assert max(steps) <= 10


def test_a_new_language_comes_in_parts_and_neither_loses_a_line_nor_wakes_a_refusal(start):
    server = start("a", magnets=["a"])
    server.lua(
        TALKING_PICKUP + "pin(at(3, 0.3, 0), 'default:dirt'):get_luaentity().is_bound = true pickups_in(5)"
    )
    for name, language in [("liar", "zzz_ZZ"), ("bea", "de")]:
        Viewer(server, name, language)
    result = server.lua("""
        local translate, names, most, woken = core.get_translated_string, 0, 0, 0
        function core.get_translated_string(...) names = names + 1 return translate(...) end
        for _, words in ipairs({ "ignore Kopfsteinpflaster", "ignore" }) do
            core.registered_chatcommands.magnet.func("bea", words)
        end
        for _ = 1, 20 do
            woken = woken + pickups_in(1)
            most, names = math.max(most, names), 0
        end
        return { most, woken }
    """)
    assert result == [150, 0]
    added, listed, *_ = server.chat()["bea"]
    assert added.endswith(" Kopfsteinpflaster") and listed.endswith(" Kopfsteinpflaster")
    assert "?" not in added


def test_floods_of_lines_and_clicks_take_turns_and_the_screen_catches_up(start):
    server = start("a", mods=[TEST_MODS / "screen_probe"])
    ann = Viewer(server, "ann")
    ann.command("/magnet menu")
    server.lua(HEARING)
    result = server.lua("""
        local function click(field, value)
            for _, receive in ipairs(core.registered_on_player_receive_fields) do
                receive(player("ann"), "lootstone:screen", { [field] = value })
            end
        end
        local function count_answers()
            local count = 0
            for _, line in ipairs(heard) do count = count + (line:find("Did you mean") and 1 or 0) end
            return count
        end
        local result, screens = {}, seen.screens
        for _ = 1, 1000 do click("held", "true") end
        type_in("a", "magnet", "on")
        result.clicks = #heard
        step(0.1)
        result.drawings, result.second = seen.screens - screens, heard[result.clicks + 2]
        for _ = 1, 5 do step(0.1) end

        for _ = 1, 20 do type_in("a", "magnet", "ignore " .. ("*e*e*q,"):rep(12)) end
        click("magnet", "true")
        result.at_once = count_answers()
        for _ = 1, 30 do step(0.1) end
        result.in_all = count_answers()
        return result
    """)
    assert result.pop("at_once") in (1, 2)
    assert result == {"clicks": 32, "drawings": 1, "second": "a: Magnet on.", "in_all": 20}
    server.lua("wait(0.3)")
    assert ann.screen.is_checked("magnet")


def test_a_claimed_heap_costs_little_and_holds_up_no_other_sweep(start, core):
    server = start("ann", "bob", settings={"lootstone.gather.op_only": "false"})
    server.lua("place('ann', at(0, 0, 0), 32) place('bob', at(-300, 0, 0), 32)" + HEARING)
    steps, looks = server.lua("""
        function core.is_protected(pos) return pos.x >= 12 end
        local methods, looks, steps = getmetatable(player("ann")), 0, 0
        local get_properties = methods.get_properties
        for index = 0, 1499 do pin(at(12 + index % 15, 0.3, index / 30 - 25), "default:cobble 99") end
        pin(at(-288, 0.3, 0), "default:mese")
        function methods.get_properties(object)
            looks = looks + (object:is_player() and 0 or 1)
            return get_properties(object)
        end
        type_in("ann", "gather", "")
        type_in("bob", "gather", "")
        while not table.concat(heard):find("bob's") and steps < 100 do step(0.1) steps = steps + 1 end
        return { steps, looks }
    """)
    assert steps <= {"native": 20, "lua": 40}[core]
    assert looks == 1
