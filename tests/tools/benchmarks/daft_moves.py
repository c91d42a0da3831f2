"""Finds the moves in a game of Manifest Jungle that any onlooker would call daft."""

from itertools import groupby, pairwise
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.unit_values import can_attack_next_turn
from engine.games.manifest_jungle.board import GRID_DISTANCE
from engine.games.manifest_jungle.moves import ATTACK, MOVE, PLAY, ROLL, USE
from engine.games.manifest_jungle.odds import combat_odds
from engine.games.manifest_jungle.state import copy_of, has_or_can_place_unit
from engine.games.manifest_jungle.units import can_move, destinations, risks_itself, targets
from tests.conformance.suite import positions

STANDING, TO_AND_FRO, UNDER_FIRE = KINDS = (
    "standing still with nothing to fear",
    "stepping to and fro",
    "staying under a free shot",
)
_ROUNDS_REMEMBERED = 3
"""For how many rounds a step back to the last space counts as going to and fro."""


class DaftMove(NamedTuple):
    """A daft move of one of the `KINDS`, and the seat and round in which it was made."""

    kind: str
    seat: int
    round: int


def daft_moves(match):
    """Return the daft moves of both seats, in order."""
    history = [(copy_of(state), seat, move) for state, seat, move in positions(match)]
    turns = [list(steps) for _, steps in groupby(history, key=lambda step: step[0].turn)]
    found, last_steps = [], {}
    for steps, following in pairwise(turns[1:]):
        start, end = steps[0][0], following[0][0]
        own = [(state, move) for state, seat, move in steps if seat == start.active]
        kinds = [STANDING] * _stands_still(start, own)
        for state, move in own:
            if move.verb == MOVE:
                unit = state.units[state.active][move.unit].id
                kinds += [TO_AND_FRO] * _undoes_idly(
                    state, move, *last_steps.get(unit, (None, None))
                )
                last_steps[unit] = state, move
        kinds += [UNDER_FIRE for space in end.units[start.active] if _stays(start, own, end, space)]
        found += [DaftMove(kind, start.active, (start.turn + 1) // 2) for kind in kinds]
    return found


def _stands_still(start, own):
    """Return whether no unit got nearer to its portal, though the enemy can never have a unit."""
    seat = start.active
    if has_or_can_place_unit(start, 1 - seat) or not start.units[seat]:
        return False
    if any(move == ROLL for _, move in own):
        return False

    def gains_ground(state, move):
        unit = state.units[seat][move.unit]
        steps = state.board.distances(state.portals[seat], unit.traits.diagonal)
        return steps[move.to] < steps[move.unit]

    is_free = all(can_move(start, unit) for unit in start.units[seat].values())
    return is_free and not any(gains_ground(*step) for step in own if step[1].verb == MOVE)


def _undoes_idly(state, move, earlier, last_move):
    """Return whether the move idly undoes the unit's `last_move`, made in the state `earlier`.

    A step back onto the unit's own portal has a reason. So has either step if it is part of a
    fight: a unit may dodge an enemy, and march on when the enemy has gone. But a dodge that undid
    the step before it is no excuse, unless some unit has fallen since.
    """
    if last_move is None or last_move.unit != move.to or move.to == state.portals[state.active]:
        return False
    if state.turn - earlier.turn > 2 * _ROUNDS_REMEMBERED:
        return False
    unit = state.units[state.active][move.unit]
    dithers = state.last_moves[unit.id].reversals and _unit_ids(earlier) <= _unit_ids(state)
    is_excused = _is_part_of_a_fight(earlier, last_move) and not dithers
    return not is_excused and not _is_part_of_a_fight(state, move)


def _unit_ids(state):
    return {unit.id for side in state.units for unit in side.values()}


def _is_part_of_a_fight(state, move):
    """Return whether an enemy could attack the space that the unit leaves, or comes in range."""
    unit = state.units[state.active][move.unit]
    enemies = state.units[1 - unit.seat].items()
    is_threatened = any(can_attack_next_turn(state, foe, at, move.unit) for at, foe in enemies)
    return is_threatened or bool(targets(state, unit, move.to))


def _stays(start, own, end, space):
    """Return whether the unit idled on `space` under a free shot, though it could do better.

    A free shot is an attack that risks nothing, and here is likelier than not to succeed. The unit
    could do better by stepping out of every shooter's range or to where it can attack one. A unit
    on a portal has a reason to stay.
    """
    seat = start.active
    unit = start.units[seat].get(space)
    if unit is None or unit.id != end.units[seat][space].id or not can_move(start, unit):
        return False
    has_acted = any(
        (move.verb in (ATTACK, USE) and move.unit == space) or move.verb == PLAY for _, move in own
    )
    shooters = {
        at: enemy
        for at, enemy in end.units[1 - seat].items()
        if space in targets(end, enemy, at)
        and not risks_itself(enemy.traits, at, space)
        and combat_odds(end, at, space).lose < 18
    }
    if has_acted or space in start.portals or not shooters:
        return False
    return any(
        all(GRID_DISTANCE[at][to] > enemy.traits.range for at, enemy in shooters.items())
        or set(targets(end, unit, to)) & set(shooters)
        for to in destinations(end, unit, space)
    )
