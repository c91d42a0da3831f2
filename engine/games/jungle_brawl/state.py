"""The table, the moves, and what one seat sees of it all."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.games.jungle_brawl.cards import Card, Kind
from engine.setup import Seat

COVER, PLAY, RESOLVE = "cover", "play", "resolve"
DRAW, SHUFFLE, DISCARD = "draw", "shuffle", "discard"
CLOCKWISE = 1
NO_CARD = -1
"""The card of a move that has none, and the top of an empty active area."""


class Move(NamedTuple):
    verb: str
    card: Kind = NO_CARD


class Effect(NamedTuple):
    """What a card did when it was played. An Imitate has the effect that it copied."""

    damage: int = 0
    heal: int = 0
    flips: bool = False


class Played(NamedTuple):
    """A card in the active area."""

    seat: Seat
    card: Kind
    effect: Effect


Step = tuple[Seat, str, int]
"""Something that everyone saw: a seat, a verb, and the card played or discarded, the number of
cards drawn or the damage resolved."""


@dataclass(slots=True)
class Table:
    """What lies open for all to see."""

    cards: tuple[Card, ...]
    life: list[int]
    discards: list[Kind]
    pile: list[Played]
    """The active area."""
    direction: int
    turn: Seat


@dataclass(slots=True)
class State(Table):
    hands: list[list[Kind]]
    covers: list[Kind]
    """By seat, as far as they have been chosen."""
    deck: list[Kind]
    starter: Seat
    """Who starts the first brawl."""
    history: list[Step]
    drawn: list[list[Kind]]
    """By seat, every card that it has picked up, in order."""

    @property
    def covering(self) -> bool:
        return len(self.covers) < len(self.life)


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat
    cards: tuple[Card, ...]
    life: tuple[int, ...]
    hand: tuple[Kind, ...]
    hand_sizes: tuple[int, ...]
    cover: Kind | None
    covered: int
    """How many seats have chosen their cover card."""
    deck_size: int
    discards: tuple[Kind, ...]
    pile: tuple[Played, ...]
    direction: int
    turn: Seat
    starter: Seat
    history: tuple[Step, ...]
    drawn: tuple[Kind, ...]

    @property
    def covering(self) -> bool:
        return self.covered < len(self.life)

    def unseen(self) -> list[Kind]:
        """The cards that are in the deck, in other hands or on other life cards."""
        left = [card.count for card in self.cards]
        seen = [*self.hand, *self.discards, *(played.card for played in self.pile)]
        for kind in seen if self.cover is None else [*seen, self.cover]:
            left[kind] -= 1
        return [kind for kind, copies in enumerate(left) for _ in range(copies)]


def copy_of(state: State) -> State:
    return State(
        cards=state.cards,
        life=state.life.copy(),
        hands=[hand.copy() for hand in state.hands],
        covers=state.covers.copy(),
        deck=state.deck.copy(),
        discards=state.discards.copy(),
        pile=state.pile.copy(),
        direction=state.direction,
        turn=state.turn,
        starter=state.starter,
        history=state.history.copy(),
        drawn=[cards.copy() for cards in state.drawn],
    )


def view_of(state: State, seat: Seat) -> View:
    return View(
        seat=seat,
        cards=state.cards,
        life=tuple(state.life),
        hand=tuple(state.hands[seat]),
        hand_sizes=tuple(len(hand) for hand in state.hands),
        cover=state.covers[seat] if seat < len(state.covers) else None,
        covered=len(state.covers),
        deck_size=len(state.deck),
        discards=tuple(state.discards),
        pile=tuple(state.pile),
        direction=state.direction,
        turn=state.turn,
        starter=state.starter,
        history=tuple(state.history),
        drawn=tuple(state.drawn[seat]),
    )


def guess_from(view: View, rng: Random, unseen: list[Kind] | None = None) -> State:
    """A caller that guesses many times can work out `view.unseen()` once."""
    deck = view.unseen() if unseen is None else unseen.copy()
    Chance(rng).shuffle(deck)
    hands = [
        list(view.hand) if seat == view.seat else [deck.pop() for _ in range(size)]
        for seat, size in enumerate(view.hand_sizes)
    ]
    covers = [
        view.cover if seat == view.seat and view.cover is not None else deck.pop()
        for seat in range(view.covered)
    ]
    return state_from(view, hands, covers, deck)


def state_from(view: View, hands: list[list[Kind]], covers: list[Kind], deck: list[Kind]) -> State:
    """The state that looks like this view, with the unseen cards where they are given."""
    drawn: list[list[Kind]] = [[] for _ in hands]
    drawn[view.seat] += view.drawn
    return State(
        cards=view.cards,
        life=list(view.life),
        hands=hands,
        covers=covers,
        deck=deck,
        discards=list(view.discards),
        pile=list(view.pile),
        direction=view.direction,
        turn=view.turn,
        starter=view.starter,
        history=list(view.history),
        drawn=drawn,
    )
