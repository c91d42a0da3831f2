"""The panel that lists what has happened in a game."""

from collections.abc import Iterator
from itertools import islice

from textual import events

from engine.events import Event
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans
from tui.drawing.panels import draw_panel
from tui.play.seat_view import AnySeatView
from tui.widgets.zone import Zone

_MIN_FRAMED_HEIGHT = 6


class Log(Zone[AnySeatView]):
    """A list of the game's latest events. The events since the player's last move are brighter."""

    _scrolled_back = 0

    def show(self, seat_view: AnySeatView) -> None:
        self._scrolled_back = 0
        super().show(seat_view)

    def draw(self, canvas: Canvas, seat_view: AnySeatView) -> None:
        area = (
            draw_panel(canvas, canvas.area, "Log")
            if canvas.height >= _MIN_FRAMED_HEIGHT
            else canvas.area
        )
        area = area.shrink((0, 1, 0, 1))
        lines = list(
            islice(
                _lines_newest_first(seat_view, area.width - 2), self._scrolled_back + area.height
            )
        )
        self._scrolled_back = min(self._scrolled_back, max(0, len(lines) - area.height))
        for y, line in enumerate(reversed(lines[self._scrolled_back :]), area.y):
            canvas.spans(area.x, y, line, area.width)

    def scroll_back(self, lines: int) -> None:
        """Scroll that many lines towards older events, or towards newer ones if it is negative."""
        self._scrolled_back = max(0, self._scrolled_back + lines)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_back(-2)


def _lines_newest_first(seat_view: AnySeatView, width: int) -> Iterator[list[Span]]:
    """Yield the log's word-wrapped lines from the bottom up, so the newest event comes first."""
    for age, event in enumerate(reversed(seat_view.events)):
        if event.words:
            recent = age < seat_view.recent_count
            first, *rest = wrap_spans(_spans(event, seat_view, recent), width)
            yield from ([("  ", ""), *line] for line in reversed(rest))
            yield [("› " if recent else "· ", "accent" if recent else "line"), *first]


def _spans(event: Event, seat_view: AnySeatView, recent: bool) -> list[Span]:
    """Return an event's words as pieces of text, with players' names in their own colours."""
    ink = "" if recent else "muted"
    names = [seat_view.name(seat) for seat in range(len(seat_view.players))]
    return [
        (piece, ink if isinstance(word, str) else seat_view.ink(word))
        for word, piece in zip(event.words, event.pieces(names), strict=True)
    ]
