"""The magnet in games with a pickup of their own. Each test plays our stand-in, and the real game if supplied."""

import pytest
from server import TEST_MODS, engines

STAND_INS = {"voxelibre": "mcl_item_entity", "mineclonia": "mcl_item_entity", "repixture": "rp_builtin_item"}
SOUNDS = {
    "voxelibre": "item_drop_pickup",
    "mineclonia": "item_drop_pickup",
    "repixture": "builtin_item_pickup",
}
# `lay` makes a drop that lies at rest. `hops` counts the calls that would take a drop somewhere else.
HELPERS = """
    function remote.lay(x, z, stack)
        local entity = core.add_item(at(x, 0.3, z), stack):get_luaentity()
        entity.random_velocity = 0
        entity.object:set_velocity(vector.zero())
        return entity
    end
    function remote.hops(entity, seconds)
        local methods, count, own = getmetatable(entity.object), 0, {}
        for _, name in ipairs({ "set_pos", "move_to" }) do
            own[name] = methods[name]
            methods[name] = function(object, ...)
                count = count + (object == entity.object and 1 or 0)
                return own[name](object, ...)
            end
        end
        wait(seconds)
        methods.set_pos, methods.move_to = own.set_pos, own.move_to
        return count
    end
    for _, each in ipairs(core.get_connected_players()) do each:get_inventory():set_list("main", {}) end
"""


def pytest_generate_tests(metafunc):
    """`game` is the one whose pickup is in play, on each engine through a stand-in and then in itself."""
    if "game" in metafunc.fixturenames:
        games = metafunc.definition.get_closest_marker("pickups").args
        cases = [(game, version) for game in games for version in [*engines(), game]]
        metafunc.parametrize(("game", "version"), cases)


@pytest.fixture
def play(start, game, version):
    def make(*names, settings=None, mods=(), **options):
        mods = [TEST_MODS / "things", *mods] + ([] if version == game else [TEST_MODS / STAND_INS[game]])
        server = start(*names, mods=mods, settings={"stand_in_for": game, **(settings or {})}, **options)
        server.lua(HELPERS)
        return server

    return make


@pytest.mark.pickups("voxelibre", "mineclonia", "repixture")
def test_a_pull_reaches_the_owner_alone_and_what_does_not_fit_lies_still(play, game):
    server = play("early")
    server.join("owner")
    server.lua("place('owner', at(0.5, 0, 0))")
    server.say("owner", "/magnet on")
    result = server.lua("""
        fill("owner", "things:gem 50", "things:filler 64")
        lay(4, -3, "things:gem 4")
        await_drops(0)
        local large, unwanted = lay(4, 0, "things:gem 30"), lay(4, 3, "things:coal")
        local moves = hops(large, 2.5) + hops(unwanted, 1.5)
        local places = { large.object:get_pos().x, unwanted.object:get_pos().x }
        return { moves, places, held("owner")["things:gem"], lying(), held("early") }
    """)
    assert result == [0, [4, 4], 64, {"things:gem": 20, "things:coal": 1}, None]
    server.chat()
    assert SOUNDS[game] in server.bots["owner"].sounds
    assert "lootstone_pull" not in server.bots["owner"].sounds
    assert "is off" not in server.log


@pytest.mark.pickups("voxelibre", "mineclonia", "repixture")
def test_a_heap_that_is_pulled_or_handed_over_in_one_step_makes_one_sound(play, game):
    server = play("op", magnets=["op"])
    for x in (4, 14):
        steps = server.lua(
            """
            remote.step = remote.step or take_lootstone_step()
            for z = -2, 2 do lay(..., z, "things:gem 64") end
            wait(1.2)
            if ... > 5 then core.registered_chatcommands.gather.func("op", "") end
            local steps_with_pulls = 0
            await(function()
                local before = #drops()
                step(0.1)
                steps_with_pulls = steps_with_pulls + (#drops() < before and 1 or 0)
                return #drops() == 0
            end)
            return steps_with_pulls
            """,
            x,
        )
        server.chat()
        assert server.bots["op"].sounds.count(SOUNDS[game]) == steps < 3
        server.bots["op"].sounds.clear()


