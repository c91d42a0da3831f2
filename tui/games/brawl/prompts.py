"""Writes the prompt under the table, which says what is going on and what the player can do."""

from engine.games.brawl.cards import FREEZE
from engine.games.brawl.events import MOVE_KINDS
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import (
    DEAL,
    DISCARD,
    FREE_DISCARDS,
    STOP,
    View,
    cards_until_freezing,
)
from engine.text import count
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import Stake, stakes
from tui.games.brawl.useful_plays import could_help, would_give_up

GIVE_UP_WARNING = "Stopping now would lose the round. Play on, or press Ctrl+R to give it up."
_HOW_TO_PLAY = "A key in [brackets] plays your card."
_DISCARD_WARNING = "Each discard now lengthens your Freeze lock."


def prompt_for(seat_view: SeatView, from_pile: bool, is_offer_recent: bool = True) -> str:
    """Return the sentence under the table that tells the player what they can do now.

    `from_pile` is true if the player has chosen to play their top discard and not their deck's top
    card. A declined offer to stop is mentioned only if `is_offer_recent`.
    """
    if seat_view.view.round_over:
        return f"{round_result(seat_view)} Press Enter for the next round."
    prompt = _prompt_in_a_round(seat_view, from_pile, is_offer_recent)
    return f"{seat_view.name(seat_view.seat)}: {prompt}" if seat_view.is_among_friends else prompt


def _prompt_in_a_round(seat_view: SeatView, from_pile: bool, is_offer_recent: bool) -> str:
    view = seat_view.view
    opponent = seat_view.name(1 - view.seat)
    if view.turn == 1 - view.seat:
        return f"{opponent} is thinking…"
    if not seat_view.moves:
        return f"You are out of cards. The round ends when {opponent} stops."
    if view.offers[1 - view.seat] and would_give_up(seat_view):
        return f"{opponent} offers to stop. {GIVE_UP_WARNING}"
    if view.offers[1 - view.seat]:
        return f"{opponent} offers to stop. Enter scores the Bases as they stand; or play on."
    if view.offers[view.seat]:
        return (
            f"You have offered to stop. The round ends if {opponent} agrees, and goes on if either "
            "of you plays or discards a card."
        )
    if not (view.deck_sizes[1 - view.seat] or view.rules.colours):
        if would_give_up(seat_view):
            return f"{opponent} is out of cards. {GIVE_UP_WARNING}"
        return f"{opponent} is out of cards. Play on, or press Enter to end the round."
    if is_offer_recent and _has_offer_lapsed(seat_view):
        return f"Your offer was declined. {_advice_on_card(seat_view, from_pile, is_brief=True)}"
    return _advice_on_card(seat_view, from_pile, is_brief=False)


def _has_offer_lapsed(seat_view: SeatView) -> bool:
    """Return whether the player's last move in this round was an offer that no longer stands."""
    for event in reversed(seat_view.events):
        if event.kind == "deal":
            break
        if event.kind in MOVE_KINDS and event.facts["seat"] == seat_view.seat:
            return event.kind == "stop" and not seat_view.view.offers[seat_view.seat]
    return False


def _advice_on_card(seat_view: SeatView, from_pile: bool, is_brief: bool) -> str:
    """Return how to play the chosen card, or why it cannot be played.

    Advice that `is_brief` leaves room in the prompt's two lines for another sentence.
    """
    view = seat_view.view
    card = view.card(from_pile)
    plays = [move for move in seat_view.moves if move not in (DISCARD, STOP, DEAL)]
    places = [move for move in plays if move.from_pile == from_pile]
    if any(could_help(view, move) for move in places):
        return _HOW_TO_PLAY if is_brief else _how_to_play(seat_view)
    should_switch = any(could_help(view, move) for move in plays)
    if card and card.type == FREEZE and view.freeze_wait(view.seat):
        is_over = view.rules.freeze_lock and view.discard_sizes[view.seat] > FREE_DISCARDS
        you = f"Over {FREE_DISCARDS} discards: you" if is_over and not is_brief else "You"
        locked = f"{you} cannot freeze {_until_unlocked(view)}."
        return f"{locked} Tab switches to a card you can play." if should_switch else locked
    is_no_use = "would only help them" if places else "has nowhere to go"
    if should_switch:
        switch = f"This card {is_no_use}. Tab switches to your other one."
        return (
            f"{switch} {_DISCARD_WARNING}" if _would_add_to_lock(view) and not is_brief else switch
        )
    if from_pile:
        return f"Your top discard {is_no_use}. Tab switches back to your deck's card."
    if _would_add_to_lock(view):
        return f"This card {is_no_use}. {_DISCARD_WARNING}"
    or_wait = "" if view.rules.training else "wait for a place, or "
    return f"This card {is_no_use}: {or_wait}discard it with Space."


def _until_unlocked(view: View) -> str:
    return f"until they use {count(view.freeze_wait(view.seat), 'more card')} from their deck"


def _lock_explained(view: View) -> str:
    """Return what the table's mark for the player's Freeze lock means."""
    return f"Freeze lock {view.freeze_wait(view.seat)}: you cannot freeze {_until_unlocked(view)}."


def countdown_prompt(view: View) -> str:
    """Return the prompt for the countdown, which explains the Freeze lock or else the keys."""
    ready = f"Round {view.round}: get ready!"
    if view.rules.freeze_lock and view.freeze_wait(view.seat):
        more = f"Discards over {FREE_DISCARDS} add to it. ? tells more."
        return f"{ready} {_lock_explained(view)} {more}"
    return (
        f"{ready} The lower keys play on your side of a Base, and the upper keys on your "
        "opponent's."
    )


def _would_add_to_lock(view: View) -> bool:
    """Return whether one more discard would make the player wait longer to freeze."""
    far_deck, discards = view.deck_sizes[1 - view.seat], view.discard_sizes[view.seat]
    wait = cards_until_freezing(view.rules, view.seat, far_deck, discards + 1)
    return view.top is not None and wait > view.freeze_wait(view.seat)


def _how_to_play(seat_view: SeatView) -> str:
    """Return the prompt for a card that can be played, with the most pressing tip."""
    view = seat_view.view
    at_stake = set(stakes(view).values())
    if _would_add_to_lock(view):
        return f"{_HOW_TO_PLAY} {_DISCARD_WARNING}"
    has_played = any(e.kind == "play" and e.facts["seat"] == view.seat for e in seat_view.events)
    if view.freeze_wait(view.seat) and not has_played:  # The countdown is soon over.
        return f"{_HOW_TO_PLAY} {_lock_explained(view)}"
    if Stake.CLOSE in at_stake:
        return f"{_HOW_TO_PLAY} One card could turn a CLOSE lane."
    # Anyone else may still gain by a new Base, a Double or the Hits that break a tie.
    is_winning = result_so_far(view.rules, view.bases).winner == view.seat
    if at_stake == {Stake.SETTLED} and STOP in seat_view.moves and is_winning:
        return "Every lane is settled. Enter offers to stop; or play on."
    return _HOW_TO_PLAY


def round_result(seat_view: SeatView) -> str:
    """Return a sentence that says how the latest finished round ended."""
    names = [seat_view.name(seat) for seat in range(len(seat_view.players))]
    return next(e for e in reversed(seat_view.events) if e.kind == "round").tell(names)
