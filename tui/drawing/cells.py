"""Measures, cuts and wraps plain text by the terminal cells that it takes.

Rich does the measuring, but its own `Text.wrap` and `Text.truncate` are too slow to run after every
move, and `Text.truncate` leaves a gap where it cuts a wide character in half.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import chop_cells, split_graphemes

Span = tuple[str, str]
"""A piece of text, and the ink (colour and attributes) in which it is written."""


@lru_cache(4096)
def cells(text: str) -> tuple[str, ...]:
    """Split text into one string for each terminal cell. A wide character's second cell is ""."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    split: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            split += [text[start:end], *[""] * (width - 1)]
    return tuple(split)


@lru_cache(4096)
def width_of(text: str) -> int:
    """Return the number of terminal cells that the text takes."""
    return len(cells(text))


def truncate(text: str, width: int) -> str:
    """Return the text, cut short with an ellipsis if it is wider than `width` cells."""
    split = cells(text)
    if len(split) <= width:
        return text
    if width < 1:
        return ""
    end = width - 1 if split[width - 1] else width - 2
    return "".join(split[:end]) + "…"


def wrap(text: str, width: int, lines: int | None = None) -> list[str]:
    """Return the text word-wrapped into lines of at most `width` cells.

    If it needs more than `lines` lines, it is cut short with an ellipsis.
    """
    wrapped = ["".join(word for word, _ in line) for line in wrap_spans([(text, "")], width)]
    if lines is not None and len(wrapped) > lines > 0:
        wrapped[lines - 1] = truncate(" ".join(wrapped[lines - 1 : lines + 1]) + " " * width, width)
    return wrapped[:lines]


def elide(notice: str, width: int, lines: int) -> str:
    """Return the notice with enough of its middle replaced by "…" to wrap into that many lines.

    A notice about a file ends with the file's name and the cause, so the folders are dropped first.
    """
    if len(wrap(notice, width)) <= lines:
        return notice
    head = re.split(r"[/\\]", notice[: width * lines // 3])[0]
    starts = range(max(len(head), len(notice) - width * lines), len(notice))

    def fits(start: int) -> bool:
        return len(wrap(f"{head}…{notice[start:]}", width)) <= lines

    return f"{head}…{notice[starts.start + bisect_left(starts, True, key=fits) :]}"


def wrap_spans(spans: Iterable[Span], width: int) -> list[list[Span]]:
    """Word-wrap pieces of text into lines of at most `width` cells. Each piece keeps its ink."""
    return [[*line] for line in _wrapped(tuple(spans), max(2, width))]


@lru_cache(1024)
def _wrapped(spans: tuple[Span, ...], width: int) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used = 0
    for text, ink in spans:
        for number, word in enumerate(text.split(" ")):
            gap = " " if number and used else ""
            for piece in chop_cells(word, width) if width_of(word) > width else [word]:
                if piece and used + len(gap) + width_of(piece) > width:
                    # A full stop stays with the name before it, though their inks differ.
                    last, last_ink = lines[-1][-1]
                    glued = not number and 0 < width_of(last + piece) < min(used, width)
                    lines.append(
                        [(lines[-1].pop()[0].lstrip(), last_ink)] if glued and last.strip() else []
                    )
                    used, gap = sum(width_of(part) for part, _ in lines[-1]), ""
                lines[-1].append((gap + piece, ink))
                used += len(gap) + width_of(piece)
                gap = ""
    return lines
