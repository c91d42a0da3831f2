"""Counts the race to the portals that a half of the map would make."""

from collections.abc import Container
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space, flood, mirror
from engine.games.manifest_jungle.maps import Half
from engine.setup import Seat
from engine.text import count


def on_the_map(space: Space, seat: Seat) -> Space:
    """Return where a space lies for the seat. A half is built as if it were the left one."""
    return mirror(space) if seat else space


class Race(NamedTuple):
    """How far each side must walk from its rearmost rank, if both portals are placed well."""

    my_steps: int
    their_way: list[Space]
    """The spaces that the opponent would step on, ending with the best one for their portal."""
    my_portal: Space
    """Where the player's portal is likely to be put, or `NOWHERE` if that half is not built yet.

    Both sides' steps are then counted only on the player's half, to and from the border.
    """
    diagonal_steps: tuple[int, int]
    """The player's steps and the opponent's, for a unit that may move diagonally."""

    @property
    def their_portal(self) -> Space:
        return self.their_way[-1]

    def shortcuts(self, diagonal_sides: Container[Seat]) -> str:
        """Return a sentence on the steps of these sides' diagonal movers, or "" if none is saved.

        The player is side 0, wherever they sit.
        """
        counts = zip((self.my_steps, len(self.their_way)), self.diagonal_steps, strict=True)
        shorter = ", ".join(
            f"{('you', 'they')[side]} {diagonal}"
            for side, (straight, diagonal) in enumerate(counts)
            if side in diagonal_sides and diagonal < straight
        )
        return shorter and f"With a unit that moves diagonally: {shorter}."

    def told(self, seat: Seat) -> str:
        """Return the race in words, for the player in that seat."""
        mine, theirs = count(self.my_steps, "step"), len(self.their_way)
        if self.my_portal == NOWHERE:
            race = f"On your half: you {mine} out, they {theirs} in."
        else:
            race = f"The race: you {mine}, they {theirs}."
        return f"{race} Their portal (X) is best on {NAMES[on_the_map(self.their_portal, seat)]}."


def race_on(half: Half, other: Half | None) -> Race | None:
    """Return the race on the part of the half that joins the other, or None if no part does."""
    if not (joined := frozenset(flood(maps.crossings(half, other), half))):
        return None
    board = maps.join(joined, other or maps.BORDER)
    mine, theirs = (flood(board.ranks[seat][0], board.spaces) for seat in (0, 1))
    way = ranked_portals(board, 0)[:1]
    while theirs[way[0]] > 1:
        way.insert(0, min(board.beside[way[0]], key=theirs.__getitem__))
    portal = NOWHERE if other is None else ranked_portals(board, 1)[0]
    goals = board.half(1) if other is None else [portal]
    diagonal_steps = (
        min(board.distances(goal, True)[start] for goal in goals for start in board.ranks[0][0]),
        min(board.distances(way[-1], True)[start] for start in board.ranks[1][0]),
    )
    return Race(min(mine[goal] for goal in goals), way, portal, diagonal_steps)
