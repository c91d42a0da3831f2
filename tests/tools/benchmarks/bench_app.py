"""How quick and how small the app is, in a real terminal."""

import re
import time
from statistics import median

from tests.tools.benchmarks.report import check, note, percentile
from tests.tools.benchmarks.terminal import CTRL_C, Terminal
from tests.tui.helpers import store_instant_settings, store_keys_for_forced_moves
from tui.terminal.key_gate import GUARD_SECONDS

MINIMAL = """
from textual.app import App
from textual.widgets import Footer, Static

class Minimal(App):
    def compose(self):
        yield Static("New game")
        yield Footer()

Minimal().run()
"""
# Expert as it is, except that it never stops thinking: every key then meets a running search.
TIRELESS = """
import sys
from tui.cli import main
from tui.screens.game import GameScreen

GameScreen.time_to_think = lambda self, seat: 600
sys.exit(main(sys.argv[1:]))
"""


def first_frame(sign, *arguments, **how):
    with Terminal(*arguments, **how) as terminal:
        return terminal.wait_for(sign) - terminal.started


def first_frames(runs=9):
    """Medians, taken in turn so that both meet the same machine."""
    times = [
        (
            first_frame("New game", program=("-c", MINIMAL)),
            first_frame("New game"),
            first_frame("cover your life", "play", "jungle-brawl", "--seed", "1"),
        )
        for _ in range(runs)
    ]
    minimal, home, game = map(median, zip(*times, strict=True))
    note("first frame, a minimal Textual app", f"{minimal:.2f} s")
    return [
        check(
            f"first frame, {what}",
            f"{ours:.2f} s, {ours / minimal:.2f}x",
            "2x",
            ours <= 2 * minimal,
        )
        for what, ours in (("home", home), ("play jungle-brawl", game))
    ]


def latencies(terminal, presses=100):
    """A card key and Space in turn: out of turn or not, each paints a different answer."""
    times = []
    for press in range(presses):
        key, sign = ("3", "You hold") if press % 2 else (" ", "not your turn")
        times.append(terminal.key_to_paint(key, sign))
        terminal.idle(0.03)
    return times


def table(level):
    return "play", "jungle-brawl", "--players", "2", "--seed", "1", "--level", level


def main():
    met = first_frames()

    store_instant_settings(pace="instant", reduced_motion=False)
    with Terminal(*table("expert:1000000"), program=("-c", TIRELESS)) as terminal:
        terminal.wait_for("cover your life")
        terminal.idle(1.5)
        terminal.send("1")
        terminal.wait_for("is thinking")
        terminal.idle(1)
        worker = terminal.family()[1]
        spent, started = sum(worker.cpu_times()[:2]), time.perf_counter()
        thinking = latencies(terminal)
        busy = (sum(worker.cpu_times()[:2]) - spent) / (time.perf_counter() - started)
        worker.suspend()
        idle = latencies(terminal)
        worker.resume()
        terminal.idle(0.5)
        asked = time.perf_counter()
        terminal.send(CTRL_C)
        terminal.wait_for_exit()
        quitting = time.perf_counter() - asked

    moves, megabytes = whole_games()
    slow, calm, move = (percentile(times, 0.95) for times in (thinking, idle, moves))
    return all(
        [
            *met,
            check("the worker's share of a core meanwhile", f"{busy:.0%}", "over 50%", busy > 0.5),
            check("key to paint p95, Expert thinking", f"{slow:.1f} ms", "50 ms", slow < 50),
            check(
                "  against idle", f"{slow / calm:.2f}x of {calm:.1f} ms", "1.5x", slow <= 1.5 * calm
            ),
            check("key to paint p95, moves against Expert", f"{move:.1f} ms", "50 ms", move < 50),
            check("quitting during a search", f"{quitting:.2f} s", "1 s", quitting < 1),
            check("memory, app and worker", f"{megabytes:.0f} MB", "150 MB", megabytes < 150),
        ]
    )


def whole_games(moves=60):
    """Key to paint for real moves, each of which sets Expert thinking; and the peak of memory."""
    store_instant_settings(pace="fast", reduced_motion=False)
    store_keys_for_forced_moves()
    times, megabytes = [], 0
    with Terminal(*table("expert")) as terminal:
        while len(times) < moves:
            terminal.wait_for(lambda text: "h hint" in text or "Rematch" in text)
            terminal.idle(0.05)
            megabytes = max(megabytes, sum(p.memory_info().rss for p in terminal.family()) / 1e6)
            if "Rematch" in terminal.text:
                terminal.idle(GUARD_SECONDS)
                terminal.send("\r")
                terminal.wait_for("cover your life")
                continue
            log, playable = terminal.text.splitlines()[20], re.search(r"\[(\d)\]", terminal.text)
            key = playable[1] if playable else " "
            times.append(terminal.key_to_paint(key, lambda t, log=log: t.splitlines()[20] != log))
            terminal.idle(0.05)
    return times, megabytes
