"""Chooses decks to train on: built-in ones, and random variations that resemble players' own."""

from contextlib import suppress
from random import Random
from typing import Any

from engine.catalog import game_named
from engine.errors import DeckError
from engine.setup import Data
from saves.decks import built_in_decks


def random_training_deck(
    game: str, rng: Random, most_changes: int, rule_set: str | None = None
) -> Data:
    """Return a random built-in deck, with up to `most_changes` of its cards' numbers changed.

    Most decks get few changes or none, because a lopsided game teaches the network little.
    """
    deck = rng.choice(built_in_decks(game, rule_set)).data
    return with_numbers_changed(game, deck, int((1 + most_changes) * rng.random() ** 6), rng)


def with_numbers_changed(game: str, deck: Data, changes: int, rng: Random) -> Data:
    """Return the deck after that many random changes to its cards' numbers.

    A change that would make the deck illegal is skipped.
    """
    for _ in range(changes):
        cards: list[dict[str, Any]] = [{"count": 1, **card} for card in deck["cards"]]
        card = rng.choice(cards)
        key = rng.choice([key for key, value in card.items() if type(value) is int])
        card[key] += rng.choice((-1, 1)) * rng.randint(1, 1 + abs(card[key]) // 3)
        with suppress(DeckError):
            deck = game_named(game).check_deck({**deck, "cards": cards}).data
    return deck
