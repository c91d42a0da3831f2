"""Lays out rows of text as aligned columns."""

from collections.abc import Sequence

from rich.cells import cell_len


def columns(rows: Sequence[Sequence[str]], aligns: str) -> list[str]:
    """Return a padded line for each row. `aligns` has `<` (left) or `>` (right) for each column."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, width: int, align: str) -> str:
        gap = " " * (width - cell_len(text))
        return text + gap if align == "<" else gap + text

    return ["  ".join(map(padded, row, widths, aligns)).rstrip() for row in rows]
