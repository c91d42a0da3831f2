"""The list of games. A game is imported when it is first asked for, to keep start-up quick."""

from pkgutil import resolve_name
from typing import Any

from engine.errors import SetupError
from engine.game import AnyGame
from engine.text import shorten, suggestion

GAMES = ["jungle-brawl", "manifest-jungle", "brawl"]
"""The games' names. Add a new one at the end, because a deal code holds a game's index here."""


def game_named(name: str) -> AnyGame:
    """Return the rules of the game with this name, such as `brawl`, or raise `SetupError`."""
    game: AnyGame = look_up("engine", name, "game:GAME")
    return game


def package_of(layer: str, game: str) -> str:
    """Return the dotted name of a game's folder in the layer `engine`, `ai` or `tui`."""
    return f"{layer}.games.{game.replace('-', '_')}"


def look_up(layer: str, game: str, target: str) -> Any:
    """Import `target`, written as `module:NAME`, from a game's folder in that layer."""
    if game not in GAMES:
        raise SetupError(f"unknown game '{shorten(game)}'; {suggestion(game, GAMES)}")
    return resolve_name(f"{package_of(layer, game)}.{target}")
