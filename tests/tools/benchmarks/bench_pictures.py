"""What the pictures and their motion cost, in a large window."""

import os
import re
import sys
import threading
import time
from bisect import bisect
from contextlib import suppress
from itertools import accumulate
from queue import Empty, SimpleQueue

from saves.format import contents_of
from saves.store import Store
from tests.tools.benchmarks import bench_brawl_speed as brawl
from tests.tools.benchmarks.report import check, note, percentile
from tests.tools.benchmarks.terminal import ENTER, ESCAPE, Terminal
from tests.tools.screenshots import lively_moment
from tests.tui.helpers import store_instant_settings, store_keys_for_forced_moves
from tui.terminal.key_gate import GUARD_SECONDS, LONGEST_REPEAT_DELAY

SIZE, KEYS, REST_SECONDS = (200, 50), 60, 5


class QuickTerminal(Terminal):
    """Notes when the output came, however long the emulator then takes over it."""

    def __init__(self, *arguments):
        super().__init__(*arguments, size=SIZE)
        self._chunks, self.arrivals = SimpleQueue(), []
        threading.Thread(target=self._listen, args=[self.master], daemon=True).start()

    def _listen(self, master):
        with suppress(OSError):
            while chunk := os.read(master, 1 << 16):
                self.arrivals.append((time.perf_counter(), len(chunk)))
                self._chunks.put((self.arrivals[-1][0], chunk))

    def read(self, seconds):
        try:
            arrived, chunk = self._chunks.get(timeout=max(0, seconds))
        except Empty:
            return None
        self.feed(chunk)
        return arrived

    def idle(self, seconds):
        """And then until the emulator has caught up."""
        super().idle(seconds)
        while self.read(0):
            pass

    def key_to_paint(self, keys, sign):
        self.idle(0)
        return super().key_to_paint(keys, sign(self.text))

    def busiest_second(self, since):
        times, sizes = zip(*(each for each in self.arrivals if each[0] > since), strict=True)
        totals = [0, *accumulate(sizes)]
        return max(totals[bisect(times, at + 1)] - totals[n] for n, at in enumerate(times))


def changes(look):
    """A sign for `key_to_paint`: what `look` makes of the screen is no longer the same."""

    def sign_after(before):
        old = look(before)
        return lambda text: look(text) != old

    return sign_after


def message(text):
    """It is painted last, being at the bottom."""
    return text.splitlines()[-3]


def play_jungle_brawl(terminal):
    """A move, and then a key that is refused while the card is in the air."""
    terminal.wait_for(lambda text: "h hint" in text or "are out" in text or "Rematch" in text)
    terminal.idle(0.2)
    if "h hint" not in terminal.text:
        return None
    playable = re.search(r"\[(\d)\]", terminal.text)
    times = [terminal.key_to_paint(playable[1] if playable else " ", changes(lambda text: text))]
    terminal.idle(0.05)
    if "is thinking" in terminal.text:
        times.append(terminal.key_to_paint("3" if playable else "2", changes(message)))
    return times


def play_manifest_jungle(terminal):
    """A move, and while the unit walks the key that lights or darkens half the map."""
    terminal.wait_for(lambda text: "h hint" in text or "Rematch" in text)
    terminal.idle(
        LONGEST_REPEAT_DELAY
    )  # Or Enter waits, until it is plain that it is not being held.
    if "h hint" not in terminal.text or "skip ahead" in terminal.text:
        return None if "Rematch" in terminal.text else []
    times = [terminal.key_to_paint(ENTER, changes(lambda text: text))]
    terminal.idle(0.04)
    if "z danger" in terminal.text:
        times.append(terminal.key_to_paint("z", changes(lambda text: text[len(text) // 2 :])))
    return times


def play_brawl(terminal):
    """A card about as soon as each has turned over, while the fighters are still moving."""
    terminal.wait_for(lambda text: brawl.fighting(text) or re.search("Rematch|Paused", text))
    if "Paused" in terminal.text:
        terminal.send(ENTER)
    terminal.idle(0.45)
    if not brawl.fighting(terminal.text):
        return None if "Rematch" in terminal.text else []
    lanes = re.findall(r"\[([sdfghjkl])\]", terminal.text)
    answer = changes(lambda text: (brawl.my_deck(text), message(text)))
    return [terminal.key_to_paint(lanes[0] if lanes else " ", answer)]


def at_rest(terminal):
    """The bytes that it writes, and its share of a core."""
    terminal.idle(2)
    app, started, chunks = terminal.family()[0], time.perf_counter(), len(terminal.arrivals)
    before = sum(app.cpu_times()[:2])
    terminal.idle(REST_SECONDS)
    share = (sum(app.cpu_times()[:2]) - before) / (time.perf_counter() - started)
    return sum(size for _, size in terminal.arrivals[chunks:]), share


def measure(game, play):
    times, busiest, menus = [], 0, []
    while len(times) < KEYS:
        Store().write(contents_of(lively_moment(game, len(times))))
        with QuickTerminal("resume") as terminal:
            terminal.wait_for("Esc")
            if not times:
                written, share = at_rest(terminal)
            terminal.idle(GUARD_SECONDS)
            for _ in range(2):
                menus.append(terminal.key_to_paint(ESCAPE, changes(lambda t: t.splitlines()[-1])))
                terminal.idle(1.1)
            began = time.perf_counter()
            while len(times) < KEYS and (more := play(terminal)) is not None:
                times += more
            busiest = max(busiest, terminal.busiest_second(began) / 1000)
    paint = percentile(times, 0.95)
    note(game, f"its menu opens or closes in {max(menus):.0f} ms")
    return [
        check("  key to paint p95", f"{paint:.0f} ms of {len(times)} keys", "50 ms", paint < 50),
        check("  its busiest second", f"{busiest:.0f} KB", "200 KB", busiest < 200),
        check("  at rest it writes", f"{written} bytes", "none", not written),
        check("  and takes of a core", f"{share:.1%}", "1%", share < 0.01),
    ]


def main():
    sys.setswitchinterval(0.0005)
    store_instant_settings(pace="normal", reduced_motion=False)
    store_keys_for_forced_moves()
    games = {"jungle-brawl": play_jungle_brawl, "manifest-jungle": play_manifest_jungle}
    met = [measure(game, play) for game, play in {**games, "brawl": play_brawl}.items()]
    return all(map(all, met))
