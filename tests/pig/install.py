"""Adds Pig to the games for as long as a test needs it, without copying its folders."""

from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from engine.catalog import GAMES

LAYERS = ("engine", "ai", "tui")
FOLDER = Path(__file__).parent


@contextmanager
def pig_installed():
    for layer in LAYERS:
        places, own = import_module(f"{layer}.games").__path__, str(FOLDER / layer / "games")
        if own not in places:
            places.append(own)
    before = GAMES.copy()
    GAMES[:] = dict.fromkeys([*GAMES, "pig"])
    try:
        yield
    finally:
        GAMES[:] = before
