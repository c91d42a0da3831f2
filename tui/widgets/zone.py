"""The base of every drawn widget."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar, cast

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.drawing.canvas import Canvas
from tui.drawing.palette import Themed

Shown = TypeVar("Shown")
_FRAME_SECONDS = 1 / 20


class Zone(Widget, Generic[Shown]):
    """Draws the value that its parent gives it, and posts what was clicked. It decides nothing."""

    ALLOW_SELECT = False
    PAPER = "background"

    @dataclass
    class Clicked(Message):
        """An area that the zone made `clickable` was clicked."""

        target: Hashable

    @dataclass
    class Hovered(Message):
        """The pointer moved onto another clickable area, or off them all: then `target` is None."""

        target: Hashable

    def __init__(self, shown: Shown | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.shown = shown
        self.animation_progress = 1.0
        """How far the current animation has come, from 0 to 1."""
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
            self._mark_outdated()

    def start_animation(self, seconds: float, frames: int = 0) -> None:
        """Redraws while `animation_progress` runs from 0 to 1, unless motion is reduced."""
        if self._frames:
            self._frames.stop()
        self.animation_progress = 1.0
        if self.app.animation_level == "none":
            return
        frames = frames or max(1, round(seconds / _FRAME_SECONDS))

        def advance() -> None:
            self.animation_progress = (
                min(frames, round(self.animation_progress * frames) + 1) / frames
            )
            if self.animation_progress == 1 and self._frames:
                self._frames.stop()
            self._mark_outdated()

        self.animation_progress = 0.0
        self._frames = self.set_interval(seconds / frames, advance)
        self._mark_outdated()

    def area_of(self, target: Hashable) -> Region | None:
        """Where in this zone a click would mean that target."""
        return self._current_canvas().area_of(target)

    def target_clicked(self, target: Hashable) -> None:
        self.post_message(self.Clicked(target))

    def target_hovered(self, target: Hashable) -> None:
        self.post_message(self.Hovered(target))

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._strips = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self._current_canvas()  # Not for each line: asking Textual for the size is slow.
        if not canvas.pictures:
            return super().render_lines(crop)
        # Textual would pass each of a picture's many segments through filters that change nothing.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        strips = self._strips or []
        return strips[y] if y < len(strips) else Strip.blank(self._canvas.width)

    def target_at(self, event: events.MouseEvent) -> Hashable:
        offset = event.get_content_offset(self)
        return None if offset is None else self._current_canvas().target_at(*offset)

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active and (target := self.target_at(event)) is not None:
            self.target_clicked(target)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover_over(self.target_at(event))

    def on_leave(self) -> None:
        self._hover_over(None)

    def _hover_over(self, target: Hashable) -> None:
        if target != self._hovered:
            self._hovered = target
            self.target_hovered(target)

    def on_idle(self) -> None:
        if self._outdated:
            self._current_canvas()

    def _mark_outdated(self) -> None:
        if self._strips is None:
            self.refresh()
        else:
            self._outdated = True
            self.check_idle()

    def _current_canvas(self) -> Canvas:
        """Redraws if need be, and repaints only what differs: most moves change little."""
        old, size, outdated = self._canvas, self.size, self._outdated
        if self._strips is not None and old.area.size == size and not outdated:
            return old
        app = cast(Themed, self.app)
        self._canvas, self._outdated = Canvas(*size, self.PAPER, app.shows_pictures), False
        if self.shown is not None:
            self.draw(self._canvas, self.shown)
        if self._strips is None or old.area.size != size:
            self._strips = self._canvas.strips(app.palette)
            if outdated:
                super().refresh()
        elif changes := self._canvas.changes(old):
            for y in {change.y for change in changes}:
                self._strips[y] = self._canvas.strip(y, app.palette)
            super().refresh(*changes)
        return self._canvas
