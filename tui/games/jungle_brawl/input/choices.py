"""Gives the move for each of the player's choices, and says what the move would lead to."""

from engine.games.jungle_brawl.cards import FULL_LIFE, Kind
from engine.games.jungle_brawl.pile import effect_of, next_living, total
from engine.games.jungle_brawl.state import COVER, DEAL, PLAY, RESOLVE, Move, View
from tui.games.jungle_brawl.seat_view import SeatView

TAKE = Move(RESOLVE)
"""The move by which a player stops passing the pile of attacks on, and suffers its damage."""


def card_move(view: View, kind: Kind) -> Move:
    """Return the move that is made when the player chooses this card from their hand.

    Normally that plays the card. At the start of the game, when each player must give up one card
    to lay over the card that tracks their life, it gives up this one.
    """
    return Move(COVER if view.covering else PLAY, kind)


def card_preview(seat_view: SeatView, kind: Kind) -> str:
    """Return a few words on what playing the card would do, or on why it cannot be played."""
    view = seat_view.view
    if not seat_view.moves or DEAL in seat_view.moves:
        return ""
    if view.covering:
        return "give it up"
    if card_move(view, kind) not in seat_view.moves:
        return "needs a special" if view.cards[view.pile[-1].card].special else "does not match"
    effect = effect_of(view.cards[kind], view.pile)
    direction = -view.direction if effect.flips else view.direction
    target = next_living(view.life, view.seat, direction)
    damage = total(view.pile)[0] + effect.damage
    fatal = " KO!" if damage >= view.life[target] else ""
    return f"{damage} at {seat_view.name(target)}{fatal}"


def life_after_taking(view: View) -> int:
    """Return the life that the current player would have after accepting the pending damage."""
    return max(0, view.life[view.turn] - total(view.pile)[0])


def healing_on_taking(view: View) -> int:
    """Return the life that the last attacker would gain if their victim accepted the damage now."""
    return min(total(view.pile)[1], FULL_LIFE - view.life[view.pile[-1].seat])
