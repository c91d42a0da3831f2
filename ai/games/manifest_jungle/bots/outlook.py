"""Estimates each unit's prospects: its attacks, the attacks on it, and its race to the portal."""

from functools import lru_cache
from math import log
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.uneven_fights import ability_boost
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    kill_chance,
    nearness_bonus,
    unit_value,
)
from engine.games.manifest_jungle.board import GRID_DISTANCE, Board, Space
from engine.games.manifest_jungle.cards import JINX, TRUCE
from engine.games.manifest_jungle.charms import PORTAL_ROLLS
from engine.games.manifest_jungle.odds import (
    attack_strength,
    defence_strength,
    portal_chance,
    ward_against,
)
from engine.games.manifest_jungle.state import State, Unit
from engine.games.manifest_jungle.units import power, reachable, risks_itself
from engine.setup import Seat

HORIZON: Final = 24
"""The cap on any count of turns to a portal: longer journeys count as this long."""
_MAX_DISTANCE: Final = 8
"""The cap, in steps, on the length of a detour and on the distance to the nearest enemy."""
_ESCAPE_DISCOUNTS: Final = [0.88 ** float(turns) for turns in range(HORIZON + 1)]
"""The factor on a unit's chance of escape for each number of turns that it still needs."""


class UnitOutlook:
    """One unit's prospects in combat and in the race to its portal, as inputs to the evaluator.

    The constructor sets what depends on the unit alone, and `unit_outlooks` fills in what depends
    on the enemy.
    """

    def __init__(
        self, state: State, unit: Unit, space: Space, is_own_turn: bool, turn: int
    ) -> None:
        """Work out the power and value of the unit on `space`, and how many turns it needs to reach
        each portal (goal space), as they are at the end of turn number `turn`.

        `is_own_turn` says whether that turn belongs to the unit's owner.
        """
        seat, traits, board = unit.seat, unit.traits, state.board
        self.unit, self.space = unit, space
        self.held = unit.held_until > turn + is_own_turn
        """Whether the unit will be unable to move on its next turn."""
        self.power = power(state, unit, space) - unit.boost + unit.drain
        """The unit's power without the boosts and penalties that last only a round."""
        self.temporary_power = (
            unit.boost if is_own_turn else -unit.drain - state.limits[seat].get(JINX, 0)
        )
        """The temporary bonus or penalty that the unit will have during the coming turn."""
        home = board.distances(state.portals[seat], traits.diagonal)[space]
        to_guard = board.distances(state.portals[1 - seat], traits.diagonal)[space]
        waits = int(self.held)
        if unit.held_until > turn + 3:  # Only a sentry is held for so long.
            waits = (unit.held_until - turn) // 2 if to_guard else 0
            home += 0 if to_guard else traits.steps * ((unit.held_until - turn) // 2)
        self.journey = (home + traits.steps - 1) // traits.steps + waits
        """The turns that the unit needs to reach its portal, without the cap of `HORIZON`."""
        self.turns_home = min(HORIZON, self.journey)
        self.turns_to_guard = min(HORIZON, (to_guard + traits.steps - 1) // traits.steps + waits)
        """The turns that the unit needs to reach the opponent's portal and block it."""
        self.portal_chance = portal_chance(traits.homing)
        """The unit's chance of winning in a turn that it begins on its portal."""
        if state.charms:
            misses = 1 - portal_chance(traits.homing - ward_against(state, seat))
            self.portal_chance = 1 - misses ** float(1 + state.charms[seat].total(PORTAL_ROLLS))
        self.stake = unit_value(unit) + nearness_bonus(self.turns_home)
        """The heuristic value that the unit's owner loses if it is discarded."""
        self.time_to_spare = 0
        """The turns by which the unit can beat the fastest enemy to the opponent's portal."""
        self.detour = 0
        """The extra steps that the unit needs to reach its portal by going round enemies."""
        self.survival_chance = 1.0
        """The chance that no enemy stops the unit on the way to its portal."""
        self.escape_chance = 0.0
        """The unit's chance of reaching its portal alive, discounted for each turn needed."""
        self.nearest_enemy = _MAX_DISTANCE
        self.kill_chance = self.attack_gain = 0.0
        """The unit's best chance of discarding an enemy next turn, and its best expected gain."""
        self.worst_danger = self.total_danger = 0.0
        """The highest of the enemies' chances of discarding the unit next turn, and their sum."""
        self.attackers_risk = 0.0
        """The chance that the unit's most dangerous attacker is discarded in that attack."""
        self.kill_chance_now = self.risk_now = self.attack_gain_now = 0.0
        """The kill chance, own risk and expected gain of the unit's best attack this turn."""
        self.danger_now = 0.0
        """The chance that the unit is discarded by the attacks still to come this turn."""


def unit_outlooks(
    state: State, ending_seat: Seat, turn: int, may_attack: bool
) -> list[list[UnitOutlook]]:
    """Return every unit's estimated chances of winning a fight, of being discarded and of reaching
    its portal (goal space), as one list for each seat.

    Turn number `turn`, which is `ending_seat`'s, is ending. `may_attack` says whether that turn's
    attacks are still to come.
    """
    sides = [
        [
            UnitOutlook(state, unit, space, seat == ending_seat, turn)
            for space, unit in units.items()
        ]
        for seat, units in enumerate(state.units)
    ]
    for seat in (0, 1):
        friends, enemies = sides[seat], sides[1 - seat]
        under_truce, first_enemy = TRUCE in state.limits[seat], HORIZON
        for enemy in enemies:
            first_enemy = min(first_enemy, enemy.turns_home)
        _record_detours(state, seat, friends, enemies)
        for outlook in friends:
            outlook.time_to_spare = max(-4, min(4, first_enemy - outlook.turns_to_guard))
            _estimate_escape(outlook, enemies, seat == ending_seat)
            if seat == ending_seat or not under_truce:
                _record_next_turn_attacks(state, outlook, enemies, seat == ending_seat)
            if seat == ending_seat and may_attack and not under_truce:
                _record_attacks_now(state, outlook, enemies)
    return sides


def _record_detours(
    state: State, seat: Seat, friends: list[UnitOutlook], enemies: list[UnitOutlook]
) -> None:
    """Fill in the extra steps that each of the seat's units needs to go round the enemies."""
    board, goal = state.board, state.portals[seat]
    steps = board.distances(goal)
    around: list[int] | None = None
    for enemy in enemies:
        if enemy.space == goal:
            continue
        to_enemy = board.distances(enemy.space)
        for friend in friends:
            # Only an enemy on one of a unit's shortest routes can make its way longer.
            if to_enemy[friend.space] + steps[enemy.space] == steps[friend.space]:
                if around is None:
                    around = _steps_around(board, goal, frozenset(state.units[1 - seat]))
                friend.detour = min(_MAX_DISTANCE, around[friend.space] - steps[friend.space])


@lru_cache(maxsize=1024)
def _steps_around(board: Board, goal: Space, enemies: frozenset[Space]) -> list[int]:
    """Return the steps from each space to `goal` by routes that go round the enemies."""
    return board.distances_avoiding(goal, False, enemies)


def race_chances(first: list[UnitOutlook], second: list[UnitOutlook]) -> list[float]:
    """Estimate who wins if every unit runs straight for its portal, and `first` moves first.

    Return the chance that `first` wins, the chance that `second` wins, and the log of their ratio.
    """
    first_no_win, second_no_win = _no_win_chances(first), _no_win_chances(second)
    won = lost = 0.0
    undecided = 1.0
    for turn in range(HORIZON):
        first_misses, second_misses = first_no_win[turn], second_no_win[turn]
        won += undecided * (1 - first_misses)
        undecided *= first_misses
        lost += undecided * (1 - second_misses)
        undecided *= second_misses
    return [won, lost, log((won + 0.05) / (lost + 0.05))]


def _no_win_chances(side: list[UnitOutlook]) -> list[float]:
    """Return, for each coming turn, the chance that none of these units wins a portal roll then."""
    no_win = [1.0] * HORIZON
    for runner in side:
        roll = min(0.95, runner.portal_chance)
        left = runner.survival_chance
        for turn in range(runner.turns_home, min(runner.turns_home + 4, HORIZON)):
            no_win[turn] *= 1 - left * roll / (1 - runner.survival_chance + left)
            left *= 1 - roll
    return no_win


def _estimate_escape(runner: UnitOutlook, enemies: list[UnitOutlook], moves_second: bool) -> None:
    """Fill in the runner's chances of reaching its goal portal, and its nearest enemy's distance.

    Each enemy that can get to that portal in time has a chance of stopping the runner.
    `moves_second` says whether the enemies move before the runner does.
    """
    apart = GRID_DISTANCE[runner.space]
    for enemy in enemies:
        traits = enemy.unit.traits
        if apart[enemy.space] < runner.nearest_enemy:  # This is much quicker than `min`.
            runner.nearest_enemy = apart[enemy.space]
        spare = runner.turns_home + moves_second + traits.range - enemy.turns_to_guard
        if spare >= 0:
            interception_chance = 0.35 if not spare else 0.9 if enemy.turns_to_guard <= 2 else 0.55
            lead = enemy.power + traits.attack - runner.power - runner.unit.traits.defence
            runner.survival_chance *= 1 - interception_chance * kill_chance(lead)
    runner.escape_chance = runner.survival_chance * _ESCAPE_DISCOUNTS[runner.turns_home]


def _record_next_turn_attacks(
    state: State, attacker: UnitOutlook, enemies: list[UnitOutlook], moves_second: bool
) -> None:
    """Fill in the odds of the attacks that `attacker` could make on its next turn.

    They go into its outlook and those of `enemies`. `moves_second` says whether the enemies have a
    turn first.
    """
    unit, traits = attacker.unit, attacker.unit.traits
    reach = traits.steps * (1 + traits.diagonal) + traits.range
    if attacker.nearest_enemy > reach:
        return
    origins = [attacker.space]
    strength = attacker.power + ability_boost(state, unit, attacker.space)
    if not attacker.held:
        origins += reachable(state, unit, attacker.space, traits.steps, traits.diagonal, False)
    for enemy in enemies:
        apart, furthest = GRID_DISTANCE[enemy.space], 0
        for origin in origins:
            if furthest < apart[origin] <= traits.range:
                furthest = apart[origin]
        if furthest:
            lead = strength + traits.attack - enemy.power - enemy.unit.traits.defence
            if not moves_second:
                lead += attacker.temporary_power - enemy.temporary_power
            kills = kill_chance(lead)
            risk = 0.0 if traits.safe and furthest > 1 else kill_chance(-lead)
            attacker.kill_chance = max(attacker.kill_chance, kills)
            attacker.attack_gain = max(
                attacker.attack_gain, kills * enemy.stake - risk * attacker.stake
            )
            enemy.total_danger += kills
            if kills > enemy.worst_danger:
                enemy.worst_danger, enemy.attackers_risk = kills, risk


def _record_attacks_now(state: State, attacker: UnitOutlook, enemies: list[UnitOutlook]) -> None:
    """Fill in the odds of the attacks that `attacker` can still make this turn.

    They go into its outlook and those of `enemies`.
    """
    unit, space = attacker.unit, attacker.space
    if attacker.nearest_enemy > unit.traits.range or unit.id in state.attacked:
        return
    strength, best_gain = attack_strength(state, unit, space), -99.0
    for enemy in enemies:
        if GRID_DISTANCE[space][enemy.space] <= unit.traits.range:
            lead = strength - defence_strength(state, enemy.unit, enemy.space)
            kills = kill_chance(lead)
            risk = kill_chance(-lead) if risks_itself(unit.traits, space, enemy.space) else 0.0
            enemy.danger_now += (1 - enemy.danger_now) * kills
            if (gain := kills * enemy.stake - risk * attacker.stake) > best_gain:
                attacker.kill_chance_now, attacker.risk_now, best_gain = kills, risk, gain
                attacker.attack_gain_now = max(0.0, gain)
