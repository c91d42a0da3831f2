"""Finds what happens in a future of Manifest Jungle: which units fall, and who nears a portal."""

from collections import Counter
from collections.abc import Iterator

from ai.commentator import Happening
from ai.futures import Future, Step
from ai.games.manifest_jungle.bots.heuristics.unit_values import turns_home, unit_value
from ai.games.manifest_jungle.bots.roll_luck import endings_by_dice
from engine.events import ROLL
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.state import State, StateOrView, Unit, View
from engine.setup import Seat
from engine.text import count, shorten

HOME, ARRIVAL, RACE = 0.6, 0.3, 0.08
"""The rough worth of winning at a portal, of reaching it, and of leading the race."""
_CARD, _WORTH_OF_VALUE = 0.04, 0.05
"""The rough worth of an action card, and of one point of a unit's heuristic value."""
_SOON = "within two rounds"
"""How long a future lasts."""
_THREATENING_TURNS = 5


def name_of(position: StateOrView, unit: Unit) -> str:
    """Return a unit's name, such as "Captain riding Pony". Only one rider is named, to keep
    sentences short, and that is the general if the unit has one."""
    mount, rider = _card_name(position, unit.cards[0]), _leader(position, unit)
    return mount if len(unit.cards) == 1 else f"{_card_name(position, rider)} riding {mount}"


def worth_of(unit: Unit, seat: Seat) -> float:
    """Return roughly what the seat gains in winning chance if this unit falls."""
    return _WORTH_OF_VALUE * unit_value(unit) * (-1 if unit.seat == seat else 1)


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
        yield from _units_lost(view, future)
        for seat in (0, 1):
            yield from _at_the_portal(view, future, seat)
        yield from _at_the_end(view, future.end)
    if view.pending_roll and future.steps[0].move.verb == moves.PLAY:
        yield Happening(
            "card", "you spend a card that could decide a later fight", -_CARD, is_certain=True
        )


def _units_lost(view: View, future: Future) -> Iterator[Happening]:
    """Yield the odds that each unit falls, in every fight of the future."""
    has_odds = False
    for number, step in enumerate(future.steps):
        kinds = [event.kind for event in step.events]
        if step.state.phase != moves.COMBAT:
            continue
        if ROLL in kinds and not has_odds:
            yield from _casualties(view, step, endings_by_dice(step.state, step.move), False)
        elif "combat" in kinds and not has_odds:  # The dice were rolled before the future began.
            yield from _casualties(view, step, [future.states_after[number]], not number)
        has_odds = (has_odds or ROLL in kinds) and "combat" not in kinds


def _casualties(
    view: View, step: Step, endings: list[State], is_certain: bool
) -> Iterator[Happening]:
    """Yield how often each of the two units falls, over the ways in which a fight may end."""
    state, fight = step.state, step.state.pending_roll
    spaces = (fight.attacker, fight.defender) if fight else (step.move.unit, step.move.target)
    fighters = state.units[state.active][spaces[0]], state.units[1 - state.active][spaces[1]]
    alive = Counter(u.id for end in endings for side in end.units for u in side.values())
    for unit, enemy in (fighters, fighters[::-1]):
        if not (falls := 1 - alive[unit.id] / len(endings)):
            continue
        # A merge renames a unit, so it goes by its leader in the futures of every plan.
        name, is_own = _card_name(state, _leader(state, unit)), unit.seat == view.seat
        words, lives = ("you lose", "your") if is_own else ("they lose", "their")
        worth, foe = worth_of(unit, view.seat), f"to {name_of(state, enemy)}"
        happening = Happening((unit.seat, name), "", worth, "", falls, foe)
        if view.phase != moves.COMBAT:  # A choice in a fight is explained by that fight.
            otherwise = f"{lives} {name} survives two rounds"
            yield happening._replace(words=f"{words} {name} {_SOON}", otherwise=otherwise)
        if state.turn <= view.turn + (view.active == view.seat):
            yield happening._replace(
                words=f"{words} {name} before your next turn",
                otherwise=f"{lives} {name} survives until your next turn",
                worth=1.2 * worth,
                is_certain=is_certain,
            )


def _at_the_portal(view: View, future: Future, seat: Seat) -> Iterator[Happening]:
    """Yield whether the seat reaches its portal, and how likely it is to win there."""
    goal, is_own = view.portals[seat], seat == view.seat
    sign, undecided, wins = 1 if is_own else -1, 1.0, 0.0
    for state, mover, move, _ in future.steps:
        if move == moves.ROLL:  # The playout counts a roll's odds, and goes on as if it had missed.
            odds = portal_chance(portal_bonus(state, state.units[mover][state.portals[mover]]))
            wins, undecided = wins + undecided * odds * (mover == seat), undecided * (1 - odds)
    if future.end.outcome and future.end.outcome.winners == (seat,):
        wins += undecided
    words = f"{'you win at your' if is_own else 'they win at their'} portal {_SOON}"
    otherwise = f"{'you' if is_own else 'they'} have not won after two rounds"
    yield Happening((seat, "portal"), words, sign * HOME, otherwise, wins, decides=True)
    arrived = next(
        filter(None, (state.units[seat].get(goal) for state in future.states_after)), None
    )
    if arrived and goal not in view.units[seat]:
        words = f"{'you reach your' if is_own else 'they reach their'} portal {_SOON}"
        detail = f"with {name_of(view, arrived)}"
        for space, unit in view.units[seat].items():
            if unit.id == arrived.id:
                steps = view.board.distances(goal, unit.traits.diagonal)[space]
                detail += f", now {count(steps, 'step')} from it"
        otherwise = (
            f"{'you fail to reach your' if is_own else 'they fail to reach their'} portal {_SOON}"
        )
        yield Happening((seat, "portal"), words, sign * ARRIVAL, otherwise, detail=detail)


def _at_the_end(view: View, end: State) -> Iterator[Happening]:
    """Yield how the race and the guard stand when the future ends."""
    seat, when = view.seat, "after two rounds"
    mine, theirs = nearest_home(end, seat), nearest_home(end, 1 - seat)
    if end.outcome or view.phase == moves.COMBAT or not (mine and theirs):
        return
    has_been_a_march = all(len(end.units[s]) >= len(view.units[s]) for s in (0, 1))
    if has_been_a_march and mine[0] and theirs[0] and mine[0] != theirs[0]:
        who, sign = ("you", 1) if mine[0] < theirs[0] else ("they", -1)
        yield Happening("race", f"{who} lead the race to the portals {when}", sign * RACE)
    if theirs[0] <= _THREATENING_TURNS and end.portals[1 - seat] in end.units[seat]:
        yield Happening(
            "guard",
            f"you are blocking their portal {when}",
            2 * RACE,
            detail=f"against {theirs[2]}",
        )


def _leader(position: StateOrView, unit: Unit) -> Kind:
    """Return the card by which a unit is known: its general, its first rider or its only card."""
    general = position.factions[unit.seat].general
    return general if general in unit.cards[1:] else unit.cards[min(1, len(unit.cards) - 1)]


def _card_name(position: StateOrView, kind: Kind) -> str:
    return shorten(position.cards[kind].name, 20)
