"""A grid of cells to draw on. Whatever falls outside is clipped, and text is never markup.

An *ink* is a palette colour, attributes and a background, all optional: `accent bold on panel`.
With no background given, what is already there shows through.

Sprites, `wash` and `shade` are decoration. On a canvas without `pictures` they draw nothing, so
no fact may depend on them.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from operator import ne

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from tui.drawing.cells import Span, cells, truncate, width_of, wrap
from tui.drawing.palette import BLACK, BLANK, Palette, mix
from tui.drawing.sprites import HALF_BLOCK, Sprite

ROUND, HEAVY, DOUBLE, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯╌╎"
_NEARBY_CHANGES = re.compile(rb"\x01(?:\x00{0,3}\x01)*")


class Canvas:
    def __init__(
        self, width: int, height: int, paper: str = "background", pictures: bool = True
    ) -> None:
        self.pictures = pictures
        self.width = width
        self.height = height
        self.area = Region(0, 0, width, height)
        self._text = [[" "] * width for _ in range(height)]
        self._inks = [[BLANK] * width for _ in range(height)]
        self._papers = [[paper] * width for _ in range(height)]
        self._targets: list[tuple[Region, Hashable]] = []

    def text(self, x: int, y: int, text: str, ink: str = "", width: int | None = None) -> int:
        """Writes one line, cut to `width` or the right edge. Returns the column after it."""
        split = cells(
            truncate(text, self.width - x if width is None else min(width, self.width - x))
        )
        end = x + len(split)
        if not (0 <= y < self.height and split and end > 0):
            return end
        row, start = self._text[y], max(0, x)
        if not row[start]:  # Half of a wide character cannot stay.
            row[start - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[start:end] = split[start - x :]
        row[start] = row[start] or " "
        ink, _, paper = f" {ink}".partition(" on ")
        self._inks[y][start:end] = [ink.strip()] * (end - start)
        if paper:
            self._papers[y][start:end] = [paper] * (end - start)
        return end

    def spans(self, x: int, y: int, spans: Iterable[Span], width: int | None = None) -> int:
        """Writes pieces of text, each in its own ink. Returns the column after them."""
        limit = self.width if width is None else x + width
        for text, ink in spans:
            x = self.text(x, y, text, ink, limit - x)
        return x

    def centre(self, area: Region, row: int, text: str | Sequence[Span], ink: str = "") -> None:
        """Writes in the middle of that row of the area."""
        spans = [(text, ink)] if isinstance(text, str) else text
        margin = max(0, area.width - sum(width_of(part) for part, _ in spans)) // 2
        self.spans(area.x + margin, area.y + row, spans, area.width - margin)

    def right(self, end: int, y: int, text: str, ink: str = "") -> int:
        """Writes up to the column before `end`. Returns the column where it begins."""
        self.text(end - width_of(text), y, text, ink)
        return end - width_of(text)

    def paragraph(self, area: Region, text: str, ink: str = "", centred: bool = False) -> int:
        """Wraps the text into the area. Returns the row after it."""
        lines = wrap(text, area.width, max(0, area.height))
        for row, line in enumerate(lines):
            if centred:
                self.centre(area, row, line, ink)
            else:
                self.text(area.x, area.y + row, line, ink, area.width)
        return area.y + len(lines)

    def sprite(self, x: int, y: float, sprite: Sprite) -> None:
        """`y` may end in a half. A sprite must not be drawn over wide characters."""
        if not self.pictures:
            return
        top, is_lowered = divmod(round(2 * y), 2)
        for row, (runs, halves) in enumerate((sprite.lowered if is_lowered else sprite).lines, top):
            if not 0 <= row < self.height:
                continue
            texts, inks, papers = self._row(row)
            for run in runs:
                start, end = max(0, x + run.x), min(self.width, x + run.x + len(run.texts))
                if start < end:
                    part = slice(start - x - run.x, end - x - run.x)
                    texts[start:end], inks[start:end] = run.texts[part], run.inks[part]
                    papers[start:end] = run.papers[part]
            for across, upper, lower in halves:
                if 0 <= (at := x + across) < self.width:
                    inks[at] = upper or (inks[at] if texts[at] == HALF_BLOCK else papers[at])
                    texts[at], papers[at] = HALF_BLOCK, lower or papers[at]

    def sprite_in(self, area: Region, sprite: Sprite) -> None:
        """Draws it in the middle of the area."""
        x = area.x + (area.width - sprite.width) // 2
        self.sprite(x, area.y + (2 * area.height - sprite.height) // 2 / 2, sprite)

    def wash(self, area: Region, colour: str) -> None:
        """Paints the area one colour, over whatever was there."""
        if self.pictures:
            self.fill(area, f"on {colour}")

    def shade(self, area: Region, colour: str = BLACK, share: float = 0.45) -> None:
        """Tints whatever is in the area, as a shadow or a light would."""
        area = area.intersection(self.area)
        for y in area.line_range if self.pictures else ():
            texts, inks, papers = self._row(y)
            for x in area.column_range:
                papers[x] = mix(papers[x], colour, share)
                if texts[x] == HALF_BLOCK:
                    inks[x] = mix(inks[x], colour, share)

    def wipe(self, area: Region) -> None:
        """Takes the writing off an area, and leaves any picture."""
        area = area.intersection(self.area)
        for y in area.line_range:
            for x in area.column_range:
                if self._text[y][x] not in (" ", HALF_BLOCK):
                    self.text(x, y, " ", BLANK)

    def fill(self, area: Region, ink: str = "", glyph: str = " ") -> None:
        area = area.intersection(self.area)
        if glyph == " " and "reverse" not in ink:
            ink = BLANK + "".join(f" {ink}".partition(" on ")[1:])
        for y in area.line_range:
            self.text(area.x, y, glyph * area.width, ink)

    def box(self, area: Region, ink: str = "line", lines: str = ROUND, title: str = "") -> Region:
        """Draws an opaque frame. Returns its inside."""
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

    def bar(self, x: int, y: int, width: int, share: float, ink: str) -> int:
        """Draws a gauge, with one cell at least for any share. Returns the column after it."""
        full = min(width, max(round(share * width), share > 0))
        return self.spans(x, y, [("█" * full, ink), ("░" * (width - full), "line")])

    def clickable(self, area: Region, target: Hashable) -> None:
        """Makes a click in the area mean `target`. A later area lies over an earlier one."""
        self._targets.append((area, target))

    def target_at(self, x: int, y: int) -> Hashable:
        return next((m for area, m in reversed(self._targets) if area.contains(x, y)), None)

    def area_of(self, target: Hashable) -> Region | None:
        return next((area for area, m in reversed(self._targets) if m == target), None)

    def changes(self, other: "Canvas") -> list[Region]:
        """The parts of rows in which it differs from another canvas of the same size."""
        parts = []
        for y in range(self.height):
            new, old = self._row(y), other._row(y)
            if new == old:
                continue
            if "" in new[0] or "" in old[0]:  # A wide character must not be cut in two.
                parts.append(Region(0, y, self.width, 1))
                continue
            differs = bytes(map(ne, zip(*new, strict=True), zip(*old, strict=True)))
            runs = (run.span() for run in _NEARBY_CHANGES.finditer(differs))
            parts += [Region(start, y, end - start, 1) for start, end in runs]
        return parts

    def strip(self, y: int, palette: Palette) -> Strip:
        text, inks, papers = self._row(y)
        segments, x = [], 0
        for (ink, paper), run in groupby(zip(inks, papers, strict=True)):
            end = x + len(list(run))
            segments.append(Segment("".join(text[x:end]), palette.style(ink, paper)))
            x = end
        return Strip(segments, self.width)

    def strips(self, palette: Palette) -> list[Strip]:
        return [self.strip(y, palette) for y in range(self.height)]

    def _row(self, y: int) -> tuple[list[str], list[str], list[str]]:
        return self._text[y], self._inks[y], self._papers[y]
