"""Which drops a sweep moves, when things change under it or it is asked for again."""

import json

import pytest

# Ten drops, a long way from the ring.
FAR = """
    place("op", at(0, 0, 0), 32)
    remote.far = {}
    for i = 1, 10 do far[i] = pin(at(20, 0.3, i), "default:pick_wood") end
    function remote.count_far()
        return #core.get_objects_in_area(at(15, -1, -1), at(25, 2, 12))
    end
    function remote.on_first_move(work)
        local has_run
        lootstone.register_veto(function(drop)
            if not has_run then
                has_run = true
                work(drop)
            end
        end)
    end
    function remote.command(name, words)
        core.registered_chatcommands[name].func("op", words)
    end
"""


def gather(server):
    server.say("op", "/gather")
    server.serve(lambda: server.bots["op"].chat)
    server.lua("wait(0.5)")
    return server.chat()["op"]


def test_a_zone_covers_its_corner_blocks_whole_for_both_features(start):
    zones = json.dumps([{"from": [4, 12, 2], "to": [2, 9, -2]}])
    server = start("op", settings={"lootstone.no_magnet_zones": zones})
    server.lua("""
        for _, pos in ipairs({ at(1.6, 0.2, -2.4), at(3, 0.2, 0), at(4.4, 3.9, 2.4) }) do pin(pos, "default:apple") end
        for _, pos in ipairs({ at(1.4, 0.2, 0), at(3, 4.1, 0) }) do pin(pos, "default:stick") end
    """)
    assert gather(server)[0].startswith("op's /gather: Gathered 2 drops. 3 stayed")
    server.lua("pin(at(4.6, 0.2, 0), 'default:dirt')")
    server.say("op", "/magnet on")
    server.lua("await(function() return held('op')['default:dirt'] end) wait(0.5)")
    assert server.lua("return lying()['default:apple']") == 3


CHANGES = {
    "marked": ("for _, drop in ipairs(far) do lootstone.set_no_magnet(drop, true) end", 10),
    "zoned": (
        """core.settings:set("lootstone.no_magnet_zones", '[{"from": [15, 0, -5], "to": [25, 20, 15]}]')
        command("magnet", "reload")""",
        9,
    ),
    "claimed": ("function core.is_protected(pos) return pos.x > 15 end", 9),
}


@pytest.mark.parametrize("change", CHANGES)
def test_each_drop_is_judged_again_just_before_its_move(start, change):
    work, staying = CHANGES[change]
    server = start("op")
    server.lua(f"{FAR} on_first_move(function() {work} end)")
    lines = gather(server)
    assert server.lua("return count_far()") == staying
    assert f"{staying} stayed" in lines[-1]


def test_a_veto_that_runs_commands_does_not_disturb_the_open_move(start):
    server = start("op")
    server.lua(FAR + "on_first_move(function() command('magnet', 'status') command('gather', '') end)")
    lines = gather(server)
    assert "op's /gather: Gathered 10 drops." in lines
    assert any(line.startswith("Magnet off") for line in lines)
    assert server.lua("return count_far()") == 0


def test_a_veto_that_throws_costs_one_drop(start):
    server = start("op", faults=1)
    server.lua(FAR + "on_first_move(function() error('a broken veto') end)")
    assert gather(server)[0].startswith("op's /gather: Gathered 9 drops. 1 stayed")
    assert server.lua("return count_far()") == 1


