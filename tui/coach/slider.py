"""The replay's progress bar, which shows the chance to win and the good and bad moves."""

from typing import NamedTuple

from textual.geometry import Region

from ai.coach.wording import percent
from tui.drawing.canvas import Canvas
from tui.drawing.marks import INKS, SIGNS
from tui.widgets.zone import Zone


class JumpTo(NamedTuple):
    """The target of a click that opens the replay at the position after that many moves."""

    position: int


class SliderModel(NamedTuple):
    """The data that `Slider` draws. A position is the number of moves made so far."""

    position: int
    last: int
    """The number of moves in the whole game."""
    playing: bool
    """Whether the replay is advancing by itself."""
    marks: tuple[tuple[int, str], ...]
    """The move number and the coach's verdict, such as "blunder", of each notable decision."""
    chance: float | None
    """The player's chance to win in this position, or None until the review is ready."""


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
            canvas.clickable(Region(left + x, 0, 1, 1), JumpTo(round(model.last * x / span)))
        canvas.text(column(model.position), 0, "●", "accent bold")
        for position, mark in sorted(model.marks, key=lambda each: list(SIGNS).index(each[1])):
            here = " reverse" if column(position) == column(model.position) else ""
            canvas.text(column(position), 0, SIGNS[mark], f"{INKS[mark]} bold{here}")
            canvas.clickable(Region(column(position), 0, 1, 1), JumpTo(position))
