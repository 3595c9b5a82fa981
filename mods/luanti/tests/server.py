"""A real Luanti server on loopback, with the unpacked package, connected players and a way to run Lua."""

from __future__ import annotations

import contextlib
import json
import os
import re
import select
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from bot import HOST, Bot

TEST_MODS = Path(__file__).parent / "mods"
PLAYGROUND = Path(__file__).parent.parent / "playground"
DEBIAN_MODS = Path("/usr/share/games/minetest/mods")
PATIENCE_SECONDS = 180
BASE_SETTINGS = {
    "bind_address": HOST,
    "prometheus_listener_address": f"{HOST}:0",
    "ipv6_server": "false",
    "server_announce": "false",
    "max_users": "100",
    "mg_name": "flat",
    "mg_flags": "nocaves,nodungeons,nodecorations,nobiomes,noores",
    "fixed_map_seed": "1",
    "static_spawnpoint": "0,8.5,0",
    "secure.trusted_mods": "lootstone",
    "active_block_mgmt_interval": "0.1",
    "max_forceloaded_blocks": "10000",
    "max_block_generate_distance": "0",
    "chat_message_limit_per_10sec": "0",
    "chatcommand_msg_time_threshold": "1000",
    "disable_anticheat": "true",
    "anticheat_flags": "nodigging,nointeraction,nomovement",
    "deprecated_lua_api_handling": "log",
    "sqlite_synchronous": "0",
}
# Other games reshape the flat map, so they start from an empty one, and mods/remote lays its ground.
OTHER_GAME_SETTINGS = {
    "mg_name": "singlenode",
    "mcl_singlenode_mapgen": "false",
    "mobs_spawn": "false",
    "mcl_doWeatherCycle": "false",
    "weather_enable": "false",
}
# The Lua core can't read the file again, so its owner changes settings as /set does.
SET_AS_TYPED = """
    local typed = Settings(core.get_worldpath() .. "/typed.conf")
    for _, name in ipairs(core.settings:get_names()) do
        if name:lower():find("^lootstone") then core.settings:remove(name) end
    end
    for name, value in pairs(typed:to_table()) do
        if name:lower():find("^lootstone") then core.settings:set(name, value) end
    end
"""


def engines() -> dict[str, list[str]]:
    """The command that starts each version of the server, as `cargo xtask` installed them."""
    commands: dict[str, list[str]] = json.loads(os.environ["LUANTI_SERVERS"])
    return commands


def supplied(name: str) -> Path | None:
    """The game or mod of this name in the folder that `LUANTI_GAMES` names."""
    folder = os.environ.get("LUANTI_GAMES")
    return Path(folder, name).resolve() if folder and Path(folder, name).is_dir() else None


def newest_version() -> str:
    return max(engines(), key=lambda version: [int(part) for part in version.split(".")])


def newest_engine() -> list[str]:
    """The command that starts the server for supplied games: `LUANTI_ENGINE`, or the newest of `engines`."""
    program = os.environ.get("LUANTI_ENGINE")
    return [program] if program else engines()[newest_version()]


def free_port() -> int:
    """One of this process's own, below those that the system hands to the players of other tests."""
    for port in range(10000 + os.getpid() % 20000, 32000):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
            probe.bind((HOST, port))
            return port
    raise OSError("no port is free")


