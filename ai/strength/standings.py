"""Adds up a contest's results into scores with confidence intervals, by bot, deck and seat."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from statistics import fmean

from ai.arena import Bout, Contest

Z95 = 1.96
"""The number of standard errors on each side of a 95% confidence interval."""
UNDECIDED = "needs more games"
"""The verdict on a deck whose interval is too wide to say whether it is balanced."""
BALANCED, TOO_STRONG, TOO_WEAK = "balanced", "too strong", "too weak"
_TOLERANCE = 0.08
"""The furthest that a balanced deck's score may lie from an equal share of the wins."""


@dataclass(slots=True)
class Tally:
    """The running count of games, wins and points for one bot, deck or seat."""

    name: str
    games: int = 0
    wins: int = 0
    points: float = 0.0
    """The sum of the games' scores: 1 for a win, 0 for a loss, and an equal share for a draw."""
    think_ms: Counter[float] = field(default_factory=Counter)
    """A count of a bot's decisions by the milliseconds that they took, rounded to three digits."""
    against: dict[int, "Tally"] = field(default_factory=dict)
    """A deck's results against each deck that it has met, keyed by the index of that deck.

    Each of these tallies has the name of the deck that was met.
    """

    def add(self, score: float) -> None:
        """Count one game, whose score is 1 for a win, 0 for a loss and a fraction for a draw."""
        self.games += 1
        self.wins += score == 1
        self.points += score

    @property
    def score(self) -> float:
        """The share of games won, with a draw shared equally among those who drew."""
        return self.points / self.games if self.games else 0.0

    @property
    def pairings(self) -> list["Tally"]:
        """A deck's results against each deck that it has met, starting with its highest score."""
        return sorted(self.against.values(), key=lambda pairing: -pairing.score)

    @property
    def think_ms_p95(self) -> float:
        """The 95th percentile of the time that a decision took, in milliseconds."""
        times = sorted(self.think_ms)
        so_far = list(accumulate(self.think_ms[time] for time in times))
        return times[bisect_left(so_far, ceil(0.95 * so_far[-1]))] if times else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the score."""
        return self.wilson(Z95)

    def wilson(self, z: float) -> tuple[float, float]:
        """Return Wilson's confidence interval for the score, at `z` standard errors.

        Draws make the true interval narrower, so this one errs on the wide side.
        """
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
    """A bot's mean score in a contest, corrected for luck.

    Either each deal is replayed with the bots in every seat, or the luck that was measured in each
    game is subtracted from its score, or both.
    """

    games_per_deal: int
    deals: int = 0
    """The number of deals whose games have all been added."""
    _total: float = 0.0
    """The sum of each deal's mean score."""
    _squares: float = 0.0
    """The sum of the square of each deal's mean score."""
    _this_deal: list[float] = field(default_factory=list)
    """The scores so far in the deal that still has games to come."""

    def add(self, score: float) -> None:
        """Add one game's score to the bot's luck-corrected mean.

        The same shuffle is played `games_per_deal` times, with the bots changing seats, and those
        scores count only once all of them have been added.
        """
        self._this_deal.append(score)
        if len(self._this_deal) == self.games_per_deal:
            mean = fmean(self._this_deal)
            self.deals += 1
            self._total += mean
            self._squares += mean * mean
            self._this_deal.clear()

    @property
    def score(self) -> float:
        """The bot's share of the wins after correcting for luck, clamped to the range 0 to 1."""
        return min(1.0, max(0.0, self._mean))

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the bot's luck-corrected share of wins.

        It is widened as if one more deal had a different result, since a few that agree prove
        little.
        """
        if self.deals < 2:
            return 0.0, 1.0
        variance = max(0.0, self._squares - self.deals * self._mean**2) / (self.deals - 1)
        margin = Z95 * sqrt(variance / self.deals + (0.5 / self.deals) ** 2)
        return max(0.0, self.score - margin), min(1.0, self.score + margin)

    @property
    def _mean(self) -> float:
        """The bot's mean score over the deals. Subtracting luck can take it outside 0 to 1."""
        return self._total / self.deals if self.deals else 0.0

    def __str__(self) -> str:
        return _with_interval(self.score, self.interval)


