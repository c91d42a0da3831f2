"""Draws text in big letters that are made of pixels."""

from functools import lru_cache

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.palette import BLACK, WHITE, mix
from tui.drawing.sprites import Sprite, layered, recoloured, scaled, sheet, sprite

LETTER_HEIGHT = 7


@lru_cache(maxsize=64)
def lettering(text: str, colour: str, scale: float = 1) -> Sprite:
    """Return a sprite of the text in big letters, lighter at the top and with a drop shadow."""
    layers, x = [], 0
    for letter in text:
        layers.append((sprite("letters", letter.strip() or "space"), x, 0))
        x += layers[-1][0].width + 1
    shape = scaled(layered(x - 1, LETTER_HEIGHT, *layers), scale)
    shades = mix(colour, WHITE, 0.35), colour, colour, mix(colour, BLACK, 0.2)
    rows = enumerate(shape.pixels)
    lit = Sprite([[p and shades[4 * y // shape.height] for p in row] for y, row in rows])
    shadow = recoloured(shape, ("1", mix(colour, BLACK, 0.8)))
    return layered(shape.width + 1, shape.height + 1, (shadow, 1, 1), (lit, 0, 0))


def draw_big_text(canvas: Canvas, area: Region, text: str, ink: str, max_scale: float = 4) -> None:
    """Draw the text in the middle of the area, in the biggest pixel letters that fit.

    The letters are enlarged by at most `max_scale` times. If they do not fit at all, or one has no
    drawing, or pictures are turned off, the text is written in ordinary characters.
    """
    room = 0.0
    if all(letter in sheet("letters") for letter in text.replace(" ", "")):
        width = lettering(text, ink).width
        room = min((area.width - 1) / (width - 1), (2 * area.height - 1) / LETTER_HEIGHT)
    if canvas.pictures and room >= 1:
        canvas.sprite_in(area, lettering(text, ink, min(max_scale, int(2 * room) / 2)))
    else:
        canvas.centre(area, (area.height - 1) // 2, f"  {text}  ", f"{ink} bold reverse")
