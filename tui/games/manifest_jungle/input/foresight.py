"""What a tactics player would count out by hand. It leaves out whatever a card might change."""

from typing import NamedTuple

from engine.games.manifest_jungle import cards, movement, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import winning_chance
from engine.games.manifest_jungle.state import PendingRoll, View, known_state, view_of
from engine.games.manifest_jungle.units import destinations


class Reach(NamedTuple):
    """Where an enemy can go on its next turn, and where it can then attack."""

    steps: set[Space]
    strikes: set[Space]


def reach_of(view: View, start: Space) -> Reach:
    """Its friends bar its way only if they are held, since they could move first."""
    seat, state = 1 - view.seat, known_state(view)
    turn, enemy = view.turn + 1 + (view.active == seat), view.units[seat][start]
    state.units[seat] = {
        space: unit
        for space, unit in view.units[seat].items()
        if space == start or unit.held_until >= turn
    }
    steps = set(destinations(state, enemy, start) if enemy.held_until < turn else ())
    if cards.TRUCE in view.limits[seat] and view.active != seat:
        return Reach(steps, set())
    reach = enemy.traits.range
    strikes = {
        space
        for space in view.board.spaces - {start}
        if any(0 < GRID_DISTANCE[stand][space] <= reach for stand in (start, *steps))
    }
    return Reach(steps, strikes)


def threatened(view: View) -> set[Space]:
    enemies = view.units[1 - view.seat]
    return {space for start in enemies for space in reach_of(view, start).strikes} - set(enemies)


def prospects(view: View, start: Space, to: Space) -> dict[Space, float]:
    """For each enemy that the viewer's unit could attack after that move, the chance to win."""
    state = known_state(view)
    if to != start:
        movement.move(state, view.seat, start, to, None)
    return {
        attack.target: winning_chance(state, PendingRoll(to, attack.target, view.seat), view.seat)
        for attack in attacks(state, view.seat)
        if attack.unit == to
    }


def is_exposed(view: View, start: Space, to: Space) -> bool:
    """Whether an enemy could strike the viewer's unit after that move."""
    state = known_state(view)
    movement.move(state, view.seat, start, to, None)
    return to in threatened(view_of(state, view.seat))


def is_moving(draft: Move | None) -> bool:
    return draft is not None and draft.verb == moves.MOVE
