"""The screen state that Brawl's table draws: key labels, the card turning over, and the clock."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.games.brawl.state import Move
from tui.games.brawl.input.lane_keys import LaneKeys, LaneSide


class FlipStage(Enum):
    """How far the player's top card has got in turning from face down to face up."""

    FACE_DOWN = auto()
    EDGE_ON = auto()
    NEARLY_UP = auto()
    FACE_UP = auto()


@dataclass(frozen=True, slots=True)
class DisplayState:
    """The state of the game screen that the table draws in addition to the game itself.

    The defaults suit a replay, in which nobody is playing.
    """

    keys: LaneKeys | None = None
    """The keys to show beside the lanes, or None to show none, as in a replay."""
    marks_moves: bool = False
    """Whether to mark the keys of the places where the current card can be played."""
    only_move: Move | None = None
    """The one move whose key is highlighted, or None to highlight every legal move's key.

    It is the tutorial's next move, or a move that is queued while the card turns over.
    """
    from_pile: bool = False
    """Whether the card to be played is the top discard, and not the top card of the deck."""
    refused: LaneSide | None = None
    """The side of a lane on which the player has just tried an illegal play, if any."""
    flip: FlipStage = FlipStage.FACE_UP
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
