"""Destinations that units keep across turns, and the moves that the screen makes to reach them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from ai.games.manifest_jungle.coach.analyst import turn_plan_continues
from engine.chance import SeededChance
from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, NAMES, NOWHERE, UNREACHABLE, Space
from engine.games.manifest_jungle.cards import ACTION, TRUCE
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import Unit, View
from engine.games.manifest_jungle.units import can_move, destinations, is_snare, targets, unit_at
from tui.games.manifest_jungle.input import stops
from tui.games.manifest_jungle.seat_view import SeatView

Orders = Mapping[int, Space]
"""Each unit's destination, by its id. `NOWHERE` means stay; a unit without orders is left out."""

PHASE, TURN, ONWARD, WATCH = "phase", "turn", "onward", "watch"
_STAY = "stay"


def read_orders(stored: object, view: View) -> Orders:
    """Reads what `stored_orders` wrote, and drops whatever no longer makes sense."""
    spaces = {NAMES[space]: space for space in view.board.spaces} | {_STAY: NOWHERE}
    names = stored if isinstance(stored, dict) else {}
    named = ((unit.id, names.get(str(unit.id))) for unit in view.units[view.seat].values())
    return {id_: spaces[name] for id_, name in named if isinstance(name, str) and name in spaces}


def stored_orders(orders: Orders) -> dict[str, str]:
    return {str(id_): _STAY if space == NOWHERE else NAMES[space] for id_, space in orders.items()}


def goal_of(orders: Orders, unit: Unit, space: Space) -> Space:
    """The unit's destination, or `NOWHERE` if it has none or has arrived."""
    goal = orders.get(unit.id, NOWHERE)
    return NOWHERE if goal == space else goal


def _steps_to(view: View, orders: Orders, space: Space, goal: Space) -> list[int]:
    """Each space's distance to the goal, going round snares and units that are not marching."""
    friends = view.units[view.seat]
    diagonal = friends[space].traits.diagonal
    standing = {at for at, unit in friends.items() if goal_of(orders, unit, at) == NOWHERE}
    blocked = {*standing, *view.units[1 - view.seat]} - {space}
    snares = {at for at in view.affixed if is_snare(view, view.seat, at)} - {space}
    for avoided in (blocked | snares, blocked):
        steps = view.board.distances_avoiding(goal, diagonal, avoided)
        if steps[space] != UNREACHABLE:
            return [
                UNREACHABLE if at in avoided and at != goal else n for at, n in enumerate(steps)
            ]
    return view.board.distances(goal, diagonal)


def route(view: View, orders: Orders, space: Space, goal: Space) -> list[Space]:
    """The spaces that the unit would pass, the goal last."""
    steps = _steps_to(view, orders, space, goal)
    diagonal = view.units[view.seat][space].traits.diagonal
    ways, path = view.board.around if diagonal else view.board.beside, [space]
    while path[-1] != goal:
        path.append(min(ways[path[-1]], key=lambda at: (steps[at], GRID_DISTANCE[at][goal], at)))
    return path[1:]


def step_towards(view: View, orders: Orders, space: Space, goal: Space) -> Move | None:
    """The unit's best move towards the goal, if any. It never merges: that is for good."""
    unit = view.units[view.seat][space]
    if not can_move(view, unit):
        return None
    steps = _steps_to(view, orders, space, goal)
    free = [to for to in destinations(view, unit, space) if not unit_at(view, to)]
    best = min(free, key=lambda at: (steps[at], GRID_DISTANCE[at][goal], at), default=space)
    return Move(moves.MOVE, unit=space, to=best) if steps[best] < steps[space] else None


def next_step(view: View, orders: Orders) -> Move | None:
    """The next move of any marching unit. The nearest to its goal goes first, to make room."""
    bound = [
        (view.board.distances(goal)[space], space, goal)
        for space, unit in view.units[view.seat].items()
        if (goal := goal_of(orders, unit, space)) != NOWHERE and not _is_poised(view, unit, space)
    ]
    steps = (step_towards(view, orders, space, goal) for _, space, goal in sorted(bound))
    return next(filter(None, steps), None)


