"""Counts the race to the portals that a half of the map would make."""

from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space, flood
from engine.games.manifest_jungle.maps import Half
from engine.text import count


class Race(NamedTuple):
    """How far each side must walk from its rearmost rank, if both portals are placed well."""

    my_steps: int
    their_way: list[Space]
    """The spaces that the opponent would step on, ending with the best one for their portal."""
    my_portal: Space
    """Where the player's portal is likely to be put, or `NOWHERE` if that half is not built yet.

    Both sides' steps are then counted only on the player's half, to and from the border.
    """

    @property
    def their_portal(self) -> Space:
        return self.their_way[-1]

    def __str__(self) -> str:
        mine, theirs = count(self.my_steps, "step"), len(self.their_way)
        if self.my_portal == NOWHERE:
            race = f"On your half: you {mine} out, they {theirs} in."
        else:
            race = f"The race: you {mine}, they {theirs}."
        return f"{race} Their portal (X) is best on {NAMES[self.their_portal]}."


def race_on(half: Half, other: Half | None) -> Race | None:
    """Return the race on the part of the half that joins the other, or None if no part does."""
    if not (joined := frozenset(flood(maps.crossings(half, other), half))):
        return None
    board = maps.join(joined, other or maps.BORDER)
    mine, theirs = (flood(board.ranks[seat][0], board.spaces) for seat in (0, 1))
    way = ranked_portals(board, 0)[:1]
    while theirs[way[0]] > 1:
        way.insert(0, min(board.beside[way[0]], key=theirs.__getitem__))
    if other is None:
        return Race(min(mine[space] for space in board.half(1)), way, NOWHERE)
    portal = ranked_portals(board, 1)[0]
    return Race(mine[portal], way, portal)
