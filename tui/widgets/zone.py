"""The base class of the widgets that draw themselves on a canvas."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar, cast

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer

from tui.drawing.canvas import Canvas
from tui.drawing.palette import Themed
from tui.terminal.compositor import DrawnWidget

Content = TypeVar("Content")
_FRAME_SECONDS = 1 / 20


class Zone(DrawnWidget, Generic[Content]):
    """A widget that draws the value that its parent gives it, and reports clicks to the parent.

    A subclass implements `draw`. A *target* is any value that `draw` attaches to an area with
    `Canvas.clickable`, to say what a click there selects. The parent decides what the click does.
    """

    ALLOW_SELECT = False
    PAPER = "background"
    """The zone's background colour."""

    @dataclass
    class Clicked(Message):
        """The message that is posted when one of the zone's clickable areas is clicked."""

        target: Hashable

    @dataclass
    class Hovered(Message):
        """The message that is posted when the mouse pointer enters or leaves a clickable area.

        `target` is None if the pointer is no longer over any clickable area.
        """

        target: Hashable

    def __init__(self, shown: Content | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.shown = shown
        """The value that the zone draws. While it is None, the zone is blank."""
        self.animation_progress = 1.0
        """How far the current animation has come, from 0 to 1."""
        self._canvas: Canvas | None = None
        """What was last drawn, or None if that is out of date."""
        self._strips: list[Strip] = []
        self._hovered: Hashable = None
        self._animation_timer: Timer | None = None

    def draw(self, canvas: Canvas, shown: Content) -> None:
        """Draw the value on a blank canvas that is the size of the zone."""
        raise NotImplementedError

    def show(self, shown: Content) -> None:
        """Set the value that the zone draws, and redraw the zone if the value has changed."""
        if shown != self.shown:
            self.shown = shown
            self.redraw()

    def redraw(self) -> None:
        """Draw the zone again for the next frame."""
        self._canvas = None
        self.request_frame()

    def start_animation(self, seconds: float, frames: int = 0) -> None:
        """Redraw the zone repeatedly for that long, while `animation_progress` goes from 0 to 1.

        If the player has asked for reduced motion, the progress stays at 1 and nothing moves.
        """
        if self._animation_timer:
            self._animation_timer.stop()
        self.animation_progress = 1.0
        if self.app.animation_level == "none":
            return
        frames = frames or max(1, round(seconds / _FRAME_SECONDS))

        def advance() -> None:
            self.animation_progress = (
                min(frames, round(self.animation_progress * frames) + 1) / frames
            )
            if self.animation_progress == 1 and self._animation_timer:
                self._animation_timer.stop()
            self.redraw()

        self.animation_progress = 0.0
        self._animation_timer = self.set_interval(seconds / frames, advance)
        self.redraw()

    def target_clicked(self, target: Hashable) -> None:
        """Handle a click on a clickable area. By default, post `Clicked` for the parent."""
        self.post_message(self.Clicked(target))

    def target_hovered(self, target: Hashable) -> None:
        """Handle the pointer entering or leaving a clickable area. By default, post `Hovered`."""
        self.post_message(self.Hovered(target))

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._canvas = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def drawing(self) -> Canvas:
        """Return the zone's canvas, after redrawing it if it is out of date."""
        canvas, size = self._canvas, self.size
        if canvas is None or canvas.area.size != size:
            canvas = Canvas(*size, self.PAPER, cast(Themed, self.app).shows_pictures)
            self._canvas, self._strips = canvas, []
            if self.shown is not None:
                self.draw(canvas, self.shown)
        return canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        # This is done here and not for each line, because asking Textual for the size is slow.
        canvas = self.drawing()
        self._strips = self._strips or canvas.strips(cast(Themed, self.app).palette)
        if not canvas.pictures:
            return super().render_lines(crop)
        # Textual would pass each of a picture's many segments through filters that change nothing.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def target_at(self, event: events.MouseEvent) -> Hashable:
        """Return the value attached to the clickable area under the mouse, or None if none is."""
        offset = event.get_content_offset(self)
        return None if offset is None else self.drawing().target_at(*offset)

    def on_click(self, event: events.Click) -> None:
        """Pass the value of the clicked area, if there is one, to `target_clicked`."""
        if self.screen.is_active and (target := self.target_at(event)) is not None:
            self.target_clicked(target)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Keep track of which clickable area the mouse pointer is over."""
        self._hover_over(self.target_at(event))

    def on_leave(self) -> None:
        """Record that the mouse pointer is no longer over any of this widget's clickable areas."""
        self._hover_over(None)

    def _hover_over(self, target: Hashable) -> None:
        """Record the clickable area that the mouse is over, and report it if it has changed."""
        if target != self._hovered:
            self._hovered = target
            self.target_hovered(target)
