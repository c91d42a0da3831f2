"""Draws a run's whole trail: in pictures where there is room, and else in signs and lines."""

from typing import NamedTuple

from textual.geometry import Offset, Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import STOP_NAMES
from engine.setup import DANGERS
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.drawing.faces import CALM, FIERCE, OUT
from tui.drawing.palette import mix
from tui.drawing.sprites import Sprite, enlarged_to_fit, sprite, tinted
from tui.expedition.portraits import portrait
from tui.expedition.stop_signs import SIGNS
from tui.expedition.terrain import FLOOR, terrain
from tui.expedition.trail_layout import CLOSED, NEXT, OPEN, START, TAKEN, TrailLayout
from tui.widgets.zone import Zone

_WAY_INKS = {CLOSED: mix("line", "background", 0.4), OPEN: "muted", TAKEN: "cyan", NEXT: "accent"}
_BRACKETS = {CLOSED: "  ", OPEN: "  ", TAKEN: "()", NEXT: "[]"}
"""What stands on either side of a stop's sign, so that its state can be read without colour."""


class TrailModel(NamedTuple):
    """A run, and the index of the selected stop, if there is one."""

    run: Run
    cursor: int | None = None


class TrailMap(Zone[TrailModel]):
    """The trail from the start to the boss, over a key to its signs. A click reports a stop."""

    def draw(self, canvas: Canvas, model: TrailModel) -> None:
        layout = TrailLayout(model.run, canvas.width, canvas.height - 1, canvas.pictures)
        if layout.is_roomy:
            _draw_terrain(canvas, layout)
        else:
            _draw_lines(canvas, layout)
        for number in layout.labels if layout.picture_size else ():
            _draw_picture(canvas, layout, number, number == model.cursor)
        for number in layout.labels:
            _draw_label(canvas, layout, number, number == model.cursor)
            if number != START:
                canvas.clickable(layout.click_area(number), number)
        _draw_key(canvas, model.run)


