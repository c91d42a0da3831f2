"""Keeps the daily file and the games in step. The attempt that counts has an id of its date's."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from engine.setup import Player
from engine.text import count
from saves.dailies import Dailies, Day, Days, Result, daily_file
from saves.record import Record, Summary, id_for, new_id
from saves.store import Listing, Store
from tui.daily.deals import deal_for

OCCASION = "daily/"


def date_of(record: Record) -> date | None:
    """That of the daily deal that a game was played for, if any."""
    try:
        return date.fromisoformat(record.occasion.removeprefix(OCCASION))
    except ValueError:
        return None


class Keeper:
    """Every method raises `SaveError` if a file cannot be used."""

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game, self._file = store, game, daily_file(store)

    def days(self) -> Days:
        """With any result that the file had not heard of. An attempt that was deleted is lost."""
        days = self._file.read().games.get(self._game, {})
        for day in [day for day, known in days.items() if known.is_begun and not known.attempt]:
            if not (found := self.attempt_of(day)):
                days = self._settle(day, Result(self._id(day), 0.0, "by giving up", ""))
            elif found.summary and found.summary.finished:
                days = self._settle(day, result_of(found.summary))
        return days

    def attempt_of(self, day: date) -> Listing | None:
        return self._store.find(self._id(day))

    def begin(self, day: date, name: str) -> Path | None:
        """The save of the attempt that counts, which is dealt only once. None if that is over."""

        def deal(known: Day) -> Day:
            if not (known.is_begun or self.attempt_of(day)):
                match = deal_for(self._game, day).match(self._game, Player(name))
                self._store.add(Record.for_keeps(match, "play", f"{OCCASION}{day}"))
            return replace(known, is_begun=True)

        self._change(day, deal)
        is_over, found = self.days()[day].attempt is not None, self.attempt_of(day)
        return found.path if found and not is_over else None

    def practice(self, day: date, name: str) -> Record:
        match = deal_for(self._game, day).match(self._game, Player(name))
        return Record(match, new_id(), kind="branch", occasion=f"{OCCASION}{day}")

    def note(self, record: Record) -> None:
        """Takes a result straight from its game, which may not have reached the disk."""
        if not (record.match.outcome and (day := date_of(record))):
            return
        result = result_of(record.summary())
        if record.is_for_keeps:
            self._settle(day, result)
        else:
            self._change(day, lambda known: replace(known, practice=result))

    def grade(self, day: date, match_id: str, grade: str) -> Days:
        def graded(result: Result | None) -> Result | None:
            return (
                replace(result, grade=grade) if result and result.match_id == match_id else result
            )

        return self._change(day, lambda d: Day(d.is_begun, graded(d.attempt), graded(d.practice)))

    def _id(self, day: date) -> str:
        return id_for(self._game, f"{OCCASION}{day}")

    def _settle(self, day: date, result: Result) -> dict[date, Day]:
        return self._change(day, lambda known: Day(True, known.attempt or result, known.practice))

    def _change(self, day: date, change: Callable[[Day], Day]) -> dict[date, Day]:
        def changed(old: Dailies) -> Dailies:
            days = old.games.get(self._game, {})
            return Dailies({**old.games, self._game: {**days, day: change(days.get(day, Day()))}})

        return self._file.update(changed).games[self._game]


def result_of(summary: Summary) -> Result:
    progress = f"after {count(summary.moves, 'move')} ({summary.progress})"
    return Result(summary.id, summary.score or 0.0, progress)