@pytest.mark.parametrize(("line", "x"), [("/magnet on", 3), ("/gather", 20)])
def test_a_veto_that_takes_the_drop_itself_does_not_get_it_paid_twice(start, line, x):
    server = start("op")
    server.lua(
        """
        place("op", at(0, 0, 0), 32)
        local function take(drop, name)
            local entity = drop:get_luaentity()
            local stack = ItemStack(entity.itemstring)
            local item = stack:get_name()
            if item == "default:diamond" then
                -- It leaves the stack on the entity, which a punch would still pay out.
                player(name):get_inventory():add_item("main", stack)
                drop:remove()
            elseif item == "default:apple" then
                entity:on_punch(player(name))
            elseif stack:get_count() == 5 then
                player(name):get_inventory():add_item("main", stack:take_item(2))
                entity.itemstring = stack:to_string()
            end
        end
        lootstone.register_veto(take)
        lootstone.register_veto(take)
        for z, item in ipairs({ "default:diamond", "default:apple", "default:dirt" }) do
            pin(at(..., 0.3, z - 2), item .. " 5")
        end
        """,
        x,
    )
    server.say("op", line)
    held, lying = server.lua("""
        await(function() return #drops() == 0 or #drops() == 1 and drops()[1].object:get_pos().x < 15 end)
        wait(0.5)
        return { held("op"), lying() }
    """)
    is_moved = line == "/gather"
    assert held == {"default:diamond": 5, "default:apple": 5, "default:dirt": 2 if is_moved else 5}
    assert lying == ({"default:dirt": 3} if is_moved else None)
    if is_moved:
        assert server.chat()["op"] == ["op's /gather: Gathered 1 drop."]


def test_chat_names_the_cause_when_the_map_cannot_be_read(start):
    server = start("op", faults=1)
    server.lua(FAR + "remote.own, _G.VoxelManip = VoxelManip, function() error('out of memory') end")
    assert gather(server) == ["Nothing moved: the map could not be read (out of memory)."]
    server.lua("_G.VoxelManip = own")
    assert gather(server) == ["op's /gather: Gathered 10 drops."]


def test_repeated_sweeps_empty_a_cave_that_is_nearer_than_the_ring(start):
    server = start("op")
    server.lua("""
        place("op", at(0, 0, 0), 32)
        core.bulk_set_node(core.find_nodes_in_area(at(-1, -3.5, -1), at(1, -3.5, 1), "default:stone"), { name = "air" })
        for i = 1, 150 do pin(at(i % 3 - 1, -3.7, i % 7 / 3 - 1), "default:cobble 99") end
    """)
    lines = [gather(server)[0] for _ in range(4)]
    assert lines[0].startswith("op's /gather: Gathered 60 drops. 90 stayed")
    assert lines[1].startswith("op's /gather: Gathered 60 drops. 30 stayed")
    assert lines[2] == "op's /gather: Gathered 30 drops."
    assert lines[3].startswith("There is nothing to gather")
    assert server.lua("return #core.get_objects_in_area(at(-30, 0, -30), at(30, 1, 30))") == 150 + 1


def test_late_drops_follow_only_a_sweep_that_found_something(start):
    server = start("op", settings={"lootstone.gather.late_drops": "true"})
    assert gather(server) == ["There is nothing to gather within reach."]
    assert server.lua(FAR + "wait(1.5) return count_far()") == 10
    assert gather(server) == ["op's /gather: Gathered 10 drops."]
    server.lua("""
        far[1]:get_luaentity():on_punch(player("op"))
        local late = pin(at(20, 0.3, 0), "default:pick_wood")
        await(function() return late:get_pos().x < 15 end)
    """)


@pytest.mark.games("minetest_game", "voxelibre", "mineclonia", "repixture")
def test_a_moved_drop_has_a_minute_left_and_a_young_one_gains_nothing(start, version):
    life = 300 if version in ("voxelibre", "mineclonia") else 900
    server = start("op")
    server.lua(
        """
        place("op", at(0, 0, 0), 32)
        remote.old, remote.young, remote.unmoved = core.add_item(at(20, 0.3, 0), "mapgen_stone"),
            core.add_item(at(20, 0.3, 5), "mapgen_stone"), core.add_item(at(20, 0.3, 10), "mapgen_stone")
        lootstone.set_no_magnet(unmoved, true)
        young:get_luaentity().age = 100
        old:get_luaentity().age, unmoved:get_luaentity().age = ... - 3, ... - 3
        lootstone.gather(at(0, 0, 0))
        await(function() return old:get_pos().x < 15 and young:get_pos().x < 15 end)
        remote.ages = { old:get_luaentity().age, young:get_luaentity().age }
        await(function() return not unmoved:get_pos() end)
        """,
        life,
    )
    old, young = server.lua("assert(old:get_pos()) return ages")
    assert life - 70 < old <= life - 60
    assert 100 <= young < 110
