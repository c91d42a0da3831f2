"""Estimates how many field cards a seat holds back in its hand, and how soon one could get home.

Most players place a field card as soon as they draw it, so a hidden card is usually an action card.
But the fewer field cards a seat has shown, the likelier it is to be holding some back.
"""

from functools import cache, lru_cache
from math import comb
from typing import Final

from engine.games.manifest_jungle.board import Board, Space
from engine.games.manifest_jungle.cards import ACTION, ANYWHERE, DEALT, HAND_SIZE, Card
from engine.games.manifest_jungle.state import State, StateOrView
from engine.setup import Seat

_HOLDING_ODDS: Final = 0.03
"""The odds, before any card is seen, that a player holds back a given number of field cards."""


def held_back_chances(
    position: StateOrView, seat: Seat, deck: tuple[int, int], hidden: int, reserve: int
) -> list[float]:
    """Return the chance that 0, 1, 2 and so on of the seat's `hidden` cards are field cards.

    `deck` is the result of `deck_counts`, and `reserve` is how many cards are still to be drawn.
    """
    cards, actions_seen = position.cards, 0
    for kind in position.discards[seat]:
        actions_seen += cards[kind].type == ACTION
    for kind in position.shown[seat]:
        actions_seen += cards[kind].type == ACTION
    for affixed in position.affixed.values():
        actions_seen += affixed.seat == seat
    dealt = DEALT if position.design is None else HAND_SIZE + position.design.reserves[seat]
    fields_seen = max(0, dealt - reserve - hidden - actions_seen)
    return _chances(deck[0], deck[1], fields_seen, actions_seen, hidden)


def deck_counts(position: StateOrView, seat: Seat) -> tuple[int, int]:
    """Return the numbers of field cards (with mounts) and of action cards in the seat's deck."""
    cards = [position.cards[kind] for kind in position.factions[seat].kinds]
    actions = sum([card.count for card in cards if card.type == ACTION])
    return sum([card.count for card in cards]) - actions, actions


@cache
def _chances(
    fields: int, actions: int, fields_seen: int, actions_seen: int, hidden: int
) -> list[float]:
    """Return the chance of each number of field cards among the hidden ones, by Bayes's rule."""
    weights = [
        (_HOLDING_ODDS if held else 1.0)
        * comb(fields, fields_seen + held)
        * comb(actions, actions_seen + hidden - held)
        for held in range(hidden + 1)
    ]
    total = sum(weights)
    return [weight / total for weight in weights] if total else [1.0] + [0.0] * hidden


def turns_from_hand(state: State, seat: Seat, card: Card, goal: Space) -> int:
    """Return the turns that the card needs to reach `goal` if it is placed on an empty map."""
    traits = card.traits
    steps = _fewest_steps(state.board, seat, goal, traits.diagonal, card.placing == ANYWHERE)
    return (steps + traits.steps - 1) // traits.steps


@lru_cache(maxsize=64)
def _fewest_steps(board: Board, seat: Seat, goal: Space, diagonal: bool, anywhere: bool) -> int:
    """Return the steps to `goal` from the seat's back rank, or from anywhere on its half."""
    steps = board.distances(goal, diagonal)
    return min([steps[space] for space in (board.half(seat) if anywhere else board.ranks[seat][0])])
