"""How the player did at each daily deal, and their streak."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from saves.envelope import Envelope
from saves.kept_file import KeptFile
from saves.store import Store

DAILIES = Envelope("daily file", magic="cardjungle daily", version=1)


class Result(Struct, frozen=True):
    match_id: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z]{16}\Z")]
    score: float
    progress: str
    """How the game stood at its end."""
    grade: str | None = None
    """None until the coach has been through it, and empty if there was no decision."""


class Day(Struct, frozen=True, omit_defaults=True):
    is_begun: bool = False
    """Whether the attempt that counts has been dealt."""
    attempt: Result | None = None
    practice: Result | None = None
    """The latest."""


Days = Mapping[date, Day]


class Dailies(Struct, frozen=True):
    games: dict[str, dict[date, Day]] = {}


def daily_file(store: Store) -> KeptFile[Dailies]:
    return KeptFile(store.home / "daily.msgpack", DAILIES, Dailies)


def streak(days: Days, today: date) -> int:
    """Days in a row on which the deal was played out, won or not. Today can still be."""
    return _run_up_to(days, today) or _run_up_to(days, today - timedelta(1))


def best_streak(days: Days) -> int:
    ends = (day for day in days if not _is_played(days, day + timedelta(1)))
    return max((_run_up_to(days, day) for day in ends), default=0)


def _run_up_to(days: Days, last: date) -> int:
    length = 0
    while _is_played(days, last - timedelta(length)):
        length += 1
    return length


def _is_played(days: Days, day: date) -> bool:
    return day in days and days[day].attempt is not None
