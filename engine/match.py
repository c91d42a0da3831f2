"""A game in progress. Every change to it goes through `Match`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from engine.chance import SeededChance
from engine.errors import IllegalMoveError, SetupError
from engine.events import Event
from engine.game import Game, Move, Outcome, State, View
from engine.setup import Seat, Setup
from engine.text import shorten

RESIGN = "resign"
"""The text that stands for a resignation in the log, and the kind of its event."""


@dataclass(frozen=True, slots=True)
class Command(Generic[Move]):
    """A request to make one move for one seat."""

    seat: Seat
    move: Move
    automatic: bool = False
    """Whether the screen made the move on the player's behalf. Undo goes back past such moves."""


class Entry(NamedTuple):
    """One move in a match's log.

    The setup, the seed and the log are enough to rebuild the match.
    """

    ms: int
    """The playing time at which the move was made, in milliseconds from the start of the match."""
    seat: Seat
    move: str
    """The move in the game's notation, or `RESIGN`."""
    automatic: bool = False
    """Whether the screen made the move on the player's behalf."""


class Match(Generic[State, Move, View]):
    """A game in progress, which checks, applies and logs each move and notifies subscribers.

    It keeps the full state to itself, and gives out only each seat's view.
    """

    def __init__(
        self, game: Game[State, Move, View], setup: Setup, seed: int, log: Iterable[Entry] = ()
    ) -> None:
        check_seats(game, len(setup.players))
        decks = len(setup.players) if game.deck_per_seat else 1
        if len(setup.decks) != decks:
            raise SetupError(f"this table needs {decks} deck(s), not {len(setup.decks)}")
        version = setup.options.get("rules_version", game.rules_version)
        if type(version) is not int or not 0 <= version <= game.rules_version:
            raise SetupError(f"{game.title} has no rules version {shorten(repr(version))}")
        self.game = game
        self.setup = setup
        self.seed = seed
        self.seats = range(len(setup.players))
        self._move_limit = game.most_moves(setup.options)
        self.revision = 0
        """A counter that grows with every change, undo included, to detect a bot's stale answer."""
        self._subscribers: list[Callable[[], None]] = []
        self._rebuild(log)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the match as its log, because subscribers and compiled states do not pickle."""
        return type(self), (self.game, self.setup, self.seed, self._log)

    @property
    def log(self) -> Sequence[Entry]:
        """The moves made so far, oldest first."""
        return self._log

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it is still going on."""
        return self._outcome

    @property
    def on_the_clock(self) -> bool:
        """Whether the match is played in real time, rather than in turns."""
        return self.game.real_time and not self.game.is_practice(self.setup.options)

    def view(self, seat: Seat) -> View:
        """Return all that the seat knows of the game now."""
        return self.game.view(self._state, seat)

    def moves(self, seat: Seat) -> Sequence[Move]:
        """Return the seat's legal moves. There are none if it cannot act now."""
        if self._outcome or seat not in self.seats:
            return ()
        return self.game.moves(self._state, seat)

    def movers(self) -> list[Seat]:
        """Return the seats that can act now."""
        return [seat for seat in self.seats if self.moves(seat)]

    def events(self, seat: Seat | None, since: int = 0) -> list[Event]:
        """Return the events that the seat has seen, from move number `since` on.

        Move 0 is the deal. A seat of None sees every event, secret ones included.
        """
        seen = (event.seen_by(seat) for events in self._events[since:] for event in events)
        return [event for event in seen if event is not None]

    def notate(self, move: Move) -> str:
        """Return the short text that stands for a move about to be made, as the log stores it."""
        return self.game.notate(self._state, move)

    def parse(self, text: str) -> Move:
        """Return the move that the notation stands for now, or raise `MalformedMoveError`."""
        return self.game.parse(self._state, text)

    def refusal(self, seat: Seat, move: Move) -> str | None:
        """Return the reason that the move would be refused, or None if it is legal."""
        if move in self.moves(seat):
            return None
        return self._why_seat_cannot_play(seat) or self.game.refusal(self._state, seat, move)

    def subscribe(self, subscriber: Callable[[], None]) -> Callable[[], None]:
        """Call `subscriber` after every change, and return a function that unsubscribes it."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def submit(self, command: Command[Move], ms: int = 0) -> None:
        """Make the move, or raise `IllegalMoveError` and change nothing.

        `ms` is the playing time to record in the log.
        """
        self._apply(command, ms)
        self._notify_subscribers()

    def resign(self, seat: Seat, ms: int = 0) -> None:
        """End the game with `seat` giving up. `ms` is the playing time to record in the log."""
        self.replay(Entry(ms, seat, RESIGN))

    def replay(self, entry: Entry) -> None:
        """Make the move, or the resignation, that an entry of a log records."""
        self._apply_entry(entry)
        self._notify_subscribers()

    def can_undo(self, seat: Seat) -> bool:
        return self.last_manual_move(seat) is not None

    def undo(self, seat: Seat) -> None:
        """Take back the seat's last move that was not automatic, and every move after it."""
        index = self.last_manual_move(seat)
        if index is None:
            raise IllegalMoveError("There is no move of yours to take back.")
        self._rebuild(self._log[:index])
        self._notify_subscribers()

    def last_manual_move(self, seat: Seat) -> int | None:
        """Return the index in the log of the seat's last move that was not automatic, or None."""
        for index in reversed(range(len(self._log))):
            if self._log[index].seat == seat and not self._log[index].automatic:
                return index
        return None

    def _why_seat_cannot_play(self, seat: Seat) -> str | None:
        """Return why the seat can make no move (the game is over, or no such seat), or else
        None."""
        if self._outcome:
            return "The game is over."
        return None if seat in self.seats else f"There is no seat {seat} at this table."

    def _rebuild(self, log: Iterable[Entry]) -> None:
        """Deal again from the seed, and play the moves of `log`."""
        deal: list[Event] = []
        self._chance = SeededChance(self.seed)
        self._state = self.game.start(self.setup, self._chance, deal)
        self._events = [deal]
        self._log: list[Entry] = []
        self._outcome = self.game.outcome(self._state)
        for entry in log:
            self._apply_entry(entry)

    def _apply_entry(self, entry: Entry) -> None:
        """Make a logged move or resignation, without notifying the subscribers."""
        if entry.move != RESIGN:
            self._apply(Command(entry.seat, self.parse(entry.move), entry.automatic), entry.ms)
            return
        if reason := self._why_seat_cannot_play(entry.seat):
            raise IllegalMoveError(reason)
        self._log.append(entry)
        self._events.append([Event(RESIGN, (entry.seat, " resigned."), {"seat": entry.seat})])
        others = tuple(seat for seat in self._seats_still_in() if seat != entry.seat)
        self._outcome = Outcome(others, "The game was resigned.")

    def _apply(self, command: Command[Move], ms: int) -> None:
        """Check, make and log a move at playing time `ms`, without notifying the subscribers."""
        if (reason := self.refusal(command.seat, command.move)) is not None:
            raise IllegalMoveError(reason)
        entry = Entry(ms, command.seat, self.notate(command.move), command.automatic)
        events: list[Event] = []
        self.game.apply(self._state, command.seat, command.move, self._chance, events)
        self._log.append(entry)
        self._events.append(events)
        self._outcome = self.game.outcome(self._state)
        if self._outcome is None and len(self._log) >= self._move_limit:
            self._outcome = Outcome(self._seats_still_in(), f"Drawn after {len(self._log)} moves.")

    def _seats_still_in(self) -> tuple[Seat, ...]:
        """Return the seats that have not been eliminated."""
        return tuple(seat for seat in self.seats if not self.game.is_out(self._state, seat))

    def _notify_subscribers(self) -> None:
        self.revision += 1
        for subscriber in tuple(self._subscribers):
            subscriber()


AnyMatch = Match[Any, Any, Any]


def check_seats(game: Game[State, Move, View], players: int) -> None:
    """Raise `SetupError` unless the game can be played by that many players."""
    if players not in game.seats:
        low, high = game.seats[0], game.seats[-1]
        allowed = str(low) if low == high else f"{low} to {high}"
        raise SetupError(f"{game.title} is for {allowed} players, not {players}")