@pytest.mark.pickups("voxelibre", "mineclonia", "repixture")
def test_the_games_pickup_delay_and_a_throws_grace_hold(play, game):
    server = play("a", magnets=["a"], settings={"lootstone.throw_grace_ms": "600000"})
    age = server.lua("""
        local mined = lay(4, 0, "things:coal")
        mined._insta_collect, mined.item_magnet_timer = false, 1.1
        await_drops(0)
        return mined.age
    """)
    assert age > 1
    lying = server.lua("""
        core.item_drop(ItemStack("things:gem"), player("a"), at(4, -0.9, 0))
        local thrown = drops()[1]
        thrown.random_velocity = 0
        thrown.object:set_velocity(vector.zero())
        wait(0.3)
        lay(4, 0, "things:gem").item_magnet_timer = 1.5
        drops()[1]._insta_collect, drops()[2]._insta_collect = false, false
        await_drops(1)
        wait(2)
        return lying()
    """)
    assert lying == {"things:gem": 2}


@pytest.mark.pickups("voxelibre", "mineclonia")
def test_advancements_the_off_hand_and_drops_that_the_game_withholds(play):
    server = play("a", magnets=["a"])
    unlocked = server.lua("""
        local unlocked = {}
        function awards.unlock(name, advancement) unlocked[advancement] = name end
        mcl_item_entity.register_pickup_achievement("things:gem", "by name")
        mcl_item_entity.register_pickup_achievement("log_like", "by group")
        lay(4, 0, "things:gem")
        lay(-4, 0, "things:log")
        lay(0, 4, "things:gem")._magnet_timer = -1
        await_drops(1)
        wait(1.5)
        return { unlocked["by name"], unlocked["by group"], lying() }
    """)
    assert unlocked == ["a", "a", {"things:gem": 1}]

    server.say("a", "/magnet mode held")
    lying = server.lua("""
        player("a"):get_inventory():set_stack("offhand", 1, "things:torch")
        lay(4, 0, "things:torch")
        lay(-4, 0, "things:coal")
        await_drops(2)
        wait(1.5)
        return lying()
    """)
    assert lying == {"things:gem": 1, "things:coal": 1}


@pytest.mark.pickups("voxelibre")
def test_voxelibre_runs_its_callbacks_and_stacks_by_its_tooltips(play):
    server = play("a", magnets=["a"])
    result = server.lua("""
        local seen = {}
        table.insert(mcl_item_entity.registered_on_pickup, function(stack, picker, inventory, object, pos)
            assert(inventory:get_size("main") > 0 and object:get_luaentity() and pos.y)
            seen[stack:get_name()] = picker:get_player_name()
            return ({ ["things:coin"] = ItemStack(), ["things:coal"] = ItemStack("things:gem") })[stack:get_name()]
        end)
        lay(4, 0, "things:coal")
        await_drops(0)
        local swapped, potion = held("a"), ItemStack("things:potion 60")
        tt.reload_itemstack_description(potion)
        fill("a", potion, "things:filler 64")
        lay(4, 0, "things:coin 9")
        local rest = lay(-4, 0, "things:potion 10")
        await(function() return #drops() == 1 and held("a")["things:potion"] == 64 end)
        return { seen, swapped, rest.itemstring }
    """)
    seen = dict.fromkeys(["things:coal", "things:coin", "things:potion"], "a")
    assert result == [seen, {"things:gem": 1}, "things:potion 6"]


@pytest.mark.pickups("mineclonia")
def test_mineclonia_lets_an_item_refuse_and_tops_up_the_off_hand_of_a_full_inventory(play):
    server = play("a", magnets=["a"])
    result = server.lua("""
        local moves, inventory = hops(lay(4, 0, "things:relic"), 2.5), player("a"):get_inventory()
        fill("a", "things:filler 64", "things:filler 64")
        inventory:set_stack("offhand", 1, "things:torch 3")
        lay(-4, 0, "things:torch 4")
        await_drops(1)
        return { moves, lying(), inventory:get_stack("offhand", 1):get_count() }
    """)
    assert result == [0, {"things:relic": 1}, 7]


