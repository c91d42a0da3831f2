"""Keeps a run and its games in step on disk, whatever is killed and however many copies run.

A stop's game is an ordinary save, whose id follows from the run and the number of its games. So
it is dealt once and has one result, and the run can always be caught up from it.
"""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.match import AnyMatch
from saves.expeditions import Logbook, PastRun, Run, logbook_file
from saves.record import Record, id_for, new_id
from saves.store import Listing, Store
from tui.expedition import runs
from tui.expedition.campaigns import campaign_for

_BEST_KEPT = 5


class Keeper:
    """Every method raises `SaveError` if a file cannot be used.

    Those that take the run as the player `saw` it do nothing if another copy has moved it on.
    """

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game = store, game
        self._file = logbook_file(store, game)

    @property
    def notice(self) -> str | None:
        return self._file.notice

    def logbook(self) -> Logbook:
        """With any result that it had not heard of. A game that was deleted counts as lost."""
        logbook = self._file.read()
        run = logbook.under_way
        if run is None or run.playing is None:
            return logbook
        if not (found := self._game_of(run)):
            return self._move_on(run, _scoring(0.0)) if run.is_dealt else logbook
        if found.summary and found.summary.score is not None:
            return self._move_on(run, _scoring(found.summary.score))
        return logbook if run.is_dealt else self._move_on(run, partial(replace, is_dealt=True))

    def note(self, record: Record) -> None:
        """Takes a result straight from its game, which may not have reached the disk."""
        run, outcome = self._file.read().under_way, record.match.outcome
        if run and outcome and run.playing is not None and record.id == self._id_of_game(run):
            self._move_on(run, _scoring(outcome.score(0)))

    def set_out(self, depth: int, seed: int) -> None:
        run = runs.new_run(campaign_for(self._game), depth, seed, new_id())
        self._file.update(lambda old: old if old.under_way else replace(old, run=run))

    def go_to(self, saw: Run, stop: int, match: AnyMatch | None) -> Path | None:
        """The save to play on at that stop. `match` is its game, unless it has been dealt one."""
        chosen = runs.going_to(saw, stop)
        if chosen.playing is None or self._move_on(saw, lambda _: chosen).run != chosen:
            return None

        def deal(run: Run) -> Run:
            if match and not (run.is_dealt or self._game_of(run)):
                self._store.add(Record.for_keeps(match, "expedition", _occasion(run)))
            return replace(run, is_dealt=True)

        self._move_on(chosen, deal)
        found = self._game_of(chosen)
        is_over = found and found.summary and found.summary.finished
        return found.path if found and not is_over else None

    def take(self, saw: Run, reward: int) -> None:
        self._move_on(saw, lambda run: runs.taking(run, reward))

    def give_up(self, saw: Run) -> None:
        def given_up(run: Run) -> Run:
            if found := self._game_of(run):
                self._store.delete(found.path)
            return replace(run, is_given_up=True, playing=None)

        self._move_on(saw, given_up)

    def start_afresh(self) -> None:
        """Sets aside a file that is damaged beyond its previous copy."""
        self._file.update(lambda logbook: logbook)

    def _move_on(self, saw: Run, step: Callable[[Run], Run]) -> Logbook:
        return self._file.update(lambda old: _with_run(old, step(saw)) if old.run == saw else old)

    def _id_of_game(self, run: Run) -> str:
        return id_for(self._game, _occasion(run))

    def _game_of(self, run: Run) -> Listing | None:
        return self._store.find(self._id_of_game(run))


def _occasion(run: Run) -> str:
    return f"expedition/{run.id}/{len(run.attempts)}"


def _scoring(score: float) -> Callable[[Run], Run]:
    return lambda run: runs.with_result(run, score)


def _with_run(logbook: Logbook, run: Run) -> Logbook:
    """A run that ends goes among the best in the same write."""
    if not run.is_over:
        return replace(logbook, run=run)
    past = PastRun(run.depth, len(run.path), run.length, run.lives, run.seed, str(date.today()))
    ranked = sorted((*logbook.best, past), key=_merit, reverse=True)
    best = tuple(each for each in ranked if each.won)[:_BEST_KEPT]
    return Logbook(run, best, max(logbook.deepest, run.depth * run.is_finished))


def _merit(past: PastRun) -> tuple[bool, int, int, int]:
    return past.won == past.length, past.depth, past.won, past.lives
