"""Finds the decisions that a player should make for themselves, which interrupt a march."""

from collections.abc import Iterator

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds
from engine.games.manifest_jungle.units import can_move
from tui.games.manifest_jungle.seat_view import SeatView

_NEARLY_HOME = 3
"""An enemy within this many moves of its portal interrupts the player's march."""


def has_nothing_left(view: View) -> bool:
    """Return whether the player has no unit on the map, no reserve, and no field card in hand."""
    return not (
        view.units[view.seat]
        or view.reserve_sizes[view.seat]
        or any(view.cards[kind].type != cards.ACTION for kind in view.hand)
    )


def is_stranded(view: View) -> bool:
    """Return whether the player has no units left, or only held units in a stalled game."""
    friends = view.units[view.seat].values()
    if not friends:
        return has_nothing_left(view)
    return quiet_rounds(view) > 0 and all(unit.held_until >= view.turn for unit in friends)


def can_only_watch(seat_view: SeatView) -> bool:
    """Return whether to ask a player with no unit to move if they will offer a tie or resign.

    Otherwise their turns would pass automatically, with no chance to do either (M17).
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
    """Yield the reasons to halt a march in the move phase, as sentences for the player.

    `ordered` has the ids of the units that have been given orders.
    """
    view = seat_view.view
    enemies = view.units[1 - view.seat]
    if any(move.verb == moves.USE and move.target in enemies for move in seat_view.moves):
        yield "An ability is ready."
    if any(can_move(view, u) and u.id not in ordered for u in view.units[view.seat].values()):
        yield "A unit has no orders."


def after_move_phase(seat_view: SeatView) -> Iterator[str]:
    """Yield the reasons to halt a march in the action or combat phase, as sentences."""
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
    """Yield a warning if an enemy is near its portal, and if one is near a player's unit."""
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
