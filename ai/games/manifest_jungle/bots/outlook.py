"""What lies ahead of each unit: whom it can strike, who can strike it, and its run for home."""

from math import log
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.long_odds import backing
from ai.games.manifest_jungle.bots.heuristics.unit_values import kill_chance, pressure, worth
from engine.games.manifest_jungle.board import APART, Space
from engine.games.manifest_jungle.cards import JINX, TRUCE
from engine.games.manifest_jungle.odds import attack_strength, defence_strength, portal_chance
from engine.games.manifest_jungle.state import State, Unit
from engine.games.manifest_jungle.units import power, reachable, risks_itself
from engine.setup import Seat

HORIZON: Final = 24
"""Turns from a portal beyond which all distances are alike."""
_FAR_OFF: Final = 8


class Outlook:
    """One unit's. Threats and dangers are chances that a unit is discarded in one attack."""

    def __init__(self, state: State, unit: Unit, space: Space, ending: bool, turn: int) -> None:
        """`ending` says whether its side's turn, number `turn`, is the one that is ending."""
        seat, traits, board = unit.seat, unit.traits, state.board
        self.unit, self.space = unit, space
        self.held = unit.held_until > turn + ending
        self.power = power(state, unit, space) - unit.boost + unit.drain
        self.passing_power = unit.boost if ending else -unit.drain - state.limits[seat].get(JINX, 0)
        """What is added to its power during the coming turn alone."""
        home = board.distances(state.portals[seat], traits.diagonal)[space]
        post = board.distances(state.portals[1 - seat], traits.diagonal)[space]
        self.turns_home = min(HORIZON, (home + traits.steps - 1) // traits.steps + self.held)
        self.turns_to_post = min(HORIZON, (post + traits.steps - 1) // traits.steps + self.held)
        """Until it stands on the portal that the enemy needs."""
        self.stake = worth(unit) + pressure(self.turns_home)
        self.time_to_spare = 0
        """By how many turns it can be there before the first enemy."""
        self.detour = 0
        """The further steps that it needs to get home without passing through an enemy."""
        self.gets_through = 1.0
        self.ticket = 0.0
        """That chance, discounted for the time that it takes."""
        self.nearest_enemy = _FAR_OFF
        self.threat = self.prize = self.danger = self.dangers = self.attackers_risk = 0.0
        """On each side's next turn. The prize is what its best attack gains."""
        self.threat_now = self.risk_now = self.prize_now = self.danger_now = 0.0
        """In the attacks that the ender can still make."""


def outlooks(state: State, ender: Seat, turn: int, fighting: bool) -> list[list[Outlook]]:
    """By seat. `fighting` says whether the ender's attacks are still to come."""
    sides = [
        [Outlook(state, unit, space, seat == ender, turn) for space, unit in units.items()]
        for seat, units in enumerate(state.units)
    ]
    for seat in (0, 1):
        friends, enemies = sides[seat], sides[1 - seat]
        goal, at_peace = state.portals[seat], TRUCE in state.limits[seat]
        steps = state.board.distances(goal)
        around = state.board.detours(goal, False, set(state.units[1 - seat]) - {goal})
        first_enemy = min([enemy.turns_home for enemy in enemies] or [HORIZON])
        for outlook in friends:
            outlook.detour = min(_FAR_OFF, around[outlook.space] - steps[outlook.space])
            outlook.time_to_spare = max(-4, min(4, first_enemy - outlook.turns_to_post))
            _run_the_gauntlet(outlook, enemies, seat == ender)
            if seat == ender or not at_peace:
                _strike_next_turn(state, outlook, enemies, seat == ender)
            if seat == ender and fighting and not at_peace:
                _strike_now(state, outlook, enemies)
    return sides


def race(first: list[Outlook], second: list[Outlook]) -> list[float]:
    """Each side's chance of getting home before the other if all simply ran, and the log odds."""
    first_stays, second_stays = _stays(first), _stays(second)
    won = lost = 0.0
    undecided = 1.0
    for turn in range(HORIZON):
        won += undecided * (1 - first_stays[turn])
        undecided *= first_stays[turn]
        lost += undecided * (1 - second_stays[turn])
        undecided *= second_stays[turn]
    return [won, lost, log((won + 0.05) / (lost + 0.05))]


def _stays(side: list[Outlook]) -> list[float]:
    """By turn, the chance that none of the side goes home then."""
    stays = [1.0] * HORIZON
    for runner in side:
        roll = min(0.95, portal_chance(runner.unit.traits.homing))
        left = runner.gets_through
        for turn in range(runner.turns_home, min(runner.turns_home + 4, HORIZON)):
            stays[turn] *= 1 - left * roll / (1 - runner.gets_through + left)
            left *= 1 - roll
    return stays


def _run_the_gauntlet(runner: Outlook, enemies: list[Outlook], waits: bool) -> None:
    """Every enemy that can be at the portal in time may stop it."""
    apart = APART[runner.space]
    for enemy in enemies:
        traits = enemy.unit.traits
        runner.nearest_enemy = min(runner.nearest_enemy, apart[enemy.space])
        spare = runner.turns_home + waits + traits.range - enemy.turns_to_post
        if spare >= 0:
            eagerness = 0.35 if not spare else 0.9 if enemy.turns_to_post <= 2 else 0.55
            lead = enemy.power + traits.attack - runner.power - runner.unit.traits.defence
            runner.gets_through *= 1 - eagerness * kill_chance(lead)
    runner.ticket = runner.gets_through * 0.88 ** float(runner.turns_home)


def _strike_next_turn(state: State, striker: Outlook, enemies: list[Outlook], waits: bool) -> None:
    unit, traits = striker.unit, striker.unit.traits
    reach = traits.steps * (1 + traits.diagonal) + traits.range
    if striker.nearest_enemy > reach:
        return
    stands, strength = [striker.space], striker.power + backing(state, unit, striker.space)
    if not striker.held:
        stands += reachable(state, unit, striker.space, traits.steps, traits.diagonal, False)
    for enemy in enemies:
        apart, furthest = APART[enemy.space], 0
        for stand in stands:
            if furthest < apart[stand] <= traits.range:
                furthest = apart[stand]
        if furthest:
            lead = strength + traits.attack - enemy.power - enemy.unit.traits.defence
            if not waits:
                lead += striker.passing_power - enemy.passing_power
            kills = kill_chance(lead)
            risk = 0.0 if traits.safe and furthest > 1 else kill_chance(-lead)
            striker.threat = max(striker.threat, kills)
            striker.prize = max(striker.prize, kills * enemy.stake - risk * striker.stake)
            enemy.dangers += kills
            if kills > enemy.danger:
                enemy.danger, enemy.attackers_risk = kills, risk


def _strike_now(state: State, striker: Outlook, enemies: list[Outlook]) -> None:
    unit, space = striker.unit, striker.space
    if striker.nearest_enemy > unit.traits.range or unit.id in state.attacked:
        return
    strength, most = attack_strength(state, unit, space), -99.0
    for enemy in enemies:
        if APART[space][enemy.space] <= unit.traits.range:
            lead = strength - defence_strength(state, enemy.unit, enemy.space)
            kills = kill_chance(lead)
            risk = kill_chance(-lead) if risks_itself(unit.traits, space, enemy.space) else 0.0
            enemy.danger_now += (1 - enemy.danger_now) * kills
            if (prize := kills * enemy.stake - risk * striker.stake) > most:
                striker.threat_now, striker.risk_now, most = kills, risk, prize
                striker.prize_now = max(0.0, prize)
