"""Builds Jungle Brawl's events: the lines of the game log, and which seats may see them."""

from collections.abc import Sequence

from engine.events import Event
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.state import State
from engine.setup import Seat
from engine.text import count

GAME_BEGAN, GAME_WON = "game-began", "game-won"
"""The kinds of the events that come between two games of a match."""


def dealt(state: State, seat: Seat) -> Event:
    """Return the event that shows a seat, and no other, the hand that it was dealt."""
    words = (seat, f" picked up {_card_names(state, state.hands[seat])}.")
    return Event("deal", words, {"seat": seat}, secret_of=seat)


def chosen_to_start(seat: Seat) -> Event:
    """Return the event that says which seat was picked at random to play the first card."""
    return Event("lot", (seat, " won the lot to start."), {"seat": seat})


def game_began(state: State) -> Event:
    """Return the event for the start of any game of a match but the first."""
    number = state.series.number
    words = (f"Game {number} began. The start passed to ", state.starter, ".")
    return Event(GAME_BEGAN, words, {"round": number})


def game_won(state: State, winner: Seat) -> Event:
    """Return the event for the end of one game in a match of several."""
    number = state.series.number
    return Event(GAME_WON, (winner, f" won game {number}."), {"round": number, "winner": winner})


def covered(state: State, seat: Seat, kind: Kind) -> Event:
    """Return the event for choosing a cover card, which is set aside for the whole game.

    Other seats are not told which card it is.
    """
    masked = Event("cover", (seat, " chose a cover card."), {"seat": seat})
    words = (seat, f" chose {state.cards[kind].name} as cover card.")
    return Event("cover", words, {"seat": seat, "card": kind}, seat, masked)


def played(state: State, seat: Seat, kind: Kind, damage: int) -> Event:
    """Return the event for a card just played, which brought the pile's total to `damage`."""
    verb = "opened with" if len(state.pile) == 1 else "played"
    way = "back at" if state.pile[-1].effect.flips and len(state.pile) > 1 else "at"
    words = (seat, f" {verb} {state.cards[kind].name}: {damage} {way} ", state.turn, ".")
    return Event("play", words, {"seat": seat, "card": kind})


def resolved(seat: Seat, damage: int, life: int, is_saved: bool) -> Event:
    """Return the event for a seat that has just taken the pile's damage, which leaves it `life`.

    It `is_saved` if a charm or a second phase lets it go on with no life left.
    """
    words = (seat, f" took {damage} damage, {'a deadly blow' if is_saved else f'leaving {life}'}.")
    return Event("resolve", words, {"seat": seat, "damage": damage})


def healed(seat: Seat, heal: int, life: int) -> Event:
    """Return the event for a seat that has just regained `heal` points of life."""
    words = (seat, f" healed {heal}, up to {life}.")
    return Event("heal", words, {"seat": seat, "heal": heal})


def knocked_out(state: State, seat: Seat) -> Event:
    """Return the event that announces that the seat has no life left and is out of the game."""
    holding = f", holding {_card_names(state, state.hands[seat])}" if state.hands[seat] else ""
    return Event("knockout", (seat, f" got knocked out{holding}."), {"seat": seat})


def reshuffled() -> Event:
    """Return the event for shuffling the discards into a new deck."""
    return Event("shuffle", ("The discards were shuffled into a new deck.",))


def drew(state: State, seat: Seat, kinds: Sequence[Kind]) -> Event:
    """Return the event for drawing cards. Other seats are told only how many."""
    facts = {"seat": seat, "number": len(kinds)}
    masked = Event("draw", (seat, f" drew {count(len(kinds), 'card')}."), facts)
    words = (seat, f" drew {_card_names(state, kinds)}.")
    return Event("draw", words, {**facts, "cards": tuple(kinds)}, seat, masked)


def _card_names(state: State, kinds: Sequence[Kind]) -> str:
    return ", ".join(state.cards[kind].name for kind in kinds)
