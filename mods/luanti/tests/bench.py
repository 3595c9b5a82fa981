"""Times steps on the real server beside a baseline, and fails if a target is missed."""

from __future__ import annotations

import json
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from server import TEST_MODS, Server, engines, supplied
from viewer import Viewer

PLAYERS = [f"p{number}" for number in range(1, 61)]
APART, SPAMMERS = PLAYERS[:20], PLAYERS[:10]
SETTINGS = {
    "secure.trusted_mods": "lootstone, bench",
    "dedicated_server_step": "0.02",
    "active_object_send_range_blocks": "0",
    "max_block_send_distance": "0",
    "item_entity_ttl": "-1",
    "item_drop.magnet_radius": "5",
}
CORES = ["native", "lua"]
ROUNDS, SWEEP_ROUNDS = 5, 3
FAR_ZONES = json.dumps([{"from": [5000 + 10 * n, 0, 0], "to": [5005 + 10 * n, 5, 5]} for n in range(256)])
MOST = {"gather.max_drops": "1000", "gather.max_snap_distance": "30", "no_magnet_zones": FAR_ZONES}
WIDEST = {"gather.reach": "256", "gather.ring_spacing": "20", "gather.height_offset": "10"}
DENSEST = {"gather.distance": "2", "gather.spacing": "0.5", "gather.ring_spacing": "0.5"}
OPEN_TO_ALL = {"gather.op_only": "false", "gather.cooldown": "0"}
# What is swept: the settings, the drops, who asks on every step, whether half is protected, and the target.
SWEEPS: dict[str, tuple[dict[str, str], int, list[str], bool, float]] = {
    "60 drops, default settings": ({}, 60, [], False, 2),
    "60 drops, the widest ground": (MOST | WIDEST, 60, [], False, 2),
    "1,000 drops, ten players spamming": (OPEN_TO_ALL, 1000, SPAMMERS, False, 2),
    "1,000 drops, the densest ring": (MOST | DENSEST, 1000, [], False, 1.5),
    "5,000 drops, half protected, 256 zones": (MOST, 5000, [], True, 2),
}
LANGUAGES = ["de", "fr", "es", "ru", "pt_BR", "zh_CN", "pl", "it"]
# As many words as a line may have, each a wildcard that fits nothing. Most names have the second's letters.
HOSTILE_FILTERS = {
    "in eight languages": [f"*{'e*' * 7}{number}q" for number in range(12)],
    "of common letters": [f"*{f'{letter}*e*' * 4}" + "e*" for letter in "aoirstnlcdmg"],
}

Verdicts = Iterator[bool]


def meets(target: float | None, work: str, rounds: list[dict[str, float]]) -> bool:
    """The noise is the spread between rounds, so a target is missed when every round misses it."""
    ours, bare = (statistics.median(each[side] for each in rounds) / 1000 for side in ("ours", "bare"))
    ratios = sorted(each["ours"] / each["bare"] for each in rounds)
    is_met = target is None or ratios[0] <= target
    print(
        f"  {work:64} {ours:5.2f} ms, bare {bare:5.2f} ms: {statistics.median(ratios):.2f} times",
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}), target {target or 'none'}{'' if is_met else ': MISSED'}",
        flush=True,
    )
    return is_met


def aim(server: Server, native: float | None, lua: float | None) -> float | None:
    return native if server.core == "native" else lua


def switch_magnets(server: Server, names: list[str], state: str) -> None:
    server.lua("bench.command(...)", names, "magnet", state)


