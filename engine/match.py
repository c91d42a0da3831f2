"""The command bus: the one place where a game in progress changes."""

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


@dataclass(frozen=True, slots=True)
class Command(Generic[Move]):
    seat: Seat
    move: Move
    automatic: bool = False
    """Made for the player by the screen, so undo goes back past it."""


class Entry(NamedTuple):
    """A line of the log. The setup, the seed and the log are the whole match."""

    ms: int
    seat: Seat
    move: str
    automatic: bool = False


class Match(Generic[State, Move, View]):
    """Validates, applies, logs and announces commands. The state never leaves it."""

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
        self.revision = 0
        """Grows with every change, undo included, so that a bot's late answer can be dropped."""
        self._subscribers: list[Callable[[], None]] = []
        self._rebuild(log)

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to another process as its log: subscribers and compiled states do not pickle."""
        return type(self), (self.game, self.setup, self.seed, self._log)

    @property
    def log(self) -> Sequence[Entry]:
        return self._log

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    @property
    def on_the_clock(self) -> bool:
        """Whether it is played in real time, which a practice game is not."""
        return self.game.real_time and not self.game.is_practice(self.setup.options)

    def view(self, seat: Seat) -> View:
        return self.game.view(self._state, seat)

    def moves(self, seat: Seat) -> Sequence[Move]:
        if self._outcome or seat not in self.seats:
            return ()
        return self.game.moves(self._state, seat)

    def movers(self) -> list[Seat]:
        """The seats that can act now."""
        return [seat for seat in self.seats if self.moves(seat)]

    def events(self, seat: Seat | None, since: int = 0) -> list[Event]:
        """What a seat has seen, from move number `since` on. Move 0 is the deal."""
        seen = (event.seen_by(seat) for events in self._events[since:] for event in events)
        return [event for event in seen if event is not None]

    def notate(self, move: Move) -> str:
        return self.game.notate(self._state, move)

    def parse(self, text: str) -> Move:
        return self.game.parse(self._state, text)

    def refusal(self, seat: Seat, move: Move) -> str | None:
        """Why the move would be refused, or None if it is legal."""
        if move in self.moves(seat):
            return None
        return self._closed_to(seat) or self.game.refusal(self._state, seat, move)

    def subscribe(self, subscriber: Callable[[], None]) -> Callable[[], None]:
        """Calls `subscriber` after every change. Returns a function that unsubscribes."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def submit(self, command: Command[Move], ms: int = 0) -> None:
        """Makes the move, or raises `IllegalMoveError` and changes nothing."""
        self._apply(command, ms)
        self._announce()

    def resign(self, seat: Seat, ms: int = 0) -> None:
        self.replay(Entry(ms, seat, RESIGN))

    def replay(self, entry: Entry) -> None:
        """Submits a line of a log."""
        self._enter(entry)
        self._announce()

    def can_undo(self, seat: Seat) -> bool:
        return self._last_decision(seat) is not None

    def undo(self, seat: Seat) -> None:
        """Takes back the seat's last move made by hand, and everything after it."""
        index = self._last_decision(seat)
        if index is None:
            raise IllegalMoveError("There is no move of yours to take back.")
        self._rebuild(self._log[:index])
        self._announce()

    def _last_decision(self, seat: Seat) -> int | None:
        for index in reversed(range(len(self._log))):
            if self._log[index].seat == seat and not self._log[index].automatic:
                return index
        return None

    def _closed_to(self, seat: Seat) -> str | None:
        if self._outcome:
            return "The game is over."
        return None if seat in self.seats else f"There is no seat {seat} at this table."

    def _rebuild(self, log: Iterable[Entry]) -> None:
        deal: list[Event] = []
        self._chance = SeededChance(self.seed)
        self._state = self.game.start(self.setup, self._chance, deal)
        self._events = [deal]
        self._log: list[Entry] = []
        self._outcome = self.game.outcome(self._state)
        for entry in log:
            self._enter(entry)

    def _enter(self, entry: Entry) -> None:
        if entry.move != RESIGN:
            self._apply(Command(entry.seat, self.parse(entry.move), entry.automatic), entry.ms)
            return
        if reason := self._closed_to(entry.seat):
            raise IllegalMoveError(reason)
        self._log.append(entry)
        self._events.append([Event(RESIGN, (entry.seat, " resigned."), {"seat": entry.seat})])
        others = tuple(seat for seat in self._still_in() if seat != entry.seat)
        self._outcome = Outcome(others, "The game was resigned.")

    def _apply(self, command: Command[Move], ms: int) -> None:
        if (reason := self.refusal(command.seat, command.move)) is not None:
            raise IllegalMoveError(reason)
        entry = Entry(ms, command.seat, self.notate(command.move), command.automatic)
        events: list[Event] = []
        self.game.apply(self._state, command.seat, command.move, self._chance, events)
        self._log.append(entry)
        self._events.append(events)
        self._outcome = self.game.outcome(self._state)
        if self._outcome is None and len(self._log) >= self.game.move_limit:
            self._outcome = Outcome(self._still_in(), f"Drawn after {len(self._log)} moves.")

    def _still_in(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not self.game.is_out(self._state, seat))

    def _announce(self) -> None:
        self.revision += 1
        for subscriber in tuple(self._subscribers):
            subscriber()


AnyMatch = Match[Any, Any, Any]


def check_seats(game: Game[State, Move, View], players: int) -> None:
    """Raises `SetupError` unless the game is for that many players."""
    if players not in game.seats:
        low, high = game.seats[0], game.seats[-1]
        allowed = str(low) if low == high else f"{low} to {high}"
        raise SetupError(f"{game.title} is for {allowed} players, not {players}")
