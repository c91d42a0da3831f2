"""A list of charms with their whole rules text, for a page that scrolls."""

from collections.abc import Iterator, Sequence
from typing import cast

from textual.geometry import Region, Size

from tui.drawing.canvas import Canvas
from tui.drawing.charms import draw_entry, entry_rows
from tui.drawing.palette import Themed
from tui.drawing.shown_charm import ShownCharm
from tui.play.table_charms import Holder
from tui.widgets.zone import Zone

_MARGIN = 2


class CharmList(Zone[Sequence[Holder]]):
    """Each holder's name, and under it their charms in two columns."""

    DEFAULT_CSS = "CharmList { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        pictures = cast(Themed, self.app).shows_pictures
        return max((a.bottom for a, _ in _places(self.shown or (), width, pictures)), default=0)

    def draw(self, canvas: Canvas, holders: Sequence[Holder]) -> None:
        for area, thing in _places(holders, canvas.width, canvas.pictures):
            if isinstance(thing, Holder):
                canvas.text(area.x, area.y, thing.name, f"{thing.ink} bold underline")
            else:
                draw_entry(canvas, area, thing)


def _places(
    holders: Sequence[Holder], width: int, pictures: bool
) -> Iterator[tuple[Region, Holder | ShownCharm]]:
    """Yield the area of each holder's heading and of each charm."""
    y, column = 1, (width - _MARGIN) // 2
    for holder in holders:
        yield Region(_MARGIN, y, column, 1), holder
        y += 1
        for first in range(0, len(holder.charms), 2):
            pair = holder.charms[first : first + 2]
            rows = 1 + max(entry_rows(charm, column - _MARGIN, pictures) for charm in pair)
            for place, charm in enumerate(pair):
                yield Region(_MARGIN + place * column, y, column - _MARGIN, rows), charm
            y += rows
