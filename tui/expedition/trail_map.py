"""The trail, drawn from the camp on the left to the boss on the right."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import RewardText
from engine.modes.expedition.trail import LANES
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of
from tui.drawing.faces import CALM, FIERCE, HAPPY
from tui.drawing.sprites import dressed, fitted, sprite, tinted
from tui.expedition.ground import CLOSED, NEXT, OPEN, Point, course, ground
from tui.expedition.portraits import portrait
from tui.widgets.zone import Zone

CAMP = -1
"""In place of a stop's number: where a run begins."""
DANGER_INKS = {1: "good", 2: "yellow", 3: "bad"}
_LABEL_ROWS = 2


class TrailModel(NamedTuple):
    run: Run
    cursor: int
    prizes: Mapping[int, RewardText]
    """By stop, for those that can still be reached."""


def reachable(run: Run) -> set[int]:
    """The stops that some way still leads to."""
    found = set(runs.next_stops(run))
    for number, stop in enumerate(run.trail):
        if number in found:
            found.update(stop.ways)
    return found


class TrailMap(Zone[TrailModel]):
    """A click gives a stop's number."""

    _first: int | None = None
    """The step in the first column. It stays until the cursor would leave the picture."""

    def draw(self, canvas: Canvas, model: TrailModel) -> None:
        run = model.run
        places, hidden = self._places(canvas, model)
        ahead, path = reachable(run), [CAMP, *run.path]
        centres = {number: _centre(place) for number, place in places.items()}
        ways = tuple((centres[a], centres[b], _state(a, b, path, ahead)) for a, b in _ways(run))
        width, down = _split(places[CAMP])[0].size
        radius = min(3 * width // 8, 5 * down // 4), down
        clearings = tuple(centres.values())
        canvas.sprite(0, 0, ground(canvas.width, 2 * canvas.height, clearings, radius, ways))
        for start, end, state in () if canvas.pictures else ways:
            for x, y in course(start, end):
                if 0 <= x < canvas.width and state != CLOSED:
                    canvas.text(x, y // 2, "·", "accent" if state == NEXT else "muted")
        for number, place in places.items():
            if not canvas.area.contains_region(place):
                continue
            if number in path:
                _draw_behind(canvas, place, run, number, number == path[-1])
            else:
                _draw_stop(canvas, place, model, number, number in ahead)
        if hidden:
            canvas.right(canvas.width, 0, f" {hidden} more ► ", "muted on background")

    def _places(self, canvas: Canvas, model: TrailModel) -> tuple[dict[int, Region], int]:
        """Of the camp and every stop, on the canvas or off it; and the steps beyond its edge."""
        run, rows = model.run, canvas.height // LANES
        columns = min(run.length + 1, max(3, canvas.width // min(29, max(17, 2 * rows - 2))))
        width, step = canvas.width // columns, run.trail[model.cursor].step
        first = len(run.path) - 1 if self._first is None else self._first
        first = min(max(first, step - columns + 1), step - 1, run.length - columns)
        self._first = first
        left, top = canvas.width % columns // 2, canvas.height % LANES // 2
        cells = {CAMP: (-1, LANES // 2), **{n: (s.step, s.lane) for n, s in enumerate(run.trail)}}
        places = {
            number: Region(left + (step - first) * width, top + lane * rows, width, rows)
            for number, (step, lane) in cells.items()
        }
        return places, run.length - first - columns


def _ways(run: Run) -> list[tuple[int, int]]:
    firsts = [(CAMP, number) for number, stop in enumerate(run.trail) if not stop.step]
    return firsts + [(number, to) for number, stop in enumerate(run.trail) for to in stop.ways]


def _state(start: int, end: int, path: list[int], ahead: set[int]) -> int:
    if start == path[-1] and end in ahead:
        return NEXT
    return OPEN if start in ahead or {start, end} <= {*path} else CLOSED


def _split(place: Region) -> tuple[Region, Region]:
    """Into the room for a face, and that for its labels."""
    margin = max(0, place.height - 9) // 3
    face, labels = place.shrink((margin, 0, margin, 0)).split_horizontal(-_LABEL_ROWS)
    return face, labels


def _centre(place: Region) -> Point:
    face = _split(place)[0]
    return face.x + face.width // 2, 2 * face.y + face.height


def _draw_behind(canvas: Canvas, place: Region, run: Run, number: int, is_here: bool) -> None:
    """The camp, or a stop that has been won."""
    face, labels = _split(place)
    if is_here:
        drawn = portrait(
            run.campaign, None, face.width - 2, face.height, HAPPY if run.path else CALM
        )
    else:
        thing = dressed(sprite("units", "tent" if number == CAMP else "flag"), "cyan")
        drawn = fitted(thing, face.width // 2, face.height)
    if drawn:
        canvas.sprite_in(face, drawn)
    name = "Camp" if number == CAMP else runs.character_at(run, number).name
    if not canvas.pictures:
        labels = face._replace(y=face.y + face.height // 2)
    _label(canvas, labels, [("You", "cyan bold") if is_here else (name, "muted")])


def _draw_stop(canvas: Canvas, place: Region, model: TrailModel, number: int, ahead: bool) -> None:
    run, character = model.run, runs.character_at(model.run, number)
    is_chosen, is_next = number == model.cursor, number in runs.next_stops(run)
    face, labels = _split(place)
    mood = FIERCE if is_chosen else CALM
    if drawn := portrait(run.campaign, character, face.width - 2, face.height, mood):
        canvas.sprite_in(face, drawn if ahead else tinted(drawn, "background", 0.65))
    if not canvas.pictures:
        labels = face._replace(y=face.y + face.height // 2)
    if not ahead:
        _label(canvas, labels, [(character.name, "line")])
        return
    canvas.clickable(place, number)
    ink = "accent bold reverse" if is_chosen else "accent bold" if is_next else ""
    danger = "!" * character.danger if run.trail[number].ways else "★"
    name = "►" * (is_chosen and not canvas.pictures) + character.name
    _label(canvas, labels, [(name, ink), (f" {danger}", f"{DANGER_INKS[character.danger]} bold")])
    if prize := model.prizes.get(number):
        _label(
            canvas, labels.translate((0, 1)), [(prize.brief, "pink" if prize.is_rare else "muted")]
        )


def _label(canvas: Canvas, area: Region, spans: list[Span]) -> None:
    """On a ground of its own, with a margin if there is room."""
    margin = [(" ", "")] * (sum(width_of(text) for text, _ in spans) <= area.width - 4)
    canvas.centre(area, 0, [(t, f"{ink} on background") for t, ink in (*margin, *spans, *margin)])
