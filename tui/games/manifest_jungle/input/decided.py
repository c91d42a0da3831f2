"""Recognises a game in which the player has nothing left to decide.

Only the rules and what the player can see are used. A guess at the winning chance would be help
from the computer, which a rated game does not allow.
"""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds
from tui.games.manifest_jungle.seat_view import SeatView


def has_nothing_left(view: View) -> bool:
    """Return whether the player has no unit on the map or in hand, and no card left to draw."""
    return not (
        view.units[view.seat]
        or view.reserve_sizes[view.seat]
        or any(view.cards[kind].type != cards.ACTION for kind in view.hand)
    )


def looks_lost(view: View) -> bool:
    """Return whether the player may well want to resign, to judge by a count of the units."""
    mine, theirs = len(view.units[view.seat]), len(view.units[1 - view.seat])
    holds_unit = any(view.cards[kind].type != cards.ACTION for kind in view.hand)
    return view.turn > 0 and not holds_unit and 2 * mine < theirs


def is_unopposed(view: View) -> bool:
    """Return whether only the player has units on the map, and the opponent has no card to draw.

    The opponent may still hold a field card. That is secret, so it counts only once it is placed.
    """
    other = 1 - view.seat
    return bool(view.units[view.seat]) and not (view.units[other] or view.reserve_sizes[other])


def is_decided(view: View) -> bool:
    """Return whether all that is left of the game is one side's walk home."""
    return has_nothing_left(view) or is_unopposed(view)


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

    They are then asked whether to offer a tie, resign or go on. Otherwise their turns would pass
    automatically, with no chance to do either.
    """
    view = seat_view.view
    return moves.END in seat_view.moves and view.phase == moves.MOVEMENT and is_stranded(view)
