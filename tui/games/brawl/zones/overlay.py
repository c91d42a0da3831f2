"""What the table shows on top of the match itself: keys, marks, flips and the countdown."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.games.brawl.state import Move
from tui.games.brawl.input.lane_keys import LaneKeys, LaneSide


class Flip(Enum):
    """How far the top card has turned over."""

    DOWN = auto()
    EDGE = auto()
    NEARLY = auto()
    UP = auto()


@dataclass(frozen=True, slots=True)
class Overlay:
    """The defaults suit a replay, in which nobody is playing."""

    keys: LaneKeys | None = None
    aiming: bool = False
    """Whether to mark where the card can go."""
    only_move: Move | None = None
    """The one move to mark: the tutorial's, or one that waits for its card to turn over."""
    from_pile: bool = False
    refused: LaneSide | None = None
    flip: Flip = Flip.UP
    countdown: int = 0
    just_begun: bool = False
    """Whether the countdown has only just ended."""
    seconds: int | None = None
    """The running clock, if there is one."""
    hidden: bool = False
