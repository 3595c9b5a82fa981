"""Which drops are ordinary, and which players only watch."""

import pytest
from server import TEST_MODS

# Each changes a drop as some mod does. The sneak pickup of Everness leaves a paid drop boxless for a step.
LAY_ODD_DROPS = """
    local x, none = ..., { 0, 0, 0, 0, 0, 0 }
    local changes = {
        { selectionbox = none, collisionbox = none },
        { selectionbox = none },
        { is_visible = false },
        { visual_size = { x = 0, y = 0 } },
    }
    for z, change in ipairs(changes) do pin(at(x, 0.3, z - 2), "default:diamond"):set_properties(change) end
    for z, observer in ipairs({ "op", "other" }) do
        local share = pin(at(x, 1.5, z), observer == "op" and "default:apple" or "default:diamond")
        if share.set_observers then
            share:set_observers({ [observer] = true })
        elseif observer == "other" then
            share:set_properties({ is_visible = false })
        end
    end
    pin(at(x, 1.5, -1), "default:apple")
"""
UNCLICKABLE = {
    "as they come": "",
    "by definition": "core.registered_entities['__builtin:item'].pointable = false",
    "by a wrapper": """
        local spawn = core.spawn_item
        function core.spawn_item(...)
            local object = spawn(...)
            object:set_properties({ pointable = false })
            return object
        end
    """,
}


def gather(server):
    server.chat()
    server.bots["op"].say("/gather")
    server.serve(lambda: server.bots["op"].chat)
    return server.chat()["op"][0]


@pytest.mark.parametrize("drops_are", UNCLICKABLE)
def test_pulls_and_sweeps_take_only_what_looks_like_a_fresh_drop(start, drops_are):
    server = start("op", magnets=["op"])
    server.lua(UNCLICKABLE[drops_are])
    server.lua(LAY_ODD_DROPS, 3)
    server.lua(LAY_ODD_DROPS, 14)
    assert server.lua("wait(0.5) return held('op')") == {"default:apple": 2}
    gather(server)
    assert server.lua("return held('op')") == {"default:apple": 4}
    server.say("op", "/magnet off")
    server.lua("pin(at(-14, 0.3, 0), 'default:stick')")
    assert "Gathered 1 drop." in gather(server)
    assert server.lua("return lying()") == {"default:diamond": 10, "default:stick": 1}


def test_a_game_whose_drop_has_no_age_and_no_click_has_both_features(start):
    server = start("op", mods=[TEST_MODS / "bare_drop"])
    server.lua("core.add_item(at(14, 0.3, 0), 'default:wood 3')")
    assert "Gathered 1 drop." in gather(server)
    server.say("op", "/magnet radius 10")
    server.say("op", "/magnet on")
    assert server.lua("await_drops(0) return held('op')") == {"default:wood": 3}


def test_a_spectator_pulls_nothing_but_a_rider_a_sleeper_and_an_invisible_player_do(start):
    server = start("a", "b", magnets=["a"], mods=[TEST_MODS / "things"])
    pulled = server.lua("""
        local step, a, pulled = take_lootstone_step(), player("a"), {}
        local usual, unseen = a:get_properties(), { x = 0, y = 0 }
        local function try(case, look, hand)
            a:set_properties(usual)
            a:set_properties(look)
            a:get_inventory():set_size("hand", 1)
            a:get_inventory():set_stack("hand", 1, hand or "")
            local drop = pin(at(3, 0.3, 0), "default:dirt")
            for _ = 1, 35 do step(0.1) end
            pulled[case] = not drop:get_pos()
            drop:remove()
        end
        try("arena", { visual_size = unseen, pointable = false }, "things:no_hand")
        try("potion", { visual_size = unseen, collisionbox = { 0, 0, 0, 0, 0, 0 } })
        try("ghost", { is_visible = false, pointable = false })
        try("peaceful", { pointable = false })
        try("handless", { visual_size = unseen }, "things:no_hand")
        player_api.set_animation(a, "lay")
        try("sleeper", { collisionbox = a:get_properties().collisionbox })
        a:set_attach(core.add_entity(at(0, 0.3, 0), "boats:boat"))
        try("rider", { visual_size = { x = 0.3, y = 0.3 } })
        a:set_attach(player("b"))
        try("carried", {})
        try("camera", { visual_size = unseen })
        return pulled
    """)
    spectators = {case for case, has_pulled in pulled.items() if not has_pulled}
    assert spectators == {"arena", "ghost", "handless", "camera"}


@pytest.mark.parametrize("mouse_pickup", ["true", "false"])
def test_beside_item_drop_each_item_arrives_once(start, real, mouse_pickup):
    settings = {"item_drop.mouse_pickup": mouse_pickup, "item_drop.magnet_radius": "2.5"}
    server = start("op", magnets=["op"], mods=[real("item_drop")], settings=settings)
    server.lua("""
        wait(3)
        for x = 0, 14 do core.add_item(at(x, 0.5, 0), "default:diamond 5") end
        core.handle_node_drops(at(0, 0.5, 3), { "default:diamond 5" }, player("op"))
        wait(1)
    """)
    gather(server)
    assert server.lua("await_drops(0) return held('op')") == {"default:diamond": 80}


@pytest.mark.games("stelluasuna")
def test_beside_the_sneak_pickup_of_everness_each_item_arrives_once(start):
    settings = {"everness_feature_sneak_pickup": "true", "item_drop.mouse_pickup": "false"}
    server = start("a", magnets=["a"], settings=settings)
    server.say("a", "/magnet radius 2")
    server.bots["a"].sneak(True)
    held = server.lua("""
        for _ = 1, 9 do core.add_item(at(3.3, 0.4, 0), "default:diamond 10") await_drops(0) end
        return held("a")["default:diamond"]
    """)
    assert held == 90
    server.bots["a"].sneak(False)
    server.say("a", "/magnet radius 5")
    server.lua("wait(1) core.add_item(at(4.5, 0.4, 0), 'default:diamond') await_drops(0)")
