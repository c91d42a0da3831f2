"""Games and files for the tests of saves."""

import subprocess
import sys
import time
import zlib
from pathlib import Path
from random import Random

import msgpack

from engine.catalog import game_named
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.autosave import Autosaver
from saves.decks import built_in_decks
from saves.record import Record
from saves.store import Store
from tui.play.session import Session
from tui.play.statistics import Statistics, wins_and_losses
from tui.play.worker import SearchWorker

PATIENCE = 30
AWKWARD_NAMES = ["[/", "[b]", "../x", "CON", "a/b\\c:*?", "x" * 500, "丛林斗殴", "Zoë"]


def new_record(seed=1, levels=("normal",), name="You", kind="play", deck=None, is_rated=False):
    """Return a new game of Jungle Brawl, with the player in seat 0 and a bot at each level."""
    bots = (Player(f"Bot {n}", BotSettings(level)) for n, level in enumerate(levels, 1))
    deck = deck or built_in_decks("jungle-brawl")[0]
    setup = Setup((Player(name), *bots), (deck.data,))
    record = Record.new(Match(game_named("jungle-brawl"), setup, seed), kind)
    record.is_rated = is_rated
    return record


def play(record, moves=None, seed=0):
    """Make that many more random moves, or play to the end, and return the record."""
    match, rng = record.match, Random(seed)
    last = None if moves is None else len(match.log) + moves
    while match.outcome is None and len(match.log) != last:
        seat = rng.choice(match.movers())
        match.submit(Command(seat, rng.choice(match.moves(seat))), ms=1000 * len(match.log))
    return record


def won(record):
    record.match.resign(1)
    return record


def lost(record):
    record.match.resign(0)
    return record


def keep(store, record):
    """Autosave the record once, and return the path of its file."""
    saver = Autosaver(store, record, print)
    saver.save()
    assert saver.close()
    return path_of(store, record)


def opened(record, store=None):
    """Return a session of the game, as the app opens one."""
    return Session(record, store or Store(), SearchWorker(print), time.monotonic)


def finish(record, ending=won, store=None):
    """Open the game as the app does, end it there, and return the closed session."""
    session = opened(record, store)
    ending(record)
    assert session.close()
    return session


def tally(store, game="jungle-brawl", level=None, helped=False):
    """Return the wins and losses that the statistics show, by default for games without help."""
    return wins_and_losses(Statistics(store).games(game, level, helped))


def settle(saver):
    """Wait until the autosaver has no write in progress."""
    deadline = time.monotonic() + PATIENCE
    while saver.busy:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def another_copy(code):
    """Start a second process that runs the code with this test's home folder."""
    prelude = (
        "from saves.autosave import *; from saves.settings import *; from saves.store import *\n"
        "from tests.saves.making import *; import time; store = Store()\n"
    )
    return subprocess.Popen(
        [sys.executable, "-u", "-c", prelude + code],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def path_of(store, record):
    folder = "finished" if record.match.outcome else "unfinished"
    return store.home / folder / f"{record.id}.cjsave"


def unpacked(path):
    return msgpack.unpackb(path.read_bytes(), strict_map_key=False)


def packed(contents):
    """Return any contents at all as a file's bytes, with a checksum that matches."""
    return with_checksum(msgpack.packb(contents)[:-4])


def with_checksum(body):
    return body + zlib.crc32(body).to_bytes(4)


def rewrite(path, **entries):
    path.write_bytes(packed(unpacked(path) | entries))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
