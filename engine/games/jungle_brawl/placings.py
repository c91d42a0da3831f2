"""Works out the order in which the players finished, and describes the end of the game."""

from collections.abc import Sequence

from engine.game import Outcome
from engine.games.jungle_brawl.state import RESOLVE, View
from engine.setup import Seat
from engine.text import listed, ordinal

LAST_STANDING = "Only one player was left standing."


def placing(view: View, seat: Seat) -> int:
    """Return the place of a knocked-out player: 4 for the first to fall at a table of four."""
    last_pile = {who: index for index, (who, verb, _) in enumerate(view.history) if verb == RESOLVE}
    return 1 + sum(
        life > 0 or last_pile[other] > last_pile[seat] for other, life in enumerate(view.life)
    )


def places(view: View, outcome: Outcome) -> list[int]:
    """Return each seat's finishing place, where 1 is first.

    A player who resigns with life left comes just behind those who were still playing.
    """
    winners = outcome.winners
    return [
        1 if seat in winners else len(winners) + 1 if life else placing(view, seat)
        for seat, life in enumerate(view.life)
    ]


def tell_ending(view: View, outcome: Outcome, names: Sequence[str]) -> str:
    """Return the sentences that say who is left standing and in which place the viewer came.

    They are worded so that the viewer's name may be "You".
    """
    viewer = names[view.seat]
    left = [names[seat] for seat in outcome.winners if seat != view.seat]
    why = "" if outcome.reason == LAST_STANDING else f"{outcome.reason} "
    if not left:
        return f"{why}{viewer} came 1st of {len(names)}, as the last one standing."
    if view.seat in outcome.winners:
        return f"{why}{viewer} shared 1st place with {listed(left)}."
    standing = "is the last one standing" if len(left) == 1 else "are still standing"
    place = ordinal(places(view, outcome)[view.seat])
    return f"{why}{listed(left)} {standing}. {viewer} came {place} of {len(names)}."
