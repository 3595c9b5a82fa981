"""The real client, in the world that `cargo xtask play` opens."""

import fcntl
import os
import subprocess

import pytest
import recipes
from server import PLAYGROUND, Server


@pytest.fixture(autouse=True)
def one_at_a_time():
    """A single-player game draws its port from the time, so two that start together take the same one."""
    with open(__file__) as this:
        fcntl.flock(this, fcntl.LOCK_EX)
        yield


@pytest.fixture
def display():
    reader, writer = os.pipe()
    with subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp"], pass_fds=[writer]) as xvfb:
        os.close(writer)
        with os.fdopen(reader) as number:
            yield ":" + number.readline().strip()
        xvfb.terminate()


def single_player(home, display, settings, mods=()):
    game = Server("5.6", home, mods=mods, core="lua")
    small_window = {"screen_w": "320", "screen_h": "200", "fps_max": "20", "enable_sound": "false"}
    game.configure(small_window | settings, (PLAYGROUND / "client.conf").read_text())
    game.command, game.display = ["/usr/games/minetest", "--go"], display
    return game


def test_the_recipe_for_a_single_player(tmp_path, display):
    game = single_player(tmp_path, display, recipes.settings("Single player"))
    try:
        game.start()
        held = game.lua("""
            await(player, "singleplayer")
            place("singleplayer", at(0, 0, 0))
            pin(at(7.5, 0.3, 0), "default:dirt")
            pin(at(14, 0.3, 0), "default:stick")
            await_drops(1)
            core.registered_chatcommands.gather.func("singleplayer", "")
            await_drops(0)
            return held("singleplayer")
        """)
    finally:
        game.stop()
    assert held == {"default:dirt": 1, "default:stick": 1}
    assert game.faults == []


def test_both_features_work_in_single_player(tmp_path, display):
    game = single_player(tmp_path, display, {}, [PLAYGROUND])
    try:
        game.start()
        result = game.lua("""
            await(function() return #drops() > 20 end)
            local function farthest()
                local most = 0
                for _, drop in ipairs(drops()) do
                    most = math.max(most, vector.distance(drop.object:get_pos(), player("singleplayer"):get_pos()))
                end
                return most
            end
            wait(1)
            local before, scattered = farthest(), lying()
            local heard = {}
            function core.chat_send_player(_, line) table.insert(heard, line) end
            core.registered_chatcommands.gather.func("singleplayer", "")
            await(function() return heard[1] and farthest() < 11 end)
            core.registered_chatcommands.magnet.func("singleplayer", "radius 12")
            core.registered_chatcommands.magnet.func("singleplayer", "on")
            await_drops(0)
            return { before = before, scattered = scattered, held = held("singleplayer"), heard = heard }
        """)
    finally:
        game.stop()
    assert result["before"] > 15
    assert result["heard"][0].startswith("Gathered ")
    assert result["heard"][1] == "Your magnet's radius is 12."
    assert result["held"] == result["scattered"]
    assert game.faults == []
