"""What the cards of all games share: a solid body with a window, or a frame without pictures."""

from textual.geometry import Region

from tui.drawing.canvas import DASHED, ROUND, Canvas
from tui.drawing.cells import wrap
from tui.drawing.palette import BLACK, mix
from tui.drawing.scenery import LEAF
from tui.drawing.sprites import Sprite, fitted, sprite, tinted

_BACK, _TRIM = mix(LEAF, BLACK, 0.55), "#c8a850"
_LEAST_TEXT_WIDTH = 11


def draw_body(canvas: Canvas, area: Region, ink: str, lines: str = ROUND, dim: bool = False) -> str:
    """Draws a blank card. Returns the ink for writing along its top and bottom edges."""
    if not canvas.pictures:
        canvas.box(area, f"{'muted' if dim else ink} on surface", lines)
        return "muted" if dim else f"{ink} bold"
    canvas.shade(Region(area.right, area.y + 1, 1, area.height - 1))
    canvas.wash(area, mix(ink, "background", 0.66) if dim else ink)
    return "text" if dim else "background bold"


def draw_window(canvas: Canvas, area: Region, ink: str, picture: Sprite, dim: bool = False) -> None:
    """The picture on a dark ground, if it fits."""
    canvas.wash(area, mix(ink, BLACK, 0.88 if dim else 0.74))
    if picture.width <= area.width and picture.height <= 2 * area.height:
        picture = fitted(picture, area.width, 2 * area.height)
        canvas.sprite_in(area, tinted(picture, BLACK, 0.45) if dim else picture)


def draw_picture_and_text(
    canvas: Canvas,
    area: Region,
    ink: str,
    picture: Sprite,
    text: str,
    footnote: str = "",
    or_picture: bool = False,
) -> None:
    """The picture goes above the text or beside it, and gives way if the text needs the room.

    With `or_picture`, it is the text that gives way if it would not fit whole.
    """
    rows = picture.height // 2
    below = len(wrap(text, area.width)) if text else 0
    narrow = area.width - picture.width - 1
    fits_beside = narrow >= _LEAST_TEXT_WIDTH and area.height >= max(rows, len(wrap(text, narrow)))
    window = None
    if canvas.pictures and area.height - below >= rows and area.width >= picture.width:
        notes = len(wrap(footnote, area.width)) if footnote else 0
        spare = area.height - below - notes
        window, area = area.split_horizontal(spare if spare >= rows else area.height - below)
    elif canvas.pictures and fits_beside:
        window, area = area.split_vertical(picture.width)
    elif canvas.pictures and or_picture and below > area.height >= rows:
        window, text, footnote = area, "", ""
    canvas.wash(area, "surface")
    if window:
        draw_window(canvas, window, ink, picture)
        area = area.shrink((0, 0, 0, area.x > window.x))
    end = canvas.paragraph(area, text) if text else area.y
    if footnote and len(lines := wrap(footnote, area.width)) <= area.bottom - end:
        canvas.paragraph(area.shrink((area.height - len(lines), 0, 0, 0)), footnote, "muted italic")


def draw_back(canvas: Canvas, area: Region) -> None:
    """A card face down."""
    if not canvas.pictures:
        canvas.fill(canvas.box(area), "line", "▒")
        return
    canvas.shade(Region(area.right, area.y + 1, 1, area.height - 1))
    canvas.box(area, f"{_TRIM} on {_BACK}")
    leaf = sprite("scenery", "emblem")
    if leaf.width <= area.width - 2 and leaf.height <= 2 * area.height - 4:
        canvas.sprite_in(area, fitted(leaf, area.width - 4, 2 * area.height - 6))


def draw_place(canvas: Canvas, area: Region, words: str = "") -> None:
    """Where a card might lie."""
    inside = canvas.box(area, lines=DASHED)
    canvas.centre(inside, (inside.height - 1) // 2, words, "muted")
