"""The protocol that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from engine.chance import Chance
from engine.errors import DeckError
from engine.events import Event
from engine.setup import Data, Deck, Seat, Setup
from engine.text import fold

State = TypeVar("State")
Move = TypeVar("Move", bound=Hashable)
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winners: tuple[Seat, ...]
    """One seat, or those that share a draw."""
    reason: str
    """Why it ended, in a sentence with no player's name in it."""

    @property
    def is_draw(self) -> bool:
        return len(self.winners) > 1

    def score(self, seat: Seat) -> float:
        return 1 / len(self.winners) if seat in self.winners else 0.0


@dataclass(frozen=True, slots=True)
class DeckEntry:
    """One of a deck's different cards, as its designer reads it."""

    name: str
    count: int
    text: str
    """Its rules text, made from its data."""


class Game(ABC, Generic[State, Move, View]):
    """A rule book. It holds no state, and has no current player: any seat may have moves."""

    name: str
    title: str
    rules_version: int = 1
    """The newest rules. The setup of an older save asks for its own in the option of this name."""
    seats: range = range(2, 3)
    default_seats: int = 2
    deck_per_seat: bool = True
    rule_sets: tuple[str, ...] = ()
    """The values of the `rules` option, the default first, if the game has several."""
    real_time: bool = False
    """Whether the seats play at once, against a clock. Such a game's bots have a speed."""
    practice_mode: str = ""
    """What a real-time game calls playing it in turns, if it can be."""
    dealt_means: str = ""
    """Which cards `cards_dealt` gives, to end the sentence "A card counts as drawn if it is"."""
    option_sizes: tuple[int, ...] = ()
    """For deal codes: how many values each of `options_as_numbers` can take. It never changes."""
    move_limit: int
    """Where `Match` calls a draw: far beyond any real game."""

    @abstractmethod
    def check_deck(self, data: Data) -> Deck:
        """Raises `DeckError` unless the data make a playable deck."""

    def deck_entries(self, deck: Deck) -> Sequence[DeckEntry]:
        """Each different card of a deck."""
        return ()

    def cards_played(self, view: View, events: Sequence[Event]) -> Sequence[str]:
        """The name of each card that the viewer played in these events."""
        return ()

    def cards_dealt(self, state: State, seat: Seat) -> Collection[str]:
        """The names of the cards that an opening state gives the seat, by the shuffle alone.

        A game in which a seat gets its whole deck has `with_card_replaced` instead.
        """
        return ()

    def with_card_replaced(self, deck: Deck, name: str, by: str) -> Deck:
        """The deck with one copy of a card changed for another of its cards, or `DeckError`."""
        raise DeckError(f"a deck of {self.title} is played as it is")

    def rule_set_named(self, typed: str) -> str | None:
        """The one of `rule_sets` that a player means, if any."""
        return next((name for name in self.rule_sets if name == fold(typed)), None)

    def table_options(self, rule_set: str = "", practice: bool = False) -> Data:
        """The options of a setup that is played by that rule set, and in practice mode or not."""
        return {"rules": rule_set} if rule_set else {}

    def is_practice(self, options: Data) -> bool:
        """Whether a setup's options choose the practice mode."""
        return False

    def options_as_numbers(self, options: Data) -> Sequence[int]:
        """For deal codes: the options of a table that has been laid, but for its rule set."""
        return ()

    def options_from_numbers(self, numbers: Sequence[int]) -> Data:
        return {}

    @abstractmethod
    def start(self, setup: Setup, chance: Chance, events: list[Event] | None = None) -> State:
        """The opening state. Raises `SetupError` for any setup that it cannot use."""

    @abstractmethod
    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        """The legal moves; none if that seat cannot act now."""

    @abstractmethod
    def apply(
        self,
        state: State,
        seat: Seat,
        move: Move,
        chance: Chance,
        events: list[Event] | None = None,
    ) -> None:
        """Makes a legal move in place, and tells what happened if given a list."""

    @abstractmethod
    def view(self, state: State, seat: Seat) -> View:
        """A frozen, picklable value: all that the seat knows, and nothing else."""

    @abstractmethod
    def guess(self, view: View, rng: Random) -> State:
        """A fresh state that looks like this view, with the unseen cards dealt at random."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    def tell_ending(self, view: View, outcome: Outcome, names: Sequence[str]) -> str:
        """How the game ended for the viewer. Unlike the outcome's reason, it may name players."""
        return outcome.reason

    def places(self, view: View, outcome: Outcome, seats: int) -> Sequence[int]:
        """Where each seat came, from 1. Those who are level share a place."""
        return [1 if seat in outcome.winners else 2 for seat in range(seats)]

    def is_out(self, state: State, seat: Seat) -> bool:
        """Whether the seat has lost already, and so has no share in a draw."""
        return False

    def starter(self, view: View) -> Seat | None:
        """The seat that was drawn to move first, in a game that draws one as it deals."""
        return None

    def between_rounds(self, view: View) -> bool:
        """In a match of several deals: whether one is over, so that the next move deals again."""
        return False

    @abstractmethod
    def notate(self, state: State, move: Move) -> str:
        """The short text for a move about to be made. Saves hold it, so it never changes."""

    @abstractmethod
    def parse(self, state: State, text: str) -> Move:
        """The inverse of `notate`. Raises `MalformedMoveError`."""

    def mask(self, text: str) -> str:
        """A move's notation as the other seats see it."""
        return text

    @abstractmethod
    def refusal(self, state: State, seat: Seat, move: Move) -> str:
        """Why a move is illegal, in a player's words and from what that seat knows."""

    @abstractmethod
    def describe(self, view: View, move: Move) -> str:
        """One of the viewer's moves as a short instruction: `Play Reflect`."""

    @abstractmethod
    def progress(self, view: View) -> str:
        """How far the game has come, in at most 28 characters, for lists of saves."""


AnyGame = Game[Any, Any, Any]
