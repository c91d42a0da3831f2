"""Statistics, worked out from the finished games, so that no counter can get out of step."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from saves.record import FACES, Summary
from saves.store import Store


@dataclass(frozen=True, slots=True)
class Tally:
    """The player's results in some set of games."""

    played: int
    won: int
    drawn: int
    lost: int
    streak: int
    """Wins in a row, up to the latest game."""
    best_streak: int


class Statistics:
    """The finished games of the kind `play`, as they stood when this was made."""

    def __init__(self, store: Store) -> None:
        self._by_game: dict[str, dict[str, Summary]] = defaultdict(dict)
        """Each game's matches by id, oldest first."""
        for summary in reversed(store.finished_summaries()):
            if summary.kind == "play" and summary.score is not None:
                # A copy of a file is not another match, and a match's first result stands.
                self._by_game[summary.game].setdefault(summary.id, summary)

    def tally(self, game: str, level: str | None = None, helped: bool = False) -> Tally:
        """The games without help, or else those with it; at one level, or at all of them."""
        scores = [each.score for each in self._played(game, level) if each.helped == helped]
        runs = [len(list(run)) if won else 0 for won, run in groupby(s == 1 for s in scores)]
        won, lost = scores.count(1), scores.count(0)
        return Tally(
            played=len(scores),
            won=won,
            drawn=len(scores) - won - lost,
            lost=lost,
            streak=runs[-1] if runs else 0,
            best_streak=max(runs, default=0),
        )

    def dice(self, game: str) -> tuple[int, ...]:
        """The player's rolls by face. Games with one seed share dice: the longest counts."""
        by_seed = {s.seed: s.dice for s in sorted(self._played(game), key=lambda s: sum(s.dice))}
        return tuple(sum(dice[face - 1] for dice in by_seed.values()) for face in FACES)

    def results(self, game: str, level: str) -> list[tuple[float, int]]:
        """The score and the number of players of each game, helped or not, oldest first."""
        return [(each.score or 0.0, each.players) for each in self._played(game, level)]

    def _played(self, game: str, level: str | None = None) -> list[Summary]:
        return [each for each in self._by_game[game].values() if level in (None, each.level)]
