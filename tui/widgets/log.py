"""The log of any game."""

from collections.abc import Iterator
from itertools import islice

from textual import events

from engine.events import Event
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans
from tui.sight import AnySight
from tui.widgets.zone import Zone

_FRAMED_FROM = 6


class Log(Zone[AnySight]):
    """The newest lines, bright since the player's last move. Given the room, it has a frame."""

    _back = 0

    def show(self, sight: AnySight) -> None:
        self._back = 0
        super().show(sight)

    def draw(self, canvas: Canvas, sight: AnySight) -> None:
        area = (
            canvas.box(canvas.area, title="Log") if canvas.height >= _FRAMED_FROM else canvas.area
        )
        area = area.shrink((0, 1, 0, 1))
        lines = list(islice(_newest_first(sight, area.width - 2), self._back + area.height))
        self._back = min(self._back, max(0, len(lines) - area.height))
        for y, line in enumerate(reversed(lines[self._back :]), area.y):
            canvas.spans(area.x, y, line, area.width)

    def look_back(self, lines: int) -> None:
        self._back = max(0, self._back + lines)
        self.refresh()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.look_back(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.look_back(-2)


def _newest_first(sight: AnySight, width: int) -> Iterator[list[Span]]:
    for age, event in enumerate(reversed(sight.events)):
        if event.words:
            recent = age < sight.recent
            first, *rest = wrap_spans(_spans(event, sight, recent), width)
            yield from ([("  ", ""), *line] for line in reversed(rest))
            yield [("› " if recent else "· ", "accent" if recent else "line"), *first]


def _spans(event: Event, sight: AnySight, recent: bool) -> list[Span]:
    ink = "" if recent else "muted"
    return [(w, ink) if isinstance(w, str) else (sight.name(w), sight.ink(w)) for w in event.words]
