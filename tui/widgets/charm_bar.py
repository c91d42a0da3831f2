"""The bar that shows every seat's charms at a table, with the run's lives and step."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from engine.staging import Staging
from tui.drawing import charms
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of
from tui.drawing.charms import PICTURE_ROWS, PICTURE_WIDTH, length_of
from tui.drawing.shown_charm import ShownCharm
from tui.play.table_charms import Holder
from tui.widgets.zone import Zone

CHARMS = "charms"
"""What a click anywhere on the bar selects."""
_STATUS_WIDTH = 13


class CharmBarModel(NamedTuple):
    """Everything that the bar shows."""

    staging: Staging
    holders: tuple[Holder, ...]


class CharmBar(Zone[CharmBarModel]):
    """Its shape decides what it draws: a line of names, a row of pictures, or a column."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, model: CharmBarModel) -> None:
        canvas.clickable(canvas.area, CHARMS)
        if canvas.height > PICTURE_ROWS:
            _draw_column(canvas, model)
        elif canvas.height == PICTURE_ROWS and _picture_width(canvas, model) >= _least_width(
            model.holders
        ):
            _draw_pictures(canvas, model)
        elif canvas.height > 1 and 0 < len(model.holders) <= canvas.height:
            _draw_paragraphs(canvas, model)
        else:
            _draw_line(canvas, model)


def lives_spans(lives: int, most: int) -> list[Span]:
    """Return a heart for each life that is left, and a dot for each that is lost."""
    return [("♥" * lives, "red bold"), ("·" * (most - lives), "muted")]


def _status(staging: Staging, is_brief: bool = False) -> tuple[list[Span], list[Span]]:
    """Return the words for the run's lives and for its step."""
    if not staging.steps:
        return [], []
    lives = lives_spans(staging.lives, staging.most_lives)
    step = f"{staging.step}/{staging.steps}"
    place = ("Boss", "pink bold") if staging.is_boss else (step if is_brief else f"Step {step}", "")
    return (lives if is_brief else [("Lives ", "muted"), *lives]), [place]


