"""Tells the moves that could help their player from those that are legal but seldom meant."""

from engine.games.brawl.cards import BLOCK, FREEZES, PRESS, STEAL, SWEEP, WALL
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, View
from tui.games.brawl.seat_view import SeatView


def could_help(view: View, move: Move) -> bool:
    """Return whether the legal move plays a card, other than to build up or reopen the side that
    scores for the opponent, or to close or strip the side that scores for the player."""
    card = view.card(move.from_pile)
    if card is None or move in (DISCARD, STOP, DEAL):
        return False
    if move.on_base or not (card.hits or card.effect in (PRESS, BLOCK, WALL, SWEEP, STEAL)):
        return True
    base = next(base for base in view.bases if base.id == move.target)
    # Whatever may go on a Block cancels it (rulings B5, B6).
    reopens = card.effect in (PRESS, BLOCK) and base.sides[view.seat ^ move.far].closed
    scores_for_player = move.far == base.modifiers.reversed
    return scores_for_player == bool(card.hits or reopens)


def would_give_up(seat_view: SeatView) -> bool:
    """Return whether stopping now would lose the round for a player who has more than Freezes."""
    view, moves = seat_view.view, seat_view.moves
    has_cards = view.deck_sizes[view.seat] > FREEZES or any(
        move.from_pile and could_help(view, move) for move in moves
    )
    is_losing = result_so_far(view.rules, view.bases).winner == 1 - view.seat
    return STOP in moves and has_cards and is_losing
