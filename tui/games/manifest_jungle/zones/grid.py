"""Places the map's spaces on a canvas, for both the game and the map builder."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from textual.geometry import Region

from engine.games.manifest_jungle.board import (
    GRID,
    NAMES,
    NOWHERE,
    SIDE,
    Space,
    rank_and_row,
    side_of,
    space_at,
)
from engine.games.manifest_jungle.designed_maps import DesignedMap
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.stages import look_named
from tui.games.manifest_jungle.zones.terrain import terrain

_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
_FIGURE_ROWS = 3


def arrow(start: Space, end: Space) -> str:
    """Return the arrow character that points from one space towards another."""
    ends = zip(rank_and_row(start), rank_and_row(end), strict=True)
    across, down = (1 + (b > a) - (b < a) for a, b in ends)
    return _ARROWS[down][across]


@lru_cache(maxsize=8)
def window_of(design: DesignedMap | None) -> Region:
    """Return the ranks and rows that are drawn: all of them, or those of a designed map."""
    if design is None:
        return Region(0, 0, 2 * SIDE, SIDE)
    return Region.from_union([Region(*rank_and_row(at), 1, 1) for at in design.board().spaces])


def within(design: DesignedMap | None, space: Space) -> Space:
    """Return the nearest space to this one among those that are drawn."""
    return space_at(*Region(*rank_and_row(space), 1, 1).translate_inside(window_of(design)).offset)


@lru_cache(maxsize=8)
def _tiles(left: int, top: int, across: int, down: int) -> dict[Space, Region]:
    """Return the tile of every space, given the map's margins and the cells that a space takes."""
    places = {space: rank_and_row(space) for space in (*GRID, NOWHERE)}
    return {
        space: Region(
            left + 2 + rank * across + (rank >= SIDE), top + 1 + row * down, across - 1, down
        )
        for space, (rank, row) in places.items()
    }


class Grid:
    """Works out the tile of cells that each space takes up on a canvas, and draws on the tiles.

    A tile is at least 3 by 2 cells, with a column between neighbouring tiles for the cursor.
    """

    def __init__(self, canvas: Canvas, design: DesignedMap | None = None) -> None:
        self.canvas = canvas
        self._window = first_rank, first_row, ranks, rows = window_of(design)
        self._look = look_named(design.scenery if design else "")
        self._across = max(4, min(15, (canvas.width - 3) // ranks))
        self._down = max(2, min(self._across * 2 // 3, 8, (canvas.height - 1) // rows))
        self._is_tight = bool(design and canvas.pictures and canvas.height == _FIGURE_ROWS * rows)
        """Whether the tiles take the row of the column letters too, to have room for figures."""
        self._down += self._is_tight
        self._across = min(self._across, 2 * self._down + 2)
        self._left = max(0, canvas.width - 3 - ranks * self._across) // 2
        self._top = max(0, canvas.height - 1 - rows * self._down) // 2 - self._is_tight
        left, top = self._left - first_rank * self._across, self._top - first_row * self._down
        self._tiles = _tiles(left, top, self._across, self._down)
        self.has_figures = canvas.pictures and self._down >= _FIGURE_ROWS and self._across > 4
        """Whether units are drawn as pictures, which needs tiles that are large enough."""

    def tile(self, space: Space) -> Region:
        """Return the area of the canvas in which the space is drawn."""
        return self._tiles[space]

    def click_area(self, space: Space) -> Region:
        """Return the space's tile and the gap beside it, so that no click falls between tiles."""
        x, y, width, height = self._tiles[space]
        return Region(x, y, width + 1, height)

    def draw_land(self, spaces: Collection[Space], lights: Mapping[Space, str]) -> None:
        """Draw the ground of the spaces. `lights` gives the colour of each space that glows."""
        canvas = self.canvas
        if canvas.pictures:
            plots = tuple((self.tile(s), side_of(s), _shade(s)) for s in sorted(spaces))
            glows = tuple((self.tile(space), ink) for space, ink in lights.items())
            canvas.sprite(0, 0, terrain(canvas.width, canvas.height, plots, glows, self._look))
        else:
            self._draw_plain_land(spaces)

    def draw_coordinates(self) -> None:
        """Draw the column letters along the top of the map, and the row numbers down its left."""
        canvas, ink = self.canvas, "muted on background"
        for rank in self._window.column_range:
            space = space_at(rank, self._window.y)
            if self._is_tight:  # A unit's marks take both top corners of its tile.
                canvas.text(self.tile(space).right - 2, 0, NAMES[space][0], ink)
            else:
                canvas.centre(self.tile(space), -1, NAMES[space][0], ink)
        for row in self._window.line_range:
            tile = self.tile(space_at(0, row))
            canvas.text(self._left, tile.y + (tile.height - 1) // 2, str(row + 1), ink)

    def mark(self, space: Space, text: str, ink: str) -> None:
        """Write the text in the middle of the space's tile, replacing any earlier mark."""
        tile = self.tile(space)
        row = Region(tile.x, tile.y + (tile.height - 1) // 2, tile.width, 1)
        self.canvas.erase_text(row)
        self.canvas.centre(row, 0, text, ink)

    def mark_beside(self, space: Space, glyph: str, ink: str) -> None:
        """Write a symbol just left of the space's tile, where it covers nothing on the tile."""
        tile = self.tile(space)
        self.canvas.text(tile.x - 1, tile.y + (tile.height - 1) // 2, glyph, ink)

    def highlight(self, space: Space, ink: str, share: float = 0.3) -> None:
        """Tint the space's tile with a colour. `share` is the strength of the tint, from 0 to 1."""
        self.canvas.shade(self.tile(space), ink, share)

    def draw_cursor(self, space: Space, ink: str = "accent bold") -> None:
        """Draw a bracket on each side of the space's tile."""
        tile = self.tile(space)
        for x, upper, lower in ((tile.x - 1, "┏", "┗"), (tile.right, "┓", "┛")):
            self.canvas.fill(Region(x, tile.y, 1, tile.height), ink, "┃")
            self.canvas.text(x, tile.y, upper, ink)
            self.canvas.text(x, tile.bottom - 1, lower, ink)

    def _draw_plain_land(self, spaces: Collection[Space]) -> None:
        """Draw the spaces without pictures, each with a dot so that it shows without colour."""
        for space in spaces:
            tile = self.tile(space)
            if space + SIDE in spaces:
                gap = self.tile(space + SIDE).x - tile.right
                self.canvas.fill(Region(tile.right, tile.y, gap, tile.height), "on panel")
            self.canvas.fill(tile, f"on {'ridge' if _shade(space) else 'panel'}")
            self.mark(space, "·", "muted")
        border = self.tile(space_at(SIDE, self._window.y))
        height = self._window.height * self._down + 1
        self.canvas.fill(Region(border.x - 1, border.y - 1, 1, height), "line", "┊")


def _shade(space: Space) -> int:
    """Return 0 or 1 for the space's colour on a chequerboard."""
    return sum(rank_and_row(space)) % 2
