"""The zone that draws the map, with its units, the cursor and all the other marks."""

from collections.abc import Iterator, Mapping

from textual.geometry import Region

from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import GRID, NOWHERE, Space
from engine.games.manifest_jungle.state import Unit, View
from engine.games.manifest_jungle.units import is_held, is_sentry, unit_at
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.input.cursor import GO_HOME, MARCH, targets
from tui.games.manifest_jungle.input.model import OnSpace, TableModel
from tui.games.manifest_jungle.input.routes import goal_of, route
from tui.games.manifest_jungle.input.threats_and_odds import (
    attack_odds_after,
    enemy_reach,
    threatened_spaces,
)
from tui.games.manifest_jungle.seat_view import SeatView
from tui.games.manifest_jungle.zones import pieces
from tui.games.manifest_jungle.zones.grid import Grid, arrow, within
from tui.games.manifest_jungle.zones.plan import draw_plan
from tui.widgets.zone import Zone

_LONGEST_WALK = 3
"""The longest move, in steps, that is animated space by space. A longer one is a single leap."""
STRIKE, STEP = "✶", "◦"
"""The marks for a space that an enemy can attack, and for one that it can move to."""


class BoardZone(Zone[TableModel]):
    """Shows the map with its units, and marks the cursor, legal targets, routes and dangers."""

    _came_from: Mapping[Space, Space] = {}
    """The space that each unit in the animation has left, keyed by the space that it goes to."""

    def show(self, model: TableModel) -> None:
        before = self.shown.seat_view if self.shown else model.seat_view
        super().show(model)
        if before is not model.seat_view and (journeys := _journeys(before.view, model.seat_view)):
            self._came_from = journeys
            self.start_animation(0.15)

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        seat_view, selection = model.seat_view, model.selection
        grid = Grid(canvas, seat_view.view.design)
        view, legal = seat_view.view, targets(seat_view, selection.partial_move)
        portals = {at: seat_view.ink(seat) for seat, at in enumerate(view.portals) if at != NOWHERE}
        taken = {*portals, *view.affixed, *view.units[0], *view.units[1]}
        dangers = _danger_marks(model)
        for space in GRID:
            if within(view.design, space) == space:
                canvas.clickable(grid.click_area(space), OnSpace(space))
        grid.draw_land(view.board.spaces, portals)
        for space, mark in dangers.items():
            grid.highlight(space, "bad", 0.45 if STRIKE in mark else 0.2)
        for space in legal:
            if space not in dangers:
                grid.highlight(space, "accent")
        if not model.plan:
            _draw_trails(grid, seat_view)
        _draw_route(grid, model)
        for space in {*legal, *dangers} - taken:
            ink = "accent bold" if space in legal else "text bold"
            words = _choice_mark(model, space) * (space in legal) + dangers.get(space, "")
            width = grid.tile(space).width
            grid.mark(space, words if len(words) <= width else words.replace("%", "")[:width], ink)
        self._draw_pieces(grid, model)
        grid.draw_coordinates()
        for space in taken.intersection(legal):
            grid.mark_beside(space, "►", "accent bold")
        _draw_attack_odds(grid, model, legal)
        draw_plan(grid, view, model.plan)
        if view.pending_roll:
            for space in {view.pending_roll.attacker, view.pending_roll.defender} - {NOWHERE}:
                grid.draw_cursor(space, "bad bold")
        if selection.cursor != NOWHERE:
            grid.draw_cursor(selection.cursor)
        for space in taken.difference(legal):
            if STRIKE in dangers.get(space, ""):
                grid.mark_beside(space, STRIKE, "bad bold on background")

    def _draw_pieces(self, grid: Grid, model: TableModel) -> None:
        """Draw the units, the portals and the cards fixed to spaces.

        All the pictures are drawn first, so that none hides a label.
        """
        seat_view, view = model.seat_view, model.seat_view.view
        grounds = {*view.portals, *view.affixed} - {NOWHERE}
        units = [
            (self._tile_now(grid, seat_view, space), space, unit)
            for space, unit in sorted({**view.units[0], **view.units[1]}.items())
        ]
        if grid.has_figures:
            for space in sorted(grounds):
                pieces.draw_ground_picture(grid, seat_view, space)
            for tile, _, unit in units:
                grid.canvas.erase_text(tile)
                pieces.draw_figure(grid, tile, seat_view, unit)
        for space in grounds:
            if not unit_at(view, space):
                pieces.draw_ground_label(grid, seat_view, space)
            elif space in view.portals:
                pieces.draw_portal_frame(grid, seat_view, space)
        walked = {
            e.facts["unit"] for e in _events_since_opponents_turn(seat_view) if e.kind == "move"
        }
        for tile, space, unit in units:
            status, chosen = _status_mark(model, unit, space, walked), space == model.selection.unit
            pieces.draw_unit_label(grid, tile, seat_view, space, unit, status, chosen)

    def _tile_now(self, grid: Grid, seat_view: SeatView, space: Space) -> Region:
        """Return where to draw the unit on the space, which may be midway through its move."""
        if self.animation_progress == 1 or space not in self._came_from:
            return grid.tile(space)
        path = [*map(grid.tile, _path(seat_view.view, self._came_from[space], space))]
        step, part = divmod(self.animation_progress * (len(path) - 1), 1)
        here, onward = path[int(step) : int(step) + 2]
        return here.translate((onward.offset - here.offset) * part)


