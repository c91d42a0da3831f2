"""Brawl in a real terminal against Expert: keys, the loop's ticks, the search, and a pause."""

import json
import os
import re
import threading
import time
from pathlib import Path

from tests.tools.benchmarks.report import check, note, percentile
from tests.tools.benchmarks.terminal import CTRL_C, ENTER, ESCAPE, Terminal
from tests.tui.helpers import LARGE, SMALL, store_instant_settings
from tui.terminal.key_gate import GUARD_SECONDS

FOCUS_LOST = "\x1b[O"
# The app as it is, with a count kept of what cannot be seen from outside.
WATCHED = """
import json, os, sys, anyio
from tui.cli import main
from tui.games.brawl.real_time.screen import RealTimeScreen

late, keys, screens = [], [], set()
sleep_until, play_at = anyio.sleep_until, RealTimeScreen.play_at

async def timed_sleep(deadline):
    await sleep_until(deadline)
    late.append(1000 * (anyio.current_time() - deadline))

def counted_play(screen, lane_side):
    keys.append(lane_side.far)
    screens.add(screen)
    play_at(screen, lane_side)

anyio.sleep_until, RealTimeScreen.play_at = timed_sleep, counted_play
main(sys.argv[1:])
bots = [screen.timer_loop.opponent for screen in screens]
with open(os.environ["FIGURES"], "w") as file:
    searched, missed = sum(bot.searched for bot in bots), sum(bot.late for bot in bots)
    json.dump({"late": late, "far keys": sum(keys), "searched": searched, "missed": missed}, file)
"""


def fighting(text):
    keys = text.rpartition("\n")[2]  # The log may speak of stopping too.
    return "Space discard" in keys and ("to stop" in keys or "give up round" in keys)


def my_deck(text):
    return re.search(r"deck +(\d+) ", text)[1]


def await_the_fight(terminal):
    terminal.wait_for(lambda text: fighting(text) or "Rematch" in text)
    if not fighting(terminal.text):
        terminal.idle(GUARD_SECONDS)
        terminal.send(ENTER)
        terminal.wait_for(fighting)


def hammer(terminal, presses):
    """Ten keys a second on the opponent's side, the same one twice running too."""

    def type_them():
        for press in range(presses):
            terminal.send("tty"[press % 3])
            time.sleep(0.1)

    typist = threading.Thread(target=type_them)  # Reading the screen must not bunch the keys.
    typist.start()
    while typist.is_alive():
        terminal.idle(0.05)


def key_to_paint(terminal, key):
    """Until the card has left the deck or been refused. None if the round ended meanwhile."""
    deck, refusal = my_deck(terminal.text), "Too soon" if key == " " else f"× {key} ×"

    def answered(text):
        return my_deck(text) != deck or refusal in text or not fighting(text)

    if answered(terminal.text):
        return None
    milliseconds = terminal.key_to_paint(key, answered)
    return milliseconds if fighting(terminal.text) else None


def latencies(terminal, seconds):
    """A card as soon as each has turned over, and between them a key that comes too soon."""
    plays, refusals, end = [], [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        await_the_fight(terminal)
        lanes = re.findall(r"\[([sdfghjkl])\]", terminal.text)
        key = lanes[0] if lanes else " "
        plays.append(key_to_paint(terminal, key))
        terminal.idle(0.03)
        refusals.append(key_to_paint(terminal, "g" if key == "h" else "h"))  # Or it is held.
        terminal.idle(0.4)
    return [milliseconds for milliseconds in plays + refusals if milliseconds is not None]


def share_of_a_core(terminal, seconds=2.5):
    def spent():
        return sum(sum(process.cpu_times()[:2]) for process in terminal.family())

    terminal.wait_for("Paused")
    terminal.idle(0.7)  # A search that was under way runs to its end.
    before, started = spent(), time.perf_counter()
    terminal.idle(seconds)
    return (spent() - before) / (time.perf_counter() - started)


def measure(rules, size, presses=40, seconds=16):
    path = Path(os.environ["CARDJUNGLE_HOME"]) / "figures.json"
    table = ("play", "brawl", "--rules", rules, "--level", "expert", "--seed", "1")
    how = {"size": size, "program": ("-c", WATCHED), "env": {"FIGURES": str(path)}}
    with Terminal(*table, **how) as terminal:
        await_the_fight(terminal)
        hammer(terminal, presses)
        terminal.idle(0.4)
        times = latencies(terminal, seconds)
        await_the_fight(terminal)
        terminal.send(FOCUS_LOST if rules == "standard" else ESCAPE)
        paused = share_of_a_core(terminal)
        terminal.send(CTRL_C)
        terminal.wait_for_exit()
    figures = json.loads(path.read_text())
    paint, late, keys = (
        percentile(times, 0.95),
        percentile(figures["late"], 0.95),
        figures["far keys"],
    )
    searched, decisions = figures["searched"], figures["searched"] + figures["missed"]
    note(f"{rules.title()} rules at {size[0]}x{size[1]}", "")
    return [
        check("  key to paint p95", f"{paint:.1f} ms of {len(times)} keys", "50 ms", paint < 50),
        check("  ticks late p95", f"{late:.1f} ms of {len(figures['late'])}", "10 ms", late < 10),
        check(
            "  keys that arrived, at 10 a second", f"{keys} of {presses}", "all", keys == presses
        ),
        check(
            "  Expert's decisions that came from search",
            f"{searched} of {decisions}",
            "95%",
            searched >= 0.95 * decisions > 0,
        ),
        check("  share of a core while paused", f"{paused:.1%}", "3%", paused < 0.03),
    ]


def main():
    store_instant_settings(pace="normal", reduced_motion=False)
    return all([*measure("standard", SMALL), *measure("colours", LARGE)])
