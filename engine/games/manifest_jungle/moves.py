"""The moves, and the phases that they belong to."""

from typing import Final, NamedTuple

from engine.games.manifest_jungle.board import NOWHERE, Space
from engine.games.manifest_jungle.cards import Kind

# Set-up has three phases (M5), of which `OPENING` places the first field cards. A turn has five.
PORTALS: Final = "portals"
GENERALS: Final = "generals"
OPENING: Final = "opening"
DRAWING: Final = "draw"
PLACING: Final = "place"
MOVEMENT: Final = "move"
ACTIONS: Final = "action"
COMBAT: Final = "combat"
TURN_PHASES: Final = (DRAWING, PLACING, MOVEMENT, ACTIONS, COMBAT)

PORTAL: Final = "portal"
PLACE: Final = "place"
MOVE: Final = "move"
USE: Final = "use"
PLAY: Final = "play"
ATTACK: Final = "attack"
NO_CARD: Final = -1


class Move(NamedTuple):
    """One move by a player. Units are named by the spaces that they stand on.

    | verb   | card           | unit      | target         | to                       |
    |--------|----------------|-----------|----------------|--------------------------|
    | portal |                |           |                | the opponent's portal    |
    | place  | general, field |           |                | a free space, or a merge |
    | move   |                | who moves |                | a free space, or a merge |
    | use    | whose ability  | who acts  | the unit hit   | where it is pushed       |
    | play   | action card    |           | unit or ground | where that unit ends up  |
    | attack |                | attacker  | defender       |                          |

    A summon's `target` is the free space that the token arrives on.
    """

    verb: str
    card: Kind = NO_CARD
    unit: Space = NOWHERE
    target: Space = NOWHERE
    to: Space = NOWHERE


DRAW: Final = Move("draw")
ROLL: Final = Move("roll")
"""The move in which a unit that stands on the portal rolls a die to try to win the game."""
NEXT: Final = Move("next")
"""The move that goes on to the next phase of the turn.

It skips any phase in which both seats can see that there is nothing to do.
"""
END: Final = Move("end")
PASS: Final = Move("pass")
OFFER: Final = Move("offer")
ACCEPT: Final = Move("accept")
DECLINE: Final = Move("decline")
