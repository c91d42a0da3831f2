"""The positions to practise, which are the player's own errors and the built-in puzzles."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ai.catalog import strategy_for
from ai.coach.puzzles import Puzzle, built_in_puzzles
from engine.match import AnyMatch
from engine.modes.practice import PracticeHistory
from saves.errors import SaveError
from saves.review_cache import Mistake
from saves.store import Store
from tui.play.listings import date
from tui.play.study import StudiedGame, Study

POSITIONS_PER_SESSION = 10


class Exercise(NamedTuple):
    """One position to practise."""

    source: str
    """The words that tell the player where the position comes from."""
    load: Callable[[], AnyMatch]
    """A function that returns the match at this position. It may raise `CardJungleError`."""
    key: str = ""
    """The key under which tries at this position are stored. If empty, they are not stored."""


class PracticePool(NamedTuple):
    """The positions that there are to practise in one game."""

    due: list[Exercise]
    """The positions that the player missed and should now try again, the most overdue first."""
    own: list[Exercise]
    """The untried positions from the player's own games, the newest game first."""
    built_in: list[Exercise]
    """The untried built-in positions, the easiest first."""
    later: list[float]
    """The times at which the missed positions that are not yet due will come back."""

    def next_session(self) -> list[Exercise]:
        """Return up to ten positions to practise in one session.

        Missed ones that are due come first, then new ones from the player's games, then built-in.
        """
        return [*self.due, *self.own, *self.built_in][:POSITIONS_PER_SESSION]


def practice_pool(
    study: Study, game: str, name: str, histories: Mapping[str, PracticeHistory], now: float
) -> PracticePool:
    """Return the positions that the player called `name` has to practise at the time `now`."""
    own = [exercise for _, exercise in own_errors(study, game)]
    puzzles = built_in_puzzles(game)
    built_in = [
        Exercise(
            f"built-in position {n} of {len(puzzles)}", partial(_puzzle_match, name, each), each.key
        )
        for n, each in enumerate(puzzles, 1)
    ]
    scheduled = [
        (history.due, each)
        for each in (*own, *built_in)
        if (history := histories.get(each.key)) and history.due is not None
    ]
    return PracticePool(
        due=[each for due, each in sorted(scheduled, key=lambda pair: pair[0]) if due <= now],
        own=[each for each in own if each.key not in histories],
        built_in=[each for each in built_in if each.key not in histories],
        later=[due for due, _ in scheduled if due > now],
    )


def own_errors(study: Study, game: str) -> Sequence[tuple[Mistake, Exercise]]:
    """Return each of the player's mistakes that has a clear right answer, with its exercise.

    The newest game comes first, and within a game the mistake that lost most winning chance.
    """
    return [
        (error, _exercise_from_game(study.store, studied, error.position))
        for studied in reversed(study.games(game))
        for error in sorted(studied.review.errors, key=lambda error: -error.loss)
        if error.is_clear
    ]


def _exercise_from_game(store: Store, studied: StudiedGame, position: int) -> Exercise:
    """Return the exercise for the position after that many moves of one of the player's games."""

    def load() -> AnyMatch:
        if not (path := store.path_of_moves(studied.result.id)):
            raise SaveError("the save of that position's game cannot be found")
        return store.read(path).fork(moves=position).match

    source = f"from your game of {date(studied.result)}"
    return Exercise(source, load, f"{studied.result.id}/{position}")


def _puzzle_match(name: str, puzzle: Puzzle) -> AnyMatch:
    """Return the match at a built-in puzzle's position, for the player called `name`."""
    strategy = strategy_for(puzzle.game)
    decks = [strategy.game.check_deck(deck) for deck in puzzle.decks]
    return puzzle.match([name, *strategy.opponent_names(decks, puzzle.players - 1)])
