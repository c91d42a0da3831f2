"""Lays out a random trail: its stops, their kinds and prizes, and the ways between them.

At some steps every stop is a fight, at some none is, and the rest have both. The numbers of those
steps are what keeps the fights on every route within the depth's least and most.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from engine.chance import Chance
from engine.modes.expedition.campaign import Campaign, CharmEntry, Depth
from engine.modes.expedition.state import Stop, StopKind

LANES = 3
_WIDE, _NARROW, _BOSS = (0, 1, 2), (0, 2), (1,)
"""The lanes that are used by a step of three stops, by a step of two, and by the boss."""
_NARROW_SHARE, _UNCROSSED_SHARE = 0.2, 0.6
_FIRST_STEP_TO_SPEND = 2
"""The first step with a camp or a trader. Before it there is little to mend or to spend."""
_Pace = Literal["fights", "both", "quiet"]
_Links = list[tuple[int, int]]


def make_trail(campaign: Campaign, depth: Depth, chance: Chance) -> tuple[Stop, ...]:
    """Return the stops of a random trail, nearest the start first. Only the boss has been cast."""
    paces = _paces(depth, chance)
    shapes, links = _layout(len(paces), chance)
    places = [(step, lane) for step, lanes in enumerate(shapes) for lane in lanes]
    stops: list[Stop] = []
    for step, lanes in enumerate(shapes[:-1]):
        kinds = _kinds(campaign, stops, paces, len(lanes), chance)
        for lane, kind in zip(lanes, kinds, strict=True):
            ways = tuple(places.index((step + 1, to)) for start, to in links[step] if start == lane)
            stops.append(Stop(step, lane, kind, ways, _prizes(campaign, stops, kind, chance)))
    boss = len(campaign.characters) + chance.pick(len(campaign.bosses), "boss")
    return (*stops, Stop(len(paces), _BOSS[0], "boss", (), character=boss))


def _paces(depth: Depth, chance: Chance) -> list[_Pace]:
    """Return what each step before the boss holds. The first is fights, the last is as quiet as
    any, and between them each pace is spread out."""
    least, most = depth.fights
    counts: dict[_Pace, int] = {
        "fights": least - 2,
        "both": most - least,
        "quiet": depth.steps - most,
    }
    last: list[_Pace] = ["quiet"] if counts["quiet"] else ["both"] if counts["both"] else []
    spread = sorted(
        ((number + 0.1 + 0.8 * chance.share()) / (total + last.count(pace) / 2), pace)
        for pace, whole in counts.items()
        for total in [whole - last.count(pace)]
        for number in range(total)
    )
    between = [pace for _, pace in spread]
    # So early a quiet step could hold nothing but events, which would be no choice at all.
    if busy := next((pace for pace in between if pace != "quiet"), None):
        between.remove(busy)
        between.insert(0, busy)
    return ["fights", *between, *last]


def _layout(steps: int, chance: Chance) -> tuple[list[tuple[int, ...]], list[_Links]]:
    """Return the lanes of that many steps and of the boss, and the ways from each step to the next.

    Apart from those that lead to the boss, at least two stops in three have a choice of ways.
    """
    while True:
        shapes: list[tuple[int, ...]] = [_WIDE]
        while len(shapes) < steps:
            is_narrow = shapes[-1] == _WIDE and chance.share() < _NARROW_SHARE
            shapes.append(_NARROW if is_narrow else _WIDE)
        shapes.append(_BOSS)
        links = [_links(lanes, onward, chance) for lanes, onward in pairwise(shapes)]
        ways = Counter((step, start) for step in range(steps - 1) for start, _ in links[step])
        if 3 * sum(number > 1 for number in ways.values()) >= 2 * len(ways):
            return shapes, links


def _links(lanes: Sequence[int], onward: Sequence[int], chance: Chance) -> _Links:
    """Return the ways from one step of the trail to the next, as (from, to) lanes.

    Each stop is joined to those in the same or a neighbouring lane. Where two ways would cross, one
    of them is often left out.
    """
    links = [(start, to) for start in lanes for to in onward if abs(start - to) <= 1]
    for crossing in (((0, 1), (1, 0)), ((1, 2), (2, 1))) if lanes == onward else ():
        if chance.share() < _UNCROSSED_SHARE:
            links.remove(chance.choose(crossing))
    return links


def _kinds(
    campaign: Campaign, earlier: list[Stop], paces: list[_Pace], width: int, chance: Chance
) -> list[StopKind]:
    """Return the kinds of the next step's stops, by lane.

    Each is the kind that is furthest behind its share of the mix, among those that fit there.
    """
    step = earlier[-1].step + 1 if earlier else 0
    pace, mix = paces[step], campaign.mix
    steps_with_events = len({stop.step for stop in earlier if stop.kind == "event"})
    weights: dict[StopKind, int] = {
        "fight": mix.fight,
        "hard": mix.hard if step else 0,
        "event": mix.event if steps_with_events < len(campaign.events) else 0,
        "trader": mix.trader,
        "camp": mix.camp,
    }
    fights = {"fights": width, "both": 1 + chance.pick(width - 1), "quiet": 0}[pace]
    is_fight = [place < fights for place in range(width)]
    chance.shuffle(is_fight)
    order = list(range(width))
    chance.shuffle(order)
    laid, kinds = Counter(stop.kind for stop in earlier), dict[int, StopKind]()

    def unfitness(kind: StopKind, place: int) -> tuple[bool, bool, bool, float]:
        before = [stop for stop in earlier if len(earlier) + place in stop.ways]
        is_forced = any(len(stop.ways) == 1 for stop in before)
        is_for_spending = kind in ("camp", "trader")
        is_repeated = kind in kinds.values()
        is_last_rest = kind == "camp" and step == len(paces) - 1 and not is_repeated
        if is_for_spending:
            is_dull = is_repeated or any(stop.kind == kind for stop in before)
        else:  # Events all look alike until they are entered, so two side by side are no choice.
            is_dull = kind == "event" and kind in (kinds.get(place - 1), kinds.get(place + 1))
        return (
            (kind == "hard" and (is_forced or is_repeated))
            or (is_for_spending and step < _FIRST_STEP_TO_SPEND),
            not is_last_rest,
            is_dull,
            (laid[kind] + chance.share()) / weights[kind],
        )

    for place in order:
        group = ("fight", "hard") if is_fight[place] else ("event", "trader", "camp")
        fitting = [kind for kind in weights if kind in group and weights[kind]]
        kinds[place] = min((unfitness(kind, place), kind) for kind in fitting)[1]
        laid[kinds[place]] += 1
    return [kinds[place] for place in range(width)]


def _prizes(
    campaign: Campaign, earlier: list[Stop], kind: StopKind, chance: Chance
) -> tuple[int, ...]:
    """Return what a new stop may offer, in order, as indexes into the campaign's prizes.

    The first is shown on the trail, so it is one that few other stops show.
    """
    if kind in ("camp", "event"):
        return ()
    charms: list[int] = []
    changes: list[int] = []
    prizes = campaign.prizes
    order = list(range(len(prizes)))
    chance.shuffle(order)
    for number in order:
        prize = prizes[number]
        if isinstance(prize, CharmEntry):
            if prize.rarity == "common" or (prize.rarity == "rare" and kind != "fight"):
                charms.append(number)
        elif not prize.is_rare or kind != "fight":
            changes.append(number)
    if kind == "trader":
        return (*charms, *changes)
    shown = Counter(stop.rewards[0] for stop in earlier if stop.is_fight and stop.rewards)
    share = 1.0 if kind == "hard" else campaign.charm_share
    chosen: list[int] = []
    while charms or changes:
        source = charms if charms and (not changes or chance.share() < share) else changes
        chosen.append(source[0] if chosen else min(source, key=shown.__getitem__))
        source.remove(chosen[-1])
    return tuple(chosen)