@pytest.mark.pickups("voxelibre", "mineclonia", "repixture")
def test_stacks_that_do_not_fit_do_not_hold_up_one_of_their_kind_that_does(play):
    server = play("a", magnets=["a"])
    result = server.lua("""
        local step = take_lootstone_step()
        fill("a", "things:gem", "things:filler 64")
        for n = 1, 12 do
            local marked = ItemStack("things:gem")
            marked:get_meta():set_string("mined_by", "miner" .. n)
            lay(3, n / 10, marked)
        end
        wait(1.2)
        for _ = 1, 5 do step(0.1) end
        lay(-4.5, 0, "things:gem 2")._insta_collect = true
        for _ = 1, 2 do step(0.1) end
        return { held("a")["things:gem"], lying() }
    """)
    assert result == [3, {"things:gem": 12}]


@pytest.mark.pickups("voxelibre")
def test_a_player_in_a_fire_gets_what_would_burn_there(play, game, version):
    server = play("a", magnets=["a"], settings={"enable_damage": "false"})
    held = server.lua(
        """
        core.set_node(at(0, 0.5, 0), { name = ... })
        lay(4, 0, "things:log 7").age = 10
        await_drops(0)
        return held("a")
        """,
        "mcl_fire:eternal_fire" if version == game else "fire:permanent_flame",
    )
    assert held == {"things:log": 7}


@pytest.mark.pickups("repixture")
def test_a_drop_that_flies_to_another_player_is_left_to_them(play):
    server = play("a", "b", magnets=["a"])
    result = server.lua("""
        place("b", at(4, 0, 0))
        local step, flying = take_lootstone_step(), lay(4, 1, "things:gem")
        await(function() return flying.item_magnet end)
        for _ = 1, 5 do step(0.1) end
        place("b", flying.object:get_pos() or at(4, 0, 0))
        await_drops(0)
        return { a = held("a"), b = held("b") }
    """)
    assert result == {"a": None, "b": {"things:gem": 1}}


@pytest.mark.pickups("voxelibre", "mineclonia", "repixture")
def test_death_drops_answer_to_their_owner_whoever_stands_beside_them(play):
    server = play("early", settings={"lootstone.death_grace_ms": "600000", "bones_mode": "drop"})
    server.join("owner")
    server.say("early", "/magnet on")
    server.lua("""
        place("owner", at(4, 0, 0))
        player("owner"):get_inventory():set_list("main", { "things:gem 9" })
        player("owner"):set_hp(0)
        for _, entity in ipairs(drops()) do
            entity.random_velocity = 0
            entity.object:set_pos(at(4, 0.3, 0))
            entity.object:set_velocity(vector.zero())
        end
        -- At once, since the game's own pickup serves even the dead.
        player("owner"):set_pos(at(0.5, 0, 0))
        wait(2)
    """)
    assert server.lua("return lying()['things:gem']") == 9
    server.lua("player('owner'):set_hp(20)")
    server.say("owner", "/magnet on")
    result = server.lua("await_drops(0) return { held('owner')['things:gem'], held('early') }")
    assert result == [9, None]


@pytest.mark.pickups("repixture")
def test_an_unknown_pickup_is_named_once_and_its_drops_lie_still_until_a_sweep(play):
    server = play("op", magnets=["op"], mods=[TEST_MODS / "disguise"])
    result = server.lua("""
        fill("op", "things:gem 50", "things:filler 64")
        local fitting, large = lay(4, -3, "things:gem 4"), lay(4, 0, "things:gem 30")
        return { hops(fitting, 2) + hops(large, 2), lying(), held("op")["things:gem"] }
    """)
    assert result == [0, {"things:gem": 34}, 50]
    server.say("op", "/gather")
    server.serve(lambda: server.bots["op"].chat)
    assert server.chat()["op"] == ["op's /gather: Gathered 2 drops."]
    assert server.lua("wait(2) return lying()") == {"things:gem": 34}
    assert server.log.count("picks drops up in a way that Lootstone does not know") == 1


def test_a_punch_that_only_kicks_a_drop_leaves_it_where_it_lay(start):
    server = start("a", magnets=["a"])
    result = server.lua("""
        local drop, kicks = pin(at(3, 1, 0), "default:dirt"), 0
        drop:get_luaentity().on_punch = function()
            kicks = kicks + 1
            drop:set_pos(at(3, 1.5, 0))
            drop:set_velocity(vector.new(0.2, 0, 0))
        end
        await(function() return kicks >= 2 end)
        wait(0.3)
        return { vector.distance(drop:get_pos(), at(3, 1, 0)), lying() }
    """)
    assert result == [0, {"default:dirt": 1}]
