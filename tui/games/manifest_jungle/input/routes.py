"""The destinations that the player has given their units, and the steps that lead there."""

from collections.abc import Mapping
from dataclasses import replace

from engine.games.manifest_jungle import movement, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, NAMES, NOWHERE, UNREACHABLE, Space
from engine.games.manifest_jungle.cards import TRUCE
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import attack_strength, defence_strength
from engine.games.manifest_jungle.state import Unit, View, known_state, view_of
from engine.games.manifest_jungle.units import can_move, destinations, is_snare, targets, unit_at
from tui.games.manifest_jungle.input.threats_and_odds import (
    is_about_to_roll,
    stopping_chance,
    view_after,
)

Orders = Mapping[int, Space]
"""The destination of each of the player's units, keyed by the unit's id.

`NOWHERE` means that the unit is to stay put. A unit that has been given no order is left out.
"""

_STAY = "stay"
_DEADLY_LEAD = 2
"""The lead in power with which an attack discards the defender five times in six."""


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


def has_any_destination(view: View, orders: Orders) -> bool:
    """Return whether any of the player's units has a destination that it has not reached."""
    return any(goal_of(orders, unit, at) != NOWHERE for at, unit in view.units[view.seat].items())


def without_orders(view: View, orders: Orders) -> list[Unit]:
    """Return the player's units that can move, and have not been told where to go or to stay."""
    units = view.units[view.seat].values()
    return [unit for unit in units if can_move(view, unit) and unit.id not in orders]


def deadly_spaces(view: View, unit: Unit) -> dict[Space, Space]:
    """Return the spaces on which no march may leave the unit, each with its killer's.

    They are in range of a far stronger enemy that cannot move, such as a sentry, so keeping away is
    enough. A space from which the unit can attack that enemy at even odds is not one of them.
    """
    posts = {at: u for at, u in view.units[1 - view.seat].items() if u.held_until > view.turn}
    if not posts:
        return {}
    # Their cards' effects end before they attack, and a supporting friend may have marched on.
    later = known_state(view)
    later.limits[view.seat], later.units[view.seat] = {}, {}
    deadly = {}
    for post, enemy in posts.items():
        attack = attack_strength(later, replace(enemy, boost=0), post)
        defence = defence_strength(view, enemy, post)
        for at in view.board.spaces:
            apart = GRID_DISTANCE[post][at]
            if (
                0 < apart <= enemy.traits.range
                and attack - defence_strength(later, replace(unit, drain=0), at) >= _DEADLY_LEAD
                and (apart > unit.traits.range or attack_strength(view, unit, at) < defence)
            ):
                deadly[at] = post
    return deadly


def _steps_to(view: View, orders: Orders, space: Space, goal: Space) -> list[int]:
    """Return the number of steps from every space to the goal, for the unit on `space`.

    The list is indexed by space. Where they can, the paths go round traps, enemies, and friendly
    units that have no destination. A unit that stops on every space also goes round deadly ones.
    """
    friends = view.units[view.seat]
    diagonal = friends[space].traits.diagonal
    standing = {at for at, unit in friends.items() if goal_of(orders, unit, at) == NOWHERE}
    blocked = {*standing, *view.units[1 - view.seat]} - {space}
    snares = {at for at in view.affixed if is_snare(view, view.seat, at)} - {space}
    is_slow = friends[space].traits.steps == 1
    deadly = set(deadly_spaces(view, friends[space])) - {space} if is_slow else ()
    for avoided in (blocked.union(snares, deadly), blocked | snares, blocked):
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


def blocker(view: View, orders: Orders) -> Space | None:
    """Return the space of a standing friend that a marching unit has no way round, or None."""
    friends = view.units[view.seat]
    goals = {at: goal_of(orders, unit, at) for at, unit in friends.items()}
    for space, goal in goals.items():
        if goal == NOWHERE:
            continue
        standing = {at for at in friends if goals[at] == NOWHERE} - {goal}
        steps = view.board.distances_avoiding(goal, friends[space].traits.diagonal, standing)
        if steps[space] == UNREACHABLE:
            return next((at for at in route(view, orders, space, goal) if at in standing), None)
    return None


