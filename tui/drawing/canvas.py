"""A grid of terminal cells to draw on. Whatever falls outside is clipped, and text is never markup.

A cell's *paper* is its background colour. An *ink* is a string that says how to write text: a
palette colour, attributes and a paper, all optional, as in "accent bold on panel". If an ink names
no paper, the cell keeps the paper that it had.

Sprites, shading and painted areas are decoration. They are not drawn on a canvas whose `pictures`
is false, so they must never be the only way in which a fact is shown.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Offset, Region
from textual.strip import Strip

from tui.drawing.cells import Span, cells, truncate, width_of, wrap
from tui.drawing.palette import BLACK, BLANK, Palette, mix
from tui.drawing.sprites import HALF_BLOCK, Sprite

ROUND, HEAVY, DOUBLE, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯╌╎"
"""The styles of frame. Each is the four corners, then the horizontal and the vertical line."""


class Canvas:
    """A grid of terminal cells to draw on, in which areas can be marked as clickable.

    Each cell has a character, an ink (its colour and attributes) and a paper (its background).
    """

    def __init__(
        self, width: int, height: int, paper: str = "background", pictures: bool = True
    ) -> None:
        self.pictures = pictures
        """Whether decoration is drawn. It is false on terminals that lack the colours or glyphs."""
        self.width = width
        self.height = height
        self.area = Region(0, 0, width, height)
        self.cursor: Offset | None = None
        """The cell on which the terminal's cursor should rest, if any. See `point_at`."""
        self._text = [[" "] * width for _ in range(height)]
        self._inks = [[BLANK] * width for _ in range(height)]
        self._papers = [[paper] * width for _ in range(height)]
        self._targets: list[tuple[Region, Hashable]] = []

    def text(self, x: int, y: int, text: str, ink: str = "", width: int | None = None) -> int:
        """Write one line from (x, y), and return the column after its last character.

        The line is cut short at `width` cells or at the canvas's right edge.
        """
        split, room = cells(text), self.width - x if width is None else min(width, self.width - x)
        if len(split) > room:
            split = cells(truncate(text, room))
        end = x + len(split)
        if not (0 <= y < self.height and split and end > 0):
            return end
        row, start = self._text[y], max(0, x)
        if not row[start]:  # Writing over half of a wide character must erase the other half.
            row[start - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[start:end] = split[start - x :]
        row[start] = row[start] or " "
        ink, paper = _ink_and_paper(ink)
        self._inks[y][start:end] = [ink] * (end - start)
        if paper:
            self._papers[y][start:end] = [paper] * (end - start)
        return end

    def spans(self, x: int, y: int, spans: Iterable[Span], width: int | None = None) -> int:
        """Write (text, colour) pieces in one row from (x, y), and return the column after them."""
        limit = self.width if width is None else x + width
        for text, ink in spans:
            x = self.text(x, y, text, ink, limit - x)
        return x

    def centre(self, area: Region, row: int, text: str | Sequence[Span], ink: str = "") -> None:
        """Write one line, centred across the area, `row` rows below the area's top."""
        spans = [(text, ink)] if isinstance(text, str) else text
        margin = max(0, area.width - sum(width_of(part) for part, _ in spans)) // 2
        self.spans(area.x + margin, area.y + row, spans, area.width - margin)

    def right(self, end: int, y: int, text: str, ink: str = "") -> int:
        """Write text that ends just before the column `end`, and return its first column."""
        self.text(end - width_of(text), y, text, ink)
        return end - width_of(text)

    def paragraph(self, area: Region, text: str, ink: str = "", centred: bool = False) -> int:
        """Write the text word-wrapped within the area, and return the row after its last line."""
        lines = wrap(text, area.width, max(0, area.height))
        for row, line in enumerate(lines):
            if centred:
                self.centre(area, row, line, ink)
            else:
                self.text(area.x, area.y + row, line, ink, area.width)
        return area.y + len(lines)

    def sprite(self, x: int, y: float, sprite: Sprite) -> None:
        """Draw a sprite with its top left corner at (x, y), where `y` may be a half row.

        A sprite must not be drawn over wide characters.
        """
        if not self.pictures:
            return
        top, is_lowered = divmod(round(2 * y), 2)
        cell_rows = (sprite.lowered if is_lowered else sprite).cell_rows
        for row, (runs, half_clear) in enumerate(cell_rows, top):
            if not 0 <= row < self.height:
                continue
            texts, inks, papers = self._row(row)
            for left, run_texts, run_inks, run_papers in runs:
                start, end = x + left, x + left + len(run_texts)
                if start >= 0 and end <= self.width:
                    texts[start:end], inks[start:end] = run_texts, run_inks
                    papers[start:end] = run_papers
                elif (start := max(0, start)) < (end := min(self.width, end)):
                    part = slice(start - x - left, end - x - left)
                    texts[start:end], inks[start:end] = run_texts[part], run_inks[part]
                    papers[start:end] = run_papers[part]
            for across, upper, lower in half_clear:
                if 0 <= (at := x + across) < self.width:
                    inks[at] = upper or (inks[at] if texts[at] == HALF_BLOCK else papers[at])
                    texts[at], papers[at] = HALF_BLOCK, lower or papers[at]

    def sprite_in(self, area: Region, sprite: Sprite) -> None:
        """Draw a sprite in the middle of the area."""
        x = area.x + (area.width - sprite.width) // 2
        self.sprite(x, area.y + (2 * area.height - sprite.height) // 2 / 2, sprite)

    def paint_over(self, area: Region, colour: str) -> None:
        """Cover everything in the area with one colour, unless pictures are turned off."""
        if self.pictures:
            self.fill(area, f"on {colour}")

    def shade(self, area: Region, colour: str = BLACK, share: float = 0.45) -> None:
        """Blend the area's backgrounds and pictures towards a colour, by a fraction from 0 to 1."""
        area = area.intersection(self.area)
        for y in area.line_range if self.pictures else ():
            texts, inks, papers = self._row(y)
            for x in area.column_range:
                papers[x] = mix(papers[x], colour, share)
                if texts[x] == HALF_BLOCK:
                    inks[x] = mix(inks[x], colour, share)

    def erase_text(self, area: Region) -> None:
        """Erase the text in the area, but keep its backgrounds and pictures."""
        area = area.intersection(self.area)
        for y in area.line_range:
            for x in area.column_range:
                if self._text[y][x] not in (" ", HALF_BLOCK):
                    self.text(x, y, " ", BLANK)

    def fill(self, area: Region, ink: str = "", glyph: str = " ") -> None:
        """Write the same character, by default a space, in every cell of the area."""
        area, (ink, paper) = area.intersection(self.area), _ink_and_paper(ink)
        if not area:
            return
        if glyph == " " and "reverse" not in ink:
            ink = BLANK
        start, end = area.column_span
        texts, inks, papers = ([each] * area.width for each in (glyph, ink, paper))
        for y in area.line_range:
            row = self._text[y]
            if not row[start]:  # Covering half of a wide character must erase the other half.
                row[start - 1] = " "
            if end < self.width and not row[end]:
                row[end] = " "
            row[start:end], self._inks[y][start:end] = texts, inks
            if paper:
                self._papers[y][start:end] = papers

    def box(self, area: Region, ink: str = "line", lines: str = ROUND, title: str = "") -> Region:
        """Draw a frame around the edge of the area, blank its inside, and return the inside."""
        x, y, width, height = area
        if width >= 2 and height >= 2:
            top_left, top_right, bottom_left, bottom_right, across, down = tuple(lines)
            rows = [
                top_left + across * (width - 2) + top_right,
                *[down + " " * (width - 2) + down] * (height - 2),
                bottom_left + across * (width - 2) + bottom_right,
            ]
            for row, line in enumerate(rows):
                self.text(x, y + row, line[: max(0, self.width - x)], ink)
            if title:
                title_ink = "muted" if ink == "line" else f"bold {ink}"
                self.text(x + 1, y, f" {truncate(title, width - 4)} ", title_ink, width - 2)
        return Region(x + 1, y + 1, max(0, width - 2), max(0, height - 2))

    def bar(self, x: int, y: int, width: int, fraction: float, ink: str) -> int:
        """Draw a horizontal gauge filled to a fraction of `width`, and return the next column.

        Any fraction above zero fills at least one cell.
        """
        full = min(width, max(round(fraction * width), fraction > 0))
        return self.spans(x, y, [("█" * full, ink), ("░" * (width - full), "line")])

    def clickable(self, area: Region, target: Hashable) -> None:
        """Record that a click in the area selects `target`. Where areas overlap, the last wins."""
        self._targets.append((area, target))

    def target_at(self, x: int, y: int) -> Hashable:
        """Return the target that a click on this cell selects, or None if it is not clickable."""
        return next((found for area, found in reversed(self._targets) if area.contains(x, y)), None)

    def point_at(self, x: int, y: int) -> None:
        """Rest the terminal's cursor on a cell, where screen readers and magnifiers will look."""
        self.cursor = Offset(x, y)

    def rows(self) -> list[tuple[list[str], list[str], list[str]]]:
        """Return the characters, the inks and the papers of each row."""
        return [*zip(self._text, self._inks, self._papers, strict=True)]

    def strip(self, y: int, palette: Palette) -> Strip:
        """Return one row as a Textual `Strip`, in the palette's colours."""
        text, inks, papers = self._row(y)
        segments, x = [], 0
        for (ink, paper), run in groupby(zip(inks, papers, strict=True)):
            end = x + len(list(run))
            segments.append(Segment("".join(text[x:end]), palette.style(ink, paper)))
            x = end
        return Strip(segments, self.width)

    def strips(self, palette: Palette) -> list[Strip]:
        """Return every row as a Textual `Strip`, in the palette's colours."""
        return [self.strip(y, palette) for y in range(self.height)]

    def _row(self, y: int) -> tuple[list[str], list[str], list[str]]:
        """Return the characters, the text styles and the background colours of row `y`."""
        return self._text[y], self._inks[y], self._papers[y]


@lru_cache(4096)
def _ink_and_paper(ink: str) -> tuple[str, str]:
    """Split an ink such as "red bold on panel" into "red bold" and "panel"."""
    ink, _, paper = f" {ink}".partition(" on ")
    return ink.strip(), paper
