"""Works out from a game's events which charms are acting, spent or asleep."""

from typing import NamedTuple

from engine.charms import CHARM_ACTED, SECOND_PHASE, Charm, Vocabulary
from engine.setup import Seat
from tui.drawing.shown_charm import ACTING, ASLEEP, READY, SPENT, ShownCharm, shown_charm
from tui.play.seat_view import AnySeatView


class Holder(NamedTuple):
    """A player who has charms, and the colour of their name."""

    name: str
    ink: str
    charms: tuple[ShownCharm, ...]


def holders_at(vocabulary: Vocabulary, seat_view: AnySeatView) -> tuple[Holder, ...]:
    """Return each seat that has charms, the viewing seat first.

    A charm is acting if it has acted during or since the player's last move.
    """
    states: dict[tuple[Seat, str], str] = {}
    awake: set[Seat] = set()
    first_recent = len(seat_view.events) - seat_view.recent_count
    for number, event in enumerate(seat_view.events):
        if event.kind == CHARM_ACTED:
            afterwards = SPENT if event.facts["is_spent"] else READY
            state = ACTING if number >= first_recent else afterwards
            states[event.facts["seat"], event.facts["charm"]] = state
        elif event.kind == SECOND_PHASE:
            awake.add(event.facts["seat"])

    def shown(seat: Seat, charm: Charm) -> ShownCharm:
        at_rest = ASLEEP if charm.is_second_phase and seat not in awake else READY
        state = states.get((seat, charm.name), at_rest)
        return shown_charm(vocabulary, charm, seat == seat_view.seat)._replace(state=state)

    return tuple(
        Holder(seat_view.name(seat), seat_view.ink(seat), tuple(shown(seat, c) for c in held))
        for seat, held in sorted(
            enumerate(seat_view.charms), key=lambda each: each[0] != seat_view.seat
        )
        if held
    )


def seat_entering_second_phase(seat_view: AnySeatView) -> Seat | None:
    """Return the seat whose second phase began with the move just made, if any."""
    return next((e.facts["seat"] for e in seat_view.new_events if e.kind == SECOND_PHASE), None)
