"""Finds a game's `Strategy` and data files by the game's name."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from ai.strategy import AnyStrategy
from engine.catalog import GAMES, look_up, package_of


def strategy_for(game: str) -> AnyStrategy:
    """Return the object that holds the named game's bots and coach, or raise `SetupError`."""
    strategy: AnyStrategy = look_up("ai", game, "strategy:STRATEGY")
    return strategy


def game_of(view: object) -> str:
    """Return the name of the game that a view belongs to."""
    package = type(view).__module__.rpartition(".")[0]
    return next(game for game in GAMES if package_of("engine", game) == package)


def folder_of(game: str) -> Traversable:
    """Return the folder that holds a game's bots, weights and puzzles."""
    return files(package_of("ai", game))
