"""Draws the owl, which is the coach's face."""

from textual.geometry import Region

from ai.coach.marks import CARELESS, LOOSE, SHARP, SOUND
from tui.drawing.canvas import Canvas
from tui.drawing.faces import CALM, HAPPY, HURT, WORRIED, in_mood
from tui.drawing.sprites import enlarged_to_fit, sprite

OWL_WIDTH, OWL_ROWS = 16, 6
MOOD_BY_GRADE = {SHARP: HAPPY, SOUND: CALM, LOOSE: WORRIED, CARELESS: HURT}
"""The owl's mood for each grade that the coach can give for a game."""
MOOD_BY_INK = {"good": HAPPY, "warn": WORRIED, "bad": HURT}
"""The owl's facial expression, keyed by the colour of the coach's message beside it."""


def draw_owl(canvas: Canvas, area: Region, mood: str | None) -> None:
    """Draw the coach's owl as large as fits the area, looking calm if `mood` is None."""
    owl = in_mood(sprite("animals", "owl"), mood or CALM)
    canvas.sprite_in(area, enlarged_to_fit(owl, area.width, 2 * area.height))
