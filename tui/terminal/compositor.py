"""Builds each frame from a screen's widgets, in place of Textual's own rendering.

Textual still lays the widgets out. It would then cut and join a styled segment for nearly every
cell of a picture, several times over. Here a canvas's rows are copied into the frame as they are.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, cast

from rich.color import ColorSystem
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from textual._compositor import Compositor, CompositorUpdate
from textual._context import visible_screen_stack
from textual.color import Color
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.widget import Widget

from tui.terminal.colour_codes import ColourCodes, Colours, colour_codes
from tui.terminal.frames import Frame, Row


class Drawing(Protocol):
    """A canvas, as the compositor sees it."""

    cursor: Offset | None

    def rows(self) -> Sequence[tuple[list[str], list[str], list[str]]]:
        """Return the characters, the inks and the papers of each row."""
        ...


class DrawnWidget(Widget):
    """A widget whose cells go straight into the frame when pictures are shown."""

    def drawing(self) -> Drawing:
        """Return the widget's cells, as the same object for as long as they stay the same."""
        raise NotImplementedError

    def request_frame(self) -> None:
        """Ask for a frame with the widget's new cells. This is quicker than `refresh`."""
        if self.is_attached and self.app.screen_stack:
            self._styles_cache.clear()
            cast(_Framed, self.app.screen).request_frame()


class _Framed(Protocol):
    def request_frame(self) -> None: ...


class _Themed(Protocol):
    palette: Colours
    shows_pictures: bool


class FrameUpdate(CompositorUpdate):
    """A frame on its way to the terminal, in the form that Textual's app expects."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.codes = ""
        """The escape codes that show the frame. The app fills these in."""

    def render_segments(self, console: Console) -> str:
        return self.codes

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return ["".join(row.texts) for row in self.frame.rows]


class _Coded(NamedTuple):
    """A widget's cells, and what they were made from."""

    drawing: Drawing | None
    crop: Region | None
    """The part of the widget that Textual rendered, or None if the cells are the drawing's."""
    codes: ColourCodes
    rows: list[Row]


_Piece = tuple[int, Row, int, int]
"""A widget's share of one row of the screen, as the arguments of `Row.paste`."""


class FrameCompositor(Compositor):
    """A compositor whose updates are whole frames. A screenshot is still rendered by Textual.

    A row that has not changed is the same object from frame to frame, so it costs almost nothing.
    """

    def __init__(self) -> None:
        super().__init__()
        self._coded: dict[Widget, _Coded] = {}
        self._rows: dict[int, tuple[list[_Piece], Row]] = {}
        """Each row of the last frame, after the pieces that it was made of."""

    def update_widgets(self, widgets: set[Widget]) -> None:
        super().update_widgets(widgets)
        for widget in [*self._coded] if self.root in widgets else widgets:
            if widget in self._coded and self._coded[widget].crop:
                del self._coded[widget]

    def render_update(
        self,
        full: bool = False,
        screen_stack: list[Screen[Any]] | None = None,
        simplify: bool = False,
    ) -> RenderableType | None:
        if full:
            return super().render_update(full, screen_stack, simplify)
        self._dirty_regions.clear()
        visible_screen_stack.set(list(screen_stack or ()))
        return FrameUpdate(self._frame(self.size, screen_stack or [], ()))

    def _frame(self, size: Size, beneath: list[Screen[Any]], tints: tuple[Color, ...]) -> Frame:
        """Return the screen's frame, over the screens `beneath` if they show through it."""
        if (screen := self.root) is None:
            return Frame([Row.blank(size.width)] * size.height)
        app, tint = cast(_Themed, screen.app), screen.styles.background
        system = screen.app.console._color_system or ColorSystem.TRUECOLOR
        codes, shows_pictures = colour_codes(app.palette, system, tints), app.shows_pictures
        widgets, cursor = dict(self.visible_widgets), None
        pieces: list[list[_Piece]] = [[] for _ in range(size.height)]
        if shows_pictures and beneath and tint.a < 1:
            below = cast(FrameCompositor, beneath[-1]._compositor)
            rows = below._frame(size, beneath[:-1], (tint, *tints) if tint.a else tints).rows
            pieces = [[(0, row, 0, size.width)] for row in rows]
            widgets.pop(screen, None)
        self._coded = {widget: self._coded[widget] for widget in widgets if widget in self._coded}
        for widget, (region, clip) in reversed(widgets.items()):
            if not (shown := region.intersection(clip).intersection(size.region)):
                continue
            crop = shown.translate(-region.offset)
            drawing = widget.drawing() if isinstance(widget, DrawnWidget) else None
            if drawing and drawing.cursor is not None and crop.contains_point(drawing.cursor):
                cursor = drawing.cursor + region.offset
            if drawing and shows_pictures:
                rows = self._cells_drawn(widget, drawing, codes)[crop.y : crop.bottom]
            else:  # Textual applies the filters for ASCII and NO_COLOR as it renders.
                rows, crop = self._cells_rendered(widget, drawing, crop, codes), crop.reset_offset
            x, start, end = shown.x, crop.x, crop.right
            for line, row in zip(pieces[shown.y : shown.bottom], rows, strict=False):
                line.append((x, row, start, end))
        return Frame([self._joined(y, line, size.width) for y, line in enumerate(pieces)], cursor)

    def _joined(self, y: int, pieces: list[_Piece], width: int) -> Row:
        """Return row `y` of the frame, from its pieces with the topmost last."""
        old_pieces, row = self._rows.get(y, (None, None))
        if not row or pieces != old_pieces or len(row.texts) != width:
            row = Row.blank(width)
            for piece in _uncovered(pieces):
                row.paste(*piece)
            self._rows[y] = pieces, row
        return row

    def _cells_drawn(self, widget: Widget, drawing: Drawing, codes: ColourCodes) -> list[Row]:
        """Return all the cells of a widget that draws on a canvas."""
        old = self._coded.get(widget)
        if not (old and old.drawing and old.codes is codes and not old.crop):
            rows = [codes.of_canvas_row(*row) for row in drawing.rows()]
        elif old.drawing is drawing:
            return old.rows
        else:
            before = old.drawing.rows()
            rows = [
                old.rows[y] if y < len(before) and row == before[y] else codes.of_canvas_row(*row)
                for y, row in enumerate(drawing.rows())
            ]
        self._coded[widget] = _Coded(drawing, None, codes, rows)
        return rows

    def _cells_rendered(
        self, widget: Widget, drawing: Drawing | None, crop: Region, codes: ColourCodes
    ) -> list[Row]:
        """Return the cells of the `crop` of a widget, as Textual renders them."""
        if self._coded.get(widget, ())[:3] != (drawing, crop, codes):
            shows_through = widget is self.root and widget.styles.background.a < 1
            if widget.is_container and not (widget.styles.gutter or shows_through):
                # It is only a background, so its rows are all alike.
                rows = [codes.of_strip(*widget.render_lines(crop._replace(height=1)))] * crop.height
            else:
                rows = [codes.of_strip(strip) for strip in widget.render_lines(crop)]
            self._coded[widget] = _Coded(drawing, crop, codes, rows)
        return self._coded[widget].rows


def _uncovered(pieces: list[_Piece]) -> list[_Piece]:
    """Return the pieces of a row, in order, without those that later ones hide completely."""
    shown, covered = [], 0
    for piece in reversed(pieces):
        x, row, start, end = piece
        columns = ((1 << max(0, min(end, len(row.texts)) - start)) - 1) << x
        if columns & ~covered:
            shown.append(piece)
            covered |= columns
    return shown[::-1]
