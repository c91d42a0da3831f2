"""The base of every drawn widget."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.drawing.canvas import Canvas

if TYPE_CHECKING:
    from tui.app import CardJungle

Shown = TypeVar("Shown")
_FRAME = 1 / 30


class Zone(Widget, Generic[Shown]):
    """Draws the value that its parent shows it, and posts what was clicked. It decides nothing."""

    ALLOW_SELECT = False
    PAPER = "background"
    if TYPE_CHECKING:
        app = getters.app(CardJungle)

    @dataclass
    class Picked(Message):
        """One of the canvas's targets was clicked."""

        meaning: Hashable

    @dataclass
    class Hovered(Message):
        """The pointer came over another target, or None."""

        meaning: Hashable

    def __init__(self, shown: Shown | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.shown = shown
        self.motion = 1.0
        """How far the present animation has come, from 0 to 1."""
        self._canvas = Canvas(0, 0)
        self._strips: list[Strip] | None = None
        self._outdated = False
        self._hovered: Hashable = None
        self._frames: Timer | None = None

    def draw(self, canvas: Canvas, shown: Shown) -> None:
        raise NotImplementedError

    def show(self, shown: Shown) -> None:
        if shown != self.shown:
            self.shown = shown
            self._outdate()

    def set_in_motion(self, seconds: float) -> None:
        """Redraws for that long as `motion` runs up to 1; not at all with reduced motion."""
        if self._frames:
            self._frames.stop()
        self.motion = 1.0
        if self.app.animation_level == "none":
            return
        frames = max(1, round(seconds / _FRAME))

        def advance() -> None:
            self.motion = min(1.0, self.motion + 1 / frames)
            if self.motion == 1 and self._frames:
                self._frames.stop()
            self._outdate()

        self.motion = 0.0
        self._frames = self.set_interval(_FRAME, advance)
        self._outdate()

    def area_of(self, meaning: Hashable) -> Region | None:
        """Where a target lies in this zone."""
        return self._drawn().area_of(meaning)

    def pick(self, meaning: Hashable) -> None:
        self.post_message(self.Picked(meaning))

    def hover(self, meaning: Hashable) -> None:
        self.post_message(self.Hovered(meaning))

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._strips = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn()  # Once, not for each line: asking Textual for the size is slow.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        strips = self._strips or []
        return strips[y] if y < len(strips) else Strip.blank(self._canvas.width)

    def meaning_at(self, event: events.MouseEvent) -> Hashable:
        offset = event.get_content_offset(self)
        return None if offset is None else self._drawn().meaning_at(*offset)

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active and (meaning := self.meaning_at(event)) is not None:
            self.pick(meaning)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover_over(self.meaning_at(event))

    def on_leave(self) -> None:
        self._hover_over(None)

    def _hover_over(self, meaning: Hashable) -> None:
        if meaning != self._hovered:
            self._hovered = meaning
            self.hover(meaning)

    def on_idle(self) -> None:
        if self._outdated:
            self._drawn()

    def _outdate(self) -> None:
        if self._strips is None:
            self.refresh()
        else:
            self._outdated = True
            self.check_idle()

    def _drawn(self) -> Canvas:
        """Of a new picture, only the rows that differ are repainted: most moves change few."""
        old, size, outdated = self._canvas, self.size, self._outdated
        if self._strips is not None and old.area.size == size and not outdated:
            return old
        self._canvas, self._outdated = Canvas(*size, self.PAPER), False
        if self.shown is not None:
            self.draw(self._canvas, self.shown)
        if self._strips is None or old.area.size != size:
            self._strips = self._canvas.strips(self.app.palette)
            if outdated:
                super().refresh()
        elif rows := self._canvas.rows_unlike(old):
            for y in rows:
                self._strips[y] = self._canvas.strip(y, self.app.palette)
            super().refresh(*(Region(0, y, size.width, 1) for y in rows))
        return self._canvas
