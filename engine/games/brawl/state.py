"""The table, the moves, and what one seat sees of it all."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.games.brawl.cards import FREEZE, PRESS, Card, Character
from engine.setup import Seat

SEATS = (0, 1)
NOWHERE = -1


class Move(NamedTuple):
    verb: str
    """The type of the card played, or else `discard`, `stop` or `deal`."""
    target: int = NOWHERE
    """A Base's id; for a Base card, a lane."""
    far: bool = False
    """Whether it goes on the opponent's side."""
    from_pile: bool = False
    """Whether the card is the top discard (C7) rather than the top of the deck."""
    on_base: bool = False
    """Whether a Press goes on the Base's modifiers (C13) rather than on a Block."""


DISCARD, STOP, DEAL = Move("discard"), Move("stop"), Move("deal")


class Side(NamedTuple):
    """One player's side of a Base."""

    cards: tuple[Card, ...] = ()
    """From the Base outwards."""
    hits: int = 0
    closed: bool = False

    @property
    def colour(self) -> str:
        return self.cards[0].colour if self.cards else ""


class Modifiers(NamedTuple):
    """What lies on a Base itself (C9), and what that comes to."""

    cards: tuple[Card, ...] = ()
    """From the Base upwards, with the Presses and what they cancelled."""
    worth: int = 1
    """How many Bases it counts as (C11)."""
    reversed: bool = False
    held: bool = False

    @property
    def in_force(self) -> bool:
        """Whether any is left for a Press to cancel (C13)."""
        return bool(self.cards) and self.cards[-1].type != PRESS


class Base(NamedTuple):
    """A Base with all that lies on it. A play replaces it, so states and views can share it."""

    id: int
    """From 1, in the order played; never reused within a round."""
    lane: int
    card: Card
    sides: tuple[Side, Side] = (Side(), Side())
    """By seat."""
    freeze: Card | None = None
    modifiers: Modifiers = Modifiers()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The Base card and all that lies on it."""
        cards = (self.card, *self.sides[0].cards, *self.sides[1].cards, *self.modifiers.cards)
        return (*cards, self.freeze) if self.freeze else cards


class RoundResult(NamedTuple):
    """How a round ended, or would if it ended now."""

    winner: Seat | None
    bases: tuple[int, int]
    hits: tuple[int, int] | None = None
    """Each side's Hits in all, where equal Bases made them count (B10)."""


@dataclass(frozen=True, slots=True)
class MatchRules:
    """What holds for the whole match."""

    characters: tuple[Character, ...]
    colours: bool
    training: bool
    wins: int
    lanes: int
    player: Seat
    """The seat whose side the log calls "your side"."""

    @property
    def rounds(self) -> int:
        """The most that a match can take (B10). A single round stands even if drawn."""
        return 1 if self.wins == 1 else 2 * self.wins + 1


@dataclass(slots=True)
class State:
    rules: MatchRules
    round: int
    results: tuple[RoundResult, ...]
    bases: list[Base]
    """From left to right."""
    laid: int
    """How many Bases this round has seen."""
    decks: list[list[Card]]
    """The top card is the last."""
    discards: list[list[Card]]
    removed: list[Card]
    """What Clears and specials took off the table."""
    offers: tuple[bool, bool]
    turn: Seat | None
    """None in real time."""
    starter: Seat | None

    @property
    def round_over(self) -> bool:
        return len(self.results) == self.round


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat
    rules: MatchRules
    round: int
    results: tuple[RoundResult, ...]
    bases: tuple[Base, ...]
    laid: int
    top: Card | None
    """The top card of the viewer's deck."""
    deck_sizes: tuple[int, ...]
    discards: tuple[tuple[Card, ...], ...]
    """By seat, the top one last. Under Standard rules the opponent's are unseen and left out."""
    discard_sizes: tuple[int, ...]
    removed: tuple[Card, ...]
    offers: tuple[bool, bool]
    turn: Seat | None
    starter: Seat | None

    @property
    def round_over(self) -> bool:
        return len(self.results) == self.round

    @property
    def score(self) -> tuple[int, int]:
        return rounds_won(self.results)

    def card(self, from_pile: bool = False) -> Card | None:
        """What the viewer would play from the deck, or from the discards."""
        if not from_pile:
            return self.top
        pile = self.discards[self.seat]
        return pile[-1] if pile and self.rules.colours else None

    def unseen(self, seat: Seat) -> list[Card]:
        """That seat's cards which the viewer has not seen this round, the Freezes first."""
        shown = [*self.discards[seat], *self.removed, self.top]
        for base in self.bases:
            shown += base.cards
        seen = Counter(card.name for card in shown if card and card.owner == seat)
        cards = []
        for card in self.rules.characters[seat].cards:
            if seen.get(card.name):
                seen[card.name] -= 1
            else:
                cards.append(card)
        return sorted(cards, key=lambda card: card.type != FREEZE)


def rounds_won(results: tuple[RoundResult, ...]) -> tuple[int, int]:
    winners = [result.winner for result in results]
    return winners.count(0), winners.count(1)


def copy_of(state: State) -> State:
    return State(
        rules=state.rules,
        round=state.round,
        results=state.results,
        bases=state.bases.copy(),
        laid=state.laid,
        decks=[state.decks[0].copy(), state.decks[1].copy()],
        discards=[state.discards[0].copy(), state.discards[1].copy()],
        removed=state.removed.copy(),
        offers=state.offers,
        turn=state.turn,
        starter=state.starter,
    )


def view_of(state: State, seat: Seat) -> View:
    deck = state.decks[seat]
    return View(
        seat=seat,
        rules=state.rules,
        round=state.round,
        results=state.results,
        bases=tuple(state.bases),
        laid=state.laid,
        top=deck[-1] if deck else None,
        deck_sizes=tuple(len(deck) for deck in state.decks),
        discards=tuple(
            tuple(state.discards[s]) if s == seat or state.rules.colours else () for s in SEATS
        ),
        discard_sizes=tuple(len(pile) for pile in state.discards),
        removed=tuple(state.removed),
        offers=state.offers,
        turn=state.turn,
        starter=state.starter,
    )


def shuffled_deck(cards: list[Card], chance: Chance) -> list[Card]:
    """A deck: the Freezes at the bottom, the rest shuffled (B2)."""
    rest = [card for card in cards if card.type != FREEZE]
    chance.shuffle(rest)
    return [card for card in cards if card.type == FREEZE] + rest


def guess_from(view: View, rng: Random) -> State:
    return state_from(view, [shuffled_deck(view.unseen(seat), Chance(rng)) for seat in SEATS])


def state_from(view: View, unseen: list[list[Card]]) -> State:
    """The state in which each seat's unseen cards lie in that order, from the deck's bottom up.

    Those that the deck has no room for were discarded face down.
    """
    sizes = view.deck_sizes
    decks = [unseen[seat][: sizes[seat]] for seat in SEATS]
    if view.top:
        decks[view.seat].append(view.top)
    return State(
        rules=view.rules,
        round=view.round,
        results=view.results,
        bases=list(view.bases),
        laid=view.laid,
        decks=decks,
        discards=[[*view.discards[seat], *unseen[seat][sizes[seat] :]] for seat in SEATS],
        removed=list(view.removed),
        offers=view.offers,
        turn=view.turn,
        starter=view.starter,
    )
