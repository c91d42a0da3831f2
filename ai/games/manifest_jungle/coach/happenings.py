"""Finds what happens in a future of Manifest Jungle: which units fall, and who nears a portal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import fsum, prod

from ai.commentator import Happening
from ai.futures import Future, Step
from ai.games.manifest_jungle.bots.heuristics.unit_values import turns_home, unit_value
from ai.games.manifest_jungle.bots.roll_luck import endings_by_dice
from engine.events import ROLL
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.cards import REROLL, Kind
from engine.games.manifest_jungle.odds import (
    die_modifiers,
    portal_bonus,
    portal_chance,
    winning_chance,
)
from engine.games.manifest_jungle.state import PendingRoll, State, StateOrView, Unit, View
from engine.games.manifest_jungle.units import is_held, risks_itself
from engine.setup import Seat
from engine.text import count, shorten

HOME, ARRIVAL, RACE = 0.6, 0.3, 0.08
"""The rough worth of winning at a portal, of reaching it, and of leading the race."""
PORTAL = "portal"
"""Every happening at a seat's portal has the topic `(seat, PORTAL)`."""
_CARD, _WORTH_OF_VALUE = 0.04, 0.05
"""The rough worth of an action card, and of one point of a unit's heuristic value."""
_USUAL_ARMY = 4
"""The number of units in an army for which `_WORTH_OF_VALUE` holds."""
_SOON = "within two rounds"
"""How long a future lasts."""
_THIS_FIGHT = "in this fight"
_THREATENING_STEPS, _URGENT_STEPS = 5, 3
"""How near to its portal an enemy counts as a threat, and how near it matters to gain one turn."""
_HIGH_DIE = 5
"""A die that shows this or more is not worth rolling again."""
_SAFE = 0.8
"""The odds from which a fight needs no card before the roll."""


def name_of(position: StateOrView, unit: Unit) -> str:
    """Return a unit's name, such as "Captain riding Pony". To keep sentences short, a unit with
    several riders is named after one, who is the general if it has one."""
    mount, rider = (
        _card_name(position, unit.cards[0]),
        _card_name(position, _leader(position, unit)),
    )
    if len(unit.cards) > 2:
        return f"{rider}'s {len(unit.cards)}-card unit"
    return mount if len(unit.cards) == 1 else f"{rider} riding {mount}"


def worth_of(view: View, unit: Unit) -> float:
    """Return roughly what the player gains in winning chance if this unit falls. One of a few is
    missed more than one of a swarm."""
    scarcity = _USUAL_ARMY / max(_USUAL_ARMY / 2, len(view.units[unit.seat]))
    return _WORTH_OF_VALUE * unit_value(unit) * scarcity * (-1 if unit.seat == view.seat else 1)


def nearest_home(position: StateOrView, seat: Seat) -> tuple[int, int, str] | None:
    """Return the turns and the steps that the seat's fastest unit needs to reach its portal, and
    its name. Return None if the seat has no unit."""
    goal = position.portals[seat]
    return min(
        (
            (
                turns_home(position, unit, at),
                position.board.distances(goal, unit.traits.diagonal)[at],
                name_of(position, unit),
            )
            for at, unit in position.units[seat].items()
        ),
        default=None,
    )


def happenings_in(view: View, future: Future) -> Iterator[Happening]:
    """Yield what happens in a future of the position that the player sees in `view`."""
    if view.turn:
        undecided = _undecided(future)
        yield from _units_lost(view, future, undecided)
        for seat in (0, 1):
            yield from _at_the_portal(view, future, seat, undecided)
        yield from _runner_stopped(view, future)
    if (move := future.steps[0].move).verb == moves.ATTACK:
        if not risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target):
            words = "that is a free shot, in which your unit cannot fall"
            yield Happening("shot", words, 3 * _CARD, is_certain=True)
    elif view.pending_roll and view.pending_roll.is_combat and move.verb == moves.PLAY:
        yield from _card_in_a_fight(view, view.pending_roll, future)


def _card_in_a_fight(view: View, fight: PendingRoll, future: Future) -> Iterator[Happening]:
    """Yield whether the card that the player plays turns the fight, or is not needed."""
    if not fight.dice:
        if (odds := winning_chance(view, fight, view.seat)) >= _SAFE:
            words = f"you spend a card on a fight that you win {odds:.0%} of the time without it"
            yield Happening("card", words, -2 * _CARD, is_certain=True)
        return
    after, was = future.states_after[0], lead_in(view, fight, view.seat)
    die = fight.dice[view.active != view.seat]
    if view.cards[future.steps[0].move.card].effect == REROLL and die >= _HIGH_DIE:
        words = f"you spend a card to roll again, when you already have a {die}"
        yield Happening("card", words, -5 * _CARD, is_certain=True)
    elif was > 0:
        words = f"you spend a card on a fight that you already lead by {was}"
        yield Happening("card", words, -3 * _CARD, is_certain=True)
    elif after.pending_roll and after.pending_roll.dice == fight.dice:
        if (now := lead_in(after, after.pending_roll, view.seat)) > 0:
            start = f"{-was} behind" if was else "level"
            words = f"that turns the fight, from {start} to {now} ahead"
            yield Happening("card", words, 3 * _CARD, is_certain=True)
        elif now < 0:
            words = f"you spend a card, and are still {-now} behind in the fight"
            yield Happening("card", words, -2 * _CARD, is_certain=True)