def _draw_line(canvas: Canvas, model: CharmBarModel) -> None:
    """Write the status and the charms on one row. Whoever's charms take most room give way."""
    ways = [[*charms.shorter_and_shorter(holder.charms)] for holder in model.holders]

    def line(is_brief: bool) -> list[Span]:
        lives, place = _status(model.staging, is_brief)
        spans = [*lives, (" ", ""), *place, (" ", "")] if place else []
        for holder, labels in zip(model.holders, ways, strict=True):
            name = holder.name.rpartition(" ")[2] if is_brief else holder.name
            spans += [("│ " if spans else "", "line"), (f"{name} ", f"{holder.ink} bold")]
            spans += labels[0]
        return spans

    while length_of(line(is_brief=True)) > canvas.width and any(each[1:] for each in ways):
        del max((each for each in ways if each[1:]), key=lambda each: length_of(each[0]))[0]
    is_brief = length_of(line(is_brief=False)) > canvas.width
    canvas.spans(1, (canvas.height - 1) // 2, line(is_brief)[:-1])


def _draw_paragraphs(canvas: Canvas, model: CharmBarModel) -> None:
    """Write each holder's charms on rows of their own, where there are too many for pictures."""
    for y, spans in enumerate(_status(model.staging), 1):
        canvas.spans(1, y, spans)
    rows, x = canvas.height // len(model.holders), _status_width(model) + 1
    left = x + max(width_of(holder.name) for holder in model.holders) + 1
    for place, holder in enumerate(model.holders):
        canvas.text(x, place * rows, holder.name, f"{holder.ink} bold")
        for labels in charms.shorter_and_shorter(holder.charms):
            lines: list[list[Span]] = [[]]
            for label in labels:
                if label[0] != " " and length_of([*lines[-1], label]) >= canvas.width - left:
                    lines.append([])
                lines[-1].append(label)
            if len(lines) <= rows:
                break
        for y, line in enumerate(lines, place * rows):
            canvas.spans(left, y, line)


def _picture_width(canvas: Canvas, model: CharmBarModel) -> int:
    """Return the columns that each charm can have in the row of pictures."""
    names = sum(len(_name_lines(holder)[0]) + 3 for holder in model.holders)
    count = sum(len(holder.charms) for holder in model.holders)
    return min(21, (canvas.width - _status_width(model) - names) // max(1, count))


def _least_width(holders: Sequence[Holder]) -> int:
    """Return the columns that a charm's picture needs, if no name across its foot is to be cut."""
    names = (charms.short_name(charm) for holder in holders for charm in holder.charms)
    return max([PICTURE_WIDTH + 1, *(width_of(name) + 2 for name in names)])


def _status_width(model: CharmBarModel) -> int:
    return _STATUS_WIDTH if model.staging.steps else 0


def _name_lines(holder: Holder) -> list[str]:
    """Return the words of a holder's name, padded to one width."""
    words = holder.name.split(maxsplit=2) or [""]
    return [word.ljust(max(map(len, words))) for word in words]


def _draw_pictures(canvas: Canvas, model: CharmBarModel) -> None:
    """Draw the status, and then each holder's name and pictures, in a row."""
    for y, spans in enumerate(_status(model.staging), 1):
        canvas.spans(1, y, spans)
    x, width = _status_width(model), _picture_width(canvas, model)
    for holder in model.holders:
        canvas.fill(Region(x, 0, 1 if x else 0, canvas.height), "line", "│")
        for y, word in enumerate(_name_lines(holder), 1):
            canvas.text(x + 2, y, word, f"{holder.ink} bold")
        x += len(_name_lines(holder)[0]) + 3
        for charm in holder.charms:
            _draw_pictured(canvas, Region(x, 0, width, PICTURE_ROWS), charm)
            x += width


def _draw_pictured(canvas: Canvas, area: Region, charm: ShownCharm) -> None:
    """Draw a charm's picture with its name beside it, or across its foot in a narrow area."""
    picture, beside = area.split_vertical(PICTURE_WIDTH)
    charms.draw_charm_picture(canvas, picture, charm)
    words = charm.name.rsplit(maxsplit=1) or [""]
    if max(map(len, words)) + 2 <= beside.width:
        label, ink = charms.charm_label(charm, words[0])
        canvas.text(beside.x, area.y + 1, label, ink)
        canvas.text(beside.x + 1, area.y + 2, "".join(words[1:]), ink)
    else:
        label, ink = charms.charm_label(charm, charms.short_name(charm))
        canvas.fill(Region(area.x, area.bottom - 1, PICTURE_WIDTH, 1), "on surface")
        canvas.text(area.x, area.bottom - 1, label, ink)


def _draw_column(canvas: Canvas, model: CharmBarModel) -> None:
    """List the charms down a column: with their rules if those fit, and else with their names."""
    area = canvas.area.shrink((1, 1, 0, 1))
    lives, place = _status(model.staging)
    canvas.spans(area.x, area.y, [*lives, ("  ", ""), *place])
    holders = model.holders[::-1]  # The opponents sit at the top of the table.
    every = [charm for holder in holders for charm in holder.charms]
    room = area.height - 1 - 2 * len(holders)
    spare = room - sum(charms.entry_rows(charm, area.width, canvas.pictures) for charm in every)
    columns = _columns_of_pictures(holders, area.width, room) if canvas.pictures else 0
    y = area.y + 1
    for holder in holders:
        canvas.text(area.x, y + 1, holder.name, f"{holder.ink} bold underline")
        y += 2
        for number, charm in enumerate(holder.charms):
            if spare >= 0:
                y = charms.draw_entry(canvas, area._replace(y=y), charm) + (spare >= len(every))
            elif columns:
                column, width = number % columns, (area.width + 1) // columns
                _draw_pictured(
                    canvas, Region(area.x + column * width, y, width, PICTURE_ROWS), charm
                )
                is_row_done = column == columns - 1 or number == len(holder.charms) - 1
                y += PICTURE_ROWS if is_row_done else 0
            else:
                canvas.spans(area.x, y, [charms.charm_label(charm)])
                y += 1


def _columns_of_pictures(holders: Sequence[Holder], width: int, rows: int) -> int:
    """Return the fewest columns in which all the pictures fit, or 0 if they cannot."""
    for columns in range(1, (width + 1) // _least_width(holders) + 1):
        if PICTURE_ROWS * sum(ceil(len(each.charms) / columns) for each in holders) <= rows:
            return columns
    return 0
