"""Decides who waits at each fight, so that nobody is met twice running or too often.

A trail has more fights than a cast could fill in a way that suits every route. So the whole trail
is cast at the start, and after each fight somebody else takes any stop ahead that no longer suits.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.chance import Chance
from engine.modes.expedition.campaign import Campaign, Character
from engine.modes.expedition.state import Stop

_DEADLY = 3


def party_of(character: Character) -> set[str]:
    """Return the names of everyone who is met in a fight against the character."""
    return {character.name, *character.company}


def with_cast(
    campaign: Campaign, trail: Sequence[Stop], path: Sequence[int], chance: Chance
) -> tuple[Stop, ...]:
    """Return the trail with a suitable opponent at each fight that can follow the route `path`."""
    stops, cast = list(trail), campaign.cast

    def party_at(number: int) -> set[str]:
        character = stops[number].character
        return set() if character is None else party_of(cast[character])

    fought = [number for number in path if stops[number].is_fight]
    met = Counter(name for number in fought for name in party_at(number))
    # The boss's company is kept for the boss.
    gone = party_at(-1) | {name for name in met if met[name] >= campaign.most_meetings}
    ahead = stops_after(stops, path[-1] if path else None)
    next_fights = first_fights(stops, stops[fought[-1]].ways) if fought else set()
    for number in sorted(ahead):
        stop = stops[number]
        if stop.kind in ("fight", "hard"):
            barred = gone | party_at(fought[-1]) if number in next_fights else gone
            if stop.character is None or party_at(number) & barred:
                chosen = _best_for(campaign, stops, number, {*ahead, *fought}, barred, chance)
                stop = replace(stop, character=chosen, problem="")
        if stop.character is not None and not stop.problem:
            stop = replace(stop, problem=_problem_for(cast[stop.character], stops, chance))
        stops[number] = stop
    return tuple(stops)


def stops_after(trail: Sequence[Stop], start: int | None) -> set[int]:
    """Return every stop that a route can reach after `start`, or from the outset if it is None."""
    if start is None:
        return set(range(len(trail)))
    found = set(trail[start].ways)
    for number, stop in enumerate(trail):
        if number in found:
            found.update(stop.ways)
    return found


def first_fights(trail: Sequence[Stop], ways: Collection[int]) -> set[int]:
    """Return each fight that can be the first on a route that goes on to one of those stops."""
    found = set(ways)
    for number, stop in enumerate(trail):
        if number in found and not stop.is_fight:
            found.update(stop.ways)
    return {number for number in found if trail[number].is_fight}


def _best_for(
    campaign: Campaign,
    trail: Sequence[Stop],
    number: int,
    counted: Collection[int],
    barred: set[str],
    chance: Chance,
) -> int:
    """Return the index of the character who best suits a stop, given those at the `counted` stops.

    It is somebody who is not barred, nor at the same step, and who is as dangerous as the stop.
    """
    stop, after = trail[number], first_fights(trail, trail[number].ways)
    uses, beside, near = Counter[str](), set[str](), set[str]()
    for other in counted:
        if other != number and (character := trail[other].character) is not None:
            party = party_of(campaign.cast[character])
            uses.update(party)
            if trail[other].step == stop.step:
                beside.add(campaign.cast[character].name)
            elif other in after or number in first_fights(trail, trail[other].ways):
                near |= party

    def unfitness(index: int) -> tuple[bool, bool, float]:
        each = campaign.characters[index]
        party = party_of(each)
        if stop.kind == "hard":
            misfit = 3 * (_DEADLY - each.danger)
        else:
            misfit = 8 * (each.danger == _DEADLY) + (0 if stop.step else each.danger - 1)
        cost = misfit + 5 * bool(party & near) + uses[each.name] + 1.5 * chance.share()
        return bool(party & barred), each.name in beside, cost

    return min(range(len(campaign.characters)), key=unfitness)


def _problem_for(character: Character, trail: Sequence[Stop], chance: Chance) -> str:
    """Return the name of the character's problem that is least used on the trail, if it has any."""
    uses = Counter(stop.problem for stop in trail)
    return min(character.problems, key=lambda name: uses[name] + chance.share(), default="")
