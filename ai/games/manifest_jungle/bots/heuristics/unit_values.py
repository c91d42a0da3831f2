"""Rules of thumb: what a unit is worth, how soon it gets home, and what a fight would gain."""

from typing import Final

from ai.games.manifest_jungle.bots.heuristics.style import Style
from engine.games.manifest_jungle.board import APART, Space
from engine.games.manifest_jungle.cards import HOLD, WOUND, Kind
from engine.games.manifest_jungle.odds import attack_strength, defence_strength, odds_at
from engine.games.manifest_jungle.state import Position, Unit
from engine.games.manifest_jungle.units import leaves_token, risks_itself, would_advance
from engine.setup import Seat

_PRESSURE: Final = [8.0, 3.5, 2.0, 1.2, 0.7, 0.4, 0.2, 0.1]
_KILLS: Final = [1 - odds_at(lead).lose / 36 for lead in range(-6, 7)]
_IN_THE_WAY: Final = 2.0
_A_POINT: Final = 0.125
"""About how much one point of power shifts the odds of a combat."""
_PATIENCE: Final = 4
"""Turns without progress before the bot starts to take more risks."""


def kill_chance(lead: int) -> float:
    """The chance that the other unit is discarded, with that lead over it."""
    return _KILLS[0 if lead < -6 else 12 if lead > 6 else lead + 6]


def worth(unit: Unit) -> float:
    traits = unit.traits
    return 0.5 * (traits.power + traits.steps + traits.range)


def turns_to(position: Position, unit: Unit, space: Space, goal: Space) -> int:
    """How many of its turns the unit needs to stand on `goal`, free to act, if nothing stops it."""
    traits = unit.traits
    steps = position.board.distances(goal, traits.diagonal)[space]
    return (steps + traits.steps - 1) // traits.steps + (unit.held_until > position.turn)


def turns_home(position: Position, unit: Unit, space: Space) -> int:
    return turns_to(position, unit, space, position.portals[unit.seat])


def pressure(turns: int) -> float:
    """What it adds to a unit's worth to be that many turns from its portal."""
    return _PRESSURE[turns] if turns < len(_PRESSURE) else 0.0


def delay_gain(turns: int) -> float:
    """What it gains to cost an enemy one turn, when it is that many from its portal."""
    return (pressure(turns) - pressure(turns + 1)) / 2


def new_unit(position: Position, seat: Seat, kind: Kind) -> Unit:
    """The unit that a card would make."""
    return Unit(position.placed, seat, (kind,), position.cards[kind].traits)


def stake(position: Position, unit: Unit, space: Space) -> float:
    """What its owner would lose with the unit where it stands, less any token that it leaves."""
    blocking = _IN_THE_WAY if space == position.portals[1 - unit.seat] else 0.0
    value = worth(unit) + pressure(turns_home(position, unit, space)) + blocking
    if unit.traits.when_discarded and (token := leaves_token(position, unit, space)) is not None:
        heir = new_unit(position, unit.seat, token)
        return max(0.5, value - worth(heir) - pressure(turns_home(position, heir, space)))
    return value


def wariness(position: Position) -> float:
    """Falls from 1 towards 0 as a stand-off drags on, so that somebody breaks it."""
    return 0.85 ** max(0, position.turn - position.progressed - _PATIENCE)


def exchange(lead: int, prize: float, risk: float) -> float:
    """What a combat gains on average."""
    return kill_chance(lead) * prize - kill_chance(-lead) * risk


def attack_gain(
    position: Position, unit: Unit, space: Space, target: Space, style: Style, extra: int = 0
) -> float:
    """What attacking `target` from `space` gains, with `extra` added to the die."""
    enemy = position.units[1 - unit.seat][target]
    lead = attack_strength(position, unit, space) - defence_strength(position, enemy, target)
    risk = 0.0
    if risks_itself(unit.traits, space, target):
        risk = stake(position, unit, space) * style.fear * wariness(position)
    gain = exchange(lead + extra, stake(position, enemy, target), risk)
    if unit.traits.tramples or unit.traits.when_discarded or enemy.traits.when_discarded:
        gain += _aftermath(position, unit, space, target, lead + extra)
    return gain


def _aftermath(position: Position, unit: Unit, space: Space, target: Space, lead: int) -> float:
    """What an attack gains on average from trampling, and from what the loser does as it falls."""
    enemy = position.units[1 - unit.seat][target]
    win, _, lose = odds_at(lead)
    on_winning = -wariness(position) * _revenge(position, enemy, unit, space)
    if would_advance(position, unit, space, target):
        on_winning += stake(position, unit, target) - stake(position, unit, space)
    if not risks_itself(unit.traits, space, target):
        return win * on_winning / 36
    on_losing = _revenge(position, unit, enemy, target) + _softening(position, unit, target)
    return (win * on_winning + lose * on_losing) / 36


def _softening(position: Position, unit: Unit, target: Space) -> float:
    """What the wound that a unit leaves is worth to a friend that can attack after it."""
    wounds = sum(effect.amount for effect in unit.traits.when_discarded if effect.name == WOUND)
    if wounds:
        for space, friend in position.units[unit.seat].items():
            is_ready = friend is not unit and friend.id not in position.attacked
            if is_ready and APART[space][target] <= friend.traits.range:
                enemy = position.units[1 - unit.seat][target]
                return wounds * _A_POINT * (stake(position, enemy, target) + worth(friend))
    return 0.0


def _revenge(position: Position, fallen: Unit, foe: Unit, space: Space) -> float:
    """What a discarded unit costs the `foe` on that space, who has beaten it."""
    cost = 0.0
    for effect in fallen.traits.when_discarded:
        if effect.name == WOUND:
            cost += wound_gain(position, foe, space, effect.amount)
        elif effect.name == HOLD:
            cost += delay_gain(turns_home(position, foe, space))
    return cost


def wound_gain(position: Position, enemy: Unit, space: Space, amount: int) -> float:
    """A wound lasts, so it is worth most on a strong unit, and on one that matters."""
    felt = max(0, min(amount, enemy.traits.power - enemy.wounds))
    return felt * _A_POINT * stake(position, enemy, space)


def best_attack(
    position: Position, unit: Unit, space: Space, style: Style, extra: int = 0
) -> float:
    """What the unit's best attack from that space gains; 0 if it had better not attack."""
    best, apart = 0.0, APART[space]
    for target in position.units[1 - unit.seat]:
        if apart[target] <= unit.traits.range:
            best = max(best, attack_gain(position, unit, space, target, style, extra))
    return best


def can_strike(position: Position, enemy: Unit, start: Space, space: Space) -> bool:
    """Whether an enemy could attack `space` on its next turn, if no unit is in its way."""
    traits = enemy.traits
    apart = APART[start][space]
    if apart <= traits.range:
        return True
    if enemy.held_until > position.turn:
        return False
    if traits.range > 1:
        return apart <= traits.range + traits.steps
    return position.board.distances(space, traits.diagonal)[start] <= traits.steps + 1


def danger(position: Position, unit: Unit, space: Space, risk: float, extra: int = 0) -> float:
    """What the enemy would gain by its best attack on the unit there, were it worth `risk`."""
    worst = 0.0
    for start, enemy in position.units[1 - unit.seat].items():
        if can_strike(position, enemy, start, space):
            lead = enemy.traits.power + enemy.traits.attack - enemy.drain - extra
            lead -= defence_strength(position, unit, space) + enemy.wounds
            worst = max(worst, exchange(lead, risk, 0.0 if enemy.traits.safe else worth(enemy)))
    return worst