def lead_in(position: StateOrView, fight: PendingRoll, seat: Seat) -> int:
    """Return how far the seat's total is above the other's, in a fight whose dice are rolled."""
    attack, defence = die_modifiers(position, fight)
    lead = fight.dice[0] + attack - fight.dice[1] - defence
    return lead if seat == position.active else -lead


def _units_lost(view: View, future: Future, undecided: Sequence[float]) -> Iterator[Happening]:
    """Yield the odds that each unit falls, in every fight of the future. `undecided` has the chance
    that the game is still going on at each step."""
    is_chosen = bool(view.pending_roll) or future.steps[0].move.verb == moves.ATTACK
    has_odds, states_after = False, future.states_after
    so_far = defaultdict[str, dict[int, float]](dict)
    for number, step in enumerate(future.steps):
        kinds = [event.kind for event in step.events]
        if step.state.phase != moves.COMBAT:
            continue
        if not has_odds and (ROLL in kinds or "combat" in kinds):
            is_rolled = ROLL not in kinds  # The dice were rolled before the future began.
            endings = (
                [states_after[number]] if is_rolled else endings_by_dice(step.state, step.move)
            )
            for unit, each in _casualties(view, step, endings, is_chosen):
                likelihood, fallen = each.likelihood * undecided[number], so_far[each.words]
                fallen[unit.id] = min(1.0, fallen.get(unit.id, 0.0) + likelihood)
                # Losing a second unit of the same name does not make "one Scout" fall twice.
                likelihood *= prod(1 - odds for other, odds in fallen.items() if other != unit.id)
                yield each._replace(likelihood=likelihood, is_certain=is_rolled and not number)
        has_odds = (has_odds or ROLL in kinds) and "combat" not in kinds
        is_chosen = is_chosen and states_after[number].pending_roll is not None


def _casualties(
    view: View, step: Step, endings: list[State], is_chosen: bool
) -> Iterator[tuple[Unit, Happening]]:
    """Yield each of the two units with how often it falls, over the ways in which a fight may end.
    The fight `is_chosen` if the player's decision is about it."""
    state, fight = step.state, step.state.pending_roll
    spaces = (fight.attacker, fight.defender) if fight else (step.move.unit, step.move.target)
    fighters = state.units[state.active][spaces[0]], state.units[1 - state.active][spaces[1]]
    alive = Counter(u.id for end in endings for side in end.units for u in side.values())
    for unit, enemy in (fighters, fighters[::-1]):
        if not (falls := 1 - alive[unit.id] / len(endings)):
            continue
        # A merge renames a unit, so it goes by its leader in the futures of every plan.
        leader, is_own = _leader(state, unit), unit.seat == view.seat
        name, worth = _card_name(state, leader), worth_of(view, unit)
        same = [each for each in view.units[unit.seat].values() if leader in each.cards]
        name, is_one_of_several = name_of(view, same[0]) if len(same) == 1 else name, len(same) > 1
        if not (is_own or is_one_of_several) and (steps := _steps_from_home(view, unit)):
            name, worth = f"{name}, now {count(steps, 'step')} from their portal,", worth + RACE
        guard = view.units[unit.seat].get(view.portals[1 - unit.seat])
        if guard and guard.id == unit.id:
            name = f"{name}, the guard on {'their' if is_own else 'your'} portal,"
            if (runner := nearest_home(view, 1 - unit.seat)) and runner[1] <= _THREATENING_STEPS:
                worth += -ARRIVAL / 2 if is_own else ARRIVAL / 2
            is_one_of_several = False
        times, victor = {}, _later_name(view, state, enemy)
        is_own_doing = is_own and state.active == view.seat and not is_chosen
        how = f"in an attack of your own on {victor}" if is_own_doing else f"to {victor}"
        # A choice in a fight is explained by that fight, and no choice by a card yet to be placed.
        if view.phase != moves.COMBAT and _is_on_the_map(view, unit.seat, leader):
            times[_SOON, "two rounds"] = 1.0
        if state.turn <= view.turn + (view.active == view.seat):
            times["before your next turn", "until your next turn"] = 1.2
        if is_chosen:
            times[_THIS_FIGHT, "this fight"] = 1.3 if view.pending_roll else 0.6
        for (when, survived), weight in times.items():
            # The words are what is counted, so they must not depend on the fight in which it falls.
            is_this_fight = when == _THIS_FIGHT
            lost = f"one {name}" if is_one_of_several and not is_this_fight else name
            yield (
                unit,
                Happening(
                    (unit.seat, leader),
                    f"{'you' if is_own else 'they'} lose {lost} {when}",
                    weight * worth,
                    "" if is_own else f"their {name} survives {survived}",
                    falls,
                    "" if is_this_fight else how,
                ),
            )


