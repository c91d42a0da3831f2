"""The beginner's mistakes that the Easy level makes."""

from random import Random

from ai.games.jungle_brawl.bots.choices import move_of, sensible_choices, summary_at
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from engine.games.jungle_brawl.state import NO_CARD, Move, View

_HARD_TO_MISS = 5
"""The damage at which a pile is too big for even a beginner to take by mistake."""
_GLARING = 7.0
"""The loss, in points of life, that a beginner does not overlook where charms raise the stakes."""


def careless_move(view: View, good: Move, rng: Random) -> Move:
    """Return a random plausible move other than `good`, or `good` if there is no other.

    It may be the wrong card, a special spent too soon, or taking a small pile's damage needlessly.
    """
    hand = tuple(sorted(view.hand))
    mistakes = list(hand)
    if not view.covering:
        summary = summary_at(view, view.hand_sizes)
        mistakes = sensible_choices(view.cards, hand, summary)
        if summary.damage >= _HARD_TO_MISS:
            mistakes = [choice for choice in mistakes if choice != NO_CARD]
        if view.powers:
            worths = rule_bot(view.cards).worths(hand, summary)
            least = max(worths.values()) - _GLARING
            mistakes = [choice for choice in mistakes if worths.get(choice, least) > least]
    mistakes = [choice for choice in mistakes if choice != good.card]
    return move_of(rng.choice(mistakes or [good.card]), view.covering)
