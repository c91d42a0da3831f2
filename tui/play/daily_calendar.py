"""Reads the player's results at the daily deals, by date, from the record of results."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from engine.modes.streaks import Day, Days, GameResult
from engine.text import count
from saves.record import Summary
from saves.results import History, Result
from tui.play.modes.lookup import day_of


def calendar_of(history: History, game: str, old_days: Days) -> Days:
    """Return the player's results at a game's daily deals, by date.

    `old_days` are the days in the file that earlier releases kept, and their attempts stand as they
    are. A fresh start removes the results of the days before it, but not of its own day.
    """
    first, counted = _first_day(history, game), {r.id for r in history.since_fresh_start()}
    days = {day: known for day, known in old_days.items() if day >= first}
    for stake in history.under_way.values():
        if stake.game == game and (day := day_of(stake.occasion)):
            days[day] = days.get(day, Day()).joined(Day(is_begun=True))
    for result in history.results.values():
        day = day_of(result.occasion) if result.game == game else None
        if day and (day >= first or result.id in counted):
            known = days.get(day, Day())
            if result.is_attempt:
                days[day] = known.joined(Day(True, attempt=_shown(result)))
            elif not (known.retry and known.retry.match_id == result.id):
                days[day] = Day(retry=_shown(result)).joined(known)
    return {
        day: Day(
            known.is_begun, *(_graded(r, history.grades) for r in (known.attempt, known.retry))
        )
        for day, known in days.items()
    }


def ending_of(game: Result | Summary) -> str:
    """Return a few words on how a game ended, such as "after 30 moves (life 4 to 0)"."""
    return f"after {count(game.moves, 'move')} ({game.progress})"


def _shown(result: Result) -> GameResult:
    """Return a result as the calendar shows it, with no grade yet."""
    if result.is_given_up:
        return GameResult(result.id, result.score, "by giving up", grade="", is_given_up=True)
    return GameResult(result.id, result.score, ending_of(result))


def _graded(result: GameResult | None, grades: Mapping[str, str]) -> GameResult | None:
    """Return the result with the coach's grade, if the record has one for it."""
    if result and result.match_id in grades:
        return replace(result, grade=grades[result.match_id])
    return result


def _first_day(history: History, game: str) -> date:
    """Return the date of the player's last fresh start in the game, or else the earliest date."""
    with suppress(KeyError, OverflowError, OSError, ValueError):
        return date.fromtimestamp(history.fresh_starts[game].updated)
    return date.min
