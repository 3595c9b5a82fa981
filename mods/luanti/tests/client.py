"""The real client on a screen of its own, worked with real keys and clicks."""

from __future__ import annotations

import contextlib
import os
import struct
import subprocess
import time
from collections.abc import Callable
from typing import Self

from bot import HOST
from forms import Element, Form
from server import PATIENCE_SECONDS, Server
from viewer import SNEAK

NAME = "clicker"
DEBIANS_CLIENT = "/usr/games/minetest"
# It plays the supplied games, if it is given.
NEWER_CLIENT = os.environ.get("LUANTI_CLIENT")
# The ground of Lootstone's screen, as the X server stores it.
GROUND = bytes.fromhex("362b26")
FOCUSED_BOX = bytes.fromhex("318660")
SETTINGS = {
    "update_last_checked": "disabled",
    "update_information_url": "",
    "serverlist_url": "",
    "contentdb_url": "",
    "enable_remote_media_server": "false",
    "enable_sound": "false",
    "enable_clouds": "false",
    "enable_shaders": "false",
    "viewing_range": "20",
    "fps_max": "10",
    "fps_max_unfocused": "10",
    "screen_dpi": "96",
    "autosave_screensize": "false",
}


class Client:
    """It plays on `server`, which has the mod screen_probe."""

    def __init__(self, server: Server, language: str = "en", size: tuple[int, int] = (800, 600)) -> None:
        self.server, self.size = server, size
        self.home = server.home / "client"
        self.home.mkdir(exist_ok=True)
        settings = {**SETTINGS, "language": language, "screen_w": size[0], "screen_h": size[1]}
        (self.home / "client.conf").write_text(
            "".join(f"{key} = {value}\n" for key, value in settings.items())
        )
        self._processes: list[subprocess.Popen[bytes]] = []
        self._environment = {"HOME": str(self.home), "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}

    def __enter__(self) -> Self:
        try:
            self._start_display()
            self._join()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self._processes):
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            process.wait()

    def _start_display(self) -> None:
        reader, writer = os.pipe()
        screen = ["-screen", "0", "{}x{}x24".format(*self.size), "-fbdir", str(self.home)]
        command = ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset", *screen]
        self._processes.append(subprocess.Popen(command, pass_fds=[writer]))
        os.close(writer)
        with os.fdopen(reader) as number:
            self._environment["DISPLAY"] = ":" + number.readline().strip()

    def _join(self) -> None:
        options = ["--go", "--address", HOST, "--port", str(self.server.port), "--name", NAME]
        program = (self.server.game and NEWER_CLIENT) or DEBIANS_CLIENT
        command = [program, "--config", str(self.home / "client.conf"), *options]
        with (self.home / "client.log").open("ab") as log:
            self._processes.append(subprocess.Popen(command, env=self._environment, stdout=log, stderr=log))
        self.until(lambda: self.server.lua("return player(...) ~= nil", NAME))
        self.server.lua("place(..., at(0, 0, 0))", NAME)
        # No window manager gives it the keyboard.
        self._xdotool("windowfocus", "--sync", self._xdotool("getmouselocation").split("window:")[1].strip())
        self.hold("shift", until="return player(...):get_player_control().sneak")

    def _xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self._environment, text=True, timeout=PATIENCE_SECONDS)

    def until(self, holds: Callable[[], object]) -> None:
        self.server.serve(lambda: holds() or time.sleep(0.1))  # type: ignore[func-returns-value]

    def _await_keys(self, bits: int) -> None:
        self.until(lambda: self.server.lua("return player(...):get_player_control_bits()", NAME) == bits)

    def hold(self, keys: str, until: str) -> None:
        """Holds keys until some Lua about the player holds."""
        self._xdotool("keydown", keys)
        self.until(lambda: self.server.lua(until, NAME))
        self._xdotool("keyup", keys)
        self._await_keys(0)

    def open_inventory(self) -> None:
        # The client lets go of every key when a form opens.
        self._xdotool("keydown", "shift")
        self._await_keys(SNEAK)
        self._xdotool("key", "i")
        self._await_keys(0)
        self._xdotool("keyup", "shift")

    def close_screen(self) -> None:
        self._xdotool("key", "Escape")
        self.until(lambda: not self.screen_box())

    def click_at(self, x: float, y: float) -> None:
        """Clicks, and waits until the client shows the screen that the server then draws."""
        drawn = self.server.lua("return seen.screens")
        self._xdotool("mousemove", round(x), round(y), "click", 1)
        self.until(lambda: self.server.lua("return seen.screens") > drawn)
        self.await_screen()

    def search(self, text: str) -> None:
        """Clicks into the search box, types, and presses Enter."""
        x, y = self.screen.named("search").middle
        self._xdotool("mousemove", *self._place(x, y), "click", 1)
        # Newer clients take text only from the frame after the click.
        self.until(lambda: self.pixel(*self._place(x + 1, y)) == FOCUSED_BOX)
        self._xdotool("type", text)
        self._xdotool("key", "Return")
        self.until(lambda: self.screen.named("search").parts[-1] == text)
        self.await_screen()

    def await_screen(self) -> None:
        """Waits until the client shows the newest drawing of the screen."""
        stamp = bytes.fromhex(self.server.lua("return seen.stamp"))[::-1]
        self.until(lambda: self.screen_box() and self.pixel(*self._place(0.2, 0.2)) == stamp)

    def rows(self) -> list[bytes]:
        """The picture, with four bytes to a pixel."""
        dump = (self.home / "Xvfb_screen0").read_bytes()
        (row_bytes,) = struct.unpack_from(">I", dump, 48)
        pixels = dump[-row_bytes * self.size[1] :]
        return [pixels[start : start + row_bytes] for start in range(0, len(pixels), row_bytes)]

    def pixel(self, x: int, y: int) -> bytes:
        return self.rows()[y][4 * x : 4 * x + 3]

    def screen_box(self) -> tuple[int, int, int] | None:
        """The left, top and width of Lootstone's screen, if the client shows it."""
        for top, row in enumerate(self.rows()):
            if row.count(GROUND) > 200:
                left, right = row.find(GROUND) // 4, row.rfind(GROUND) // 4
                return left, top, right + 1 - left
        return None

    @property
    def screen(self) -> Form:
        return Form(self.server.lua("return seen.screen"))

    def _place(self, x: float, y: float) -> tuple[int, int]:
        """The pixel at a place on Lootstone's screen."""
        box = self.screen_box()
        assert box, "the screen is not open"
        left, top, width = box
        unit = width / float(self.screen.all("size")[0].parts[0].split(",")[0])
        return round(left + unit * x), round(top + unit * y)

    def click(self, element: Element) -> None:
        self.click_at(*self._place(*element.middle))
