"""Plays scenarios on a real server, over the stand-in protocol. It takes a version or a game, and a core."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Any

from server import TEST_MODS, Server

Json = dict[str, Any]

SCENARIOS = Path(__file__).parents[3] / "scenarios"
LANGUAGES = Path(__file__).parents[3] / "crates/core/languages"
# A Luanti server has one world. Games put their other realms far above or below it.
REALM_HEIGHT = 1000
GROUND_HEIGHT = 8.5
MAP_LIMIT = 30000
LACKING_FLAGS = {"command_cube", "open", "immovable"}


class Unsupported(Exception):
    pass


def placed(thing: Json) -> Json:
    x, y, z = thing["pos"]
    if max(abs(x), abs(y), abs(z)) > MAP_LIMIT:
        raise Unsupported("the map ends 31,000 nodes from its origin")
    return {**thing, "pos": [x, y + (REALM_HEIGHT if thing["world"] != "main" else 0), z]}


def placed_zone(zone: Json) -> Json:
    def corner(x: float, y: float, z: float) -> Any:
        return placed({"pos": [x, y + GROUND_HEIGHT, z], "world": zone.get("world") or "main"})["pos"]

    return {"from": corner(*zone["from"]), "to": corner(*zone["to"])}


def broken_line(text: str) -> int:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return error.lineno
    return 1


def config_lines(config: Json) -> str:
    """The scenario's settings file in Luanti's form, with its faults and unknown keys."""
    if config["flat"] is None:
        return "\n" * (broken_line(config["text"]) - 1) + 'lootstone.radius = """\n'
    settings = {"lootstone." + name.removeprefix("lootstone."): text for name, text in config["flat"].items()}
    if zones := settings.get("lootstone.no_magnet_zones"):
        settings["lootstone.no_magnet_zones"] = json.dumps([placed_zone(zone) for zone in json.loads(zones)])
    return "".join(f"{name} = {' '.join(value.splitlines())}\n" for name, value in settings.items())


def all_kinds() -> list[str]:
    """Every kind that a scenario names. A new engine takes no item once its mods have loaded."""
    kinds = {"stone"}

    def note(part: Json) -> Json:
        kinds.update([part["kind"]] if "kind" in part else part.get("holds", ()) if "name" in part else ())
        return part

    for path in SCENARIOS.rglob("*.json"):
        json.loads(path.read_text(encoding="utf-8"), object_hook=note)
    return sorted(kinds)


def status_starts() -> dict[str, bool]:
    """How /magnet status starts in each language, and whether that means on."""
    texts = "".join(path.read_text(encoding="utf-8") for path in LANGUAGES.glob("*.txt"))
    return {
        line: state == "on" for state, line in re.findall(r"^magnet\.(on|off) = (.*)", texts, re.MULTILINE)
    }


