"""The replay's slider, with the player's chance and the marks on their decisions."""

from typing import NamedTuple

from textual.geometry import Region

from ai.coach.wording import percent
from tui.drawing.canvas import Canvas
from tui.drawing.marks import INKS, SIGNS
from tui.widgets.zone import Zone


class Jump(NamedTuple):
    """A click's target: the position after that many moves."""

    position: int


class SliderModel(NamedTuple):
    """What `Slider` is shown. Positions count the moves made."""

    position: int
    last: int
    playing: bool
    marks: tuple[tuple[int, str], ...]
    """The position and the mark of each marked decision."""
    chance: float | None


class Slider(Zone[SliderModel]):
    """Shows how far the replay has come. A click on it jumps there."""

    def draw(self, canvas: Canvas, model: SliderModel) -> None:
        label = f"after {model.position:>{len(str(model.last))}} of {model.last}"
        left = canvas.spans(1, 0, [("PLAYING " if model.playing else "REPLAY  ", "accent bold")])
        chance = "" if model.chance is None else percent(model.chance)
        left = canvas.text(left, 0, f"{chance:>4} ", "bold")
        span = max(1, canvas.right(canvas.width - 1, 0, label, "bold") - left - 2)

        def column(position: int) -> int:
            return left + round(span * position / max(1, model.last))

        for x in range(span + 1):
            passed = left + x < column(model.position)
            canvas.text(left + x, 0, "━" if passed else "─", "accent" if passed else "line")
            canvas.clickable(Region(left + x, 0, 1, 1), Jump(round(model.last * x / span)))
        canvas.text(column(model.position), 0, "●", "accent bold")
        for position, mark in sorted(model.marks, key=lambda each: list(SIGNS).index(each[1])):
            here = " reverse" * (column(position) == column(model.position))
            canvas.text(column(position), 0, SIGNS[mark], f"{INKS[mark]} bold{here}")
            canvas.clickable(Region(column(position), 0, 1, 1), Jump(position))
