"""The rule-based bot's estimate of an open Base: how likely each side is to end up with it."""

from functools import cache
from math import erf, sqrt

from engine.games.brawl.cards import FREEZES
from engine.games.brawl.state import Base
from engine.setup import Seat

USUAL_AGGRESSION = 0.5

_USUAL_DECK = 34
_HITS_A_CARD = 0.3
"""The useful Hits to expect for each card left. Many others only answer the opponent's."""
_THROUGH_A_BLOCK = 0.3
"""The share of its Hits that a closed side still gets, since it may be reopened."""


class Prospects(dict[int, float]):
    """What an open Base is worth, from -1 (lost) to 1 (won), by its `shape_of`."""

    def __init__(self, mine: float, theirs: float, optimism: float) -> None:
        """`mine` and `theirs` are the Hits still to come on each side of an average Base."""
        self._mine, self._theirs, self._optimism = mine, theirs, optimism

    def __missing__(self, shape: int) -> float:
        mine = self._mine * (_THROUGH_A_BLOCK if shape & 1 else 1)
        theirs = self._theirs * (_THROUGH_A_BLOCK if shape & 2 else 1)
        lead = (shape >> 2) / 2 + mine - theirs + self._optimism
        self[shape] = worth = erf(lead / sqrt(2 * (mine + theirs + 0.15)))
        return worth


HIT_STEP = 8


def shape_of(base: Base, seat: Seat, colours: bool) -> int:
    """A Base packed into one number, which is quick to look up.

    Bits 0 and 1 say whether the seat's side and the far one are closed. The rest is the seat's
    lead in half Hits, with a half for the owner where a tie goes to them (C8). Under a Reverse
    the two sides change roles, since each player then gains by Hits on the other's (C12).
    """
    side = seat ^ base.modifiers.reversed
    own, far = base.sides[side], base.sides[1 - side]
    shape = HIT_STEP * (own.hits - far.hits) + own.closed + 2 * far.closed
    if colours:
        return shape + 4 if base.card.owner == seat else shape - 4
    return shape


@cache
def prospects(own_deck: int, far_deck: int, open_bases: int, aggression: float) -> Prospects:
    # A quicker opponent's Freezes will fall before all of these cards are played.
    pace = (max(_USUAL_DECK, own_deck) - own_deck + 2) / (max(_USUAL_DECK, far_deck) - far_deck + 2)
    mine = max(0, own_deck - 1 - FREEZES)
    if far_deck > 0:
        mine = min(mine, round(far_deck * pace))
    theirs = max(0, min(far_deck - FREEZES, mine + FREEZES))  # After that, the Freezes are down.
    share = _HITS_A_CARD / (open_bases + mine / 10)
    # A reckless player fights on for lost Bases; a cautious one pads those that are won.
    return Prospects(mine * share, theirs * share, 3 * (aggression - USUAL_AGGRESSION))