class Server:
    """`version` is one of `engines`, which plays Minetest Game, or the name of a supplied game.

    With the `core` "lua", Lootstone is not trusted.
    """

    def __init__(
        self,
        version: str,
        home: Path,
        settings: Mapping[str, str] | None = None,
        mods: Iterable[Path] = (),
        core: str = "native",
    ) -> None:
        self.version, self.core = version, core
        self.game = None if version in engines() else supplied(version)
        self.command = newest_engine() if self.game else engines()[version]
        self.display = ""
        self.home = home
        self.world = home / "main"
        self.mod = self.world / "worldmods/lootstone"
        self.config = home / "server.conf"
        self.bots: dict[str, Bot] = {}
        self.port = 0
        self._process: subprocess.Popen[bytes] | None = None
        shutil.unpack_archive(os.environ["LOOTSTONE_ZIP"], self.mod.parent)
        for mod in [TEST_MODS / "remote", *mods]:
            shutil.copytree(mod, self.mod.parent / mod.name)
        shutil.copy(PLAYGROUND / "world.mt", self.world)
        if self.game:
            (self.world / "game").symlink_to(self.game)
        self.configure(settings or {})

    def configure(self, settings: Mapping[str, str], first_lines: str = "") -> None:
        settings = {**BASE_SETTINGS, **(OTHER_GAME_SETTINGS if self.game else {}), **settings}
        if self.core == "lua":
            settings["secure.trusted_mods"] = settings["secure.trusted_mods"].replace("lootstone", "")
        lines = "".join(f"{name} = {value}\n" for name, value in settings.items())
        self.config.write_text(first_lines + lines, encoding="utf-8")
        if self.core == "lua" and self._process:
            shutil.copy(self.config, self.world / "typed.conf")
            self.lua(SET_AS_TYPED)

    @property
    def log(self) -> str:
        return (self.home / "server.log").read_text(errors="replace")

    @property
    def faults(self) -> list[str]:
        """The errors that Lootstone caught, and the engine's complaints about it."""
        return re.findall(
            r".*(?:\]: Lootstone(?::| hit a bug)|ServerError|WARNING.*lootstone/src).*", self.log
        )

    def start(self) -> None:
        self.port = free_port()
        options = {"world": self.world, "config": self.config, "port": self.port}
        arguments = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
        with (self.home / "server.log").open("ab") as log:
            self._process = subprocess.Popen(
                [*self.command, *arguments, "--logfile", "", "--color", "never"],
                env={"HOME": str(self.home), "DISPLAY": self.display, "LANG": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.lua("")

    def stop(self) -> None:
        for bot in self.bots.values():
            bot.close()
        self.bots = {}
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(PATIENCE_SECONDS)
            finally:
                self._process.kill()
                self._process = None

    def kill(self) -> None:
        if self._process:
            self._process.kill()
        self.stop()

    def restart(self) -> None:
        names = list(self.bots)
        self.stop()
        self.start()
        self.join(*names)

    def serve(self, until: Callable[[], object]) -> None:
        """Keeps the players connected until something holds."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not until():
            if not self._process or self._process.poll() is not None:
                raise RuntimeError(f"the server has stopped:\n{self.log[-3000:]}")
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited in vain:\n{self.log[-3000:]}")
            ready, _, _ = select.select(list(self.bots.values()), [], [], 0.01)
            for bot in self.bots.values():
                if bot in ready or bot.is_due:
                    bot.poll()
                if bot.error:
                    # A server that crashes logs the cause only after it has turned its players away.
                    time.sleep(2)
                    raise ConnectionError(f"{bot.name}: {bot.error}\n{self.log[-3000:]}")

    def lua(self, code: str, *arguments: object) -> Any:
        """Runs Lua in the server, with the names of mods/remote in scope. Empty tables come back as None."""
        draft, reply_file = self.world / "request.tmp", self.world / "reply.json"
        draft.write_text(json.dumps({"code": code, "arguments": arguments}))
        draft.rename(self.world / "request.json")
        self.serve(reply_file.exists)
        reply = json.loads(reply_file.read_text())
        reply_file.unlink()
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply.get("result")

    def join(self, *names: str) -> None:
        self.bots.update({name: Bot(self.port, name) for name in names})
        self.serve(lambda: all(bot.joined for bot in self.bots.values()))
        self.lua("for _, name in ipairs({...}) do await(core.get_player_by_name, name) end", *names)

    def leave(self, *names: str) -> None:
        for name in names:
            self.bots.pop(name).close()
            self.lua("await(function(name) return not player(name) end, ...)", name)
        # Luanti 5.10 can abort if a player returns before it has cleared their body away.
        self.lua("wait(1)")

    def say(self, name: str, line: str) -> None:
        """Has a player type a line, and waits until the server has dealt with it."""
        heard = self.lua("return lines_heard()")
        self.bots[name].say(line)
        self.lua("await(function(before) return lines_heard() > before end, ...)", heard)

    def gather(self, name: str) -> None:
        """Has a player type /gather, and waits for the answer."""
        bot = self.bots[name]
        heard = len(bot.chat)
        bot.say("/gather")
        self.serve(lambda: len(bot.chat) > heard)

    def chat(self) -> dict[str, list[str]]:
        """What each player was sent since the last call."""
        self.lua("core.chat_send_all('<end>')")
        self.serve(lambda: all("<end>" in bot.chat for bot in self.bots.values()))
        heard = {}
        for name, bot in self.bots.items():
            end = bot.chat.index("<end>")
            heard[name], bot.chat = bot.chat[:end], bot.chat[end + 1 :]
        return heard
