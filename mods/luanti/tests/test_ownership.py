"""Throws, death drops and the no-magnet mark, through merging, deactivation and restarts."""

import json
import shutil

LONG_GRACES = {
    "lootstone.throw_grace_ms": "600000",
    "lootstone.death_grace_ms": "600000",
    "bones_mode": "drop",
}
THROW = """
    local name, x, stack = ...
    core.registered_items["default:dirt"].on_drop(ItemStack(stack), player(name), at(x, 0, -2))
    for _, entity in ipairs(drops()) do entity.object:set_velocity(vector.zero()) end
    wait(1.5)
"""
# Three players in turn throw one each of these kinds on a heap.
THROW_ON_A_HEAP = """
    for _, name in ipairs({ "a", "b", "far" }) do
        for _, kind in ipairs({...}) do core.item_drop(ItemStack("default:" .. kind), player(name), at(6, 0, 6)) end
        for _, entity in ipairs(drops()) do entity.object:set_velocity(vector.zero()) end
        wait(1.2)
    end
"""
# A drop comes back with this saved text, after so many seconds.
LOAD = """
    local text, inactive_s, x = ...
    local entity = core.add_entity(at(x, 0.3, 0), "__builtin:item", "default:stick"):get_luaentity()
    entity:on_activate(text, inactive_s)
    return entity.itemstring
"""


def start_with_a_distant_magnet(start, settings):
    server = start("a", "b", "far", settings=settings)
    server.lua("place('far', at(-12, 0, -12))")
    server.say("far", "/magnet on")
    return server


def test_a_throw_comes_back_only_after_the_grace(start):
    server = start("a", magnets=["a"], settings={"lootstone.throws_stay": "false"})
    waited = server.lua("""
        local step, steps = take_lootstone_step(), 0
        core.item_drop(ItemStack("default:dirt"), player("a"), at(0, 0, -2))
        await(function() step(0.125) steps = steps + 1 return #drops() == 0 end)
        return steps * 0.125
    """)
    assert waited in (2, 2.125)


def test_a_throw_stays_a_throw_whichever_drop_absorbs_the_other(start):
    server = start("a", "b", settings=LONG_GRACES)
    server.lua(THROW, "a", -3, "default:dirt 1")
    server.lua(
        "core.add_item(at(-3, 1, -2), 'default:dirt 2') core.add_item(at(3, 1, -2), 'default:dirt 4') wait(1.5)"
    )
    server.lua(THROW, "a", 3, "default:dirt 8")
    server.lua("await_drops(2)")
    server.say("a", "/magnet on")
    assert server.lua("wait(1) return lying()") == {"default:dirt": 15}
    server.say("b", "/magnet on")
    assert server.lua("await_drops(0) return held('b')") == {"default:dirt": 15}


def test_two_players_throws_do_not_merge_while_a_magnet_is_on(start):
    server = start_with_a_distant_magnet(start, LONG_GRACES)
    server.lua(THROW, "a", 3, "default:dirt 1")
    server.lua(THROW, "b", 3, "default:dirt 2")
    server.say("a", "/magnet on")
    assert server.lua("await_drops(1) wait(0.5) return held('a')") == {"default:dirt": 2}


def test_a_throw_keeps_its_item_and_its_long_named_owner_through_a_restart(start):
    server = start("singleplayer2", "b", magnets=["singleplayer2"], settings=LONG_GRACES)
    server.lua(THROW, "singleplayer2", 3, "default:dirt 7")
    server.restart()
    assert server.lua("await_drops(1) wait(1) return lying()") == {"default:dirt": 7}
    server.say("b", "/magnet on")
    assert server.lua("await_drops(0) return held('b')") == {"default:dirt": 7}


