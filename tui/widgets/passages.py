"""Draws a list of texts with a cursor, and shortens the unselected ones if they do not all fit."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans


class Passage(NamedTuple):
    """One entry in a list of texts: some paragraphs, with labels in a margin to their left."""

    margin: Sequence[Sequence[Span]]
    """The lines that are written in the margin, to the left of the paragraphs."""
    paragraphs: Sequence[Sequence[Span]]

    def lines(self, width: int) -> list[list[Span]]:
        """Return the paragraphs word-wrapped to that width."""
        return [line for spans in self.paragraphs for line in wrap_spans(spans, width)]


def visible_lines(
    passages: Sequence[Passage], cursor: int, width: int, height: int
) -> dict[int, list[list[Span]]]:
    """Return the lines to show for each visible passage, keyed by the passage's index.

    If the passages do not all fit, the one at `cursor` is shown in full and its neighbours get one
    line each. `width` does not include the margin.
    """
    full = [passage.lines(width) for passage in passages]
    if sum(map(len, full)) <= height:
        return dict(enumerate(full))
    chosen = full[cursor][:height]
    others = height - len(chosen)
    first = max(0, min(cursor - others // 2, len(passages) - others - 1))
    shown = range(first, min(len(passages), first + others + 1))
    return {n: chosen if n == cursor else [_first_line(passages[n], width)] for n in shown}


def draw_passages(
    canvas: Canvas, area: Region, passages: Sequence[Passage], cursor: int, margin: int
) -> range:
    """Draw the passages with the one at `cursor` highlighted, and return the indices drawn.

    A click on a passage reports its index. `margin` is the width of the left margin in cells.
    """
    shown, y = visible_lines(passages, cursor, area.width - margin - 1, area.height), area.y
    gap = sum(map(len, shown.values())) + len(shown) - 1 <= area.height
    for number, lines in shown.items():
        row = Region(area.x, y, area.width, len(lines))
        canvas.clickable(row, number)
        if number == cursor:
            canvas.fill(row, "on panel")
            canvas.text(row.x, y, "►", "accent")
            canvas.point_at(row.x, y)
        for line_y, spans in zip(row.line_range, passages[number].margin, strict=False):
            canvas.spans(row.x + 2, line_y, spans)
        for line_y, spans in zip(row.line_range, lines, strict=True):
            canvas.spans(row.x + margin, line_y, spans, area.width - margin)
        y = row.bottom + gap
    return range(min(shown, default=0), max(shown, default=-1) + 1)


def _first_line(passage: Passage, width: int) -> list[Span]:
    """Return the first line of a passage, with an ellipsis if its first paragraph is longer."""
    first, *more = wrap_spans(passage.paragraphs[0], width - 1)
    return [*first, ("…", "muted")] if more else first
