"""Where the spaces lie on a canvas, for the game and the builder alike."""

from collections.abc import Collection

from textual.geometry import Region

from engine.games.manifest_jungle.board import NAMES, SIDE, Space, rank_and_row, space_at
from tui.drawing.canvas import Canvas

_ARROWS = ("↖↑↗", "←·→", "↙↓↘")


def arrow(start: Space, end: Space) -> str:
    ends = zip(rank_and_row(start), rank_and_row(end), strict=True)
    across, down = (1 + (b > a) - (b < a) for a, b in ends)
    return _ARROWS[down][across]


class Grid:
    """Tiles are 3 by 2 cells at least, with a column between them for the cursor."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._across = max(4, min(10, (canvas.width - 3) // (2 * SIDE)))
        self._down = max(2, min(self._across * 2 // 3, 5, (canvas.height - 1) // SIDE))
        self._left = max(0, canvas.width - 3 - 2 * SIDE * self._across) // 2
        self._top = max(0, canvas.height - 1 - SIDE * self._down) // 2
        self._spaced = self._down > 3

    def tile(self, space: Space) -> Region:
        rank, row = rank_and_row(space)
        x = self._left + 2 + rank * self._across + (rank >= SIDE)
        y = self._top + 1 + row * self._down
        return Region(x, y, self._across - 1, self._down - self._spaced)

    def click_area(self, space: Space) -> Region:
        """The tile and its share of the gaps, so that no click falls between two."""
        return Region(*self.tile(space).offset, self._across, self._down)

    def draw_frame(self) -> None:
        canvas = self._canvas
        for rank in range(2 * SIDE):
            canvas.centre(self.tile(space_at(rank, 0)), -1, NAMES[space_at(rank, 0)][0], "muted")
        for row in range(SIDE):
            tile = self.tile(space_at(0, row))
            canvas.text(self._left, tile.y + (tile.height - 1) // 2, str(row + 1), "muted")

    def draw_land(self, spaces: Collection[Space], lit: Collection[Space] = ()) -> None:
        """Draws the spaces, each with a dot so that it shows without colour. Small tiles touch."""
        for space in spaces:
            tile = self.tile(space)
            if not self._spaced and space + SIDE in spaces:
                gap = self.tile(space + SIDE).x - tile.right
                self._canvas.fill(Region(tile.right, tile.y, gap, tile.height), "on panel")
            chequer = "ridge" if self._spaced or sum(rank_and_row(space)) % 2 else "panel"
            self._canvas.fill(tile, f"on {'line' if space in lit else chequer}")
            self.mark(space, "·", "muted")
        border = self.tile(space_at(SIDE, 0))
        self._canvas.fill(Region(border.x - 1, border.y - 1, 1, SIDE * self._down + 1), "line", "┊")

    def mark(self, space: Space, glyph: str, ink: str) -> None:
        tile = self.tile(space)
        self._canvas.centre(tile, (tile.height - 1) // 2, glyph, ink)

    def draw_cursor(self, space: Space, ink: str = "accent bold") -> None:
        tile = self.tile(space)
        top, bottom = tile.y - self._spaced, tile.bottom - 1 + self._spaced
        for x, upper, lower in ((tile.x - 1, "┏", "┗"), (tile.right, "┓", "┛")):
            self._canvas.fill(Region(x, top, 1, bottom - top), ink, "┃")
            self._canvas.text(x, top, upper, ink)
            self._canvas.text(x, bottom, lower, ink)