def _later_name(view: View, state: State, unit: Unit) -> str:
    """Return the name of a unit in a future's `state`, saying so if it is not yet on the map."""
    is_known = _is_on_the_map(view, unit.seat, _leader(state, unit))
    return name_of(state, unit) if is_known else f"a newly placed {name_of(state, unit)}"


def _is_on_the_map(view: View, seat: Seat, kind: Kind) -> bool:
    return any(kind in unit.cards for unit in view.units[seat].values())


def _steps_from_home(view: View, unit: Unit) -> int:
    """Return the steps from an enemy unit to its portal in the player's view, if it is their
    leading unit and near enough to be a threat. Otherwise return 0."""
    steps = view.board.distances(view.portals[unit.seat], unit.traits.diagonal)
    enemies = view.units[unit.seat]
    first = min(enemies, key=steps.__getitem__, default=None)
    if first is None or enemies[first].id != unit.id or steps[first] > _THREATENING_STEPS:
        return 0
    return steps[first]


def _at_the_portal(
    view: View, future: Future, seat: Seat, undecided: Sequence[float]
) -> Iterator[Happening]:
    """Yield whether the seat reaches its portal, and how likely it is to win there."""
    goal, is_own = view.portals[seat], seat == view.seat
    sign = 1 if is_own else -1
    rolls = [n for n, step in enumerate(future.steps) if step[1:3] == (seat, moves.ROLL)]
    wins = fsum(undecided[n] - undecided[n + 1] for n in rolls)
    if future.end.outcome and future.end.outcome.winners == (seat,):
        wins += undecided[-1]
    words = f"{'you win at your' if is_own else 'they win at their'} portal {_SOON}"
    yield Happening((seat, PORTAL), words, sign * HOME, likelihood=wins, decides=True)
    if rolls and not is_own and (state := future.steps[rolls[0]].state).turn <= view.turn + 1:
        words = "they roll for the win on their next turn"
        detail = f"with {_later_name(view, state, state.units[seat][goal])}"
        yield Happening((seat, PORTAL), words, -1.2 * ARRIVAL, "", undecided[rolls[0]], detail)
    arrivals = (n for n, state in enumerate(future.states_after) if goal in state.units[seat])
    if goal not in view.units[seat] and (number := next(arrivals, None)) is not None:
        arrived = future.states_after[number].units[seat][goal]
        words = f"{'you reach your' if is_own else 'they reach their'} portal {_SOON}"
        detail = f"with {_later_name(view, future.states_after[number], arrived)}"
        for space, unit in view.units[seat].items():
            if unit.id == arrived.id:
                steps = view.board.distances(goal, unit.traits.diagonal)[space]
                detail += f", now {count(steps, 'step')} from it"
        otherwise = ""
        if is_own and view.active == seat:
            otherwise = "you have not reached your portal by the end of your next turn"
        worth = sign * ARRIVAL
        yield Happening((seat, PORTAL), words, worth, otherwise, undecided[number], detail)


def _runner_stopped(view: View, future: Future) -> Iterator[Happening]:
    """Yield a happening if the enemy that is nearest to its portal falls before its next move, or
    is made to miss it."""
    enemies = view.units[1 - view.seat].values()
    runner = next(
        (unit for unit in enemies if 0 < _steps_from_home(view, unit) <= _URGENT_STEPS), None
    )
    if runner is None or view.active != view.seat:
        return
    start = next((state for state in future.states_after if state.turn > view.turn), None)
    if start is None or is_held(start, runner):
        return
    later = (unit for unit in start.units[runner.seat].values() if unit.id == runner.id)
    if all(is_held(start, unit) for unit in later):
        distance = count(_steps_from_home(view, runner), "step")
        name = f"{name_of(view, runner)}, now {distance} from their portal,"
        words, otherwise = f"{name} is stopped before it can move", f"{name} is not stopped"
        yield Happening((runner.seat, _leader(view, runner)), words, ARRIVAL / 2, otherwise)


def _undecided(future: Future) -> list[float]:
    """Return the chance that nobody has won at a portal, before each step and after the last. A
    future counts the odds of a portal roll, and goes on as if it had missed."""
    chances = [1.0]
    for state, mover, move, _ in future.steps:
        roller = state.units[mover][state.portals[mover]] if move == moves.ROLL else None
        odds = portal_chance(portal_bonus(state, roller)) if roller else 0.0
        chances.append(chances[-1] * (1 - odds))
    return chances


def _leader(position: StateOrView, unit: Unit) -> Kind:
    """Return the card by which a unit is known: its general, its first rider or its only card."""
    general = position.factions[unit.seat].general
    return general if general in unit.cards[1:] else unit.cards[min(1, len(unit.cards) - 1)]


def _card_name(position: StateOrView, kind: Kind) -> str:
    return shorten(position.cards[kind].name, 20)
