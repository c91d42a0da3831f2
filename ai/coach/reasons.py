"""Finds why one plan beats another, from what happens more often in one's futures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import floor
from operator import sub
from statistics import fmean
from typing import NamedTuple

from ai.analyst import AnyAnalyst
from ai.commentator import AnyCommentator, Happening
from ai.estimate import Estimate
from ai.futures import Future, Plan

_LEAST_TENTHS, _STANDARD_ERRORS = 3, 2.5
"""The least gap between two plans in how often something happens, in tenths and in standard errors,
that the coach will give as a reason. For a win or a defeat, one tenth less is enough."""
_LEAST_SHARE = 1 / 3
"""The share of a plan's loss that a happening must be able to explain. Below it, the real reason
is something else, and the coach says nothing."""
_USUALLY = 0.7
"""The share of the times that a detail must come with a happening, to be called usual."""
_DIRECTNESS = 1.3
"""How much the coach prefers saying what a plan brings about to saying what it prevents."""


class Tally:
    """Counts what happens in the futures of one plan."""

    def __init__(self, analyst: AnyAnalyst, commentator: AnyCommentator, plan: Plan) -> None:
        self.chance, self._futures = analyst.chance_after(plan), analyst.futures(plan)
        self.plan, self.commentator = plan, commentator
        self.happenings: dict[str, list[Happening]] = defaultdict(list)
        self._counts: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(self._futures))
        for number, future in enumerate(self._futures):
            for each in commentator.happenings(future):
                self.happenings[each.words].append(each)
                counts = self._counts[each.words]
                counts[number] = min(1.0, counts[number] + each.likelihood)

    def counts(self, happening: Happening) -> list[float]:
        """Return how likely the happening was in each future."""
        return self._counts[happening.words]

    def in_ten(self, happening: Happening) -> int:
        """Return how many times in ten it happens. For a win or a defeat, this is never rounded
        past what the plan's winning chance allows."""
        times = round(10 * fmean(self.counts(happening)))
        most = self.chance if happening.worth > 0 else 1 - self.chance
        return min(times, floor(10 * most + 1e-9)) if happening.decides else times

    def is_certain(self, happening: Happening) -> bool:
        found = self.happenings.get(happening.words, [])
        return sum(each.is_certain for each in found) == len(self._futures)

    def usual_detail(self, happening: Happening) -> str:
        """Return the detail that the happening usually comes with, if there is one."""
        shares = Counter[str]()
        for each in self.happenings.get(happening.words, []):
            shares[each.detail] += round(1000 * each.likelihood)
        return next((d for d, n in shares.items() if n and n >= _USUALLY * shares.total()), "")

    def typical_future(self) -> Future:
        """Return the future in which what happens is nearest to the average."""
        known = [(found[0], self.counts(found[0])) for found in self.happenings.values()]
        distances = [0.0] * len(self._futures)
        for happening, counts in known:
            mean = fmean(counts)
            for number, count in enumerate(counts):
                distances[number] += abs(happening.worth * (count - mean))
        return self._futures[distances.index(min(distances))]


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


def differences(better: Tally, worse: Tally) -> list[Difference]:
    """Return the happenings that set two plans apart by more than chance would."""
    found = []
    for happening, *_ in {**better.happenings, **worse.happenings}.values():
        gaps = map(sub, better.counts(happening), worse.counts(happening))
        gain = Estimate.of([gap if happening.worth > 0 else -gap for gap in gaps])
        weight = gain.mean * abs(happening.worth)
        if (
            gain.is_above_zero(_STANDARD_ERRORS)
            and better.commentator.bears_on(happening, (better.plan, worse.plan))
            and weight >= _LEAST_SHARE * (better.chance - worse.chance)
            and abs(better.in_ten(happening) - worse.in_ten(happening))
            >= _LEAST_TENTHS - happening.decides
        ):
            found.append(Difference(happening, weight))
    return found


def reason(better: Tally, worse: Tally, names: Sequence[str], con_first: bool = True) -> Reason:
    """Return why one plan beats another. `names` says what to call the better and the worse.

    The two sentences are on different topics, and the main one goes to the worse plan if
    `con_first`.
    """
    left, said = differences(better, worse), {}
    for is_pro in (not con_first, con_first):
        if main := _main_difference(left, is_pro):
            own, other = (better, worse) if is_pro else (worse, better)
            said[is_pro] = _sentence(main, own, other, names[is_pro])
            left = [each for each in left if each.happening.topic != main.topic]
    return Reason(said.get(True, ""), said.get(False, ""))


def _main_difference(found: Sequence[Difference], is_pro: bool) -> Happening | None:
    """Return the happening that serves best in the sentence on the better or the worse plan."""
    weights = {}
    for happening, weight in found:
        if (happening.worth > 0) == is_pro:
            weights[happening] = weight * _DIRECTNESS
        elif happening.otherwise:
            weights[happening] = weight
    return max(weights, key=weights.__getitem__, default=None)


def _sentence(happening: Happening, own: Tally, other: Tally, other_name: str) -> str:
    """Return a sentence on how often it happens after one plan, compared with the other."""
    times, others, words = own.in_ten(happening), other.in_ten(happening), happening.words
    if times < others:
        times, others, words = 10 - times, 10 - others, happening.otherwise
    elif detail := own.usual_detail(happening):
        words = f"{words}, usually {detail}"
    words = words[0].upper() + words[1:]
    if (own.is_certain(happening) or other.is_certain(happening)) and (times, others) == (10, 0):
        return f"{words}."
    how_often = "for certain" if own.is_certain(happening) else f"{times} times in 10"
    return f"{words} ({how_often}, against {others} in 10 after {other_name})."
