"""A position, as a turn begins, in the numbers that the evaluation weighs."""

from math import log
from typing import Final

from ai.games.manifest_jungle.heuristics.unit_values import (
    kill_chance,
    pressure,
    turns_home,
    turns_to,
    worth,
)
from engine.games.manifest_jungle.cards import ACTION
from engine.games.manifest_jungle.odds import portal_chance
from engine.games.manifest_jungle.state import State
from engine.setup import Seat

_HORIZON: Final = 16
"""Turns from a portal beyond which all distances are alike."""


def _material(state: State, seat: Seat) -> list[float]:
    """What a side has, or has still to come, and how near it is."""
    units = state.units[seat]
    total, number, top, actions, soonest = 0.0, len(units), 0, 0, _HORIZON
    for space, unit in units.items():
        total += worth(unit)
        top = max(top, unit.traits.power)
        soonest = min(soonest, turns_home(state, unit, space))
    for kind in state.hands[seat] + state.reserves[seat]:
        card = state.cards[kind]
        if card.type == ACTION:
            actions += 1
        else:
            total += 0.5 * card.traits.power + 1
            number += 1
    return [
        float(number > 0),
        total / 10,
        log(1 + number),
        top / 6,
        actions / 4,
        pressure(soonest) / 8,
        soonest / _HORIZON,
    ]


def plain_features(state: State) -> list[float]:
    """Hard's: the material of the seat to move, then of the other."""
    return _material(state, state.active) + _material(state, 1 - state.active)


def deep_features(state: State) -> list[float]:
    """Expert's: also who can stop whom, and how the race would then end."""
    mine, my_arrivals = _prospects(state, state.active)
    theirs, their_arrivals = _prospects(state, 1 - state.active)
    won = lost = 0.0
    undecided = 1.0
    for turn in range(_HORIZON):
        won += undecided * (1 - my_arrivals[turn])
        undecided *= my_arrivals[turn]
        lost += undecided * (1 - their_arrivals[turn])
        undecided *= their_arrivals[turn]
    return plain_features(state) + mine + theirs + [won, lost, log((won + 0.05) / (lost + 0.05))]


def _prospects(state: State, seat: Seat) -> tuple[list[float], list[float]]:
    """A side's chances of getting through; and by turn, the chance that nobody goes home then."""
    goal, waiting = state.portals[seat], int(seat != state.active)
    blocked = int(goal in state.units[1 - seat])
    defenders = [
        (
            turns_to(state, unit, space, goal),
            unit.traits.power + unit.traits.attack,
            unit.traits.range,
        )
        for space, unit in state.units[1 - seat].items()
    ]
    stays = [1.0] * _HORIZON
    best = crowd = strength = riding = 0.0
    soonest, first_survives, first_power = _HORIZON, 0.0, 0
    for space, unit in state.units[seat].items():
        traits = unit.traits
        turns = turns_home(state, unit, space) + blocked
        survives = 1.0
        for away, power, reach in defenders:
            spare = turns + waiting + reach - away
            if spare > 0:
                eagerness = 0.9 if away <= 2 else 0.55
                survives *= 1 - eagerness * kill_chance(power - traits.power)
            elif spare == 0:
                survives *= 1 - 0.35 * kill_chance(power - traits.power)
        if turns < soonest:
            soonest, first_survives, first_power = turns, survives, traits.power
        roll = min(0.95, portal_chance(traits.homing))
        ticket = survives * 0.85**turns
        best, crowd = max(best, ticket), crowd + ticket
        strength += traits.power**2 / 36
        riding += (traits.steps - 1) * traits.power / 6
        left = survives
        for turn in range(turns, min(turns + 4, _HORIZON)):
            stays[turn] *= 1 - left * roll / (1 - survives + left)
            left *= 1 - roll
    home = sum([power for away, power, _ in defenders if away <= 2]) / 6
    facts = [best, crowd, strength, riding, first_survives, first_power / 6, float(blocked), home]
    return facts, stays
