"""Draws the parts that the cards of all games have in common."""

from textual.geometry import Region

from tui.drawing.canvas import DASHED, ROUND, Canvas
from tui.drawing.cells import wrap
from tui.drawing.palette import BLACK, mix
from tui.drawing.scenery import LEAF
from tui.drawing.sprites import Sprite, enlarged_to_fit, sprite, tinted

_BACK, _TRIM = mix(LEAF, BLACK, 0.55), "#c8a850"
_MIN_TEXT_WIDTH = 11


def draw_body(canvas: Canvas, area: Region, ink: str, lines: str = ROUND, dim: bool = False) -> str:
    """Draw a blank card of the colour `ink`, and return the style for text on its border.

    The card is a solid block of colour with a shadow, or a frame if pictures are turned off.
    """
    if not canvas.pictures:
        canvas.box(area, f"{'muted' if dim else ink} on surface", lines)
        return "muted" if dim else f"{ink} bold"
    canvas.shade(Region(area.right, area.y + 1, 1, area.height - 1))
    canvas.paint_over(area, mix(ink, "background", 0.66) if dim else ink)
    return "text" if dim else "background bold"


def draw_window(canvas: Canvas, area: Region, ink: str, picture: Sprite, dim: bool = False) -> None:
    """Draw a card's picture on a dark background. A picture that is too large is left out."""
    canvas.paint_over(area, mix(ink, BLACK, 0.88 if dim else 0.74))
    if picture.width <= area.width and picture.height <= 2 * area.height:
        picture = enlarged_to_fit(picture, area.width, 2 * area.height)
        canvas.sprite_in(area, tinted(picture, BLACK, 0.45) if dim else picture)


def draw_picture_and_text(
    canvas: Canvas,
    area: Region,
    ink: str,
    picture: Sprite,
    text: str,
    footnote: str = "",
) -> None:
    """Fill the inside of a card with its text, and with its picture above or beside the text.

    The picture is left out if the text needs the room.
    """
    rows = picture.height // 2
    text_rows = len(wrap(text, area.width)) if text else 0
    width_beside = area.width - picture.width - 1
    fits_beside = width_beside >= _MIN_TEXT_WIDTH and area.height >= max(
        rows, len(wrap(text, width_beside))
    )
    window = None
    if canvas.pictures and area.height - text_rows >= rows and area.width >= picture.width:
        footnote_rows = len(wrap(footnote, area.width)) if footnote else 0
        spare = area.height - text_rows - footnote_rows
        window, area = area.split_horizontal(spare if spare >= rows else area.height - text_rows)
    elif canvas.pictures and fits_beside:
        window, area = area.split_vertical(picture.width)
    canvas.paint_over(area, "surface")
    if window:
        draw_window(canvas, window, ink, picture)
        area = area.shrink((0, 0, 0, area.x > window.x))
    end = canvas.paragraph(area, text) if text else area.y
    if footnote and len(lines := wrap(footnote, area.width)) <= area.bottom - end:
        canvas.paragraph(area.shrink((area.height - len(lines), 0, 0, 0)), footnote, "muted italic")


def draw_back(canvas: Canvas, area: Region) -> None:
    """Draw a face-down card."""
    if not canvas.pictures:
        canvas.fill(canvas.box(area), "line", "▒")
        return
    canvas.shade(Region(area.right, area.y + 1, 1, area.height - 1))
    canvas.box(area, f"{_TRIM} on {_BACK}")
    leaf = sprite("scenery", "emblem")
    if leaf.width <= area.width - 2 and leaf.height <= 2 * area.height - 4:
        canvas.sprite_in(area, enlarged_to_fit(leaf, area.width - 4, 2 * area.height - 6))


def draw_empty_slot(canvas: Canvas, area: Region, words: str = "") -> None:
    """Draw a dashed outline, with the words in the middle, to mark an empty place for a card."""
    inside = canvas.box(area, lines=DASHED)
    canvas.centre(inside, (inside.height - 1) // 2, words, "muted")
