"""Sends the terminal only the cells that have changed.

Textual sends each changed row from the left edge of its widget. Across a picture, where nearly
every cell has colours of its own, that is more than a slow connection can carry.
"""

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate


class _ChangedCellsUpdate(ChopsUpdate):
    """A partial screen update that writes only the changed span of each row."""

    def render_segments(self, console: Console) -> str:
        pieces = []
        for y, left, right in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                start = max(x, left)
                if strip is not None and start < min(end, right):
                    cells = strip.crop(start - x, min(end, right) - x)
                    pieces.append(f"\x1b[{y + 1};{start + 1}H{cells.render(console)}")
        return "".join(pieces)


def trim_to_changed_cells(update: RenderableType | None) -> RenderableType | None:
    """Return a screen update trimmed to the cells that changed. A full redraw is left as it is."""
    if isinstance(update, ChopsUpdate):
        return _ChangedCellsUpdate(update.chops, update.spans, update.chop_ends)
    return update
