"""Statistics, worked out from the finished games, so that no counter can get out of step."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from saves.placing import Placing
from saves.record import FACES, Summary
from saves.store import Store
from tui.play.modes.lookup import mode_of

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class WinsAndLosses:
    """The player's results in some set of games."""

    played: int
    won: int
    drawn: int
    lost: int
    streak: int
    """The number of wins in a row, up to and including the latest game."""
    best_streak: int


class Statistics:
    """The player's results in finished games of free play and daily deals, as read at creation."""

    def __init__(self, store: Store, latest: Summary | None = None) -> None:
        """Read the stored results, adding `latest`, a game that may not be on disk yet."""
        self._by_game: dict[str, dict[str, Summary]] = defaultdict(dict)
        """The summaries of each game's matches, keyed by id, the oldest first."""
        for summary in (*reversed(store.finished_summaries()), *filter(None, [latest])):
            if mode_of(summary).is_counted and summary.score is not None:
                # A copy of a file is not another match, and a match's first result stands.
                self._by_game[summary.game].setdefault(summary.id, summary)

    def wins_and_losses(
        self, game: str, level: str | None = None, helped: bool = False
    ) -> WinsAndLosses:
        """Return the player's wins and losses at one level, or at all levels if none is given.

        It counts only games with help, such as hints or undo, if `helped` is true, and otherwise
        only games without.
        """
        return _count_results([each for each in self._played(game, level) if each.helped == helped])

    def by_deck(self, game: str) -> dict[str, WinsAndLosses]:
        """Return the results of games without hints or undo by deck, the most played first."""
        found = self._grouped(game, lambda each: each.placing.deck if each.placing else "")
        return dict(sorted(found.items(), key=lambda item: -item[1].played))

    def by_table_size(self, game: str) -> dict[int, WinsAndLosses]:
        """Return the results of games without hints or undo for each number of players."""
        return dict(sorted(self._grouped(game, lambda each: each.players).items()))

    def rated(self, game: str) -> dict[str, Placing]:
        """Return where the player finished in each rated game, keyed by its id, the oldest first.

        A game is rated if it had no hints or undo, and its deal was new to the player.
        """
        firsts: dict[int, Summary] = {}
        for each in self._played(game):
            firsts.setdefault(each.seed, each)
        unhelped = (each for each in firsts.values() if not each.helped)
        return {each.id: each.placing for each in unhelped if each.placing and each.placing.rivals}

    def dice(self, game: str) -> tuple[int, ...]:
        """Return how often the player has rolled each face of the die.

        Games with the same seed roll the same dice, so only the longest of them is counted.
        """
        by_seed = {s.seed: s.dice for s in sorted(self._played(game), key=lambda s: sum(s.dice))}
        return tuple(sum(dice[face - 1] for dice in by_seed.values()) for face in FACES)

    def results(self, game: str, level: str) -> list[tuple[float, int]]:
        """Return (player's score, number of players) for each game at that level, oldest first."""
        return [(each.score or 0.0, each.players) for each in self._played(game, level)]

    def _played(self, game: str, level: str | None = None) -> list[Summary]:
        """Return the finished matches of that game, oldest first, at one level or else at all."""
        return [each for each in self._by_game[game].values() if level in (None, each.level)]

    def _grouped(self, game: str, key: Callable[[Summary], Key]) -> dict[Key, WinsAndLosses]:
        """Return the results of the games without help, grouped by `key`."""
        groups = defaultdict(list)
        for each in self._played(game):
            if not each.helped:
                groups[key(each)].append(each)
        return {name: _count_results(games) for name, games in groups.items()}


def _count_results(games: Sequence[Summary]) -> WinsAndLosses:
    """Return the wins, draws, losses and winning streaks in these games, given oldest first."""
    scores = [each.score for each in games]
    streaks = [len(list(group)) if won else 0 for won, group in groupby(s == 1 for s in scores)]
    won, lost = scores.count(1), scores.count(0)
    return WinsAndLosses(
        played=len(scores),
        won=won,
        drawn=len(scores) - won - lost,
        lost=lost,
        streak=streaks[-1] if streaks else 0,
        best_streak=max(streaks, default=0),
    )
