"""Recognises moves that the evaluator rates as good as any, but that an onlooker sees to be daft.

Such a move costs less winning chance than the evaluator's own error, so the searching bots need to
be told to avoid it.
"""

from ai.games.manifest_jungle.bots.held_cards import deck_counts, held_back_chances
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    can_attack_next_turn,
    turns_home,
    turns_to,
)
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.cards import ACTION
from engine.games.manifest_jungle.odds import attack_strength, defence_strength
from engine.games.manifest_jungle.state import State, StateOrView, Unit
from engine.games.manifest_jungle.units import risks_itself, targets

_RACING_TURNS = 9
"""The distance in turns from its goal portal within which an enemy is taken to be racing there."""
_IDLE_RETREAT = 0.5
"""The daftness of a retreat from nothing. It is small, as the unit may be needed as a guard."""
_TURNS_TO_SPARE = 3
"""A guard that would reach its post more than this many turns early can wait where it is."""
_TURNS_REMEMBERED = 6
"""For how many turns, counting both seats', a step back counts as undoing the last move."""


def step_daftness(
    position: StateOrView, unit: Unit, space: Space, to: Space, guarding: bool
) -> float:
    """Return how daft it looks for the unit on `space` to end its move on `to`, from 0 upwards.

    A first step back to where it just was counts 1, and so does idling under a free shot. Any other
    retreat from nothing counts a little, since the next turn may undo it. A unit that is
    `guarding` has a reason to retreat, once an enemy is near enough to the portal.
    """
    if to == space:
        return float(idles_under_fire(position, unit, space))
    if reversals := reversal_count(position, unit, space, to):
        return float(reversals)
    steps = position.board.distances(position.portals[unit.seat], unit.traits.diagonal)
    if steps[to] <= steps[space]:
        return 0.0
    if (guarding or to in position.portals) and _is_needed_at_home(position, unit, space):
        return 0.0
    has_reason = to in position.units[unit.seat] or _is_in_a_fight(position, unit, space, to)
    return 0.0 if has_reason else _IDLE_RETREAT


def reversal_count(position: StateOrView, unit: Unit, space: Space, to: Space) -> int:
    """Return how many times in a row the unit will have gone back to its previous space.

    The count includes this move from `space` to `to`. It is 0 if the move is not a step back, if
    the last move is long past, or if the step has a purpose: it heads for the unit's goal portal
    with no enemy left, or is the first step back in a fight, after a turn of standing still.
    """
    last_move = position.last_moves.get(unit.id)
    if last_move is None or last_move.space != to or to == position.portals[unit.seat]:
        return 0
    waited = position.turn - last_move.turn
    steps = position.board.distances(position.portals[unit.seat])
    # While an enemy is about, a unit that has just come back to guard should not leave again.
    is_free_to_go = steps[to] < steps[space] and not position.units[1 - unit.seat]
    if waited > _TURNS_REMEMBERED or is_free_to_go:
        return 0
    if to == position.portals[1 - unit.seat] and _is_needed_at_home(position, unit, space):
        return 0
    if waited > 2 and not last_move.reversals and _is_in_a_fight(position, unit, space, to):
        return 0
    return 1 + last_move.reversals


def abandons_block(position: StateOrView, unit: Unit, space: Space, to: Space) -> bool:
    """Return whether moving from `space` to `to` throws the game away by unblocking a portal.

    That is so if a side's last unit steps off the portal that the opponent must reach, and an enemy
    would then win the race.
    """
    seat = unit.seat
    if space != position.portals[1 - seat] or to == space or len(position.units[seat]) > 1:
        return False
    turns = [turns_home(position, foe, at) for at, foe in position.units[1 - seat].items()]
    return bool(turns) and min(turns) < min(_RACING_TURNS, turns_home(position, unit, space))


def _is_needed_at_home(position: StateOrView, unit: Unit, space: Space) -> bool:
    """Return whether the unit must soon start back, to block the portal in time."""
    other = 1 - unit.seat
    latest = turns_to(position, unit, space, position.portals[other]) + _TURNS_TO_SPARE
    return any(turns_home(position, foe, at) <= latest for at, foe in position.units[other].items())


def _is_in_a_fight(position: StateOrView, unit: Unit, space: Space, to: Space) -> bool:
    """Return whether the unit could be attacked on `space` next turn, or could attack from `to`."""
    enemies = position.units[1 - unit.seat].items()
    return bool(targets(position, unit, to)) or any(
        can_attack_next_turn(position, enemy, start, space) for start, enemy in enemies
    )


def idles_under_fire(position: StateOrView, unit: Unit, space: Space) -> bool:
    """Return whether staying on `space` leaves the unit under a shot that it cannot return.

    The shot must risk nothing and be likelier than not to succeed. A unit on a portal has a reason
    to stay.
    """
    for start, enemy in position.units[1 - unit.seat].items():
        apart = GRID_DISTANCE[start][space]
        if (
            unit.traits.range < apart <= enemy.traits.range
            and not risks_itself(enemy.traits, start, space)
            and attack_strength(position, enemy, start) >= defence_strength(position, unit, space)
        ):
            return space not in position.portals
    return False


def unopposed_runner(state: State) -> int | None:
    """Return the id of the active seat's unit that is nearest home, if it has nothing to fear.

    That is so if the opponent has no unit and none to draw, and is unlikely to be holding one back.
    Otherwise return None.
    """
    friends, other = state.units[state.active], 1 - state.active
    if state.units[other] or state.reserves[other] or not friends:
        return None
    shown = state.shown[other]
    hidden = len(state.hands[other]) - len(shown)
    holds_none = held_back_chances(state, other, deck_counts(state, other), hidden, 0)[0]
    if holds_none < 0.5 or any(state.cards[kind].type != ACTION for kind in shown):
        return None
    return min([(turns_home(state, unit, space), unit.id) for space, unit in friends.items()])[1]
