"""Each game's screens, by the game's name."""

from typing import TYPE_CHECKING

from engine.catalog import look_up

if TYPE_CHECKING:
    from tui.front import Front

FRONTS = {
    "jungle-brawl": "tui.games.jungle_brawl.front:FRONT",
    "manifest-jungle": "tui.games.manifest_jungle.front:FRONT",
    "brawl": "tui.games.brawl.front:FRONT",
}


def front_for(game: str) -> "Front":
    front: Front = look_up(FRONTS, game)
    return front
