"""The grid of faces, with each character's name, style and special beside its face."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cells import Span, truncate, wrap
from tui.drawing.scenery import faded
from tui.drawing.sprites import enlarged_to_fit
from tui.games.brawl.character_select.profile import Profile
from tui.games.brawl.fighters import (
    CHEER,
    FIGHTER_HEIGHT,
    READY,
    STRIKE,
    WIDEST,
    Appearance,
    fighter,
    head,
)
from tui.widgets.zone import Zone

_FACE = Size(12, 5)
_FIGURE_ROWS = FIGHTER_HEIGHT // 2
_WORDS_WIDTH = 13
"""The width of the longest style, which is the least that is left for words beside a face."""
_WORDY_TILE = Size(_FACE.width + _WORDS_WIDTH + 1, _FACE.height + 1)
_FACE_TILE = Size(_FACE.width + 1, _FACE.height + 1)
_TEXT_TILE = Size(20, 4)
_ROOM_FOR_SENTENCES = 100
"""The fewest cells in which nearly every special's text fits, so that the tiles look alike."""


class Entry(NamedTuple):
    """One choice in the grid."""

    name: str
    appearance: Appearance
    profile: Profile
    about: str


class GridModel(NamedTuple):
    entries: Sequence[Entry]
    cursor: int
    ink: str
    """The colour of the seat for which a character is being chosen."""


def tile_size(room: Size, tiles: int, pictures: bool) -> Size:
    """Return the size of the largest tiles that all fit in the room, with words if possible.

    If even the smallest do not all fit, return their size. The grid then scrolls.
    """
    least = _WORDY_TILE if pictures else _TEXT_TILE
    sizes = [Size(room.width // n, room.height // -(-tiles // n)) for n in range(1, tiles + 1)]
    fitting = [size for size in sizes if size.width >= least.width and size.height >= least.height]
    if fitting:  # The best tile is the one that holds the largest box of the smallest's shape.
        return max(fitting, key=lambda s: min(s.width / least.width, s.height / least.height))
    least = _FACE_TILE if pictures else _TEXT_TILE
    return Size(room.width // max(1, room.width // least.width), least.height)


class FaceGrid(Zone[GridModel]):
    """Shows the characters as tiles. A click target is the index of a character."""

    def __init__(self) -> None:
        super().__init__()
        self.columns = 1
        """The number of tiles in a row, as the grid was last drawn."""
        self._top = 0

    def draw(self, canvas: Canvas, model: GridModel) -> None:
        entries = model.entries
        tile = tile_size(canvas.area.size, len(entries), canvas.pictures)
        columns = self.columns = max(1, canvas.width // max(1, tile.width))
        rows, row = max(1, canvas.height // tile.height), model.cursor // columns
        self._top = max(min(self._top, row, -(-len(entries) // columns) - rows), row - rows + 1, 0)
        first, left = self._top * columns, (canvas.width - columns * tile.width + 1) // 2
        for index, entry in enumerate(entries[first : first + rows * columns], first):
            down, across = divmod(index - first, columns)
            area = Region(left + across * tile.width, down * tile.height, *tile)
            draw = _draw_tile if canvas.pictures else _draw_text_tile
            draw(canvas, area, entry, model.ink, index == model.cursor)
            canvas.clickable(area, index)
        if first:
            canvas.right(canvas.width, 0, "▲", "muted")
        if first + rows * columns < len(entries):
            canvas.right(canvas.width, canvas.height - 1, "▼", "muted")


def _draw_tile(canvas: Canvas, area: Region, entry: Entry, ink: str, is_current: bool) -> None:
    """Draw a face with words beside it, or in a narrow tile with only the name below it."""
    has_words = area.width >= _WORDY_TILE.width
    area = area.shrink((0, 1, int(has_words), 0))
    canvas.paint_over(area, "panel" if is_current else "surface")
    face = head(entry.appearance, ink, CHEER if is_current else READY)
    if has_words:
        face = enlarged_to_fit(face, area.width // 2 - 1, 2 * area.height)
        margin = 2 * (area.width - face.width > 2 * _WORDS_WIDTH)
        window, words = area.split_vertical(face.width + margin)
    else:
        window, words = area.split_horizontal(_FACE.height)
    canvas.paint_over(window, faded(ink, 0.4) if is_current else faded(entry.appearance.skin, 0.75))
    canvas.sprite_in(window, face)
    if words.width >= WIDEST and words.height >= _FIGURE_ROWS + 6:
        words, floor = words.split_horizontal(-_FIGURE_ROWS)
        canvas.sprite_in(floor, fighter(entry.appearance, ink, STRIKE if is_current else READY))
    name_row = words._replace(height=1)
    canvas.fill(name_row, f"{ink} reverse on background" if is_current else "")
    _write_name(canvas, name_row, entry.name, f"{ink} reverse" if is_current else "", is_current)
    _write_profile(canvas, words.shrink((1, 0, 0, int(words.width > _WORDS_WIDTH))), entry)


def _draw_text_tile(canvas: Canvas, area: Region, entry: Entry, ink: str, is_current: bool) -> None:
    """Draw a character as words in a frame, for a terminal that shows no pictures."""
    inside = canvas.box(area, *((ink, HEAVY) if is_current else ("line", ROUND)))
    name_row = Region(inside.x, area.y, inside.width, 1)
    _write_name(canvas, name_row, f"{entry.name} ", f"{ink} reverse" * is_current, is_current)
    _write_profile(canvas, inside, entry)


def _write_name(canvas: Canvas, row: Region, name: str, ink: str, is_current: bool) -> None:
    canvas.text(row.x, row.y, f"{'►' if is_current else ' '}{name}", f"{ink} bold", row.width)
    if is_current:
        canvas.point_at(row.x, row.y)


def _write_profile(canvas: Canvas, area: Region, entry: Entry) -> None:
    """Write the character's style and special, and whichever of the longer texts fit whole."""
    style, special, effect = entry.profile
    texts: list[Span] = [(style, "accent"), (special, "pink bold")]
    if area.area >= _ROOM_FOR_SENTENCES:
        texts += [(effect, ""), (entry.about, "muted italic")]
    y = area.y
    for text, ink in texts:
        lines = wrap(text, area.width) if text else []
        if text == special and len(lines) > area.bottom - y:
            lines = [truncate(special, area.width)]
        if len(lines) > area.bottom - y:
            return
        y += text == entry.about and len(lines) < area.bottom - y
        for line in lines:
            y = canvas.paragraph(Region(area.x, y, area.width, 1), line, ink)
