"""A beginner's slips, for the Easy level."""

from random import Random

from ai.games.jungle_brawl.bots.situation import move_of, sensible_choices, situation_in_view
from engine.games.jungle_brawl.state import NO_CARD, Move, View

_HARD_TO_MISS = 5
"""Nobody overlooks an answer to a pile with this much damage."""


def careless(view: View, good: Move, rng: Random) -> Move:
    """In place of the good move: the wrong card, a special spent too soon, an answer overlooked."""
    hand = tuple(sorted(view.hand))
    slips = list(hand)
    if not view.covering:
        situation = situation_in_view(view)
        slips = sensible_choices(view.cards, hand, situation)
        if situation.damage >= _HARD_TO_MISS:
            slips = [choice for choice in slips if choice != NO_CARD]
    slips = [choice for choice in slips if choice != good.card]
    return move_of(rng.choice(slips or [good.card]), view.covering)
