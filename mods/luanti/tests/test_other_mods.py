"""Beside Debian's protector, pipeworks, mobs-redo and 3d_armor."""

from server import DEBIAN_MODS

NEIGHBOURS = [DEBIAN_MODS / name for name in ["basic_materials", "mobs_redo", "pipeworks", "protector"]]


def test_protected_land_answers_to_its_owner_alone_and_quietly(start):
    settings = {"protector_hurt": "2", "protector_flip": "true", "lootstone.gather.op_only": "false"}
    server = start("owner", "stranger", magnets=["stranger"], mods=NEIGHBOURS, settings=settings)
    result = server.lua("""
        core.set_node(at(7, 0.5, 0), { name = "protector:protect" })
        core.get_meta(at(7, 0.5, 0)):set_string("owner", "owner")
        local asked, is_protected = 0, core.is_protected
        function core.is_protected(...) asked = asked + 1 return is_protected(...) end
        for i = 1, 30 do pin(at(3, 0.3, i / 100), "default:diamond") end
        pin(at(-3, 0.3, 0), "default:dirt")
        local began = seconds
        wait(4)
        local stranger = player("stranger")
        return { held("stranger"), stranger:get_hp(), stranger:get_look_horizontal(), asked, seconds - began }
    """)
    assert result[:3] == [{"default:dirt": 1}, 20, 0]
    assert result[3] <= 3 + 2 * result[4]
    assert server.chat()["stranger"] == []

    server.lua("place('owner', at(12, 0, 0))")
    server.gather("stranger")
    assert server.lua("wait(1) return #core.get_objects_inside_radius(at(3, 0.3, 0), 0.5)") == 30
    [announcement] = server.chat()["stranger"]
    assert "protected" in announcement

    server.lua("place('owner', at(0, 0, 0))")
    server.say("owner", "/magnet on")
    assert server.lua("await_drops(0) return held('owner')") == {"default:diamond": 30}
    assert server.lua("return core.is_protected(at(3, 1, 0), 'stranger')")
    assert "owned by" in server.chat()["stranger"][0]


def test_a_drop_comes_at_its_next_retry_once_the_land_is_freed(start):
    server = start("a", magnets=["a"])
    held = server.lua("""
        local is_claimed, refusals, counts = true, 0, {}
        function core.is_protected()
            refusals = refusals + 1
            return is_claimed
        end
        for round = 1, 2 do
            is_claimed, refusals = true, 0
            pin(at(round, 0.3, 2), "default:diamond")
            await(function() return refusals > 0 end)
            is_claimed = false
            wait(1.3)
            counts[round] = held("a")["default:diamond"] or 0
        end
        return counts
    """)
    assert held == [1, 2]


def test_a_vacuum_tube_has_the_first_pick_and_the_magnet_gets_what_it_leaves(start):
    server = start("a", magnets=["a"], mods=NEIGHBOURS)
    result = server.lua("""
        core.set_node(at(4, 0.5, 0), { name = "default:chest" })
        core.set_node(at(4, 1.5, 0), { name = "pipeworks:sand_tube_1" })
        pipeworks.scan_for_tube_objects(at(4, 1.5, 0))
        local chest = core.get_meta(at(4, 0.5, 0)):get_inventory()
        local function in_chest()
            return chest:get_stack("main", 1):get_count()
        end
        for i = 1, 60 do pin(at(3.5, 1.5, i / 100), "default:coal_lump") end
        await(function() return in_chest() + (held("a")["default:coal_lump"] or 0) >= 60 end)

        -- A tube that takes nothing holds a drop up only for a while.
        core.get_objects_inside_radius = function() return {} end
        local began = seconds
        pin(at(3.5, 1.5, 0), "default:apple")
        await(function() return held("a")["default:apple"] end)
        local waited = seconds - began

        mobs:register_mob(":test:sheep", {
            type = "animal", hp_min = 1, hp_max = 1, visual = "sprite", textures = { { "default_wood.png" } },
            collisionbox = { -0.3, 0, -0.3, 0.3, 1, 0.3 }, walk_chance = 0,
            drops = { { name = "wool:white", chance = 1, min = 3, max = 3 } },
        })
        local sheep = core.add_entity(at(-2, 0, 0), "test:sheep")
        wait(0.3)
        sheep:punch(player("a"), 2, { full_punch_interval = 1, damage_groups = { fleshy = 10 } }, vector.zero())
        await(function() return held("a")["wool:white"] end)
        wait(1)
        return { chest = in_chest(), held = held("a"), left = #drops(), waited = waited }
    """)
    assert result["chest"] == 60
    assert result["held"] == {"default:apple": 1, "wool:white": 3}
    assert result["waited"] >= 4.9
    assert result["left"] == 0


def test_a_timer_that_a_death_starts_and_that_repeats_owns_only_its_first_drop(start):
    server = start("dead", "b", magnets=["b"], settings={"lootstone.death_grace_ms": "600000"})
    result = server.lua("""
        local function tick(item, ...)
            pin(at(3, 1, 0), item)
            return ... and core.after(0.1, tick, ...)
        end
        table.insert(core.registered_on_dieplayers, 2, function()
            core.after(0.1, tick, "default:diamond", "default:dirt")
        end)
        player("dead"):set_hp(0)
        await(function() return held("b")["default:dirt"] end)
        return lying()
    """)
    assert result == {"default:diamond": 1}


def test_armour_that_falls_a_second_after_a_death_answers_to_its_owner(start):
    settings = {"lootstone.death_grace_ms": "600000", "bones_mode": "drop"}
    server = start(
        "dead", "thief", magnets=["thief"], mods=[DEBIAN_MODS / "3d_armor/3d_armor"], settings=settings
    )
    result = server.lua("""
        local worn = core.get_inventory({ type = "detached", name = "dead_armor" })
        worn:set_stack("armor", 1, "3d_armor:helmet_steel")
        player("dead"):set_hp(0)
        assert(not lying()["3d_armor:helmet_steel"])
        core.after(0.5, pin, at(2, 1, 0), "default:dirt")
        await(function() return lying()["3d_armor:helmet_steel"] or held("thief")["3d_armor:helmet_steel"] end)
        wait(1.5)
        return held("thief")
    """)
    assert result == {"default:dirt": 1}
    server.lua("player('dead'):set_hp(20)")
    server.say("dead", "/magnet on")
    assert server.lua("await_drops(0) return held('dead')") == {"3d_armor:helmet_steel": 1}
