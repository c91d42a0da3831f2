"""Marches the player's units, over several turns, to the destinations that they were given."""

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
from tui.games.manifest_jungle.input import interruptions
from tui.games.manifest_jungle.seat_view import SeatView

Orders = Mapping[int, Space]
"""The destination of each of the player's units, keyed by the unit's id.

`NOWHERE` means that the unit is to stay put. A unit that has been given no order is left out.
"""

THIS_PHASE, THIS_TURN, UNTIL_DECISION, WATCH = "phase", "turn", "onward", "watch"
"""The choices for how long the player's units go on moving automatically (`March.duration`).

`WATCH` keeps ending the turns of a player who has no unit that can move.
"""
_STAY = "stay"


def read_orders(stored: object, view: View) -> Orders:
    """Return the units' destinations from a save's data, skipping unknown units and spaces."""
    spaces = {NAMES[space]: space for space in view.board.spaces} | {_STAY: NOWHERE}
    names = stored if isinstance(stored, dict) else {}
    named = ((unit.id, names.get(str(unit.id))) for unit in view.units[view.seat].values())
    return {id_: spaces[name] for id_, name in named if isinstance(name, str) and name in spaces}


def stored_orders(orders: Orders) -> dict[str, str]:
    """Return the units' destinations as data for a save: space names or "stay", by unit id."""
    return {str(id_): _STAY if space == NOWHERE else NAMES[space] for id_, space in orders.items()}


def goal_of(orders: Orders, unit: Unit, space: Space) -> Space:
    """Return the destination of the unit on `space`, or `NOWHERE` if it has none or has arrived."""
    goal = orders.get(unit.id, NOWHERE)
    return NOWHERE if goal == space else goal


def _steps_to(view: View, orders: Orders, space: Space, goal: Space) -> list[int]:
    """Return the number of steps from every space to the goal, for the unit on `space`.

    The list is indexed by space. Where they can, the paths go round traps, enemies, and friendly
    units that have no destination.
    """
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
    """Return the spaces that the unit on `space` would cross to reach the goal, ending with it."""
    steps = _steps_to(view, orders, space, goal)
    diagonal = view.units[view.seat][space].traits.diagonal
    ways, path = view.board.around if diagonal else view.board.beside, [space]
    while path[-1] != goal:
        path.append(min(ways[path[-1]], key=lambda at: (steps[at], GRID_DISTANCE[at][goal], at)))
    return path[1:]


def step_towards(view: View, orders: Orders, space: Space, goal: Space) -> Move | None:
    """Return the move that takes the unit on `space` nearest the goal, or None if none helps.

    The move never merges two units, since a merge cannot be reversed.
    """
    unit = view.units[view.seat][space]
    if not can_move(view, unit):
        return None
    steps = _steps_to(view, orders, space, goal)
    free = [to for to in destinations(view, unit, space) if not unit_at(view, to)]
    best = min(free, key=lambda at: (steps[at], GRID_DISTANCE[at][goal], at), default=space)
    return Move(moves.MOVE, unit=space, to=best) if steps[best] < steps[space] else None


def next_step(view: View, orders: Orders) -> Move | None:
    """Return the next move of any unit with a destination, or None if none can get nearer.

    The unit that is nearest to its destination goes first, to make room for those behind it.
    """
    bound = [
        (view.board.distances(goal)[space], space, goal)
        for space, unit in view.units[view.seat].items()
        if (goal := goal_of(orders, unit, space)) != NOWHERE
        and not _has_attack_ready(view, unit, space)
    ]
    steps = (step_towards(view, orders, space, goal) for _, space, goal in sorted(bound))
    return next(filter(None, steps), None)


def _has_attack_ready(view: View, unit: Unit, space: Space) -> bool:
    """Return whether the unit can attack now with a power bonus, or against a weakened enemy.

    Marching the unit away would waste the card or ability that the player has just used.
    """
    enemies = view.units[1 - view.seat]
    ready = any(unit.boost or enemies[at].drain for at in targets(view, unit, space))
    return ready and TRUCE not in view.limits[view.seat]


