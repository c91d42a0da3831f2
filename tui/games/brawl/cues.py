"""What the table shows beyond the match itself."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.games.brawl.state import Move, View
from tui.games.brawl.keys import LaneKeys, Spot
from tui.sight import Sight

BrawlSight = Sight[Move, View]


class Face(Enum):
    """How far the top card has turned over."""

    DOWN = auto()
    EDGE = auto()
    NEARLY = auto()
    UP = auto()


@dataclass(frozen=True, slots=True)
class Cues:
    """The defaults suit a replay, where nobody plays."""

    keys: LaneKeys | None = None
    aiming: bool = False
    """Whether to mark where the card can go."""
    only: Move | None = None
    """The one move to mark: the tutorial's, or one that waits for its card to turn over."""
    from_pile: bool = False
    refused: Spot | None = None
    face: Face = Face.UP
    count: int = 0
    begun: bool = False
    """Whether the countdown has only just ended."""
    seconds: int | None = None
    """The running clock, if there is one."""
    hidden: bool = False
