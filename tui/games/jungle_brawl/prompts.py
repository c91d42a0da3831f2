"""Writes the prompt under the table, which says what is going on and what the player can do."""

from engine.games.jungle_brawl.placings import placing
from engine.text import ordinal
from tui.games.jungle_brawl.input.choices import life_after_taking
from tui.games.jungle_brawl.seat_view import SeatView


def prompt_for(seat_view: SeatView) -> str:
    """Return the sentence under the table that tells the player what they can do now."""
    view, moves = seat_view.view, seat_view.moves
    if not view.life[view.seat]:
        return (
            f"You are out, {ordinal(placing(view, view.seat))} of {len(view.life)}. "
            "Watch how it ends, or press Enter to skip to the result."
        )
    if not moves:
        return f"{seat_view.name(view.turn)} is thinking…"
    if view.covering:
        return "Choose a card to cover your life card. It stays there all game."
    if not view.pile:
        return "Start a brawl with any card."
    if len(moves) == 1:
        return "You have no card to answer with: take the pile."
    if not life_after_taking(view):
        return "Pass the pile on with a card: taking it would knock you out."
    return "Pass the pile on with a card, or take it and draw back up to three."
