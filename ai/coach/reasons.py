"""Finds why one plan beats another, from what happens more often in one's futures."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import floor
from operator import sub
from statistics import fmean
from typing import NamedTuple

from ai.analyst import AnyAnalyst
from ai.coach.marks import LEAST_LOSS, MISTAKE
from ai.commentator import AnyCommentator, Happening
from ai.estimate import Estimate
from ai.futures import Future, Plan

_LEAST_TENTHS, _STANDARD_ERRORS = 3, 2.5
"""The least gap between two plans in how often something happens, in tenths and in standard errors,
that the coach will give as a reason. For a win or a defeat, one tenth less is enough."""
_FEW_FUTURES = 50
"""The number of futures below which the coach doubts a small gap between two plans. A loss that is
less than a mistake may then be only noise."""
_STARK_TENTHS = 8
"""The gap, in tenths, that the coach needs to explain a loss that may be noise."""
_LEAST_SHARE = 1 / 3
"""The share of a plan's loss that a happening must be able to explain. Below it, the real reason
is something else, and the coach says nothing."""
_LARGE_LOSS = 0.15
"""A loss counts as no more than this for `_LEAST_SHARE`. A happening's worth is only a rough
average, and where a game hangs on one unit or lane it is worth far more."""
_NOT_A_SIDE_EFFECT = 0.6
"""A difference that weighs less than this share of the main one is only a side effect."""
_OFFSET = 0.6
"""A difference is no reason if the worse plan has an advantage worth this share of it."""
_NEARLY_SURE = 0.99
"""The most that the odds of several rolls of the dice can add up to in one future."""
_USUALLY = 0.7
"""The share of the times that a detail must come with a happening, to be called usual."""


class Tally:
    """Counts what happens in the futures of one plan."""

    def __init__(self, analyst: AnyAnalyst, commentator: AnyCommentator, plan: Plan) -> None:
        self.chance, self.futures = analyst.chance_after(plan), analyst.futures(plan)
        self.plan, self.commentator = plan, commentator
        self.happenings: dict[str, list[Happening]] = defaultdict(list)
        self._counts: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(self.futures))
        for number, future in enumerate(self.futures):
            for each in commentator.happenings(future):
                self.happenings[each.words].append(each)
                counts = self._counts[each.words]
                most = 1.0 if 1 in (each.likelihood, counts[number]) else _NEARLY_SURE
                counts[number] = min(most, counts[number] + each.likelihood)

    def counts(self, happening: Happening) -> list[float]:
        """Return how likely the happening was in each future."""
        return self._counts[happening.words]

    def in_ten(self, happening: Happening) -> int:
        """Return how many times in ten it happens. For a win or a defeat, this is never rounded
        past what the plan's winning chance allows."""
        times = round(10 * fmean(self.counts(happening)))
        most = self.chance if happening.worth > 0 else 1 - self.chance
        return min(times, floor(10 * most + 1e-9)) if happening.decides else times

    def how_often(self, happening: Happening, is_missed: bool = False) -> str:
        """Return the share of the futures that have the happening, or that lack it if `is_missed`,
        as words such as "7 of 10". Rounding never makes that "all" or "none"."""
        times, counts = self.in_ten(happening), self.counts(happening)
        if is_missed:
            times, counts = 10 - times, [1 - count for count in counts]
        if times == 0:
            return "hardly any" if any(counts) else "none"
        if min(counts) == 1 or times == 10:
            return "all" if min(counts) == 1 and times == 10 else "nearly all"
        return f"{times} of 10"

    def is_certain(self, happening: Happening) -> bool:
        found = self.happenings.get(happening.words, [])
        return sum(each.is_certain for each in found) == len(self.futures)

    def usual_detail(self, happening: Happening) -> str:
        """Return the detail that the happening always comes with, or "usually" and the detail that
        it mostly comes with, or else nothing."""
        shares = Counter[str]()
        for each in self.happenings.get(happening.words, []):
            shares[each.detail] += round(1000 * each.likelihood)
        usual = next((d for d, n in shares.items() if n and n >= _USUALLY * shares.total()), "")
        return f"usually {usual}" if usual and len(shares) > 1 else usual

    def typical_future(self) -> Future:
        """Return the future in which what happens is nearest to the average."""
        known = [(found[0], self.counts(found[0])) for found in self.happenings.values()]
        distances = [0.0] * len(self.futures)
        for happening, counts in known:
            mean = fmean(counts)
            for number, count in enumerate(counts):
                distances[number] += abs(happening.worth * (count - mean))
        return self.futures[distances.index(min(distances))]


class Difference(NamedTuple):
    """Something that happens more often after one plan, in a way that favours the better plan."""

    happening: Happening
    weight: float
    """Roughly how much of the gap in winning chance it explains."""