def _draw_terrain(canvas: Canvas, layout: TrailLayout) -> None:
    """Draw the jungle from above, with a clearing for each place and a path for each way."""
    areas = {number: layout.picture_area(number) for number in layout.labels}
    centres = {n: (a.x + a.width // 2, 2 * a.y + a.height) for n, a in areas.items()}
    clearings = tuple((*centres[n], a.width // 2 + 1, a.height + 1) for n, a in areas.items())
    paths = tuple((centres[start], centres[end], state) for start, end, state in layout.ways)
    canvas.sprite(0, 0, terrain(canvas.width, 2 * layout.height, clearings, paths))


def _draw_lines(canvas: Canvas, layout: TrailLayout) -> None:
    """Draw the ways in text. Without colour, a way that is out of reach is left out."""
    canvas.paint_over(canvas.area, FLOOR)
    diagonals: dict[tuple[int, int], tuple[str, int]] = {}
    for start, end, state in layout.ways:
        if state == CLOSED and not canvas.pictures:
            continue
        (left, top), (right, bottom) = layout.middle(start), layout.middle(end)
        if layout.picture_size and end == len(layout.run.trail) - 1:
            # The ways join in the middle lane, short of the boss's picture.
            right, bottom = layout.picture_area(end).x + 2, layout.middle(START).y
        ink, level = _WAY_INKS[state], "━" if state >= TAKEN else "─"
        rows, down = max(0, abs(bottom - top) - 1), 1 if bottom > top else -1
        bend = (left + right + 1 - rows) // 2 if rows else right
        canvas.text(left + 1, top, level * (bend - left - 1), ink)
        canvas.text(bend + rows, bottom, level * (right - bend - rows), ink)
        for row in range(rows):
            cell, glyph = (bend + row, top + down * (row + 1)), "╲" if down > 0 else "╱"
            is_crossed = state == OPEN and diagonals.get(cell, ("", CLOSED))[1] == OPEN
            diagonals[cell] = glyph, state
            canvas.text(*cell, "╳" if is_crossed else glyph, f"{ink} bold" if state > OPEN else ink)


def _draw_picture(canvas: Canvas, layout: TrailLayout, number: int, is_chosen: bool) -> None:
    """Draw a place's picture, which is faded if it is out of reach."""
    run, area, state = layout.run, layout.picture_area(number), layout.states[number]
    if not layout.is_roomy:
        canvas.paint_over(area, FLOOR)  # Lines must not show through the picture.
    if is_chosen and run.trail[number].kind != "boss":
        canvas.paint_over(area.grow((0, 1, 0, 1)), mix("accent", "background", 0.45))
    if number == layout.here:
        face = portrait(run.campaign, run.hero, *area.size) if area.width > 8 else None
        canvas.sprite_in(area, face or _icon("you", area))
    elif number != START:
        stop, face = run.trail[number], None
        if stop.is_fight and area.width > 8:
            mood = OUT if number in run.wins else FIERCE if is_chosen else CALM
            face = portrait(run.campaign, runs.character_at(run, number), *area.size, mood)
        picture = face or _icon(stop.kind, area)
        if stop.kind == "fight" and not face and _is_deadly(run, number):
            picture = tinted(picture, SIGNS["hard"].ink, 0.6)
        if state == CLOSED and stop.kind != "boss":
            picture = tinted(picture, "background", 0.7)
        canvas.sprite_in(area, picture)


def _is_deadly(run: Run, stop: int) -> bool:
    """Return whether a fight's opponent is as dangerous as those who are kept for hard fights."""
    return runs.character_at(run, stop).danger == max(DANGERS)


def _icon(name: str, area: Region) -> Sprite:
    picture = sprite("stops", name)
    if picture.width > area.width:
        return sprite("stops", f"small-{name}")
    return enlarged_to_fit(picture, area.width, 2 * area.height)


def _draw_label(canvas: Canvas, layout: TrailLayout, number: int, is_chosen: bool) -> None:
    """Write a place's sign, with its name if there is room, between the marks of its state."""
    run, state, (x, y) = layout.run, layout.states[number], layout.labels[number]
    if number == layout.here and not is_chosen:
        _centre(canvas, Offset(x, y), "You", "cyan bold reverse")
        return
    if number == START:
        _centre(canvas, layout.middle(START), "(•)", "cyan")
        return
    stop = run.trail[number]
    text, ink = SIGNS[stop.kind]
    name = runs.character_at(run, number).name if stop.is_fight else STOP_NAMES[stop.kind]
    if stop.kind == "fight" and _is_deadly(run, number):
        ink = SIGNS["hard"].ink
    marks = "►◄" if is_chosen else _BRACKETS[state]
    if state != CLOSED and (layout.is_roomy or (layout.picture_size and stop.kind == "boss")):
        room = max(int(layout.pitch) - 2, layout.picture_area(number).width) - len(marks.strip())
        text = f"{text} {name}" if width_of(name) + 2 <= room else truncate(name, room)
    if state == CLOSED and not is_chosen:
        text, ink = text if canvas.pictures else "·", "line"
    elif state == TAKEN and not is_chosen:
        is_lost = stop.is_fight and number not in run.wins
        ink = "bad strike" if is_lost else "cyan"
    else:
        is_badge = is_chosen or (canvas.pictures and not layout.picture_size)
        ink = f"{'accent' if is_chosen else ink} bold{' reverse' if is_badge else ''}"
    label = f"{marks[0]}{text}{marks[1]}"
    is_bare = layout.pitch < 5 or layout.picture_size
    _centre(canvas, Offset(x, y), label.strip() if is_bare else label, ink)
    if is_chosen:
        canvas.point_at(x, y)


def _centre(canvas: Canvas, middle: Offset, text: str, ink: str) -> None:
    x = max(0, min(canvas.width - width_of(text), middle.x - width_of(text) // 2))
    canvas.text(x, middle.y, text, f"{ink} on {FLOOR if canvas.pictures else 'background'}")


def _draw_key(canvas: Canvas, run: Run) -> None:
    """Write what the sign of each kind of stop on this trail means, along the foot of the map."""
    kinds = {stop.kind for stop in run.trail}
    spans: list[Span] = []
    for kind, (glyph, ink) in SIGNS.items():
        if kind in kinds:
            spans += [(glyph, f"{ink} bold"), (f" {STOP_NAMES[kind].lower()}   ", "muted")]
    canvas.centre(canvas.area, canvas.height - 1, spans)