def _with_interval(score: float, interval: tuple[float, float]) -> str:
    """Return a score and its confidence interval as text, such as `52.0% (48.1% to 55.9%)`."""
    return f"{score:.1%} ({interval[0]:.1%} to {interval[1]:.1%})"


class Standings:
    """The results of a contest so far, by bot, by deck and by seat."""

    def __init__(self, contest: Contest) -> None:
        self.bots = [Tally(bot.level) for bot in contest.bots]
        games_per_deal = len(contest.bots) if contest.duplicate else 1
        is_adjusted = contest.duplicate or contest.subtract_luck
        self.adjusted = [AdjustedScore(games_per_deal) for _ in contest.bots if is_adjusted]
        """Each bot's score with luck taken out. The list is empty if the contest takes none out."""
        self.decks = [Tally(deck.name) for deck in contest.decks]
        self.rivals = self.decks[1:] if contest.challenger else []
        """The tallies of the decks that only serve as opponents for a deck under test."""
        self.seats = [Tally(f"seat {seat + 1}") for seat in range(len(contest.bots))]
        self.starter = Tally("whoever starts")
        """The results of whoever moves first. They are counted only if the table shares a deck."""
        self.moves: Counter[int] = Counter()
        """The number of games that lasted each number of moves."""
        self.games = self.draws = 0

    def add(self, bout: Bout) -> None:
        """Count one finished game in the tallies of its bots, decks and seats."""
        match, outcome = bout.match, bout.match.outcome
        assert outcome is not None
        self.games += 1
        self.moves[len(match.log)] += 1
        self.draws += outcome.is_draw
        if not match.game.deck_per_seat:
            self.starter.add(outcome.score(match.game.starter(match.view(0)) or 0))
        for seat, bot in enumerate(bout.bots):
            self.bots[bot].add(outcome.score(seat))
            times = bout.think_ms[seat][1:]  # The first includes starting and loading the bot.
            self.bots[bot].think_ms.update(round(float(f"{ms:.3g}"), 3) for ms in times)
            if self.adjusted:
                self.adjusted[bot].add(outcome.score(seat) - (bout.luck[seat] if bout.luck else 0))
            self.seats[seat].add(outcome.score(seat))
            if len(set(bout.decks)) > 1:
                deck = self.decks[bout.decks[seat]]
                deck.add(outcome.score(seat))
                for rival in set(bout.decks) - {bout.decks[seat]}:
                    pairing = deck.against.setdefault(rival, Tally(self.decks[rival].name))
                    pairing.add(outcome.score(seat))

    def verdict(self, deck: Tally) -> str:
        """Return `too strong`, `too weak`, `balanced` or `UNDECIDED` for a deck or a pairing.

        A score is balanced if its whole interval lies within 8 points of an equal share.
        """
        (low, high), (weakest, strongest) = deck.interval, self._balanced_range
        if low > strongest:
            return TOO_STRONG
        if high < weakest:
            return TOO_WEAK
        return BALANCED if weakest <= low and high <= strongest else UNDECIDED

    def is_lopsided(self, deck: Tally) -> bool:
        """Return whether the deck met several others, and is too strong or too weak for any."""
        verdicts = [self.verdict(pairing) for pairing in deck.pairings]
        return len(verdicts) > 1 and (TOO_STRONG in verdicts or TOO_WEAK in verdicts)

    def games_needed(self, deck: Tally) -> int | None:
        """Return about how many games the contest needs in all for a verdict on the deck.

        This assumes that the deck's score stays as it is. Return None if there is a verdict
        already, or if the score is so near a limit of the balanced range that none would come.
        """
        margins = {limit: abs(deck.score - limit) for limit in self._balanced_range}
        if self.verdict(deck) != UNDECIDED or min(margins.values()) < 1e-6:
            return None
        # Wilson's interval leaves out a limit that is this many standard errors from the score.
        own = max(limit * (1 - limit) * (Z95 / margin) ** 2 for limit, margin in margins.items())
        games = ceil(own * self.games / deck.games)
        step: int = 10 ** max(1, len(str(games)) - 2)
        return ceil(games / step) * step

    @property
    def _balanced_range(self) -> tuple[float, float]:
        """The lowest and highest scores that a balanced deck may have."""
        even = 1 / len(self.seats)
        return even - _TOLERANCE, even + _TOLERANCE
