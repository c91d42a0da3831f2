"""Draws charms, in a line of text, as a row of pictures, or each with its rules text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of, wrap
from tui.drawing.palette import mix
from tui.drawing.shown_charm import ACTING, ASLEEP, READY, SPENT, ShownCharm
from tui.drawing.sprites import Sprite, enlarged_to_fit, sheet, sprite, tinted

PICTURE_WIDTH, PICTURE_ROWS = 8, 4
_TEXT_COLUMN = PICTURE_WIDTH + 2


class _Look(NamedTuple):
    """How a charm in one state is written. The sign tells the states apart without colour."""

    sign: str
    ink: str
    remark: str = ""


_LOOKS = {
    READY: _Look("◆", ""),
    ACTING: _Look("✶", "accent bold reverse", "just acted"),
    SPENT: _Look("×", "muted strike", "spent"),
    ASLEEP: _Look("~", "muted italic", "second phase"),
}


def charm_picture(art: str) -> Sprite:
    """Return the picture of that name, or an amulet if there is none."""
    return sprite("charms", art if art in sheet("charms") else "amulet")


def draw_charm_picture(canvas: Canvas, area: Region, charm: ShownCharm) -> None:
    """Draw the charm as large as fits: on a glow if it is acting, and faded if it cannot act."""
    picture = enlarged_to_fit(charm_picture(charm.art), area.width, 2 * area.height)
    if charm.state == ACTING:
        canvas.paint_over(area, mix("accent", "surface", 0.35))
    elif charm.state != READY:
        picture = tinted(picture, "surface", 0.7)
    canvas.sprite_in(area, picture)


def charm_label(charm: ShownCharm, name: str | None = None) -> Span:
    """Return the charm's name, or a shorter `name`, in the look of its state."""
    look = _LOOKS[charm.state]
    return f"{look.sign}{charm.name if name is None else name}", look.ink


def short_name(charm: ShownCharm) -> str:
    """Return the last word of the charm's name."""
    return charm.name.rpartition(" ")[2]


def shorter_and_shorter(charms: Sequence[ShownCharm]) -> Iterator[list[Span]]:
    """Yield the charms as one line of text, ever shorter, with no word cut.

    After their names and the last words of those comes their number, with those that are acting.
    """

    def spaced(labels: Iterable[Span]) -> list[Span]:
        return [span for label in labels for span in (label, (" ", ""))]

    yield spaced(map(charm_label, charms))
    yield spaced(charm_label(charm, short_name(charm)) for charm in charms)
    number = count(len(charms), "charm"), "muted"
    acting = [charm for charm in charms if charm.state == ACTING]
    yield spaced([number, *map(charm_label, acting)])
    for kept in range(len(acting), -1, -1):
        yield spaced([number, *(charm_label(charm, short_name(charm)) for charm in acting[:kept])])


def length_of(spans: Sequence[Span]) -> int:
    """Return the number of cells that a line of text takes."""
    return sum(width_of(text) for text, _ in spans)


def entry_rows(charm: ShownCharm, width: int, pictures: bool) -> int:
    """Return the rows that `draw_entry` takes in an area of that width."""
    lines = len(_entry_lines(charm, width - _TEXT_COLUMN if pictures else width))
    return max(PICTURE_ROWS, lines) if pictures else lines


def draw_entry(canvas: Canvas, area: Region, charm: ShownCharm) -> int:
    """Draw the charm's picture, name and rules text, and return the row after them."""
    bottom = area.y + entry_rows(charm, area.width, canvas.pictures)
    if canvas.pictures:
        draw_charm_picture(canvas, Region(area.x, area.y, PICTURE_WIDTH, PICTURE_ROWS), charm)
        area = area.shrink((0, 0, 0, _TEXT_COLUMN))
    for y, line in enumerate(_entry_lines(charm, area.width), area.y):
        canvas.spans(area.x, y, line, area.width)
    return bottom


def _entry_lines(charm: ShownCharm, width: int) -> list[list[Span]]:
    """Return a charm's name, a remark on its state and its rules text, wrapped to that width."""
    look, (label, ink) = _LOOKS[charm.state], charm_label(charm)
    lines = [[(line, ink or "accent bold")] for line in wrap(label, width)]
    if look.remark and length_of(lines[-1]) + len(look.remark) + 3 <= width:
        lines[-1].append((f" ({look.remark})", "muted"))
    text_ink = "muted" if charm.state == SPENT else ""
    return lines + [[(line, text_ink)] for line in wrap(charm.text, width) if line]
