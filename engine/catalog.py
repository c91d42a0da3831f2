"""The games, by name. Each is imported when first asked for, to keep start-up quick."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from engine.errors import SetupError
from engine.game import AnyGame
from engine.text import shorten, suggestion

GAMES = {
    "jungle-brawl": "engine.games.jungle_brawl.game:GAME",
    "manifest-jungle": "engine.games.manifest_jungle.game:GAME",
    "brawl": "engine.games.brawl.game:GAME",
}


def game_named(name: str) -> AnyGame:
    game: AnyGame = look_up(GAMES, name)
    return game


def look_up(catalog: Mapping[str, str], name: str) -> Any:
    """The object that a game's line in any layer's catalog points to."""
    if name not in catalog:
        raise SetupError(f"unknown game '{shorten(name)}'; {suggestion(name, catalog)}")
    return resolve_name(catalog[name])
