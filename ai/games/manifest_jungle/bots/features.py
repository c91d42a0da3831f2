"""A position late in a turn, or between two, in the numbers that the evaluator weighs.

It is laid out from the side of the *ender*, whose turn is ending or has just ended. Only the cards
in hand depend on who is looking.
"""

from collections.abc import Callable
from typing import Final

from ai.evaluator.features import Description, Features
from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.outlook import HORIZON, Outlook, outlooks, race
from engine.games.manifest_jungle.cards import JINX, OWN_TURN, SILENCE, TRUCE
from engine.games.manifest_jungle.moves import ACTIONS
from engine.games.manifest_jungle.state import State
from engine.games.manifest_jungle.units import is_snare
from engine.setup import Seat

OVER: Final = "over"
"""In place of the ender's next phase, when none is left."""
_UNIT_FEATURES: Final = 44

Describer = Callable[[State, Seat, Seat, str, Holdings], Description]
"""`features`, or something that stands in for it."""


def features(state: State, viewer: Seat, ender: Seat, phase: str, held: Holdings) -> Description:
    """`phase` is the ender's next: `ACTIONS`, `COMBAT` or `OVER`."""
    if state.outcome is not None:
        return state.outcome.score(viewer)
    other, turn = 1 - ender, state.turn - (state.turn > 0 and state.active != ender)
    sides = outlooks(state, ender, turn, fighting=phase != OVER)
    may_play = phase == ACTIONS and state.turn > 0 and SILENCE not in state.limits[ender]
    limits = state.limits[other]
    table: list[float] = [
        float(viewer == ender),
        float(state.turn == 0),
        float(may_play and any(state.cards[k].when == OWN_TURN for k in state.hands[ender])),
        float(min(turn, 80)),
        float(max(0, turn - state.progressed)),
        float(TRUCE in limits),
        float(SILENCE in limits),
        float(limits.get(JINX, 0)),
    ]
    table += race(sides[other], sides[ender])
    for seat in (ender, other):
        table += _army(state, seat, sides[seat])
        table += held.of(state, seat, viewer)
    parts = [_unit(state, unit, seat == ender) for seat in (ender, other) for unit in sides[seat]]
    return Features(table, parts or [[0.0] * _UNIT_FEATURES], viewer != ender)


def _army(state: State, seat: Seat, units: list[Outlook]) -> list[float]:
    goal = state.portals[seat]
    soonest, strongest, total, best, guard = HORIZON, 0, 0, 0.0, 0
    for unit in units:
        soonest, strongest = min(soonest, unit.turns_home), max(strongest, unit.power)
        total, best = total + unit.power, max(best, unit.ticket)
        if unit.turns_to_post == 0:
            guard = unit.power + unit.unit.traits.defence + 1
    return [
        float(bool(units)),
        float(len(units)),
        float(total),
        float(strongest),
        float(soonest),
        float(min(soonest, 3)),
        best,
        float(guard),
        float(len(state.board.beside[goal])),
        float(sum([owner == seat for owner, _ in state.affixed.values()])),
    ]


def _unit(state: State, outlook: Outlook, ending: bool) -> list[float]:
    unit, space, turns = outlook.unit, outlook.space, outlook.turns_home
    traits, friends = unit.traits, state.units[unit.seat]
    steps = state.board.distances(state.portals[unit.seat])
    company = ways_on = mergers = 0
    for near in state.board.beside[space]:
        friend = friends.get(near)
        if friend is not None:
            company += 1
            mergers += traits.can_merge(friend.traits)
        elif steps[near] < steps[space] and not is_snare(state, unit.seat, near):
            ways_on += 1
    abilities = [state.cards[kind] for kind in unit.cards if state.cards[kind].effect]
    return [
        float(ending),
        float(outlook.power),
        float(outlook.passing_power),
        float(traits.attack),
        float(traits.defence),
        float(traits.steps),
        float(traits.diagonal),
        float(traits.range),
        float(traits.safe),
        float(traits.support),
        float(traits.homing),
        float(traits.tramples),
        float(traits.mounted),
        float(len(traits.when_discarded)),
        float(sum([max(1, card.amount) for card in abilities if not card.token])),
        float(any(card.token for card in abilities)),
        float(outlook.held),
        float(turns),
        float(turns == 0),
        float(turns <= 1),
        float(turns <= 2),
        float(min(turns, 6)),
        float(min(steps[space], 2 * HORIZON)),
        float(outlook.detour),
        float(outlook.turns_to_post),
        float(outlook.turns_to_post == 0),
        float(outlook.turns_to_post <= 1),
        float(outlook.time_to_spare),
        outlook.gets_through,
        outlook.ticket,
        float(outlook.nearest_enemy),
        outlook.danger,
        outlook.dangers,
        outlook.attackers_risk,
        outlook.threat,
        outlook.prize,
        outlook.threat_now,
        outlook.risk_now,
        outlook.prize_now,
        outlook.danger_now,
        float(company),
        float(mergers),
        float(ways_on),
        float(len(state.board.beside[space])),
    ]