def sweeps(server: Server) -> Verdicts:
    server.lua("bench.begin()")
    server.join(*SPAMMERS)
    server.lua("bench.gather_at_the_origin(...)", SPAMMERS)
    if server.core == "lua":
        yield meets(10, "Longest step: the first sweep after a start", [server.lua("return bench.sweep(60)")])
    for work, (settings, drops, spammers, is_half_protected, target) in SWEEPS.items():
        server.configure(SETTINGS | {f"lootstone.{name}": value for name, value in settings.items()})
        server.lua("bench.command(...)", ["p1"], "magnet", "reload")
        rounds = [
            server.lua("return bench.sweep(...)", drops, is_half_protected, *spammers)
            for _ in range(SWEEP_ROUNDS)
        ]
        yield meets(aim(server, target, None if settings else 4), f"Longest step: {work}", rounds)
        if not settings:
            # The usual server's steps, against two seconds.
            times = [{"ours": each["steps"] * 90_000, "bare": 2_000_000} for each in rounds]
            yield meets(1, "  The whole sweep", times)
    server.configure(SETTINGS)
    server.lua("bench.command(...)", ["p1"], "magnet", "reload")


def filters(server: Server) -> Verdicts:
    """In the first round, the core also learns the items' names in these languages."""
    server.lua("bench.begin()")
    names = [Viewer(server, f"v{language}", language).name for language in LANGUAGES]
    server.lua("place(..., at(0, 0, 0), 48)", names[0])
    for work, words in HOSTILE_FILTERS.items():
        line = "ignore " + ",".join(words)
        rounds = [server.lua("return bench.filters(...)", names, line) for _ in range(SWEEP_ROUNDS)]
        yield meets(aim(server, 3, 10), f"Longest step: eight hostile filter commands, {work}", rounds)


def newcomers(server: Server) -> Verdicts:
    """Each brings a new language, and nothing has run before the first."""
    server.lua("bench.begin()")
    joins, typed = [], []
    for language in LANGUAGES[:SWEEP_ROUNDS]:
        server.lua("bench.time_joins()")
        name = Viewer(server, f"v{language}", language).name
        joins.append(server.lua("place(..., at(0, 0, 0), 48) return bench.after_a_join()", name))
        line = "ignore Cobblestone, *sapling, dimond"
        typed.append(server.lua("return bench.filters(...)", [name], line))
    yield meets(aim(server, None, 10), "Longest step: the first player joins", joins[:1])
    yield meets(aim(server, None, 10), "Longest step: a later player joins", joins[1:])
    yield meets(aim(server, 3, 10), "Longest step: the first filter", typed[:1])
    yield meets(aim(server, 3, 10), "Longest step: a later filter", typed[1:])


def earning(server: Server) -> Verdicts:
    rounds = server.lua("return bench.watch_mobs(..., 'p1')", ROUNDS)
    yield meets(None, "The steps of 500 idle mobs, watched for what they drop", rounds)


def players_apart(server: Server) -> Verdicts:
    server.join(*APART[len(SPAMMERS) :])
    server.lua("bench.stand_apart(...)", APART)
    switch_magnets(server, APART, "on")
    for in_reach, drops in [(5, "drops"), (20, "drops"), (100, "drops"), (100, "marked drops")]:
        server.lua("bench.scatter(...)", in_reach, *(["p1"] if drops == "marked drops" else []))
        rounds = [server.lua("return bench.round(true)") for _ in range(ROUNDS)]
        target = aim(server, 1.3, 4 if in_reach == 100 else 2.5)
        yield meets(target, f"Mean step: 20 players apart, {in_reach} {drops} in each reach", rounds)
        if supplied("item_drop"):
            yield meets(None, "  One scan of item_drop", [each | {"ours": each["peer"]} for each in rounds])


def crowd(server: Server) -> Verdicts:
    for first in range(len(APART), len(PLAYERS), 10):
        server.join(*PLAYERS[first : first + 10])
    switch_magnets(server, PLAYERS, "on")
    server.lua("bench.crowd_round_a_heap(...)", PLAYERS)
    rounds = [server.lua("return bench.round()") for _ in range(ROUNDS)]
    yield meets(aim(server, 1, None), "Mean step: 60 players at one heap of 1,000 drops", rounds)


def piles(server: Server) -> Verdicts:
    server.join("p1")
    for work, width, count in [
        ("full stacks, a hut", 3, 64),
        ("full stacks, a hall", 5, 64),
        ("single items", 3, 1),
    ]:
        rounds = [server.lua("return bench.pile('p1', ...)", width, count) for _ in range(SWEEP_ROUNDS)]
        yield meets(1.5, f"The game's step after piling: {work}", rounds)