def deadly_guard(view: View, orders: Orders) -> Space | None:
    """Return the space of a far stronger enemy that a marching unit keeps away from, or None."""
    for space, unit in view.units[view.seat].items():
        goal = goal_of(orders, unit, space)
        if goal == NOWHERE:
            continue
        if _retreat(view, orders, space, goal):
            return deadly_spaces(view, unit)[space]
        if not step_towards(view, orders, space, goal):
            for to in _ways_forward(view, space, goal, _steps_to(view, orders, space, goal)):
                return deadly_spaces(view, unit)[to]
    return None


def _ways_forward(view: View, space: Space, goal: Space, steps: list[int]) -> list[Space]:
    """Return the free spaces that the unit on `space` can move to and be nearer, the best first."""
    unit = view.units[view.seat][space]
    if not can_move(view, unit):
        return []
    free = (to for to in destinations(view, unit, space) if not unit_at(view, to))
    nearer = (to for to in free if steps[to] < steps[space])
    return sorted(nearer, key=lambda at: (steps[at], GRID_DISTANCE[at][goal], at))


def step_towards(view: View, orders: Orders, space: Space, goal: Space) -> Move | None:
    """Return the move that takes the unit on `space` nearest the goal, or None if none helps.

    The move never merges two units, since a merge cannot be reversed. It leaves a safe space for a
    deadly one only if that is the goal.
    """
    deadly = deadly_spaces(view, view.units[view.seat][space])
    ways = _ways_forward(view, space, goal, _steps_to(view, orders, space, goal))
    safe = [to for to in ways if to == goal or to not in deadly]
    best = safe or (ways if space in deadly else [])
    return Move(moves.MOVE, unit=space, to=best[0]) if best else None


def _retreat(view: View, orders: Orders, space: Space, goal: Space) -> Move | None:
    """Return a move to safety for a unit on a deadly space with no safe way forward, or None."""
    unit = view.units[view.seat][space]
    deadly = deadly_spaces(view, unit)
    if space not in deadly or not can_move(view, unit):
        return None
    step = step_towards(view, orders, space, goal)
    if step and (step.to == goal or step.to not in deadly):
        return None
    safe = [to for to in destinations(view, unit, space) if not (to in deadly or unit_at(view, to))]
    to = min(safe, key=view.board.distances(goal).__getitem__, default=None)
    return None if to is None else Move(moves.MOVE, unit=space, to=to)


def next_step(view: View, orders: Orders) -> Move | None:
    """Return the next move of any unit with a destination, or None if none can get nearer.

    The fastest unit with a clear way goes first, so that no slower one steps in front of it.
    Otherwise the nearest to its destination does, to make room for those behind it. A unit that
    would take the space that a faster one is about to move to waits for that one.
    """
    ranked, chance = [], stopping_chance(view)
    for space, unit in view.units[view.seat].items():
        goal = goal_of(orders, unit, space)
        if goal == NOWHERE or has_attack_ready(view, unit, space):
            continue
        if step := _retreat(view, orders, space, goal) or step_towards(view, orders, space, goal):
            if chance and stopping_chance(view_after(view, space, step.to)) < chance:
                continue  # The attack on an enemy that is about to roll needs this unit's support.
            steps = _steps_to(view, orders, space, goal)
            is_clear = steps[space] - steps[step.to] >= unit.traits.steps
            speed = unit.traits.steps if is_clear else 1
            ranked.append((-speed, view.board.distances(goal)[space], space, step))
    if not ranked:
        return None
    first, friends = min(ranked)[-1], view.units[view.seat]
    rivals = (step for *_, step in sorted(ranked) if step.to == first.to)
    return max(rivals, key=lambda step: friends[step.unit].traits.steps)


def after_marching(view: View, orders: Orders) -> View:
    """Return the position once every unit with a destination has made this turn's move."""
    state = known_state(view)
    while step := next_step(view, orders):
        movement.move(state, view.seat, step.unit, step.to, None)
        view = view_of(state, view.seat)
    return view


def has_attack_ready(view: View, unit: Unit, space: Space) -> bool:
    """Return whether the unit can attack now with a power bonus, or against an enemy that is
    weakened or about to roll for the game.

    Marching the unit away would waste the card or ability just used, or the player's last chance.
    """
    enemies = view.units[1 - view.seat]
    ready = any(
        unit.boost or enemies[at].drain or is_about_to_roll(view, at)
        for at in targets(view, unit, space)
    )
    return ready and TRUCE not in view.limits[view.seat]
