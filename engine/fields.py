"""Reads and checks a deck file's values, allowing for differences of case and punctuation."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn

from engine.errors import DeckError
from engine.text import fold, printable, shorten, suggestion

MAX_TEXT = 1000
MAX_ENTRIES = 200
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}

KeysAllowed = Callable[["Fields"], Collection[str]]
"""A function that returns the keys that suit a table's other values, such as a card's type."""


class Fields:
    """One table of keys and values from a deck file, with getters that check each value.

    `keys` lists every key that the table may have, so that a misspelt one is never ignored, and
    `where` names the table in errors. In place of an unknown key, an error suggests only those
    that are `allowed`. A getter raises `DeckError` for a bad value, and for a missing key that has
    no default.
    """

    def __init__(
        self,
        data: object,
        keys: Collection[str],
        where: str = "",
        allowed: KeysAllowed | None = None,
    ) -> None:
        self.where = where
        if not isinstance(data, Mapping):
            self.fail(f"expected a table of keys and values, not {_quote(data)}")
        known = {fold(key): key for key in keys}
        self._values: dict[str, object] = {}
        unknown = []
        for typed, value in data.items():
            key = known.get(fold(str(typed)))
            if key is None:
                unknown.append(typed)
            elif key in self._values:
                self.fail(f"'{key}' is given twice")
            else:
                self._values[key] = value
        if unknown:
            free = [key for key in (allowed(self) if allowed else keys) if key not in self]
            self.fail(
                f"unknown key {_quote(unknown[0])}; {suggestion(str(unknown[0]), keys, free)}"
            )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def fail(self, cause: str) -> NoReturn:
        """Raise a `DeckError` that gives the cause and says where in the deck file it lies."""
        raise DeckError(f"{self.where}: {cause}" if self.where else cause)

    def text(self, key: str, default: str | None = None) -> str:
        """Return the key's value as one line of printable text."""
        value = self._get(key, default)
        if not isinstance(value, str):
            self.fail(f"'{key}' must be text in quotes, not {_quote(value)}")
        if len(value) > MAX_TEXT:
            self.fail(f"'{key}' is longer than {MAX_TEXT} characters")
        if not (text := printable(value)) and default is None:
            self.fail(f"'{key}' is empty")
        return text or default or ""

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """Return the key's value as a whole number from `low` to `high`, inclusive."""
        value = typed = self._get(key, default)
        if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,9}(\.0*)?", value.strip()):
            value = float(value.strip())
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.fail(f"'{key}' must be a whole number from {low} to {high}, not {_quote(typed)}")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        """Return the key's value as a boolean. The words true, false, yes and no are accepted."""
        value = self._get(key, default)
        flag = _FLAGS.get(fold(value)) if isinstance(value, str) else value
        if not isinstance(flag, bool):
            self.fail(f"'{key}' must be true or false, not {_quote(value)}")
        return flag

    def choice(
        self,
        key: str,
        options: Collection[str],
        default: str | None = None,
        allowed: Collection[str] | None = None,
    ) -> str:
        """Return the one of `options` that the key's value names, spelt as it is in `options`.

        If the caller will refuse some options with a reason of its own, `allowed` gives the rest.
        """
        if key not in self and default is not None:
            return default
        typed = self.text(key)
        known = {fold(option): option for option in options}
        if fold(typed) not in known:
            self.fail(f"unknown {key} {_quote(typed)}; {suggestion(typed, options, allowed)}")
        return known[fold(typed)]

    def table(
        self, key: str, keys: Collection[str], allowed: KeysAllowed | None = None
    ) -> "Fields":
        """Return the table nested under `key`, which may have only these `keys`."""
        return Fields(self._get(key, None), keys, self._inside(key), allowed)

    def tables(
        self, key: str, noun: str, keys: Collection[str], allowed: KeysAllowed | None = None
    ) -> list["Fields"]:
        """Return the list of tables under `key`, which is empty if the key is missing.

        Errors refer to each table as `noun` followed by its name, or by its number if it has none.
        """
        entries = self._get(key, ())
        if isinstance(entries, Mapping):
            entries = [entries]
        if not isinstance(entries, list | tuple):
            self.fail(f"'{key}' must be a list of tables, not {_quote(entries)}")
        if len(entries) > MAX_ENTRIES:
            self.fail(f"'{key}' has more than {MAX_ENTRIES} entries")
        return [
            Fields(entry, keys, self._inside(f"{noun} {_name_of(entry) or number}"), allowed)
            for number, entry in enumerate(entries, 1)
        ]

    def _get(self, key: str, default: object) -> object:
        """Return the key's unchecked value, or `default`. Raise `DeckError` if that is None."""
        value = self._values.get(key, default)
        if value is None:
            self.fail(f"'{key}' is missing")
        return value

    def _inside(self, part: str) -> str:
        """Return how errors refer to a part of this table, such as `card 'Drain'`."""
        return f"{self.where}, {part}" if self.where else part


def _name_of(entry: object) -> str:
    """Return a table's `name` in quotes for an error message, or "" if it has no usable name."""
    if isinstance(entry, Mapping):
        for key, value in entry.items():
            if fold(str(key)) == "name" and isinstance(value, str) and printable(value):
                return _quote(value)
    return ""


def _quote(value: object) -> str:
    """Return a short form of any value, fit to put in an error message."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number this large"
    return f"'{shorten(str(value))}'"
