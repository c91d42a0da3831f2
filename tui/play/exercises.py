"""The positions to practise: the player's own errors, and the built-in ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ai.catalog import strategy_for
from ai.coach.puzzles import Puzzle, built_in_puzzles
from engine.match import AnyMatch
from engine.modes.practice import PracticeHistory
from saves.digests import Error
from saves.store import Store
from tui.play.listings import date
from tui.play.study import Studied, Study

SITTING = 10
"""The positions in one sitting."""


class Exercise(NamedTuple):
    source: str
    """Where it comes from, for the player."""
    load: Callable[[], AnyMatch]
    """The game as far as the decision. It may raise `CardJungleError`."""
    key: str = ""
    """Its name in the practice file. With none, a try is not recorded."""


class Supply(NamedTuple):
    """What there is to practise in one game."""

    due: list[Exercise]
    own: list[Exercise]
    """Not yet tried, the newest game first."""
    built_in: list[Exercise]
    """Not yet tried, the easiest first."""
    later: list[float]
    """When each of the others that were missed is due."""

    def sitting(self) -> list[Exercise]:
        return [*self.due, *self.own, *self.built_in][:SITTING]


def supply(
    study: Study, game: str, name: str, standings: Mapping[str, PracticeHistory], now: float
) -> Supply:
    own = [exercise for _, exercise in own_errors(study, game)]
    puzzles = built_in_puzzles(game)
    built_in = [
        Exercise(f"built-in position {n} of {len(puzzles)}", partial(_set_up, name, each), each.key)
        for n, each in enumerate(puzzles, 1)
    ]
    dues = [
        (standing.due, each)
        for each in (*own, *built_in)
        if (standing := standings.get(each.key)) and standing.due is not None
    ]
    return Supply(
        due=[each for due, each in sorted(dues, key=lambda pair: pair[0]) if due <= now],
        own=[each for each in own if each.key not in standings],
        built_in=[each for each in built_in if each.key not in standings],
        later=[due for due, _ in dues if due > now],
    )


def own_errors(study: Study, game: str) -> Sequence[tuple[Error, Exercise]]:
    """Those with a clear answer: the newest game first, and in it the dearest error."""
    return [
        (error, _from_a_game(study.store, studied, error.position))
        for studied in reversed(study.games(game))
        for error in sorted(studied.digest.errors, key=lambda error: -error.loss)
        if error.is_clear
    ]


def _from_a_game(store: Store, studied: Studied, position: int) -> Exercise:
    def load() -> AnyMatch:
        return store.read(studied.path).fork(moves=position).match

    source = f"from your game of {date(studied.summary)}"
    return Exercise(source, load, f"{studied.summary.id}/{position}")


def _set_up(name: str, puzzle: Puzzle) -> AnyMatch:
    strategy = strategy_for(puzzle.game)
    decks = [strategy.game.check_deck(deck) for deck in puzzle.decks]
    return puzzle.match([name, *strategy.opponent_names(decks, puzzle.players - 1)])
