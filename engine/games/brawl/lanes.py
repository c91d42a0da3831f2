"""The table as a row of lanes, each with room for a Base, so that every play is one key."""

from engine.games.brawl.cards import BASE, HIT
from engine.games.brawl.placing import LEFT, RIGHT, WHOLE_BASE
from engine.games.brawl.state import NOWHERE, Base, Move, View


def lanes(view: View) -> tuple[Base | None, ...]:
    """What lies in each lane, from left to right."""
    by_lane = {base.lane: base for base in view.bases}
    return tuple(by_lane.get(lane) for lane in range(view.rules.lanes))


def move_at(view: View, lane: int, far: bool, from_pile: bool = False) -> Move:
    """What a lane's key means for the card in hand. If that is illegal, `refusal` says why.

    A card that aims at a whole Base, or is one, takes the key of either side.
    """
    card = view.card(from_pile)
    if card is None:
        return Move(HIT, NOWHERE, far, from_pile)
    if card.type == BASE:
        if view.rules.colours and lane < view.bases[0].lane:
            lane = LEFT
        elif view.rules.colours and lane > view.bases[-1].lane:
            lane = RIGHT
        return Move(BASE, lane, False, from_pile)
    target = next((base.id for base in view.bases if base.lane == lane), NOWHERE)
    return Move(card.type, target, far and card.effect not in WHOLE_BASE, from_pile)
