"""Times the screens with 50,000 saved games, saving and loading, and refusing oversized files."""

import os
import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from struct import Struct
from unittest.mock import patch

from msgspec import structs

from engine.catalog import GAMES
from engine.errors import CardJungleError
from engine.match import Match
from engine.setup import BotSettings, Player
from saves.autosave import Autosaver
from saves.decks import read_deck_file
from saves.envelope import MAX_BYTES
from saves.format import SAVE, contents_of, unpack_record, unpack_summary
from saves.record import Record, new_id
from saves.settings import SettingsFile
from saves.store import Store
from tests.conformance.suite import every_table, random_match
from tests.saves.making import packed, with_checksum
from tests.tools.benchmarks.report import check, note
from tui.play.scoring import result_of

FINISHED, UNFINISHED = 50_000, 5000
# Each screen has its row on the home screen, a word from each menu on the way, and one of its own.
SCREENS = {
    "the list of saves": (5, (), "in progress"),
    "the statistics": (6, (), "share won"),
    "a difficulty page": (7, ("Lane keys",), "your chance"),
    "a six-player Adaptive table": (1, ("Manifest Jungle", "Start the game"), "hint"),
}
pack_float = Struct(">d").pack
# The CPU clock is too coarse on Windows.
CPU = time.perf_counter if sys.platform == "win32" else time.process_time


def milliseconds(work, repeats=5, clock=CPU):
    """Return the median time that a call of `work` takes, in milliseconds."""
    times = []
    for _ in range(repeats):
        started = clock()
        work()
        times.append(1000 * (clock() - started))
    return median(times)


def longest_match(game):
    tables = [table for name, table in every_table() if name == game]
    matches = (random_match(game, table, seed) for table in tables for seed in range(2))
    return max(matches, key=lambda match: len(match.log))


def cut(match, moves):
    """Return a record of the match's first `moves` moves."""
    return Record.new(Match(match.game, match.setup, match.seed, match.log[:moves]))


def fill(store, folder, records, games):
    """Fill a folder with `games` copies of the records, each dated a minute before the last.

    They are written without fsync, which would take minutes. The results of those that are over go
    on record as rated, and are returned.
    """
    (store.home / folder).mkdir(parents=True, exist_ok=True)
    kinds = [(record.id, SAVE.pack(contents_of(record))) for record in records]
    dates = [pack_float(unpack_summary(raw).updated) for _, raw in kinds]
    endings = {record.id: result_of(record, 0) for record in records if record.match.outcome}
    results = []
    for number in range(games):
        (old, raw), new = kinds[number % len(kinds)], new_id()
        raw = raw[:-4].replace(old.encode(), new.encode())
        raw = raw.replace(dates[number % len(kinds)], pack_float(time.time() - 60 * number))
        path = store.home / folder / f"{new}.cjsave"
        path.write_bytes(with_checksum(raw))
        Path(f"{path}.bak").touch()  # Only its name is ever read here.
        if old in endings:
            order = time.time() - 60 * number
            results.append(structs.replace(endings[old], id=new, order=order, is_rated=True))
    for start in range(0, len(results), 100):  # Playing one at a time leaves files of this size.
        store.results.add(*results[start : start + 100])
    return results


def at_adaptive(match):
    """Return a record of the same game, as if its opponents had been Adaptive."""
    bots = (Player(player.name, BotSettings("adaptive")) for player in match.setup.players[1:])
    setup = replace(match.setup, players=(Player("You"), *bots))
    return Record.new(Match(match.game, setup, match.seed, match.log))


def first_frames(few, many, runs=5):
    """Compare the time to the first frame for two stores, alternating to share any machine load."""
    frames = {few: [], many: []}
    for store in (few, many) * runs:
        with terminal_in(store) as terminal:
            frames[store].append(terminal.wait_for("Continue") - terminal.started)
    ratio = median(frames[many]) / median(frames[few])
    what = f"first frame, {FINISHED:,} games against none"
    yield check(what, f"{ratio:.2f}x", "1.1x", ratio <= 1.1)


def terminal_in(store):
    from tests.tools.benchmarks.terminal import Terminal

    return Terminal(env={"CARDJUNGLE_HOME": str(store.home)})


def key_to_paint(store, screen):
    """Start the app, and return the milliseconds from the last Enter until the screen shows."""
    from tests.tools.benchmarks.terminal import DOWN, ENTER
    from tui.terminal.key_gate import LONGEST_REPEAT_DELAY

    row, menus, sign = SCREENS[screen]
    with terminal_in(store) as terminal:
        terminal.wait_for("Continue")
        terminal.send(DOWN * row)
        terminal.idle(0.3)
        for menu in menus:
            terminal.key_to_paint(ENTER, menu)
            terminal.idle(
                LONGEST_REPEAT_DELAY
            )  # Sooner, Enter would wait to see whether it is held.
        return terminal.key_to_paint(ENTER, lambda text: sign in text.lower())


