"""The screen state that Brawl's table draws: key labels, the card turning over, and the clock."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.games.brawl.state import Move
from engine.setup import Seat
from tui.games.brawl.input.clusters import Cluster
from tui.games.brawl.input.lane_keys import LaneKeys, LaneSide
from tui.games.brawl.seat_view import SeatView


class FlipStage(Enum):
    """How far a top card has got in turning from face down to face up."""

    FACE_DOWN = auto()
    EDGE_ON = auto()
    NEARLY_UP = auto()
    FACE_UP = auto()


class ForSeat(NamedTuple):
    """The target of a click that is meant for one of two people."""

    seat: Seat
    target: Hashable


class HandState(NamedTuple):
    """What the table shows of one person's cards and keys. The defaults suit a replay."""

    seat_view: SeatView
    from_pile: bool = False
    """Whether the card to be played is the top discard, and not the top card of the deck."""
    keys: LaneKeys | Cluster | None = None
    """The keys to show beside the lanes, or None to show none."""
    is_playing: bool = False
    """Whether the person can play now, so that the places where their card can go are marked."""
    only_move: Move | None = None
    """The one move whose key is highlighted, or None to highlight every legal move's key.

    It is the tutorial's next move, or a move that is queued while the card turns over.
    """
    refused: LaneSide | None = None
    """The side of a lane on which the person has just tried an illegal play, if any."""
    flip: FlipStage = FlipStage.FACE_UP

    @property
    def is_in_a_duel(self) -> bool:
        """Whether another person's hand is on the table too."""
        return isinstance(self.keys, Cluster)

    @property
    def is_readable(self) -> bool:
        return self.flip in (FlipStage.NEARLY_UP, FlipStage.FACE_UP)

    @property
    def marked(self) -> list[Move]:
        """The legal moves of the chosen card whose keys are drawn in brackets."""
        if not self.is_playing or not self.is_readable:
            return []
        moves = (move for move in self.seat_view.moves if self.only_move in (None, move))
        return [move for move in moves if move.from_pile == self.from_pile]


@dataclass(frozen=True, slots=True)
class DisplayState:
    """The state of the game screen that the table draws in addition to the game itself.

    The defaults suit a replay, in which nobody is playing.
    """

    hands: tuple[HandState, ...] = ()
    """The player's hand, or in a duel both people's."""
    stunned: tuple[bool, ...] = (False, False)
    """Whether each seat is held up by its opponent's charm."""
    countdown: int = 0
    """The number that the countdown before a round shows, or 0 if there is no countdown."""
    just_begun: bool = False
    """Whether the countdown has only just ended, so that "FIGHT" is shown."""
    seconds: int | None = None
    """The seconds on the running clock, or None to show the time of the last move."""
    shows_log: bool = True
    """Whether a wide table has the log beside it. In real time nobody has time to read it."""
    hidden: bool = False
    """Whether the table is covered up, because the game is paused."""
