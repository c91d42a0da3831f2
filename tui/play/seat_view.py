"""One seat's view of a match, which is all that a screen may show of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.charms import SeatCharms, read_charms
from engine.events import Event
from engine.game import Game, Move, Outcome, View
from engine.match import Match
from engine.setup import ONLOOKER, Player, Seat, level_name
from engine.staging import Staging, read_staging
from engine.text import printable
from tui.drawing.cells import truncate, width_of
from tui.drawing.seats import SEAT_INKS

_NAME_WIDTH = 20


@dataclass(frozen=True, slots=True, eq=False)
class SeatView(Generic[Move, View]):
    """All that a screen may show to one seat: the game's view, legal moves, players and events."""

    seat: Seat
    view: View
    moves: Sequence[Move]
    """The legal moves of the viewing seat."""
    players: tuple[Player, ...]
    outcome: Outcome | None
    ms: int
    """The game clock's reading at the last move, in milliseconds."""
    events: Sequence[Event]
    recent_count: int
    """How many of the last `events` happened during or after this player's last chosen move."""
    new_events: Sequence[Event]
    """The events of the move just made, for animations. It is empty after a resume or an undo."""
    revealed: Mapping[Seat, View]
    """The other seats' views, in a replay of a game that is over."""
    charms: SeatCharms
    staging: Staging
    is_among_friends: bool = False
    """Whether several people play, so that "you" may not be clear."""
    is_concealed: bool = False
    """Whether the curtain is down, so that this has no moves, and only what everyone may see."""
    is_due: bool = False
    """Whether the game is waiting for this seat, even if its moves are concealed."""

    def name(self, seat: Seat, width: int = _NAME_WIDTH) -> str:
        """Return the name of the player in that seat, made safe to print and to fit that width.

        A name that is too long loses its "The" before it loses any letters.
        """
        name, width = printable(self.players[seat].name), min(width, _NAME_WIDTH)
        return name if width_of(name) <= width else truncate(name.removeprefix("The "), width)

    @property
    def people(self) -> list[Seat]:
        """The seats that people play."""
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    def is_you(self, seat: Seat) -> bool:
        """Return whether to call that seat's player "you", which is unclear among friends."""
        return seat == self.seat and not self.is_among_friends

    def level(self, seat: Seat) -> str:
        """Return the level of the bot in that seat, such as "Hard", or "" for a person."""
        bot = self.players[seat].bot
        return level_name(bot.level) if bot else ""

    def ink(self, seat: Seat) -> str:
        """Return the name of that seat's colour.

        A person who plays alone has the first colour. Friends keep theirs, whoever is looking.
        """
        first = 0 if self.is_among_friends else self.seat
        return SEAT_INKS[(seat - first) % len(self.players)]

    def ending(self, game: Game[Any, Move, View]) -> str:
        """Return a sentence on how the game ended for this seat, or "" if it is not over."""
        names = [self.name(seat) for seat in range(len(self.players))]
        return game.tell_ending(self.view, self.outcome, names) if self.outcome else ""

    def ending_with_winner(self, game: Game[Any, Move, View]) -> str:
        """Return the `ending`, after the winner's name if it is only the outcome's bare reason."""
        outcome, ending = self.outcome, self.ending(game)
        if outcome is None or ending != outcome.reason:
            return ending
        result = "Drawn." if outcome.is_draw else f"{self.name(outcome.winners[0])} won."
        return f"{result} {ending}"


AnySeatView = SeatView[Any, Any]


def seat_view_of(
    match: Match[Any, Move, View],
    seat: Seat,
    *,
    players: tuple[Player, ...] | None = None,
    moved: bool = False,
    reveal: bool = False,
    conceal: bool = False,
) -> SeatView[Move, View]:
    """Return what the seat sees now.

    `moved` says that the last move has only just been made, and `reveal` adds the hidden cards.
    `conceal` takes away the seat's own secrets, and its moves, which would give them away.
    `players` replaces the setup's players, whose levels may have been changed since.
    """
    log, options = match.log, match.setup.options
    viewer = None if reveal else ONLOOKER if conceal else seat
    view, moves = match.view(seat), match.moves(seat)
    own = (n for n in range(len(log), 0, -1) if log[n - 1].seat == seat)
    # Which of a friend's moves were chosen, and which made themselves, depends on their hand.
    decided = next((n for n in own if conceal or not log[n - 1].automatic), 0)
    return SeatView(
        seat=seat,
        view=match.game.conceal(view) if conceal else view,
        moves=() if conceal else moves,
        players=players or match.setup.players,
        outcome=match.outcome,
        ms=log[-1].ms if log else 0,
        events=match.events(viewer),
        recent_count=len(match.events(viewer, decided)),
        new_events=match.events(viewer, len(log)) if moved else (),
        revealed={s: match.view(s) for s in match.seats if s != seat} if reveal else {},
        charms=read_charms(match.game.charm_effects, options, len(match.seats)),
        staging=read_staging(options),
        is_among_friends=match.setup.is_among_friends,
        is_concealed=conceal,
        is_due=bool(moves),
    )
