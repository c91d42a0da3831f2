"""Gives the move for each of the player's choices, and says what the move would lead to."""

from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.pile import (
    add_to_pile,
    playable,
    sorts_of,
    take_pile,
    toll_now,
)
from engine.games.jungle_brawl.powers import Bonus, bonus_from, powers_of, sorts_of_card
from engine.games.jungle_brawl.state import (
    COVER,
    DEAL,
    NO_CARD,
    PLAY,
    RESOLVE,
    Move,
    OpenTable,
    View,
    open_table_of,
)
from tui.games.jungle_brawl.seat_view import SeatView

TAKE = Move(RESOLVE)
"""The move by which a player stops passing the pile of attacks on, and suffers its damage."""


def card_move(view: View, kind: Kind) -> Move:
    """Return the move that is made when the player chooses this card from their hand.

    Normally that plays the card. At the start of the game, when each player must give up one card
    to lay over the card that tracks their life, it gives up this one.
    """
    return Move(COVER if view.covering else PLAY, kind)


def card_previews(seat_view: SeatView, kind: Kind) -> tuple[str, ...]:
    """Return a few words on what playing the card would do, or on why it cannot be played.

    The fullest wording comes first, and the others are for narrow cards.
    """
    view = seat_view.view
    if not seat_view.moves or DEAL in seat_view.moves:
        return ("",)
    if view.covering:
        return ("give it up",)
    if card_move(view, kind) not in seat_view.moves:
        is_on_special = view.cards[view.pile[-1].card].special
        return "needs a special" if is_on_special else "does not match", "no match"
    table = _after_playing(view, kind)
    toll, target = toll_now(table), seat_view.name(table.turn)
    if is_deadly(view, Move(PLAY, kind)):
        risk = "may KO YOU"
        return f"{toll.damage} at {target}, {risk}", f"{toll.damage}, {risk}", risk, "KO YOU?"
    fatal = " KO!" if toll.is_fatal else ""
    full = f"{toll.damage} at {target}{fatal}"
    return (
        (full, f"deals {toll.damage}{fatal}", f"{toll.damage}{fatal}") if view.powers else (full,)
    )


def is_deadly(view: View, move: Move) -> bool:
    """Return whether the move knocks the player out, or thorns do if their card's pile is taken."""
    if move.verb != PLAY:
        return move == TAKE and toll_now(view).is_fatal
    table = _after_playing(view, move.card)
    take_pile(table, table.turn)
    return not table.life[view.seat]


def _after_playing(view: View, kind: Kind) -> OpenTable:
    table = open_table_of(view)
    add_to_pile(table, view.seat, kind, len(view.hand))
    return table


def bonus_of(view: View, kind: Kind) -> Bonus:
    """Return what the player's charms would add to this card if it were played now.

    If it cannot be played now, return only what the card gains however it is played.
    """
    own = powers_of(view.powers, view.seat)
    top = view.pile[-1].card if view.pile else NO_CARD
    if view.turn == view.seat and not view.covering and playable(view.cards, [kind], top, own.wild):
        sorts = sorts_of(open_table_of(view), view.seat, kind, len(view.hand))
    else:
        sorts = sorts_of_card(view.cards[kind])
    return bonus_from(own.on_play, sorts, own.grudge)


def after_taking(view: View) -> OpenTable:
    """Return the table as it would be if the player to move took the pile."""
    table = open_table_of(view)
    take_pile(table, view.turn)
    return table