@dataclass(frozen=True, slots=True)
class March:
    """The player's command to move their units towards their destinations automatically."""

    duration: str
    """How long the player's units go on moving automatically.

    It is `THIS_PHASE`, `THIS_TURN`, `UNTIL_DECISION` or `WATCH`. With `WATCH`, a player who has no
    unit that can move has their turns ended for them.
    """
    start_view: View
    """The player's view of the game when their units began to move automatically."""
    events_seen: int
    """How many game events the player had seen when their units began to move automatically."""

    def is_over(self, view: View) -> bool:
        """Return whether the automatic movement has lasted as long as the player asked."""
        if self.duration == THIS_PHASE:
            return (view.turn, view.phase) != (self.start_view.turn, self.start_view.phase)
        if self.duration == WATCH:
            return view.active == view.seat and not interruptions.is_stranded(view)
        return self.duration == THIS_TURN and view.turn != self.start_view.turn

    def next_move(self, seat_view: SeatView, orders: Orders) -> Move:
        """Return the player's next automatic move.

        It is a unit's step towards its destination, the die roll that can win the game, or the end
        of a phase or turn.
        """
        view = seat_view.view
        if moves.ROLL in seat_view.moves and self.duration != THIS_PHASE:
            return moves.ROLL
        if view.phase == moves.MOVEMENT and (step := next_step(view, orders)):
            return step
        if self.duration == WATCH and not attacks(view, view.seat):
            return moves.END
        on_the_way = view.phase in (moves.DRAWING, moves.PLACING) or self.duration == THIS_PHASE
        return moves.NEXT if on_the_way or interruptions.has_later_choice(view) else moves.END

    def moves_this_turn(self, seat_view: SeatView, orders: Orders) -> list[Move]:
        """Return the moves that would be made automatically for the player in this turn.

        The list ends at a die roll, at the turn's end, or where control would go back to the
        player.
        """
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
            if (
                not turn_plan_continues(before, made[-1], seat_view.view)
                or self.is_over(seat_view.view)
                or self.reason_to_stop(seat_view, orders)
            ):
                return made

    def reason_to_stop(self, seat_view: SeatView, orders: Orders) -> str:
        """Return a sentence on why automatic movement should stop now, or ""."""
        return next(self._reasons(seat_view, orders), "")

    def _reasons(self, seat_view: SeatView, orders: Orders) -> Iterator[str]:
        """Yield a sentence for each reason why automatic movement should stop now."""
        view = seat_view.view
        if view.pending_roll or (view.turn, view.phase) == (
            self.start_view.turn,
            self.start_view.phase,
        ):
            return  # The player has seen this phase, and chose to leave it.
        if view.phase in (moves.ACTIONS, moves.COMBAT):
            yield from interruptions.after_move_phase(seat_view)
        elif view.moved or self.duration == WATCH:
            return  # A move phase is checked only as it begins, so that none is left half played.
        elif view.turn == self.start_view.turn:
            yield from interruptions.in_move_phase(seat_view, set(orders))
        else:
            yield from self._reasons_at_new_turn(view, orders, seat_view.events[self.events_seen :])

    def _reasons_at_new_turn(
        self, view: View, orders: Orders, events: Sequence[Event]
    ) -> Iterator[str]:
        """Yield a sentence for each reason to stop automatic movement as a new turn begins.

        `events` is everything that has happened since the march began.
        """
        friends = view.units[view.seat]
        if view.may_roll:
            yield "You are on your portal."
        if any(event.kind in ("attack", "play", "use", "portal-roll") for event in events):
            yield "The march halts."
        drawn = (e.facts["card"] for e in events if e.kind == "draw" and "card" in e.facts)
        if any(view.cards[kind].type != ACTION for kind in drawn):
            yield "You drew a field card."
        yield from interruptions.threat_warnings(view)
        was_at = {unit.id: at for at, unit in self.start_view.units[view.seat].items()}
        if any(was_at.get(unit.id) != at == orders.get(unit.id) for at, unit in friends.items()):
            yield "A unit has arrived."
        if next_step(view, orders) is None:
            yield "Nobody can march any further."