def test_by_default_a_throw_stays_through_rejoining_and_a_restart_until_its_thrower_has_left_it(start):
    server = start("a", magnets=["a"])
    server.lua(THROW, "a", 3, "default:dirt 50")
    server.lua("wait(1)")
    server.leave("a")
    server.lua("await_drops(0)")
    server.join("a")
    assert server.lua("await_drops(1) wait(1) return lying()") == {"default:dirt": 50}
    server.restart()
    lying = server.lua("""
        await_drops(1)
        remote.step = take_lootstone_step()
        -- Sixty days, which is more milliseconds than 32 bits hold.
        for _ = 1, 60 do step(86400) step(0.1) end
        return lying()
    """)
    assert lying == {"default:dirt": 50}
    server.lua("core.register_globalstep(step) place('a', at(-9, 0, 0)) wait(1) place('a', at(0, 0, 0))")
    assert server.lua("await_drops(0) return held('a')") == {"default:dirt": 50}


def test_death_drops_and_marks_survive_merging_deactivation_and_a_restart(start):
    server = start("dead", "thief", settings=LONG_GRACES)
    server.lua("""
        player("dead"):get_inventory():add_item("main", "default:diamond 5")
        player("dead"):set_hp(0)
        for _, entity in ipairs(drops()) do entity.object:set_velocity(vector.zero()) end
        assert(lootstone.set_no_magnet(core.add_item(at(3, 1, 3), "default:mese_crystal"), true))
        wait(1.5)
        core.add_item(at(0, 1, 0), "default:diamond")
        core.add_item(at(3, 1, 3), "default:mese_crystal")
        wait(1.5)
        await_drops(4)
    """)
    server.leave("dead", "thief")
    server.lua("await_drops(0)")
    server.join("thief")
    server.lua("await_drops(4)")
    server.restart()
    server.lua("await_drops(4)")
    server.say("thief", "/magnet on")
    assert server.lua("await_drops(3) wait(1) return held('thief')") == {"default:mese_crystal": 1}
    server.join("dead")
    server.lua("player('dead'):set_hp(20)")
    server.say("dead", "/magnet on")
    assert server.lua("await_drops(1) return held('dead')") == {"default:diamond": 6, "bones:bones": 1}
    server.lua("lootstone.set_no_magnet(drops()[1].object, false) await_drops(0)")


def test_throws_that_were_kept_apart_merge_once_the_grace_ends(start):
    server = start_with_a_distant_magnet(start, LONG_GRACES)
    server.lua(THROW_ON_A_HEAP, "dirt")
    assert server.lua("return #drops()") == 3
    server.configure({"lootstone.throw_grace_ms": "1000", "lootstone.throws_stay": "false"})
    server.lua("grant('a', 'server')")
    server.say("a", "/magnet reload")
    assert server.lua("await_drops(1) return lying()") == {"default:dirt": 3}


def test_near_the_cap_merging_wins_and_a_restart_loses_nothing(start):
    kinds = ["dirt", "sand", "gravel", "stick", "wood", "tree", "stone", "clay", "glass", "brick"]
    server = start_with_a_distant_magnet(start, {**LONG_GRACES, "max_objects_per_block": "25"})
    server.lua(THROW_ON_A_HEAP, *kinds)
    assert server.lua("return #drops()") <= 20
    server.restart()
    lying = server.lua("await(function() return #drops() > 0 end) return lying()")
    assert lying == {f"default:{kind}": 3 for kind in kinds}


def test_an_old_throw_is_still_saved_and_a_merge_does_not_renew_it(start):
    server = start("a", settings={"lootstone.throw_grace_ms": "1000", "lootstone.throws_stay": "false"})
    fields = server.lua("""
        core.item_drop(ItemStack("default:dirt"), player("a"), at(3, 0, 0))
        local entity = drops()[1]
        assert(entity:get_staticdata():find("lootstone"))
        wait(1.5)
        local other = pin(at(3, 1, 0), "default:dirt")
        assert(entity:try_merge_with(ItemStack(entity.itemstring), other, other:get_luaentity()))
        return entity:get_staticdata()
    """)
    assert "default:dirt 2" in fields
    assert float(fields.split('"at_ms":')[1].split(",")[0]) < -1000


