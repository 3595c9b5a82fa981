"""What is particular to the translated core: traps, its files, and changing from one core to the other."""

import json
import os
import random
import re
import shutil

import pytest
from server import TEST_MODS

pytestmark = pytest.mark.cores("lua")

PULLS = "pin(at(..., 0.3, 0), 'default:dirt') wait(0.6) return held('a')"
FORMATS = TEST_MODS.parents[3] / "crates/lootstone/tests/formats"


def saved_players(server):
    return json.loads((server.world / "lootstone/players.json").read_text())["players"]


def test_an_owner_can_switch_either_way_and_lose_nothing(start):
    server = start("op", "a", magnets=["a"])
    server.say("op", "/magnet zone add shop 2")
    for core, name, entry in [("native", "native", "default:sand"), ("lua", "Lua", "default:stick")]:
        server.say("a", f"/magnet ignore {entry}")
        server.stop()
        server.core = core
        server.configure({})
        server.start()
        server.join("op", "a")
        server.lua("place('a', at(0, 0, 0))")
        server.say("op", "/magnet status")
        assert f"Lootstone runs its {name} core." in server.chat()["op"]
    server.lua("pin(at(1, 0.3, 0), 'default:wood') pin(at(4, 0.3, 0), 'default:sand')")
    server.lua("pin(at(-4, 0.3, 0), 'default:stick')")
    assert server.lua(PULLS, 4.5) == {"default:dirt": 1}


@pytest.mark.parametrize("release", ["0a28dcc", "73b60e9"])
def test_it_keeps_all_of_a_released_players_file(unstarted, release):
    server = unstarted()
    (server.world / "lootstone").mkdir()
    shutil.copy(FORMATS / release / "players.json", server.world / "lootstone")
    before = saved_players(server)
    server.start()
    server.join("newcomer")
    server.say("newcomer", "/magnet on")
    server.serve(lambda: "newcomer" in saved_players(server))
    assert before and saved_players(server) == {**before, "newcomer": {"magnet": True}}


def test_a_reload_says_what_to_do_about_the_settings_file(start):
    server = start("op", "a", magnets=["a"])
    server.say("op", "/set -n lootstone.radius 9")
    server.chat()
    server.say("op", "/magnet reload")
    assert "settings file, restart the game" in server.chat()["op"][-1]
    assert server.lua(PULLS, 8) == {"default:dirt": 1}


def test_a_world_whose_path_is_not_utf8_keeps_its_choices(unstarted):
    server = unstarted()
    server.world = server.world.rename(server.home / os.fsdecode(b"Jos\xe9 %s"))
    server.start()
    server.join("a")
    server.say("a", "/magnet on")
    server.stop()
    assert saved_players(server) == {"a": {"magnet": True}}


def test_another_mods_bad_position_is_its_own_error(start):
    with pytest.raises(RuntimeError, match="pos must be a position"):
        start().lua("lootstone.gather({ x = 'here', y = 0, z = 0 })")


def test_an_owners_language_file_holds(unstarted):
    server = unstarted()
    (server.world / "lootstone/languages").mkdir(parents=True)
    (server.world / "lootstone/languages/en.txt").write_text("\ufeffmagnet.off = Zzz…\r\n", encoding="utf-8")
    server.start()
    server.join("a")
    server.say("a", "/magnet off")
    assert server.chat()["a"][-1] == "Zzz…"


SPOILS = {
    "a link leads nowhere": lambda path: path.symlink_to("gone.json"),
    "Is a directory": lambda path: path.mkdir(),
    "Mod security": lambda path: path.symlink_to(path.parents[2] / "server.conf"),
    "more than": lambda path: path.write_bytes(b" " * 2**21),
    "line 1": lambda path: path.write_text('{"version": 1, "zones": [{'),
}


@pytest.mark.parametrize("cause", SPOILS)
def test_zones_that_cannot_be_read_close_the_guards_until_they_are_mended(unstarted, cause):
    server = unstarted({"lootstone.starts_on": "true"})
    zones = server.world / "lootstone/zones.json"
    zones.parent.mkdir()
    SPOILS[cause](zones)
    server.start()
    server.join("op", "a")
    server.lua("grant('op', 'server') place('op', at(-14, 0, 0)) place('a', at(0, 0, 0))")
    assert not server.lua(PULLS, 3)
    assert re.search(f"zones.json.*{cause}", server.log)
    zones.rename(zones.with_name("spoilt"))
    server.say("op", "/magnet reload")
    assert server.lua("await_drops(0) return held('a')") == {"default:dirt": 1}


def test_a_failed_save_is_tried_again_while_nobody_plays(start):
    server = start("a")
    server.lua(
        "seen = { write = core.safe_file_write } function core.safe_file_write(path, ...)"
        " return not path:find('players.json') and seen.write(path, ...) end"
    )
    server.say("a", "/magnet radius 3")
    server.serve(lambda: "Can't save" in server.log)
    server.lua("core.safe_file_write = seen.write")
    server.serve(lambda: "is saved again" in server.log)
    assert saved_players(server)["a"]["radius"] == 3


def plant_traps(server):
    """Lets a test choose at which call of one of our own Rust functions the core next traps."""
    path = server.mod / "translated/core.lua"
    trap = r"\g<0> planted.calls = planted.calls - 1 if planted.calls == 0 then R.trap() end"
    text = re.sub(r"function F\.\w*(?:lootstone|tone_core)_\w*\(.*\)", trap, path.read_text())
    path.write_text("rawset(_G, 'planted', { calls = 0 })\n" + text)


def test_a_trap_anywhere_is_logged_and_costs_no_item_and_no_choice(unstarted):
    server = unstarted({"dedicated_server_step": "0.01", "lootstone.gather.cooldown": "0"}, faults=None)
    plant_traps(server)
    server.start()
    server.join("op", "a")
    server.lua("grant('op', 'server') place('op', at(-8, 0, 0), 32) place('a', at(8, 0, 0))")
    server.say("a", "/magnet on")
    chance, rounds = random.Random(1), 30
    for number in range(1, rounds + 1):
        server.say("a", f"/magnet radius {3 + number / 100}")
        server.lua(
            """
            pin(at(10, 0.3, 0), "default:dirt")
            pin(at(-8, 0.3, 20), "default:wood")
            planted.calls = ...
            while planted.calls > 0 do
                core.registered_chatcommands.gather.func("op", "")
                wait(0.1)
            end
            """,
            round(2 ** chance.uniform(0, 11)),
        )
    server.lua("await(function() return not lying()['default:dirt'] end) wait(1)")
    server.lua("pin(at(-8, 0.3, 20), 'default:wood')")
    server.chat()
    server.say("op", "/gather")
    server.serve(lambda: any("Gathered" in line for line in server.bots["op"].chat))
    assert server.lua("return { held('a'), lying() }") == [
        {"default:dirt": rounds},
        {"default:wood": rounds + 1},
    ]
    assert server.log.count("Lootstone hit a bug, and carries on") > 10
    server.stop()
    assert saved_players(server)["a"] == {"magnet": True, "radius": 3 + rounds / 100}