def _journeys(before: View, seat_view: SeatView) -> dict[Space, Space]:
    """Return where each unit that has moved since `before` stood then, keyed by where it is now."""
    if seat_view.view.moves_made <= before.moves_made:
        return {}
    was_at = {unit.id: at for units in before.units for at, unit in units.items()}
    now = (each for units in seat_view.view.units for each in units.items())
    # A unit that joins another loses its id, so only its event says where it came from.
    last = {e.facts["to"]: e.facts["from"] for e in seat_view.new_events if e.kind == "move"}
    return last | {at: was_at[unit.id] for at, unit in now if was_at.get(unit.id, at) != at}


def _path(view: View, start: Space, end: Space) -> list[Space]:
    """Return the spaces through which a move is animated, including its start and end.

    It is a shortest path, round other units where possible. A distant swap is a single leap.
    """
    unit, path = unit_at(view, end), [start]
    diagonal = bool(unit and unit.traits.diagonal)
    left, ways = (
        view.board.distances(end, diagonal),
        view.board.around if diagonal else view.board.beside,
    )
    while 1 < left[path[-1]] <= _LONGEST_WALK:
        path.append(min(ways[path[-1]], key=lambda at: (left[at], unit_at(view, at) is not None)))
    return [*path, end]


def _danger_marks(model: TableModel) -> dict[Space, str]:
    """Return the mark for each space that the enemy under the cursor can reach or attack.

    With no enemy under the cursor, mark what all enemies can attack if the player has asked for it.
    """
    view = model.seat_view.view
    if model.plan or not view.turn or view.outcome:
        return {}
    if (enemy := model.enemy_pointed_at) is None:
        return dict.fromkeys(threatened_spaces(view) if model.shows_danger else (), STRIKE)
    steps, strikes = enemy_reach(view, enemy)
    spaces = (steps | strikes) - set(view.units[1 - view.seat])
    return {space: STEP * (space in steps) + STRIKE * (space in strikes) for space in spaces}


def _choice_mark(model: TableModel, space: Space) -> str:
    """Return the text to draw on a space that the player may choose.

    It is a dot, or the best chance of winning an attack from there, such as "58%".
    """
    view, selection = model.seat_view.view, model.selection
    is_own_move = selection.verb == moves.MOVE and model.enemy_pointed_at is None
    odds = attack_odds_after(view, selection.unit, space) if is_own_move else {}
    return f"{max(odds.values()):.0%}" if odds else "●"


def _draw_attack_odds(grid: Grid, model: TableModel, legal: list[Space]) -> None:
    """Write on each enemy the odds of beating it by an attack from the space under the cursor."""
    selection = model.selection
    if selection.verb == moves.MOVE and selection.cursor in (selection.unit, *legal):
        view = model.seat_view.view
        for target, odds in attack_odds_after(view, selection.unit, selection.cursor).items():
            if grid.tile(target).height > 2:
                row = 0 if grid.has_figures else grid.tile(target).height - 1
                grid.canvas.centre(
                    grid.tile(target), row, f"{odds:.0%}", "accent bold on background"
                )


def _events_since_opponents_turn(seat_view: SeatView) -> Iterator[Event]:
    """Yield every event since the opponent's last turn began, the newest first."""
    for event in reversed(seat_view.events):
        if event.kind == "turn" and event.facts["seat"] != seat_view.seat:
            return
        yield event


def _draw_trails(grid: Grid, seat_view: SeatView) -> None:
    """Draw an arrow on each space that an enemy has just left, and a cross where a unit fell."""
    for event in reversed(list(_events_since_opponents_turn(seat_view))):
        facts = event.facts
        if event.kind == "discard":
            grid.mark(facts["space"], "†", f"{seat_view.ink(facts['seat'])} bold")
        elif event.kind == "move" and facts["seat"] != seat_view.seat:
            glyph = arrow(facts["from"], facts["to"])
            grid.mark(facts["from"], glyph, f"{seat_view.ink(facts['seat'])} bold")


def _draw_route(grid: Grid, model: TableModel) -> None:
    """Mark the selected unit's route to its destination, or to the space that Enter would set."""
    seat_view, selection, view = model.seat_view, model.selection, model.seat_view.view
    if selection.verb != moves.MOVE:
        return
    unit, enter_action = view.units[view.seat][selection.unit], model.enter_action
    goal = goal_of(model.orders, unit, selection.unit)
    if enter_action and enter_action.label == MARCH:
        goal = enter_action.move.to
    elif enter_action and enter_action.label == GO_HOME and unit.id not in model.orders:
        goal = view.portals[view.seat]
    if goal != NOWHERE:
        for space in route(seat_view.view, model.orders, selection.unit, goal):
            grid.mark(space, "◇" if space == goal else "○", seat_view.ink(seat_view.seat))


def _status_mark(model: TableModel, unit: Unit, space: Space, walked: set[int]) -> str:
    """Return the symbol for the corner of a unit's tile, or "" if it needs none.

    It shows that the unit cannot move, has a destination, is an enemy, or is an enemy that has just
    moved. `walked` has the ids of the units that have moved since the opponent's last turn began.
    """
    if is_held(model.seat_view.view, unit) or is_sentry(model.seat_view.view, unit):
        return "!"
    if unit.seat != model.seat_view.seat:
        return "«" if unit.id in walked else pieces.ENEMY_MARK
    return "" if goal_of(model.orders, unit, space) == NOWHERE else "»"
