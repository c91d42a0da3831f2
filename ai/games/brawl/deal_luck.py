"""A finished round played again, to tell how much its shuffle was worth.

Some seventy cards turn over in a round, each worth less than the noise of measuring it. But all
of them come from one shuffle, and that can be weighed whole.
"""

from collections.abc import Sequence
from random import Random

from ai.games.brawl.features import round_score
from ai.games.brawl.playout import Playout
from engine.chance import Chance
from engine.games.brawl.cards import Card
from engine.games.brawl.game import GAME
from engine.games.brawl.state import SEATS, View, guess_from, shuffled_deck
from engine.setup import Seat


def play_again(course: Sequence[Sequence[View]], seat: Seat, as_dealt: bool, rng: Random) -> float:
    """The seat's result with the rule-based bot on both sides, at one speed."""
    playout, chance = Playout(rng.choice(SEATS), 1.0, rng), Chance(rng)
    state = guess_from(course[0][seat], rng)
    for owner in SEATS:
        deck = _deck_as_it_came([views[owner] for views in course], chance)
        state.decks[owner] = deck if as_dealt else shuffled_deck(deck, chance)
    playout.play(state, GAME.move_limit)
    return round_score(state, seat)


def _deck_as_it_came(views: Sequence[View], chance: Chance) -> list[Card]:
    """Cards that never turned over had no part in the round, so they lie in any order."""
    last = views[-1]
    turned = {view.deck_sizes[view.seat]: view.top for view in views if view.top}
    return shuffled_deck(last.unseen(last.seat), chance) + list(reversed(turned.values()))
