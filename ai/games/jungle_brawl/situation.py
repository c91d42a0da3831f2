"""What a player has to go on when it is their turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import COVER, PLAY, RESOLVE, Effect, Move, Played, State, View
from engine.setup import Seat

NO_CARD = -1
"""The top of an empty active area; as a choice, to resolve."""

Hand = tuple[Kind, ...]
"""Sorted, so that equal hands compare equal."""


class Spot(NamedTuple):
    """The table as everyone sees it, from the seat of the player whose turn it is."""

    top: Kind
    effect: Effect
    """What an Imitate would copy."""
    damage: int
    heal: int
    life: int
    ahead_life: int
    ahead_cards: int
    behind_life: int
    behind_cards: int
    standing: int


Policy = Callable[[Hand, Spot], Kind]
"""A way of playing: the card to play, or `NO_CARD` to resolve."""


def spot_at(
    seat: Seat, life: Sequence[int], sizes: Sequence[int], pile: Sequence[Played], direction: int
) -> Spot:
    ahead = rules.next_living(life, seat, direction)
    behind = rules.next_living(life, seat, -direction)
    top, effect = (pile[-1].card, pile[-1].effect) if pile else (NO_CARD, Effect())
    neighbours = life[ahead], sizes[ahead], life[behind], sizes[behind]
    return Spot(top, effect, *rules.total(pile), life[seat], *neighbours, len(life) - life.count(0))


def spot_in_view(view: View) -> Spot:
    return spot_at(view.turn, view.life, view.hand_sizes, view.pile, view.direction)


def spot_in_state(state: State) -> Spot:
    sizes = [len(hand) for hand in state.hands]
    return spot_at(state.turn, state.life, sizes, state.pile, state.direction)


@cache
def move_of(choice: Kind, covering: bool = False) -> Move:
    if choice == NO_CARD:
        return Move(RESOLVE)
    return Move(COVER if covering else PLAY, choice)


def without(hand: Hand, kind: Kind) -> Hand:
    at = hand.index(kind)
    return hand[:at] + hand[at + 1 :]


def choices(cards: Sequence[Card], hand: Hand, top: Kind) -> list[Kind]:
    """Every legal choice, once."""
    kinds = list(dict.fromkeys(hand))
    if top == NO_CARD:
        return kinds
    return [*(kind for kind in kinds if rules.can_react(cards, kind, top)), NO_CARD]


def sensible(cards: Sequence[Card], hand: Hand, spot: Spot) -> list[Kind]:
    """The choices that nobody would call daft: no giving up, and no special spent on nothing."""
    legal = choices(cards, hand, spot.top)
    if spot.damage >= spot.life:
        return [choice for choice in legal if choice != NO_CARD] or legal
    if not (spot.damage or spot.heal):
        return [c for c in legal if c == NO_CARD or not cards[c].special] or legal
    return legal


def pick(odds: Mapping[Kind, float], rng: Random) -> Kind:
    """A choice drawn by its odds."""
    left = rng.random()
    for choice, chance in odds.items():
        left -= chance
        if left < 0:
            return choice
    return choice