def screens(store, runs=3):
    """Time the opening of each screen in `SCREENS`, and yield whether each was quick enough."""
    table = {"level": "adaptive", "levels": ["adaptive"] * 5}
    SettingsFile(store).update(
        lambda old: old.with_game(
            "jungle-brawl", level="adaptive", tutorial_offered=True, remembered={"table": table}
        )
    )
    cold = key_to_paint(store, "the list of saves")
    note("key to paint, the list with no index yet", f"{cold:.0f} ms")
    for screen in SCREENS:
        took = median(key_to_paint(store, screen) for _ in range(runs))
        yield check(f"key to paint, {screen}", f"{took:.0f} ms", "under 2000 ms", took < 2000)
    setup = store.read(store.latest().path).match.setup
    assert [player.bot.level for player in setup.players[1:]] == table["levels"]


def lists(store, matches):
    """Fill the store with games, time lists and screens, and yield whether each check passed."""
    with patch.dict(os.environ, CARDJUNGLE_HOME=str(store.home / "few")):
        few = Store()
    unfinished = [cut(match, len(match.log) // 2) for match in matches]
    for each in (few, store):
        fill(each, "unfinished", unfinished, games=20)
    fill(store, "finished", list(map(at_adaptive, matches)), FINISHED)
    print(f"With {FINISHED:,} finished games:")
    if sys.platform != "win32":
        yield from first_frames(few, store)
        yield from screens(store)
    shutil.rmtree(store.home / "cache", ignore_errors=True)
    note("rebuilding the index, CPU", f"{milliseconds(store.finished, 1):.0f} ms")
    note("listing them from the index, CPU", f"{milliseconds(store.finished, 3):.0f} ms")
    assert len(store.finished()) == FINISHED
    fill(few, "unfinished", unfinished, UNFINISHED - 20)
    assert len(few.unfinished()) == UNFINISHED
    for what, work, most in (
        (f"latest game of {UNFINISHED:,} unfinished", few.latest, 50),
        (f"list of {UNFINISHED:,} unfinished", few.unfinished, 1000),
    ):
        took = milliseconds(work, 3)
        yield check(what, f"{took:.0f} ms", f"under {most} ms", took < most)


def saving_and_loading(store, match):
    game, moves = match.game.name, len(match.log) - 1
    record = cut(match, moves)
    saver = Autosaver(store, record, print)

    def write():
        saver.save()
        while saver.busy:
            time.sleep(0.0002)

    on_disk = milliseconds(write, 15, time.perf_counter)
    saver.close()
    taken = milliseconds(lambda: contents_of(record), 15)
    figure = f"{taken:.1f} ms; on disk in {on_disk:.0f}"
    yield check(f"{game}: save() at move {moves}", figure, "under 10 ms", taken < 10)

    files = [SAVE.pack(contents_of(cut(match, n))) for n in (moves // 4, moves)]
    short, long = (milliseconds(lambda raw=raw: unpack_record(raw)) for raw in files)
    note(f"{game}: load {moves} moves", f"{long:.1f} ms, {len(files[1]) / 1024:.0f} KB")
    # Four times the moves take four times as long if that is linear, and sixteen if quadratic.
    yield check(
        f"{game}: 4x the moves", f"{long / short:.1f}x the time", "under 6x", long < 6 * short
    )


def refusals(store, match):
    """Time the refusal of hostile saves and deck files, and yield whether each was quick enough."""
    whole = {
        "magic": SAVE.magic,
        "format": 1,
        **contents_of(Record.new(match)),
        "checksum": b"1234",
    }
    deep = packed(whole | {"screen": "here"})[:-4].replace(b"\xa4here", b"\x91" * 10**6 + b"\x90")
    saves = {
        "too large": packed(whole | {"screen": {"x": "x" * 20 * MAX_BYTES}}),
        "too deep": with_checksum(deep),
        "too many moves": packed(whole | {"log": [[0, 0, "resolve", False]] * 40_000}),
        "2 MB of empty lists": packed(whole | {"screen": {"x": [[[]] * 100_000] * 20}}),
        "a bad 240,000th value": packed(whole | {"screen": {"x": [0] * 240_000 + [b""]}}),
        "900,000 combining marks": packed(whole | {"game": "\u0301\u0316" * 450_000}),
        "an illegal last move": packed(whole | {"log": whole["log"] + whole["log"][-1:]}),
    }
    decks = {
        "too large": b"#" * 20 * MAX_BYTES,
        "too deep": b"a = " + b"[" * 130_000,
        "128 KB of tables": b"[[a]]\n" * 21_800,
        "60,000 combining marks": ('"' + "\u0301\u0316" * 30_000 + '" = 1').encode(),
        "128 KB of quotes": b'a = """' + b'\\"' * 65_000,
    }
    path = store.home / "bad"
    for noun, read, files in (("save", store.read, saves), ("deck", read_deck_file, decks)):
        for what, raw in files.items():
            path.write_bytes(raw)
            took = milliseconds(lambda read=read: refuse(read, path), 1)
            yield check(f"refuse a {noun}: {what}", f"{took:.0f} ms", "under 1000 ms", took < 1000)


def refuse(read, path):
    try:
        read(path)
    except CardJungleError:
        return
    raise AssertionError("a bad file was accepted")


def main():
    store = Store()
    matches = [longest_match(game) for game in GAMES]
    met = list(lists(store, matches))
    for match in matches:
        met += saving_and_loading(store, match)
    met += refusals(store, max(matches, key=lambda match: len(match.log)))
    return all(met)
