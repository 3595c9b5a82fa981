import pytest
from server import Server, engines, newest_version, supplied


def pytest_generate_tests(metafunc):
    """A test plays Minetest Game on each engine and with each core, or what its marks `games` and `cores` name."""
    if "version" in metafunc.fixturenames and "game" not in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("games")
        games = mark.args if mark else ["minetest_game"]
        versions = [each for game in games for each in (engines() if game == "minetest_game" else [game])]
        metafunc.parametrize("version", versions)
    if "core" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("cores")
        metafunc.parametrize("core", mark.args if mark else ["native", "lua"])


def pytest_collection_modifyitems(items):
    def played(item):
        params = item.callspec.params if hasattr(item, "callspec") else {}
        return params.get("version", ""), params.get("core", "")

    # The older engine plays the Lua core in the scenarios, and in the tests that name their cores.
    left_out = [(version, "lua") for version in engines() if version != newest_version()]
    items[:] = [item for item in items if played(item) not in left_out or item.get_closest_marker("cores")]
    # A worker keeps the test after its own, so the runs of a long test must not be neighbours.
    items.sort(key=played)


@pytest.fixture
def real():
    """Finds a game or mod that the user supplies. Without it, the test is not run."""
    return lambda name: supplied(name) or pytest.skip(f"NOT RUN: LUANTI_GAMES has no folder {name}")


@pytest.fixture
def unstarted(version, core, real, tmp_path):
    """Makes a server. Whatever the test does, Lootstone must not fault."""
    if version not in engines():
        real(version)
    made = []

    def make(settings=None, mods=(), faults=0):
        made.append((Server(version, tmp_path, settings, mods, core), faults))
        return made[0][0]

    yield make
    for server, faults in made:
        server.stop()
        assert faults is None or len(server.faults) == faults, server.log


@pytest.fixture
def start(unstarted):
    """Starts a server with these players at the origin. `op` is an operator; `magnets` are switched on."""

    def make(*names, magnets=(), **options):
        server = unstarted(**options)
        server.start()
        server.join(*names)
        server.lua("for _, name in ipairs({...}) do place(name, at(0, 0, 0)) end", *names)
        if "op" in names:
            server.lua("grant('op', 'server')")
        for name in magnets:
            server.say(name, "/magnet on")
        server.chat()
        return server

    return make
