"""Heuristics for what a unit is worth, how soon it reaches its portal, and what a fight gains.

All values and gains are in heuristic points. A plain unit of power 2 is worth 2 points.
"""

from typing import Final

from ai.games.manifest_jungle.bots.heuristics.style import Style
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.cards import HOLD, WOUND, Kind
from engine.games.manifest_jungle.charms import PLUNDER, RETURN, VETERAN
from engine.games.manifest_jungle.odds import attack_strength, defence_strength, odds_at
from engine.games.manifest_jungle.state import StateOrView, Unit
from engine.games.manifest_jungle.units import is_sentry, leaves_token, risks_itself, would_advance
from engine.setup import Seat

_NEARNESS_BONUSES: Final = [8.0, 3.5, 2.0, 1.2, 0.7, 0.4, 0.2, 0.1]
"""The heuristic points that a unit gains by being 0, 1, 2 or more turns from its goal portal."""
_KILL_CHANCES: Final = [1 - odds_at(lead).lose / 36 for lead in range(-6, 7)]
"""The chance that a unit destroys its enemy in a combat, for each lead from -6 to 6.

The lead is how much more the unit adds to its die than the enemy does.
"""
_BLOCKING_BONUS: Final = 2.0
"""The heuristic points that a unit gains by blocking the portal that the opponent must reach."""
_CHANCE_PER_POWER: Final = 0.125
"""The approximate change in the chance of winning a combat for each point of power."""
_REWARD_VALUE: Final = 0.7
"""The heuristic points for each card or point of power that a charm gives for a win."""
_PATIENT_TURNS: Final = 4
"""The number of turns without progress after which the bot starts to take more risks."""


def kill_chance(lead: int) -> float:
    """Return the chance that a unit destroys its enemy in a combat.

    `lead` is how much more the unit adds to its die than the enemy does.
    """
    return _KILL_CHANCES[0 if lead < -6 else 12 if lead > 6 else lead + 6]


def unit_value(unit: Unit) -> float:
    """Return the unit's heuristic value from its power, speed and range, wherever it stands."""
    traits = unit.traits
    gained = -unit.wounds if unit.wounds < 0 else 0
    return 0.5 * (traits.power + gained + traits.steps + traits.range)


def turns_to(position: StateOrView, unit: Unit, space: Space, goal: Space) -> int:
    """Return how many turns the unit on `space` needs to reach `goal`, if nothing is in its way.

    Each move that the unit must miss adds a turn, though a sentry on `goal` needs none.
    """
    traits = unit.traits
    steps = position.board.distances(goal, traits.diagonal)[space]
    turns = (steps + traits.steps - 1) // traits.steps
    if unit.held_until <= position.turn or (not steps and is_sentry(position, unit)):
        return turns
    return turns + (unit.held_until - position.turn + 1) // 2


def turns_home(position: StateOrView, unit: Unit, space: Space) -> int:
    """Return how many turns the unit on `space` needs to reach its goal portal, ignoring units."""
    return turns_to(position, unit, space, position.portals[unit.seat])


def nearness_bonus(turns: int) -> float:
    """Return the bonus to a unit's heuristic value for being this many turns from its portal."""
    return _NEARNESS_BONUSES[turns] if turns < len(_NEARNESS_BONUSES) else 0.0


def delay_gain(turns: int) -> float:
    """Return the heuristic gain of delaying by a turn an enemy that is `turns` from its portal."""
    return (nearness_bonus(turns) - nearness_bonus(turns + 1)) / 2


def new_unit(position: StateOrView, seat: Seat, kind: Kind) -> Unit:
    """Return the unit that this card would become if the seat put it on the map."""
    return Unit(position.next_unit_id, seat, (kind,), position.cards[kind].traits)


def value_at_stake(position: StateOrView, unit: Unit, space: Space) -> float:
    """Return the heuristic value that the unit's owner loses if the unit is discarded on `space`.

    It includes the bonuses for being near its goal portal and for blocking the opponent's portal,
    less the value of any token that replaces the unit.
    """
    blocking = _BLOCKING_BONUS if space == position.portals[1 - unit.seat] else 0.0
    value = unit_value(unit) + nearness_bonus(turns_home(position, unit, space)) + blocking
    if unit.traits.when_discarded and (token := leaves_token(position, unit, space)) is not None:
        replacement = new_unit(position, unit.seat, token)
        return max(
            0.5,
            value
            - unit_value(replacement)
            - nearness_bonus(turns_home(position, replacement, space)),
        )
    return value


def caution_factor(position: StateOrView) -> float:
    """Return a factor for the bot's caution: normally 1, falling towards 0 without progress.

    The bot therefore takes more risks the longer a stand-off lasts, until somebody breaks it.
    """
    return 0.85 ** max(0, position.turn - position.last_progress_turn - _PATIENT_TURNS)


def combat_gain(lead: int, prize: float, risk: float) -> float:
    """Return a combat's expected heuristic gain for the side that adds `lead` more to its die.

    That side gains `prize` if the enemy is discarded, and loses `risk` if its own unit is.
    """
    return kill_chance(lead) * prize - kill_chance(-lead) * risk


