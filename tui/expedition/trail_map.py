"""Draws an expedition's map: branching paths of opponents, from the start to the final boss."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import STOP_NAMES, OfferText
from engine.modes.expedition.trail import LANES
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of
from tui.drawing.faces import CALM, FIERCE, HAPPY
from tui.drawing.sprites import coloured_in, enlarged_to_fit, sprite, tinted
from tui.expedition.portraits import portrait
from tui.expedition.terrain import CLOSED, NEXT, OPEN, PixelPosition, path_pixels, terrain
from tui.widgets.zone import Zone

CAMP = -1
"""The node number of the starting camp on the expedition's map. Other nodes are opponents."""
DANGER_INKS = {1: "good", 2: "yellow", 3: "bad"}
"""The colour for each of the three danger ratings that an opponent can have."""
_LABEL_ROWS = 2


class TrailModel(NamedTuple):
    """Everything that the trail map and the panel beside it show."""

    run: Run
    cursor: int
    """The number of the selected node of the expedition's map, where an opponent waits."""
    prizes: Mapping[int, OfferText]
    """The first reward for beating each opponent still reachable, keyed by map node number."""


def reachable(run: Run) -> set[int]:
    """Return the numbers of the map's nodes (opponents) that the player can still reach."""
    found = set(runs.next_stops(run))
    for number, stop in enumerate(run.trail):
        if number in found:
            found.update(stop.ways)
    return found


def name_at(run: Run, number: int) -> str:
    """Return the name of a fight's opponent, or else the kind of stop."""
    stop = run.trail[number]
    return runs.character_at(run, number).name if stop.is_fight else STOP_NAMES[stop.kind]