def _is_poised(view: View, unit: Unit, space: Space) -> bool:
    """Whether the player has just readied an attack for the unit, which marching would spoil."""
    enemies = view.units[1 - view.seat]
    ready = any(unit.boost or enemies[at].drain for at in targets(view, unit, space))
    return ready and TRUCE not in view.limits[view.seat]


@dataclass(frozen=True, slots=True)
class March:
    """The player's order to keep moving: through this `PHASE`, this `TURN`, or `ONWARD`.

    A stranded player may instead `WATCH`, which ends their turns for them.
    """

    extent: str
    began: View
    events_seen: int
    """How many events the player had seen when the march began."""

    def is_over(self, view: View) -> bool:
        if self.extent == PHASE:
            return (view.turn, view.phase) != (self.began.turn, self.began.phase)
        if self.extent == WATCH:
            return view.active == view.seat and not stops.is_stranded(view)
        return self.extent == TURN and view.turn != self.began.turn

    def next_move(self, seat_view: SeatView, orders: Orders) -> Move:
        view = seat_view.view
        if moves.ROLL in seat_view.moves and self.extent != PHASE:
            return moves.ROLL
        if view.phase == moves.MOVEMENT and (step := next_step(view, orders)):
            return step
        if self.extent == WATCH and not attacks(view, view.seat):
            return moves.END
        on_the_way = view.phase in (moves.DRAWING, moves.PLACING) or self.extent == PHASE
        return moves.NEXT if on_the_way or stops.has_later_choice(view) else moves.END

    def this_turn(self, seat_view: SeatView, orders: Orders) -> list[Move]:
        """Return the moves that the march will make before a die, a stop or the end of the turn."""
        # Those moves depend on no hidden card and no die, so any guess at the state will do.
        state, seat = GAME.guess(seat_view.view, Random(0)), seat_view.seat
        made: list[Move] = []
        while True:
            made.append(self.next_move(seat_view, orders))
            before = seat_view.view
            GAME.apply(state, seat, made[-1], SeededChance(0))
            seat_view = replace(
                seat_view, view=GAME.view(state, seat), moves=GAME.moves(state, seat)
            )
            if not turn_plan_continues(before, made[-1], seat_view.view) or self.is_over(
                seat_view.view
            ):
                return made
            if self.reason_to_stop(seat_view, orders):
                return made

    def reason_to_stop(self, seat_view: SeatView, orders: Orders) -> str:
        """What has come up that the player, who is to move, should decide. Empty if nothing."""
        return next(self._reasons(seat_view, orders), "")

    def _reasons(self, seat_view: SeatView, orders: Orders) -> Iterator[str]:
        view = seat_view.view
        if view.pending_roll or (view.turn, view.phase) == (self.began.turn, self.began.phase):
            return  # The player has seen this phase, and chose to leave it.
        if view.phase in (moves.ACTIONS, moves.COMBAT):
            yield from stops.unseen_plays(seat_view)
        elif view.moved or self.extent == WATCH:
            return  # A move phase is weighed as it begins, so that none is left half played.
        elif view.turn == self.began.turn:
            yield from stops.unseen_orders(seat_view, set(orders))
        else:
            yield from self._news(view, orders, seat_view.events[self.events_seen :])

    def _news(self, view: View, orders: Orders, events: Sequence[Event]) -> Iterator[str]:
        friends = view.units[view.seat]
        if view.may_roll:
            yield "You are on your portal."
        if any(event.kind in ("attack", "play", "use", "portal-roll") for event in events):
            yield "The march halts."
        drawn = (e.facts["card"] for e in events if e.kind == "draw" and "card" in e.facts)
        if any(view.cards[kind].type != ACTION for kind in drawn):
            yield "You drew a field card."
        yield from stops.threats(view)
        was_at = {unit.id: at for at, unit in self.began.units[view.seat].items()}
        if any(was_at.get(unit.id) != at == orders.get(unit.id) for at, unit in friends.items()):
            yield "A unit has arrived."
        if next_step(view, orders) is None:
            yield "Nobody can march any further."
