"""Tells what really happened in a stretch of Manifest Jungle, for a review's turning points."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import fsum, prod

from ai.commentator import Remark
from ai.games.manifest_jungle.coach.happenings import (
    ARRIVAL,
    HOME,
    RACE,
    lead_in,
    name_of,
    nearest_home,
    worth_of,
)
from engine.events import Event
from engine.games.manifest_jungle.odds import odds_at, portal_bonus, portal_chance, strengths
from engine.games.manifest_jungle.state import PendingRoll, Unit, View
from engine.games.manifest_jungle.units import risks_itself, unit_name
from engine.setup import Seat
from engine.text import count, listed

_NEAR_TURNS = 3
"""The distance from its portal within which a unit's progress is worth a remark."""
_MOST_NAMED = 3
_LEAST_GROWTH, _POWER = 3, 0.03
"""The least gain in an army's power over the other's that is worth a remark, and the rough worth of
a point of it."""
_UPSET = 0.5
"""A result of the dice is put down to luck if its odds were no better than this."""


def remarks_on(views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterator[Remark]:
    """Yield remarks on the fights, portal rolls and armies in these moves, and on the race."""
    is_plain, fights, seat = False, list[Remark](), views[0].seat
    rolls = defaultdict[tuple[Seat, bool], list[float]](list)
    for view, happened in zip(views, events, strict=False):
        for event in happened:
            if event.kind in ("attack", "play"):
                is_plain = event.kind == "attack"
            elif event.kind == "combat":
                fights.append(_fight(view, event, is_plain))
            elif event.kind == "portal-roll":
                rolls[event.facts["seat"], event.facts["home"]].append(_odds_of(view, event))
    yield from _armies(views, events, fights)
    yield from (_portal_rolls(who == seat, home, odds) for (who, home), odds in rolls.items())
    if (fight := views[-1].pending_roll) and fight.is_combat and fight.dice and is_plain:
        yield from _dice(views[-1], fight)
    if views[0].turn and not views[-1].outcome:
        yield from _race(views[0], views[-1])
    elif views[-1].turn and not views[0].turn:
        yield from _start_of_the_race(views[-1])


def _armies(
    views: Sequence[View], events: Sequence[Sequence[Event]], fights: Sequence[Remark]
) -> Iterator[Remark]:
    """Yield what the fights came to, and how the armies grew. `fights` has a remark on each
    fight, and those that were upsets are kept."""
    first, last, lost = views[0], views[-1], (list[Unit](), list[Unit]())
    combats = [event.facts for happened in events for event in happened if event.kind == "combat"]
    deadly = [fight for fight, facts in zip(fights, combats, strict=True) if facts["discarded"]]
    for facts in combats:
        for space, unit in zip((facts["from"], facts["target"]), facts["units"], strict=True):
            if space in facts["discarded"]:
                lost[unit.seat != first.seat].append(unit)
    # An even trade is seldom what changed the chances.
    upsets = [
        fight
        for fight, facts in zip(fights, combats, strict=True)
        if fight.is_luck and len(facts["discarded"]) < 2
    ]
    if fallen := [*lost[0], *lost[1]]:
        mine, theirs = (len(last.units[seat]) for seat in (first.seat, 1 - first.seat))
        wiped_out = ARRIVAL * (bool(mine) - bool(theirs))
        worth = fsum(worth_of(first, unit) for unit in fallen) + wiped_out
        losses = [
            f"{who} lost {_names(first, units)}"
            for who, units in zip(("you", "they"), lost, strict=True)
            if units
        ]
        words = "; ".join(losses if worth < 0 else losses[::-1])
        if len(deadly) == 1:
            words, upsets = deadly[0].words[:-1], [each for each in upsets if each not in deadly]
        if wiped_out:
            words += f", and {'they' if mine else 'you'} had no unit left"
        is_luck = 2 * fsum(each.worth * worth for each in fights if each.is_luck) > worth**2
        yield Remark(f"{words[0].upper()}{words[1:]}.", worth, is_luck)
    else:
        yield from (each for each in fights if not each.is_luck)
    yield from _growth(first, last, fallen)
    yield from upsets


def _names(view: View, units: Sequence[Unit]) -> str:
    """Return the units' names, or only their number if they are many."""
    if len(units) > _MOST_NAMED:
        return count(len(units), "unit")
    copies = Counter(name_of(view, unit) for unit in units)
    return listed(name if n == 1 else f"{name} ({n} of them)" for name, n in copies.items())


def _growth(first: View, last: View, fallen: Sequence[Unit]) -> Iterator[Remark]:
    """Yield a remark if new units have made one army much the stronger, or if a merge outclasses
    all of the other army. There is none if any units have `fallen` meanwhile."""
    if fallen or not last.turn:  # In the set-up, one side may not have placed its cards yet.
        return
    for seat in (0, 1):
        who, whose, sign = ("You", "their", 1) if seat == first.seat else ("They", "your", -1)
        own, other = (_power(last.units[each].values()) for each in (seat, 1 - seat))
        lead_before = _power(first.units[seat].values()) - _power(first.units[1 - seat].values())
        gain = own - other - (max(0, lead_before) if first.turn else 0)
        if gain >= _LEAST_GROWTH and other:
            words = f"{who} built up an army of {own} power, against {whose} {other}."
            yield Remark(words, sign * _POWER * gain, is_luck=True)
        best = max(last.units[seat].values(), key=lambda unit: unit.traits.power, default=None)
        rival = max((unit.traits.power for unit in last.units[1 - seat].values()), default=0)
        is_new = best and all(best.cards != unit.cards for unit in first.units[seat].values())
        if (
            best
            and is_new
            and len(best.cards) > 1
            and rival
            and (lead := best.traits.power - rival) > 0
        ):
            name, power = unit_name(last, best), best.traits.power
            words = f"{who} fielded {name}, with power {power} against {whose} best of {rival}."
            yield Remark(words, sign * RACE * lead, is_luck=True)


def _power(units: Iterable[Unit]) -> int:
    return sum(unit.traits.power for unit in units)


def _fight(view: View, combat: Event, is_plain: bool) -> Remark:
    """Return the remark on a fight's result. Its odds are given only if it `is_plain`, which means
    that the remark covers it from the attack on, and that no card was played in it."""
    facts = combat.facts
    side, spaces = int(facts["seat"] != view.seat), (facts["from"], facts["target"])
    mine_fell, theirs_fell = (spaces[s] in facts["discarded"] for s in (side, 1 - side))
    unit, enemy = facts["units"][side], facts["units"][1 - side]
    own, foe, plain = name_of(view, unit), name_of(view, enemy), strengths(view, *spaces)
    win, tie, lose = (ways / 36 for ways in odds_at(plain[side] - plain[1 - side]))
    gain, loss = worth_of(view, enemy), worth_of(view, unit)
    is_free_shot = not risks_itself(facts["units"][0].traits, *spaces)
    tie_won = tie if is_free_shot else 0.0  # In any other tie, both units fall.
    if mine_fell and theirs_fell:
        words, odds, worth = f"Your {own} and their {foe} both fell", tie, gain + loss + lose - win
    elif theirs_fell:
        words, odds, worth = f"Your {own} beat their {foe}", win + tie_won, gain
    elif mine_fell:
        words, odds, worth = f"Their {foe} beat your {own}", lose + tie_won, loss
    elif side:
        words, odds = f"Their {foe} missed a shot at your {own}", win
        worth = (RACE - loss) * (1 - odds)
    else:
        words, odds = f"Your {own} missed a shot at their {foe}", lose
        worth = -(RACE + gain) * (1 - odds)
    if odds > _UPSET or not is_plain:
        return Remark(f"{words}.", worth)
    return Remark(f"{words}, which happens {odds:.0%} of the time.", worth, is_luck=True)


def _dice(view: View, fight: PendingRoll) -> Iterator[Remark]:
    """Yield a remark if the dice have gone against the odds, in a fight in which cards may still be
    played."""
    side, spaces = int(view.active != view.seat), (fight.attacker, fight.defender)
    unit, enemy = view.units[view.seat][spaces[side]], view.units[1 - view.seat][spaces[1 - side]]
    plain, lead = strengths(view, *spaces), lead_in(view, fight, view.seat)
    win, _, lose = (ways / 36 for ways in odds_at(plain[side] - plain[1 - side]))
    if lead and (odds := win if lead > 0 else lose) <= _UPSET:
        own, foe = name_of(view, unit), name_of(view, enemy)
        standing = "ahead of" if lead > 0 else "behind"
        words = f"The dice put your {own} {standing} their {foe}, as {odds:.0%} of rolls do."
        yield Remark(words, worth_of(view, unit if lead < 0 else enemy), is_luck=True)


def _odds_of(view: View, portal_roll: Event) -> float:
    """Return the chance that a portal roll had of ending as it did."""
    odds = portal_chance(portal_bonus(view, portal_roll.facts["roller"]))
    return odds if portal_roll.facts["home"] else 1 - odds


def _portal_rolls(is_own: bool, is_home: bool, odds: Sequence[float]) -> Remark:
    """Return the remark on one side's winning portal roll, or on all that it missed."""
    who, chance = "You" if is_own else "They", prod(odds)
    rolls = "a roll" if len(odds) == 1 else f"{len(odds)} rolls in a row"
    deed = "won with a roll at the portal" if is_home else f"missed {rolls} for the win"
    worth = HOME * (1 - chance) * (1 if is_home == is_own else -1)
    return Remark(f"{who} {deed}, which happens {chance:.0%} of the time.", worth, chance <= _UPSET)


def _start_of_the_race(view: View) -> Iterator[Remark]:
    """Yield a remark if the set-up has left one side much nearer to its portal than the other."""
    mine, theirs = nearest_home(view, view.seat), nearest_home(view, 1 - view.seat)
    if mine and theirs and abs(lead := theirs[0] - mine[0]) >= _NEAR_TURNS:
        own = f"your fastest unit was {count(mine[0], 'turn')} from your portal"
        yield Remark(f"By then {own}, and theirs {theirs[0]} from theirs.", RACE * lead / 3)


def _race(first: View, last: View) -> Iterator[Remark]:
    """Yield a remark on each side whose fastest unit got past the defenders or came near its
    portal, or whose portal was blocked or freed while it was near."""
    for seat in (0, 1):
        before, after = nearest_home(first, seat), nearest_home(last, seat)
        if not after:
            continue
        (turns, steps, name), sign = after, 1 if seat == first.seat else -1
        owner = "your" if seat == first.seat else "their"
        if turns <= _NEAR_TURNS:
            yield from _guard_changes(first, last, seat)
        runner, distance = f"{owner.capitalize()} {name}", count(steps, "step")
        if before and steps >= before[1]:  # A merge can make a unit faster where it stands.
            continue
        if steps and _is_past(last, seat, steps) and not _was_past(first, seat):
            words = f"{runner}, {distance} from {owner} portal, got nearer to it than any defender."
            yield Remark(words, sign * ARRIVAL / 2)
        elif turns <= _NEAR_TURNS and (not before or turns < before[0]):
            deed = f"came within {distance} of" if steps else "reached"
            yield Remark(f"{runner} {deed} {owner} portal.", sign * ARRIVAL / (1 + turns))


def _guard_changes(first: View, last: View, seat: Seat) -> Iterator[Remark]:
    """Yield a remark if the enemy's guard on the seat's portal fell, or a new one took it."""
    goal, owner = last.portals[seat], "your" if seat == first.seat else "their"
    old, new = first.units[1 - seat].get(goal), last.units[1 - seat].get(goal)
    worth = ARRIVAL / 2 * (1 if seat == first.seat else -1)
    if old and not new and all(unit.id != old.id for unit in last.units[1 - seat].values()):
        yield Remark(f"{name_of(first, old)}, the guard on {owner} portal, fell.", worth)
    elif new and not old:
        yield Remark(f"{name_of(last, new)} blocked {owner} portal.", -worth)


def _was_past(view: View, seat: Seat) -> bool:
    """Return whether any of the seat's units is nearer to its portal than every enemy."""
    distances = view.board.distances(view.portals[seat])
    return any(_is_past(view, seat, distances[space]) for space in view.units[seat])


def _is_past(view: View, seat: Seat, steps: int) -> bool:
    """Return whether a unit that many steps from the seat's portal is nearer than every enemy."""
    distances = view.board.distances(view.portals[seat])
    return steps < min((distances[space] for space in view.units[1 - seat]), default=0)