def attack_gain(
    position: StateOrView, unit: Unit, space: Space, target: Space, style: Style, extra: int = 0
) -> float:
    """Return the expected heuristic gain of attacking `target` with the unit on `space`.

    `extra` is added to the attacker's die.
    """
    enemy = position.units[1 - unit.seat][target]
    lead = attack_strength(position, unit, space) - defence_strength(position, enemy, target)
    risk = 0.0
    if risks_itself(unit.traits, space, target):
        risk = value_at_stake(position, unit, space) * style.loss_weight * caution_factor(position)
    gain = combat_gain(lead + extra, value_at_stake(position, enemy, target), risk)
    if unit.traits.tramples or unit.traits.when_discarded or enemy.traits.when_discarded:
        gain += _side_effects_gain(position, unit, space, target, lead + extra)
    if position.charms:
        gain += _charms_gain(position, unit, lead + extra, bool(risk))
    return gain


def _charms_gain(position: StateOrView, unit: Unit, lead: int, is_at_risk: bool) -> float:
    """Return the part of an attack's expected heuristic gain that comes from the seat's charms."""
    held, (win, _, _) = position.charms[unit.seat], odds_at(lead)
    gain = win / 36 * _REWARD_VALUE * (held.total(VETERAN) + held.total(PLUNDER))
    if is_at_risk and held.returned < held.total(RETURN):
        gain += (1 - win / 36) * unit_value(unit) / 2
    return gain


def _side_effects_gain(
    position: StateOrView, unit: Unit, space: Space, target: Space, lead: int
) -> float:
    """Return the part of an attack's expected heuristic gain that comes from its side effects.

    These are the winner moving into the loser's space, and effects that a unit has when discarded.
    """
    enemy = position.units[1 - unit.seat][target]
    win, _, lose = odds_at(lead)
    on_winning = -caution_factor(position) * _when_discarded_cost(position, enemy, unit, space)
    if would_advance(position, unit, space, target):
        on_winning += value_at_stake(position, unit, target) - value_at_stake(position, unit, space)
    if not risks_itself(unit.traits, space, target):
        return win * on_winning / 36
    on_losing = _when_discarded_cost(position, unit, enemy, target) + _follow_up_gain(
        position, unit, target
    )
    return (win * on_winning + lose * on_losing) / 36


def _follow_up_gain(position: StateOrView, unit: Unit, target: Space) -> float:
    """Return the heuristic gain to a friend's later attack if `unit` dies attacking `target`.

    It is 0 unless the unit wounds its enemy when discarded, and a friend can then attack that
    enemy.
    """
    wounds = sum(effect.amount for effect in unit.traits.when_discarded if effect.name == WOUND)
    if wounds:
        for space, friend in position.units[unit.seat].items():
            is_ready = friend is not unit and friend.id not in position.attacked
            if is_ready and GRID_DISTANCE[space][target] <= friend.traits.range:
                enemy = position.units[1 - unit.seat][target]
                return (
                    wounds
                    * _CHANCE_PER_POWER
                    * (value_at_stake(position, enemy, target) + unit_value(friend))
                )
    return 0.0


def _when_discarded_cost(
    position: StateOrView, discarded: Unit, winner: Unit, space: Space
) -> float:
    """Return the heuristic value that `winner`, on `space`, loses by beating `discarded`.

    The loss comes from the beaten unit's "when discarded" effects: lost power or a missed move.
    """
    cost = 0.0
    for effect in discarded.traits.when_discarded:
        if effect.name == WOUND:
            cost += wound_gain(position, winner, space, effect.amount)
        elif effect.name == HOLD:
            cost += delay_gain(turns_home(position, winner, space))
    return cost


def wound_gain(position: StateOrView, enemy: Unit, space: Space, amount: int) -> float:
    """Return the heuristic gain of permanently taking `amount` power from the enemy."""
    power_lost = max(0, min(amount, enemy.traits.power - enemy.wounds))
    return power_lost * _CHANCE_PER_POWER * value_at_stake(position, enemy, space)


def best_attack(
    position: StateOrView, unit: Unit, space: Space, style: Style, extra: int = 0
) -> float:
    """Return the expected gain of the unit's best attack from `space`, or 0 if none gains anything.

    `extra` is added to the attacker's die.
    """
    best, apart = 0.0, GRID_DISTANCE[space]
    for target in position.units[1 - unit.seat]:
        if apart[target] <= unit.traits.range:
            best = max(best, attack_gain(position, unit, space, target, style, extra))
    return best


def can_attack_next_turn(position: StateOrView, attacker: Unit, start: Space, space: Space) -> bool:
    """Return whether the `attacker` on `start` could attack `space` on its next turn.

    Other units that may be in its way are ignored.
    """
    traits = attacker.traits
    apart = GRID_DISTANCE[start][space]
    if apart <= traits.range:
        return True
    if attacker.held_until > position.turn:
        return False
    if traits.range > 1:
        return apart <= traits.range + traits.steps
    return position.board.distances(space, traits.diagonal)[start] <= traits.steps + 1


def danger(position: StateOrView, unit: Unit, space: Space, risk: float, extra: int = 0) -> float:
    """Return the opponent's expected heuristic gain from attacking the unit on `space` next turn.

    It assumes the opponent's best attack. `risk` is the value of the attacked unit, and `extra` is
    added to that unit's die.
    """
    worst = 0.0
    for start, enemy in position.units[1 - unit.seat].items():
        if can_attack_next_turn(position, enemy, start, space):
            lead = enemy.traits.power + enemy.traits.attack - enemy.drain - extra
            lead -= defence_strength(position, unit, space) + enemy.wounds
            worst = max(
                worst, combat_gain(lead, risk, 0.0 if enemy.traits.safe else unit_value(enemy))
            )
    return worst
