"""Statistics, worked out from the record of results, so that no counter can get out of step."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from saves.record import FACES
from saves.results import Result
from saves.store import Store
from tui.play.modes.lookup import mode_of
from tui.play.results import read_history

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
    """The player's results in free play and daily attempts, as they stood when this was made."""

    def __init__(self, store: Store) -> None:
        self._by_game: dict[str, list[Result]] = defaultdict(list)
        for result in read_history(store).since_fresh_start():
            if mode_of(result).is_counted:
                self._by_game[result.game].append(result)
        self.problem = store.results.problem
        """The reason that part of the record of results could not be read, if any."""

    def games(
        self,
        game: str,
        level: str | None = None,
        helped: bool | None = None,
        is_rated: bool | None = None,
    ) -> list[Result]:
        """Return the results of that game, oldest first, that match each argument that is given.

        `helped` says whether the player had help, such as hints or undo.
        """
        return [
            each
            for each in self._by_game[game]
            if level in (None, each.level)
            and helped in (None, each.helped)
            and is_rated in (None, each.is_rated)
        ]

    def dice(self, game: str) -> tuple[int, ...]:
        """Return how often the player has rolled each face of the die.

        Games with the same seed roll the same dice, so only the longest of them is counted.
        """
        by_seed = {r.seed: r.dice for r in sorted(self.games(game), key=lambda r: sum(r.dice))}
        return tuple(sum(dice[face - 1] for dice in by_seed.values()) for face in FACES)

    def adaptive_scores(self, game: str) -> list[tuple[float, int]]:
        """Return the score and the number of players in each game at Adaptive, oldest first."""
        return [(each.score, each.players) for each in self.games(game, "adaptive")]


def wins_and_losses(games: Sequence[Result]) -> WinsAndLosses:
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


def by_deck(games: Iterable[Result]) -> dict[str, WinsAndLosses]:
    """Return the wins and losses in these games with each deck, the most played first."""
    found = _grouped(games, lambda each: each.deck)
    return dict(sorted(found.items(), key=lambda item: -item[1].played))


def by_table_size(games: Iterable[Result]) -> dict[int, WinsAndLosses]:
    """Return the wins and losses in these games for each number of players."""
    return dict(sorted(_grouped(games, lambda each: each.players).items()))


def _grouped(games: Iterable[Result], key: Callable[[Result], Key]) -> dict[Key, WinsAndLosses]:
    """Return the wins and losses in these games, grouped by `key`."""
    groups = defaultdict(list)
    for each in games:
        groups[key(each)].append(each)
    return {name: wins_and_losses(group) for name, group in groups.items()}
