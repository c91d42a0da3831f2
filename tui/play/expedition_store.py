"""Keeps an expedition's stored progress consistent with the record of results.

This holds even if the program is killed or runs twice.
"""

from collections.abc import Callable
from datetime import date
from functools import partial

from msgspec.structs import replace

from engine.catalog import game_named
from engine.match import Match
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Campaign, Hero
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import seed_of_next_game
from engine.setup import Setup
from saves.expeditions import logbook_file
from saves.record import new_id
from saves.store import Store
from tui.play.saved_attempt import SavedAttempt


class ExpeditionStore:
    """Reads and changes one game's logbook, the file that holds its current and best expeditions.

    The argument `seen` is the run as the player last saw it. If another window has changed the run
    since then, the method does nothing. A file that cannot be used raises `SaveError`.
    """

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game = store, game
        self._file = logbook_file(store, game)

    @property
    def notice(self) -> str | None:
        """A warning for the player, if the expeditions' file had to be read from its backup."""
        return self._file.notice

    def logbook(self) -> Logbook:
        """Return the current and best expeditions, first storing any new game result."""
        logbook = self._file.read()
        run = logbook.under_way
        if run is None or run.playing is None:
            return logbook
        attempt = self._attempt(run)
        if result := attempt.result():
            return self._update(run, partial(runs.with_result, score=result.score))
        if attempt.is_dealt and not run.is_dealt:
            return self._update(run, partial(replace, is_dealt=True))
        return logbook

    def set_out(self, campaign: Campaign, depth: int, seed: int, hero: Hero | None = None) -> None:
        """Start a run at that depth, as that hero or else the first, unless one is under way."""
        run = runs.new_run(campaign, depth, seed, new_id(), hero)
        self._file.update(lambda old: old if old.under_way else replace(old, run=run))

    def go_to(self, seen: Run, stop: int, setup: Setup | None) -> SavedAttempt | None:
        """Choose the fight on the trail to play next, and return a handle on its game.

        The game is dealt from `setup`, which may be None if it has been dealt already. Return None
        if the stop cannot be played now, or if the stored run is no longer the run `seen`.
        """
        chosen = runs.with_stop_chosen(seen, stop)
        if chosen.playing is None or self._update(seen, lambda _: chosen).run != chosen:
            return None
        attempt = self._attempt(chosen)

        def deal(run: Run) -> Run:
            if setup and not run.is_dealt:
                game, seed = game_named(self._game), seed_of_next_game(run)
                attempt.deal(partial(Match, game, setup, seed))
            return replace(run, is_dealt=True)

        self._update(chosen, deal)
        return None if attempt.result() else attempt

    def visit(self, seen: Run, stop: int) -> None:
        """Go to a camp, a trader or an event, which opens its offers."""
        if not seen.trail[stop].is_fight:
            self._update(seen, partial(runs.with_stop_chosen, stop=stop))

    def take(self, seen: Run, offer: int) -> None:
        """Take the open visit's offer of that index, unless it is refused."""
        self._update(seen, partial(runs.with_offer_taken, offer=offer))

    def leave(self, seen: Run) -> None:
        """End the open visit without taking anything more, if the rules allow that."""
        self._update(seen, runs.with_stop_left)

    def give_up(self, seen: Run) -> None:
        """End the run, and abandon the game that is being played for it."""

        def given_up(run: Run) -> Run:
            self._attempt(run).abandon()
            return replace(run, is_given_up=True, playing=None)

        self._update(seen, given_up)

    def start_afresh(self) -> None:
        """Set aside the file of expedition progress, if both it and its backup are damaged."""
        self._file.update(lambda logbook: logbook)

    def _update(self, seen: Run, change: Callable[[Run], Run]) -> Logbook:
        """Apply `change` to the stored run if it still equals `seen`, and return the logbook."""
        return self._file.update(
            lambda old: old.with_run(change(seen), date.today()) if old.run == seen else old
        )

    def _attempt(self, run: Run) -> SavedAttempt:
        """Return a handle on the game that the run is playing, or will play next."""
        return SavedAttempt(self._store, self._game, "expedition", run.occasion)