class TrailMap(Zone[TrailModel]):
    """The expedition's map, on which each node is an opponent and paths join the nodes.

    A click on a node reports its number.
    """

    _first_step: int | None = None
    """The index of the leftmost column of the map that is scrolled into view.

    It changes only to keep the selected opponent in view.
    """

    def draw(self, canvas: Canvas, model: TrailModel) -> None:
        """Draw the expedition's map of opponents, the paths between them and the route so far."""
        run = model.run
        places, hidden = self._layout(canvas, model)
        ahead, path = reachable(run), [CAMP, *run.path]
        centres = {number: _face_centre(place) for number, place in places.items()}
        ways = tuple(
            (centres[a], centres[b], _path_state(a, b, path, ahead)) for a, b in _connections(run)
        )
        width, down = _face_and_label_areas(places[CAMP])[0].size
        radius = min(3 * width // 8, 5 * down // 4), down
        clearings = tuple(centres.values())
        canvas.sprite(0, 0, terrain(canvas.width, 2 * canvas.height, clearings, radius, ways))
        for start, end, state in () if canvas.pictures else ways:
            for x, y in path_pixels(start, end):
                if 0 <= x < canvas.width and state != CLOSED:
                    canvas.text(x, y // 2, "·", "accent" if state == NEXT else "muted")
        for number, place in places.items():
            if not canvas.area.contains_region(place):
                continue
            if number in path:
                _draw_visited(canvas, place, run, number, number == path[-1])
            else:
                _draw_stop(canvas, place, model, number, number in ahead)
        if hidden:
            canvas.right(canvas.width, 0, f" {hidden} more ► ", "muted on background")

    def _layout(self, canvas: Canvas, model: TrailModel) -> tuple[dict[int, Region], int]:
        """Return each map node's area by its number, and how many columns lie off the right edge.

        The areas include the starting camp's, and those that are scrolled off the canvas.
        """
        run, rows = model.run, canvas.height // LANES
        columns = min(run.length + 1, max(3, canvas.width // min(29, max(17, 2 * rows - 2))))
        width, step = canvas.width // columns, run.trail[model.cursor].step
        first = len(run.path) - 1 if self._first_step is None else self._first_step
        first = min(max(first, step - columns + 1), step - 1, run.length - columns)
        self._first_step = first
        left, top = canvas.width % columns // 2, canvas.height % LANES // 2
        cells = {CAMP: (-1, LANES // 2), **{n: (s.step, s.lane) for n, s in enumerate(run.trail)}}
        places = {
            number: Region(left + (step - first) * width, top + lane * rows, width, rows)
            for number, (step, lane) in cells.items()
        }
        return places, run.length - first - columns


def _connections(run: Run) -> list[tuple[int, int]]:
    """Return every (from, to) pair of map nodes that a path joins, including from the start."""
    firsts = [(CAMP, number) for number, stop in enumerate(run.trail) if not stop.step]
    return firsts + [(number, to) for number, stop in enumerate(run.trail) for to in stop.ways]


def _path_state(start: int, end: int, path: list[int], ahead: set[int]) -> int:
    """Return a map path's state: `NEXT` (usable now), `OPEN` (taken or usable later) or `CLOSED`.

    `path` lists the nodes that the player has passed, and `ahead` holds those still within reach.
    """
    if start == path[-1] and end in ahead:
        return NEXT
    return OPEN if start in ahead or {start, end} <= {*path} else CLOSED


def _face_and_label_areas(place: Region) -> tuple[Region, Region]:
    """Split a map node's area into a part for the opponent's face and one for the labels below."""
    margin = max(0, place.height - 9) // 3
    face, labels = place.shrink((margin, 0, margin, 0)).split_horizontal(-_LABEL_ROWS)
    return face, labels


def _face_centre(place: Region) -> PixelPosition:
    """Return the position, in pixels, of the middle of the portrait within a map node's area."""
    face = _face_and_label_areas(place)[0]
    return face.x + face.width // 2, 2 * face.y + face.height


def _draw_visited(canvas: Canvas, place: Region, run: Run, number: int, is_here: bool) -> None:
    """Draw a map node that the player has passed. If `is_here`, draw their face on it."""
    face, labels = _face_and_label_areas(place)
    if is_here:
        drawn = portrait(
            run.campaign, None, face.width - 2, face.height, HAPPY if run.path else CALM
        )
    else:
        thing = coloured_in(sprite("units", "tent" if number == CAMP else "flag"), "cyan")
        drawn = enlarged_to_fit(thing, face.width // 2, face.height)
    if drawn:
        canvas.sprite_in(face, drawn)
    name = "Camp" if number == CAMP else name_at(run, number)
    if not canvas.pictures:
        labels = face._replace(y=face.y + face.height // 2)
    _draw_label(canvas, labels, [("You", "cyan bold") if is_here else (name, "muted")])


def _draw_stop(
    canvas: Canvas, place: Region, model: TrailModel, number: int, in_reach: bool
) -> None:
    """Draw an unbeaten opponent on the map. One that is out of reach is faded and not clickable."""
    if not model.run.trail[number].is_fight:
        canvas.clickable(place, number)
        ink = "accent bold reverse" if number == model.cursor else "" if in_reach else "line"
        _draw_label(canvas, _face_and_label_areas(place)[1], [(name_at(model.run, number), ink)])
        return
    run, character = model.run, runs.character_at(model.run, number)
    is_chosen, is_next = number == model.cursor, number in runs.next_stops(run)
    face, labels = _face_and_label_areas(place)
    mood = FIERCE if is_chosen else CALM
    if drawn := portrait(run.campaign, character, face.width - 2, face.height, mood):
        canvas.sprite_in(face, drawn if in_reach else tinted(drawn, "background", 0.65))
    if not canvas.pictures:
        labels = face._replace(y=face.y + face.height // 2)
    if not in_reach:
        _draw_label(canvas, labels, [(character.name, "line")])
        return
    canvas.clickable(place, number)
    if is_chosen:
        canvas.point_at(labels.x + labels.width // 2, labels.y)
    ink = "accent bold reverse" if is_chosen else "accent bold" if is_next else ""
    danger = "!" * character.danger if run.trail[number].ways else "★"
    name = "►" * (is_chosen and not canvas.pictures) + character.name
    _draw_label(
        canvas, labels, [(name, ink), (f" {danger}", f"{DANGER_INKS[character.danger]} bold")]
    )
    if prize := model.prizes.get(number):
        _draw_label(
            canvas, labels.translate((0, 1)), [(prize.brief, "pink" if prize.is_rare else "muted")]
        )


def _draw_label(canvas: Canvas, area: Region, spans: list[Span]) -> None:
    """Write one centred line on a plain background, with a space at each end if there is room."""
    margin = [(" ", "")] * (sum(width_of(text) for text, _ in spans) <= area.width - 4)
    canvas.centre(area, 0, [(t, f"{ink} on background") for t, ink in (*margin, *spans, *margin)])