def interpreted(server: Server) -> Verdicts:
    server.lua("bench.begin()")
    server.join(*APART)
    server.lua("bench.gather_at_the_origin(...)", APART)
    rounds = [server.lua("return bench.sweep(60)") for _ in range(SWEEP_ROUNDS)]
    yield meets(None, "Longest step: 60 drops, default settings", rounds)
    server.lua("bench.stand_apart(...)", APART)
    switch_magnets(server, APART, "on")
    server.lua("bench.scatter(5)")
    rounds = [server.lua("return bench.round()") for _ in range(ROUNDS)]
    yield meets(None, "Mean step: 20 players apart, 5 drops in each reach", rounds)


def make_server(version: str, home: str, core: str, mods: list[Path]) -> Server:
    """The core "interpreted" is the Lua core as it runs on other processors than x64."""
    server = Server(version, Path(home), SETTINGS, mods, core.replace("interpreted", "lua"))
    if core == "interpreted":
        path = server.mod / "src/binding/instance.lua"
        before, after = path.read_text().split('"x64"')
        path.write_text(f'{before}"none"{after}')
    return server


def start_up(version: str, core: str, saved_players: int) -> None:
    """The server's CPU time until its second step, the memory of all Lua, and the longest step of a save."""
    choices = [{"magnet": True}, {"magnet": False, "radius": 3}, {"ignore": ["default:dirt", "group:sand"]}]
    players = {f"player_{number}": choices[number % 3] for number in range(saved_players)}
    with tempfile.TemporaryDirectory() as home:
        server = make_server(version, home, core, [TEST_MODS / "bench"])
        (server.world / "lootstone").mkdir()
        (server.world / "lootstone/players.json").write_text(json.dumps({"version": 1, "players": players}))
        try:
            server.start()
            seconds, megabytes = server.lua("return bench.so_far()")
            server.join("p1")
            server.lua("bench.begin()")
            saves = [server.lua("wait(1) return bench.filters({ 'p1' }, '')")["ours"] for _ in range(ROUNDS)]
        finally:
            server.stop()
    print(
        f"Luanti {version}, the {core} core, {saved_players} players on file: {seconds:.2f} s to start,",
        f"{megabytes:.0f} MB of Lua, {statistics.median(saves) / 1000:.1f} ms to save a choice",
        flush=True,
    )


def run(version: str, core: str, *parts: Callable[[Server], Verdicts]) -> bool:
    with tempfile.TemporaryDirectory() as home:
        peer = supplied("item_drop") if players_apart in parts else None
        mods = [TEST_MODS / "bench", TEST_MODS / "things", *([peer] if peer else [])]
        server = make_server(version, home, core, mods)
        try:
            server.start()
            print(f"Luanti {version}, the {core} core", flush=True)
            verdicts = [verdict for part in parts for verdict in part(server)]
        finally:
            server.stop()
        assert not server.faults, server.faults
    return all(verdicts)


if __name__ == "__main__":
    misses = []
    if not supplied("item_drop"):
        print("NOT RUN: LUANTI_GAMES has no folder item_drop")
    for version in sys.argv[1:] or [*engines(), "mineclonia"]:
        if version not in engines() and not supplied(version):
            print(f"NOT RUN: LUANTI_GAMES has no folder {version}")
            continue
        # Only the piles leave the drops' steps running, and the last parts need Minetest Game's items.
        servers = [[newcomers], [filters]]
        servers += [[sweeps, players_apart, crowd, earning]] if version in engines() else []
        for core, saved_players in [*product(CORES, [0, 20_000]), ("interpreted", 0)]:
            start_up(version, core, saved_players)
        verdicts = [run(version, "native", piles)]
        verdicts += [run(version, core, *parts) for core in CORES for parts in servers]
        verdicts += [run(version, "interpreted", interpreted)] if version in engines() else []
        misses += [] if all(verdicts) else [version]
    sys.exit(f"A target was missed on {' and '.join(misses)}." if misses else 0)
