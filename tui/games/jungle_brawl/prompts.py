"""Writes the prompt under the table, which says what is going on and what the player can do."""

from engine.games.jungle_brawl.events import GAME_BEGAN
from engine.games.jungle_brawl.pile import toll_now
from engine.games.jungle_brawl.placings import placing
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.state import COVER, DEAL, PLAY, RESOLVE, Move
from engine.text import listed, ordinal, shorten
from tui.games.jungle_brawl.input.choices import TAKE, is_deadly
from tui.games.jungle_brawl.seat_view import SeatView, people_standing

_MOST_FORCED_TOLD = 3
_HAND_SIZES = {2: "two", 3: "three", 4: "four", 5: "five"}


def prompt_for(seat_view: SeatView) -> str:
    """Return the sentence under the table that tells the player what they can do now."""
    view, moves = seat_view.view, seat_view.moves
    if DEAL in moves:
        return "Press Enter for the next game."
    if seat_view.is_among_friends and not people_standing(seat_view):
        return "Only the bots are left in this game. Enter skips ahead."
    if not people_standing(seat_view):
        place = f"{ordinal(placing(view, view.seat))} of {len(view.life)}"
        if view.series.wins > 1:
            return f"You are out of this game, {place}. The rest of it is played quickly."
        return f"You are out, {place}. Watch how it ends, or press Enter to skip to the result."
    if not moves:
        return f"{seat_view.name(view.turn)} is thinking…"
    if view.covering:
        return "Choose a card to cover your life card. It stays there all game."
    if any(is_deadly(view, move) for move in moves if move != TAKE):
        if TAKE in moves and toll_now(view).is_fatal:
            return "Taking the pile would knock you out. So may thorns, if you pass it on."
        return "Careful: if your pile is taken, thorns can knock you out."
    if not view.pile:
        return "Start a brawl with any card."
    if len(moves) == 1:
        return "You have no card to answer with: take the pile."
    if toll_now(view).is_fatal:
        return "Pass the pile on with a card: taking it would knock you out."
    size = _HAND_SIZES[powers_of(view.powers, view.seat).hand_size]
    return f"Pass the pile on with a card, or take it and draw back up to {size}."


def forced_prompt(seat_view: SeatView, move: Move) -> str:
    """Return a sentence that tells the player which move is about to be made for them, and why."""
    view = seat_view.view
    if move == DEAL:
        return "The next game is about to be dealt."
    if seat_view.is_concealed:
        return f"{seat_view.name(view.seat)} has no cards, and so takes {toll_now(view).damage}."
    if move == TAKE:
        return f"You have no card to answer with, so you take {toll_now(view).damage}."
    deed = "one covers your life card" if view.covering else "you open with one"
    return f"Your cards are all {shorten(view.cards[move.card].name, 24)}, so {deed}."


def last_knockout(seat_view: SeatView) -> str:
    """Return a sentence that says that the player was knocked out of the match's previous game.

    It is "" if they won it, or have chosen a move since the present game began.
    """
    view, events = seat_view.view, seat_view.events
    recent = events[len(events) - seat_view.recent_count :]
    if any(e.kind == GAME_BEGAN for e in recent) and view.series.winners[-1] != view.seat:
        return f"You were knocked out of game {view.series.number - 1}."
    return ""


def forced_moves_made(seat_view: SeatView) -> str:
    """Return a sentence on the moves of this game that were made for the player since they last
    chose one, or "" if there were none."""
    view, deeds = seat_view.view, list[str]()
    # The first of the recent events is the move that the player chose.
    for event in seat_view.events[len(seat_view.events) - seat_view.recent_count + 1 :]:
        if event.kind == GAME_BEGAN:
            deeds.clear()
        if event.facts.get("seat") != view.seat:
            continue
        if event.kind == RESOLVE:
            deeds.append(f"took {event.facts['damage']}")
        elif event.kind in (PLAY, COVER):
            name = shorten(view.cards[event.facts["card"]].name, 16)
            deeds.append(f"{'opened' if event.kind == PLAY else 'covered'} with {name}")
    return f"With no choice, you {listed(deeds[-_MOST_FORCED_TOLD:])}." if deeds else ""
