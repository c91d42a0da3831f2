"""Saves: lists of 5,000 games, the cost of saving and loading, and refusals at the limits."""

import sys
import time
from statistics import median

from engine.catalog import GAMES
from engine.errors import CardJungleError
from engine.match import Match
from saves.autosave import Autosaver
from saves.decks import read_deck_file
from saves.envelope import MAX_BYTES
from saves.format import SAVE, contents_of, unpack_record
from saves.record import Record, new_id
from saves.statistics import Statistics
from saves.store import Store
from tests.benchmarks.report import check, note
from tests.conformance.suite import every_table, random_match
from tests.saves.making import packed, with_checksum

STORED = 5000
CPU = time.perf_counter if sys.platform == "win32" else time.process_time  # Too coarse there.


def milliseconds(work, repeats=5, clock=CPU):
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
    return Record.new(Match(match.game, match.setup, match.seed, match.log[:moves]))


def fill(store, folder, records, games=STORED):
    """Written without fsync, which would take minutes."""
    (store.home / folder).mkdir(parents=True, exist_ok=True)
    kinds = [(record.id, SAVE.pack(contents_of(record))) for record in records]
    for number in range(games):
        (old, raw), new = kinds[number % len(kinds)], new_id()
        raw = with_checksum(raw[:-4].replace(old.encode(), new.encode()))
        for suffix in (".cjsave", ".cjsave.bak"):
            (store.home / folder / (new + suffix)).write_bytes(raw)


def in_the_app(few, many, runs=5):
    """By the wall clock in a real terminal, the two homes in turn to meet the same machine."""
    from tests.benchmarks.terminal import DOWN, ENTER, Terminal

    frames, opening = {few: [], many: []}, []
    for store in (few, many) * runs:
        with Terminal(env={"CARDJUNGLE_HOME": str(store.home)}) as terminal:
            frames[store].append(terminal.wait_for("Continue") - terminal.started)
            if store is many:
                terminal.send(DOWN + DOWN)
                terminal.wait_for("rename or delete")
                opening.append(
                    terminal.key_to_paint(ENTER, lambda text: "PROGRESS" in text.upper())
                )
    ratio, took = median(frames[many]) / median(frames[few]), median(opening)
    yield check(f"first frame, {STORED} games against 20", f"{ratio:.2f}x", "1.1x", ratio <= 1.1)
    yield check("key to paint, the list of saves", f"{took:.0f} ms", "under 1000 ms", took < 1000)


def lists(store, matches):
    few = Store()
    few.home = store.home / "few"
    unfinished = [cut(match, len(match.log) // 2) for match in matches]
    for each in (few, store):
        fill(each, "unfinished", unfinished, games=20)
    fill(store, "finished", [Record.new(match) for match in matches])
    if sys.platform != "win32":
        yield from in_the_app(few, store)
    fill(store, "unfinished", unfinished, STORED - 20)
    assert len(store.unfinished()) == len(store.finished()) == STORED
    for what, work, most in (
        (f"latest game of {STORED} unfinished", store.latest, 50),
        (f"list of {STORED} unfinished", store.unfinished, 1000),
        (f"list of {STORED} finished", store.finished, 1000),
        (f"statistics of {STORED}", lambda: Statistics(store).tally("brawl"), 1000),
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
        "an illegal last move": packed(whole | {"log": whole["log"] + whole["log"][-1:]}),
    }
    decks = {
        "too large": b"#" * 20 * MAX_BYTES,
        "too deep": b"a = " + b"[" * 130_000,
        "128 KB of tables": b"[[a]]\n" * 21_800,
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
