"""Applies changes to the data of a deck file. The game decides whether the result is legal."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from engine.errors import DeckError
from engine.game import AnyGame
from engine.modes.expedition.campaign import DeckChange
from engine.setup import Data

_CardEntry = dict[str, Any]


def with_change(game: AnyGame, deck: Data, change: DeckChange) -> dict[str, Any]:
    """Return the changed deck. Raise `DeckError` if the change is impossible or does nothing."""
    entries: list[_CardEntry] = [{"count": 1, **entry} for entry in deck["cards"]]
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
    """Apply the changes, skipping any that would make the deck illegal."""
    for change in changes:
        with suppress(DeckError):
            deck = with_change(game, deck, change)
    return deck


def _add(entries: list[_CardEntry], card: Data, count: int) -> None:
    """Add `count` copies of a card to a deck's entries. If the deck already has the card, the new
    copies get any upgrades that it has had."""
    if known := _matching(entries, {"name": card["name"]} if "name" in card else card):
        known[0]["count"] += count
    else:
        entries.append({**card, "count": count})


def _remove(entries: list[_CardEntry], change: DeckChange) -> None:
    """Take `change.count` copies of a card out of the entries, or raise `DeckError`."""
    matching = _matching(entries, change.card)
    if not matching or matching[0]["count"] < change.count:
        raise DeckError("it has too few of that card")
    matching[0]["count"] -= change.count


def _strengthen(entries: list[_CardEntry], change: DeckChange) -> None:
    """Improve the cards that the change names, in place. Raise `DeckError` if none is changed."""
    before = [entry.copy() for entry in entries]
    for entry in _matching(entries, change.card):
        entry |= {key: entry.get(key, 0) + step for key, step in change.by.items()} | change.to
    if entries == before:
        raise DeckError("it has no card to strengthen")


def _matching(entries: list[_CardEntry], keys: Data) -> list[_CardEntry]:
    """Return the deck's entries that have every key and value in `keys`."""
    return [entry for entry in entries if all(entry.get(key) == keys[key] for key in keys)]