def test_a_throw_that_bypasses_lootstone_has_its_grace_once(start):
    server = start("a", magnets=["a"], settings=LONG_GRACES)
    lying = server.lua("""
        pin(at(3, 1, 0), "default:dirt"):get_luaentity().dropped_by = "a"
        wait(0.5)
        return lying()
    """)
    assert lying == {"default:dirt": 1}
    # A merge has made this old throw young again.
    server.lua(
        LOAD.replace('"default:stick"', "text"),
        'return {age=1,dropped_by="a",itemstring="default:apple"}',
        0,
        -3,
    )
    assert server.lua("await_drops(1) return held('a')") == {"default:apple": 1}


def test_no_name_or_metadata_breaks_a_saved_drop_even_once_lootstone_is_gone(start):
    names = ["lootstone", "no_magnet", "a_name_of_19_chars_"]
    server = start(*names, settings=LONG_GRACES)
    stacks = "local all = {} for i, entity in ipairs(drops()) do all[i] = entity.itemstring end return all"
    server.lua(
        r"""
        local notes = { "lootstone", '\n--{"no_magnet":true} lootstone', "]]--[[\r", ("x"):rep(64900) }
        for x, name in ipairs({...}) do
            for z, note in ipairs(notes) do
                local stack = ItemStack("default:diamond 99")
                stack:get_meta():set_string("note", note)
                core.item_drop(stack, player(name), at(2 * x, 0, 2 * z))
            end
        end
        """,
        *names,
    )
    thrown = sorted(server.lua(stacks))
    server.restart()
    assert sorted(server.lua("await_drops(12) " + stacks)) == thrown
    server.stop()
    shutil.rmtree(server.mod)
    server.start()
    server.join("lootstone")
    assert sorted(server.lua("await_drops(12) " + stacks)) == thrown


def test_marks_that_version_0_1_0_saved_still_hold(start):
    server = start("a", settings={**LONG_GRACES, "lootstone.throws_stay": "false"})

    def saved(item, marks):
        return f'return {{age=3.5,itemstring="default:{item}",lootstone={json.dumps(marks)}}}'

    throw, death = '{"throw":{"at_ms":-3500.0,"name":"a"}}', '{"death":{"at_ms":-3500.0,"name":"b"}}'
    # The throw of a player called "lootstone", which the game alone can't read.
    unreadable = (
        'local _={};_[1]="lootstone";return {age=3.5,dropped_by=_[1],itemstring="default:diamond",'
        r'[_[1]]="{\"throw\":{\"at_ms\":-3500.0,\"name\":\"lootstone\"}}"}'
    )
    cases = {
        "apple": (saved("apple", throw), 5),
        "book": (saved("book", death), 5),
        "clay": (saved("clay", '{"no_magnet":true}'), 700),
        "dirt": (saved("dirt", throw), 700),
        "flint": (saved("flint", death), 700),
        "glass": (saved("glass", "null"), 5),
        "diamond": (unreadable, 5),
    }
    for x, (item, (text, inactive_s)) in enumerate(cases.items()):
        assert server.lua(LOAD, text, inactive_s, x - 3) == f"default:{item}"
    server.say("a", "/magnet on")
    kept = {"default:apple": 1, "default:book": 1, "default:clay": 1}
    assert server.lua("await_drops(3) wait(1) return lying()") == kept
    server.restart()
    assert server.lua("await_drops(3) wait(1) return lying()") == kept


def test_a_damaged_mark_costs_only_itself(start):
    server = start("a", magnets=["a"], settings=LONG_GRACES, faults=1)
    server.lua(LOAD, 'return {itemstring="default:dirt"}\n--{"throw":7} lootstone', 0, 3)
    assert server.lua("await_drops(0) return held('a')") == {"default:dirt": 1}
