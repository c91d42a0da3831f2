"""Counts the keys and the waiting in a game of Manifest Jungle, here and in the latest release.

The same player sits at each tree's real screen, with the same deals and maps. Waiting is the sum of
the pauses at the normal pace, and leaves out a searching bot's thinking, which is the same in both.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.tools.benchmarks.release import unpacked_release
from tests.tools.benchmarks.report import check, note
from tests.tools.benchmarks.terminal import ROOT

SLOW = True
GAMES, TARGET = 40, 0.5
PLAYER = Path(__file__).with_name("manifest_jungle_player.py")
MAPS = {"clearings": "normal", "Expert's halves": "expert"}
"""The kinds of map, each with the level that builds it."""


def played(tree, style, builder, games):
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "PYTHONPATH": str(tree), "CARDJUNGLE_HOME": home}
        command = [sys.executable, "-P", PLAYER, style, builder, str(games)]
        lines = subprocess.check_output(command, cwd=tree, env=env).splitlines()
    rows = [json.loads(line) for line in lines]
    return [{**row, "other_keys": row["keys"] - row["deciding_keys"]} for row in rows]


def compared(now, before, figure):
    """Return the words for the two medians of a figure, and their ratio."""
    new, old = (median(game[figure] for game in games) for games in (now, before))
    return f"{new:.3g} of {old:.3g}, {new / old:.2f}", new / old


def check_half(what, now, before, figure):
    words, ratio = compared(now, before, figure)
    return check(what, words, f"<= {TARGET}", ratio <= TARGET)


def measure(release, builder, games):
    now, before = (played(tree, "enter", builder, games) for tree in (ROOT, release))
    yield check_half("Enter alone: keys", now, before, "keys")
    yield check_half("Enter alone: seconds of waiting", now, before, "seconds")
    now, before = (played(tree, "decide", builder, games) for tree in (ROOT, release))
    note("deciding: rounds", compared(now, before, "rounds")[0])
    note("deciding: decisions", compared(now, before, "decisions")[0])
    yield check_half("deciding: keys", now, before, "keys")
    yield check_half("deciding: keys that enter no decision", now, before, "other_keys")
    yield check_half("deciding: seconds of waiting", now, before, "seconds")
    lost, made = sum(len(game["lost"]) for game in now), sum(game["decisions"] for game in now)
    yield check("deciding: decisions lost", f"{lost} of {lost + made}", "0", not lost)
    fast = played(release, "f", builder, games)
    note("against the release's f: keys", compared(now, fast, "keys")[0])
    note("against the release's f: seconds", compared(now, fast, "seconds")[0])
    note("decisions that the release's f loses", sum(len(game["lost"]) for game in fast))


def main(games=GAMES):
    met = []
    with unpacked_release() as release:
        for maps, builder in MAPS.items():
            note(f"On {maps}", f"medians of {games} games")
            met += measure(release, builder, games)
    return all(met)
