"""Finds reasons to stop moving the player's units automatically, so that the player can decide."""

from collections.abc import Iterator

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds
from engine.games.manifest_jungle.units import can_move
from tui.games.manifest_jungle.seat_view import SeatView

_NEARLY_HOME = 3
"""Automatic movement stops when an enemy unit is within this many moves of its winning space."""


def has_nothing_left(view: View) -> bool:
    """Return whether the player has no unit on the map or in hand, and no card left to draw."""
    return not (
        view.units[view.seat]
        or view.reserve_sizes[view.seat]
        or any(view.cards[kind].type != cards.ACTION for kind in view.hand)
    )


def is_stranded(view: View) -> bool:
    """Return whether the player is left with no unit that can move.

    Either they have no units and can get no more, or effects stop all their units from moving and a
    whole round has passed without progress.
    """
    friends = view.units[view.seat].values()
    if not friends:
        return has_nothing_left(view)
    return quiet_rounds(view) > 0 and all(unit.held_until >= view.turn for unit in friends)


def can_only_watch(seat_view: SeatView) -> bool:
    """Return whether it is the player's move phase and they are left with no unit that can move.

    They are then asked whether to offer a tie, resign or watch. Otherwise their turns would pass
    automatically, with no chance to do either.
    """
    view = seat_view.view
    return moves.END in seat_view.moves and view.phase == moves.MOVEMENT and is_stranded(view)


def has_later_choice(view: View) -> bool:
    """Return whether a later phase of this turn may let the player play a card or attack."""
    holds_card = any(view.cards[kind].when == cards.OWN_TURN for kind in view.hand)
    if view.phase == moves.MOVEMENT and holds_card:
        return True
    return view.phase != moves.COMBAT and bool(attacks(view, view.seat))


def in_move_phase(seat_view: SeatView, ordered: set[int]) -> Iterator[str]:
    """Yield a sentence for each reason to stop moving units automatically in the move phase.

    `ordered` has the ids of the units that have been given a destination or told to stay.
    """
    view = seat_view.view
    enemies = view.units[1 - view.seat]
    if any(move.verb == moves.USE and move.target in enemies for move in seat_view.moves):
        yield "An ability is ready."
    if any(can_move(view, u) and u.id not in ordered for u in view.units[view.seat].values()):
        yield "A unit has no orders."


def after_move_phase(seat_view: SeatView) -> Iterator[str]:
    """Yield a sentence for each reason to give control back to the player after their units move.

    These are the chances that automatic play would skip, such as an enemy in range.
    """
    view, home = seat_view.view, seat_view.view.portals[seat_view.seat]
    plays = [move for move in seat_view.moves if move.verb == moves.PLAY]
    if (plays or view.phase == moves.COMBAT) and attacks(view, view.seat):
        yield "An enemy is in range."
    if plays:
        if any(view.cards[m.card].effect == cards.DASH and m.to == home for m in plays):
            yield "A card can take you to your portal."
        if home in view.units[view.seat]:
            yield "You are on your portal."
        yield from threat_warnings(view)


def threat_warnings(view: View) -> Iterator[str]:
    """Yield a warning if an enemy is close to winning, and one if it is near a player's unit."""
    friends, enemies = view.units[view.seat], view.units[1 - view.seat]
    theirs = view.board.distances(view.portals[1 - view.seat])
    if any(theirs[at] <= _NEARLY_HOME * enemy.traits.steps for at, enemy in enemies.items()):
        yield "An enemy is nearly home."
    if any(
        GRID_DISTANCE[here][there] <= max(u.traits.steps + u.traits.range for u in (friend, enemy))
        for here, friend in friends.items()
        for there, enemy in enemies.items()
    ):
        yield "An enemy is near."
