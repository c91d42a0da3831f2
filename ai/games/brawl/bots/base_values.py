"""The rule-based bot's estimate of who will win a Base, one of the cards that the players fight
over, from its score so far and the scoring cards (Hits) still to come.
"""

from functools import cache
from math import erf, sqrt

from engine.games.brawl.cards import FREEZES
from engine.games.brawl.state import Base
from engine.setup import Seat

USUAL_AGGRESSION = 0.5

_USUAL_DECK_SIZE = 34
_HITS_PER_CARD = 0.3
"""The number of useful Hits (points) that a player is expected to score per card left in their
deck.
"""
_CLOSED_SIDE_SHARE = 0.3
"""The factor on the points that a player can still expect on a Base where a Block card stops them
scoring. It is above 0 because the Block may be cancelled.
"""


class BaseValues(dict[int, float]):
    """A table of how likely one seat is to win a Base, from -1 (surely lost) to 1 (surely won).

    It is indexed by `base_key`, and each entry is computed on first use.
    """

    def __init__(self, own_hits: float, far_hits: float, optimism: float) -> None:
        """Store the further points (Hits) that the seat and its opponent can each expect on a Base.

        `optimism` is a number of points to add to the seat's lead.
        """
        self._own_hits, self._far_hits, self._optimism = own_hits, far_hits, optimism

    def __missing__(self, key: int) -> float:
        """Compute, cache and return how likely the seat is to win a Base (a card that the players
        fight over), from -1 to 1.

        `key` packs the seat's lead in points there, and who is blocked from scoring. The lead at
        the end of the round is taken to be normally distributed.
        """
        mine = self._own_hits * (_CLOSED_SIDE_SHARE if key & 1 else 1)
        theirs = self._far_hits * (_CLOSED_SIDE_SHARE if key & 2 else 1)
        lead = (key >> 2) / 2 + mine - theirs + self._optimism
        self[key] = worth = erf(lead / sqrt(2 * (mine + theirs + 0.15)))
        return worth


KEY_PER_HIT = 8
"""The step in the lookup key from `base_key` that stands for one more point (Hit) of lead."""


def base_key(base: Base, seat: Seat, colours: bool) -> int:
    """Pack the seat's lead on a Base, and who is blocked there, into a `BaseValues` key.

    Bits 0 and 1 say whether the seat and the opponent are blocked from scoring. The other bits are
    the lead in half points, with a half for whoever wins a tie if `colours`, the rule set in which
    somebody does (C8). If a Reverse card makes the lower score win, the sides change roles
    (ruling C12).
    """
    side = seat ^ base.modifiers.reversed
    own, far = base.sides[side], base.sides[1 - side]
    key = KEY_PER_HIT * (own.hits - far.hits) + own.closed + 2 * far.closed
    if colours:
        return key + 4 if base.tie_winner == seat else key - 4
    return key


@cache
def base_values(own_deck: int, far_deck: int, open_bases: int, aggression: float) -> BaseValues:
    """Return a table of how likely a seat is to win a Base, from -1 to 1, indexed by `base_key`.

    `own_deck` and `far_deck` are the numbers of cards left to the seat and to its opponent, and
    `open_bases` is the number of unfrozen Bases. More `aggression` makes the table more optimistic.
    """
    # A quicker opponent's Freezes will fall before all of these cards are played.
    pace = (max(_USUAL_DECK_SIZE, own_deck) - own_deck + 2) / (
        max(_USUAL_DECK_SIZE, far_deck) - far_deck + 2
    )
    mine = max(0, own_deck - 1 - FREEZES)
    if far_deck > 0:
        mine = min(mine, round(far_deck * pace))
    theirs = max(0, min(far_deck - FREEZES, mine + FREEZES))  # After that, the Freezes are down.
    share = _HITS_PER_CARD / (open_bases + mine / 10)
    # A reckless player fights on for lost Bases; a cautious one pads those that are won.
    return BaseValues(mine * share, theirs * share, 3 * (aggression - USUAL_AGGRESSION))
