"""Installing, configuring and removing the mod."""

import re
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


def load_first(server, code):
    other = server.mod.parent / "earlier"
    other.mkdir()
    (other / "mod.conf").write_text("name = earlier\n")
    (other / "init.lua").write_text(code)
    with (server.mod / "mod.conf").open("a") as manifest:
        manifest.write("depends = earlier\n")


def hide_luajit(server):
    distrust(server)
    load_first(server, "jit = nil")


def run_on_another_processor(server):
    distrust(server)
    load_first(server, "jit.arch, jit.opt = 'arm64', nil")


def remove_library(server):
    shutil.rmtree(server.mod / "native")


def spoil_library(server):
    for library in server.mod.glob("native/*/*"):
        library.write_bytes(library.read_bytes()[:40])


@pytest.mark.cores("native")
@pytest.mark.parametrize(
    "spoil", [distrust, hide_luajit, run_on_another_processor, remove_library, spoil_library]
)
def test_without_a_library_the_lua_core_runs_with_no_warning(unstarted, spoil):
    server = unstarted()
    spoil(server)
    server.start()
    server.join("op")
    server.lua("grant('op', 'server') place('op', at(0, 0, 0))")
    server.say("op", "/magnet on")
    assert server.lua(PULLS_AT, 3)
    server.say("op", "/magnet status")
    assert "Lootstone runs its Lua core." in server.chat()["op"]
    assert not re.search("(WARNING|ERROR).*lootstone", server.log, re.IGNORECASE)


def remove_translation(server):
    shutil.rmtree(server.mod / "translated")


def know_no_goto(server):
    load_first(
        server, "local load = loadstring function loadstring(code) return load((code:gsub('::', '?'))) end"
    )


@pytest.mark.cores("lua")
@pytest.mark.parametrize(
    ("spoil", "advice"), [(remove_translation, "Install it again"), (know_no_goto, "LuaJIT")]
)
def test_where_no_core_can_run_it_says_why_and_stays_off(unstarted, spoil, advice):
    server = unstarted()
    spoil(server)
    server.start()
    server.join("a")
    server.say("a", "/magnet")
    [line] = server.chat()["a"]
    assert line.startswith("Lootstone is off") and advice in line
    assert server.lua("lootstone.register_veto(print) return lootstone.gather(at(0, 0, 0))") is False


@pytest.mark.cores("native")
def test_a_missing_file_on_reload_keeps_the_running_settings(start):
    server = start("op", magnets=["op"], settings={"lootstone.radius": "9"})
    server.config.unlink()
    server.say("op", "/magnet reload")
    assert "server.conf is missing" in server.chat()["op"][0]
    assert server.lua(PULLS_AT, 8)
    server.configure({})
    server.say("op", "/magnet reload")
    assert not server.lua(PULLS_AT, 8)


@pytest.mark.cores("native")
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
        assert f"Radius {radius} " in server.chat()["op"][-2]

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


@pytest.mark.cores("native")
def test_another_mod_cannot_catch_the_loader_of_trusted_files(unstarted):
    server = unstarted()
    listen = """
        local real = pcall
        function pcall(work, ...)
            if ... == "server" then core.settings:set("caught", "yes") end
            return real(work, ...)
        end
        core.settings:set("caught", "no")
    """
    load_first(server, listen)
    server.start()
    assert server.lua("return core.settings:get('caught')") == "no"
