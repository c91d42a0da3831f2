"""Keeps the record of results: notes each deal and each result, and what deleting a save costs."""

import time
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from engine.errors import CardJungleError
from engine.modes.daily_deal import table_and_seed
from engine.modes.deal_codes import fingerprint
from engine.setup import Setup
from saves.errors import IN_ANOTHER_WINDOW, BusyError
from saves.folder import Listing, match_id_of
from saves.record import Record
from saves.results import FreshStart, History, Result, SeenDeal, Stake
from saves.store import Store
from tui.play.modes.lookup import mode_of
from tui.play.scoring import result_of, results_of_old_saves, seeds_met, was_rated


def read_history(store: Store) -> History:
    """Return the record of results, after adding any finished save that it lacks.

    Such a save comes from an earlier release, or from a time when the record could not be written.
    """
    history = store.results.read()
    missing = [(p, s) for p, s in store.finished_except(history.results) if s.score is not None]
    if not missing:
        return history
    old = (summary for _, summary in missing if summary.is_rated is None)
    found = list(results_of_old_saves(old, history.results.values()))
    for path, summary in missing:
        if summary.is_rated is not None:
            with suppress(CardJungleError):  # The list of saves reports a damaged file.
                if (record := store.read(path)).match.outcome:
                    found.append(replace(result_of(record, summary.order), updated=summary.updated))
    store.results.add(*found)
    return store.results.read()


def stands_as_rated(store: Store, record: Record) -> bool:
    """Return whether the game is unfinished, of format 1 or 2, and stood as rated when saved."""
    if record.is_rated is not None or record.match.outcome:
        return False
    return was_rated(record.summary(), seeds_met(read_history(store).results.values()))


def note_opening(store: Store, record: Record) -> Result | None:
    """Note in the record that a game with only one try is under way, as it is opened for play.

    Return the loss that abandoning it would be, or None if the game has no such stake. An
    unfinished save of format 1 or 2 becomes rated or casual here, according to the standing that it
    had.
    """
    if record.is_rated is None and not record.match.outcome:
        record.is_rated = stands_as_rated(store, record)
    if not record.has_one_try:
        _note_what_a_casual_game_shows(store, record)
        return None
    if record.match.outcome:
        return None
    loss = result_of(record, time.time())
    if record.id not in store.results.read().under_way:
        store.results.add(Stake(loss))
    return loss


def _note_what_a_casual_game_shows(store: Store, record: Record) -> None:
    """Stop another game from being rated, if this one shows the player its cards."""
    match = record.match
    seen = seen_deal(match.game.name, match.setup, match.seed)
    if match.seed == table_and_seed(match.game.name, date.today())[1]:
        store.results.add(seen)
    for listing in store.unfinished():
        other = listing.summary
        # A save of format 1 or 2 hides nothing until it is resumed, so it may have been copied.
        is_undecided = other and other.is_rated is None and other.id != record.id
        if other and is_undecided and other.seed == match.seed:
            with suppress(CardJungleError):
                old = store.read(listing.path)
                is_copied = seen_deal(other.game, old.match.setup, other.seed) == seen
                if is_copied and listing.path == store.path_while_unfinished(old.id):
                    old.is_rated = False
                    store.add(old)


def seen_deal(game: str, setup: Setup, seed: int) -> SeenDeal:
    """Return the record's entry for having seen the cards that this table and seed deal."""
    return SeenDeal(game, seed, len(setup.players), tuple(map(fingerprint, setup.decks)))


def note_result(store: Store, record: Record, stake: Result | None) -> Result | None:
    """Record a finished game's result and return it, or return None if it has one already.

    `stake` is what `note_opening` returned for the game.
    """
    history = read_history(store)
    result = result_of(record, history.next_order())
    if stake:  # The game goes on under a new id if a sync tool replaces its file.
        result = replace(
            result,
            id=stake.id,
            kind=stake.kind,
            is_rated=stake.is_rated,
            first_rating=stake.first_rating,
        )
    if result.id in history.results:
        return None
    store.results.add(result)
    return result


def rated_game_under_way(store: Store, game: str) -> Result | None:
    """Return the stake of an unfinished rated game of free play, if the player has one."""
    stakes = read_history(store).under_way.values()
    return next((each for each in stakes if each.game == game and not each.occasion), None)


def abandon(store: Store, loss: Result) -> None:
    """Record the loss of a game under way, and delete its save if that can be found.

    Raise `SaveError`, and change nothing, if it is being played or the loss cannot be written.
    """

    def record_loss() -> None:
        history = read_history(store)
        if loss.id not in history.results:
            now = replace(loss, updated=time.time(), order=history.next_order())
            store.results.add_or_fail(now)

    if store.is_being_played(loss.id):
        raise BusyError(IN_ANOTHER_WINDOW)
    if loss.id not in read_history(store).results:
        store.delete(store.path_while_unfinished(loss.id), first=record_loss)


def stake_in(store: Store, listing: Listing) -> Result | None:
    """Return the loss that deleting this save would be, or None if deleting it costs nothing."""
    match_id, summary = match_id_of(listing), listing.summary
    if listing.path != store.path_while_unfinished(match_id):
        return None
    history = read_history(store)
    if match_id in history.results:
        return None
    if summary and mode_of(summary).is_only_chance:
        with suppress(CardJungleError):
            return result_of(store.read(listing.path), time.time())
    return history.under_way.get(match_id)


def delete_save(store: Store, listing: Listing) -> None:
    """Delete a save. Its result stands, and a game with only one try that has none is lost.

    Raise `SaveError`, and keep the save, if the record of results cannot be brought up to date.
    """
    if loss := stake_in(store, listing):
        abandon(store, loss)
        return

    def keep_result() -> None:
        summary = listing.summary
        if summary and summary.id in read_history(store).results:
            store.results.flush()
            if summary.finished and (mode_of(summary).is_studied or summary.occasion):
                store.keep_moves(listing.path, summary.id)

    store.delete(listing.path, first=keep_result)


def start_afresh(store: Store, game: str) -> None:
    """Make a game's results so far count for nothing, or raise `SaveError`. Its saves stay."""
    store.results.add_or_fail(FreshStart(game, read_history(store).next_order(), time.time()))
    store.forget_moves(game)
