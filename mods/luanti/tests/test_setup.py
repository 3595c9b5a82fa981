"""Installing, configuring and removing the mod."""

import shutil

import pytest

PULLS_AT = """
    local drop = pin(at(..., 1, 0), "default:dirt")
    wait(0.6)
    local is_pulled = drop:get_pos() == nil
    drop:remove()
    return is_pulled
"""


def distrust(server):
    server.configure({"secure.trusted_mods": ""})


def trust_after_a_byte_order_mark(server):
    server.configure({"secure.trusted_mods": ""}, "\ufeffsecure.trusted_mods = lootstone\n")


def load_first(server, code):
    other = server.mod.parent / "earlier"
    other.mkdir()
    (other / "mod.conf").write_text("name = earlier\n")
    (other / "init.lua").write_text(code)
    with (server.mod / "mod.conf").open("a") as manifest:
        manifest.write("depends = earlier\n")


def hide_luajit(server):
    load_first(server, "jit = nil")


def remove_library(server):
    shutil.rmtree(server.mod / "native")


def declare_another_abi(server):
    header = server.mod / "src/binding/declarations.h"
    header.write_text(header.read_text().replace("LOOTSTONE_ABI_VERSION = ", "LOOTSTONE_ABI_VERSION = 9"))


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (distrust, "add lootstone to secure.trusted_mods"),
        (trust_after_a_byte_order_mark, "byte order mark"),
        (hide_luajit, "LuaJIT"),
        (remove_library, "did not load. Unpack"),
        (declare_another_abi, "another release"),
    ],
)
def test_it_says_what_to_do_and_stays_off(unstarted, spoil, advice):
    server = unstarted()
    spoil(server)
    server.start()
    server.join("a")
    server.say("a", "/magnet")
    [line] = server.chat()["a"]
    assert advice in line
    assert server.log.count(advice) == 1
    assert server.lua("lootstone.register_veto(print) return lootstone.gather(at(0, 0, 0))") is False


def test_an_operator_is_told_on_joining_what_the_engine_trusts(unstarted):
    server = unstarted()
    server.configure({"secure.trusted_mods": "irc"}, "secure.trusted_mods = lootstone\n")
    server.start()
    server.join("op")
    server.lua("grant('op', 'server')")
    server.leave("op")
    server.join("op", "a")
    heard = server.chat()
    [notice] = heard["op"]
    assert "Advanced > Developer Options > Mod Security" in notice and 'as "irc"' in notice
    assert heard["a"] == []


def test_a_missing_file_on_reload_keeps_the_running_settings(start):
    server = start("op", magnets=["op"], settings={"lootstone.radius": "9"})
    server.config.unlink()
    server.say("op", "/magnet reload")
    assert "server.conf is missing" in server.chat()["op"][0]
    assert server.lua(PULLS_AT, 8)
    server.configure({})
    server.say("op", "/magnet reload")
    assert not server.lua(PULLS_AT, 8)


def test_reload_reads_the_configuration_file_again(start):
    server = start("op", magnets=["op"])
    assert not server.lua(PULLS_AT, 8)
    server.configure(
        {}, '\ufeffLootstone.Radius = 9,5\r\n# lootstone.radius = 1\r\nmotd = """\nlootstone.x\n"""\n'
    )
    server.say("op", "/MAGNET Reload")
    assert server.lua(PULLS_AT, 9.4)
    server.restart()
    assert server.lua(PULLS_AT, 9.4)

    for broken, place in [
        ("\nlootstone.op_only maybe\n", "maybe"),
        ('lootstone.no_magnet_zones = """\n', "line 1"),
    ]:
        server.chat()
        server.configure({}, broken)
        server.say("op", "/magnet reload")
        assert place in server.chat()["op"][0]
        assert server.lua(PULLS_AT, 9.4)

    for typed, radius in [('lootstone.radius = "7" # wide', 7), ("lootstone.radius='6'", 6)]:
        server.configure({}, typed + "\n")
        server.say("op", "/magnet reload")
        server.say("op", "/magnet status")
        assert f"Radius {radius} " in server.chat()["op"][-1]

    zones = '"""\n[\n{"world": "main", "from": [2, 0, -1], "to": [3, 20, 1]}\n]\n"""'
    server.configure({"lootstone.no_magnet_zones": zones, "lootstone_radius": "9"})
    server.say("op", "/magnet reload")
    assert any("lootstone_radius" in line and "lootstone.radius" in line for line in server.chat()["op"])
    assert [server.lua(PULLS_AT, x) for x in (2.5, 4, 8)] == [False, True, False]

    server.say("op", "/set -n lootstone.radius 9")
    server.say("op", "/magnet reload")
    assert server.lua(PULLS_AT, 8)


def test_the_console_can_reload(start):
    server = start("a", magnets=["a"], settings={"name": "admin"})
    server.configure({"name": "admin", "lootstone.radius": "9"})
    server.lua("""
        core.get_auth_handler().create_auth("admin", "")
        core.registered_chatcommands.magnet.func("admin", "reload")
    """)
    assert server.lua(PULLS_AT, 8)


def test_removing_the_mod_leaves_only_the_games_own_drops(start):
    server = start("a", magnets=["a"])
    server.lua("""
        lootstone.set_no_magnet(core.add_item(at(2, 1, 2), "default:apple"), true)
        pin(at(4, 1, 0), "default:dirt")
        await_drops(1)
        entities("lootstone:flight")[1].left_s = 1000
    """)
    shutil.rmtree(server.mod)
    server.restart()
    assert server.lua("await_drops(1) wait(0.5) return lying()") == {"default:apple": 1}
    assert "lootstone:" not in server.log


def test_another_mod_cannot_choose_which_files_are_trusted(unstarted):
    server = unstarted()
    misdirect = """
        local get_modpath = core.get_modpath
        function core.get_modpath(name) return get_modpath(name == "lootstone" and "earlier" or name) end
    """
    load_first(server, misdirect)
    server.start()
    server.join("a")
    server.say("a", "/magnet")
    assert server.chat()["a"][0].startswith("Magnet on")