class Story:
    def __init__(self, version: str, core: str, start: Json) -> None:
        if start["teleporter"] is not None:
            raise Unsupported("there is no teleporter")
        if start["ground"] != "flat":
            raise Unsupported("there is no navigation graph")
        self.server = Server(version, Path(start["folder"]), mods=[TEST_MODS / "story"], core=core)
        self.players: dict[str, Json] = {}
        self.holds_when_leaving: dict[str, Json] = {}
        self.values: dict[str, int] = {}
        self.chat: dict[str, list[str]] = {}

    def start(self, start: Json) -> None:
        for drop in start["drops"]:
            self.check_drop(drop)
        self.config(start["config"])
        saved = {player["name"]: {"magnet": True} for player in start["players"] if player["magnet"]}
        (self.server.world / "lootstone").mkdir()
        (self.server.world / "lootstone/players.json").write_text(
            json.dumps({"version": 1, "players": saved})
        )
        self.server.start()
        self.server.lua("story.begin({})")
        self.server.join(*(player["name"] for player in start["players"]))
        for player in start["players"]:
            self.player({**player, "state": "alive"})
        for drop in start["drops"]:
            self.drop(drop)
        for player in start["players"]:
            if player["state"] != "alive":
                self.player({**player, "holds": None})

    def config(self, config: Json | None) -> None:
        settings = {
            "bones_mode": "keep",
            "dedicated_server_step": "0.01",
            "story_kinds": ",".join(all_kinds()),
        }
        if config and config["flat"] is None and self.server.core == "lua":
            raise Unsupported("the Lua core can't read the settings file")
        self.server.configure(settings, config_lines(config) if config else "")

    def player(self, player: Json) -> None:
        name = player["name"]
        self.players[name] = player
        if name not in self.server.bots:
            self.server.join(name)
        self.server.lua(
            "story.set_player(...)",
            {
                **placed(player),
                "holds": list((player["holds"] or {}).items()),
                "refill": player["holds"] is not None,
            },
        )
        self.server.bots[name].sneak(player["state"] == "sneaking")
        self.server.lua("story.await_sneak(...)", name, player["state"] == "sneaking")
        if player["state"] == "offline":
            self.holds_when_leaving[name] = self.holds(name)
            self.collect_chat()
            self.server.leave(name)

    def check_drop(self, drop: Json) -> None:
        if self.values.setdefault(drop["kind"], drop["value"]) != drop["value"]:
            raise Unsupported("all drops of one item are equally rare")
        if LACKING_FLAGS.intersection(drop["is"]):
            raise Unsupported("there are no Command cubes, and every drop can be moved")

    def drop(self, drop: Json) -> None:
        self.check_drop(drop)
        self.server.lua("story.add_drop(...)", {**placed(drop), "data": json.dumps(drop["data"])})

    def say(self, speech: list[str]) -> None:
        name, line = speech
        if line.lower().startswith("/gather"):
            self.server.lua("place(..., player(...):get_pos(), 32)", name)
        self.server.say(name, line)

    def event(self, event: str) -> None:
        if event != "restart":
            raise Unsupported("there are no stages or teleporters")
        self.collect_chat()
        ground = self.server.lua("return story.ground()") or {}
        self.server.stop()
        self.server.start()
        self.server.lua("story.begin(...)", [drop["pos"] for drop in ground.values()])
        for player in self.players.values():
            if player["state"] != "offline":
                self.player({**player, "holds": None})

    def wait(self, ms: int) -> None:
        self.server.lua("story.wait(...)", ms)

    def holds(self, name: str) -> Json:
        if name not in self.server.bots:
            return self.holds_when_leaving[name]
        return {kind: int(count) for kind, count in (self.server.lua("return held(...)", name) or {}).items()}

    def has_magnet(self, name: str) -> bool:
        status: str = self.server.lua("return story.status(...)", name)
        [is_on] = {is_on for start, is_on in status_starts().items() if status.startswith(start)}
        return is_on

    def collect_chat(self) -> None:
        for name, lines in self.server.chat().items():
            self.chat.setdefault(name, []).extend(lines)

    def snapshot(self, _: Json) -> Json:
        self.collect_chat()
        ground = self.server.lua("return story.ground()") or {}
        for drop in ground.values():
            x, y, z = drop["pos"]
            # The engine keeps positions in single precision.
            pos = [round(axis, 3) for axis in (x, y - REALM_HEIGHT * round(y / REALM_HEIGHT), z)]
            drop.update(pos=pos, count=int(drop["count"]), data=json.loads(drop["data"]))
        return {
            "holds": {name: self.holds(name) for name in self.players},
            "magnet": {name: self.has_magnet(name) for name in self.players},
            "ground": ground,
            "chat": {name: self.chat.pop(name, []) for name in self.players},
        }


def main(version: str, core: str) -> None:
    story: Story | None = None
    try:
        for line in sys.stdin:
            [(request, argument)] = json.loads(line).items()
            try:
                if request == "start":
                    if story:
                        story.server.stop()
                    story = Story(version, core, argument)
                reply = getattr(story, request)(argument) or {}
                if story and (faults := story.server.faults):
                    reply = {"error": faults[0]}
            except Unsupported as lack:
                reply = {"unsupported": str(lack)}
            except (RuntimeError, OSError) as error:
                reply = {"error": str(error)}
            print(json.dumps(reply), flush=True)
    finally:
        if story:
            story.server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:3])
