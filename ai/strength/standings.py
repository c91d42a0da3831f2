"""Adds up a contest: scores with their intervals, by bot and by deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt

from ai.arena import Bout, Contest

_Z95 = 1.96


@dataclass(slots=True)
class Tally:
    """The results of one bot, deck or seat."""

    name: str
    games: int = 0
    wins: int = 0
    points: float = 0.0
    think_ms: list[float] = field(default_factory=list)

    def add(self, score: float) -> None:
        self.games += 1
        self.wins += score == 1
        self.points += score

    @property
    def score(self) -> float:
        """The share of games won, a draw being shared equally."""
        return self.points / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Draws only narrow the true one, so it errs on the wide side."""
        n, p, z2 = self.games, self.score, _Z95**2
        if not n:
            return 0.0, 1.0
        centre = (p + z2 / (2 * n)) / (1 + z2 / n)
        half = _Z95 * sqrt(p * (1 - p) / n + z2 / (4 * n * n)) / (1 + z2 / n)
        return max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.score:.1%} ({low:.1%} to {high:.1%})"


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.bots = [Tally(bot.level) for bot in contest.bots]
        self.decks = [Tally(deck.name) for deck in contest.decks]
        self.seats = [Tally(f"seat {seat + 1}") for seat in range(len(contest.bots))]
        self.lengths: list[int] = []
        self.draws = 0

    def add(self, bout: Bout) -> None:
        outcome = bout.match.outcome
        assert outcome is not None
        self.lengths.append(len(bout.match.log))
        self.draws += outcome.is_draw
        for seat, bot in enumerate(bout.bots):
            self.bots[bot].add(outcome.score(seat))
            self.bots[bot].think_ms += bout.think_ms[seat]
            self.seats[seat].add(outcome.score(seat))
            if len(set(bout.decks)) > 1:
                self.decks[bout.decks[seat]].add(outcome.score(seat))


def percentile(values: Sequence[float], share: float) -> float:
    """The value that this share of the values does not exceed; 0 if there are none."""
    return sorted(values)[max(0, ceil(share * len(values)) - 1)] if values else 0.0
