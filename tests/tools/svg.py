"""Screens as SVG, still or moving. Textual's own export leaves seams between half blocks."""

from html import escape
from itertools import groupby
from typing import NamedTuple

from rich.color import blend_rgb

from tui.drawing.cells import cells

WIDTH, HEIGHT = 8, 16
"""Of a cell. Shapes are drawn in half cells, and scaled."""
_FILLED = {"█": 1.0, "▒": 0.5, "░": 0.2}


class Cell(NamedTuple):
    upper: str
    lower: str
    glyph: str = " "
    ink: str = ""
    bold: bool = False


def cells_on(app):
    rows = []
    for strip in app.screen._compositor.render_strips():
        rows.append([_cell(glyph, style) for text, style, _ in strip for glyph in cells(text)])
    return rows


def _cell(glyph, style):
    paper = style.bgcolor.get_truecolor()
    ink = style.color.get_truecolor() if style.color else paper
    ink, paper = (paper, ink) if style.reverse else (ink, paper)
    if glyph in _FILLED:
        shade = blend_rgb(paper, ink, _FILLED[glyph]).hex
        return Cell(shade, shade)
    if glyph in "▀ ":
        return Cell((ink if glyph == "▀" else paper).hex, paper.hex)
    return Cell(paper.hex, paper.hex, glyph, ink.hex, bool(style.bold))


def svg(frames):
    """Each frame is its cells and its seconds. All but the first hold only what has changed."""
    total, start, shown, layers = sum(seconds for _, seconds in frames), 0, None, []
    for rows, seconds in frames:
        appear = (
            f'<animate attributeName="opacity" calcMode="discrete" values="0;1" '
            f'keyTimes="0;{start / total:.4f}" dur="{total:.2f}s" repeatCount="indefinite"/>'
        )
        drawn = _drawing(rows, shown)
        layers.append(f'<g opacity="0">{appear}{drawn}</g>' if shown else drawn)
        shown, start = rows, start + seconds
    size = f"{WIDTH * len(shown[0])} {HEIGHT * len(shown)}"
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13.3"'
    body = "\n".join(layers)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" {font}>\n{body}\n</svg>\n'


def _drawing(rows, before):
    """One path for each colour, and a text for each run of one ink."""
    paths, texts = {}, []
    for y, row in enumerate(rows):
        new = [None if before and before[y][x] == cell else cell for x, cell in enumerate(row)]
        for half in (0, 1):
            for colour, x, run in _runs(new, lambda cell, half=half: cell[half]):
                paths.setdefault(colour, []).append(f"M{x} {2 * y + half}.5h{len(run)}")
        for (ink, bold), x, run in _runs(new, lambda cell: cell.ink and (cell.ink, cell.bold)):
            places = " ".join(str(WIDTH * (x + n)) for n in range(len(run)))
            style = f'fill="{ink}"' + ' font-weight="bold"' * bold
            words = escape("".join(cell.glyph for cell in run))
            texts.append(f'<text x="{places}" y="{HEIGHT * y + 12}" {style}>{words}</text>')
    shapes = "".join(f'<path stroke="{colour}" d="{"".join(d)}"/>' for colour, d in paths.items())
    scale = f'transform="scale({WIDTH} {HEIGHT // 2})" shape-rendering="crispEdges"'
    return f"<g {scale}>{shapes}</g>{''.join(texts)}"


def _runs(row, key):
    x = 0
    for value, group in groupby(row, lambda cell: cell and key(cell)):
        run = list(group)
        if value:
            yield value, x, run
        x += len(run)