class Reason(NamedTuple):
    """The sentences that tell the player why one plan beats another. Either may be empty."""

    pro: str
    """The sentence in favour of the better plan."""
    con: str
    """The sentence against the worse plan."""
    topic: Hashable = None
    """What `pro` is about, if there is one."""


def _seen_in_either(first: Tally, second: Tally) -> list[Happening]:
    """Return one example of each thing that happens in the futures of either plan."""
    return [found[0] for found in {**first.happenings, **second.happenings}.values()]


def _gain(happening: Happening, better: Tally, worse: Tally) -> Estimate:
    """Return how much more often a good thing happens after the first plan, or how much less often
    a bad thing does."""
    gaps = map(sub, better.counts(happening), worse.counts(happening))
    return Estimate.of([gap if happening.worth > 0 else -gap for gap in gaps])


def differences(better: Tally, worse: Tally) -> list[Difference]:
    """Return the happenings that favour the first plan by more than chance would."""
    found, loss = [], better.chance - worse.chance
    is_doubtful = len(better.futures) < _FEW_FUTURES and 0 < round(loss, 2) < LEAST_LOSS[MISTAKE]
    for happening in _seen_in_either(better, worse):
        gain = _gain(happening, better, worse)
        weight = gain.mean * abs(happening.worth)
        if (
            gain.is_above_zero(_STANDARD_ERRORS)
            and better.commentator.bears_on(happening, (better.plan, worse.plan))
            and weight >= _LEAST_SHARE * min(loss, _LARGE_LOSS)
            and abs(better.in_ten(happening) - worse.in_ten(happening))
            >= (_STARK_TENTHS if is_doubtful else _LEAST_TENTHS) - happening.decides
        ):
            found.append(Difference(happening, weight))
    return found


def _main_differences(better: Tally, worse: Tally) -> list[Difference]:
    """Return the differences that are neither side effects nor offset by something else. What a
    plan does by itself is left out only if the other plan does something just as good or bad."""
    found = differences(better, worse)
    if worse.chance == 0:  # Beside a certain defeat, nothing less than the result matters.
        found = [each for each in found if each.happening.decides]
    # It would mislead to say that a plan costs less life, if it is also the likelier to cost all.
    reversed_topics = {
        happening.topic
        for happening in _seen_in_either(better, worse)
        if happening.decides and _gain(happening, worse, better).is_above_zero(_STANDARD_ERRORS)
    }
    found = [e for e in found if e.happening.is_certain or e.happening.topic not in reversed_topics]
    main = max((each.weight for each in found), default=0.0)
    against = differences(worse, better)
    offset = max((each.weight for each in against if not each.happening.is_certain), default=0.0)
    matched = {each.happening.worth for each in against if each.happening.is_certain}

    def is_main(difference: Difference) -> bool:
        happening, weight = difference
        if happening.is_certain:
            return happening.worth not in matched
        return weight >= _NOT_A_SIDE_EFFECT * main and _OFFSET * weight > offset

    return list(filter(is_main, found))


def reason(
    better: Tally,
    worse: Tally,
    names: Sequence[str],
    needs_con: bool = False,
    told: Hashable = None,
) -> Reason:
    """Return why one plan beats another. `names` says what to call the better and the worse.

    A good thing is said of the better plan, and a bad thing of the worse. If `needs_con` and there
    is no bad thing to say, the main good thing is said of the worse plan, as something it misses.
    So that no sentence only mirrors another, the two are on different topics, and a good thing on
    the topic `told` is not turned round.
    """
    left, found = _main_differences(better, worse), Reason("", "")
    while left:
        main = max(left, key=lambda each: each.weight).happening
        left = [each for each in left if each.happening.topic != main.topic]
        has_con = found.con or any(each.happening.worth < 0 for each in left)
        is_missed = needs_con and main.otherwise and not has_con and main.topic != told
        if main.worth < 0 or is_missed:
            found = found._replace(con=found.con or _sentence(main, worse, better, names[0]))
        elif not found.pro:
            found = found._replace(pro=_sentence(main, better, worse, names[1]), topic=main.topic)
    return found


def _sentence(happening: Happening, own: Tally, other: Tally, other_name: str) -> str:
    """Return a sentence on how often it happens after one plan, compared with the other."""
    is_missed = own.in_ten(happening) < other.in_ten(happening)
    words = happening.otherwise if is_missed else happening.words
    if not is_missed and (detail := own.usual_detail(happening)):
        words = f"{words}, {detail}"
    words = words[0].upper() + words[1:]
    is_certain = own.is_certain(happening) or other.is_certain(happening)
    if is_certain and abs(own.in_ten(happening) - other.in_ten(happening)) == 10:
        return f"{words}."
    often, seldom = (tally.how_often(happening, is_missed) for tally in (own, other))
    often = "for certain" if own.is_certain(happening) else f"in {often} futures"
    return f"{words} ({often}, against {seldom} after {other_name})."
