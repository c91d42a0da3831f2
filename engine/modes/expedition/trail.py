"""Makes an expedition's random map: its stops, the opponent at each, and the paths between them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.chance import Chance
from engine.modes.expedition.campaign import Campaign
from engine.modes.expedition.state import Stop

LANES = 3
_WIDE, _NARROW, _BOSS = (0, 1, 2), (0, 2), (1,)
"""The rows of the expedition's map that are used by a column of three opponents, by a column of
two, and by the final boss."""
_MOST_DANGER = 3


def make_trail(campaign: Campaign, length: int, chance: Chance) -> tuple[Stop, ...]:
    """Return the stops of a random expedition map, nearest the start first. Every route through it
    has `length` stops, each a game against one opponent, and ends at the boss."""
    shapes: list[tuple[int, ...]] = [_WIDE]
    while len(shapes) < length - 1:
        shapes.append(_NARROW if shapes[-1] == _WIDE and chance.share() < 0.3 else _WIDE)
    shapes.append(_BOSS)
    links = [_links(lanes, onward, chance) for lanes, onward in pairwise(shapes)]
    places = [(step, lane) for step, lanes in enumerate(shapes) for lane in lanes]
    stops: list[Stop] = []
    for step, lane in places:
        if step == length - 1:
            stops.append(Stop(step, lane, len(campaign.characters) - 1, (), ()))
            continue
        character = _choose_character(campaign, stops, step, chance)
        is_rare = campaign.characters[character].danger == _MOST_DANGER
        rewards = _choose_rewards(campaign, stops, is_rare, chance)
        ways = tuple(places.index((step + 1, to)) for start, to in links[step] if start == lane)
        stops.append(Stop(step, lane, character, ways, rewards))
    return tuple(stops)


def _links(lanes: Sequence[int], onward: Sequence[int], chance: Chance) -> list[tuple[int, int]]:
    """Return the paths from one step of the trail to the next, as (from, to) rows of the map.

    Each stop is joined to those in the same or a neighbouring row. Where two paths would cross, one
    of them is often left out.
    """
    links = [(start, to) for start in lanes for to in onward if abs(start - to) <= 1]
    for crossing in (((0, 1), (1, 0)), ((1, 2), (2, 1))) if lanes == onward else ():
        if chance.share() < 0.6:
            links.remove(chance.choose(crossing))
    return links


def _choose_character(campaign: Campaign, earlier: list[Stop], step: int, chance: Chance) -> int:
    """Return the index of the opponent for a new stop, preferring one not met often or lately.

    A character of the highest danger is never at the first step, and can always be avoided.
    """
    met = Counter(stop.character for stop in earlier)
    nearness = {stop.character: max(0, stop.step - step + 2) for stop in earlier}
    dangers = [campaign.characters[stop.character].danger for stop in earlier if stop.step == step]
    is_forced = any(stop.ways == (len(earlier),) for stop in earlier)
    may_be_deadly = step > 0 and not is_forced and _MOST_DANGER not in dangers

    def unfitness(number: int) -> tuple[bool, int, float]:
        is_deadly = campaign.characters[number].danger == _MOST_DANGER
        return (
            is_deadly and not may_be_deadly,
            nearness.get(number, 0),
            met[number] + 1.5 * chance.share(),
        )

    return min(range(len(campaign.characters) - 1), key=unfitness)


def _choose_rewards(
    campaign: Campaign, earlier: list[Stop], is_rare: bool, chance: Chance
) -> tuple[int, ...]:
    """Return the indexes of a new stop's rewards, starting with one that few other stops show.

    Rare rewards are included, and come first, only if `is_rare` is true.
    """
    shown = Counter(stop.rewards[0] for stop in earlier)
    rewards = campaign.rewards
    order = list(range(len(rewards)))
    chance.shuffle(order)
    prize = min((n for n in order if rewards[n].is_rare == is_rare), key=shown.__getitem__)
    rest = (n for n in order if n != prize and is_rare >= rewards[n].is_rare)
    return prize, *sorted(rest, key=lambda n: not rewards[n].is_rare)
