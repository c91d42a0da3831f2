"""What a player has to go on when it is their turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from ai.games.jungle_brawl.bots.scene import Scene
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import (
    COVER,
    NO_CARD,
    PLAY,
    RESOLVE,
    Effect,
    Move,
    Played,
    State,
    Table,
    View,
)

Hand = tuple[Kind, ...]
"""Sorted, so that equal hands compare equal."""

_NOTHING_PLAYED = Played(0, NO_CARD, Effect())


class Situation(NamedTuple):
    """The table as everyone sees it, from the seat of the player whose turn it is."""

    top: Kind
    effect: Effect
    """What an Imitate would copy."""
    damage: int
    heal: int
    life: int
    ahead_life: int
    """Of the next player in the direction of play; `behind` is the one before."""
    ahead_cards: int
    behind_life: int
    behind_cards: int
    players_left: int


Policy = Callable[[Hand, Situation], Kind]
"""A way of playing: the card to play, or `NO_CARD` to resolve."""


def situation_at(table: Table | View | Scene, hand_sizes: Sequence[int]) -> Situation:
    life, pile, seat = table.life, table.pile, table.turn
    ahead = rules.next_living(life, seat, table.direction)
    behind = rules.next_living(life, seat, -table.direction)
    _, top, effect = pile[-1] if pile else _NOTHING_PLAYED
    damage, heal = rules.total(pile)
    return Situation(
        top,
        effect,
        damage,
        heal,
        life[seat],
        life[ahead],
        hand_sizes[ahead],
        life[behind],
        hand_sizes[behind],
        len(life) - life.count(0),
    )


def situation_in_view(view: View) -> Situation:
    return situation_at(view, view.hand_sizes)


def situation_in_state(state: State) -> Situation:
    return situation_at(state, [*map(len, state.hands)])


@cache
def move_of(choice: Kind, covering: bool = False) -> Move:
    if choice == NO_CARD:
        return Move(RESOLVE)
    return Move(COVER if covering else PLAY, choice)


def without(hand: Hand, kind: Kind) -> Hand:
    at = hand.index(kind)
    return hand[:at] + hand[at + 1 :]


def legal_choices(cards: Sequence[Card], hand: Hand, top: Kind) -> list[Kind]:
    """Each card that can be played, and `NO_CARD` if there is a pile to resolve."""
    kinds = rules.playable(cards, hand, top)
    return kinds if top == NO_CARD else [*kinds, NO_CARD]


def sensible_choices(cards: Sequence[Card], hand: Hand, situation: Situation) -> list[Kind]:
    """The legal choices, less resolving a deadly pile and spending a special on a harmless one."""
    legal = legal_choices(cards, hand, situation.top)
    if situation.damage >= situation.life:
        return [choice for choice in legal if choice != NO_CARD] or legal
    if not (situation.damage or situation.heal):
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
