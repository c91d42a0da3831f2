"""Changes to a deck, made on the data of its file. The game alone says what is legal."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from engine.errors import DeckError
from engine.game import AnyGame
from engine.setup import Data
from saves.expeditions import DeckChange

Entry = dict[str, Any]


def changed(game: AnyGame, deck: Data, change: DeckChange) -> dict[str, Any]:
    """Raises `DeckError` if the change does nothing, or leaves a deck that cannot be played."""
    entries: list[Entry] = [{"count": 1, **entry} for entry in deck["cards"]]
    if change.verb == "add":
        _add(entries, change.card, change.count)
    elif change.verb == "remove":
        _remove(entries, change)
    elif change.into:
        _remove(entries, change)
        _add(entries, change.into, change.count)
    else:
        _strengthen(entries, change)
    after = {**deck, "cards": [entry for entry in entries if entry["count"]]}
    game.check_deck(after)
    return after


def with_changes(game: AnyGame, deck: Data, changes: Iterable[DeckChange]) -> Data:
    """With as many of them as it can take."""
    for change in changes:
        with suppress(DeckError):
            deck = changed(game, deck, change)
    return deck


def _add(entries: list[Entry], card: Data, count: int) -> None:
    """More copies of a card are like those in the deck, which may have been strengthened."""
    if known := _picked(entries, {"name": card["name"]} if "name" in card else card):
        known[0]["count"] += count
    else:
        entries.append({**card, "count": count})


def _remove(entries: list[Entry], change: DeckChange) -> None:
    picked = _picked(entries, change.card)
    if not picked or picked[0]["count"] < change.count:
        raise DeckError("it has too few of that card")
    picked[0]["count"] -= change.count


def _strengthen(entries: list[Entry], change: DeckChange) -> None:
    before = [entry.copy() for entry in entries]
    for entry in _picked(entries, change.card):
        entry |= {key: entry.get(key, 0) + step for key, step in change.by.items()} | change.to
    if entries == before:
        raise DeckError("it has no card to strengthen")


def _picked(entries: list[Entry], keys: Data) -> list[Entry]:
    return [entry for entry in entries if all(entry.get(key) == keys[key] for key in keys)]
