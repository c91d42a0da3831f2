"""Adds up a contest: scores with their intervals, by bot and by deck."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from statistics import fmean

from ai.arena import Bout, Contest

Z95 = 1.96
UNDECIDED = "needs more games"
_TOLERANCE = 0.08
"""How far from an even share a balanced deck's score may lie."""


@dataclass(slots=True)
class Tally:
    """The results of one bot, deck or seat."""

    name: str
    games: int = 0
    wins: int = 0
    points: float = 0.0
    think_ms: Counter[float] = field(default_factory=Counter)
    """Decisions by their time, to three digits, so that a long run needs no more memory."""

    def add(self, score: float) -> None:
        self.games += 1
        self.wins += score == 1
        self.points += score

    @property
    def score(self) -> float:
        """The share of games won, a draw being shared equally."""
        return self.points / self.games if self.games else 0.0

    @property
    def think_ms_p95(self) -> float:
        times = sorted(self.think_ms)
        so_far = list(accumulate(self.think_ms[time] for time in times))
        return times[bisect_left(so_far, ceil(0.95 * so_far[-1]))] if times else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval."""
        return self.wilson(Z95)

    def wilson(self, z: float) -> tuple[float, float]:
        """Wilson's interval. Draws only narrow the true one, so it errs on the wide side."""
        n, p, z2 = self.games, self.score, z**2
        if not n:
            return 0.0, 1.0
        centre = (p + z2 / (2 * n)) / (1 + z2 / n)
        half = z * sqrt(p * (1 - p) / n + z2 / (4 * n * n)) / (1 + z2 / n)
        return max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half))

    def __str__(self) -> str:
        return _with_interval(self.score, self.interval)


@dataclass(slots=True)
class AdjustedScore:
    """A bot's score with the luck taken out: by duplicate deals, by the evaluator, or by both."""

    games_a_deal: int
    deals: int = 0
    _total: float = 0.0
    _squares: float = 0.0
    _this_deal: list[float] = field(default_factory=list)

    def add(self, score: float) -> None:
        self._this_deal.append(score)
        if len(self._this_deal) == self.games_a_deal:
            mean = fmean(self._this_deal)
            self.deals += 1
            self._total += mean
            self._squares += mean * mean
            self._this_deal.clear()

    @property
    def score(self) -> float:
        return min(1.0, max(0.0, self._mean))

    @property
    def interval(self) -> tuple[float, float]:
        """95%. A few deals that happen to agree prove little, so it allows for one that differs."""
        if self.deals < 2:
            return 0.0, 1.0
        variance = max(0.0, self._squares - self.deals * self._mean**2) / (self.deals - 1)
        margin = Z95 * sqrt(variance / self.deals + (0.5 / self.deals) ** 2)
        return max(0.0, self.score - margin), min(1.0, self.score + margin)

    @property
    def _mean(self) -> float:
        return self._total / self.deals if self.deals else 0.0

    def __str__(self) -> str:
        return _with_interval(self.score, self.interval)


def _with_interval(score: float, interval: tuple[float, float]) -> str:
    return f"{score:.1%} ({interval[0]:.1%} to {interval[1]:.1%})"


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.bots = [Tally(bot.level) for bot in contest.bots]
        games_a_deal = len(contest.bots) if contest.duplicate else 1
        is_adjusted = contest.duplicate or contest.subtract_luck
        self.adjusted = [AdjustedScore(games_a_deal) for _ in contest.bots if is_adjusted]
        """By bot, if the contest takes any luck out."""
        self.decks = [Tally(deck.name) for deck in contest.decks]
        self.rivals = self.decks[1:] if contest.challenger else []
        """The decks that play only against the one under test."""
        self.seats = [Tally(f"seat {seat + 1}") for seat in range(len(contest.bots))]
        self.starter = Tally("whoever starts")
        """Kept where the table shares a deck, which can favour no other seat."""
        self.moves: Counter[int] = Counter()
        """Games by their length."""
        self.games = self.draws = 0

    def add(self, bout: Bout) -> None:
        match, outcome = bout.match, bout.match.outcome
        assert outcome is not None
        self.games += 1
        self.moves[len(match.log)] += 1
        self.draws += outcome.is_draw
        if not match.game.deck_per_seat:
            self.starter.add(outcome.score(match.game.starter(match.view(0)) or 0))
        for seat, bot in enumerate(bout.bots):
            self.bots[bot].add(outcome.score(seat))
            self.bots[bot].think_ms.update(
                round(float(f"{ms:.3g}"), 3) for ms in bout.think_ms[seat]
            )
            if self.adjusted:
                self.adjusted[bot].add(outcome.score(seat) - (bout.luck[seat] if bout.luck else 0))
            self.seats[seat].add(outcome.score(seat))
            if len(set(bout.decks)) > 1:
                self.decks[bout.decks[seat]].add(outcome.score(seat))

    def verdict(self, deck: Tally) -> str:
        """A deck is balanced if its whole interval lies within 8 points of an even share."""
        (low, high), (weakest, strongest) = deck.interval, self._limits
        if low > strongest:
            return "too strong"
        if high < weakest:
            return "too weak"
        return "balanced" if weakest <= low and high <= strongest else UNDECIDED

    def games_needed(self, deck: Tally) -> int | None:
        """About how many games in all would bring a verdict, if the score stayed as it is.

        None if there is a verdict already, or if the score is so near a limit that none would come.
        """
        margins = {limit: abs(deck.score - limit) for limit in self._limits}
        if self.verdict(deck) != UNDECIDED or min(margins.values()) < 1e-6:
            return None
        # Wilson's interval leaves out a limit that is this many standard errors from the score.
        own = max(limit * (1 - limit) * (Z95 / margin) ** 2 for limit, margin in margins.items())
        games = ceil(own * self.games / deck.games)
        step: int = 10 ** max(1, len(str(games)) - 2)
        return ceil(games / step) * step

    @property
    def _limits(self) -> tuple[float, float]:
        even = 1 / len(self.seats)
        return even - _TOLERANCE, even + _TOLERANCE


def percentile(values: Sequence[float], share: float) -> float:
    """The value that this share of the values does not exceed; 0 if there are none."""
    return sorted(values)[max(0, ceil(share * len(values)) - 1)] if values else 0.0
