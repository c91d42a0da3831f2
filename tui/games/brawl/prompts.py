"""Writes the prompt under the table, which says what is going on and what the player can do."""

from engine.games.brawl.cards import FREEZE, HIT, HIT_2
from engine.games.brawl.events import MOVE_KINDS
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import (
    DEAL,
    DISCARD,
    FREE_DISCARDS,
    STOP,
    Move,
    View,
    cards_until_freezing,
)
from engine.text import count
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import Stake, stakes


def prompt_for(seat_view: SeatView, from_pile: bool) -> str:
    """Return the sentence under the table that tells the player what they can do now.

    `from_pile` is true if the player has chosen to play their top discard and not their deck's top
    card.
    """
    if seat_view.view.round_over:
        return f"{round_result(seat_view)} Press Enter for the next round."
    prompt = _prompt_in_a_round(seat_view, from_pile)
    return f"{seat_view.name(seat_view.seat)}: {prompt}" if seat_view.is_among_friends else prompt


def _prompt_in_a_round(seat_view: SeatView, from_pile: bool) -> str:
    view = seat_view.view
    opponent = seat_view.name(1 - view.seat)
    if view.turn == 1 - view.seat:
        return f"{opponent} is thinking…"
    if not seat_view.moves:
        return f"You are out of cards. The round ends when {opponent} stops."
    if view.offers[1 - view.seat]:
        return f"{opponent} offers to stop. Enter scores the Bases as they stand; or play on."
    if view.offers[view.seat]:
        return (
            f"You have offered to stop. The round ends if {opponent} agrees, and goes on if either "
            "of you plays or discards a card."
        )
    if not (view.deck_sizes[1 - view.seat] or view.rules.colours):
        return f"{opponent} is out of cards. Play on, or press Enter to end the round."
    advice = _advice_on_card(seat_view, from_pile)
    if _has_offer_lapsed(seat_view):
        return f"{opponent} played on, so your offer to stop is off. {advice}"
    return advice


def _has_offer_lapsed(seat_view: SeatView) -> bool:
    """Return whether the player's last move in this round was an offer that no longer stands."""
    for event in reversed(seat_view.events):
        if event.kind == "deal":
            break
        if event.kind in MOVE_KINDS and event.facts["seat"] == seat_view.seat:
            return event.kind == "stop" and not seat_view.view.offers[seat_view.seat]
    return False


def _advice_on_card(seat_view: SeatView, from_pile: bool) -> str:
    """Return how to play the chosen card, or why it cannot be played."""
    view = seat_view.view
    opponent, card = seat_view.name(1 - view.seat), view.card(from_pile)
    plays = [move for move in seat_view.moves if move not in (DISCARD, STOP, DEAL)]
    if card and any(move.from_pile == from_pile for move in plays):
        return _how_to_play(seat_view)
    if card and card.type == FREEZE and (wait := view.freeze_wait(view.seat)):
        until = f"until {opponent} has used {count(wait, 'more card')}"
        if view.rules.freeze_lock and view.discard_sizes[view.seat] > FREE_DISCARDS:
            return f"Over {FREE_DISCARDS} discards: you cannot freeze {until}."
        return f"You cannot freeze {until}."
    if any(not _scores_for_opponent(view, move) for move in plays):
        return "This card has nowhere to go, but your other one has: Tab switches."
    if from_pile:
        return "Your top discard has nowhere to go. Tab switches back to your deck's card."
    if _would_add_to_lock(view):
        return "This card has no place, but each discard now lengthens your Freeze lock."
    or_wait = "" if view.rules.training else "wait for a place, or "
    return f"This card has nowhere to go: {or_wait}discard it with Space."


def _scores_for_opponent(view: View, move: Move) -> bool:
    """Return whether the move puts a Hit where it counts for the opponent."""
    return move.verb in (HIT, HIT_2) and any(
        base.id == move.target and move.far != base.modifiers.reversed for base in view.bases
    )


def _would_add_to_lock(view: View) -> bool:
    """Return whether one more discard would make the player wait longer to freeze."""
    far_deck, discards = view.deck_sizes[1 - view.seat], view.discard_sizes[view.seat]
    wait = cards_until_freezing(view.rules, view.seat, far_deck, discards + 1)
    return wait > view.freeze_wait(view.seat)


def _how_to_play(seat_view: SeatView) -> str:
    """Return the prompt for a card that can be played, with what the marks on the lanes mean."""
    view = seat_view.view
    at_stake = set(stakes(view).values())
    how = "A key in [brackets] plays your card."
    if _has_offer_lapsed(seat_view):  # That news takes up the rest of the two lines.
        return how
    if Stake.CLOSE in at_stake:
        return f"{how} One card could turn a CLOSE lane."
    # Anyone else may still gain by a new Base, a Double or the Hits that break a tie.
    is_winning = result_so_far(view.rules, view.bases).winner == view.seat
    if at_stake == {Stake.SETTLED} and STOP in seat_view.moves and is_winning:
        return "Every lane is settled. Enter offers to stop; or play on."
    return how


def round_result(seat_view: SeatView) -> str:
    """Return a sentence that says how the latest finished round ended."""
    names = [seat_view.name(seat) for seat in range(len(seat_view.players))]
    return next(e for e in reversed(seat_view.events) if e.kind == "round").tell(names)
