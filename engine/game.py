"""The protocol that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from engine.chance import Chance
from engine.charms import Charm, Pronouns, Vocabulary
from engine.errors import DeckError
from engine.events import Event
from engine.rounds import read_wins
from engine.setup import Data, Deck, Seat, Setup
from engine.text import fold

State = TypeVar("State")
Move = TypeVar("Move", bound=Hashable)
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winners: tuple[Seat, ...]
    """The seat that won, or all the seats that share a draw."""
    reason: str
    """A sentence that says why the game ended, with no player's name in it."""

    @property
    def is_draw(self) -> bool:
        return len(self.winners) > 1

    def score(self, seat: Seat) -> float:
        """Return 1 if the seat won, 0 if it lost, and an equal share of 1 if it drew."""
        return 1 / len(self.winners) if seat in self.winners else 0.0


@dataclass(frozen=True, slots=True)
class DeckEntry:
    """One distinct card of a deck, with its number of copies, for reports on the deck."""

    name: str
    count: int
    text: str
    """The card's rules text, generated from its data."""


class Game(ABC, Generic[State, Move, View]):
    """The rules of one game.

    It holds no state. There is no current player, because several seats may have moves at once.
    """

    name: str
    """The game's name in commands and files, such as `jungle-brawl`."""
    title: str
    """The game's name as the player sees it, such as `Jungle Brawl`."""
    rules_version: int = 1
    """The number of the game's current rules.

    A game that began under older rules has their number in its setup option `rules_version`.
    """
    seats: range = range(2, 3)
    """The numbers of players that the game allows."""
    default_seats: int = 2
    """The number of players at a table unless another number is chosen."""
    deck_per_seat: bool = True
    """Whether each seat has its own deck, rather than the table sharing one."""
    rule_sets: tuple[str, ...] = ()
    """The values of the `rules` option, the default first, if the game has several."""
    real_time: bool = False
    """Whether the seats play at once, against a clock. Such a game's bots have a speed."""
    training_name: str = ""
    """The name of a real-time game's turn-based variant, such as "Training", if it has one."""
    has_matches: bool = False
    """Whether a table can play several rounds, until someone has as many as its option `wins`."""
    usual_wins: int = 1
    """The wins that take the match at a table whose options do not say."""
    dealt_description: str = ""
    """The words that end "A card counts as drawn if it is ..." in the arena's report on cards.

    They describe what `cards_dealt` returns, and are empty if the game does not implement it.
    """
    option_sizes: tuple[int, ...] = ()
    """The count of possible values for each number that `options_as_numbers` returns.

    Deal codes depend on these counts, so they must never change.
    """
    charm_effects: Vocabulary = MappingProxyType({})
    """The effects from which the game's charms are made."""
    move_limit: int
    """The number of moves after which `Match` calls a draw. It is far beyond any real game."""

    @abstractmethod
    def check_deck(self, data: Data) -> Deck:
        """Return the deck that the data describe, or raise `DeckError` if it is not playable."""

    def deck_entries(self, deck: Deck) -> Sequence[DeckEntry]:
        """Return the name, number of copies and rules text of each distinct card in the deck."""
        return ()

    def cards_played(self, view: View, events: Sequence[Event]) -> Sequence[str]:
        """Return the name of each card that the view's seat played in these events."""
        return ()

    def cards_dealt(self, state: State, seat: Seat) -> Collection[str]:
        """Return the names of the cards that the shuffle gave the seat in an opening state.

        A game in which a seat goes through its whole deck implements `with_card_replaced` instead.
        """
        return ()

    def with_card_replaced(self, deck: Deck, name: str, by: str) -> Deck:
        """Return the deck with one copy of the card `name` swapped for a copy of the card `by`.

        Both cards are in the deck. Raise `DeckError` if the rules do not allow the result.
        """
        raise DeckError(f"a deck of {self.title} is played as it is")

    def rule_set_named(self, typed: str) -> str | None:
        """Return the member of `rule_sets` that a player's typed text names, or None."""
        return next((name for name in self.rule_sets if name == fold(typed)), None)

    def table_options(self, rule_set: str = "", practice: bool = False) -> Data:
        """Return the setup options that choose this rule set.

        If `practice` is true, they also make a real-time game be played in turns, with no clock.
        """
        return {"rules": rule_set} if rule_set else {}

    def why_not_among_friends(self, rule_set: str, practice: bool) -> str | None:
        """Return the reason that several people cannot play this way at one screen, or None."""
        return None

    def is_timed(self, options: Data) -> bool:
        """Return whether a table with these options is played in real time, and not in turns."""
        return self.real_time and not self.is_practice(options)

    def is_practice(self, options: Data) -> bool:
        """Return whether a setup's options choose to play a real-time game in turns.

        Brawl calls this Training. It has nothing to do with the coach's practice positions.
        """
        return False

    def wins_to_take(self, options: Data) -> int:
        """Return the wins that take a match with these options, or raise `SetupError`."""
        return read_wins(options, self.usual_wins) if self.has_matches else 1

    def most_moves(self, options: Data) -> int:
        """Return `move_limit`, or more at a table whose options make the match far longer."""
        return self.move_limit

    def rated_wins(self, seats: int) -> int | None:
        """Return the wins that a rated match of that many players must be played to, if any."""
        return None

    def second_phase_begins(self, boss: Pronouns) -> str:
        """Return the words that end "The second phase begins ...", in a game that has bosses."""
        return ""

    def tell_totals(self, options: Data, held: Sequence[Charm]) -> list[str]:
        """Return a few words on each figure that a seat's charms add up to as a game begins."""
        return []

    def starting_life(self, options: Data, held: Sequence[Charm]) -> int | None:
        """Return the life with which the holder of these charms begins, in a game that has life."""
        return None

    def cards_lacking(self, deck: Data, charm: Charm) -> list[str]:
        """Return the cards that a charm names and that a shared deck does not have."""
        return []

    def tell_options(self, options: Data) -> list[str]:
        """Return a sentence on each of a campaign's options that departs from the rule book."""
        return []

    def options_as_numbers(self, options: Data) -> Sequence[int]:
        """Encode a setup's options, other than the rule set, as numbers for a deal code."""
        return ()

    def options_from_numbers(self, numbers: Sequence[int]) -> Data:
        """Return the setup options that `options_as_numbers` encoded as these numbers."""
        return {}

    @abstractmethod
    def start(self, setup: Setup, chance: Chance, events: list[Event] | None = None) -> State:
        """Deal and return the opening state, or raise `SetupError` if the setup cannot be used."""

    @abstractmethod
    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        """Return the seat's legal moves. There are none if it cannot act now."""

    @abstractmethod
    def apply(
        self,
        state: State,
        seat: Seat,
        move: Move,
        chance: Chance,
        events: list[Event] | None = None,
    ) -> None:
        """Make a legal move by changing `state`, and append what happened to any `events`."""

    @abstractmethod
    def view(self, state: State, seat: Seat) -> View:
        """Return all that the seat knows and nothing else, as a frozen, picklable value."""

    def conceal(self, view: View) -> View:
        """Return the view less all that only its seat knows, for a screen that friends share."""
        return view

    @abstractmethod
    def guess(self, view: View, rng: Random) -> State:
        """Return a new state that fits the view, with the unseen cards dealt at random."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Return how the game ended, or None if it is still going on."""

    def tell_ending(self, view: View, outcome: Outcome, names: Sequence[str]) -> str:
        """Return a sentence that tells the view's seat how the game ended. It may name players."""
        return outcome.reason

    def places(self, view: View, outcome: Outcome, seats: int) -> Sequence[int]:
        """Return each seat's finishing place, counting from 1. Seats that tie share a place."""
        return [1 if seat in outcome.winners else 2 for seat in range(seats)]

    def is_out(self, state: State, seat: Seat) -> bool:
        """Return whether the seat has already been eliminated, and so has no share in a draw."""
        return False

    def starter(self, view: View) -> Seat | None:
        """Return the seat that the deal chose to move first, or None if the deal chooses none."""
        return None

    def between_rounds(self, view: View) -> bool:
        """Return whether a round of a match has just ended, so that the next move deals again."""
        return False

    def wins_needed(self, view: View) -> tuple[int, ...]:
        """Return the rounds that each seat has yet to win, or nothing in a game without matches."""
        return ()

    @abstractmethod
    def notate(self, state: State, move: Move) -> str:
        """Return the short notation for a move about to be made in `state`.

        Saves store this text, so it must never change.
        """

    @abstractmethod
    def parse(self, state: State, text: str) -> Move:
        """Return the move that `notate` writes as this text, or raise `MalformedMoveError`."""

    def mask(self, text: str) -> str:
        """Return a move's notation as the other seats may see it, with any secret left out."""
        return text

    @abstractmethod
    def refusal(self, state: State, seat: Seat, move: Move) -> str:
        """Return a sentence that tells the player why a move is illegal, giving no secret away."""

    @abstractmethod
    def describe(self, view: View, move: Move) -> str:
        """Return a move by the view's seat as a short instruction, such as `Play Reflect`."""

    @abstractmethod
    def progress(self, view: View) -> str:
        """Return at most 28 characters on how far the game has come, for lists of saves."""


AnyGame = Game[Any, Any, Any]
