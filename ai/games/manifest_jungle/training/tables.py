"""Chooses the decks and maps on which Manifest Jungle's evaluator is trained."""

from collections import Counter
from contextlib import suppress
from random import Random

from ai.games.manifest_jungle.bots.stock import fit_half, fit_long_half, stock_halves
from ai.training.decks import random_training_deck
from engine.errors import DeckError
from engine.games.manifest_jungle.cards import ACTION, GENERAL, TOKEN
from engine.games.manifest_jungle.deck import MIN_CARDS
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.games.manifest_jungle.maps import spaces_needed, with_builder, with_half
from engine.setup import Data, Player, Setup
from saves.decks import built_in_decks

_MAX_DECK_CHANGES = 24
"""The most random changes that are made to a built-in deck to get a deck for self-play."""
_USUAL_SHARE = 0.44
"""The share of tables with built-in decks on stock halves, as in most games against a search."""
_STOCK_SHARE = 0.3
"""The share of map halves at the other tables that are ready-made rather than generated."""
_LONG_SHARE = 0.2
"""The share of map halves, at any table, that are long halves instead."""
_MIXED_DECK_SHARE = 0.25
"""The share of decks that mix cards from every faction."""
_BONUS_TRAITS, _BONUS_CHANCE = ("attack", "defence", "support"), 0.3
"""The traits that self-play may raise at random on a unit's card, and the chance that it does.

This applies only to decks that mix cards from all the built-in decks.
"""


def random_setup(rng: Random) -> Setup:
    """Return a set-up with two random decks and two random halves of the map."""
    is_usual, built_in = rng.random() < _USUAL_SHARE, built_in_decks(GAME.name)
    decks = tuple(rng.choice(built_in).data if is_usual else _random_deck(rng) for _ in range(2))
    setup, half = with_builder(Setup((Player("A"), Player("B")), decks), 0), None
    for seat in (0, 1):
        size = spaces_needed(setup, seat)
        if rng.random() < _LONG_SHARE:
            half = fit_long_half(size, rng, half)
        elif is_usual or rng.random() < _STOCK_SHARE:
            half = fit_half([design.half for design in stock_halves()], size, rng, half)
        else:
            half = make_half(rng.choice([*STYLES, *["compact"] * 5]), size, rng, half)
        setup = with_half(setup, seat, half)
    return setup


def _random_deck(rng: Random) -> Data:
    """Return a deck for self-play: a built-in one with random changes, or a mix of all of them."""
    if rng.random() < _MIXED_DECK_SHARE:
        return _mixed_deck(rng)
    return random_training_deck(GAME.name, rng, _MAX_DECK_CHANGES)


def _mixed_deck(rng: Random) -> Data:
    """Return a random legal deck that mixes every faction's cards, as a player's own deck might."""
    pool = [card for deck in built_in_decks(GAME.name) for card in deck.data["cards"]]
    generals = [card for card in pool if card["type"] == GENERAL]
    others = [card for card in pool if card["type"] not in (GENERAL, TOKEN)]
    while True:
        kinds = rng.sample(others, rng.randint(9, 18))
        counts = Counter(rng.choices(range(len(kinds)), [rng.random() for _ in kinds], k=MIN_CARDS))
        cards = [dict(rng.choice(generals)), *[{**kinds[n], "count": counts[n]} for n in counts]]
        for card in cards:
            if card["type"] != ACTION and rng.random() < _BONUS_CHANCE:
                card[rng.choice(_BONUS_TRAITS)] = rng.choice((1, 1, 2))
        summoned = {each.get("token") for c in cards for each in (c, c.get("when_discarded", c))}
        cards += [card for card in pool if card["name"] in summoned]
        with suppress(DeckError):
            return GAME.check_deck({"game": GAME.name, "name": "Crossed", "cards": cards}).data
