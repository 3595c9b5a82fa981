"""Guards fail closed, saving holds nothing up, and the log says who took what."""

import fcntl
import re

import pytest

PULLS = "local drop = pin(at(..., 0.3, 0), 'default:dirt') wait(0.6) return held('a')"


def test_a_guard_that_cannot_be_read_stops_all_but_operators_until_it_is_mended(start):
    settings = {"lootstone.starts_on": "true", "lootstone.gather.cooldown": "30s"}
    server = start("op", settings={**settings, "lootstone.through_walls": "never"})
    server.leave("op")
    server.join("op", "a")
    server.lua("place('op', at(-14, 0, 0)) place('a', at(0, 0, 0)) grant('a', 'magnet') grant('a', 'gather')")
    heard = server.chat()
    assert "through_walls" in heard["op"][0] and "a file to mend" in heard["a"][0]
    assert not server.lua(PULLS, 3)
    server.say("a", "/gather")
    assert "a file to mend" in server.chat()["a"][-1]

    server.configure({**settings, "lootstone.op_only": "true"})
    server.say("op", "/magnet reload")
    assert server.lua("await_drops(0) return held('a')") == {"default:dirt": 1}


@pytest.mark.cores("native")
def test_a_line_without_its_sign_holds_from_the_start_and_through_a_damaged_file(unstarted):
    server = unstarted({"lootstone.starts_on": "true"})
    server.config.write_bytes(b"motd = Gr\xfc\xdfe\nlootstone.op_only true\n" + server.config.read_bytes())
    server.start()
    server.join("op", "a")
    server.lua("grant('op', 'server') place('op', at(-14, 0, 0)) place('a', at(0, 0, 0))")
    assert not server.lua(PULLS, 3)
    for damaged in (b"", "lootstone.op_only = true".encode("utf-16")):
        server.config.write_bytes(damaged)
        server.chat()
        server.say("op", "/magnet reload")
        assert "The running ones stay" in server.chat()["op"][0]
    assert not server.lua(PULLS, 3)
    assert server.lua("grant('a', 'magnet') await_drops(0) return held('a')") == {"default:dirt": 2}


def test_a_zone_holds_in_a_renamed_world(start):
    server = start("op", "a", magnets=["a"])
    server.say("op", "/magnet zone add shop 4")
    server.stop()
    server.world = server.world.rename(server.home / "restored")
    server.start()
    server.join("a")
    server.lua("place('a', at(0, 0, 0))")
    assert not server.lua(PULLS, 3)
    assert server.lua(PULLS, 4.8) == {"default:dirt": 1}


@pytest.mark.cores("native")
def test_a_held_lock_holds_up_no_shutdown(start):
    server = start("a", magnets=["a"])
    server.serve((server.world / "lootstone/players.json").exists)
    with (server.world / "lootstone/players.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        server.say("a", "/magnet off")
        server.stop()
    assert "could not save" in server.log


def test_by_default_the_log_names_who_took_what_another_threw_or_earned(start):
    server = start("a", "b")
    server.lua("""
        place("b", at(-8, 0, 0))
        fill("b", "default:gravel 99")
        core.set_node(at(3, 0.5, 0), { name = "default:dirt" })
        core.registered_nodes["default:dirt"].on_dig(at(3, 0.5, 0), core.get_node(at(3, 0.5, 0)), player("b"))
        core.item_drop(ItemStack("default:diamond 9"), player("b"), at(0, 0, -3))
        for _, entity in ipairs(drops()) do entity.object:set_velocity(vector.zero()) end
        fill("a", "default:diamond 95")
        player("a"):get_inventory():set_stack("main", 2, "default:dirt")
        wait(3)
    """)
    server.say("a", "/magnet on")
    server.lua("await_drops(1) wait(0.5)")
    taken = re.findall(r"a pulled (.*) from \(.*\), which b (.*)\.", server.log)
    assert sorted(taken) == [("1 default:dirt", "earned"), ("4 default:diamond", "threw")]
