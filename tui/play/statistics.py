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
    """Wins in a row, up to the latest game."""
    best_streak: int


class Statistics:
    """The finished games whose mode is counted, as they stood when this was made."""

    def __init__(self, store: Store, latest: Summary | None = None) -> None:
        """`latest` is of a game that has just ended, and may still be on its way to the disk."""
        self._by_game: dict[str, dict[str, Summary]] = defaultdict(dict)
        """Each game's matches by id, oldest first."""
        for summary in (*reversed(store.finished_summaries()), *filter(None, [latest])):
            if mode_of(summary).is_counted and summary.score is not None:
                # A copy of a file is not another match, and a match's first result stands.
                self._by_game[summary.game].setdefault(summary.id, summary)

    def tally(self, game: str, level: str | None = None, helped: bool = False) -> WinsAndLosses:
        """The games without help, or else those with it; at one level, or at all of them."""
        return _tally([each for each in self._played(game, level) if each.helped == helped])

    def by_deck(self, game: str) -> dict[str, WinsAndLosses]:
        """The games without help, under the deck that is played most first."""
        found = self._grouped(game, lambda each: each.placing.deck if each.placing else "")
        return dict(sorted(found.items(), key=lambda item: -item[1].played))

    def by_table_size(self, game: str) -> dict[int, WinsAndLosses]:
        return dict(sorted(self._grouped(game, lambda each: each.players).items()))

    def rated(self, game: str) -> dict[str, Placing]:
        """By id, oldest first: the games without help, on a deal that the player had not met."""
        firsts: dict[int, Summary] = {}
        for each in self._played(game):
            firsts.setdefault(each.seed, each)
        unhelped = (each for each in firsts.values() if not each.helped)
        return {each.id: each.placing for each in unhelped if each.placing and each.placing.rivals}

    def dice(self, game: str) -> tuple[int, ...]:
        """The player's rolls by face. Games with one seed share dice: the longest counts."""
        by_seed = {s.seed: s.dice for s in sorted(self._played(game), key=lambda s: sum(s.dice))}
        return tuple(sum(dice[face - 1] for dice in by_seed.values()) for face in FACES)

    def results(self, game: str, level: str) -> list[tuple[float, int]]:
        """The score and the number of players of each game, helped or not, oldest first."""
        return [(each.score or 0.0, each.players) for each in self._played(game, level)]

    def _played(self, game: str, level: str | None = None) -> list[Summary]:
        return [each for each in self._by_game[game].values() if level in (None, each.level)]

    def _grouped(self, game: str, key: Callable[[Summary], Key]) -> dict[Key, WinsAndLosses]:
        groups = defaultdict(list)
        for each in self._played(game):
            if not each.helped:
                groups[key(each)].append(each)
        return {name: _tally(games) for name, games in groups.items()}


def _tally(games: Sequence[Summary]) -> WinsAndLosses:
    scores = [each.score for each in games]
    runs = [len(list(run)) if won else 0 for won, run in groupby(s == 1 for s in scores)]
    won, lost = scores.count(1), scores.count(0)
    return WinsAndLosses(
        played=len(scores),
        won=won,
        drawn=len(scores) - won - lost,
        lost=lost,
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
    )
