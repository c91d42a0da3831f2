"""All that a screen may show of a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.events import Event
from engine.game import Move, Outcome, View
from engine.match import Match
from engine.setup import Player, Seat
from engine.text import printable
from tui.drawing.cells import fit
from tui.drawing.palette import SEAT_INKS

_NAME_WIDTH = 14


@dataclass(frozen=True, slots=True, eq=False)
class Sight(Generic[Move, View]):
    seat: Seat
    view: View
    moves: Sequence[Move]
    players: tuple[Player, ...]
    outcome: Outcome | None
    ms: int
    """The clock at the last move."""
    events: Sequence[Event]
    recent: int
    """How many of the last events came with or after the player's last decision."""
    fresh: Sequence[Event]
    """What has only just happened, to animate: nothing after a resume or an undo."""
    revealed: Mapping[Seat, View]
    """The other seats' views, in a replay of a game that is over."""

    def name(self, seat: Seat) -> str:
        return fit(printable(self.players[seat].name), _NAME_WIDTH)

    def level(self, seat: Seat) -> str:
        bot = self.players[seat].bot
        return printable(bot.level).capitalize() if bot else ""

    def ink(self, seat: Seat) -> str:
        return SEAT_INKS[(seat - self.seat) % len(self.players)]


AnySight = Sight[Any, Any]


def look(
    match: Match[Any, Move, View],
    seat: Seat,
    *,
    players: tuple[Player, ...] | None = None,
    moved: bool = False,
    reveal: bool = False,
) -> Sight[Move, View]:
    """What the seat sees now. `moved` says that the last move is news."""
    log = match.log
    witness = None if reveal else seat
    numbers = range(len(log), 0, -1)
    decided = next((n for n in numbers if log[n - 1].seat == seat and not log[n - 1].automatic), 0)
    return Sight(
        seat=seat,
        view=match.view(seat),
        moves=match.moves(seat),
        players=players or match.setup.players,
        outcome=match.outcome,
        ms=log[-1].ms if log else 0,
        events=match.events(witness),
        recent=len(match.events(witness, decided)),
        fresh=match.events(witness, len(log)) if moved else (),
        revealed={s: match.view(s) for s in match.seats if s != seat} if reveal else {},
    )
