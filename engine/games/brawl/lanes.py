"""Presents the table as a row of columns, called lanes, that each hold at most one Base card.

A player can then say where a card goes with one key press.
"""

from engine.games.brawl.cards import BASE, HIT, PRESS
from engine.games.brawl.placing import LEFT, RIGHT, WHOLE_BASE
from engine.games.brawl.state import NOWHERE, Base, Move, View


def lanes(view: View) -> tuple[Base | None, ...]:
    """Return the Base (a card that the players fight over) in each column of the table from left to
    right, or None where a column is empty."""
    by_lane = {base.lane: base for base in view.bases}
    return tuple(by_lane.get(lane) for lane in range(view.rules.lanes))


def move_at(view: View, lane: int, far: bool | None, from_pile: bool = False) -> Move:
    """Return the move that plays the viewer's card in a lane (a column of the table).

    The move may be illegal. `far` is True for the opponent's side of the lane's Base card, False
    for the viewer's, and None for the Base itself. `from_pile` plays the top discard instead of the
    deck's top card. A card that is not played on a side ignores `far`. A Press (a cancelling card)
    cancels the Base's modifier cards if it has any, unless the chosen side is blocked.
    """
    card = view.card(from_pile)
    if card is None:
        return Move(HIT, NOWHERE, False, from_pile)
    if card.type == BASE:
        if view.rules.colours and lane < view.bases[0].lane:
            lane = LEFT
        elif view.rules.colours and lane > view.bases[-1].lane:
            lane = RIGHT
        return Move(BASE, lane, False, from_pile)
    base = next((base for base in view.bases if base.lane == lane), None)
    if base is None:
        return Move(card.type, NOWHERE, False, from_pile)
    blocked = far is not None and base.sides[view.seat ^ far].closed
    if card.type == PRESS and base.modifiers.in_force and not blocked:
        return Move(PRESS, base.id, False, from_pile, on_base=True)
    return Move(card.type, base.id, bool(far) and card.effect not in WHOLE_BASE, from_pile)
