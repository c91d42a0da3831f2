"""Finds and reads deck files, both the built-in ones and the player's own."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from engine.catalog import GAMES, game_named, package_of
from engine.errors import DeckError, cause_of
from engine.fields import UNREADABLE, Fields
from engine.setup import Data, Deck
from engine.text import fold, printable, shorten, suggestion
from saves import disk
from saves.deck_text import MAX_BYTES, MAX_NESTING, STOPPED, decode, parse_toml
from saves.errors import DamagedError
from saves.paths import typed_path
from saves.store import Store
from saves.validation import storable_copy


@cache
def built_in_texts(game: str) -> tuple[str, ...]:
    """Return the TOML text of each deck that comes with a game, ordered as `built_in_decks` is."""
    package = package_of("engine", game_named(game).name)
    folder = sorted((files(package) / "decks").iterdir(), key=lambda file: file.name)
    return tuple(file.read_text("utf-8") for file in folder if file.name.endswith(".toml"))


@cache
def built_in_decks(game: str, rules: str | None = None) -> tuple[Deck, ...]:
    """Return the decks that come with a game: all of them, or those for the rule set `rules`."""
    decks = (game_named(game).check_deck(tomllib.loads(text)) for text in built_in_texts(game))
    return tuple(deck for deck in decks if rules in (None, deck.rules))


def default_decks(game: str, rules: str | None = None) -> tuple[Deck, ...]:
    """Return the decks to use when none is chosen.

    These are all the built-in decks if each seat has its own, or only the first if all share one.
    """
    decks = built_in_decks(game, rules)
    return decks if game_named(game).deck_per_seat else decks[:1]


def read_deck_file(path: Path, game: str | None = None) -> tuple[str, Deck]:
    """Return the name of the game that a deck file is for, and its deck.

    Raise a `DeckError` that holds all of the file's errors. If `game` is given, it is an error for
    the deck to be for another.
    """
    errors: list[str] = []
    try:
        data = _data_at(path, errors)
        named = _game_of(data, game)
        if game not in (None, named):
            raise DeckError(f"it is a deck for {named}, not {game}")
        deck = game_named(named).check_deck(data)
        if not errors:
            storable_copy(deck.data, MAX_NESTING)  # Every save of a game with it will hold it.
            return named, deck
    except DeckError as error:
        errors += error.causes or [str(error)]
    except DamagedError as error:
        errors.append(str(error))
    raise DeckError.of([printable(f"{path}: {cause}") for cause in errors])


def own_decks(store: Store, game: str) -> tuple[list[Deck], list[str]]:
    """Return the player's valid decks for a game, and an error message for each invalid file."""
    found = [deck for _, deck in _own_files(store, game)]
    return [d for d in found if isinstance(d, Deck)], [d for d in found if isinstance(d, str)]


def find_deck(game: str, name_or_file: str) -> Deck:
    """Return the built-in deck or player's deck with this name, or the deck in this file."""
    return _find(game, name_or_file)[1]


def deck_text(game: str, name_or_file: str) -> str:
    """Return the TOML text of the deck with this name, or of the deck in this file."""
    source, _ = _find(game, name_or_file)
    return source if isinstance(source, str) else decode(disk.read(source, MAX_BYTES))


def _find(game: str, wanted: str) -> tuple[str | Path, Deck]:
    """Return a deck's source (its text if built in, or else its path) and the deck itself."""
    for text, deck in zip(built_in_texts(game), built_in_decks(game), strict=True):
        if fold(deck.name) == fold(wanted):
            return text, deck
    path = typed_path(wanted)
    if os.path.isfile(path):  # noqa: PTH113 (pathlib's raises on a name that is too long)
        return path, read_deck_file(path, game)[1]
    own = list(_own_files(Store(), game))
    for file, found in own:
        if isinstance(found, Deck) and fold(found.name) == fold(wanted):
            return file, found
    for file, _ in own:
        if fold(wanted) in (fold(_stem(file)), fold(file.name)):
            return file, read_deck_file(file, game)[1]
    if path.suffix.lower() == ".toml" or len(path.parts) > 1:
        return path, read_deck_file(path, game)[1]
    decks = (*built_in_decks(game), *(found for _, found in own if isinstance(found, Deck)))
    hint = suggestion(wanted, (deck.name for deck in decks))
    raise DeckError(f"'{shorten(wanted)}' is neither a deck nor a file; {hint}")


def _own_files(store: Store, game: str) -> Iterator[tuple[Path, Deck | str]]:
    """Yield each of the player's deck files that may be for the game, with its deck or error."""
    try:
        paths = sorted((store.home / "decks").iterdir())
    except OSError:
        return
    taken = {fold(deck.name) for deck in built_in_decks(game)}
    for path in paths:
        # Notepad adds `.txt` unasked.
        if path.name[0] == "." or not path.name.lower().endswith((".toml", ".toml.txt")):
            continue
        with suppress(DeckError):
            if _game_of(_data_at(path), game) != game:
                continue
        try:
            deck = read_deck_file(path)[1]
        except DeckError as error:
            yield path, str(error)
            continue
        if fold(deck.name) in taken:  # It may be an exported deck that was not renamed.
            deck = replace(deck, name=printable(f"{deck.name} ({_stem(path)})"))
        taken.add(fold(deck.name))
        yield path, deck


def _stem(path: Path) -> str:
    """Return a deck file's name without `.toml` or `.toml.txt`."""
    return path.name[: path.name.lower().rindex(".toml")]


def _data_at(path: Path, errors: list[str] | None = None) -> Data:
    """Read and parse the deck file at this path, as `parse_toml` does."""
    try:
        return parse_toml(disk.read(path, MAX_BYTES), errors)
    except OSError as error:
        raise DeckError(cause_of(error)) from None


def _game_of(data: Data, default: str | None) -> str:
    """Return the game that a deck file's data names, or `default` if it names none."""
    given = {key: value for key, value in data.items() if fold(key) == "game"}
    if (not given and default is None) or UNREADABLE in given.values():
        state = "cannot be read" if given else "is missing"
        advice = f'begin with game = "NAME", one of {", ".join(GAMES)}'
        raise DeckError(f"'game' {state}; {advice} {STOPPED}")
    try:
        return Fields(given, ("game",)).choice("game", GAMES, default)
    except DeckError as error:
        raise DeckError(f"{error} {STOPPED}") from None
