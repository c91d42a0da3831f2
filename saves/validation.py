"""Checks on the values in a save or the settings, once the file has been unpacked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from engine.setup import BOSS, DANGERS, GUEST, OWN, BotSettings
from engine.text import printable, shorten
from saves.envelope import MAX_NESTING, TOO_DEEP
from saves.errors import DamagedError, damaged

MAX_NAME = 1000
_BOT_KINDS = ("random", "rules", "search", OWN)
_CHARACTER_LEVELS = (*DANGERS.values(), BOSS, GUEST)
_T = TypeVar("_T")


def validated(data: object, schema: type[_T]) -> _T:
    """Return the data as an instance of `schema`, or raise `DamagedError` naming the bad field."""
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        cause = shorten(cause[0].lower() + cause[1:], 80)
        raise damaged(f"'{place.rstrip('`')}': {cause}" if place else cause) from None


def clean_text(text: str) -> str:
    """Return a stored name or label, cut to `MAX_NAME` and with no control characters."""
    return printable(text[:MAX_NAME])


def checked_bot(bot: BotSettings) -> BotSettings:
    """Return a bot's settings with printable text. Raise `DamagedError` for an invalid value."""
    # A sparring partner's level is its kind, unless it plays an expedition's character.
    if bot.kind not in (*_BOT_KINDS, bot.level) and bot.level not in _CHARACTER_LEVELS:
        raise damaged(f"there is no kind of bot called '{shorten(bot.kind)}'")
    ranges = {
        "iterations": (1 if bot.kind == "search" else 0, 1_000_000),
        "mistakes": (0, 1),
        "aggression": (0, 1),
        "search_aggression": (0, 1),
        "speed": (0, 3600),
    }
    for name, (low, high) in ranges.items():
        if not low <= (value := getattr(bot, name)) <= high:
            raise damaged(f"a bot's {name} is {value}, but must be from {low} to {high:,}")
    return replace(bot, level=clean_text(bot.level), kind=clean_text(bot.kind))


def storable_copy(value: Any, depth: int = MAX_NESTING) -> Any:
    """Return a deep copy of free-form data as it will be read back, with lists for tuples.

    Raise `DamagedError` if a value cannot be stored, or is nested more than `depth` levels deep.
    """
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        raise DamagedError("it holds a number of more than 64 bits")
    if value is None or isinstance(value, str | int | float):
        return value
    if depth == 0:
        raise DamagedError(TOO_DEEP)
    if isinstance(value, list | tuple):
        return [storable_copy(item, depth - 1) for item in value]
    if isinstance(value, Mapping) and all(isinstance(key, str | int) for key in value):
        return {key: storable_copy(item, depth - 1) for key, item in value.items()}
    raise DamagedError(
        f"it holds a value of the type {type(value).__name__}, which cannot be stored"
    )
