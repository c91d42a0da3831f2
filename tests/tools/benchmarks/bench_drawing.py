"""How quickly keys are answered at 200x50, against the latest release in the same run.

Both trees are open at once on the same saved game, and take turns to be sent each key, so they meet
the same machine. A key is painted when the first frame that changes the screen has arrived whole,
and a menu is open when the last has.
"""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from engine.catalog import GAMES
from tests.tools.benchmarks.release import unpacked_release
from tests.tools.benchmarks.report import check, note, percentile
from tests.tools.benchmarks.terminal import DOWN, ENTER, ESCAPE, ROOT, UP, Terminal

SLOW = True
SIZE, KEYS, OPENINGS = (200, 50), 160, 12
LEFT, RIGHT, BACKSPACE, KITTY_ESCAPE = "\x1b[D", "\x1b[C", "\x7f", "\x1b[27u"
KEY_TARGET, MENU_TARGET = 0.6, 1 / 3
UNDO_KEYS = "u", BACKSPACE
"""These only restore the position, by playing the whole game again, and are not timed."""
_QUIET_SECONDS = 0.25
_FRAME_END = b"\x1b[?2026l"
_MARKS_FRAMES = "\x1b[?2026;2$y"
"""What a terminal answers if it wants the start and the end of each frame marked."""

# The release writes the save that both trees open: two thirds of a game between Normal bots.
_STORE_A_GAME = """
import sys
from ai.arena import Contest, play_bout
from ai.levels import bot_named
from engine.catalog import game_named
from engine.match import Match
from engine.setup import Player, Setup
from saves.decks import default_decks
from saves.record import Record
from saves.store import Store
from tests.tui.helpers import store_instant_settings

name = sys.argv[1]
game, bot = game_named(name), bot_named(name, "normal")
rules, seats = "".join(game.rule_sets[:1]), min(4, game.seats[-1])
options = {"rules": rules, "training": True} if rules else {}
played = play_bout(Contest(name, (bot,) * seats, default_decks(name, rules), 1, options), 0).match
players = Player("You", None), *(Player(f"Bot {n}", bot) for n in range(1, seats))
setup = Setup(players, played.setup.decks, played.setup.options)
match, moments = Match(game, setup, played.seed), []
for number, entry in enumerate(played.log):
    moments += [number] * (entry.seat == 0 and len(match.moves(0)) > 2)
    match.replay(entry)
record = Record.new(match).fork(moves=moments[2 * len(moments) // 3])
record.hints = 1  # This makes it a casual game, which has undo.
Store().add(record)
store_instant_settings(pace="slow")
"""
# The opponents never move and nothing slides, so that only a key changes the screen.
_WITH_OPPONENTS_WAITING = """
import sys
from tui.cli import main
from tui.screens import match

match._MOVE_PAUSES["slow"] = 1e6
sys.exit(main(sys.argv[1:]))
"""


class FrameTimer(Terminal):
    """A terminal that reads all of an answer before it spends any time on emulating it."""

    def answer_times(self, key):
        """Type the key, and return the milliseconds until each frame that changed the screen."""
        self.idle(0.01)
        sent, frames, pending = time.perf_counter(), [], b""
        self.send(key)
        while select.select([self.master], [], [], _QUIET_SECONDS * (1 if frames else 4))[0]:
            *whole, pending = (pending + os.read(self.master, 1 << 16)).split(_FRAME_END)
            frames += [(time.perf_counter(), frame) for frame in whole]
        times, before = [], self.cells()
        for arrived, frame in frames:
            self.feed(frame)
            if (after := self.cells()) != before:
                times, before = [*times, 1000 * (arrived - sent)], after
        self.feed(pending)
        return times

    def cells(self):
        return {y: dict(row) for y, row in self._screen.buffer.items()}


def keys_for(game, text):
    """Return keys that make a move or redraw much of the table, and leave it as they found it."""
    if game == "jungle-brawl":
        return [key for card in re.findall(r"\[(\d)\]", text)[:2] or " " for key in (card, "u")]
    if game == "brawl":
        return [re.findall(r"\[([sdfghjkl])\]", text)[0], BACKSPACE, " ", BACKSPACE]
    return ["z", RIGHT, "z", LEFT, ENTER, "u"]


@contextmanager
def both_open(release, game, *arguments):
    """Yield the release's terminal and this tree's, each with its own copy of a saved game."""
    with tempfile.TemporaryDirectory() as homes, ExitStack() as stack:
        old, new = Path(homes, "release"), Path(homes, "now")
        env = {**os.environ, "CARDJUNGLE_HOME": str(old), "PYTHONPATH": ""}
        subprocess.run(
            [sys.executable, "-c", _STORE_A_GAME, game], cwd=release, env=env, check=True
        )
        shutil.copytree(old, new)
        terminals = []
        for tree, home in ((release, old), (ROOT, new)):
            env = {"CARDJUNGLE_HOME": str(home), "PYTHONPATH": ""}
            program = "-c", _WITH_OPPONENTS_WAITING
            terminal = FrameTimer(*arguments, size=SIZE, env=env, program=program, tree=tree)
            terminals.append(stack.enter_context(terminal))
            terminal.wait_for("Esc" if arguments else "New game")
            terminal.send(_MARKS_FRAMES)
            terminal.idle(1.5)
        yield terminals


def in_turn(terminals, keys, rounds, which=min):
    """Return, for each terminal, the answer time of each key in each round, or None."""
    times = [[] for _ in terminals]
    for _ in range(rounds):
        for key in keys:
            for own, terminal in zip(times, terminals, strict=True):
                frames = terminal.answer_times(key)
                own.append(which(frames) if frames and key not in UNDO_KEYS else None)
    return times


def compare(what, times, summary, target=None):
    """Print both trees' figures and their ratio, and return whether that meets any target."""
    answered = [pair for pair in zip(*times, strict=True) if None not in pair]
    old, new = (summary(each) for each in zip(*answered, strict=True))
    figure = f"{new:.0f} ms of {old:.0f} ms, {new / old:.2f}x"
    if target is None:
        note(f"  {what} ({len(answered)})", figure)
        return True
    return check(f"  {what} ({len(answered)})", figure, f"{target:.2f}x", new / old <= target)


def openings(terminals, opening, closing):
    """Return the times of the key that opens a menu, which the other key closes again."""
    return [times[::2] for times in in_turn(terminals, [opening, closing], OPENINGS, max)]


def measure(release, game):
    print(game)
    with both_open(release, game, "resume") as terminals:
        keys = keys_for(game, terminals[0].text)
        times = in_turn(terminals, keys, KEYS // len(keys))
        menus = openings(terminals, ESCAPE, ENTER)
        return [
            compare("key to paint, median", times, median),
            compare("key to paint p95", times, partial(percentile, share=0.95), KEY_TARGET),
            compare("opening the menu, median", menus, median, MENU_TARGET),
            compare("  if Escape needs no wait", openings(terminals, KITTY_ESCAPE, ENTER), median),
        ]


def measure_pages(release):
    print("the home screen")
    with both_open(release, GAMES[0]) as terminals:
        times = in_turn(terminals, [DOWN, UP], OPENINGS)
        in_turn(terminals, [DOWN], 1)
        compare("an arrow in the menu, median", times, median)
        compare("opening New game, median", openings(terminals, ENTER, KITTY_ESCAPE), median)


def main():
    with unpacked_release() as release:
        met = [measure(release, game) for game in GAMES]
        measure_pages(release)
    return all(map(all, met))
