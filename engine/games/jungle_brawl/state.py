"""Jungle Brawl's state and moves, and the view that one seat has of the state."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.powers import TablePowers, powers_of
from engine.setup import Seat

COVER, PLAY, RESOLVE = "cover", "play", "resolve"
DRAW, SHUFFLE, DISCARD = "draw", "shuffle", "discard"
PRICKED_OUT = "pricked out"
CLOCKWISE = 1
NO_CARD = -1
"""The value that stands for no card: in a move that takes the pile, or atop an empty pile."""


class Move(NamedTuple):
    """A move: `COVER` sets a card aside, `PLAY` plays one, `RESOLVE` takes the pile's damage."""

    verb: str
    card: Kind = NO_CARD


DEAL = Move("deal")
"""The move that starts the next game of a match. Any seat may make it."""


class Series(NamedTuple):
    """Where a game stands in its match. A single game is a match to one win."""

    wins: int = 1
    """The number of games that a player must win to take the match."""
    winners: tuple[Seat, ...] = ()
    """The winner of each game before this one."""

    @property
    def number(self) -> int:
        """The number of this game in the match, counting from 1."""
        return len(self.winners) + 1

    @property
    def shuffles(self) -> str:
        """The stream of chance from which this game's deck is shuffled.

        Each game has its own, so its cards do not depend on how the earlier games were played.
        """
        return f"deck {self.number}" if self.winners else "deck"


class Effect(NamedTuple):
    """The damage, healing and change of direction that a played card added to the pile.

    An Imitate card, which copies the card under it, has that card's effect.
    """

    damage: int = 0
    heal: int = 0
    flips: bool = False
    """Whether the card reversed the direction of play."""
    own_damage: int = 0
    """The part of `damage` that its player's charms added, which cannot hurt that player."""
    own_heal: int = 0
    """The part of `heal` that its player's charms added, which can heal nobody else."""


class PlayedCard(NamedTuple):
    """A card in the pile, with who played it and what it did."""

    seat: Seat
    card: Kind
    effect: Effect


HistoryEntry = tuple[Seat, str, int]
"""One public action, as a seat, a verb and a number.

The number is the card for `PLAY` and `DISCARD`, the damage for `RESOLVE`, the number of cards for
`DRAW`, the size of the new deck for `SHUFFLE`, and the thorns that knocked the seat out for
`PRICKED_OUT`.
"""


@dataclass(slots=True)
class OpenTable:
    """The face-up part of the state: life, discards, the pile and whose turn it is.

    Bots use it to play and take piles without knowing anyone's hand.
    """

    cards: tuple[Card, ...]
    """The kinds of card in the deck, indexed by `Kind`."""
    life: list[int]
    discards: list[Kind]
    pile: list[PlayedCard]
    """The stack of played cards whose damage someone will have to take, the top one last.

    The rule book calls it the active area.
    """
    direction: int
    """The direction of play: 1 for clockwise, or -1."""
    turn: Seat
    powers: TablePowers


@dataclass(slots=True)
class State(OpenTable):
    """The whole state of a game, hidden cards included."""

    hands: list[list[Kind]]
    covers: list[Kind]
    """The card that each seat set aside face down before play, which stays secret and out of the
    game. The list grows as seats choose.
    """
    deck: list[Kind]
    starter: Seat
    """The seat that plays the first card of the game."""
    history: list[HistoryEntry]
    drawn: list[list[Kind]]
    """Every card that each seat has been dealt or has drawn, in order."""
    series: Series
    first_powers: TablePowers
    """The powers with which each game of the match begins."""

    @property
    def covering(self) -> bool:
        """Whether some seat has yet to choose its cover card, which is set aside before play."""
        return len(self.covers) < len(self.life)


@dataclass(frozen=True, slots=True)
class View:
    """Everything that one seat can see of the game."""

    seat: Seat
    cards: tuple[Card, ...]
    life: tuple[int, ...]
    hand: tuple[Kind, ...]
    hand_sizes: tuple[int, ...]
    cover: Kind | None
    """The card that the viewer set aside face down before play, for the whole game, or None until
    it is chosen.
    """
    covered: int
    """The number of seats that have set aside one card face down, as each must before play."""
    deck_size: int
    discards: tuple[Kind, ...]
    pile: tuple[PlayedCard, ...]
    direction: int
    turn: Seat
    starter: Seat
    history: tuple[HistoryEntry, ...]
    drawn: tuple[Kind, ...]
    """Every card that the viewer has been dealt or has drawn, in order."""
    series: Series
    powers: TablePowers = ()
    first_powers: TablePowers = ()
    peeked: tuple[Kind, ...] = ()
    """The cards at the top of the deck that a charm shows the viewer, the next one first."""
    spied: tuple[tuple[Kind, ...], ...] = ()
    """Every seat's hand, sorted, if a charm shows them to the viewer."""

    @property
    def covering(self) -> bool:
        """Whether some seat has yet to choose its cover card, which is set aside before play."""
        return self.covered < len(self.life)

    def unseen(self) -> list[Kind]:
        """Return the cards hidden from the viewer: the deck, and the other players' hands and the
        cards that they set aside face down, less any that a charm shows.
        """
        left = [card.count for card in self.cards]
        seen = [*self.hand, *self.discards, *(played.card for played in self.pile)]
        seen += self.peeked
        seen += [k for seat, hand in enumerate(self.spied) if seat != self.seat for k in hand]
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
        series=state.series,
        powers=state.powers,
        first_powers=state.first_powers,
    )


def view_of(state: State, seat: Seat) -> View:
    own = powers_of(state.powers, seat)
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
        peeked=tuple(reversed(state.deck[-own.peek :])) if own.peek else (),
        spied=tuple([tuple(sorted(hand)) for hand in state.hands]) if own.spies else (),
        series=state.series,
        powers=state.powers,
        first_powers=state.first_powers,
    )


def known_hands(view: View) -> list[list[Kind]]:
    """Return each seat's hand if the viewer can see it, and otherwise an empty list."""
    hands = [list(view.spied[seat]) if view.spied else [] for seat in range(len(view.life))]
    hands[view.seat] = list(view.hand)
    return hands


def open_table_of(view: View) -> OpenTable:
    """Return a copy of the face-up table, without its discards, on which to try a move."""
    life, pile = list(view.life), list(view.pile)
    return OpenTable(view.cards, life, [], pile, view.direction, view.turn, view.powers)


def guess_from(view: View, rng: Random, unseen: list[Kind] | None = None) -> State:
    """Return a random state that fits the view, with the unseen cards dealt uniformly.

    A caller that guesses many times can pass `view.unseen()` as `unseen`, to save time.
    """
    deck = view.unseen() if unseen is None else unseen.copy()
    Chance(rng).shuffle(deck)
    hands = known_hands(view)
    for hand, size in zip(hands, view.hand_sizes, strict=True):
        hand += [deck.pop() for _ in range(size - len(hand))]
    covers = [
        view.cover if seat == view.seat and view.cover is not None else deck.pop()
        for seat in range(view.covered)
    ]
    return state_from(view, hands, covers, deck)


def state_from(view: View, hands: list[list[Kind]], covers: list[Kind], deck: list[Kind]) -> State:
    """Return the state that fits the view and has the given hidden cards.

    `covers` holds the card that each seat set aside face down before play. The cards that the
    viewer has peeked at are put on top of `deck`.
    """
    deck += reversed(view.peeked)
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
        series=view.series,
        powers=view.powers,
        first_powers=view.first_powers,
    )
