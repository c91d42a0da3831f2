"""Deck files: the built-in ones and the player's own."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from engine.catalog import game_named
from engine.errors import DeckError
from engine.setup import Deck
from engine.text import fold, shorten, suggestion


@cache
def built_in_texts(game: str) -> tuple[str, ...]:
    package = type(game_named(game)).__module__.rpartition(".")[0]
    folder = sorted((files(package) / "decks").iterdir(), key=lambda file: file.name)
    return tuple(file.read_text("utf-8") for file in folder if file.name.endswith(".toml"))


@cache
def built_in_decks(game: str, rules: str | None = None) -> tuple[Deck, ...]:
    """The decks that come with a game: all of them, or those for one rule set."""
    decks = (game_named(game).check_deck(tomllib.loads(text)) for text in built_in_texts(game))
    return tuple(deck for deck in decks if rules in (None, deck.rules))


def find_deck(game: str, name_or_file: str) -> Deck:
    """A built-in deck by its name, or else the deck in that file."""
    for deck in built_in_decks(game):
        if fold(deck.name) == fold(name_or_file):
            return deck
    path = Path(name_or_file)
    if not path.is_file():
        hint = suggestion(name_or_file, (deck.name for deck in built_in_decks(game)))
        raise DeckError(f"'{shorten(name_or_file)}' is neither a deck nor a file; {hint}")
    return game_named(game).check_deck(tomllib.loads(path.read_text("utf-8")))
